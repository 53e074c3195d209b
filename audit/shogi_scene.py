"""A shogi move, in the terms of docs/shogi-facts.md. Squares are USI, and pieces SFEN."""

from collections.abc import Iterator, Sequence
from typing import Any

import shogi

from audit.boards import ShogiBoard
from audit.facts import Json, need

_RANKS = "abcdefghi"
_INDEX: dict[str, int] = {name: index for index, name in enumerate(shogi.SQUARE_NAMES)}


def piece_on(board: ShogiBoard, square: str | None) -> str:
    """Empty for an empty square, and for None, which is off the board."""
    piece = board.raw.piece_at(_INDEX[square]) if square else None
    return str(piece.symbol()) if piece else ""


def value(piece: str) -> int:
    return ShogiBoard.values[piece[-1].upper()]


def owned(piece: str, first: bool) -> str:
    return piece.upper() if first else piece.lower()


def squares_of(board: ShogiBoard, piece: str) -> list[str]:
    return [square for square in _INDEX if piece_on(board, square) == piece]


def in_hand(board: ShogiBoard, piece: str) -> bool:
    parsed = shogi.Piece.from_symbol(piece)
    return bool(board.raw.has_piece_in_hand(parsed.piece_type, parsed.color))


def seated(file: int, rank: int, first: bool) -> str | None:
    """The square with that file and rank from a player's seat."""
    file, rank = (file, rank) if first else (10 - file, 10 - rank)
    return f"{file}{_RANKS[rank - 1]}" if 0 < file < 10 and 0 < rank < 10 else None


def seat(square: str, first: bool) -> tuple[int, int]:
    file, rank = int(square[0]), _RANKS.index(square[1]) + 1
    return (file, rank) if first else (10 - file, 10 - rank)


def bearers(board: ShogiBoard, first: bool, square: str) -> set[str]:
    colour = shogi.BLACK if first else shogi.WHITE
    return {shogi.SQUARE_NAMES[at] for at in board.raw.attackers(colour, _INDEX[square])}


def threatens(board: ShogiBoard, by: str, target: str) -> bool:
    piece, prey = piece_on(board, by), piece_on(board, target)
    first = piece.isupper()
    if not prey or prey.isupper() == first or by not in bearers(board, first, target):
        return False
    bare = ShogiBoard(board.fen)
    bare.raw.remove_piece_at(_INDEX[by])
    pinned = any(
        bearers(bare, not first, k) - {target} for k in squares_of(bare, owned("K", first))
    )
    return not pinned and (value(prey) > value(piece) or not bearers(bare, not first, target))


def takers(board: ShogiBoard, square: str) -> Iterator[Any]:
    """A legal capture by each piece that has one. Promoting changes no value."""
    for origin in sorted(bearers(board, board.first, square)):
        moves = (board.parse(f"{origin}{square}{end}") for end in ("+", ""))
        if move := next(filter(board.allows, moves), None):
            yield move


def risk(board: ShogiBoard, square: str) -> int | None:
    """None where no legal move captures the piece."""
    nets, prey = [], value(piece_on(board, square))
    for move in list(takers(board, square)):
        board.raw.push(move)
        nets.append(prey - max(0, risk(board, square) or 0))
        board.raw.pop()
    return max(nets, default=None)


class Scene:
    """`boards` and `moves` are the game so far, and `line` what is shown of the play to come."""

    def __init__(
        self, boards: Sequence[ShogiBoard], moves: Sequence[str], line: Sequence[str]
    ) -> None:
        self.boards, self.moves, self.line = boards, moves, line
        self.before, self.after, self.move = boards[-2], boards[-1], moves[-1]
        self.we, self.drop, self.to = self.before.first, self.move[1] == "*", self.move[2:4]
        self.origin = None if self.drop else self.move[:2]
        self.piece, self.captured = piece_on(self.after, self.to), piece_on(self.before, self.to)
        self.was = piece_on(self.before, self.origin) or self.piece
        self.file, self.rank = seat(self.to, self.we)

    def ours(self, piece: str) -> str:
        return owned(piece, self.we)

    def theirs(self, piece: str) -> str:
        return owned(piece, not self.we)

    def at(self, file: int, rank: int) -> str:
        return piece_on(self.after, seated(file, rank, self.we))

    def placed(self, placed: Json) -> str:
        need(piece_on(self.after, placed["square"]) == placed["piece"], f"{placed} on the board")
        return str(placed["square"])

    def need_mover(self, fact: Json) -> None:
        need((fact["piece"], fact["square"]) == (self.piece, self.to), "the moved piece")

    def earlier(self) -> "Scene | None":
        """The previous move, unless there is none or the turn was skipped."""
        played = self.moves[1:] and self.moves[-2] != "pass"
        return Scene(self.boards[:-1], self.moves[:-1], ()) if played else None

    @property
    def retaken(self) -> "Scene | None":
        """The previous move, if this one is a recapture."""
        last = self.earlier()
        return last if last and last.captured and last.to == self.to else None

    @property
    def faced(self) -> str:
        return self.at(self.file, self.rank - 1)

    @property
    def king(self) -> str:
        return squares_of(self.after, self.theirs("K"))[0]

    @property
    def safe(self) -> bool:
        return (risk(self.after, self.to) or 0) <= 0

    @property
    def immune(self) -> bool:
        net = risk(self.after, self.to)
        return net is None or net < 0

    def targets(self) -> list[str]:
        worths = {at: value(piece) for at in _INDEX if (piece := piece_on(self.after, at))}
        found = (at for at in worths if 1 < worths[at] < 100 and threatens(self.after, self.to, at))
        return sorted(found, key=lambda at: (-worths[at], at))
