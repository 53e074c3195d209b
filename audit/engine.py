"""A small UCI and USI driver, which clears the engine's state before each search."""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

_SCORE = re.compile(r" score (cp|mate) ([+-]?\d*)")
_MATE = 100_000


@dataclass(frozen=True)
class Setup:
    command: Sequence[str]
    protocol: str
    options: Mapping[str, object]
    go: str
    reset: Sequence[str] = ()


class Engine:
    def __init__(self, setup: Setup, process: subprocess.Popen[str], store: IO[str]) -> None:
        self._setup, self._process, self._store = setup, process, store
        store.seek(0)
        self._known = {key: (score, best) for key, score, best in map(json.loads, store)}
        self._ask([setup.protocol], f"{setup.protocol}ok")
        options = [f"setoption name {name} value {value}" for name, value in setup.options.items()]
        self._ask([*options, "isready"], "readyok")

    def search(self, start: str, moves: Sequence[str]) -> tuple[int, str]:
        """The last exact score, in centipawns for the side to move, and the best move."""
        setup = self._setup
        position = f"position {'fen' if setup.protocol == 'uci' else 'sfen'} {start}"
        position += f" moves {' '.join(moves)}" if moves else ""
        key = f"{setup} {position}"
        if key not in self._known:
            self._ask([*setup.reset, f"{setup.protocol}newgame", "isready"], "readyok")
            *infos, best = self._ask([position, setup.go], "bestmove")
            scores = [found for i in infos if "bound" not in i and (found := _SCORE.search(i))]
            if not scores:
                raise RuntimeError(f"{setup.command[0]} gave no score for {position}")
            unit, size = scores[-1].groups()
            mate = -_MATE if size.startswith("-") or size == "0" else _MATE
            self._known[key] = int(size) if unit == "cp" else mate, best.split()[1]
            print(json.dumps([key, *self._known[key]]), file=self._store, flush=True)
        return self._known[key]

    def _ask(self, commands: Sequence[str], until: str) -> list[str]:
        assert self._process.stdout
        print(*commands, sep="\n", file=self._process.stdin, flush=True)
        lines = []
        for line in self._process.stdout:
            lines.append(line)
            if line.startswith(until):
                return lines
        raise RuntimeError(f"{self._setup.command[0]} ended before `{until}`")


@contextmanager
def running(setup: Setup, store: Path) -> Iterator[Engine]:
    """`store` keeps the answers, so that an interrupted run goes on."""
    pipe = subprocess.PIPE
    with (
        store.open("a+", encoding="utf-8") as answers,
        subprocess.Popen(setup.command, stdin=pipe, stdout=pipe, text=True) as process,
    ):
        try:
            yield Engine(setup, process, answers)
        finally:
            process.kill()
