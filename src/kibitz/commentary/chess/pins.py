"""Two pieces on one line: pins, their uses, and skewers."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, Color, Square

from kibitz.commentary.chess.board import behind, gain, is_prey, man, squares, without, worth
from kibitz.commentary.chess.scene import Scene, arrows
from kibitz.commentary.lore import Fact


def pins(s: Scene) -> Iterator[Fact]:
    board = s.after
    old = {
        (front, back)
        for _, front, back in _lined_up(s.before, s.us)
        if s.before.color_at(back) == s.them
    }
    for slider, front, back in _lined_up(board, s.us):
        if worth(board, front) >= worth(board, back):
            continue
        absolute = board.piece_type_at(back) == chess.KING
        if not absolute and not is_prey(without(board, front), slider, back):
            continue
        about = {"by": man(board, slider), "pinned": man(board, front), "behind": man(board, back)}
        lines = arrows(slider, back)
        if absolute and _cannot_take(s, slider, front, back):
            about |= {"piece": s.mover}
            yield Fact("pinned_defender", "description", about, 0.7, "pin", lines)
        elif s.mates or gain(board, slider):
            continue
        elif (front, back) not in old:
            if fact := _new_pin(s, slider, front, back):
                yield Fact("pin", "description", about, *fact, lines)
        elif slider != s.to and _piles_on(s, front):
            about |= {"piece": s.mover}
            motif = "pin" if absolute else None
            yield Fact("pin_attack", "description", about, 0.7, motif, lines + arrows(s.to, front))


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
                "skewer", "description", about, 0.9 if wins else 0.4, motif, arrows(slider, back)
            )


def _lined_up(board: Board, side: Color) -> Iterator[tuple[Square, Square, Square]]:
    """Each slider, an enemy that it attacks, and a second enemy behind that."""
    for slider in squares((board.bishops | board.rooks | board.queens) & board.occupied_co[side]):
        for front in squares(board.attacks_mask(slider) & board.occupied_co[not side]):
            back = behind(board, slider, front)
            if back is not None and board.color_at(back) != side:
                yield slider, front, back


def _new_pin(
    s: Scene, slider: Square, front: Square, back: Square
) -> tuple[float, str | None] | None:
    """Its interest and motif, if it costs the opponent anything."""
    board = s.after
    absolute = board.piece_type_at(back) == chess.KING
    trades_off = slider in board.attacks(front) and worth(board, front) <= worth(board, slider)
    if worth(board, front) == 1 or trades_off:
        return None
    if absolute and s.threatens(slider, front):
        return 0.85, "pin"
    if s.line and s.line[0].taken == slider:
        return None
    if any(step.taken == front and gain(step.before, front) for step in s.line[1::2]):
        return 0.7, None
    return (0.4 if worth(board, back) >= 9 else 0.29), None


def _cannot_take(s: Scene, slider: Square, front: Square, king: Square) -> bool:
    """Whether only the pin keeps the piece that moved from being taken with profit."""
    if s.to not in s.after.attacks(front) or chess.ray(slider, king) & BB_SQUARES[s.to]:
        return False
    return s.safe and is_prey(without(s.after, slider), front, s.to)


def _piles_on(s: Scene, pinned: Square) -> bool:
    fresh = pinned in s.after.attacks(s.to) and pinned not in s.before.attacks(s.origin)
    return fresh and s.stays and s.threatens(s.to, pinned)
