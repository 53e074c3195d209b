"""Invented shogi records, and short ways to read them."""

import io
import random

from kibitz.errors import InputError
from kibitz.games.reading import read_stream
from kibitz.games.record import Record
from kibitz.games.shogi.kif_writer import write_kif
from kibitz.games.shogi.position import ShogiPosition

HEADING = "手数----指手---------消費時間--"
TRADE = ["７六歩(77)", "３四歩(33)", "２二角成(88)", "同　銀(31)", "４五角打"]
TRADE_USI = ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]
DIAGRAM = """\
後手の持駒：飛二　歩十二
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・v香|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ と ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| 杏 圭 全 ・ ・ ・ ・ ・v馬|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金　歩三
"""
DIAGRAM_SFEN = "4k3l/9/4+P4/9/9/9/+L+N+S5+b/9/9 b G3P2r12p 1"


def numbered(*lines, first=1):
    """KIF lines. Moves and end words are numbered; `変化：N手` sets the number."""
    text = []
    for line in lines:
        if line.startswith("変化"):
            first = int(line[3:-1])
        if line.startswith(("*", "&", "#", "まで", "変化")):
            text.append(f"{line}\n")
        else:
            text.append(f"{first:4} {line}\n")
            first += 1
    return "".join(text)


def kif(*lines, head="手合割：平手\n"):
    return f"{head}{HEADING}\n{numbered(*lines)}"


def read_all(text):
    data = text.encode() if isinstance(text, str) else text
    return list(read_stream(io.BytesIO(data), "a.kif").games)


def read(text):
    """The only game. Whatever a test reads must also come back from the KIF written for it."""
    (record,) = read_all(text)
    assert isinstance(record, Record), record
    assert read_all(write_kif(record)) == [record]
    return record


def refusal(text):
    (error,) = read_all(text)
    assert isinstance(error, InputError)
    return str(error)


def usi(record):
    return [move.move for move in record.moves]


def tree(line):
    """Moves as PGN nests them: `7g7f (2g2f 8c8d) 3c3d`."""
    return " ".join(
        move.move + "".join(f" ({tree(variation)})" for variation in move.variations)
        for move in line
    )


def random_game(seed, plies, start=ShogiPosition.initial):
    """Positions of a game that is fond of captures, so that hands fill and pieces promote."""
    rng, positions = random.Random(seed), [ShogiPosition.from_fen(start)]
    while len(positions) <= plies and (moves := sorted(positions[-1].legal_moves())):
        captures = list(filter(positions[-1].is_capture, moves))
        choices = captures if captures and rng.random() < 0.4 else moves
        positions.append(positions[-1].play(rng.choice(choices)))
    return positions
