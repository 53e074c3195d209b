"""Node-limited, repeatable, cached searches, for chess and shogi alike."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from kibitz.engines.cache import Cache
from kibitz.engines.install import digest, require
from kibitz.engines.process import EngineError, Process
from kibitz.engines.search import Score, Search, read_search
from kibitz.games.position import IllegalMoveError, Position
from kibitz.sampling import stable_hash
from kibitz.tables.table import Row

_PROTOCOLS = {"chess": ("uci", "fen"), "shogi": ("usi", "sfen")}
_NODES_PER_HASH_MB = 50_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class EngineSettings:
    """An entry of `engines` in config.yaml. `{nodes}` stands for the node limit."""

    path: str | None = None
    arguments: Sequence[str] = ()
    options: Mapping[str, str | int | bool] = field(default_factory=dict)
    go: str = "nodes {nodes}"
    timeout: float = 120


class Engine:
    """One engine at one node limit. It starts at the first search; use it in a `with` block."""

    def __init__(self, game: str, settings: EngineSettings, nodes: int, cache: Path) -> None:
        self._game, self._settings, self._nodes, self._cache_home = game, settings, nodes, cache
        self._protocol, self._fen_word = _PROTOCOLS[game]
        self._process: Process | None = None
        self._name = ""
        self._offered: set[str] = set()
        self._used: dict[int, tuple[str, Search]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        if self._used:
            self._cache.save()

    @property
    def name(self) -> str:
        if not self._name:
            self._start()
        return self._name

    def search(self, position: Position) -> Search:
        root, moves = position.history()
        command = f"position {self._fen_word} {root.fen}"
        command += f" moves {' '.join(moves)}" if moves else ""
        key = stable_hash(self._identity, position.chess960, command)
        if key not in self._used:
            if row := self._cache.get(key):
                self._used[key] = position.fen, _from_row(row)
            else:
                self._used[key] = position.fen, self._search(position, command)
                self._cache.put(self._row(key))
        return self._used[key][1]

    def searches(self) -> Iterator[Row]:
        """Every search that was asked for, cached or not, as rows of `searches`."""
        return map(self._row, sorted(self._used))

    @cached_property
    def _program(self) -> Path:
        return require(self._game, self._settings.path)

    @cached_property
    def _identity(self) -> int:
        settings = self._settings
        setup = list(settings.arguments), sorted(settings.options.items()), settings.go
        return stable_hash(self.name, digest(self._program), setup, self._nodes)

    @cached_property
    def _cache(self) -> Cache:
        return Cache(self._cache_home / f"{self._game}-{self._identity:016x}")

    def _start(self) -> Process:
        arguments = map(self._with_nodes, self._settings.arguments)
        self._process = Process([str(self._program), *arguments], self._settings.timeout)
        hello = self._process.ask([self._protocol], until=f"{self._protocol}ok")
        names = [line[8:] for line in hello if line.startswith("id name ")]
        self._name = names[0] if names else self._program.name
        self._offered = {
            line[12:].partition(" type ")[0] for line in hello if line.startswith("option name ")
        }
        if unknown := sorted(self._settings.options.keys() - self._offered):
            raise EngineError(f"{self._program} has no option {unknown[0]}")
        # The table is wiped for each position, so a large one only costs time.
        hash_mb = 1 + self._nodes // _NODES_PER_HASH_MB
        options = {"Hash": hash_mb, "USI_Hash": hash_mb, **self._settings.options}
        self._process.ask([*self._set(options), "isready"], until="readyok")
        return self._process

    def _stop(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _set(self, options: Mapping[str, object]) -> list[str]:
        return [
            f"setoption name {name} value {str(value).lower() if type(value) is bool else value}"
            for name, value in options.items()
            if name in self._offered
        ]

    def _with_nodes(self, text: str) -> str:
        return text.replace("{nodes}", str(self._nodes))

    def _search(self, position: Position, command: str) -> Search:
        if flaw := position.flaw():
            raise EngineError(f"{position.fen} cannot be searched: {flaw}")
        if not position.legal_moves():
            lost = Score(mate=0, first_wins=not position.first_to_move)
            return Search({0: lost if position.loses_without_moves else Score(cp=0)}, ())
        try:
            return self._go(position, command)
        except EngineError as error:
            log.warning("%s; restarting it", error)
            self._stop()
        try:
            return self._go(position, command)
        except EngineError as error:
            self._stop()
            raise EngineError(f"{error}, twice, at {position.fen}") from None

    def _go(self, position: Position, command: str) -> Search:
        process = self._process or self._start()
        uci = self._protocol == "uci"
        # Fairy-Stockfish keeps state across `usinewgame`, but not across setting Threads.
        reset = {"UCI_Chess960": position.chess960} if uci else {"Threads": 1}
        process.ask([*self._set(reset), f"{self._protocol}newgame", "isready"], until="readyok")
        go = f"go {self._with_nodes(self._settings.go)}"
        found = read_search(process.ask([command, go], "bestmove"), position.first_to_move, uci)
        if not found.scores:
            raise EngineError(f"{self._program} gave no exact score")
        return Search(found.scores, tuple(_legal_start(position, found.line)))

    def _row(self, key: int) -> Row:
        fen, search = self._used[key]
        return {
            "key": key,
            "engine": self.name,
            "nodes": self._nodes,
            "position": fen,
            **asdict(search.score),
            "line": list(search.line),
            "depths": [{"depth": depth, **asdict(at)} for depth, at in search.scores.items()],
        }


def _from_row(row: Row) -> Search:
    scores = {at["depth"]: Score(at["cp"], at["mate"], at["first_wins"]) for at in row["depths"]}
    return Search(scores, tuple(row["line"]))


def _legal_start(position: Position, line: Sequence[str]) -> Iterator[str]:
    """Engines end a line with words such as `resign`, and some with an illegal pawn-drop mate."""
    for move in line:
        try:
            position = position.play(move)
        except IllegalMoveError:
            return
        yield move
