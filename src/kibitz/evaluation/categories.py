"""Cross-validate the classifier that puts chess sentences in categories."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from kibitz.commentary.labels import Labelled, labelled_comments
from kibitz.commentary.sentences import sentences_of
from kibitz.evaluation.scores import Scorer
from kibitz.models.categories import Classifier, fit
from kibitz.sampling import sample
from kibitz.tables.commentary import CATEGORIES
from kibitz.tables.results import METRICS
from kibitz.tables.table import Parts

_FOLDS = 5
_METHOD = (
    f"model-labelled comments; {_FOLDS}-fold cross-validation by game; a comment is given the "
    "categories of its sentences; all is the micro-average"
)


def evaluate(*, comments: Parts, labels: Path, scoring: Mapping[str, Any], metrics: Path) -> None:
    scorer = Scorer(**scoring)
    items = labelled_comments(labels, comments)
    pairs = list(zip(items, held_out_categories(items, scorer.seed), strict=True))
    datasets = {name: {name} for name in CATEGORIES} | {"all": set(CATEGORIES)}
    rows = [
        scorer.row(
            task="chess-categories",
            dataset=dataset,
            model="logistic",
            metric="f1",
            method=_METHOD,
            statistics=[_f1_terms(names & item.categories, names & given) for item, given in pairs],
            groups=[item.game_id for item in items],
        )
        for dataset, names in datasets.items()
    ]
    METRICS.write(metrics, rows)


def held_out_categories(items: Sequence[Labelled], seed: int) -> list[set[str]]:
    """Each comment's categories, from a classifier that saw nothing of its game."""
    games = sample({item.game_id for item in items}, None, str, seed)
    fold_of = {game: at % _FOLDS for at, game in enumerate(games)}
    classifiers = {
        fold: Classifier(fit([item for item in items if fold_of[item.game_id] != fold]))
        for fold in set(fold_of.values())
    }
    return [
        set().union(*classifiers[fold_of[item.game_id]].categories(sentences_of(item.text)))
        for item in items
    ]


def _f1_terms(wanted: set[str], given: set[str]) -> tuple[int, int]:
    return 2 * len(wanted & given), len(wanted) + len(given)
