"""Score the chess commentators against what the annotators wrote."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import itemgetter
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.evaluation.bleu import SCORES, Bleu, vector
from kibitz.evaluation.scores import Scorer
from kibitz.tables.commentary import BLEU_STATISTICS, CATEGORIES, GENERATIONS, REFERENCES
from kibitz.tables.results import METRICS
from kibitz.tables.table import Parts, Row

_place = itemgetter("game_id", "ply", "category")
_METHOD = (
    "GameKnot test sentences, in the categories of a classifier trained on model-labelled "
    "comments; games resampled; sacreBLEU {signature}"
)


def evaluate(
    *,
    generations: Parts,
    references: Path,
    scoring: Mapping[str, Any],
    metrics: Path,
    statistics: Path,
) -> None:
    bleu, scorer = Bleu(), Scorer(**scoring)
    outputs: dict[str, dict[object, str]] = defaultdict(dict)
    for row in GENERATIONS.rows(generations):
        outputs[row["model"]][_place(row)] = row["text"]
    with BLEU_STATISTICS.writer(statistics) as add_examples, METRICS.writer(metrics) as add_scores:
        for model, texts in sorted(outputs.items()):
            examples = [_compare(bleu, model, texts, row) for row in REFERENCES.rows(references)]
            add_examples(examples)
            add_scores(_scores(scorer, model, examples, _METHOD.format(signature=bleu.signature)))


def _compare(bleu: Bleu, model: str, texts: Mapping[object, str], reference: Row) -> Row:
    if (place := _place(reference)) not in texts:
        raise KibitzError("{} says nothing of {}, ply {}, {}".format(model, *place))
    example = {key: value for key, value in reference.items() if key != "text"}
    return example | {"model": model} | bleu.statistics(texts[place], reference["text"])


def _scores(scorer: Scorer, model: str, examples: list[Row], method: str) -> Iterator[Row]:
    for dataset in (*CATEGORIES, "all"):
        if chosen := [row for row in examples if dataset in (row["category"], "all")]:
            for metric, score in SCORES.items():
                yield scorer.row(
                    task="chess-commentary",
                    dataset=dataset,
                    model=model,
                    metric=metric,
                    method=method,
                    statistics=[vector(row) for row in chosen],
                    score=score,
                    groups=[row["game_id"] for row in chosen],
                )
