"""What a chess commentator is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from kibitz.games.chess.position import ChessPosition


@dataclass(frozen=True)
class Turn:
    """A move in its game. The positions remember the earlier moves, and none of the later."""

    before: ChessPosition
    move: str  # UCI
    after: ChessPosition


class Commentator(Protocol):
    def comment(self, category: str, turns: Sequence[Turn]) -> list[str]:
        """One comment of this category on each turn."""
