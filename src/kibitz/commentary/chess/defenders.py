"""Pieces without a defender, and how they come to lose it."""

from collections.abc import Iterator

from chess import Square, square_name

from kibitz.commentary.chess.board import gain, man, profit, worth
from kibitz.commentary.chess.scene import Scene, arrows, step_to
from kibitz.commentary.lore import Fact


def hanging(s: Scene) -> Iterator[Fact]:
    if s.taken is None or (value := worth(s.before, s.taken)) == 1:
        return
    if s.after.is_attacked_by(s.them, s.to):
        return
    if s.previous and s.recaptures and s.previous.haul >= value:
        return
    # Where the opponent takes as much elsewhere, it is a trade.
    if len(s.line) > 1 and s.line[0].haul - s.line[1].haul >= value:
        return
    about = {"captured": man(s.before, s.taken)}
    if not _was_prepared(s, s.taken):
        kept = len(s.line) < 2 or s.line[0].haul <= s.line[1].haul
        yield Fact("hanging_piece", "description", about, 0.7, "hangingPiece" if kept else None)
    elif s.previous and s.previous.haul < value:
        yield Fact("hanging_piece", "description", about, 0.4)


def left_hanging(s: Scene) -> Iterator[Fact]:
    if not s.line or (at := (reply := s.line[0]).taken) is None:
        return
    value = worth(s.after, at)
    if value == 1 or reply.after.is_attacked_by(s.us, at):
        return
    regained = s.haul + sum(step.haul for step in s.line[1::2])
    if regained < value and not any(step.after.is_checkmate() for step in s.line[1::2]):
        lines = arrows(reply.move.from_square, at)
        yield Fact("left_hanging", "quality", {"piece": man(s.after, at)}, 0.7, None, lines)


def undermining(s: Scene) -> Iterator[Fact]:
    """The mover's next move wins something that the captured or diverted piece guarded."""
    if len(s.line) < 2:
        return
    reply, blow = s.line[:2]
    at, defender = blow.move.to_square, reply.move.from_square
    if at in (s.to, reply.move.to_square):
        return
    mates = blow.after.is_checkmate()
    wins = blow.taken == at and blow.haul > 1 and not gain(s.before, at)
    wins = wins and s.haul - reply.haul + profit(blow.before, blow.move) > 0
    if not mates and not wins:
        return
    target = man(s.after, at) if blow.taken == at else None
    about = {"square": square_name(at), "target": target}
    if s.taken is not None and at in s.before.attacks(s.taken):
        if blow.move.from_square == s.to or not 1 < s.haul <= worth(s.after, s.to):
            return
        about["defender"] = man(s.before, s.taken)
        lines = arrows(s.taken, at)
        yield Fact("removes_defender", "planning", about, 0.8, "capturingDefender", lines)
    elif at in s.after.attacks(defender) and at not in blow.after.attacks(reply.move.to_square):
        chased = s.checks and defender == s.after.king(s.them)
        if reply.taken == s.to or (chased and not mates and blow.move.from_square != s.to):
            about["defender"] = man(s.after, defender)
            yield Fact("deflection", "planning", about, 0.8, "deflection", arrows(defender, at))


def _was_prepared(s: Scene, prey: Square) -> bool:
    """Whether the capture ends a combination, so that the piece was won and not just left."""
    earlier = step_to(s.position.parent.parent if s.position.parent else None)
    if not earlier or not s.previous:
        return False
    board, at = earlier.after, earlier.move.to_square
    targets = board.attacks_mask(at) & board.occupied_co[s.them] & ~board.pawns
    forcing = board.is_check() or earlier.taken is not None or targets.bit_count() > 1
    hunted = board.attackers_mask(s.us, prey) & ~earlier.before.attackers_mask(s.us, prey)
    return forcing or bool(hunted) or board.is_pinned(s.them, prey) or s.previous.taken is not None
