import gzip
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kibitz.cli.main import main

PGN = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 { Good. } 1... e5 *\n\n'
BAD = '[White "Cy"]\n[Black "Di"]\n\n1. e4 e5\n2. Ke3 *\n\n'
KIF = "先手：山田\n手数----指手---------消費時間--\n1 ７六歩(77)\n*{}\n2 ３四歩(33)\n"
KI2 = "先手：山田\n▲７六歩 △３四歩\n"
CSA = "V2.2\nN+Yamada\nPI\n+\n+7776FU\n-3334FU\n"
KIBITZ = [sys.executable, "-c", "from kibitz.cli.main import main; raise SystemExit(main())"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"a.pgn": PGN, "bad.pgn": BAD, "b.kifu": KIF.format("角道"), "c.ki2": KI2, "d.csa": CSA})


@pytest.fixture
def convert(capsys):
    def run(*arguments):
        status = main(["convert", *arguments])
        out, err = capsys.readouterr()
        return status, out, err

    return run


def save(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def listed(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())


def test_json_has_the_contracted_shape(convert):
    status, out, err = convert("a.pgn", "--format", "json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "game": "chess",
        "headers": {"White": "Ann", "Black": "Bob"},
        "start": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "comment": "",
        "moves": [
            {"move": "e2e4", "comment": "Good.", "variations": []},
            {"move": "e7e5", "comment": "", "variations": []},
        ],
    }


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("a.pgn -o out", "[White"),
        ("a.pgn -o out.JSON", "{"),
        ("a.pgn -o out.jsonl", "{"),
        ("a.pgn -o out.json --format pgn", "[White"),
        ("a.pgn -o new/out.txt --format JSON", "{"),
        ("c.ki2 -o out", "#KIF"),
        ("d.csa -o out", "#KIF"),
    ],
)
def test_format_follows_the_option_then_the_output_then_the_input(convert, arguments, start):
    assert convert(*arguments.split()) == (0, "", "")
    assert Path(arguments.split()[2]).read_text("utf-8").startswith(start)


@pytest.mark.parametrize("name", ["a.pgn", "b.kifu"])
def test_json_converts_back(convert, name):
    back = f"back{Path(name).suffix}"
    assert convert(name, "-o", "x.json")[0] == convert("x.json", "-o", back)[0] == 0
    assert convert(back, "--format", "json") == convert("x.json")


def test_standard_input_may_be_compressed(convert, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(PGN.encode()))))
    assert convert("-", "-o", "-") == (0, PGN, "")


def test_a_bad_game_is_named_and_the_others_are_written(convert):
    save({"three.pgn": PGN + BAD + PGN})
    error = "three.pgn:10: game 2 (Cy - Di): 2. Ke3 is illegal\n"
    assert convert("three.pgn") == (1, PGN * 2, error)


def test_a_missing_file_does_not_stop_the_others(convert):
    assert convert("no.pgn", "a.pgn") == (1, PGN, "no.pgn: No such file or directory\n")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("bad.pgn -o old.pgn", "bad.pgn:5: game 1 (Cy - Di): 2. Ke3 is illegal"),
        ("hello.txt -o old.pgn", "hello.txt:1: no game found"),
        ("empty -o out", "empty: no game found"),
        ("a.pgn -o x.kif", "a.pgn: a chess game cannot be written as KIF; use --format pgn or"),
        ("d.csa -o x.pgn", "d.csa: a shogi game cannot be written as PGN; use --format kif or"),
        ("d.csa -o x.ki2", "x.ki2: cannot write ki2, only pgn, kif, json"),
        ("a.pgn -o x.pgn.gz", "x.pgn.gz: output is not compressed"),
        ("a.pgn -o old.pgn/x.pgn", "old.pgn: "),
    ],
)
def test_nothing_done_is_one_line_and_no_file_changes(convert, arguments, error):
    save({"old.pgn": "old", "hello.txt": "hello world"})
    Path("empty").mkdir()
    before = listed(".")
    status, out, err = convert(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert error in err
    assert (listed("."), Path("old.pgn").read_text()) == (before, "old")


@pytest.mark.parametrize("output", ["a.pgn", "sub/../a.pgn", "soft.pgn", "hard.pgn", "."])
def test_an_input_is_never_overwritten(convert, output):
    save({"a.pgn": "1.e4", "sub/x": ""})
    Path("soft.pgn").symlink_to("a.pgn")
    Path("hard.pgn").hardlink_to("a.pgn")
    status, _, err = convert("a.pgn", "-o", output)
    assert (status, Path("a.pgn").read_text()) == (2, "1.e4")
    assert "never overwritten" in err


def test_nor_through_a_redirection():
    with Path("a.pgn").open("rb") as source, Path("a.pgn").open("ab") as sink:
        read = subprocess.run([*KIBITZ, "convert", "-", "-o", "a.pgn"], stdin=source)
        appended = subprocess.run([*KIBITZ, "convert", "a.pgn"], stdout=sink)
    assert (read.returncode, appended.returncode, Path("a.pgn").read_text()) == (2, 2, PGN)


def test_the_locale_does_not_matter():
    save({"é.pgn": PGN.replace("Ann", "Réti").encode("latin-1")})
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*KIBITZ, "convert", "é.pgn"], env=plain, capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, PGN.replace("Ann", "Réti"))


