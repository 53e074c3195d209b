"""A chess move, in the terms of docs/chess-facts.md."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import chess
from chess import Board, Move, Square

from audit.boards import ChessBoard
from audit.facts import need

CENTRE = chess.SquareSet(chess.BB_CENTER)


def worth(board: Board, square: Square) -> int:
    piece = board.piece_at(square)
    return ChessBoard.values[piece.symbol().upper()] if piece else 0


def played(board: Board, *moves: Move) -> Board:
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def skipped(board: Board) -> Board:
    return played(board, Move.null())


def lifted(board: Board, square: Square) -> Board:
    board = board.copy(stack=False)
    board.remove_piece_at(square)
    return board


def victim(board: Board, move: Move) -> Square | None:
    """Where the captured piece stands."""
    if board.is_en_passant(move):
        return chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
    return move.to_square if board.is_capture(move) else None


def captures(board: Board, square: Square) -> list[Move]:
    moves = board.generate_legal_captures()
    return [m for m in moves if victim(board, m) == square and m.promotion in (None, chess.QUEEN)]


def haul(board: Board, move: Move) -> int:
    taken = victim(board, move)
    promoted = worth(played(board, move), move.to_square) - 1 if move.promotion else 0
    return promoted + (0 if taken is None else worth(board, taken))


def profit(board: Board, move: Move) -> int:
    return haul(board, move) - gain(played(board, move), move.to_square)


def gain(board: Board, square: Square) -> int:
    return max([0, *(profit(board, move) for move in captures(board, square))])


def rank(square: Square, side: bool) -> int:
    return chess.square_rank(square) + 1 if side else 8 - chess.square_rank(square)


def file(square: Square) -> str:
    return chess.FILE_NAMES[chess.square_file(square)]


def man(board: Board, name: str, side: bool) -> Square:
    """The square of a man such as `Nf3`, which must stand there and be that side's."""
    square = chess.parse_square(name[1:])
    need(board.piece_at(square) == chess.Piece.from_symbol(name[0]), f"{name} on the board")
    need(board.color_at(square) == side, f"{name} to be the other side's")
    return square


def is_prey(board: Board, prey: Square, hunter: Square) -> bool:
    side = bool(board.color_at(hunter))
    undefended = not lifted(board, hunter).attackers(not side, prey)
    dearer = worth(board, prey) > worth(board, hunter)
    return prey in board.pin(side, hunter) and (dearer or undefended)


def trades_off(board: Board, trader: Square, square: Square) -> bool:
    return square in board.attacks(trader) and worth(board, trader) <= worth(board, square)


def lined_up(board: Board, by: Square, front: Square, behind: Square) -> bool:
    return (
        front in board.attacks(by)
        and board.color_at(front) == board.color_at(behind) == (not board.color_at(by))
        and front in chess.SquareSet(chess.between(by, behind))
        and behind in lifted(board, front).attacks(by)
    )


def shelter(board: Board, side: bool) -> set[Square]:
    king = board.king(side)
    if king is None or rank(king, side) != 1 or file(king) in "def":
        return set()
    near = (pawn for pawn in board.pieces(chess.PAWN, side) if files_apart(pawn, king) <= 1)
    return {pawn for pawn in near if rank(pawn, side) in (2, 3)}


def files_apart(one: Square, other: Square) -> int:
    return abs(chess.square_file(one) - chess.square_file(other))


class Scene:
    """`line` is as much of the play expected after the move as the commentary shows."""

    def __init__(
        self, before: Board, move: Move, previous: tuple[Board, Move] | None, line: Sequence[Move]
    ) -> None:
        self.before, self.move, self.previous, self.line = before, move, previous, line
        self.after, self.origin, self.to = played(before, move), move.from_square, move.to_square
        self.we, self.they = before.turn, not before.turn
        self.victim, self.haul = victim(before, move), haul(before, move)

    def ours(self, name: str) -> Square:
        return man(self.after, name, self.we)

    def theirs(self, name: str) -> Square:
        return man(self.after, name, self.they)

    def mover(self, name: str) -> Square:
        need(self.ours(name) == self.to, f"{name} to be the mover")
        return self.to

    def captured(self, name: str) -> Square:
        square = man(self.before, name, self.they)
        need(square == self.victim, f"{name} to be captured")
        return square

    def moves(self, *kinds: chess.PieceType) -> bool:
        return self.after.piece_type_at(self.to) in kinds

    def safe(self, square: Square) -> bool:
        return not gain(self.after, square)

    @cached_property
    def stays(self) -> bool:
        retaken = self.line and victim(self.after, self.line[0]) == self.to
        return self.safe(self.to) and not retaken

    @property
    def recaptures(self) -> bool:
        if not self.previous:
            return False
        board, move = self.previous
        return board.is_capture(move) and move.to_square == self.victim

    def threatens(self, by: Square, target: Square) -> bool:
        after = self.after
        if target not in after.attacks(by):
            return False
        if after.is_check():
            return target == after.king(self.they) or is_prey(after, target, by)
        again = skipped(after)
        return any(m.from_square == by and profit(again, m) > 0 for m in captures(again, target))

    def replies(self) -> list[Move]:
        """The line's first move, or where that is not shown, every legal one."""
        return list(self.line[:1] or self.after.legal_moves)

    def blows(self) -> Iterator[tuple[Move, Board, Move]]:
        """Each reply, the position after it, and a blow."""
        for reply in self.replies():
            board = played(self.after, reply)
            yield from ((reply, board, blow) for blow in self.line[1:2] or board.legal_moves)

    def cashes(self, by: Square, target: Square) -> bool:
        def takes(board: Board, at: int, last: int) -> bool:
            moves = self.line[at : at + 1] or board.legal_moves
            if at < last:
                return any(takes(played(board, move), at + 1, last) for move in moves)
            ours = (move for move in captures(board, target) if move.from_square == by)
            return any(move in moves and profit(board, move) > 0 for move in ours)

        return takes(self.after, 0, 1) or takes(self.after, 0, 3)
