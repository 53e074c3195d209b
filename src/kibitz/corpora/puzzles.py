"""Chess puzzles with their themes, in the CSV format of the Lichess puzzle database."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kibitz.encoding import read_lines
from kibitz.errors import InputError, KibitzError
from kibitz.games.chess.position import ChessPosition
from kibitz.sampling import stable_hash

_COLUMNS = ("PuzzleId", "FEN", "Moves", "Themes")


@dataclass(frozen=True)
class Puzzle:
    id: str
    fen: str
    moves: list[str]  # the opponent's first, then the solution
    themes: frozenset[str]
    path: Path
    line: int

    @property
    def is_test(self) -> bool:
        return stable_hash(self.id) % 2 == 1

    def solved(self) -> list[ChessPosition]:
        """The position after each of the solver's moves."""
        try:
            return ChessPosition.from_fen(self.fen).line(self.moves)[2::2]
        except KibitzError as error:
            raise InputError(str(self.path), str(error), self.line) from None


def read_puzzles(path: Path) -> Iterator[Puzzle]:
    with path.open("rb") as stream:
        rows = csv.DictReader(read_lines(stream, str(path)))
        try:
            for row in rows:
                if missing := [column for column in _COLUMNS if row.get(column) is None]:
                    raise InputError(str(path), f"the row has no {missing[0]}", rows.line_num)
                name, fen, moves, themes = (row[column] for column in _COLUMNS)
                yield Puzzle(
                    name, fen, moves.split(), frozenset(themes.split()), path, rows.line_num
                )
        except csv.Error as error:
            raise InputError(str(path), str(error), rows.line_num) from None
