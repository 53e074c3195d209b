"""The evaluate job for cards: held-out perplexity."""

import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kibitz.evaluation.scores import Scorer
from kibitz.tables.cards import CHUNKS
from kibitz.tables.results import METRICS
from kibitz.tables.table import Row

_COLUMNS = ["game", "model", "tokens", "log_probability", "symbols", "unknown"]


def evaluate(*, chunks: list[Path], scoring: Mapping[str, Any], metrics: Path) -> None:
    scored: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in CHUNKS.rows(chunks, _COLUMNS):
        scored[row["game"], row["model"]].append(row)
    scorer = Scorer(**scoring)
    METRICS.write(metrics, (_perplexity(scorer, *key, scored[key]) for key in sorted(scored)))


def _perplexity(scorer: Scorer, game: str, model: str, cards: list[Row]) -> Row:
    symbols, unknown = (sum(card[key] for card in cards) for key in ("symbols", "unknown"))
    return scorer.row(
        task="card-perplexity",
        dataset=game,
        model=model,
        metric="perplexity",
        method=(
            f"test cards, per symbol ({symbols}): each word, pause and sentence end counts once; "
            "lower case, with <this> and <number>; words outside the training vocabulary "
            f"({unknown / symbols:.1%} of symbols) are one word, <unk>, whose spelling is free; "
            "comparable between the models of a game, not between games"
        ),
        statistics=[(card["log_probability"], card["symbols"]) for card in cards],
        score=lambda totals: math.exp(-totals[0] / totals[1]),
        # Many cards have the very same text.
        groups=[" ".join(card["tokens"]) for card in cards],
    )
