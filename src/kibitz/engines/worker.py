"""One engine process at a time, and how to make it search from a clean state."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kibitz.engines.process import EngineError, Process
from kibitz.engines.search import Search, read_search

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


class Request(NamedTuple):
    """A search as plain text, since boards are not safe to share between threads."""

    position: str  # the protocol's command
    fen: str
    first_to_move: bool
    chess960: bool
    nodes: int
    among: tuple[str, ...]  # the only moves to consider, if any


class Worker:
    def __init__(self, program: Path, protocol: str, settings: EngineSettings, nodes: int) -> None:
        self._program, self._protocol, self._settings = program, protocol, settings
        self._nodes, self._closed = nodes, False
        self._process: Process | None = None
        self._arguments: list[str] = []
        self._offered: set[str] = set()
        self.name = ""

    def search(self, request: Request) -> Search:
        try:
            return self._go(request)
        except EngineError as error:
            if self._closed:
                raise
            log.warning("%s; restarting it", error)
            self._stop()
        try:
            return self._go(request)
        except EngineError as error:
            self._stop()
            raise EngineError(f"{error}, twice, at {request.fen}") from None

    def close(self) -> None:
        self._closed = True
        self._stop()

    def running(self, nodes: int) -> Process:
        """The process, started anew where the node limit is one of its arguments."""
        arguments = [_with_nodes(word, nodes) for word in self._settings.arguments]
        if self._process and arguments == self._arguments:
            return self._process
        self._stop()
        self._arguments = arguments
        self._process = process = Process([str(self._program), *arguments], self._settings.timeout)
        hello = process.ask([self._protocol], until=f"{self._protocol}ok")
        names = [line[8:] for line in hello if line.startswith("id name ")]
        self.name = names[0] if names else self._program.name
        self._offered = {
            line[12:].partition(" type ")[0] for line in hello if line.startswith("option name ")
        }
        if unknown := sorted(self._settings.options.keys() - self._offered):
            raise EngineError(f"{self._program} has no option {unknown[0]}")
        # The table is wiped for each position, so a large one only costs time.
        hash_mb = 1 + self._nodes // _NODES_PER_HASH_MB
        options = {"Hash": hash_mb, "USI_Hash": hash_mb, **self._settings.options}
        process.ask([*self._set(options), "isready"], until="readyok")
        return process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _set(self, options: Mapping[str, object]) -> list[str]:
        return [
            f"setoption name {name} value {str(value).lower() if type(value) is bool else value}"
            for name, value in options.items()
            if name in self._offered
        ]

    def _go(self, request: Request) -> Search:
        process, uci = self.running(request.nodes), self._protocol == "uci"
        # Fairy-Stockfish keeps state across `usinewgame`, but not across setting Threads.
        reset = {"UCI_Chess960": request.chess960} if uci else {"Threads": 1}
        process.ask([*self._set(reset), f"{self._protocol}newgame", "isready"], until="readyok")
        go = f"go {_with_nodes(self._settings.go, request.nodes)}"
        go += f" searchmoves {' '.join(request.among)}" if request.among else ""
        found = read_search(
            process.ask([request.position, go], "bestmove"), request.first_to_move, uci
        )
        if not found.scores:
            raise EngineError(f"{self._program} gave no exact score")
        return found


def _with_nodes(text: str, nodes: int) -> str:
    return text.replace("{nodes}", str(nodes))
