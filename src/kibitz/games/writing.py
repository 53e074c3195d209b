"""The formats in which records are written."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kibitz.games.chess.pgn_writer import write_pgn
from kibitz.games.json_record import json_line, to_json
from kibitz.games.record import Record
from kibitz.games.shogi.kif_writer import write_kif


@dataclass(frozen=True)
class Writer:
    """A file is the header, one piece a game, and the footer."""

    piece: Callable[[Record], str]
    header: str = ""
    footer: str = ""
    game: str | None = None  # the only game that the format can hold
    placed: bool = False  # whether each line is led by its file and game, as a compiler's are

    def after(self, change: Callable[[Record], Record]) -> "Writer":
        """The same format, for what `change` makes of each game."""
        return replace(self, piece=lambda record: self.piece(change(record)))


WRITERS = {
    "pgn": Writer(write_pgn, game="chess"),
    "kif": Writer(lambda record: write_kif(record), game="shogi"),
    "json": Writer(lambda record: json_line(to_json(record))),
}
