"""The log-linear model that chooses among a mention's readings."""

import csv
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kibitz.engines.engine import Engine
from kibitz.games.expression import WORDS
from kibitz.grounding.facts import Option
from kibitz.grounding.judge import engine_facts
from kibitz.grounding.options import Choice
from kibitz.tables.table import Row

Feature = tuple[str, str]  # a relation and a cue, or a fact and ""

_SETTLED = 0.9  # a reading this likely needs no search
_CONTENDS = 0.03


def features(option: Option, cues: Sequence[str]) -> Iterator[tuple[Feature, float]]:
    for relation in option.relations:
        for cue in cues:
            yield (relation, cue), 1.0
    for fact in option.facts:
        yield (fact, ""), 1.0


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def searched(choice: Choice, scores: Sequence[float], engine: Engine) -> list[dict[str, float]]:
    """The engine's facts for each option, asked only where cues and legality leave a choice."""
    chances = softmax(scores)
    unsettled = max(chances) < _SETTLED and f"form {WORDS}" not in choice.cues
    contends = [unsettled and chance >= _CONTENDS for chance in chances]
    return [
        engine_facts(option.reading, engine)
        if asked and not isinstance(option.reading, str)
        else {}
        for option, asked in zip(choice.options, contends, strict=True)
    ]


@dataclass(frozen=True)
class Weights:
    """One game's weights."""

    of: dict[Feature, float]

    def rows(self, game: str) -> Iterator[Row]:
        for (feature, cue), weight in sorted(self.of.items()):
            yield {"game": game, "feature": feature, "cue": cue, "weight": weight}

    def scores(self, choice: Choice) -> list[float]:
        return [
            sum(self.of.get(feature, 0) * value for feature, value in features(option, choice.cues))
            for option in choice.options
        ]

    def chances(self, choice: Choice, engine: Engine | None) -> list[float]:
        scores = self.scores(choice)
        if engine:
            for at, facts in enumerate(searched(choice, scores, engine)):
                scores[at] += sum(self.of.get((f, ""), 0) * value for f, value in facts.items())
        return softmax(scores)


@cache
def shipped_weights(game: str) -> Weights:
    """A copy of `grounding_weights` from a run on the public corpora."""
    with Path(__file__).with_name("weights.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["game"] == game]
    return Weights({(row["feature"], row["cue"]): float(row["weight"]) for row in rows})
