from commented_games import SCORING, game, write_games

from kibitz.evaluation.claims import evaluate
from kibitz.tables.claims import CLAIMS
from kibitz.tables.commentary import GENERATIONS
from kibitz.tables.results import METRICS

HUMAN = "Takes the pawn. This attacks the queen."
TEXTS = {
    "half": "This captures a pawn.",
    "wrong": "This takes the rook. It attacks the queen.",
    "silent": "Hmm.",
}


def test_false_claims_stand_beside_coverage(tmp_path):
    played = game("a", "test", "e4 e5 Nf3 Qg5 h3 Qg6 Nxe5", {6: "Odd.", 7: HUMAN})
    games, moves, comments = write_games(tmp_path, [played])
    place = {"game_id": "chess/own/a", "ply": 7, "category": "description"}
    (folder := tmp_path / "tables" / "out").mkdir(parents=True)
    paths = {name: folder / name for name in ("generations", "claims", "metrics")}
    GENERATIONS.write(
        paths["generations"], [place | {"model": m, "text": t} for m, t in TEXTS.items()]
    )
    evaluate(
        games=games, moves=moves, comments=comments, engine={}, nodes=200, scoring=SCORING, **paths
    )
    rows = [row for row in METRICS.rows(paths["metrics"]) if row["dataset"] == "all"]
    found = {(row["model"], row["metric"]): row["value"] for row in rows}
    assert {m: (found[m, "false_claims"], found[m, "claim_coverage"]) for m, _ in found} == {
        "half": (0, 50),
        "wrong": (50, 50),
        "silent": (None, 0),
        "human": (0, 100),
    }
    for claim in CLAIMS.rows(paths["claims"]):
        text = TEXTS[claim["model"]] if claim["category"] else HUMAN
        assert text[claim["char_start"] : claim["char_end"]] == claim["text"]
