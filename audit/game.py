"""An annotated game, replayed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from json import loads
from pathlib import Path

from audit.boards import BOARDS, Board
from audit.facts import Json


class Game:
    def __init__(self, record: Json, name: str = "") -> None:
        self.record, self.name, self.kind = record, name, record["game"]
        self.moves: list[str] = [move["move"] for move in record["moves"]]
        self.boards = [BOARDS[self.kind](record["start"])]
        for move in self.moves:
            last = self.boards[-1]
            self.boards.append(last.skipped() if move == "pass" else last.after(move))

    def at(self, ply: int) -> Json:
        """What is said after that many moves; for 0, the summary."""
        said: Json = self.record["moves"][ply - 1] if ply else self.record
        return said

    def facts(self, ply: int) -> list[Json]:
        return [fact for sentence in self.at(ply)["sentences"] for fact in sentence["facts"]]


@dataclass(frozen=True)
class Place:
    """A move of a game. `proofs` counts how its mates were checked."""

    game: Game
    ply: int
    proofs: Counter[str] = field(default_factory=Counter)

    @property
    def before(self) -> Board:
        return self.game.boards[self.ply - 1]

    @property
    def after(self) -> Board:
        return self.game.boards[self.ply]

    @property
    def move(self) -> str:
        return self.game.moves[self.ply - 1]

    def board(self, fen: str) -> Board:
        return type(self.after)(fen)


def read_games(paths: list[Path]) -> Iterator[Game]:
    """From files of JSON Lines, and folders of them."""
    for path in paths:
        for file in sorted(path.rglob("*.json*")) if path.is_dir() else [path]:
            with file.open(encoding="utf-8") as lines:
                for number, line in enumerate(lines, 1):
                    if line.strip():
                        yield Game(loads(line), f"{file}:{number}")
