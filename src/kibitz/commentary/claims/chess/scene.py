"""The moves that a comment may be speaking of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import chess

from kibitz.engines.engine import Engine
from kibitz.games.chess.position import ChessPosition
from kibitz.games.record import PASS
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node

_LONGEST_SPAN = 6  # half-moves; what lies further back is told as the past


@dataclass(frozen=True)
class Step:
    """A move with the board before it. The start position is a step with the null move."""

    before: chess.Board
    move: chess.Move

    @classmethod
    def to(cls, node: Node) -> "Step":
        move = chess.Move.null() if node.move in ("", PASS) else chess.Move.from_uci(node.move)
        step = cls(_board(node.parent or node), move)
        step.__dict__["after"] = _board(node)  # fills the cached property
        return step

    @cached_property
    def after(self) -> chess.Board:
        board = self.before.copy(stack=False)
        board.push(self.move)
        return board

    @property
    def mover(self) -> chess.Color:
        return self.before.turn

    @property
    def origin(self) -> chess.Bitboard:
        return 1 << self.move.from_square if self.move else 0

    @property
    def landed(self) -> chess.Bitboard:
        """Where the mover's pieces arrived: two squares when castling."""
        return self.after.occupied_co[self.mover] & ~self.before.occupied_co[self.mover]

    @property
    def left(self) -> chess.Bitboard:
        return self.before.occupied_co[self.mover] & ~self.after.occupied_co[self.mover]

    @property
    def taken(self) -> chess.Bitboard:
        return self.before.occupied_co[not self.mover] & ~self.after.occupied_co[not self.mover]

    @property
    def name(self) -> str:
        if not self.move:
            return "no move"
        dots = "." if self.mover else "..."
        return f"{self.before.fullmove_number}{dots}{self.before.san(self.move)}"

    def replies(self) -> Iterator["Step"]:
        return (Step(self.after, move) for move in self.after.legal_moves)

    def threats(self) -> Iterator["Step"]:
        """What the mover could play if it were their turn again."""
        board = self.after.copy(stack=False)
        board.turn, board.ep_square = self.mover, None
        moves = board.generate_legal_moves(to_mask=chess.BB_ALL & ~board.kings)
        castlings = (m for m in board.generate_castling_moves() if not self.after.is_check())
        return (Step(board, move) for move in dict.fromkeys([*moves, *castlings]))


def _board(node: Node) -> chess.Board:
    assert isinstance(node.position, ChessPosition)
    return node.position.board


@dataclass(frozen=True)
class Scene:
    game: Sequence[Node]
    ply: int
    span: int  # the half-moves since the comment before
    engine: Engine | None

    @cached_property
    def last(self) -> Step:
        return Step.to(self.game[self.ply])

    @cached_property
    def told(self) -> list[Step]:
        """The moves that the comment covers, the last first."""
        return [self.last, *self.earlier(min(self.span, _LONGEST_SPAN) - 1)]

    def earlier(self, plies: int) -> list[Step]:
        return [Step.to(node) for node in self.game[max(0, self.ply - plies) : self.ply][::-1]]

    def later(self, plies: int) -> list[Step]:
        return [Step.to(node) for node in self.game[self.ply + 1 : self.ply + 1 + plies]]

    def node(self, grounding: Grounding) -> Node | None:
        if grounding.from_ply is None or not grounding.path:
            return None
        node = self.game[grounding.from_ply]
        for move in grounding.path:
            node = node.child(move)
        return node
