import math
from itertools import product

import numpy as np
import pytest

from kibitz.cards import lattice
from kibitz.cards.chunker import ALLOWED
from kibitz.cards.lattice import BEGIN, FIRST_WORD, INSIDE, OUTSIDE, STOP


def random_case(seed):
    random = np.random.default_rng(seed)
    rules = random.random((5, 4, 4)) * (ALLOWED if seed % 2 else 1)
    symbols = [0, *random.integers(5, size=random.integers(8)), random.integers(2)]
    return rules, np.array(symbols, dtype=np.int32)


def every_path(rules, symbols):
    choices = [[STOP] if symbol < FIRST_WORD else [BEGIN, INSIDE, OUTSIDE] for symbol in symbols]
    return {
        path: math.prod(rules[step] for step in zip(symbols, path, path[1:], strict=False))
        for path in product(*choices)
    }


@pytest.mark.parametrize("seed", range(40))
def test_sum_counts_and_best_path_match_brute_force(seed):
    rules, symbols = random_case(seed)
    paths = every_path(rules, symbols)
    total, expected = sum(paths.values()), np.zeros_like(rules)
    for path, probability in paths.items():
        for step in zip(symbols, path, path[1:], strict=False):
            expected[step] += probability / total

    counts, log_probability = lattice.expected_counts(rules, symbols)
    assert log_probability == pytest.approx(math.log(total))
    assert lattice.log_probability(rules, symbols) == log_probability
    assert counts == pytest.approx(expected)
    assert paths[tuple(lattice.best_states(rules, symbols))] == pytest.approx(max(paths.values()))


def test_ties_go_to_the_earlier_state():
    rules, symbols = np.ones((3, 4, 4)) * ALLOWED, np.array([0, 2, 2, 0], dtype=np.int32)
    assert lattice.best_states(rules, symbols).tolist() == [STOP, BEGIN, INSIDE, STOP]


def test_a_long_sequence_does_not_underflow():
    rules, symbols = np.full((3, 4, 4), 1e-5), np.array([0, *[2] * 5000, 0], dtype=np.int32)
    rules[:, :, OUTSIDE] *= 2
    expected = 5001 * math.log(1e-5) + 5000 * math.log(4)
    assert lattice.log_probability(rules, symbols) == pytest.approx(expected)
    assert set(lattice.best_states(rules, symbols)[1:-1]) == {OUTSIDE}


def test_a_sequence_without_a_path_has_no_probability():
    rules = np.ones((3, 4, 4))
    rules[2] = 0
    assert lattice.log_probability(rules, np.array([0, 2, 0], dtype=np.int32)) == -math.inf
