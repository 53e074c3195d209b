"""Forward-backward and Viterbi over the four chunking states, compiled.

`rules[w, s, t]` is the probability that state s emits symbol w and goes to state t. The HMM and
the PRLG differ only in how they estimate it. Libraries for HMMs have no emission that depends on
the next state, hence this one.

A sequence starts and ends with a boundary, that is symbol 0 or 1. The state is STOP at
boundaries and nowhere else, and the last symbol's emission is not counted. The kernels are
bare loops over arrays that the caller makes, which keeps the time to compile them short.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

STATES = ("STOP", "B", "I", "O")
STOP, BEGIN, INSIDE, OUTSIDE = range(4)
FIRST_WORD = 2

Reals = NDArray[np.float64]
Numbers = NDArray[np.int32]
Kernel = TypeVar("Kernel", bound=Callable[..., None])


def log_probability(rules: Reals, symbols: Numbers) -> float:
    """Summed over all paths; minus infinity if there is none."""
    return _log_product(_forward(rules, symbols)[1])


def expected_counts(rules: Reals, symbols: Numbers) -> tuple[Reals, float]:
    """How often each rule is used, and the log-probability, of a sequence that has a path."""
    alpha, scale = _forward(rules, symbols)
    counts = np.zeros_like(rules)
    _backward_kernel(rules, symbols, alpha, scale, np.ones((2, 4)), counts)
    return counts, _log_product(scale)


def best_states(rules: Reals, symbols: Numbers) -> Numbers:
    """The likeliest path. Ties go to the earlier of B, I and O."""
    best = np.zeros((len(symbols), 4))
    best[0, STOP] = 1
    states = np.full(len(symbols), STOP, dtype=np.int32)
    _viterbi_kernel(rules, symbols, best, np.zeros(best.shape, dtype=np.int8), states)
    return states


def _forward(rules: Reals, symbols: Numbers) -> tuple[Reals, Reals]:
    """Each position's state probabilities given the past, and each step's probability."""
    alpha, scale = np.zeros((len(symbols), 4)), np.zeros(len(symbols) - 1)
    alpha[0, STOP] = 1
    _forward_kernel(rules, symbols, alpha, scale)
    return alpha, scale


def _log_product(scale: Reals) -> float:
    return float(np.log(scale).sum()) if scale.all() else -np.inf


def _compiled(kernel: Kernel) -> Kernel:
    return cast(Kernel, numba.njit(cache=True)(kernel))


@_compiled
def _forward_kernel(rules: Reals, symbols: Numbers, alpha: Reals, scale: Reals) -> None:
    for i in range(len(symbols) - 1):
        total = 0.0
        for t in range(4):
            if (t == STOP) == (symbols[i + 1] < FIRST_WORD):
                arriving = 0.0
                for s in range(4):
                    arriving += alpha[i, s] * rules[symbols[i], s, t]
                alpha[i + 1, t] = arriving
                total += arriving
        if total == 0:
            return
        scale[i] = total
        for t in range(4):
            alpha[i + 1, t] /= total


@_compiled
def _backward_kernel(
    rules: Reals, symbols: Numbers, alpha: Reals, scale: Reals, beta: Reals, counts: Reals
) -> None:
    """`beta` holds two positions in turn."""
    for i in range(len(symbols) - 2, -1, -1):
        now, after = i & 1, ~i & 1
        for t in range(4):
            possible = (t == STOP) == (symbols[i + 1] < FIRST_WORD)
            beta[after, t] = beta[after, t] / scale[i] if possible else 0.0
        for s in range(4):
            total = 0.0
            for t in range(4):
                onward = rules[symbols[i], s, t] * beta[after, t]
                counts[symbols[i], s, t] += alpha[i, s] * onward
                total += onward
            beta[now, s] = total


@_compiled
def _viterbi_kernel(
    rules: Reals, symbols: Numbers, best: Reals, came_from: NDArray[np.int8], states: Numbers
) -> None:
    for i in range(len(symbols) - 1):
        top = 0.0
        for t in range(4):
            if (t == STOP) == (symbols[i + 1] < FIRST_WORD):
                for s in range(4):
                    score = best[i, s] * rules[symbols[i], s, t]
                    if score > best[i + 1, t]:
                        best[i + 1, t], came_from[i + 1, t] = score, s
                top = best[i + 1, t] if best[i + 1, t] > top else top
        if top == 0:
            return
        for t in range(4):
            best[i + 1, t] /= top
    for i in range(len(symbols) - 1, 0, -1):
        states[i - 1] = came_from[i, states[i]]
