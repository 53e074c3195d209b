import math
import random
import re
import zipfile
from itertools import islice, pairwise, product

import numpy as np
import pytest

from kibitz.cards import chunker, lattice
from kibitz.cards.lattice import BEGIN, FIRST_WORD
from kibitz.cards.symbols import END, PAUSE, Vocabulary

MODELS = list(chunker.ESTIMATORS)


def invented(seed=0):
    choose = random.Random(seed).choice
    texts = [
        [choose(["tap", "feed", "ward"]), *phrase, choose([END, PAUSE]), "draw", END]
        for _ in range(60)
        for phrase in [choose([["an", "owl"], ["each", "red", "elk"], ["it"]])]
    ]
    vocabulary = Vocabulary.of(texts, 1)
    return vocabulary.encode(texts), len(vocabulary)


def epochs(model, symbols, size, count):
    steps = chunker.expectation_maximization(chunker.ESTIMATORS[model], symbols, size)
    return list(islice(steps, count))


def trained(model, symbols, size):
    if model == "unigram":
        return chunker.unigram(symbols, size)
    return chunker.normalized(epochs(model, symbols, size, 6)[-1][0])


@pytest.mark.parametrize("model", [*MODELS, "unigram"])
def test_all_sequences_of_a_length_have_probability_one(model):
    size, symbols = 4, np.array([0, 2, 3, 1, 3, 0, 2, 2, 3, 0], dtype=np.int32)
    rules = trained(model, symbols, size)
    # The lattice scores sequences that end at a boundary, so add those that end within a segment.
    closing = np.zeros((1, 4, 4))
    closing[0, BEGIN:, 0] = 1
    closed, total = np.concatenate([rules, closing]), 0
    for first, *rest in product(range(FIRST_WORD), *[range(size)] * 3):
        for ending in ([0], [size, 0]):
            sequence = np.array([first, *rest, *ending], dtype=np.int32)
            total += math.exp(lattice.log_probability(closed, sequence))
    assert total == pytest.approx(1)


@pytest.mark.parametrize("model", MODELS)
def test_only_allowed_steps_have_probability(model):
    rules = trained(model, *invented())
    assert not (rules * (1 - chunker.ALLOWED)).any()
    assert not rules[FIRST_WORD:, 0].any()
    assert not rules[:FIRST_WORD, BEGIN:].any()


def log_prior(model, counts):
    """Adding a constant to counts is the MAP estimate under this Dirichlet prior."""
    smoothed = counts.sum(axis=2)[FIRST_WORD:, BEGIN:] if model == "hmm" else counts
    smoothed = smoothed + chunker.SMOOTHING
    return chunker.SMOOTHING * np.log(smoothed / smoothed.sum(axis=0)).sum()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("model", MODELS)
def test_em_never_lowers_the_smoothed_likelihood(model, seed):
    symbols, size = invented(seed)
    steps = epochs(model, symbols, size, 40)
    objective = [
        log_probability + log_prior(model, lattice.expected_counts(earlier, symbols)[0])
        for (earlier, _), (_, log_probability) in pairwise(steps)
    ]
    assert np.diff(objective).min() > -1e-9
    assert objective[-1] > objective[0] + 10


def test_the_unigram_scores_symbols_by_their_smoothed_counts():
    rules = chunker.unigram(np.array([0, 2, 2, 3, 0], dtype=np.int32), 4)
    symbols = np.array([0, 2, 1, 3, 0], dtype=np.int32)
    expected = math.log(2.1 * 0.1 * 1.1 * 1.1 / 4.4**4)
    assert lattice.log_probability(rules, symbols) == pytest.approx(expected)
    assert chunker.chunks(rules, symbols) == []


def test_chunks_count_words_and_never_cross_a_boundary():
    rules = np.zeros((5, 4, 4))
    for symbol, state in enumerate([0, 0, 1, 2, 3]):  # so 2 is a B, 3 an I and 4 an O
        rules[symbol, state] = chunker.ALLOWED[state]
    symbols = np.array([0, 4, 2, 3, 3, 2, 3, 1, 2, 3, 4, 0], dtype=np.int32)
    assert chunker.chunks(rules, symbols) == [(1, 4), (4, 6), (6, 8)]


@pytest.fixture(scope="module")
def treebank(mirrored):
    """The Penn Treebank sample, as upparse reads plain text."""
    dropped = {"-NONE-", ",", ".", ":", "``", "''", "-LRB-", "-RRB-", "$", "#"}
    texts = []
    with zipfile.ZipFile(next(mirrored("english/treebank-sample").rglob("*.zip"))) as archive:
        for name in sorted(name for name in archive.namelist() if name.endswith(".mrg")):
            for tree in re.split(r"(?m)^\(", archive.read(name).decode())[1:]:
                text = []
                for tag, word in re.findall(r"\(([^\s()]+) ([^\s()]+)\)", tree):
                    if word in {".", "?", "!", ";", ",", "--"}:
                        text += [PAUSE] if text and text[-1] != PAUSE else []
                    elif tag not in dropped:
                        text.append(word.lower())
                texts.append([*(text[:-1] if text[-1] == PAUSE else text), END])
    vocabulary = Vocabulary(symbol for text in texts for symbol in text)
    return vocabulary.encode(texts), len(vocabulary)


@pytest.mark.parametrize(
    ("model", "expected"), [("hmm", [885.448, 866.320]), ("prlg", [812.572, 794.937])]
)
def test_the_first_perplexities_are_those_of_upparse(treebank, model, expected):
    symbols, size = treebank
    assert (len(symbols), size) == (91_579, 10_929)
    found = [chunker.perplexity(p, len(symbols)) for _, p in epochs(model, symbols, size, 3)[1:]]
    assert found == pytest.approx(expected, rel=1e-4)
