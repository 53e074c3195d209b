"""Two pieces on one line: pins, their uses, and skewers."""

from collections.abc import Iterator

import chess
from chess import Board, Color, Square

from kibitz.commentary.chess.board import (
    behind,
    gain,
    is_prey,
    man,
    squares,
    trades_off,
    without,
    worth,
)
from kibitz.commentary.chess.scene import Scene, arrows
from kibitz.commentary.lore import Fact


def pins(s: Scene) -> Iterator[Fact]:
    board, old = s.after, _pairs(s.before, s.us)
    for slider, front, back in _lined_up(board, s.us):
        if worth(board, front) >= worth(board, back):
            continue
        absolute = board.piece_type_at(back) == chess.KING
        if not absolute and not is_prey(without(board, front), slider, back):
            continue
        about = {"by": man(board, slider), "pinned": man(board, front), "behind": man(board, back)}
        lines = arrows(slider, back)
        new = (front, back) not in old
        if new and not s.mates and (fact := _new_pin(s, slider, front, back)):
            yield Fact("pin", "description", about, *fact, lines)
        elif absolute and (spared := _spared(s, slider, front, back)) is not None:
            about |= {"piece": man(board, spared)}
            yield Fact("pinned_defender", "description", about, 0.6, "pin", lines)
        elif not new and slider != s.to and _piles_on(s, slider, front):
            about |= {"piece": s.mover}
            motif = "pin" if absolute and is_prey(board, slider, front) else None
            interest = 0.7 if worth(board, front) > 1 else 0.35
            lines += arrows(s.to, front)
            yield Fact("pin_attack", "description", about, interest, motif, lines)


def skewers(s: Scene) -> Iterator[Fact]:
    board = s.after
    if s.mates or not s.stays:
        return
    for slider, front, back in _lined_up(board, s.us):
        if slider != s.to or not worth(board, front) > worth(board, back) > 1:
            continue
        if s.threatens(slider, front) and is_prey(without(board, front), slider, back):
            about = {"by": s.mover, "front": man(board, front), "behind": man(board, back)}
            wins = s.cashes(slider, [back])
            motif = "skewer" if wins else None
            yield Fact(
                "skewer", "description", about, 0.9 if wins else 0.29, motif, arrows(slider, back)
            )


def _lined_up(board: Board, side: Color) -> Iterator[tuple[Square, Square, Square]]:
    """Each slider, an enemy that it attacks, and a second enemy behind that."""
    for slider in squares((board.bishops | board.rooks | board.queens) & board.occupied_co[side]):
        for front in squares(board.attacks_mask(slider) & board.occupied_co[not side]):
            back = behind(board, slider, front)
            if back is not None and board.color_at(back) != side:
                yield slider, front, back


def _pairs(board: Board, side: Color) -> set[tuple[Square, Square]]:
    return {(front, back) for _, front, back in _lined_up(board, side)}


def _new_pin(
    s: Scene, slider: Square, front: Square, back: Square
) -> tuple[float, str | None] | None:
    """Its interest and motif, if it costs the opponent anything."""
    board = s.after
    if worth(board, front) == 1 or trades_off(board, front, slider) or gain(board, slider):
        return None
    absolute = board.piece_type_at(back) == chess.KING
    if absolute and s.threatens(slider, front):
        return 0.85, "pin"
    if s.line and s.line[0].taken == slider:
        return None
    if absolute and _spared(s, slider, front, back) is not None:
        return 0.7, "pin"
    if any(step.taken == front and gain(step.before, front) for step in s.line[1::2]):
        return 0.7, None
    return (0.4 if worth(board, back) >= 9 else 0.29), None


def _spared(s: Scene, slider: Square, front: Square, king: Square) -> Square | None:
    """A piece of the mover's that the pinned one would win, but for the pin."""
    board = s.after
    if not (s.pays or (s.safe and not gain(board, slider))):
        return None
    earlier = [s.before, s.previous.before] if s.previous else [s.before]
    pinned_all_along = all((front, king) in _pairs(at, s.us) for at in earlier)
    reach = board.attacks_mask(front) & ~chess.ray(slider, king) & ~board.kings
    for at in squares(reach & board.occupied_co[s.us]):
        prey = worth(board, at) > worth(board, front) or not board.is_attacked_by(s.us, at)
        if prey and (at == s.to or not pinned_all_along):
            return at
    return None


def _piles_on(s: Scene, slider: Square, pinned: Square) -> bool:
    fresh = pinned in s.after.attacks(s.to) and pinned not in s.before.attacks(s.origin)
    holds = s.stays and not s.mates and not gain(s.after, slider)
    return fresh and holds and s.threatens(s.to, pinned)
