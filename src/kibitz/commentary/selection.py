"""Which rule facts are worth saying."""

from collections.abc import Sequence

from kibitz.commentary.lore import Fact

WORTH_SAYING = 0.5
_DRAWBACKS = ("left_hanging",)  # said only where the engine agrees that they matter
_BREAKS_SILENCE = 0.3  # after this many plies without a word:
_SILENT_PLIES = 5
_STALE_PLIES = 8  # how long a kind of fact stays less worth saying again
_STALE_COST = 0.25


def salience(game: str, fact: Fact) -> float:
    return fact.interest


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
