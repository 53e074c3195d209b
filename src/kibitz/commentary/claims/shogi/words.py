"""The vocabulary that the readers share. Patterns expect `plain` text."""

import re

from kibitz.games.shogi.notation import FILES, PIECE_NAMES, PIECES, RANKS, square

_NAMES = PIECES | {"飛車": "R", "香車": "L", "桂馬": "N", "と金": "+P", "王様": "K"}
_ASCII = str.maketrans(f"０{FILES}☗▼☖▽〜", "0123456789▲▲△△～")

PIECE = "(?:成[香桂銀]|と金|飛車|香車|桂馬|王様|[竜龍](?!王)|[歩香桂銀金角飛玉馬])"
SQUARE = f"(?<![0-9])[1-9][{RANKS}]"
SIDE = "(?:先手|後手|[上下]手(?![いくにな]))"
# What follows a word that is simply asserted.
STATED = (
    r"(?:です|でした|だ(?![ろとっ])|だった(?!ら)|である"
    r"|[にと]な(?:った(?!ら)|る|り|って)|[。！!」）)\n]|$)"
)


def plain(text: str) -> str:
    """The same text, offset for offset, with one way to write each digit and mark."""
    return text.translate(_ASCII)


def piece_of(name: str) -> str:
    return _NAMES[name]


def pieces_of(names: str) -> list[str]:
    """The pieces of a compound such as 飛車金."""
    return [_NAMES[name] for name in re.findall(PIECE, names)]


def square_of(name: str) -> str:
    return square(name[0], name[1])


def is_first(side: str) -> bool:
    return side[0] in "先下▲"


def base(piece: str) -> str:
    return piece[-1].upper()


def is_called(piece: str, named: str) -> bool:
    """Writers call a promoted piece by its old name too."""
    return named in (piece.upper(), base(piece))


def piece_name(piece: str) -> str:
    return "と金" if piece.upper() == "+P" else PIECE_NAMES[piece.upper()]


def side_name(first: bool) -> str:
    return "先手" if first else "後手"


def side_key(first: bool) -> str:
    return "first" if first else "second"
