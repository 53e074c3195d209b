"""Corpus BLEU from sacreBLEU's statistics, which can be summed and so resampled."""

import math
from collections.abc import Callable

from sacrebleu.metrics.bleu import BLEU, BLEUScore

from kibitz.evaluation.scores import Totals
from kibitz.tables.table import Row

_ORDERS = 4


class Bleu:
    """Lower-cased and unsmoothed, with one reference, as in Zang et al. (2019)."""

    def __init__(self) -> None:
        self._metric = BLEU(lowercase=True, smooth_method="none", force=True)

    def statistics(self, output: str, reference: str) -> Row:
        found = self._metric.corpus_score([output], [[reference]])
        return {
            "length": found.sys_len,
            "reference_length": found.ref_len,
            "matches": found.counts,
            "ngrams": found.totals,
        }

    @property
    def signature(self) -> str:
        """sacreBLEU knows it only once something has been scored."""
        return str(self._metric.get_signature())


def vector(statistics: Row) -> list[int]:
    """The statistics as the scores below take them, summed."""
    lengths = statistics["length"], statistics["reference_length"]
    return [*lengths, *statistics["matches"], *statistics["ngrams"]]


def _bleu(totals: Totals, order: int) -> BLEUScore:
    length, reference_length, *counts = map(round, totals.tolist())
    matches, ngrams = counts[:_ORDERS][:order], counts[_ORDERS:][:order]
    return BLEU.compute_bleu(matches, ngrams, length, reference_length, max_ngram_order=order)


def bleu4(totals: Totals) -> float:
    return _bleu(totals, 4).score


def bleu2(totals: Totals) -> float:
    return _bleu(totals, 2).score


def bleu2_paper(totals: Totals) -> float:
    """The paper's code divides the sum of two log precisions by 4, where BLEU-2 divides by 2."""
    standard = _bleu(totals, 2)
    return 100 * math.sqrt(standard.bp * standard.score / 100)


SCORES: dict[str, Callable[[Totals], float]] = {
    "bleu4": bleu4,
    "bleu2": bleu2,
    "bleu2_paper": bleu2_paper,
}
