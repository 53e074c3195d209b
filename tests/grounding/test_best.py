import pytest
from grounding_cases import ITALIAN, YAGURA, read, record_of
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz.grounding.language import MAX_EXPRESSIONS
from kibitz.grounding.records import by_best
from kibitz.grounding.tree import game_tree

CHESS = [
    (6, "Better was 3...Nf6, since 4.Ng5 fails to 4...d5.", "5: Nf6|5: Nf6 Ng5|5: Nf6 Ng5 d5"),
    (6, "Instead of Bc5, Black could have played Be7.", "5: Bc5|5: Be7"),
    (3, "White threatens Nxe5.", "3: -- Nxe5"),
    (6, "Now White can play d3 or Nc3.", "6: d3|6: Nc3"),
    (7, "White plans d4 followed by O-O.", "7: -- d4|7: -- d4 -- O-O"),
    (14, "Back at the start, 2.Nc3 was quieter.", "2: Nc3"),
    (2, "The key moment comes with 8...d5.", "15: d5"),
    (4, "The knight on c6 guards the pawn on e5 and the d4 square.", ""),
    (6, "4.b4 Bxb4 (4...Nxb4 5.c3) 5.c3 is a gambit.",
     "6: b4|6: b4 Bxb4|6: b4 Nxb4|6: b4 Nxb4 c3|6: b4 Bxb4 c3"),
    (6, "Now 4.Bxf7+ Kxf7 5.♘xe5+ is unsound.", "6: Bxf7+|6: Bxf7+ Kxf7|6: Bxf7+ Kxf7 Nxe5+"),
    (6, "Now 4.Bxf7+ and 5.Nxe5+ is unsound.", "6: Bxf7+|6: Bxf7+ Kxf7 Nxe5+"),
    (6, "If 4 P-QN4 BxNP 5 P-B3.", "6: b4|6: b4 Bxb4|6: b4 Bxb4 c3"),
    (6, "Here 4.d3 Nf3 is calm. Also 4.O-O is good.", "6: d3|illegal Nf6|6: O-O"),
    (14, "Black takes the bishop.", "13: Bxd2+"),
    (2, "Someday I would like Qxh8.", "unplaced"),
    (2, "See https://example.org/Nf3 [%cal Gg1f3]", ""),
]  # fmt: skip
SHOGI = [
    (10, "代えて△３二金なら▲２四歩△同歩。",
     "9: △３二金|9: △３二金 ▲２四歩|9: △３二金 ▲２四歩 △同歩"),
    (9, "次に▲２四歩が狙い。", "9: △パス ▲２四歩"),
    (11, "先手は▲３六歩～▲３七銀と進めたい。", "11: △パス ▲３六歩|11: △パス ▲３六歩 △パス ▲３七銀"),
    (10, "ここでは▲５八金右や▲３八銀が考えられる。", "10: ▲５八金右|10: ▲３八銀"),
    (10, "▲２四歩には（１）△同歩▲同飛、（２）△同銀がある。",
     "10: ▲２四歩|10: ▲２四歩 △同歩|10: ▲２四歩 △同歩 ▲同飛|10: ▲２四歩 △同銀"),
    (16, "５手目▲７七銀が矢倉を目指した手だった。", "4: ▲７七銀"),
    (10, "▲佐藤－△鈴木戦は△５二玉型だった。", ""),
    (10, "後手は銀を上がった。", "9: △３三銀"),
    (10, "ここで▲２四歩△同歩▲同銀は先手よし。", "10: ▲２四歩|10: ▲２四歩 △同歩|illegal ▲同飛"),
    (10, "ここで☗24歩☖同歩。", "10: ▲２四歩|10: ▲２四歩 △同歩"),
]  # fmt: skip


@pytest.mark.parametrize(("ply", "comment", "lines"), CHESS)
def test_chess(engines, ply, comment, lines):
    assert "|".join(read(by_best("chess", engines["chess"]), ITALIAN, ply, comment)) == lines


@pytest.mark.parametrize(("ply", "comment", "lines"), SHOGI)
def test_shogi(engines, ply, comment, lines):
    assert "|".join(read(by_best("shogi", engines["shogi"]), YAGURA, ply, comment)) == lines


def test_words_that_fit_several_moves_are_not_guessed():
    assert read(by_best("chess", None), ITALIAN, 2, "Now White can develop a knight.") == [
        "unplaced"
    ]


def test_the_engine_is_not_asked_where_the_text_leaves_no_choice():
    unusable_engine = object()
    lines = read(by_best("chess", unusable_engine), ITALIAN, 6, "Better was 3...Nf6 4.d3 Be7.")
    assert lines[-1] == "5: Nf6 d3 Be7"


def test_a_comment_past_the_limit_is_left_unplaced(caplog):
    lines = read(by_best("chess", None), ITALIAN, 2, "Nf3 " * (MAX_EXPRESSIONS + 1))
    assert set(lines) == {"unplaced"}
    assert "in one comment" in caplog.text


WORDS = {
    "chess": "Nf3|e5|d4|O-O|Bxf7+|Kxf7|QxP|P-Q4|4.|3...|(|)|, |. "
    "|or |if |threatens |take the pawn |\n| ",
    "shogi": "▲２四歩|△同歩|▲同飛|△８五歩|▲５五角|▲７七銀|～"
    "|（１）|（２）|（|）|、|。|代えて|次に|９手目|歩を取る|\n",
}  # fmt: skip


@settings(max_examples=60)
@given(st.sampled_from([("chess", ITALIAN), ("shogi", YAGURA)]), st.integers(0, 16), st.data())
def test_any_comment_gives_legal_lines_in_order(case, ply, data):
    game, moves = case
    comment = "".join(data.draw(st.lists(st.sampled_from(WORDS[game].split("|")), max_size=14)))
    tree = game_tree(record_of(moves))
    end = 0
    for one in by_best(game, None)(tree, ply, comment):
        assert end <= one.start < one.end
        assert 0 <= one.confidence <= 1
        assert bool(one.path) == (one.status == "grounded")
        if one.path:
            tree[one.from_ply].position.line(one.path)
        end = one.end
