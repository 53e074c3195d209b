import pytest

from kibitz.corpora.fetch import fetch
from kibitz.corpora.folders import tree_sha256
from kibitz.corpora.pins import pins
from kibitz.errors import InputError
from kibitz.evaluation.formations import evaluate
from kibitz.tables.results import METRICS

SCORING = {"corpus": "sample", "budget": "quick", "seed": 0, "resamples": 20}
FOURTH_FILE = "手数----指手--\n1 ６八飛(28)\n"


def scores(tmp_path, folder=None):
    files, metrics = tmp_path / "results/tables/files/f.parquet", tmp_path / "metrics.parquet"
    origin = "folder" if folder else "sample"
    fetch(dataset="formations", origin=origin, folder=folder and str(folder), live={}, files=files)
    evaluate(files=files, scoring=SCORING, metrics=metrics)
    return {(r["dataset"], r["metric"]): (r["value"], r["n"]) for r in METRICS.rows(metrics)}


def own(tmp_path, files):
    (tmp_path / "own").mkdir()
    for name, text in files.items():
        (tmp_path / "own" / name).write_text(text, encoding="utf-8")
    return scores(tmp_path, tmp_path / "own")


def test_the_sample(tmp_path):
    found = scores(tmp_path)
    assert found["all", "defined"] == (pytest.approx(500 / 6), 6)
    assert (found["castle", "recognised"], found["opening", "recognised"]) == ((100, 2), (100, 3))


def test_misses_and_untagged_claims(tmp_path, caplog):
    found = own(
        tmp_path,
        {
            "四間飛車.kif": f"先手の戦型：四間飛車\n{FOURTH_FILE}*▲備考：振り飛車\n",
            "中飛車.kif": f"先手の戦型：中飛車, 振り飛車\n{FOURTH_FILE}",
            "三間飛車.kif": "手数----指手--\n1 ７五飛(28)\n",
            "力戦.kif": FOURTH_FILE,
        },
    )
    assert found["all", "defined"] == (75, 4)
    assert found["all", "recognised"] == (pytest.approx(100 / 3), 3)
    assert found["all", "untagged"] == (25, 4)
    assert found["castle", "recognised"] == (None, 0)
    assert "三間飛車.kif" in caplog.text


def test_chess_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.pgn.*a game of chess"):
        own(tmp_path, {"a.pgn": "1. e4 *"})


def test_the_pinned_games(tmp_path, mirrored):
    folder = mirrored("shogi/games-labelled")
    assert tree_sha256(folder) == pins()["shogi/games-labelled"].tree_sha256
    found = scores(tmp_path, folder)
    assert found["all", "recognised"][0] >= 85
