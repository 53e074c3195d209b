"""A move with its surroundings, as every finder of facts sees it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import chess
from chess import Board, Move, Square

from kibitz.commentary.chess.board import (
    captures_of,
    gain,
    haul,
    is_prey,
    man,
    played,
    profit,
    squares,
    taken_on,
)
from kibitz.games.chess.position import ChessPosition
from kibitz.games.record import PASS

# No fact looks further, so none depends on where a long line ends.
HORIZON = 4


class Step(NamedTuple):
    before: Board
    move: Move
    after: Board

    @property
    def taken(self) -> Square | None:
        return taken_on(self.before, self.move)

    @property
    def haul(self) -> int:
        return haul(self.before, self.move)


def step_to(position: ChessPosition | None) -> Step | None:
    """The move that led to a position, unless there is none or it was a skipped turn."""
    if not position or not position.parent or not position.move or position.move == PASS:
        return None
    return Step(position.parent.board, Move.from_uci(position.move), position.board)


class Scene:
    def __init__(self, step: Step, position: ChessPosition, line: Sequence[str]) -> None:
        self.before, self.move, self.after = step
        self.position = position
        self.us, self.them = self.before.turn, self.after.turn
        self.origin, self.to = self.move.from_square, self.move.to_square
        self.piece = self.before.piece_type_at(self.origin)
        self.taken, self.haul = step.taken, step.haul
        self.castles: str | None = None
        if self.before.is_castling(self.move):
            short = self.before.is_kingside_castling(self.move)
            self.castles = "kingside" if short else "queenside"
            self.to = chess.square(6 if short else 2, chess.square_rank(self.origin))
        self.checks, self.mates = self.after.is_check(), self.after.is_checkmate()
        self.previous = step_to(position.parent)
        ahead = position.line(takewhile(PASS.__ne__, line[:HORIZON]))[1:]
        self.line = list(filter(None, map(step_to, ahead)))

    @property
    def mover(self) -> str:
        return man(self.after, self.to)

    @property
    def recaptures(self) -> bool:
        last = self.previous
        return bool(last and last.taken is not None and last.move.to_square == self.taken)

    @cached_property
    def safe(self) -> bool:
        """Whether the opponent wins nothing by taking the piece that moved."""
        return not gain(self.after, self.to)

    @cached_property
    def stays(self) -> bool:
        """Whether the piece that moved is safe, and best play does not take it at once."""
        return self.safe and not (self.line and self.line[0].taken == self.to)

    @cached_property
    def pays(self) -> bool:
        """Whether the mover's next move wins more than the replies around it, or a mate follows."""
        if len(self.line) < 2:
            return False
        reply, blow, *rest = self.line
        answer = rest[0].haul if rest else gain(blow.after, blow.move.to_square)
        mates = any(step.after.is_checkmate() for step in self.line[1::2])
        return mates or blow.haul > reply.haul + answer

    @cached_property
    def again(self) -> Board:
        """The position after the move, with the mover to play once more."""
        return played(self.after, Move.null())

    @cached_property
    def settled(self) -> Board | None:
        """The position after the captures that follow; None if there is no line to tell."""
        if not self.line:
            pending = self.taken is not None and any(captures_of(self.after, self.to))
            return None if pending or not self.safe else self.after
        captures = list(takewhile(lambda step: step.taken is not None, self.line))
        return captures[-1].after if captures else self.after

    def enemies(self, attacker: Square) -> list[Square]:
        """The pieces that one of the mover's attacks after the move."""
        return list(squares(self.after.attacks_mask(attacker) & self.after.occupied_co[self.them]))

    def threatens(self, attacker: Square, target: Square) -> bool:
        if self.after.piece_type_at(target) == chess.KING:
            return True
        if self.checks:  # no turn can be skipped to play the exchange out
            return is_prey(self.after, attacker, target)
        captures = (m for m in captures_of(self.again, target) if m.from_square == attacker)
        return any(profit(self.again, move) > 0 for move in captures)

    def cashes(self, attacker: Square, targets: Sequence[Square]) -> bool:
        """Whether the attacker takes a target with profit, in the mover's next two turns."""
        return any(
            step.move.from_square == attacker
            and step.taken in targets
            and profit(step.before, step.move) > 0
            for step in self.line[1::2]
        )


def arrows(start: Square, *ends: Square) -> tuple[tuple[str, str], ...]:
    return tuple((chess.square_name(start), chess.square_name(end)) for end in ends)
