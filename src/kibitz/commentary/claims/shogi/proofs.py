"""Prove or disprove a mate by checks. A search that runs out proves neither."""

from kibitz.games.record import PASS
from kibitz.games.shogi.mate import find_mate
from kibitz.games.shogi.position import ShogiPosition

PLIES = 11
_CHECKS = 3  # the most checks in a row that a disproof follows
_POSITIONS = 60  # and the most positions whose checks it lists


def mate_length(position: ShogiPosition, king: bool) -> int | None:
    """The half-moves from the attacker's turn to a proved mate of that side's king."""
    lengths = []
    for start in _attacker_turns(position, king):
        if (line := find_mate(start, PLIES)) is None:
            return None
        lengths.append(len(line))
    return max(lengths, default=0)


def is_safe(position: ShogiPosition, king: bool) -> bool:
    """Whether the checks on that side's king are proved to run out."""
    budget = _POSITIONS

    def runs_out(attack: ShogiPosition, checks: int) -> bool:
        nonlocal budget
        budget -= 1
        if budget < 0:
            return False
        return all(
            checks > 0 and any(runs_out(reply, checks - 1) for reply in _replies(check))
            for check in map(attack.play, attack.legal_moves())
            if check.in_check
        )

    return any(runs_out(start, _CHECKS) for start in _attacker_turns(position, king))


def _replies(position: ShogiPosition) -> list[ShogiPosition]:
    """Captures first, since they end the most attacks."""
    moves = sorted(position.legal_moves(), key=lambda move: not position.is_capture(move))
    return [position.play(move) for move in moves]


def _attacker_turns(position: ShogiPosition, king: bool) -> list[ShogiPosition]:
    if position.first_to_move != king:
        return [position]
    return _replies(position) if position.in_check else [position.play(PASS)]
