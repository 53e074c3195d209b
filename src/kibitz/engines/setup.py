"""Make sure that each game has an engine that answers."""

import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from kibitz.engines.engine import Engine, EngineSettings
from kibitz.engines.install import PROGRAMS, install, locate, require
from kibitz.errors import InputError
from kibitz.files import HOME
from kibitz.games.rules import RULES

_TRIAL_NODES = 1000


def configured_engines(configfile: Path | None = None) -> dict[str, EngineSettings]:
    """The `engines` of config.yaml, with those of `configfile` laid over them."""
    merged: dict[str, dict[str, Any]] = {game: {} for game in PROGRAMS}
    for path in filter(None, (HOME / "config.yaml", configfile)):
        try:
            engines = (yaml.safe_load(path.read_bytes()) or {}).get("engines", {})
            for game, entry in engines.items():
                merged[game] |= entry
            settings = {game: EngineSettings(**entry) for game, entry in merged.items()}
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(str(path), f"cannot read `engines`: {error}") from None
    return settings


def settings_for(game: str, path: str | None) -> EngineSettings:
    """The configured engine, with the program that `--engine` names, if any."""
    settings = configured_engines()[game]
    return replace(settings, path=path or settings.path)


def set_up(engines: Mapping[str, EngineSettings]) -> Iterator[str]:
    """Install what is missing, try each engine on the first position, and say what was found."""
    if missing := [game for game, given in engines.items() if not (given.path or locate(game))]:
        yield f"Unpacking Debian's {' and '.join(PROGRAMS[game] for game in missing)}"
        install(missing)
    for game, settings in engines.items():
        with (
            tempfile.TemporaryDirectory() as cache,
            Engine(game, settings, _TRIAL_NODES, Path(cache)) as engine,
        ):
            engine.search(RULES[game].from_fen(RULES[game].initial))
            yield f"{game}: {engine.name} ({require(game, settings.path)})"
