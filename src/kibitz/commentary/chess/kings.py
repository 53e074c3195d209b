"""The safety of the kings."""

from collections.abc import Iterator

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, Board, Color, square_name

from kibitz.commentary.chess.board import file_of, files_beside, man, rank_for, ranks_for
from kibitz.commentary.chess.scene import Scene
from kibitz.commentary.lore import Fact

_WINGS = chess.BB_ALL & ~(chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F)


def castling(s: Scene) -> Iterator[Fact]:
    if s.castles:
        theirs = _shelter(s.after, s.them)
        if theirs and not theirs & (files_beside(s.to) | file_of(s.to)):
            yield Fact("opposite_castling", "planning", {}, 0.45)
        if _shelter(s.after, s.us).bit_count() >= 2:
            yield Fact("castling", "planning", {"side": s.castles}, 0.3, "castling")
    elif s.piece == chess.KING and s.before.has_castling_rights(s.us):
        interest = 0.4 if s.after.pieces_mask(chess.QUEEN, s.them) else 0.2
        yield Fact("loses_castling", "quality", {}, interest)


def shelters(s: Scene) -> Iterator[Fact]:
    if s.mates:
        return
    torn = s.taken is not None and BB_SQUARES[s.taken] & _shelter(s.before, s.them)
    if s.taken is not None and torn and not s.recaptures and _has_queen(s, s.us):
        yield Fact("breaks_shelter", "planning", {"captured": man(s.before, s.taken)}, 0.45)
    if not BB_SQUARES[s.origin] & _shelter(s.before, s.us) or (king := s.after.king(s.us)) is None:
        return
    if not BB_SQUARES[s.to] & _shelter(s.after, s.us):
        if file_of(s.origin) & (chess.BB_FILE_B | chess.BB_FILE_G) and _has_queen(s, s.them):
            yield Fact("weakens_king", "quality", {"pawn": man(s.before, s.origin)}, 0.35)
    elif (s.after.rooks | s.after.queens) & s.after.occupied_co[s.them]:
        front = BB_KING_ATTACKS[king] & ranks_for(s.us, 2, 2)
        boxed = front & s.before.pieces_mask(chess.PAWN, s.us) == front
        if boxed and not s.after.is_attacked_by(s.them, s.origin):
            yield Fact("luft", "planning", {"square": square_name(s.origin)}, 0.2)


def _shelter(board: Board, side: Color) -> int:
    """The pawns before a king that stands where castling puts it, or nearer the corner."""
    king = board.king(side)
    if king is None or rank_for(side, king) != 1 or not BB_SQUARES[king] & _WINGS:
        return 0
    zone = (file_of(king) | files_beside(king)) & ranks_for(side, 2, 3)
    return board.pieces_mask(chess.PAWN, side) & zone


def _has_queen(s: Scene, side: Color) -> bool:
    return bool((s.settled or s.after).pieces_mask(chess.QUEEN, side))
