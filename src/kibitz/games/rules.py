"""The rules of each game, by name."""

from kibitz.games.chess.position import ChessPosition
from kibitz.games.position import Position
from kibitz.games.record import Record
from kibitz.games.shogi.position import ShogiPosition

RULES: dict[str, type[Position]] = {"chess": ChessPosition, "shogi": ShogiPosition}


def start_of(record: Record) -> Position:
    chess960 = record.headers.get("Variant") == "Chess960"
    return RULES[record.game].from_fen(record.start, chess960)


def main_line(record: Record) -> list[Position]:
    """The record's positions, indexed by ply."""
    return start_of(record).line(move.move for move in record.moves)
