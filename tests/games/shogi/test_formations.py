import re
from pathlib import Path

import pytest
import yaml

from kibitz.games.shogi import formations as module
from kibitz.games.shogi.formations import ALL, formations
from kibitz.games.shogi.position import ShogiPosition

START = ShogiPosition.from_fen(ShogiPosition.initial)
MINO = "7g7f 8c8d 2h6h 8d8e 8h7g 3c3d 6g6f 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 5c5d 3i3h 6a5b 6i5h"
WINGS = "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b"
TERM = re.compile(r"\+?[PLNSGBRKplnsgbrk][1-9]{2}|[PBpb]\*|([1-9]{2}|[PB])-[1-9]{2}")


def held(moves, start=START):
    return {(f.name, f.first) for f in formations(start.line(moves.split())[-1])}


def test_the_file_is_sound():
    file = yaml.safe_load(Path(module.__file__).with_suffix(".yaml").read_bytes())
    names = [name for f in ALL for name in (f.name, *f.aliases)]
    assert len(ALL) >= 70
    assert len(names) == len(set(names))
    for section in file.values():
        for name, entry in section.items():
            for key in ("families", "after", "against", "unless", "replaces"):
                assert set(entry.get(key, ())) <= section.keys(), name
            for term in re.findall(r"[^ |!]+", " ".join(entry["shapes"])):
                assert TERM.fullmatch(term), name


def test_all_that_holds():
    assert held("") == set()
    assert held(MINO) == {
        *((name, True) for name in ("振り飛車", "四間飛車", "美濃囲い", "本美濃")),
        *((name, False) for name in ("居飛車", "舟囲い")),
        ("対抗形", None),
    }


def test_an_opening_lasts_and_a_castle_does_not():
    later = held(f"{MINO} 1c1d 2h1h 9c9d 6h6i")
    assert ("四間飛車", True) in later
    assert ("美濃囲い", True) not in later


def test_gote_s_formations_are_sente_s_turned_round():
    turned = [
        f"{10 - int(m[0])}{chr(202 - ord(m[1]))}{10 - int(m[2])}{chr(202 - ord(m[3]))}"
        for m in MINO.split()
    ]
    expected = {(name, first if first is None else not first) for name, first in held(MINO)}
    assert held(" ".join(["pass", *turned])) == expected


@pytest.mark.parametrize(
    ("moves", "has", "lacks"),
    [
        (WINGS, ("相掛かり", None), "横歩取り"),
        (f"{WINGS} 7g7f 3c3d 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d", ("横歩取り", None), "相掛かり"),
        ("2g2f 8c8d 7g7f 8d8e 8h7g 3c3d 7i8h 2b7g+ 8h7g", ("角換わり", None), "一手損角換わり"),
        ("7g7f 3c3d 2g2f 2b8h+ 7i8h 3a2b 3i3h 7a7b", ("一手損角換わり", False), "振り飛車"),
        ("7g7f 3c3d 2h7h 8b3b", ("相振り飛車", None), "対抗形"),
    ],
)
def test_openings(moves, has, lacks):
    assert has in held(moves)
    assert lacks not in dict(held(moves))


def test_a_diagram_has_castles_and_no_opening():
    diagram = ShogiPosition.from_fen("9/9/9/9/9/9/9/6SKR/5G3 b - 1")
    assert held("1h1i", diagram) == {("美濃囲い", True), ("片美濃", True)}
    assert held("2h6h", ShogiPosition.from_fen("4k4/9/9/9/9/9/7P1/7R1/4K4 b G 1")) == set()


def test_a_long_game_needs_no_recursion():
    assert held("5i5h 5a5b 5h5i 5b5a " * 400) == set()
