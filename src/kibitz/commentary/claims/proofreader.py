"""The formats of `kibitz check`, with the engines that this machine has."""

import logging
from collections import Counter
from contextlib import ExitStack
from typing import Self

from kibitz.commentary.claims.records import Checked, check_record, with_claims
from kibitz.engines.engine import Engine
from kibitz.engines.install import locate, require
from kibitz.engines.setup import settings_for
from kibitz.files import user_cache
from kibitz.games.json_record import json_line
from kibitz.games.record import Record
from kibitz.games.writing import Writer

_NODES = 20_000
log = logging.getLogger(__name__)


class Proofreader:
    """Use it in a `with` block. An engine starts when a comment first needs one."""

    def __init__(self, engine: str | None = None) -> None:
        self._path = engine
        self._engines: dict[str, Engine | None] = {}
        self._running = ExitStack()
        self.verdicts = Counter[str]()
        self.games = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    @property
    def writers(self) -> dict[str, Writer]:
        return {"text": Writer(self._text, placed=True), "json": Writer(self._json)}

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{self.verdicts[one]:,} {one}" for one in ("false", "true", "unknown"))
        return f"claims in {self.games:,} game{'s' * (self.games != 1)}: {counts}"

    def _text(self, record: Record) -> str:
        return "".join(
            f'{comment.place}: "{" ".join(claim.text.split())}" is false: {claim.why}\n'
            for comment in self._check(record)
            for claim in comment.claims
            if claim.verdict == "false"
        )

    def _json(self, record: Record) -> str:
        return json_line(with_claims(record, self._check(record)))

    def _check(self, record: Record) -> list[Checked]:
        if record.game not in self._engines:
            self._engines[record.game] = self._engine_for(record.game)
        checked = check_record(record, self._engines[record.game])
        self.games += 1
        self.verdicts.update(claim.verdict for comment in checked for claim in comment.claims)
        return checked

    def _engine_for(self, game: str) -> Engine | None:
        settings = settings_for(game, self._path)
        if not (settings.path or locate(game)):
            log.warning("no %s engine: claims that need one stay unknown; see `kibitz setup`", game)
            return None
        require(game, settings.path)
        return self._running.enter_context(
            Engine(game, settings, _NODES, user_cache() / "searches")
        )
