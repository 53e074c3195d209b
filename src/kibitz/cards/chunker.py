"""The HMM and PRLG chunkers of Ponvert, Baldridge and Erk (2011), and a unigram baseline.

A model is an array of rules, (symbol, state, next state): see `lattice`.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from kibitz.cards import lattice
from kibitz.cards.lattice import BEGIN, FIRST_WORD, INSIDE, OUTSIDE, STOP, Numbers, Reals

SMOOTHING = 0.1
ALLOWED = np.array(
    [  # to STOP, B, I, O
        [1, 1, 0, 1],  # from STOP
        [0, 0, 1, 0],  # from B
        [1, 1, 1, 1],  # from I
        [1, 1, 0, 1],  # from O
    ],
    dtype=np.float64,
)

Estimator = Callable[[Reals], Reals]  # from expected counts to rules


def hmm(counts: Reals) -> Reals:
    """P(t|s) P(w|s), with words smoothed and boundaries not."""
    emitted = counts.sum(axis=2)  # (symbol, state)
    emitted[FIRST_WORD:, BEGIN:] += SMOOTHING
    rules: Reals = _transitions(counts) * (emitted / emitted.sum(axis=0))[:, :, None]
    return rules


def prlg(counts: Reals) -> Reals:
    """P(t|s) P(w|s,t), smoothed as in upparse: also over symbols that s may not emit."""
    smoothed = counts + SMOOTHING
    emissions = smoothed / smoothed.sum(axis=0) * _may_emit(len(counts))[:, :, None]
    rules: Reals = _transitions(counts) * emissions
    return rules


ESTIMATORS: dict[str, Estimator] = {"hmm": hmm, "prlg": prlg}


def normalized(rules: Reals) -> Reals:
    """Each state's rules summing to 1. The PRLG's smoothing leaves them a little short."""
    proper: Reals = rules / rules.sum(axis=(0, 2), keepdims=True)
    return proper


def unigram(symbols: Numbers, size: int) -> Reals:
    """Independent symbols, smoothed alike, as rules that never open a chunk."""
    counts = np.bincount(symbols[1:], minlength=size) + SMOOTHING
    emitted = counts[:, None] * _may_emit(size)  # (symbol, state)
    totals = emitted.sum(axis=0)
    used = np.isin(range(4), [STOP, OUTSIDE])
    rules: Reals = (emitted / totals * used)[:, :, None] * (totals * used / counts.sum())
    return rules


def expectation_maximization(
    estimate: Estimator, symbols: Numbers, size: int
) -> Iterator[tuple[Reals, float]]:
    """Without end, the rules after 0, 1, 2... updates, with their log-probability of `symbols`."""
    emitted = _may_emit(size)
    rules = _transitions(ALLOWED[None]) * (emitted / emitted.sum(axis=0))[:, :, None]
    while True:
        counts, log_probability = lattice.expected_counts(rules, symbols)
        yield rules, log_probability
        rules = estimate(counts)


def perplexity(log_probability: float, symbols: float) -> float:
    return math.exp(-log_probability / symbols)


def chunks(rules: Reals, symbols: Numbers) -> list[tuple[int, int]]:
    """[start, end) of each B and its I's on the best path, counting words only."""
    states = lattice.best_states(rules, symbols)[symbols >= FIRST_WORD]
    inside = np.append(states == INSIDE, False)
    starts, ends = np.flatnonzero(states == BEGIN), np.flatnonzero(inside[:-1] & ~inside[1:]) + 1
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _transitions(counts: Reals) -> Reals:
    """Unsmoothed. A state that is never visited stays uniform, rather than dividing by zero."""
    pairs = counts.sum(axis=0)
    pairs = np.where(pairs.any(axis=1, keepdims=True), pairs, ALLOWED)
    transitions: Reals = pairs / pairs.sum(axis=1, keepdims=True)
    return transitions


def _may_emit(size: int) -> Reals:
    """(symbol, state): STOP emits the boundaries, and the other states the words."""
    agree = np.equal.outer(np.arange(size) < FIRST_WORD, np.arange(4) == STOP)
    return np.asarray(agree, dtype=np.float64)
