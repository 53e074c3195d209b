import io
import json
import shutil
import subprocess

import chess.pgn
import pytest
from grounding_cases import record_of

from kibitz.cli.main import main
from kibitz.engines import install
from kibitz.engines.install import require

PGN = """[White "Ann"]

1. e4 e5 2. Nf3 {White threatens Nxe5.} Nc6 3. Bc4 $1 (3. Bb5 a6 {Now 4.Ba4 keeps the bishop.})
Bc5 {Better was 3...Nf6 4.d3. Now 4.c3 Nf6 follows.} *
"""
KI2 = "▲７六歩 △３四歩\n*代えて△８四歩なら▲６八銀。\n▲２六歩\n*次に▲２五歩が狙い。\n△８四歩\n"


@pytest.fixture
def ground(tmp_path, capsys, monkeypatch):
    engines = {str(require(game).parent) for game in ("chess", "shogi")}
    monkeypatch.setenv("PATH", ":".join(engines), prepend=":")
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path / "cache"))

    def run(text, *flags, status=0):
        (path := tmp_path / "game.txt").write_text(text, "utf-8")
        assert main(["ground", str(path), *flags]) == status
        run.said = capsys.readouterr()
        return run.said.out

    return run


def lines_of(node, above=()):
    here = (*above, node.san()) if node.parent else ()
    return [line for child in node.variations for line in lines_of(child, here)] or [" ".join(here)]


def test_pgn_gains_the_lines_and_keeps_the_rest(ground):
    game = chess.pgn.read_game(io.StringIO(out := ground(PGN)))
    assert not game.errors
    assert [move.uci() for move in game.mainline_moves()] == [m.move for m in record_of(PGN).moves]
    assert sorted(line.removeprefix("e4 e5 Nf3 ") for line in lines_of(game)) == [
        "-- Nxe5",
        "Nc6 Bb5 a6",
        "Nc6 Bb5 a6 Ba4",
        "Nc6 Bc4 Bc5",
        "Nc6 Bc4 Bc5 c3 Nf6",
        "Nc6 Bc4 Nf6 d3",
    ]
    assert record_of(out).comments == record_of(PGN).comments
    assert "$1" in out


@pytest.mark.parametrize("text", [PGN, KI2])
def test_grounding_again_adds_nothing(ground, text):
    assert ground(once := ground(text)) == once


def test_pgn_extract_opens_the_output(ground):
    if not (program := shutil.which("pgn-extract") or shutil.which("/usr/games/pgn-extract")):
        pytest.skip("pgn-extract is not installed")
    done = subprocess.run([program, "-s"], input=ground(PGN), capture_output=True, text=True)
    assert done.stderr == ""
    assert "Ba4" in done.stdout.rpartition("}")[0]


def test_kif_gains_branches_but_no_skipped_turn(ground):
    out = ground(KI2)
    assert "   2 ３四歩(33)+\n" in out
    assert out.endswith("\n変化：2手\n   2 ８四歩(83)\n   3 ６八銀(79)\n")
    assert "パス" not in out


@pytest.mark.parametrize("method", ["best", "paper"])
def test_json_follows_the_contract(ground, method):
    game = json.loads(
        ground("1. e4 e5 {Now 2.Nf3! is usual.} *", "--format", "json", "--method", method)
    )
    assert "expressions" not in game["moves"][0]
    (found,) = game["moves"][1]["expressions"]
    wanted = {"text": "Nf3", "start": 6, "end": 9, "status": "grounded", "from_ply": 2}
    assert found.items() >= (wanted | {"path": ["g1f3"]}).items()


def test_a_comment_in_a_variation_counts_from_the_main_line(ground):
    game = json.loads(ground(PGN, "--format", "json"))
    (found,) = game["moves"][4]["variations"][0][1]["expressions"]
    assert (found["from_ply"], found["path"]) == (4, ["f1b5", "a7a6", "b5a4"])


def test_a_comment_after_the_end_word_is_grounded(ground):
    kif = "手数----指手--\n1 ７六歩(77)\n*早い。\n2 投了\n*以下△３四歩。\n"
    move = json.loads(ground(kif, "--format", "json"))["moves"][0]
    (found,) = move["expressions"]
    assert (move["comment"][found["start"] : found["end"]], found["path"]) == ("△３四歩", ["3c3d"])


def test_a_missing_engine_is_one_error(ground):
    assert ground(PGN * 2, "--engine", "/no/such/engine", status=2) == ""
    assert ground.said.err == "/no/such/engine: the chess engine is missing or not executable\n"


def test_without_any_engine_best_says_so_and_goes_on(ground, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(install, "_DEBIAN_GAMES", str(tmp_path))
    assert "3... Nf6 4. d3" in " ".join(ground(PGN).split())
    assert "no chess engine" in ground.said.err
    ground(PGN, "--method", "paper", status=2)
