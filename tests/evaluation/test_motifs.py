import pytest

from kibitz.corpora.fetch import fetch
from kibitz.corpora.puzzles import read_puzzles
from kibitz.errors import KibitzError
from kibitz.evaluation.motifs import MOTIFS, evaluate
from kibitz.files import RESOURCES
from kibitz.tables.results import METRICS

SAMPLE = RESOURCES / "sample" / "puzzles" / "puzzles.csv"
SCORING = {"corpus": "sample", "budget": "quick", "seed": 1, "resamples": 20}


def scores(tmp_path, text):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "puzzles.csv").write_text(text, encoding="utf-8")
    files, metrics = (tmp_path / "tables" / name / "part.parquet" for name in ("files", "metrics"))
    fetch(dataset="puzzles", origin="folder", folder=str(tmp_path / "own"), live={}, files=files)
    evaluate(files=files, cap=None, engine={}, nodes=2000, scoring=SCORING, metrics=metrics)
    return {(row["dataset"], row["metric"]): row["value"] for row in METRICS.rows(metrics)}


def test_half_of_the_sample_is_for_testing_and_has_every_motif():
    puzzles = list(read_puzzles(SAMPLE))
    test = [puzzle for puzzle in puzzles if puzzle.is_test]
    assert (len(puzzles), len(test)) == (24, 12)
    assert set().union(*(puzzle.themes for puzzle in test)) >= set(MOTIFS)
    assert all(puzzle.solved() for puzzle in puzzles)


def test_the_mean_is_over_motifs_and_a_wrong_label_lowers_it(tmp_path):
    text = "\ufeff" + SAMPLE.read_text().replace("backRankMate", "").replace("\n", "\r\n\r\n")
    found = scores(tmp_path, text)
    assert found["backRankMate", "f1"] == found["backRankMate", "precision"] == 0
    assert found["backRankMate", "recall"] is None
    assert found["fork", "f1"] == found["skewer", "f1"] == 100
    assert found["all", "f1"] == pytest.approx(sum(found[motif, "f1"] for motif in MOTIFS) / 6)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Themes", "Tags", r"csv:2: the row has no Themes"),
        (" w ", " b ", r"csv:\d+: .* is illegal"),
    ],
)
def test_a_bad_row_is_reported_with_its_line(tmp_path, old, new, message):
    with pytest.raises(KibitzError, match=message):
        scores(tmp_path, SAMPLE.read_text().replace(old, new))
