"""Scores with bootstrap intervals, as rows of `metrics`."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kibitz.tables.table import Row

Totals = NDArray[np.float64]


def percent(totals: Totals) -> float:
    """For statistics of the form (hits, tries)."""
    return float(100 * totals[0] / totals[1]) if totals[1] else math.nan


@dataclass(frozen=True)
class Scorer:
    """What all scores of a run share. Rules pass it as the `scoring` param."""

    corpus: str
    budget: str
    seed: int
    resamples: int

    def row(
        self,
        *,
        task: str,
        dataset: str,
        model: str,
        metric: str,
        method: str,
        statistics: ArrayLike,
        score: Callable[[Totals], float] = percent,
        groups: Sequence[Hashable] | None = None,
        n: int | None = None,
    ) -> Row:
        """Score the summed `statistics` (a row an item), with a 95% percentile interval.

        Items of one group, such as a game's sentences, are not independent, and so are
        resampled together. One unit alone has no interval, and a rate of nothing is null.
        """
        items = np.asarray(statistics, dtype=np.float64)
        units = items if groups is None else _sum_by(items, groups)
        value = score(items.sum(axis=0)) if len(items) else math.nan
        low = high = None
        if len(units) > 1 and not math.isnan(value):
            random = np.random.default_rng(self.seed)
            draws = (random.integers(len(units), size=len(units)) for _ in range(self.resamples))
            scores = [score(np.bincount(draw, minlength=len(units)) @ units) for draw in draws]
            low, high = np.nanpercentile(scores, [2.5, 97.5]).tolist()
        return {
            "task": task,
            "dataset": dataset,
            "model": model,
            "metric": metric,
            "value": None if math.isnan(value) else value,
            "low": low,
            "high": high,
            "n": len(items) if n is None else n,
            "corpus": self.corpus,
            "budget": self.budget,
            "method": method,
        }


def _sum_by(items: Totals, groups: Sequence[Hashable]) -> Totals:
    index = {group: at for at, group in enumerate(sorted(set(groups), key=str))}
    sums = np.zeros((len(index), *items.shape[1:]))
    np.add.at(sums, np.array([index[group] for group in groups], dtype=np.intp), items)
    return sums
