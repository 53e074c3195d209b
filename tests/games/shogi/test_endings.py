"""How games end, in the forms that the online servers export too."""

import pytest
from games.shogi.records import HEADING, TRADE, TRADE_USI, kif, read, refusal, usi

from kibitz.games.shogi.kif_writer import write_kif

CHECK = [*TRADE[:2], "３三角成(88)"]


def ending(text):
    last = read(text).moves[-1]
    return last.end, last.end_comment


@pytest.mark.parametrize(
    ("word", "result"),
    [
        ("投了", "先手の勝ち"),
        ("詰み", "詰み"),
        ("中断", "中断"),
        ("千日手", "千日手"),
        ("持将棋", "持将棋"),
        ("不詰", "不詰"),
        ("封じ手", "封じ手"),
        ("切れ負け", "時間切れにより先手の勝ち"),
        ("反則勝ち", "後手の反則勝ち"),
        ("反則負け", "後手の反則負け"),
        ("入玉勝ち", "後手の入玉勝ち"),
    ],
)
def test_the_end_word_or_the_closing_sentence_may_be_missing(word, result):
    closing = f"まで5手で{result}"
    for lines in ([word], [closing], [f"{word}   ( 0:03/00:00:09)", closing]):
        assert ending(kif(*TRADE, *lines)) == (word, "")
    assert write_kif(read(kif(*TRADE, word))).endswith(f"   6 {word}\n{closing}\n")


def test_a_second_end_word_is_kept_as_a_comment():
    assert ending(kif(*TRADE, "投了", "中断")) == ("投了", "中断")


def test_a_resignation_out_of_turn_is_not_given_to_the_wrong_side():
    text = kif(*TRADE, "投了", "まで5手で後手の勝ち")
    assert ending(text) == ("投了", "まで5手で後手の勝ち")
    assert "先手の勝ち" not in write_kif(read(text))


def test_an_end_before_any_move_is_a_header():
    assert read(kif("不戦勝")).headers["結末"] == "不戦勝"


@pytest.mark.parametrize(
    ("lines", "comment"),
    [
        (["８四歩(83)", "反則勝ち"], "反則手：８四歩(83)"),
        (["８四歩(83)", "反則負け"], "反則手：８四歩(83)"),
        (["８四歩(83)", "５一馬(33)", "反則負け"], "反則手：８四歩(83) ５一馬(33)"),
        (["８四歩(83)", "投了", "*王手放置"], "反則手：８四歩(83) 投了\n王手放置"),
    ],
)
def test_a_foul_that_ends_the_game_is_kept_as_a_comment(lines, comment):
    record = read(kif(*CHECK, "*王手", *lines))
    assert (len(record.moves), record.moves[-1].comment) == (3, "王手")
    assert (record.moves[-1].end, record.moves[-1].end_comment) == ("反則負け", comment)


@pytest.mark.parametrize(
    "lines", [[], ["投了"], ["*次は▲２二歩"], ["２六歩(27)", "８五歩(84)", "反則勝ち"]]
)
def test_any_other_illegal_move_is_refused(lines):
    text = kif(*CHECK, "８四歩(83)", *lines)
    assert refusal(text) == "a.kif:6: game 1, move 4: ８四歩(83) is illegal"


def exported(head, layout, moves, tail=""):
    lines = (layout.format(number, move) for number, move in enumerate(moves, 1))
    return "\r\n".join([*head.split("|"), HEADING, *lines, tail])


WARS = (
    "開始日時：2031/05/06 07:08:09|棋戦：将棋ウォーズ(10分)|手合割：平手|先手：a 二段|後手：b 1級"
)
DOJO = (
    "#KIF version=2.0 encoding=UTF-8|場所：81Dojo|持ち時間：5分+30秒|手合割：平手|先手：a|後手：b"
)
LISHOGI = "棋戦：Rated Blitz game|場所：https://lishogi.org/abcdefgh|手合割：平手|先手：a|後手：b"
CLUB_24 = "棋戦：R対局 持ち時間15分|手合割：平手|先手：a(900)|後手：b(800)"
QUEST = "棋戦：Shogi Quest|手合割：平手|先手：a(1500)|後手：b(1400)"


@pytest.mark.parametrize(
    ("head", "layout", "words", "tail", "end", "comment"),
    [
        (WARS, "{} {}   ( 00:02/00:00:02)", ["投了"], "まで5手で先手の勝ち", "投了", ""),
        (WARS, "{:4} {}   ( 0:02/00:00:02)", ["切れ負け"], "", "切れ負け", ""),
        (DOJO, "{}   {}   (0:2/0:0:2)", [], "*時間切れにて終局", "", "時間切れにて終局"),
        (DOJO, "{}   {}   (0:2/0:0:2)", ["Time-up"], "", "切れ負け", ""),
        (LISHOGI, "{:4}   {}   (00:02/00:00:02)", [], "* Good\n   6   詰み", "詰み", " Good"),
        (CLUB_24, "{} {}   ( 0:02/00:00:02)", ["時間切れ"], "", "切れ負け", ""),
        (QUEST, "{} {}  ( 0:02/00:00:02)", ["接続切れ"], "", "接続切れ", ""),
    ],
)
def test_exports_of_the_servers(head, layout, words, tail, end, comment):
    record = read(exported(head, layout, TRADE + words, tail))
    last = record.moves[-1]
    assert (usi(record), record.headers["先手"][0]) == (TRADE_USI, "a")
    assert (last.time, last.end, last.comment) == ("0:02/00:00:02", end, comment)


@pytest.mark.parametrize(
    ("head", "tail", "kept"),
    [
        (DOJO, "*反則手にて終局", "反則手にて終局"),
        (CLUB_24, "5 反則勝ち\nまで4手で先手の勝ち", "まで4手で先手の勝ち"),
    ],
)
def test_fouls_on_the_servers(head, tail, kept):
    text = exported(head, "{} {}   (0:2/0:0:2)", [*CHECK, "８四歩(83)"], tail)
    assert ending(text) == ("反則負け", f"反則手：８四歩(83)\n{kept}")
