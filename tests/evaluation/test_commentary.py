import math
import random

import pytest
from commented_games import SCORING
from sacrebleu.metrics import BLEU

from kibitz.errors import KibitzError
from kibitz.evaluation.commentary import evaluate
from kibitz.tables.commentary import BLEU_STATISTICS, GENERATIONS, REFERENCES
from kibitz.tables.results import METRICS


def scores_of(folder, examples):
    """Each (category, output, reference) is a move of its own; an output of None is missing."""
    outputs, references = [], []
    for ply, (category, output, reference) in enumerate(examples):
        place = {"game_id": f"game {ply % 9}", "ply": ply, "category": category}
        references.append(place | {"index": 0, "text": reference})
        outputs += [] if output is None else [place | {"model": "m", "text": output}]
    paths = {name: folder / name for name in ("generations", "references", "metrics", "statistics")}
    GENERATIONS.write(paths["generations"], outputs)
    REFERENCES.write(paths["references"], references)
    evaluate(scoring=SCORING, **paths)
    return {(row["dataset"], row["metric"]): row for row in METRICS.rows(paths["metrics"])}


@pytest.mark.parametrize("longest", [6, 16])  # with a brevity penalty, and without
def test_bleu_is_sacrebleus_corpus_score(tmp_path, longest):
    chance = random.Random(longest)

    def text(most):
        return " ".join(chance.choices(["Rook", "rook", "takes,", "e4."], k=chance.randrange(most)))

    examples = [(name, text(longest), text(10)) for name in ("quality", "planning") * 40]
    scores = scores_of(tmp_path, examples)
    assert BLEU_STATISTICS.read(tmp_path / "statistics").num_rows == 80
    assert {dataset for dataset, _ in scores} == {"quality", "planning", "all"}
    for dataset in ("quality", "planning", "all"):
        _, outputs, wanted = zip(*(e for e in examples if dataset in (e[0], "all")), strict=True)
        for order in (2, 4):
            metric = BLEU(lowercase=True, smooth_method="none", max_ngram_order=order)
            row = scores[dataset, f"bleu{order}"]
            assert row["value"] == pytest.approx(metric.corpus_score(outputs, [wanted]).score)
            assert row["low"] < row["value"] < row["high"]
            assert row["n"] == len(outputs)
            assert str(metric.get_signature()) in row["method"]


def test_a_worked_example(tmp_path):
    scores = scores_of(tmp_path, [("quality", "a very good idea", "A very good quiet move")])
    brevity, precisions = math.exp(1 - 5 / 4), 3 / 4 * 2 / 3
    assert {m: scores["all", m]["value"] for m in ("bleu4", "bleu2", "bleu2_paper")} == {
        "bleu4": 0,
        "bleu2": pytest.approx(100 * brevity * precisions ** (1 / 2)),
        "bleu2_paper": pytest.approx(100 * brevity * precisions ** (1 / 4)),
    }


def test_a_model_cannot_skip_a_reference(tmp_path):
    with pytest.raises(KibitzError, match="m says nothing of game 1, ply 1, planning"):
        scores_of(tmp_path, [("quality", "Good.", "Good."), ("planning", None, "Soon.")])
    assert not (tmp_path / "metrics").exists()
