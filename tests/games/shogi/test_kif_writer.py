import pytest
import shogi.KIF
from games.shogi.records import DIAGRAM, TRADE, kif, random_game, read, read_all, usi
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz.errors import KibitzError
from kibitz.games.json_record import json_line, to_json
from kibitz.games.record import PASS, Move, Record
from kibitz.games.shogi.kif_writer import write_kif
from kibitz.games.shogi.position import ShogiPosition

START = ShogiPosition.initial
SHOGIHOME = """\
#KIF version=2.0 encoding=UTF-8
先手：甲
後手：乙
手合割：平手
手数----指手---------消費時間--
*はじめに
   1 ７六歩(77)   ( 0:01/00:00:01)
   2 ３四歩(33)   (12:00/00:12:00)+
*一行目
*
*三行目
&第1図
   3 ２二角成(88) ( 0:00/00:00:01)
   4 同　銀(31)   ( 0:00/00:12:00)+
   5 ４五角打     ( 0:00/00:00:01)
   6 投了
まで5手で先手の勝ち

変化：4手
   4 同　飛(82)   ( 0:00/00:12:00)

変化：2手
   2 ８四歩(83)   ( 0:00/00:00:00)+

変化：2手
   2 ５四歩(53)   ( 0:00/00:00:00)
"""


def test_the_layout_is_that_of_shogihome():
    assert write_kif(read(SHOGIHOME)) == SHOGIHOME


def test_a_diagram_is_drawn_in_the_usual_columns():
    drawn = DIAGRAM.replace("十二\n", "十二　\n").replace("歩三\n", "歩三　\n")
    assert f"\n{drawn}先手番\n手数--" in write_kif(read(DIAGRAM))


def test_only_a_rare_handicap_gets_a_diagram():
    text = write_kif(read(kif("４二玉(51)", "投了", head="手合割：二枚落ち\n")))
    assert "|" not in text
    assert text.endswith("まで1手で上手の勝ち\n")
    assert "|v香v桂v銀v金v玉v金v銀v桂 ・|一" in write_kif(read("手合割：三枚落ち"))


@pytest.mark.parametrize("seed", range(5))
def test_python_shogi_reads_what_is_written_and_writes_what_is_read(seed):
    positions = random_game(seed, 200)
    moves = [position.move for position in positions[1:]]
    text = write_kif(
        Record("shogi", START, {"先手": "甲", "後手": "乙"}, "", list(map(Move, moves)))
    )
    (theirs,) = shogi.KIF.Parser.parse_str(text)
    assert (theirs["moves"], theirs["names"]) == (moves, ["甲", "乙"])
    assert usi(read(shogi.KIF.Exporter.kif(theirs | {"win": "-"}))) == moves
    assert usi(read("".join(after.parent.name(after.move) for after in positions[1:]))) == moves


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (Record("shogi", START, {"a：b": "c"}), "header named"),
        (Record("shogi", START, {"&a\n1 投了": START}), "header named"),
        (Record("shogi", START, {"&図": "9/9"}), "on no position"),
        (Record("shogi", START, moves=[Move("7g7f", time="1:00)\n")]), "the time"),
        (Record("shogi", START, moves=[Move("7g7f", end="1-0\n")]), "end word"),
        (Record("shogi", "4k4/9/9/9/9/9/9/9/9 b 19P 1"), "too many 歩"),
    ],
)
def test_what_kif_cannot_hold_is_refused(record, cause):
    with pytest.raises(KibitzError, match=cause):
        write_kif(record)


TEXTS = st.lists(
    st.sampled_from(
        [*TRADE, "\n", " ", "*", "#", "&", "：", "変化：1手", "まで", "先手：", "☗", "V2"]
    )
    | st.characters(categories=["L", "N", "P", "S"]),
    max_size=4,
).map("".join)


@st.composite
def lines(draw, position, depth=0):
    line = []
    for _ in range(draw(st.integers(bool(depth), 5))):
        if not (choices := sorted(position.legal_moves())):
            break
        move = Move(draw(st.sampled_from(choices + [PASS] * (not position.in_check))), draw(TEXTS))
        move.time = draw(st.sampled_from(["", "0:07/", "100:00/01:40:00"]))
        if depth and not line:
            move.preface = draw(TEXTS)
        # KIF cannot tell an alternative to a variation's first move from one to the move replaced.
        elif depth < 3:
            move.variations = draw(st.lists(lines(position, depth + 1), max_size=2 - (depth > 0)))
        line.append(move)
        position = position.play(move.move)
    if line and (end := draw(st.sampled_from(["", "投了", "千日手", "反則勝ち", "接続切れ"]))):
        line[-1].end, line[-1].end_comment = end, draw(TEXTS)
    return line


@st.composite
def records(draw):
    start = random_game(draw(st.integers(0, 9)), draw(st.sampled_from([0, 31, 120])))[-1].fen
    moves = draw(lines(ShogiPosition.from_fen(start)))
    return Record("shogi", start, {"手合割": "平手"}, draw(TEXTS), moves)


@settings(max_examples=80)
@given(records())
def test_random_trees_come_back_from_kif_and_json(record):
    assert read_all(write_kif(record) * 2) == [record, record]
    assert read_all(json_line(to_json(record))) == [record]
