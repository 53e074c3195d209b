"""The train, generate and evaluate jobs, on the sample's Magic cards."""

import math

import pytest
from card_files import normalize_paths

from kibitz.cards.generate import bracketed, generate
from kibitz.cards.stored import stored_chunkers
from kibitz.cards.tokens import is_word
from kibitz.cards.train import train
from kibitz.errors import InputError
from kibitz.evaluation.cards import evaluate
from kibitz.files import HOME
from kibitz.tables.cards import CARDS, CHUNKERS, CHUNKS
from kibitz.tables.results import METRICS
from kibitz.tables.training import CURVES


def train_on(folder, rows, **settings):
    paths = {name: folder / name for name in ("cards", "chunkers", "curves")}
    CARDS.write(paths["cards"], rows)
    train(game="mtg", **{"max_cards": None, "max_iterations": 50, "seed": 1} | settings, **paths)
    return list(CHUNKERS.rows(paths["chunkers"]))


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    sets = (HOME / "resources" / "sample" / "mtg").glob("*.json")
    return list(CARDS.rows(normalize_paths(tmp_path_factory.mktemp("cards"), "mtg", sets)[0]))


@pytest.fixture(scope="module")
def run(tmp_path_factory, cards):
    run = tmp_path_factory.mktemp("run")
    train_on(run, cards)
    generate(game="mtg", cards=run / "cards", chunkers=run / "chunkers", chunks=run / "chunks")
    scoring = {"corpus": "sample", "budget": "quick", "seed": 1, "resamples": 200}
    evaluate(chunks=[run / "chunks"], scoring=scoring, metrics=run / "metrics")
    return run


def test_each_stored_state_is_a_distribution(run):
    _, models = stored_chunkers(run / "chunkers")
    totals = {name: rules.sum(axis=(0, 2)).round(9).tolist() for name, rules in models.items()}
    assert totals == {"hmm": [1, 1, 1, 1], "prlg": [1, 1, 1, 1], "unigram": [1, 0, 0, 1]}


def test_chunkers_beat_the_unigram_on_test_cards(run, cards):
    scores = {row["model"]: row for row in METRICS.rows(run / "metrics")}
    assert max(scores["hmm"]["value"], scores["prlg"]["value"]) < scores["unigram"]["value"]
    for model, score in scores.items():
        rows = [row for row in CHUNKS.rows(run / "chunks") if row["model"] == model]
        mean = sum(row["log_probability"] for row in rows) / sum(row["symbols"] for row in rows)
        assert score["low"] < score["value"] == pytest.approx(math.exp(-mean))
        assert score["value"] < score["high"]
        assert score["n"] == sum(card["split"] == "test" for card in cards)


def test_the_kept_model_is_the_best_on_validation(run, cards, tmp_path):
    CARDS.write(tmp_path / "cards", [c | {"split": "test"} for c in cards if c["split"] == "valid"])
    generate(game="mtg", cards=tmp_path / "cards", chunkers=run / "chunkers", chunks=tmp_path / "c")
    for model in ("hmm", "prlg"):
        rows = [row for row in CHUNKS.rows(tmp_path / "c") if row["model"] == model]
        mean = sum(row["log_probability"] for row in rows) / sum(row["symbols"] for row in rows)
        points = CURVES.rows(run / "curves")
        curve = [p["value"] for p in points if (p["model"], p["split"]) == (model, "valid")]
        assert math.exp(-mean) == pytest.approx(min(curve), rel=1e-4)


def test_chunks_are_runs_of_two_words_or_more(run):
    rows = CHUNKS.rows(run / "chunks")
    chunks = [row["tokens"][start:end] for row in rows for start, end in row["chunks"]]
    assert len(chunks) > 20
    assert all(len(chunk) > 1 and all(map(is_word, chunk)) for chunk in chunks)


def test_training_ignores_test_cards_and_order(run, cards, tmp_path):
    others = [card for card in reversed(cards) if card["split"] != "test"]
    assert train_on(tmp_path, others) == list(CHUNKERS.rows(run / "chunkers"))


def test_caps(run, cards, tmp_path):
    rules = train_on(tmp_path, cards, max_cards=30, max_iterations=2)
    assert len(rules) < CHUNKERS.read(run / "chunkers").num_rows
    assert {point["epoch"] for point in CURVES.rows(tmp_path / "curves")} == {1, 2}


def test_too_few_cards_is_one_error(cards, tmp_path):
    with pytest.raises(InputError, match="too few mtg cards: none fell in the valid split"):
        train_on(tmp_path, [card for card in cards if card["split"] != "valid"])
    plain = cards[0] | {"self_references": []}
    rows = [
        plain | {"text": "Hoot.", "split": "train"},
        plain | {"text": "A, b.", "split": "valid"},
    ]
    with pytest.raises(InputError, match="too few mtg training cards"):
        train_on(tmp_path, rows)
    assert not (tmp_path / "chunkers").exists()


def test_bracketed():
    assert bracketed(["tap", "an", "owl", "\n", "hoot"], [(1, 3)]) == "tap (an owl)\nhoot"
