"""Attacks on pieces: single, forked and discovered, and pieces that have nowhere to go."""

from collections.abc import Iterator
from functools import partial

import chess
from chess import BB_SQUARES, Board, Move, Square

from kibitz.commentary.chess.board import gain, haul, man, played, squares, trades_off, worth
from kibitz.commentary.chess.scene import Scene, arrows
from kibitz.commentary.lore import Fact


def attacks(s: Scene) -> Iterator[Fact]:
    if s.mates or s.castles or not s.safe:
        return
    targets = [at for at in s.enemies(s.to) if s.threatens(s.to, at)]
    targets.sort(key=partial(worth, s.after), reverse=True)
    pieces = [at for at in targets if worth(s.after, at) > 1 and not trades_off(s.after, at, s.to)]
    fresh = [at for at in targets if at not in s.before.attacks(s.origin)]
    if len(pieces) > 1 and set(pieces) & set(fresh) and (s.stays or s.pays):
        about = {"by": s.mover, "targets": [man(s.after, at) for at in pieces]}
        wins = s.cashes(s.to, pieces) or s.pays
        motif = "fork" if (wins or s.checks) and s.piece != chess.KING else None
        yield Fact(
            "fork", "description", about, 0.9 if wins else 0.29, motif, arrows(s.to, *pieces)
        )
    elif fresh := [at for at in fresh if s.after.piece_type_at(at) != chess.KING]:
        about = {"by": s.mover, "target": man(s.after, fresh[0])}
        interest = {1: 0.2, 9: 0.35}.get(worth(s.after, fresh[0]), 0.29)
        if s.stays:
            yield Fact("attack", "description", about, interest, None, arrows(s.to, fresh[0]))


def discoveries(s: Scene) -> Iterator[Fact]:
    if s.mates or s.castles:
        return
    sliders = (s.after.bishops | s.after.rooks | s.after.queens) & s.after.occupied_co[s.us]
    for slider in squares(sliders & ~BB_SQUARES[s.to]):
        for at in s.enemies(slider):
            uncovered = chess.between(slider, at) & BB_SQUARES[s.origin]
            if not uncovered or s.after.piece_type_at(at) == chess.KING:
                continue
            wins = s.cashes(slider, [at])
            if wins or (s.threatens(slider, at) and not gain(s.after, slider)):
                about = {"by": man(s.after, slider), "target": man(s.after, at)}
                big = worth(s.after, at) > 1
                interest = (0.85 if wins else 0.4) if big else (0.4 if wins else 0.2)
                motif = "discoveredAttack" if wins and (big or s.checks) else None
                lines = arrows(slider, at)
                yield Fact("discovered_attack", "description", about, interest, motif, lines)


def traps(s: Scene) -> Iterator[Fact]:
    if s.checks or s.after.is_stalemate():
        return
    for at in squares(s.after.occupied_co[s.them] & ~s.after.pawns & ~s.after.kings):
        if s.after.is_pinned(s.them, at) or not gain(s.again, at) or gain(s.before, at):
            continue
        own = s.after.generate_legal_moves(BB_SQUARES[at])
        if not any(
            _saves(s.after, move, at) for moves in (own, s.after.legal_moves) for move in moves
        ):
            about = {"target": man(s.after, at)}
            yield Fact("trapped_piece", "description", about, 0.85, "trappedPiece")


def _saves(board: Board, move: Move, piece: Square) -> bool:
    """A check by another piece only puts off the loss."""
    after = played(board, move)
    if move.from_square == piece:
        piece = move.to_square
    elif after.is_check():
        return after.is_checkmate() or haul(board, move) >= worth(board, piece)
    return haul(board, move) >= gain(after, piece)
