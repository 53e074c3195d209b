import json

import pytest
from commented_games import SCORING, game, write_games

from kibitz.errors import InputError
from kibitz.evaluation.checking import evaluate
from kibitz.tables.claims import CHECKER_SCORES
from kibitz.tables.results import METRICS

COMMENTS = {2: "A sunny day.", 3: "Takes the pawn.", 4: "So. This takes the rook."}


def score(folder, *edits):
    games, moves, comments = write_games(folder, [game("a", "test", "e4 d5 exd5 Qxd5", COMMENTS)])
    keys = ("game", "ply", "start", "end", "put")
    rows = (dict(zip(keys, edit, strict=True), kind="piece") for edit in edits)
    (labels := folder / "chess-claims.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (out := folder / "tables" / "out").mkdir(parents=True)
    evaluate(
        games=games,
        moves=moves,
        comments=comments,
        labels=[labels],
        engines={"chess": {}, "shogi": {}},
        nodes=200,
        scoring=SCORING,
        metrics=out / "metrics",
        scores=out / "scores",
    )
    return list(CHECKER_SCORES.rows(out / "scores")), list(METRICS.rows(out / "metrics"))


def test_only_a_new_false_claim_catches_an_edit(tmp_path):
    edits = ("a", 2, 2, 7, "rainy"), ("a", 3, 10, 14, "queen"), ("a", 4, 0, 2, "Well then")
    scores, metrics = score(tmp_path, *edits)
    assert [(row["caught"], len(row["accusations"])) for row in scores] == [
        (False, 0),
        (True, 0),
        (False, 1),
    ]
    assert {row["metric"]: row["value"] for row in metrics if row["dataset"] == "all"} == {
        "caught": pytest.approx(100 / 3),
        "untouched_false": pytest.approx(100 / 3),
        "unknown_claims": 0,
    }


@pytest.mark.parametrize(
    "edit", [("b", 3, 0, 1, ""), ("a", 1, 0, 1, ""), ("a", 9, 0, 1, ""), ("a", 3, 0, 99, "")]
)
def test_an_edit_that_does_not_fit_is_refused(tmp_path, edit):
    with pytest.raises(InputError, match=r"chess-claims\.jsonl:1: .* has no "):
        score(tmp_path, edit)
