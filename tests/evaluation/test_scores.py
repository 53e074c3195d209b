import numpy as np
import pytest
from scipy.stats import binom

from kibitz.evaluation.scores import Scorer

NAMES = dict.fromkeys(("task", "dataset", "model", "metric", "method"), "")


def scored(statistics, resamples=2000, seed=1, **more):
    row = Scorer("sample", "quick", seed, resamples).row(**NAMES, statistics=statistics, **more)
    return row["value"], row["low"], row["high"], row["n"]


def test_the_interval_of_a_rate_is_the_binomial_one():
    value, *interval, n = scored([(at < 120, 1) for at in range(400)])
    assert (value, n) == (30, 400)
    assert interval == pytest.approx(binom.ppf([0.025, 0.975], 400, 0.3) / 4, abs=0.5)


def test_copies_within_a_group_add_no_certainty():
    items = [(at % 3 == 0, 1) for at in range(30)]
    once = scored(items, groups=range(30))
    assert scored(items * 9, groups=[*range(30)] * 9) == (*once[:3], 270)
    _, low, high, _ = scored(items * 9)
    assert high - low < (once[2] - once[1]) / 2


def test_intervals_cover_the_true_rate_of_grouped_items():
    random, groups, covered = np.random.default_rng(0), np.arange(60).repeat(5).tolist(), 0
    for trial in range(200):
        hits = random.random(300) < random.beta(1, 3, 60).repeat(5)  # a quarter, on average
        _, low, high, _ = scored([(hit, 1) for hit in hits], 200, trial, groups=groups)
        covered += low <= 25 <= high
    assert 178 <= covered <= 198


def test_groups_give_one_interval_in_any_order():
    items, groups = [(at % 7, 9) for at in range(40)], [f"game {at % 11}" for at in range(40)]
    assert scored(items, groups=groups) == scored(items[::-1], groups=groups[::-1])
    assert scored(items, groups=groups) != scored(items, groups=groups, seed=2)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("statistics", "groups", "expected"),
    [
        ([(1, 2), (0, 2)], ["a", "a"], (25, None, None, 2)),
        ([(1, 2), (0, 0)], None, (50, 50, 50, 2)),
        ([(0, 0), (0, 0)], None, (None, None, None, 2)),
        ([], None, (None, None, None, 0)),
        ([], [], (None, None, None, 0)),
    ],
)
def test_what_cannot_be_measured_is_null(statistics, groups, expected):
    assert scored(statistics, groups=groups) == expected
