import pytest
import shogi.CSA
from games.shogi.records import TRADE_USI, read, refusal, usi

from kibitz.games.shogi.position import ShogiPosition

ROWS = """\
P1-KY-KE-GI-KI-OU-KI-GI-KE-KY
P2 * -HI *  *  *  *  * -KA * \n\
P3-FU-FU-FU-FU-FU-FU-FU-FU-FU
P4 *  *  *  *  *  *  *  *  * \n\
P5 *  *  *  *  *  *  *  *  * \n\
P6 *  *  *  *  *  *  *  *  * \n\
P7+FU+FU+FU+FU+FU+FU+FU+FU+FU
P8 * +KA *  *  *  *  * +HI * \n\
P9+KY+KE+GI+KI+OU+KI+GI+KE+KY
"""
MOVES = "+7776FU\n-3334FU\n+8822UM\n-3122GI\n+0045KA\n"


def test_a_game_reads_as_python_shogi_reads_it():
    text = f"V2.2\nN+a\nN-b\n{ROWS}+\n{MOVES}%TORYO\n"
    record, (theirs,) = read(text), shogi.CSA.Parser.parse_str(text)
    assert (record.start, usi(record)) == (theirs["sfen"], theirs["moves"])
    assert [record.headers["先手"], record.headers["後手"]] == theirs["names"]


@pytest.mark.parametrize(
    "head",
    [
        "",
        "PI\n+\n",
        "'CSA encoding=UTF-8\nV3.0\nPI,+\n",
        f"'Shogi Quest\nN+a(1500)\nN-b(1400)\n{ROWS}+\n",
        ROWS.replace(" \n", "\n").replace("  ", " ") + "P+\nP-\n+\n",
        ROWS.replace(" \n", ".\n"),
        "pi\n+\n",
    ],
)
def test_forms_of_the_even_start(head):
    record = read(head + MOVES)
    assert (record.start, usi(record)) == (ShogiPosition.initial, TRADE_USI)


def test_a_handicap_is_given_its_name():
    assert read("PI82HI22KA\n-\n-5142OU\n").headers == {"手合割": "二枚落ち"}


def test_pieces_may_be_placed_one_by_one():
    record = read("V2\nP-51OU\nP+53TO00KI\nP-00AL\n+\n+0052KI\n%TSUMI\n")
    assert record.start == "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"


def test_headers_times_and_comments():
    record = read(
        "V2.2\nN+甲, 初段\n$EVENT:大会\n$MAX_MOVES:256\nPI\n+\n'前\n"
        "+7776FU,T65\n'** 50 -8384FU\n-3334FU\nT2.5\n'*一,二\n+2726FU,T3600\n%TORYO,T9\n'後\n"
    )
    assert record.headers == {
        "先手": "甲, 初段",
        "棋戦": "大会",
        "MAX_MOVES": "256",
        "手合割": "平手",
    }
    assert record.comments == ["前", "* 50 -8384FU", "一,二", "後"]
    assert [m.time for m in record.moves] == ["1:05/00:01:05", "0:02/00:00:02", "60:00/01:01:05"]
    assert record.moves[-1].end_comment == "後"


@pytest.mark.parametrize(
    ("tail", "end"),
    [
        ("", ""),
        ("%TORYO", "投了"),
        ("%CHUDAN", "中断"),
        ("%TIME_UP", "切れ負け"),
        ("%KACHI", "入玉勝ち"),
        ("%ILLEGAL_MOVE", "反則負け"),
        ("%+ILLEGAL_ACTION", "反則勝ち"),
        ("%-ILLEGAL_ACTION", "反則負け"),
        ("-0055FU,T1\n%ILLEGAL_MOVE", "反則負け"),
        ("%SENTE_WIN_DISCONNECT", "SENTE WIN DISCONNECT"),
        # floodgate
        ("%TORYO\n'P1-KY-KE\n'summary:toryo:a win:b lose\n'$END_TIME:2031/01/02", "投了"),
        ("'summary:time up:a win:b lose", "切れ負け"),
        ("'ILLEGAL_MOVE(-0055FU)\n'summary:illegal move:a win:b lose", "反則負け"),
        ("'summary:oute_sennichite:a lose:b win", "反則勝ち"),
    ],
)
def test_endings(tail, end):
    record = read(f"PI\n+\n{MOVES}{tail}")
    assert (usi(record), record.moves[-1].end) == (TRADE_USI, end)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("PI\n+\n+7775FU\n%TORYO", "3: game 1, move 1: +7775FU is illegal"),
        ("PI\n+\n+7776TO", "3: game 1, move 1: +7776TO is illegal"),
        ("PI\n+\n-7776FU", "3: game 1, move 1: -7776FU is illegal"),
        ("PI\n+\n+7776FU\n-3334", "4: game 1, move 2: cannot read -3334"),
        ("PI82KA\n-", "1: game 1, header: there is no 82KA to remove"),
        ("V2\nP+00OU", "2: game 1, header: 00OU cannot be placed"),
        (ROWS[:30] + "+", "2: game 1, header: the board has 1 rows, not 9"),
        (ROWS + ROWS, "10: game 1, header: row P1 is given twice"),
        ("V2.2\nN+a", "2: game 1, header: no moves and no position found"),
    ],
)
def test_a_fault_is_named_by_file_line_game_and_move(text, message):
    assert refusal(text) == f"a.kif:{message}"
