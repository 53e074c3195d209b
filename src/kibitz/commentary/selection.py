"""Which rule facts are worth saying."""

import csv
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kibitz.commentary.lore import Fact

WORTH_SAYING = 0.5
_DRAWBACKS = ("left_hanging",)  # said only where the engine agrees that they matter
_BREAKS_SILENCE = 0.3  # after this many plies without a word:
_SILENT_PLIES = 5
_STALE_PLIES = 8  # how long a kind of fact stays less worth saying again
_STALE_COST = 0.25
_SWAY = 0.2  # the most that people's habits move a fact's interest


def salience(game: str, fact: Fact) -> float:
    """A kind that people mention more often than most gains, and a rarer one loses."""
    return min(1, max(0, fact.interest + _shifts(game).get(fact.kind, 0)))


@cache
def _shifts(game: str) -> dict[str, float]:
    lines = Path(__file__).with_name("mentions.csv").read_text("utf-8").splitlines()
    rows = [row for row in csv.DictReader(lines) if row["game"] == game]
    mentions, seen = (sum(int(row[key]) for row in rows) for key in ("mentions", "occurrences"))
    usual, rates = 100 * mentions / seen, {row["kind"]: float(row["rate"]) for row in rows}
    return {kind: _SWAY * (rate - usual) / (rate + usual) for kind, rate in rates.items()}


def drawback(facts: Sequence[Fact]) -> Fact | None:
    return next((fact for fact in facts if fact.kind in _DRAWBACKS), None)


def ranked(game: str, facts: Sequence[Fact]) -> list[Fact]:
    """What a move achieves, the most salient first."""
    return sorted(
        (f for f in facts if f.kind not in ("move", *_DRAWBACKS)), key=lambda f: -salience(game, f)
    )


class Memory:
    """What has been said in one game."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._told: list[tuple[int, Fact]] = []

    def fresh(self, facts: Sequence[Fact], ply: int, least: float | None = None) -> list[Fact]:
        if least is None:
            silent = ply - (self._told[-1][0] if self._told else 0) >= _SILENT_PLIES
            least = _BREAKS_SILENCE if silent else WORTH_SAYING
        lately = [fact for when, fact in self._told if ply - when <= _STALE_PLIES]
        kinds = {fact.kind for fact in lately}
        return [
            fact
            for fact in ranked(self._game, facts)
            if fact not in lately
            and salience(self._game, fact) - _STALE_COST * (fact.kind in kinds) >= least
        ]

    def note(self, facts: Sequence[Fact], ply: int) -> None:
        self._told += [(ply, fact) for fact in facts]
