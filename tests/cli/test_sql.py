import json

import duckdb
import pytest

from kibitz.cli.main import main
from kibitz.tables import catalog
from kibitz.tables.corpus import COMMENTS

TEXTS = ["=HYPERLINK(1)", "▲７六歩,\nそして", "007"]


@pytest.fixture
def results(tmp_path):
    folder = tmp_path / "it's 結果 [2]"
    for ply, text in enumerate(TEXTS):
        row = {"game_id": "g", "ply": ply, "text": text, "span": None}
        COMMENTS.write(folder / "tables" / "comments" / f"{ply}.parquet", [row])
    return folder


@pytest.fixture
def sql(results, capsys):
    def run(query, *flags):
        return main(["sql", query, "--results", str(results), *flags]), *capsys.readouterr()

    return run


def test_json_gives_every_part_back_unchanged(sql):
    _, out, _ = sql("SELECT text FROM comments ORDER BY ply", "--format", "json")
    assert [json.loads(line)["text"] for line in out.splitlines()] == TEXTS


def test_json_holds_any_type(sql):
    query = "SELECT sum(ply) s, 1.5 d, [1] l, map {'a': 1} m, 'nan'::DOUBLE n, DATE '2020-01-02' t"
    _, out, _ = sql(f"{query} FROM comments", "--format", "json")
    assert json.loads(out) == {
        "s": 3,
        "d": 1.5,
        "l": [1],
        "m": {"a": 1},
        "n": None,
        "t": "2020-01-02",
    }


def test_csv_keeps_text_from_a_spreadsheet_but_not_numbers(sql, tmp_path):
    sql("SELECT text, -1 n FROM comments ORDER BY ply", "-o", str(out := tmp_path / "a.csv"))
    assert out.read_text("utf-8") == 'text,n\n\'=HYPERLINK(1),-1\n"▲７六歩,\nそして",-1\n007,-1\n'


def test_a_table_has_one_line_a_row(sql):
    _, out, _ = sql("SELECT text FROM comments ORDER BY ply")
    assert out.splitlines()[2:] == ["=HYPERLINK(1)", "▲７六歩,\\nそして", "007"]


def test_a_table_says_when_it_is_cut(sql):
    assert "first 1,000 rows" in sql("FROM range(1001)")[1]
    assert "first" not in sql("FROM range(1000)")[1]
    assert sql("FROM comments WHERE false")[1].split()[0] == "game_id"


def test_a_bad_query_is_one_line(sql):
    status, out, err = sql("SELECT txet FROM comments")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "txet" in err


def test_a_folder_without_tables_is_named(tmp_path, capsys):
    assert main(["sql", "SELECT 1", "--results", str(tmp_path)]) == 2
    assert capsys.readouterr().err.startswith(f"{tmp_path}: no tables")


def test_the_database_stands_alone(results, tmp_path):
    catalog.build(database=results / "kibitz.duckdb")
    moved = results.rename(tmp_path / "moved")
    with duckdb.connect(moved / "kibitz.duckdb", read_only=True) as database:
        assert [text for (text,) in database.sql("SELECT text FROM comments").fetchall()] == TEXTS
        about = "SELECT comment FROM duckdb_columns() WHERE column_name = 'text' AND NOT internal"
        assert database.sql(about).fetchall() == [("the comment",)]
