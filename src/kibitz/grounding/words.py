"""Moves in words, read after those in notation so that they cannot mislead that reading."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from kibitz.games.expression import Expression
from kibitz.grounding.context import SQUARE, Context
from kibitz.grounding.language import Mention, language_of
from kibitz.grounding.options import Choice, choice_at
from kibitz.grounding.tree import Node

Chooser = Callable[[Mention, Choice], Node | str]


def read_words(
    game: Sequence[Node],
    ply: int,
    text: str,
    notation: Mapping[Expression[Any], Node | str],
    choose: Chooser,
) -> None:
    """Put each phrase's readings to `choose`, in the light of `notation` and its own answers."""
    language = language_of(game[0].position.game)
    moves = [expression for expression, reading in notation.items() if reading != SQUARE]
    taken = {at for move in moves for at in range(move.start, move.end)}
    phrases = [p for p in language.find_worded(text) if taken.isdisjoint(range(p.start, p.end))]
    if not phrases:
        return
    mentions = language.mentions(text, sorted([*moves, *phrases], key=attrgetter("start")))
    context = Context()
    for at, mention in enumerate(mentions):
        context = context.entering(mention)
        reading = notation.get(mention.expression) or choose(
            mention, choice_at(game, ply, mentions, at, context)
        )
        context = context.after(mention, reading)
