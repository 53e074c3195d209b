import random

import pytest
from commented_games import SCORING, plainly_labelled, write_labelled
from sklearn.metrics import f1_score

from kibitz.commentary.labels import labelled_comments
from kibitz.evaluation.categories import evaluate, held_out_categories
from kibitz.tables.commentary import CATEGORIES
from kibitz.tables.results import METRICS


def f1_scores(folder, labelled):
    comments, labels = write_labelled(folder, labelled)
    evaluate(comments=comments, labels=labels, scoring=SCORING, metrics=folder / "metrics")
    scores = {row["dataset"]: row["value"] for row in METRICS.rows(folder / "metrics")}
    return scores, labelled_comments(labels, comments)


def test_f1_is_scikit_learns(tmp_path):
    chance = random.Random(0)
    noisy = [
        [(letter if chance.random() < 0.7 else "D,Q", text) for letter, text in pairs]
        for pairs in plainly_labelled()
    ]
    scores, items = f1_scores(tmp_path, noisy)
    wanted, given = (
        [[name in names for name in CATEGORIES] for names in sets]
        for sets in ([item.categories for item in items], held_out_categories(items, 1))
    )
    expected = [*f1_score(wanted, given, average=None), f1_score(wanted, given, average="micro")]
    assert list(scores) == [*CATEGORIES, "all"]
    assert list(scores.values()) == pytest.approx([100 * score for score in expected])
    assert 50 < scores["all"] < 100


def test_remembering_a_game_earns_nothing(tmp_path):
    # Each game has a word and a label of its own, which would give 100 if a fold saw it.
    words = [letter * 4 for letter in "abcdefghijklmnopqrstuvwxy"]
    labelled = [[("DQCPX"[at % 5], word)] * 4 for at, word in enumerate(words)]
    assert f1_scores(tmp_path, labelled)[0]["all"] < 40