def test_a_link_or_a_pipe_as_output_stays_one(convert):
    Path("link.pgn").symlink_to("real.pgn")
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert convert("a.pgn", "-o", "link.pgn")[0] == convert("a.pgn", "-o", "pipe")[0] == 0
        assert pipe.read() == Path("real.pgn").read_text() == PGN


def test_a_folder_becomes_a_folder(convert):
    save({"in/a.PGN.gz": gzip.compress(PGN.encode()), "in/x/v1.2": PGN, "in/x/b.ki2u": KI2})
    save({"in/d.csa": CSA, "in/d.ki2": KI2, "in/notes.txt": "Buy a board.", "in/.a.pgn": PGN})
    status, _, err = convert("in", "-o", "out")
    assert (status, err) == (0, "in: not game records, so left out: notes.txt\n")
    assert listed("out") == ["a.pgn", "d.ki2.kif", "d.kif", "x/b.kifu", "x/v1.2.pgn"]


def test_a_folder_can_become_one_file(convert):
    save({"in/a.pgn": PGN, "in/d.csa": CSA})
    assert convert("in", "-o", "all.json")[0] == 0
    lines = Path("all.json").read_text("utf-8").splitlines()
    assert [json.loads(line)["game"] for line in lines] == ["chess", "shogi"]


def test_files_go_into_a_named_folder(convert):
    save({"x/a.pgn": PGN, "y/a.pgn": PGN})
    assert convert("a.pgn", "x/a.pgn", "y/a.pgn", "bad.pgn", "-o", "out/")[0] == 1
    assert listed("out") == ["a.pgn", "a.pgn.2.pgn", "a.pgn.pgn"]


@pytest.mark.parametrize(
    ("name", "codec", "label"), [("x.kif", "cp932", "Shift_JIS"), ("x.kifu", "utf-8", "UTF-8")]
)
def test_the_extension_decides_the_encoding_of_kif(convert, name, codec, label):
    assert convert("b.kifu", "-o", name) == (0, "", "")
    text = Path(name).read_text(codec)
    assert text.startswith(f"#KIF version=2.0 encoding={label}\n")
    assert "*角道\n" in text


def test_what_shift_jis_lacks_is_replaced_and_reported(convert):
    save({"e.kifu": KIF.format("☗２六歩〜😀")})
    status, _, err = convert("e.kifu", "-o", "x.kif")
    assert "*▲２六歩～&#128512;\n" in Path("x.kif").read_text("cp932")
    assert status == 0
    assert err == (
        "e.kifu: game 1: for Shift_JIS, wrote '☗' as '▲', '〜' as '～', '😀' as '&#128512;'; "
        "a .kifu file keeps every character\n"
    )


def test_in_a_folder_such_a_game_becomes_kifu(convert):
    save({"in/e.kif": KIF.format("😀")})
    assert convert("in", "-o", "out") == (0, "", "")
    assert "*😀\n" in Path("out/e.kifu").read_text("utf-8")
