import io
import random
import shutil
import subprocess

import chess
import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.errors import KibitzError
from kibitz.games.chess.pgn_writer import write_pgn
from kibitz.games.json_record import json_line, to_json
from kibitz.games.limits import MAX_NESTING
from kibitz.games.reading import read_file, read_stream
from kibitz.games.record import Move, Record

PGN_EXTRACT = shutil.which("pgn-extract") or shutil.which("/usr/games/pgn-extract")
CORPORA = {  # the games that convert, and the cause of each refusal
    "pgn-tests-a": (18, ["'Antichess'", "'Antichess'", "'Crazyhouse'", "'Crazyhouse'"]),
    "pgn-tests-b": (274, []),
    "pgn-tests-c": (33, ["0-0-0 is illegal", "cannot read 'Kx'"]),
    "annotated-a": (594, ["cannot read 'ends'", *["is ambiguous"] * 4]),
    "annotated-b": (500, []),
    "annotated-c": (223, []),
}


def read(text):
    return list(read_stream(io.BytesIO(text.encode()), "f").games)


def paths(line, before=()):
    """Every sequence of moves in a tree."""
    for move in line:
        for variation in move.variations:
            yield from paths(variation, before)
        before = (*before, move.move)
        yield before


def paths_in_python_chess(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert game.errors == []
    found, waiting = [], [(game, ())]
    while waiting:
        node, before = waiting.pop()
        for child in node.variations:
            found.append((*before, child.move.uci() if child.move else "pass"))
            waiting.append((child, found[-1]))
    return sorted(found)


def random_line(board, rng, text, depth=0):
    line = []
    while (
        (legal := list(board.legal_moves))
        and (not line or rng.random() > 0.05 + depth / 4)
        and len(line) < 80
    ):
        chosen = rng.choice([move for move in legal if board.is_castling(move)] or legal)
        move = Move(chosen.uci(), text() if rng.random() < 0.2 else "")
        move.preface = text() if depth and not line else ""
        move.nags = rng.sample(range(256), rng.choice([0, 0, 2]))
        while depth < 3 and rng.random() < 0.1:
            move.variations.append(random_line(board.copy(), rng, text, depth + 1))
        line.append(move)
        board.push(chosen)
    return line


def random_game(seed, texts):
    rng = random.Random(seed)
    board, headers = chess.Board(), {"Event": texts[0].replace("\n", " "), "Result": "1-0"}
    if rng.random() < 0.3:
        board = chess.Board.from_chess960_pos(rng.randrange(960))
        headers |= {"Variant": "Chess960", "SetUp": "1", "FEN": board.fen()}
    start = board.fen()
    moves = random_line(board, rng, lambda: rng.choice(texts))
    return Record("chess", start, headers, texts[-1], moves)


AWKWARD = ["{", "}", "｝", "\n", "\n\n", "\n%", ";", '"', "\\", '\n[Event "x"]', "1-0", "(", "é"]
PLAIN = st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=5)
TEXTS = st.lists(st.sampled_from(AWKWARD) | PLAIN).map(lambda parts: "".join(parts).strip())


@given(st.integers(0, 10**6), st.lists(TEXTS, min_size=1, max_size=4))
def test_any_game_survives_and_opens_in_python_chess(seed, texts):
    game = random_game(seed, texts)
    text = write_pgn(game)
    assert read(text * 2) == [game, game]
    assert paths_in_python_chess(text) == sorted(paths(game.moves))


def test_the_form_is_standard():
    (game,) = read('[White "A \\"B\\""]\n1.e4! {Best} (1.d4 d5) e5 2.Sf3 1:0')
    assert write_pgn(game) == (
        '[White "A \\"B\\""]\n[Result "1-0"]\n\n'
        "1. e4 $1 { Best } ( 1. d4 d5 ) 1... e5 2. Nf3 1-0\n\n"
    )


def test_a_start_position_gets_its_tags():
    fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 9"
    text = write_pgn(Record("chess", fen, moves=[Move("pass"), Move("e2e4")]))
    assert text == f'[SetUp "1"]\n[FEN "{fen}"]\n\n9... -- 10. e4 *\n\n'


def test_a_header_that_pgn_cannot_hold_is_refused():
    with pytest.raises(KibitzError, match="'Two words' cannot be the name of a PGN tag"):
        write_pgn(Record("chess", chess.STARTING_FEN, {"Two words": ""}))


def test_the_deepest_game_can_be_written():
    (game,) = read("1. e4 " + "(1. d4 " * MAX_NESTING + ")" * MAX_NESTING)
    assert read(write_pgn(game)) == read(json_line(to_json(game))) == [game]


@pytest.mark.skipif(not PGN_EXTRACT, reason="pgn-extract is not installed")
def test_output_opens_in_pgn_extract():
    games = [random_game(seed, ['a "b" {c}', "d\n\ne; f"]) for seed in range(40)]
    games += read('[FEN "4k3/8/8/8/8/8/4P3/4K3"]\n1. e4 (1. -- Kd7) *\n[SetUp "1"] 1. e4 *')
    games += read("1. e4 e5")
    text = "".join(map(write_pgn, games))
    done = subprocess.run([PGN_EXTRACT, "-s"], input=text.encode(), capture_output=True)
    assert (done.stderr, done.stdout.count(b"[Event ")) == (b"", len(games))


@pytest.mark.parametrize("corpus", CORPORA)
def test_the_corpora_convert_or_are_refused_for_a_true_cause(corpus, mirrored):
    count, causes = CORPORA[corpus]
    files = sorted(mirrored(f"chess/{corpus}").parent.rglob("*.pgn"))
    outcomes = [game for file in files for game in read_file(file)]
    games = [game for game in outcomes if isinstance(game, Record)]
    refusals = [str(error) for error in outcomes if not isinstance(error, Record)]
    assert len(games) == count
    assert all(cause in refusal for cause, refusal in zip(causes, refusals, strict=True))
    texts = list(map(write_pgn, games))
    assert read("".join(texts)) == games
    sample = games[::10]
    assert read("".join(json_line(to_json(game)) for game in sample)) == sample
    for game, text in zip(sample, texts[::10], strict=True):
        assert paths_in_python_chess(text) == sorted(paths(game.moves))
