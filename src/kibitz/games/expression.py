"""A move as a comment names it, in notation or in words, before it has a position."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Literal, Self, TypeVar

from kibitz.games.position import Position

P = TypeVar("P", bound=Position)

# What keeps a move from being played: its king is left in check, the piece is not in hand,
# or another rule forbids the drop.
Obstacle = Literal["check", "hand", "rule"]
WORDS = "words"


@dataclass(frozen=True, slots=True, kw_only=True)
class Expression(ABC, Generic[P]):
    text: str
    start: int
    end: int
    lead: int  # where it begins, with its move number
    first: bool | None = None  # whose move it is said to be
    number: int | None = None
    # "square" where it may only name a square, "piece" a piece on one; WORDS for "take the rook"
    form: str = "move"

    @abstractmethod
    def moves(self, position: P) -> list[str]:
        """The legal moves that fit."""

    def could_be(self, move: str) -> bool:
        """A quick test, without a board, that rules out most moves that do not fit."""
        return True

    def stands(self, position: P) -> bool:
        """Whether the piece that it names is already on the square that it names."""
        return False

    def marks(self, before: P, after: P) -> Iterator[str]:
        """Names for how well the optional marks (x, +, #) fit the move that leads to `after`."""
        yield from ()

    def typos(self) -> Iterator[Self]:
        """What it may be a slip for, the commonest kinds of slip first."""
        yield from ()

    def obstacle(self, position: P) -> Obstacle | None:
        return None
