"""The default method: a beam search over readings, scored by cues, legality and the engine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from kibitz.engines.engine import Engine
from kibitz.grounding.context import SQUARE, UNPLACED, Context
from kibitz.grounding.language import Mention, language_of
from kibitz.grounding.options import Choice, Option, choice_at
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node
from kibitz.grounding.weights import Weights
from kibitz.grounding.words import read_words

_BEAM = 8
_FAINTEST = 0.01  # of the best reading's chance
_LEAST_CONFIDENCE = 0.2
_LEAST_FOR_WORDS = 0.6  # words are often loose, and so have to be surer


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
    mentions = language.mentions(text, language.find(text))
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
