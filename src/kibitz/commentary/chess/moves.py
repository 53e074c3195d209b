"""What a move plainly does: it captures, checks, trades, defends or runs."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Move, square_name

from kibitz.commentary.chess.board import gain, man, played, squares, worth
from kibitz.commentary.chess.scene import Scene, arrows
from kibitz.commentary.lore import Fact


def the_move(s: Scene) -> Iterator[Fact]:
    captured = None if s.taken is None else str(s.before.piece_at(s.taken))
    about = {
        "piece": str(s.before.piece_at(s.origin)),
        "from": square_name(s.origin),
        "to": square_name(s.to),
        "captured": captured,
        "captured_on": None if s.taken is None else square_name(s.taken),
        "castles": s.castles,
    }
    yield Fact("move", "description", about, 0.2 if captured else 0.05)
    if s.move.promotion:
        motif = "promotion" if s.move.promotion == chess.QUEEN else "underPromotion"
        yield Fact("promotion", "description", {"piece": s.mover}, 0.7, motif)
    if s.taken is not None and s.taken != s.to:
        pawn = man(s.before, s.taken)
        yield Fact("en_passant", "description", {"captured": pawn}, 0.45, "enPassant")
    if s.after.is_stalemate():
        yield Fact("stalemate", "description", {}, 1)


def checks(s: Scene) -> Iterator[Fact]:
    if not s.checks or (king := s.after.king(s.them)) is None:
        return
    if s.mates:
        yield Fact("checkmate", "description", {}, 1, "mate")
    checkers = list(s.after.checkers())
    by = [man(s.after, at) for at in checkers]
    lines = tuple(arrow for at in checkers for arrow in arrows(at, king))
    if len(checkers) > 1:
        yield Fact("double_check", "description", {"by": by}, 0.8, "doubleCheck", lines)
    elif checkers != [s.to] and not s.castles:
        yield Fact("discovered_check", "description", {"by": by[0]}, 0.7, "discoveredAttack", lines)
    elif not s.mates:
        yield Fact("check", "description", {"by": by[0]}, 0.2)


def trades(s: Scene) -> Iterator[Fact]:
    if s.taken is None:
        queens = s.after.attacks_mask(s.to) & s.after.pieces_mask(chess.QUEEN, s.them)
        if s.piece == chess.QUEEN and s.safe and not s.mates:
            replies = s.after.generate_legal_moves(queens, BB_SQUARES[s.to])
            if any(gain(played(s.after, reply), s.to) for reply in replies):
                yield Fact("queen_offer", "planning", {"square": square_name(s.to)}, 0.35)
    elif s.recaptures:
        yield Fact("recapture", "description", {"captured": man(s.before, s.taken)}, 0.15)
    elif s.line and s.line[0].taken == s.to and s.haul == worth(s.after, s.to):
        about = {"given": s.mover, "captured": man(s.before, s.taken)}
        interest = {chess.PAWN: 0.15, chess.QUEEN: 0.45}.get(s.piece or 0, 0.25)
        if not s.move.promotion:
            yield Fact("trade", "description", about, interest)


def defences(s: Scene) -> Iterator[Fact]:
    if s.taken is not None or s.castles:
        return
    if s.before.is_check():
        if s.piece == chess.KING:
            yield Fact("king_escape", "description", {"to": square_name(s.to)}, 0.1)
        else:
            yield Fact("block", "description", {"by": s.mover}, 0.2)
        return
    if not s.safe or s.checks:
        return
    idle = played(s.before, Move.null())
    if s.piece != chess.KING and gain(idle, s.origin):
        interest = 0.1 if s.piece == chess.PAWN else 0.25
        yield Fact("escape", "description", {"piece": man(s.before, s.origin)}, interest)
    guarded = s.after.attacks_mask(s.to) & ~s.before.attacks_mask(s.origin)
    for at in squares(guarded & s.after.occupied_co[s.us] & ~s.after.kings):
        if s.after.is_attacked_by(s.them, at) and gain(idle, at) and not gain(s.after, at):
            about = {"by": s.mover, "target": man(s.after, at)}
            yield Fact("defence", "description", about, 0.29, None, arrows(s.to, at))
