import json
import pickle
from random import Random

import chess
import pytest
from corpora.material import gameknot_json, split_lists, write_files
from corpora.stages import columns
from hypothesis import given
from hypothesis import strategies as st

from kibitz.corpora.gameknot import read_game
from kibitz.corpora.raw import RawFile
from kibitz.errors import InputError

MOVES = {"1. e4": " Café first.\r\n", "1... a6 2. e5 d5": "", "3. exd6 e.p. Ng8f6": "In {passing}."}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    return lambda data: read_game(RawFile("x", "a.json", write_files(folder, {"a": data}) / "a"))


def test_the_rows_of_a_game(normalized):
    rows = normalized("gameknot", {"A/.json": gameknot_json(7, MOVES, players="ann vs. bob")})
    assert columns(rows.games, "game_id") == ["own/gameknot/7"]
    assert dict(rows.games[0]["headers"])["players"] == "ann vs. bob"
    assert columns(rows.moves, "move") == ["e2e4", "a7a6", "e4e5", "d7d5", "e5d6", "g8f6"]
    assert columns(rows.comments, "ply", "span", "text") == [
        (1, 1, " Café first.\r\n"),
        (6, 2, "In {passing}."),
    ]


def test_en_passant_with_check(read):
    moves = {"1. e4 e6 2. e5 Ke7 3. a3 d5 4. exd6 e.p.+": "Check."}
    assert read(gameknot_json(1, moves)).moves[-1] == "e5d6"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_reads_the_same(read, encoding):
    clean = gameknot_json(1, MOVES)
    text = json.dumps(json.loads(clean), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == read(clean)


@given(st.integers(0, 999))
def test_random_games_in_entries_of_any_length_and_order(read, seed):
    random, board, moves, plies = Random(seed), chess.Board(), {}, []
    while board.ply() < 40 and not board.is_checkmate():
        start, line = board.copy(), []
        while len(line) < random.randint(1, 4) and (legal := list(board.legal_moves)):
            line.append(random.choice(legal))
            board.push(line[-1])
        moves[start.variation_san(line)] = f"At {board.ply()}."
        plies.append((board.ply(), len(line), f"At {board.ply()}."))
    game = read(gameknot_json(1, dict(sorted(moves.items()))))
    assert game.moves == [move.uci() for move in board.move_stack]
    assert [(entry.ply, entry.span, entry.text) for entry in game.entries] == plies


def test_half_an_emoji_can_be_stored(normalized):
    files = {"a.json": gameknot_json(1, {"1. e4": "Hi \ud83d"}, gameName="\ud83d")}
    rows = normalized("gameknot", files | {"b.json": gameknot_json(2, {"\ud83d": ""})})
    assert columns(rows.comments, "text") == ["Hi \ufffd"]
    assert columns(rows.rejects, "reason") == ["b.json: `\ufffd` does not start with a move number"]


BAD = {
    '{\n"moves": ': "a.json:2: not JSON",
    "[]": "needs `moves` and `url`",
    "[" * 100_000: "recursion",
    '{"moves": {}, "url": "elsewhere"}': "no `gm=` number",
    gameknot_json(1, {"1. e4": "", "2. d4": ""}): "`2. d4` does not follow on from half-move 1",
    gameknot_json(1, {"1. e4": 5}): "is not text",
    gameknot_json(1, {"1.": ""}): "holds no move",
    gameknot_json(1, {"1. e5": ""}): "illegal move at ply 1",
    gameknot_json(1, {"1. Sf3": ""}): "Sf3",
    gameknot_json(1, {"1. e4 1-0 e5": ""}): "not a move",
    gameknot_json(1, {"1. e4": "a" * 100_001}): "limit of 100,000 characters",
    gameknot_json(1, {"1. " + "Nf3 Nf6 Ng1 Ng8 " * 12_501: ""}): "limit of 50,000 plies",
    gameknot_json(1, {"x" * 9999: ""}): "^a.json: `x{299}$",
}


@pytest.mark.parametrize(("text", "cause"), BAD.items(), ids=BAD.values())
def test_a_bad_file_is_named_with_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(text)
    assert error.value.origin == "a.json"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_official_split_and_its_repeats(normalized, line_end):
    lines = {1: "e4 e5", 2: "e4 e5", 3: "e4 e5", 4: "e4", 5: "e4 e5", 6: "d4", 7: "d4", 8: "e4 e5"}
    files = {f"{n}.json": gameknot_json(n, {f"1. {line}": ""}) for n, line in lines.items()}
    lists = split_lists(train=[2, 8, 99], valid=[1, 6], test=[3, 4, 7])
    files |= {name: data.replace(b"\n", line_end) for name, data in lists.items()}
    rows = normalized("gameknot", files | {"extra_pages.p": pickle.dumps([0])}, shards=3)
    assert {g["game_id"][-1]: (g["split"], g["repeats_train"]) for g in rows.games} == {
        "1": ("valid", True),
        "2": ("train", False),
        "3": ("test", True),
        "4": ("test", False),
        "5": (None, False),
        "6": ("valid", False),
        "7": ("test", False),
        "8": ("train", False),
    }
    assert rows.rejects == []


def test_without_the_lists_games_are_split_by_hash_and_the_log_says_so(normalized, caplog):
    rows = normalized("gameknot", {"a.json": gameknot_json(1), "b.json": gameknot_json(1)})
    assert columns(rows.games, "split") in (["train"], ["valid"], ["test"])
    assert columns(rows.rejects, "reason") == ["own/gameknot/1 is already a game of a.json"]
    assert "splitting by hash" in caplog.text


TEST_LIST = "saved_files/test_links.p"


@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        ({TEST_LIST: split_lists()[TEST_LIST]}, "also needs train_links.p and valid_links.p"),
        (split_lists(train=[1], test=[1]), "game 1 is also listed as test"),
        (split_lists() | {TEST_LIST: b"(lp0\n(I1"}, "not a list of"),
        (split_lists() | {TEST_LIST: pickle.dumps([(1, 2)])}, "not a list of"),
    ],
)
def test_a_broken_split_stops_the_run(normalized, lists, cause):
    with pytest.raises(InputError, match=f"_links.p: .*{cause}"):
        normalized("gameknot", {"a.json": gameknot_json(1)} | lists)


def test_a_list_cannot_run_code(normalized, tmp_path):
    mark = tmp_path / "ran"
    lists = split_lists() | {TEST_LIST: f"cos\nmkdir\n(V{mark}\ntR."}
    with pytest.raises(InputError, match=r"asks for os\.mkdir"):
        normalized("gameknot", {"a.json": gameknot_json(1)} | lists)
    assert not mark.exists()
