import unicodedata

import pytest
from games.shogi.records import (
    HEADING,
    TRADE,
    TRADE_USI,
    kif,
    numbered,
    read,
    refusal,
    tree,
    usi,
)

KI2 = "▲７六歩    △３四歩    ▲２二角成  △同　銀    ▲４五角\n"


def test_headers_are_an_open_set_with_free_values():
    head = "# made up\n開始日時：2031/04/01-02\n手合割：平手　　\n先手：\n茶菓子：羊羹：二切れ\n"
    record = read(kif(*TRADE, head=f"{head}備考：一\n備考：二\nSite: club\n盤面反転\n"))
    assert record.headers == {
        "開始日時": "2031/04/01-02",
        "手合割": "平手",
        "先手": "",
        "茶菓子": "羊羹：二切れ",
        "備考": "一\n二",
        "Site": "club",
        "盤面反転": "",
    }
    assert (record.comment, usi(record)) == ("", TRADE_USI)


@pytest.mark.parametrize("head", ["", "手数--\n", "手数----指手--\n", f"変化：3手\n{HEADING}\n"])
def test_the_head_may_be_short(head):
    record = read(head + numbered(*TRADE))
    assert (record.headers, usi(record)) == ({"手合割": "平手"}, TRADE_USI)


def test_a_title_is_kept_as_a_comment():
    assert read(f"2031 町内大会\n決勝です。\n{kif(*TRADE)}").comment == "2031 町内大会\n決勝です。"


@pytest.mark.parametrize("head", ["先手：甲\n手合割：平手\n", f"先手：甲\n{HEADING}\n"])
def test_a_relay_that_has_not_begun_is_a_game_without_moves(head):
    record = read(head)
    assert (record.headers["先手"], record.moves) == ("甲", [])


@pytest.mark.parametrize(
    ("ply", "text", "move"),
    [
        (1, "▲７六歩(77)", "7g7f"),
        (1, "76歩(77)", "7g7f"),
        (1, "７六歩（７７）", "7g7f"),
        (1, "７六 歩 (77)", "7g7f"),
        (1, "５八王(59)", "5i5h"),
        (1, "パス", "pass"),
        (3, "２二角不成(88)", "8h2b"),
        (3, "２二角(88)", "8h2b"),
        (3, "２二角　成(88)", "8h2b+"),
        (4, "同銀(31)", "3a2b"),
        (4, "同 銀(31)", "3a2b"),
        (4, "２二銀(31)", "3a2b"),
        (5, "４五角打(00)", "B*4e"),
        (5, "４五角", "B*4e"),
    ],
)
def test_spellings_of_a_move(ply, text, move):
    assert usi(read(kif(*TRADE[: ply - 1], text))) == [*TRADE_USI[: ply - 1], move]


def test_a_recapture_follows_a_move_that_declines_promotion():
    assert usi(read(kif(*TRADE[:2], "２二角不成(88)", "同銀(31)")))[2:] == ["8h2b", "3a2b"]


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("", ""),
        ("   ( 1:05/00:12:00)+", "1:05/00:12:00"),
        ("(01:05 / 00:12:00)", "1:05/00:12:00"),
        ("\t(1:5/0:12:0)", "1:05/00:12:00"),
        (" (00:01:05/00:12:00)", "1:05/00:12:00"),
        (" (1:05/12:00)", "1:05/00:12:00"),
        ("　（１：０５／０：１２：０）", "1:05/00:12:00"),
        (" ( 1:5/)", "1:05/"),
        (" (135:00/02:15:00)", "135:00/02:15:00"),
    ],
)
def test_layouts_of_the_time(written, time):
    assert read(kif(f"７六歩(77){written}")).moves[0].time == time


def test_comments_belong_to_the_move_above_whatever_they_hold():
    odd = ["先手：甲", "", "まで3手", "変化：1手", "   2 ８四歩(83)", "*評価値=50", "#x <b> & "]
    record = read(kif("*開始", TRADE[0], *(f"*{line}" for line in odd), TRADE[1], "投了", "*後"))
    assert record.comments == ["開始", "\n".join(odd), "後"]
    assert (record.moves[-1].end, record.moves[-1].end_comment) == ("投了", "後")


def test_a_bookmark_is_a_header_that_holds_its_position():
    headers = read(kif("&初形", TRADE[0], "&第1図", TRADE[1])).headers
    assert headers["&初形"].endswith(" b - 1")
    assert headers["&第1図"] == "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2"


