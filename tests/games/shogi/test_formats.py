"""Whole files: joined, resaved, or too large."""

import gzip
from itertools import cycle, islice, product

import pytest
from games.shogi.records import DIAGRAM, HEADING, TRADE, kif, numbered, read, read_all, refusal

from kibitz.games.limits import MAX_COMMENT, MAX_GAME_TEXT, MAX_NESTING, MAX_PLIES
from kibitz.games.shogi import builder, formats
from kibitz.games.shogi.kif_writer import write_kif

FILES = {
    "kif": kif(*TRADE, "*筋違い角", "投了", head="表題：練習\n先手：甲\n").replace(
        "表題", "#KIF version=2.0\n表題"
    ),
    "branches": kif(*TRADE[:2], "変化：1手", "２六歩(27)", head="先手：乙\n"),
    "problem": kif("５二金打", "まで1手で詰み", head=DIAGRAM),
    "ki2": "棋戦：町内戦\n\n▲７六歩    △８四歩\nまで2手で中断\n",
    "csa": "V2.2\nN+山田\nPI\n+\n+2726FU\n%TORYO\n",
    "quest": "'Shogi Quest\nN+a\nN-b\nPI\n+\n+5756FU\nT3\n",
}
SHUFFLE = ["５八玉(59)", "５二玉(51)", "５九玉(58)", "５一玉(52)"]


@pytest.mark.parametrize(("first", "second"), list(product(FILES, repeat=2)))
def test_joined_files_read_as_they_do_apart(first, second):
    texts = FILES[first], FILES[second]
    assert read_all("".join(texts)) == list(map(read, texts))


@pytest.mark.parametrize(
    "names", [("kif", "kif"), ("branches", "problem"), ("ki2", "ki2"), ("csa", "csa")]
)
def test_a_joined_file_may_lack_its_last_line_end(names):
    texts = [FILES[name].rstrip() for name in names]
    assert read_all("".join(texts)) == list(map(read, texts))


@pytest.mark.parametrize(
    "text",
    [
        numbered(*TRADE),
        f"{HEADING}\n",
        f"#KIF version=2.0\n{DIAGRAM}",
        f"\n練習対局\n{kif(*TRADE)}",
        f"*詳細URL：https://example.org/1\n{kif(*TRADE, '投了')}",
        "▲７六歩\nまで1手で中断\n",
        "PI\n+\n/\n",
        "+7776FU\n%TORYO\n",
    ],
)
def test_games_are_parted_with_little_to_go_by(text):
    assert read_all(text * 3) == [read(text)] * 3


def test_a_bad_game_spoils_no_other():
    first, error, third = read_all(FILES["csa"] + kif("７五歩(77)", *TRADE[1:]) + FILES["ki2"])
    assert (first, third) == (read(FILES["csa"]), read(FILES["ki2"]))
    assert str(error) == "a.kif:9: game 2, move 1: ７五歩(77) is illegal"


def test_pgn_among_shogi_records_is_not_taken_for_a_comment():
    first, error, last = read_all(f'{FILES["ki2"]}[Event "x"]\n\n1. e4 *\n{FILES["kif"]}')
    assert (first, last) == (read(FILES["ki2"]), read(FILES["kif"]))
    assert str(error).startswith("a.kif:5: PGN is not read")


def test_games_are_read_as_the_lines_come():
    lines = cycle(FILES["branches"].splitlines())
    assert list(islice(formats.read("kif", lines, "-"), 3)) == [read(FILES["branches"])] * 3


def test_a_cut_off_archive_is_named_once():
    data = gzip.compress(kif(*(f"{move}\n*{'あ' * 9000}" for move in SHUFFLE * 5)).encode())[:-20]
    assert refusal(data).count("a.kif") == 1


@pytest.mark.parametrize("name", ["kif", "branches", "ki2", "csa"])
@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_and_line_ends(name, encoding):
    for end in ("\n", "\r\n", "\r", "\r\n\r\n"):
        assert read(FILES[name].replace("\n", end).encode(encoding)) == read(FILES[name])


@pytest.mark.parametrize(("declared", "encoding"), [("Shift_JIS", "utf-8"), ("UTF-8", "cp932")])
def test_a_declared_encoding_is_not_trusted(declared, encoding):
    record = read(kif(*TRADE, "*①は髙橋流～"))
    assert read(write_kif(record).replace("UTF-8", declared).encode(encoding)) == record


def nested(depth):
    """Each variation leaves the one before at its second move."""
    lines = ["５八玉(59)", "１四歩(13)"]
    for ply in range(1, depth + 1):
        lines += [
            f"変化：{ply + 1}手",
            SHUFFLE[ply % 4],
            "１四歩(13)" if ply % 2 == 0 else "１六歩(17)",
        ]
    return kif(*lines)


def test_the_limit_on_nesting():
    read(nested(MAX_NESTING))
    assert f"deeper than the limit of {MAX_NESTING}" in refusal(nested(MAX_NESTING + 1))


def test_the_limit_on_plies_counts_variations(monkeypatch):
    assert builder.MAX_PLIES == MAX_PLIES
    monkeypatch.setattr(builder, "MAX_PLIES", 8)
    read(kif(*SHUFFLE, "変化：1手", *SHUFFLE))
    assert "limit of 8 plies" in refusal(kif(*SHUFFLE, "変化：1手", *SHUFFLE, SHUFFLE[0]))


def test_the_limit_on_a_comment():
    lines = ["*" + "あ" * 999] * (MAX_COMMENT // 1000)
    assert len(read(kif(*lines, "*")).comment) == MAX_COMMENT
    assert f"limit of {MAX_COMMENT:,}" in refusal(kif(*lines, "*あ"))


def test_the_limit_on_a_game_holds_for_headers_too():
    head = "".join(f"k{n}：{'x' * 50_000}\n" for n in range(MAX_GAME_TEXT // 50_000))
    error, game = read_all(kif(head=f"先手：甲\n{head}") + FILES["ki2"])
    assert f"limit of {MAX_GAME_TEXT:,}" in str(error)
    assert game == read(FILES["ki2"])
