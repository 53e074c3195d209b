"""What a search returns, and how it is read from an engine's `info` lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_SCORE = re.compile(r"\bscore (cp|mate) ([+-]?)(\d*)")
_DEPTH = re.compile(r"\bdepth (\d+)")
_NOT_EXACT = re.compile(r"^info string\b|\b(upper|lower)bound\b|\bmultipv (?!1\b)")


@dataclass(frozen=True, slots=True)
class Score:
    """For the first player (White, sente): centipawns, or else a forced mate."""

    cp: int | None = None
    mate: int | None = None  # in half-moves; None where the engine gives no length
    first_wins: bool | None = None

    def clamped(self, limit: int) -> int:
        """Centipawns within ±`limit`, with a mate at the limit."""
        if self.cp is None:
            return limit if self.first_wins else -limit
        return max(-limit, min(limit, self.cp))


@dataclass(frozen=True, slots=True)
class Search:
    scores: dict[int, Score]  # the last exact score at each depth
    line: tuple[str, ...]  # best play; empty when the game is over

    @property
    def depth(self) -> int:
        return max(self.scores)

    @property
    def score(self) -> Score:
        return self.scores[self.depth]

    def at_depth(self, depth: int) -> Score:
        """The score at `depth`, or at the nearest depth that has one."""
        return self.scores[min(self.scores, key=lambda known: abs(known - depth))]


def read_search(output: Iterable[str], first_to_move: bool, mate_in_moves: bool) -> Search:
    """Read an engine's answer to `go`. UCI counts a mate in moves, and USI in half-moves."""
    scores: dict[int, Score] = {}
    line: list[str] = []
    for text in output:
        words = text.split()
        if words[:1] == ["bestmove"] and not line:
            line = words[1:2]
        text = text if text.startswith("info string") else text.partition(" string ")[0]
        if not (found := _SCORE.search(text)) or _NOT_EXACT.search(text):
            continue
        depth = int(stated[1]) if (stated := _DEPTH.search(text)) else max(scores, default=0)
        # The sign is read as text, since `mate -0` would lose it as an integer.
        winning = found[2] != "-" and (found[2], found[3]) != ("", "0")
        first_ahead = winning == first_to_move
        size = int(found[3]) if found[3] else None
        if found[1] == "cp":
            scores[depth] = Score(cp=(size or 0) * (1 if first_ahead else -1))
        else:
            plies = 2 * size - winning if size and mate_in_moves else size
            scores[depth] = Score(mate=plies, first_wins=first_ahead)
        line = text.partition(" pv ")[2].split() or line
    return Search(scores, tuple(line))
