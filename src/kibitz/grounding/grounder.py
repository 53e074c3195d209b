"""Ground records of either game, with the engines that this machine has."""

import logging
from contextlib import ExitStack
from typing import Self

from kibitz.engines.engine import Engine
from kibitz.engines.install import locate, require
from kibitz.engines.setup import settings_for
from kibitz.files import user_cache
from kibitz.games.record import Record
from kibitz.grounding.records import GroundedRecord, Method, by_best, by_paper, ground_record

# `best` at the limit that its weights were fitted with.
_NODES = {"best": 2000, "paper": 20_000}
log = logging.getLogger(__name__)


class Grounder:
    """Use it in a `with` block. An engine starts when a comment first leaves a choice."""

    def __init__(self, method: str = "best", engine: str | None = None) -> None:
        self._method, self._nodes, self._path = method, _NODES[method], engine
        self._methods: dict[str, Method] = {}
        self._engines = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engines.close()

    def ground(self, record: Record) -> GroundedRecord:
        if record.game not in self._methods:
            self._methods[record.game] = self._method_for(record.game)
        return ground_record(record, self._methods[record.game])

    def _method_for(self, game: str) -> Method:
        settings = settings_for(game, self._path)
        if self._method == "best" and not (settings.path or locate(game)):
            log.warning("no %s engine: going by words and rules alone; see `kibitz setup`", game)
            return by_best(game, None)
        require(game, settings.path)
        engine = Engine(game, settings, self._nodes, user_cache() / "searches")
        self._engines.enter_context(engine)
        return by_best(game, engine) if self._method == "best" else by_paper(engine)
