"""The default method: a beam search over readings, scored by cues, legality and the engine."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from kibitz.engines.engine import Engine
from kibitz.grounding.context import SQUARE, UNPLACED, Context
from kibitz.grounding.facts import Option
from kibitz.grounding.language import MAX_EXPRESSIONS, Mention, language_of
from kibitz.grounding.options import Choice, choice_at
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node
from kibitz.grounding.weights import Weights
from kibitz.grounding.words import read_words

_BEAM = 8
_FAINTEST = 0.01  # of the best reading's chance
_HINDSIGHT = 0.25  # how much a mention's best score says of the readings before it
_FORCED = 3.0  # in logits: a line that simply goes on, or that cannot, against one that is weighed
_LEAST_CONFIDENCE = 0.2
_LEAST_FOR_WORDS = 0.6  # words are often loose, and so have to be surer
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Path:
    chance: float
    context: Context
    options: tuple[Option, ...]


def ground(
    game: Sequence[Node], ply: int, text: str, weights: Weights, engine: Engine | None
) -> list[Grounding]:
    """The moves that a comment made after `ply` half-moves names. Squares are left out."""
    language = language_of(game[0].position.game)
    expressions = language.find(text)
    if len(expressions) + len(language.find_worded(text)) > MAX_EXPRESSIONS:
        log.warning("ply %d: over %d moves in one comment; all unplaced", ply, MAX_EXPRESSIONS)
        return [Grounding.of(expression, UNPLACED) for expression in expressions]
    mentions = language.mentions(text, expressions)
    found, notation = [], {}
    for mention, (reading, confidence, meant) in zip(
        mentions, _read(game, ply, mentions, weights, engine), strict=True
    ):
        notation[mention.expression] = reading
        if reading != SQUARE:
            found.append(Grounding.of(mention.expression, reading, confidence, meant))

    def choose(mention: Mention, choice: Choice) -> Node | str:
        chances = weights.chances(choice, None)
        chance = max(chances)
        reading = choice.options[chances.index(chance)].reading
        if isinstance(reading, Node) and chance < _LEAST_FOR_WORDS:
            reading, chance = UNPLACED, 1 - chance
        found.append(Grounding.of(mention.expression, reading, chance))
        return reading

    read_words(game, ply, text, notation, choose)
    return sorted(found, key=attrgetter("start"))


def _read(
    game: Sequence[Node],
    ply: int,
    mentions: Sequence[Mention],
    weights: Weights,
    engine: Engine | None,
) -> Iterator[tuple[Node | str, float, Node | None]]:
    """Each mention's likeliest reading, the share of the beam that agrees, and what it meant."""
    beam = [_Path(1.0, Context(), ())]
    shares: list[dict[Node | str, float]] = [defaultdict(float) for _ in mentions]
    for at, mention in enumerate(mentions):
        contexts = [path.context.entering(mention) for path in beam]
        choices = [choice_at(game, ply, mentions, at, context) for context in contexts]
        grown = [
            _Path(path.chance * fit * chance, context, (*path.options, option))
            for path, context, choice, fit in zip(
                beam, contexts, choices, _fits(choices, weights), strict=True
            )
            for option, chance in zip(choice.options, weights.chances(choice, engine), strict=True)
        ]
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
    for option, share in zip(beam[0].options, shares, strict=True):
        reading, confidence = option.reading, share[option.reading]
        if isinstance(reading, str):
            yield reading, confidence, option.meant
        elif beam[0].context.rests_on_guess(reading):
            yield UNPLACED, confidence, None
        elif confidence < _LEAST_CONFIDENCE:
            yield UNPLACED, 1 - confidence, None
        else:
            yield reading, confidence, None


def _fits(choices: Sequence[Choice], weights: Weights) -> list[float]:
    """How well each path explains the next mention, which chances that sum to 1 would hide."""
    scores = [max(weights.scores(choice)) if choice.cues else None for choice in choices]
    top = max((score for score in scores if score is not None), default=0)
    forced = [-_FORCED if choice.options[0].reading == UNPLACED else _FORCED for choice in choices]
    return [
        math.exp(_HINDSIGHT * (alone if score is None else score - top))
        for score, alone in zip(scores, forced, strict=True)
    ]
