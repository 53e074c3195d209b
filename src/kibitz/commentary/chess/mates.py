"""Checkmates that have a name."""

from collections.abc import Iterator

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, Board, Square, square_distance

from kibitz.commentary.chess.board import file_of, rank_for, ranks_for, squares
from kibitz.commentary.chess.scene import Scene
from kibitz.commentary.lore import Fact


def named_mates(s: Scene) -> Iterator[Fact]:
    if s.mates and (king := s.after.king(s.them)) is not None:
        for checker in s.after.checkers():
            if pattern := _pattern(s.after, king, checker):
                motif = None if pattern == "backRankMate" and _besieged(s, king) else pattern
                yield Fact("named_mate", "description", {"pattern": pattern}, 1, motif)
                return


def _besieged(s: Scene, king: Square) -> bool:
    """Whether the wall before the king is under attack, so that the back rank is not all."""
    wall = BB_KING_ATTACKS[king] & ranks_for(s.them, 2, 2)
    return any(s.after.is_attacked_by(s.us, at) for at in squares(wall))


def _pattern(board: Board, king: Square, checker: Square) -> str | None:
    loser, piece = board.turn, board.piece_type_at(checker)
    around, own = BB_KING_ATTACKS[king], board.occupied_co[loser]
    free = around & ~own
    knights = board.pieces_mask(chess.KNIGHT, not loser)
    guards = board.attackers_mask(not loser, checker)
    touches = square_distance(king, checker) == 1
    if piece == chess.KNIGHT:
        return None if free else "smotheredMate"
    if piece == chess.BISHOP:
        return _two_bishops(board, king, checker)
    if piece not in (chess.ROOK, chess.QUEEN):
        return None
    on_back_rank = rank_for(loser, king) == rank_for(loser, checker) == 1
    if on_back_rank and not free & ranks_for(loser, 2, 2):
        return "backRankMate"
    if piece == chess.ROOK and touches:
        for knight in squares(guards & knights):
            diagonal = chess.square_manhattan_distance(knight, king) == 4
            if (
                BB_SQUARES[king] & chess.BB_CORNERS
                and diagonal
                and square_distance(knight, king) == 2
            ):
                return "arabianMate"
            if (
                around & BB_SQUARES[knight]
                and board.attackers_mask(not loser, knight) & board.pawns
            ):
                return "hookMate"
    edge = file_of(king) & (chess.BB_FILE_A | chess.BB_FILE_H)
    if edge & BB_SQUARES[checker] and 1 < rank_for(loser, king) < 8:
        inward = 1 if edge == chess.BB_FILE_A else -1
        if own & BB_SQUARES[king + inward] and knights & BB_SQUARES[king + 3 * inward]:
            return "anastasiaMate"
    diagonal = touches and chess.square_manhattan_distance(king, checker) == 2
    if piece == chess.QUEEN and diagonal and around.bit_count() == 8:
        tail = around & chess.BB_KNIGHT_ATTACKS[checker]
        return "dovetailMate" if around & own == tail else None
    return None


def _two_bishops(board: Board, king: Square, checker: Square) -> str | None:
    """Two bishops alone must cover every square that the king's own pieces leave it."""
    bishops = board.pieces_mask(chess.BISHOP, not board.turn)
    if bishops.bit_count() != 2:
        return None
    other = chess.lsb(bishops & ~BB_SQUARES[checker])
    free = BB_KING_ATTACKS[king] & ~board.occupied_co[board.turn]
    covered = board.attacks_mask(checker) | chess.ray(checker, king) | board.attacks_mask(other)
    if free & ~covered or not free & board.attacks_mask(other):
        return None
    left, right = sorted(map(chess.square_file, (checker, other)))
    return "bodenMate" if left < chess.square_file(king) < right else "doubleBishopMate"
