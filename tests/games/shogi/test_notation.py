import pytest
from games.shogi.records import TRADE_USI, random_game

from kibitz.games.shogi.notation import MOVE, WrittenMove
from kibitz.games.shogi.position import ShogiPosition

GOLDS = "k8/9/9/9/9/9/4G4/5G3/K2GG4 b S 1"
GOTE_GOLDS = "3ggg2k/9/9/9/9/9/9/9/K8 w - 1"
SILVER = "k8/9/9/7S1/9/9/9/9/K8 b S 1"
DRAGONS = "k8/9/9/9/9/9/9/9/K3+R+R3 b - 1"


def fitting(text, position):
    return sorted(WrittenMove.of(MOVE.fullmatch(text)).moves(position))


@pytest.mark.parametrize(
    ("sfen", "text", "moves"),
    [
        (GOLDS, "▲５八金引", ["5g5h"]),
        (GOLDS, "▲５八金寄", ["4h5h"]),
        (GOLDS, "▲５八金直", ["5i5h"]),
        (GOLDS, "▲５八金左", ["6i5h"]),
        (GOLDS, "▲５八金左上", ["6i5h"]),
        (GOLDS, "▲５八金上", ["5i5h", "6i5h"]),
        (GOLDS, "☗58銀", ["S*5h"]),
        (GOLDS, "△５八銀", []),
        (GOLDS, "▲同銀", []),
        (GOTE_GOLDS, "△５二金右", ["6a5b"]),
        (GOTE_GOLDS, "▽5二金左", ["4a5b"]),
        (SILVER, "▲２三銀", ["2d2c"]),
        (SILVER, "▲２三銀不成", ["2d2c"]),
        (SILVER, "▲２三銀成", ["2d2c+"]),
        (SILVER, "▲２三銀打", ["S*2c"]),
        (SILVER, "２三銀(00)", ["S*2c"]),
        (SILVER, "５五銀(56)", []),
        (DRAGONS, "▲５八竜左", ["5i5h"]),
        (DRAGONS, "▲５８龍右", ["4i5h"]),
    ],
)
def test_written_moves(sfen, text, moves):
    assert fitting(text, ShogiPosition.from_fen(sfen)) == moves


def test_a_recapture_is_named_and_read_by_the_last_square():
    position = ShogiPosition.from_fen(ShogiPosition.initial).line(TRADE_USI[:3])[-1]
    assert position.name("3a2b") == "△同銀"
    for text in ("△同銀", "同　銀", "△２二同銀", "仝銀(31)"):
        assert fitting(text, position) == ["3a2b"]


@pytest.mark.parametrize("seed", range(4))
def test_the_name_that_rsshogi_gives_a_move_fits_no_other(seed):
    for position in random_game(seed, 300)[::3]:
        for move in position.legal_moves():
            assert fitting(position.name(move), position) == [move], position.fen
