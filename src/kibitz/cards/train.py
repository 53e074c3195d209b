"""The train job: one game's chunkers, stopped on its validation cards."""

import logging
import math
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from pathlib import Path

from kibitz.cards import chunker, lattice
from kibitz.cards.lattice import Numbers, Reals
from kibitz.cards.stored import chunker_rows, stored_cards
from kibitz.cards.symbols import Vocabulary
from kibitz.errors import InputError
from kibitz.progress import progress
from kibitz.sampling import sample
from kibitz.tables.cards import CHUNKERS
from kibitz.tables.training import CURVES

log = logging.getLogger(__name__)

MIN_COUNT = 2  # as in Mischke et al. (2020), a word seen once is unknown
TOLERANCE = 1e-4  # the relative fall in perplexity that counts as progress
PATIENCE = 5  # epochs without progress; EM can cross a plateau


@dataclass(frozen=True)
class Fit:
    rules: Reals
    epoch: int
    curve: list[dict[str, float]]  # perplexity by split, from epoch 1 on


def train(
    *,
    game: str,
    cards: Path,
    max_cards: int | None,
    max_iterations: int,
    seed: int,
    chunkers: Path,
    curves: Path,
) -> None:
    """`seed` only picks the training cards where `max_cards` caps them: EM is not random."""
    by_id = attrgetter("card_id")
    chosen = sample(stored_cards(cards, game, "train"), max_cards, by_id, seed)
    texts = [card.symbols for card in sorted(chosen, key=by_id)]
    vocabulary = Vocabulary.of(texts, MIN_COUNT)
    training = vocabulary.encode(texts)
    validation = vocabulary.encode(card.symbols for card in stored_cards(cards, game, "valid"))
    log.info("%d cards, %d symbols of %d kinds", len(texts), len(training) - 1, len(vocabulary))

    with CHUNKERS.writer(chunkers) as add_rules, CURVES.writer(curves) as add_points:
        for model, estimate in chunker.ESTIMATORS.items():
            best = fit(estimate, training, validation, len(vocabulary), max_iterations)
            if best is None:
                cause = f"too few {game} training cards: the {model} cannot generate the others"
                raise InputError(str(cards), cause)
            log.info("%s: kept epoch %d of %d", model, best.epoch, len(best.curve))
            add_rules(chunker_rows(game, model, vocabulary, best.rules))
            series = {"task": "card-perplexity", "dataset": game, "model": model}
            add_points(
                series | {"epoch": epoch, "split": split, "metric": "perplexity", "value": value}
                for epoch, point in enumerate(best.curve, 1)
                for split, value in point.items()
            )
        baseline = chunker.unigram(training, len(vocabulary))
        add_rules(chunker_rows(game, "unigram", vocabulary, baseline))


def fit(
    estimate: chunker.Estimator, training: Numbers, validation: Numbers, size: int, max_epochs: int
) -> Fit | None:
    """The last epoch to improve on validation, or None if none gives it any probability."""
    epochs = islice(chunker.expectation_maximization(estimate, training, size), 1, max_epochs + 1)
    curve: list[dict[str, float]] = []
    best, lowest = None, math.inf
    for epoch, (estimated, _) in enumerate(progress(epochs, "epochs"), 1):
        rules = chunker.normalized(estimated)
        valid = _perplexity(rules, validation)
        curve.append({"train": _perplexity(rules, training), "valid": valid})
        if valid * (1 + TOLERANCE) < lowest:
            best, lowest = Fit(rules, epoch, curve), valid
        elif best is None or epoch - best.epoch == PATIENCE:
            break
    return best


def _perplexity(rules: Reals, symbols: Numbers) -> float:
    return chunker.perplexity(lattice.log_probability(rules, symbols), len(symbols) - 1)
