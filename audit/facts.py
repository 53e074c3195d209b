"""What a fact is, and how a check of one fails."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Json = dict[str, Any]
S = TypeVar("S")


class Refuted(Exception):
    """Says which part of a definition does not hold."""


def need(condition: object, what: str) -> None:
    if not condition:
        raise Refuted(f"expected {what}")


class Checks(Generic[S], dict[str, Callable[[S, Json], None]]):
    """A check for each kind of fact. It returns if the fact is true of the scene."""

    def of(self, *kinds: str) -> Callable[[Callable[[S, Json], None]], Callable[[S, Json], None]]:
        def register(check: Callable[[S, Json], None]) -> Callable[[S, Json], None]:
            self.update(dict.fromkeys(kinds, check))
            return check

        return register
