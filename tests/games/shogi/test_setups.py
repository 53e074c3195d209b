import pytest
import shogi.KIF
from games.shogi.records import DIAGRAM, DIAGRAM_SFEN, HEADING, kif, numbered, read, refusal, usi

SENTE = "9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"


@pytest.mark.parametrize(
    "name", [name for name, sfen in shogi.KIF.Parser.HANDYCAP_SFENS.items() if sfen]
)
def test_named_handicaps_agree_with_python_shogi(name):
    start = read(kif(head=f"手合割：{name}\n")).start
    assert start.split()[:3] == shogi.KIF.Parser.HANDYCAP_SFENS[name].split()[:3]


@pytest.mark.parametrize(
    ("name", "gote", "hands"),
    [
        ("左七枚落ち", "2sgkg3/9/ppppppppp", "-"),
        ("2枚落", "lnsgkgsnl/9/ppppppppp", "-"),
        ("トンボ＋香", "l3k3l/1r5b1/ppppppppp", "-"),
        ("裸玉", "4k4/9/9", "-"),
        ("歩三兵", "4k4/9/9", "3p"),
        ("四枚得", "1nsgkgsn1/9/ppppppppp", "RB2L"),
        ("香落ち\n手合割：香落ち", "lnsgkgsn1/1r5b1/ppppppppp", "-"),
    ],
)
def test_the_giver_of_a_handicap_moves_first(name, gote, hands):
    record = read(kif("４二玉(51)", head=f"手合割：{name}\n上手：甲\n下手：乙\n"))
    assert (record.start, usi(record)) == (f"{gote}/{SENTE} w {hands} 1", ["5a4b"])


@pytest.mark.parametrize(
    "head",
    [
        DIAGRAM,
        f"手合割：詰将棋\n{DIAGRAM}盤面反転\n",
        f"手合割：その他\n{DIAGRAM}先手番\n",
        f"{DIAGRAM}手合割：平手\n",
        DIAGRAM.replace("　", " "),
        DIAGRAM.replace("　", ""),
        DIAGRAM.replace("十二", "12"),
        DIAGRAM.replace(" ", ""),
        DIAGRAM.replace("先手", "下手").replace("後手", "上手"),
    ],
)
def test_the_diagram_decides(head):
    record = read(kif("５二金打", "詰み", head=head))
    assert (record.start, usi(record)) == (DIAGRAM_SFEN, ["G*5b"])


@pytest.mark.parametrize("line", ["後手番", "上手番", "手合割：角落ち"])
def test_gote_may_start_from_a_diagram(line):
    assert read(f"{DIAGRAM}{line}\n").start == DIAGRAM_SFEN.replace(" b ", " w ")


@pytest.mark.parametrize("text", ["９六杏(97)", "９六成香(97)", "８六圭(87)", "７六全(77)"])
def test_promoted_pieces_have_two_names(text):
    file = int(text[0])
    assert usi(read(kif(text, head=DIAGRAM))) == [f"{file}g{file}f"]


@pytest.mark.parametrize(("played", "first"), [("", 61), ("手数＝60\n", 61), ("手数＝60\n", 1)])
def test_a_diagram_may_continue_a_game(played, first):
    moves = numbered("５二金打", f"変化：{first}手", "５二歩打", first=first)
    record = read(f"{DIAGRAM}{played}{HEADING}\n{moves}")
    assert record.start.endswith(" 61")
    assert record.moves[0].variations[0][0].move == "P*5b"


def test_a_first_recapture_takes_its_square_from_the_diagram():
    assert usi(read(f"{DIAGRAM}手数＝60  △５二歩  まで\n▲同　と\n")) == ["5c5b"]


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("手合割：5五将棋\n", "5五将棋 is no handicap of standard shogi"),
        ("手合割：その他\n", "there is no board diagram"),
        ("手合割：平手\n手合割：角落ち\n", "平手/角落ち is no handicap"),
        ("|v飛v角v銀v金v玉|一\n", "not 9 squares"),
        (DIAGRAM.replace("| ・ ・ ・ ・ ・ ・ ・ ・ ・|九\n", ""), "has 8 rows"),
        (DIAGRAM.replace("|五", "|六"), "row 5 of the diagram is labelled 六"),
        (DIAGRAM.replace("飛二", "飛三"), "too many 飛"),
        (DIAGRAM.replace("飛二", "象"), "cannot read the pieces in hand"),
        (DIAGRAM.replace("v香", "v玉"), "two kings"),
        (DIAGRAM.replace(" と", " 香"), "starts in check"),
    ],
)
def test_a_start_that_is_not_shogi_is_refused(head, cause):
    assert cause in refusal(kif(head=head))
