"""The default method: a beam search over readings, scored by cues, legality and the engine."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kibitz.engines.engine import Engine
from kibitz.grounding.context import UNPLACED, Context
from kibitz.grounding.language import Mention
from kibitz.grounding.options import Option, choice_at
from kibitz.grounding.tree import Node
from kibitz.grounding.weights import Weights

_BEAM = 6
_FAINTEST = 0.03  # of the best reading's chance
_LEAST_CONFIDENCE = 0.3


@dataclass(frozen=True, slots=True)
class Reading:
    mention: Mention
    reading: Node | str
    confidence: float
    guess: Node | None = None  # what a slip means, or where a move falls if the slip means that


@dataclass(frozen=True, slots=True)
class _Path:
    chance: float
    context: Context
    options: tuple[Option, ...]


def read(
    game: Sequence[Node],
    ply: int,
    mentions: Sequence[Mention],
    weights: Weights,
    engine: Engine | None,
) -> list[Reading]:
    """The likeliest reading of each mention, with the share of the beam that agrees."""
    beam = [_Path(1.0, Context(), ())]
    shares: list[dict[Node | str, float]] = [defaultdict(float) for _ in mentions]
    for at, mention in enumerate(mentions):
        grown = []
        for path in beam:
            context = path.context.entering(mention)
            choice = choice_at(game, ply, mentions, at, context)
            for option, chance in zip(choice.options, weights.chances(choice, engine), strict=True):
                grown.append(_Path(path.chance * chance, context, (*path.options, option)))
        grown.sort(key=lambda path: -path.chance)
        total = sum(path.chance for path in grown)
        for path in grown:
            shares[at][path.options[-1].reading] += path.chance / total
        beam = [
            _Path(
                path.chance / total,
                path.context.after(mention, path.options[-1].reading, path.options[-1].meant),
                path.options,
            )
            for path in grown[:_BEAM]
            if path.chance >= _FAINTEST * grown[0].chance
        ]
    return [
        _reading(mention, option, share[option.reading], beam[0].context)
        for mention, option, share in zip(mentions, beam[0].options, shares, strict=True)
    ]


def _reading(mention: Mention, option: Option, share: float, context: Context) -> Reading:
    node = option.reading
    if isinstance(node, str):
        return Reading(mention, node, share, option.meant)
    if context.rests_on_guess(node):
        return Reading(mention, UNPLACED, share, node)
    return Reading(mention, node if share >= _LEAST_CONFIDENCE else UNPLACED, share)