def test_a_variation_alters_the_latest_line_that_reaches_it():
    text = kif(
        *TRADE[:4],
        *("変化：4手", "同　飛(82)"),
        *("変化：2手", "８四歩(83)+", "２六歩(27)+", "８五歩(84)"),
        *("変化：3手", "６八銀(79)"),
        *("変化：2手", "*早繰り", "５四歩(53)", "*中飛車"),
    )
    moves = read(text).moves
    assert tree(moves) == "7g7f 3c3d (8c8d 2g2f (7i6h) 8d8e) (5c5d) 8h2b+ 3a2b (8b2b)"
    (last,) = moves[1].variations[1]
    assert (last.preface, last.comment) == ("早繰り", "中飛車")


def test_variations_may_come_in_rising_order():
    text = kif(*TRADE[:4], "変化：1手", "２六歩(27)", "変化：4手", "同　飛(82)")
    assert tree(read(text).moves) == "7g7f (2g2f) 3c3d 8h2b+ 3a2b (8b2b)"


def test_a_variation_that_replaces_an_end_word_repeats_the_move_before():
    moves = read(kif(*TRADE[:2], "中断", "変化：3手", "２六歩(27)")).moves
    assert (tree(moves), moves[1].end) == ("7g7f 3c3d (3c3d 2g2f)", "中断")
    moves = read(kif(*TRADE[:2], "変化：2手", "投了")).moves
    assert (tree(moves), moves[0].variations[0][0].end) == ("7g7f (7g7f) 3c3d", "投了")


@pytest.mark.parametrize(
    "text",
    [
        f"先手：甲\n\n{KI2}",
        KI2.replace(" ", ""),
        KI2.replace("  ", "\n"),
        KI2.replace("▲", "☗").replace("△", "☖"),
        KI2.replace("▲", "▲ ").replace("△", "▽"),
        "初手から ▲76歩、△34歩、▲22角成!?、△同銀、▲45角打（第1図）",
        "1.▲７六歩 2.△３四歩 3.▲２二角成 4.△同銀 5.▲４五角",
        "７六歩 ３四歩 ２二角成 同銀 ４五角",
        unicodedata.normalize("NFKC", kif(*TRADE)),
    ],
)
def test_ki2_and_pasted_moves(text):
    assert usi(read(text)) == TRADE_USI


def test_ki2_has_comments_variations_and_an_end():
    record = read(f"*前\n{KI2}*筋違い角\nまで5手で先手の勝ち\n\n変化：4手\n△同　飛▲５八金右\n")
    assert tree(record.moves) == "7g7f 3c3d 8h2b+ 3a2b (8b2b 4i5h) B*4e"
    assert (record.comment, record.comments[5], record.moves[-1].end) == ("前", "筋違い角", "投了")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (kif("７五歩(77)", TRADE[1]), "3: game 1, move 1: ７五歩(77) is illegal"),
        (kif(TRADE[0], "３四金(33)"), "4: game 1, move 2: ３四金(33) is illegal"),
        (kif("同　歩(77)"), "3: game 1, move 1: 同　歩(77) is illegal"),
        (kif(*TRADE, "変化：2手", "２六歩(27)"), "9: game 1, move 2: ２六歩(27) is illegal"),
        (kif(TRADE[0]) + "4 ３四歩(33)", "4: game 1, move 2: the move is numbered 4"),
        (numbered(TRADE[0], first=3), "1: game 1, move 1: the move is numbered 3"),
        (kif(TRADE[0], "３四?(33)"), "4: game 1, move 2: cannot read 2 ３四?(33)"),
        (kif(TRADE[0], "?四歩打"), "4: game 1, move 2: cannot read 2 ?四歩打"),
        (kif(TRADE[0], "P-3d"), "4: game 1, move 2: cannot read 2 P-3d"),
        (kif("７六歩(77) (1:2:3:4)"), "3: game 1, move 1: cannot read the time (1:2:3:4)"),
        (kif(TRADE[0], "投了", TRADE[1]), "5: game 1, move 2: a move follows 投了"),
        (
            kif(TRADE[0], "変化：5手", TRADE[1]),
            "4: game 1, move 2: the variation replaces a move that no line reaches",
        ),
        ("▲７六歩▲２六歩", "1: game 1, move 2: ▲２六歩 is illegal"),
        ("▲５八金", "1: game 1, move 1: ▲５八金 is ambiguous: it fits 4i5h and 6i5h"),
        ("▲７六歩△３四鳩▲２六歩", "1: game 1, move 2: cannot read △３四鳩▲２六歩"),
        ("▲７六歩\n△三四歩", "2: game 1, move 2: cannot read △三四歩"),
        ("先手：甲\nこんにちは", "2: game 1, header: no moves and no position found"),
    ],
)
def test_a_fault_is_named_by_file_line_game_and_move(text, message):
    assert refusal(text) == f"a.kif:{message}"
