"""Positions of both games, over python-chess and python-shogi. Moves are UCI or USI."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, ClassVar, Self

import chess
import shogi

from audit.facts import need


class Board(ABC):
    values: ClassVar[dict[str, int]]
    centipawns_per_logit: ClassVar[float]
    losses: ClassVar[dict[str, int]]  # the least for each judgement, in points
    raw: Any  # the library's board

    @abstractmethod
    def __init__(self, fen: str) -> None: ...

    @property
    @abstractmethod
    def fen(self) -> str: ...

    @property
    @abstractmethod
    def key(self) -> Hashable:
        """The same for the same position, whatever the move counters."""

    @property
    @abstractmethod
    def first(self) -> bool:
        """Whether the first player is to move."""

    @abstractmethod
    def parse(self, move: str) -> Any: ...

    @abstractmethod
    def allows(self, move: Any) -> bool: ...

    @abstractmethod
    def legal(self) -> Iterator[Any]: ...

    @abstractmethod
    def mating_tries(self, last: bool) -> list[Any]:
        """The legal moves with which a forced mate may go on."""

    @abstractmethod
    def taken(self, move: str) -> str | None:
        """The letter of what the move captures, in upper case and as a capture counts it."""

    def after(self, move: str) -> Self:
        need(self.allows(self.parse(move)), f"{move} to be legal in {self.fen}")
        return self._pushed(self.parse(move))

    def skipped(self) -> Self:
        return self._pushed(self.parse("0000"))

    def along(self, line: Sequence[str]) -> list[Self]:
        """This position and the one after each move."""
        boards = [self]
        for move in line:
            boards.append(boards[-1].after(move))
        return boards

    @property
    def in_check(self) -> bool:
        return bool(self.raw.is_check())

    @property
    def mated(self) -> bool:
        return self.in_check and not any(self.legal())

    def _pushed(self, move: Any) -> Self:
        board = type(self)(self.fen)
        board.raw.push(move)
        return board


class ChessBoard(Board):
    values: ClassVar = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 100}
    centipawns_per_logit = 1 / 0.00368208
    losses: ClassVar = {"inaccuracy": 5, "mistake": 10, "blunder": 15}
    raw: chess.Board

    def __init__(self, fen: str) -> None:
        self.raw = chess.Board(fen)

    @property
    def fen(self) -> str:
        return self.raw.fen()

    @property
    def key(self) -> Hashable:
        raw = self.raw
        men = raw.pawns, raw.knights, raw.bishops, raw.rooks, raw.queens, raw.kings
        passant = raw.ep_square if raw.has_legal_en_passant() else None
        return men, raw.occupied_co[chess.WHITE], raw.turn, raw.clean_castling_rights(), passant

    @property
    def first(self) -> bool:
        return self.raw.turn

    def parse(self, move: str) -> chess.Move:
        return chess.Move.from_uci(move)

    def allows(self, move: chess.Move) -> bool:
        return self.raw.is_legal(move)

    def legal(self) -> Iterator[chess.Move]:
        return iter(self.raw.legal_moves)

    def mating_tries(self, last: bool) -> list[chess.Move]:
        moves = list(self.legal())
        checks = [move for move in moves if self.raw.gives_check(move)]
        return checks if last else checks + [move for move in moves if move not in checks]

    def taken(self, move: str) -> str | None:
        parsed = self.parse(move)
        if not self.raw.is_capture(parsed):
            return None
        return chess.piece_symbol(self.raw.piece_type_at(parsed.to_square) or chess.PAWN).upper()


class ShogiBoard(Board):
    values: ClassVar = {"P": 1, "L": 3, "N": 4, "S": 5, "G": 6, "B": 8, "R": 10, "K": 100}
    centipawns_per_logit = 600
    losses: ClassVar = {"inaccuracy": 5, "mistake": 10, "blunder": 20}

    def __init__(self, fen: str) -> None:
        self.raw = _Unhashed(fen)

    @property
    def fen(self) -> str:
        return str(self.raw.sfen())

    @property
    def key(self) -> Hashable:
        raw = self.raw
        hands = tuple(frozenset((+hand).items()) for hand in raw.pieces_in_hand)
        return tuple(raw.pieces), raw.occupied[shogi.BLACK], raw.turn, hands

    @property
    def first(self) -> bool:
        return bool(self.raw.turn == shogi.BLACK)

    def parse(self, move: str) -> Any:
        return shogi.Move.from_usi(move)

    def allows(self, move: Any) -> bool:
        return move in self.raw.generate_pseudo_legal_moves() and self._keeps_rules(move)

    def legal(self) -> Iterator[Any]:
        moves = list(self.raw.generate_pseudo_legal_moves())
        if self.in_check:
            moves = self._possible_evasions(moves)
        return filter(self._keeps_rules, moves)

    def mating_tries(self, last: bool) -> list[Any]:
        king = self.raw.king_squares[self.raw.turn ^ 1]
        moves = list(self.raw.generate_pseudo_legal_moves())
        return [move for move in moves if self._checks(move, king) and self._keeps_rules(move)]

    def taken(self, move: str) -> str | None:
        piece = self.raw.piece_at(self.parse(move).to_square)
        return piece.symbol()[-1].upper() if piece else None

    def _keeps_rules(self, move: Any) -> bool:
        # python-shogi's own test of a pawn-drop mate overlooks pins.
        self.raw.push(move)
        broken = self.raw.was_suicide() or (move.drop_piece_type == shogi.PAWN and self.mated)
        self.raw.pop()
        return not broken

    def _possible_evasions(self, moves: list[Any]) -> list[Any]:
        """Leaves out most of what cannot meet a check, since trying a move is slow."""
        king = self.raw.king_squares[self.raw.turn]
        checker = next(iter(self.raw.attackers(self.raw.turn ^ 1, king)))
        return [
            move
            for move in moves
            if move.from_square == king
            or move.to_square == checker
            or (_ray(king, checker) and _ray(king, move.to_square) == _ray(king, checker))
        ]

    def _checks(self, move: Any, king: int) -> bool:
        raw = self.raw
        if move.from_square is None or not _ray(king, move.from_square):
            kind = move.drop_piece_type or raw.piece_type_at(move.from_square)
            kind = shogi.PIECE_PROMOTED[kind] if move.promotion else kind
            reach = raw.attacks_from(kind, move.to_square, raw.occupied, raw.turn)
            return bool(reach & shogi.BB_SQUARES[king])
        raw.push(move)
        checks = self.in_check
        raw.pop()
        return checks


class _Unhashed(shogi.Board):  # type: ignore[misc]
    """Repetitions do not matter here, and hashing is much of the cost of a move."""

    def zobrist_hash(self, array: object = None) -> int:
        return 0


def _ray(origin: int, square: int) -> tuple[int, int] | None:
    """The direction from one shogi square to another on its rank, file or diagonal."""
    down, across = square // 9 - origin // 9, square % 9 - origin % 9
    steps = max(abs(down), abs(across))
    if not steps or (down and across and abs(down) != abs(across)):
        return None
    return down // steps, across // steps


BOARDS: dict[str, type[Board]] = {"chess": ChessBoard, "shogi": ShogiBoard}
