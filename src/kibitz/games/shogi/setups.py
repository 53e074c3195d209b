"""Start positions: the named handicaps, and positions given piece by piece."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from kibitz.games.position import InvalidPositionError
from kibitz.games.record import PASS
from kibitz.games.shogi.notation import PIECE_NAMES
from kibitz.games.shogi.position import ShogiPosition

ROWS = [[f"{file}{rank}" for file in "987654321"] for rank in "abcdefghi"]
FULL_SET = Counter(R=2, B=2, G=4, S=4, N=4, L=4, P=18, K=2)
EVEN = "平手"
# The squares that the giver of each handicap leaves empty.
HANDICAPS = {
    EVEN: "",
    "香落ち": "1a",
    "右香落ち": "9a",
    "角落ち": "2b",
    "飛車落ち": "8b",
    "飛香落ち": "8b 1a",
    "二枚落ち": "8b 2b",
    "四枚落ち": "8b 2b 1a 9a",
    "六枚落ち": "8b 2b 1a 9a 2a 8a",
    "八枚落ち": "8b 2b 1a 9a 2a 8a 3a 7a",
    "十枚落ち": "8b 2b 1a 9a 2a 8a 3a 7a 4a 6a",
}
_ALL_BUT_THE_KING = " ".join([HANDICAPS["十枚落ち"], *ROWS[2]])
_THREE_PAWNS = "歩三兵"
# Not every program knows these by name, so they are written with a diagram.
RARE_HANDICAPS = {
    "左香落ち": "1a",
    "両香落ち": "1a 9a",
    "飛落ち": "8b",
    "飛車香落ち": "8b 1a",
    "飛車角落ち": "8b 2b",
    "三枚落ち": "8b 2b 1a",
    "五枚落ち": "8b 2b 1a 9a 8a",
    "右五枚落ち": "8b 2b 1a 9a 8a",
    "左五枚落ち": "8b 2b 1a 9a 2a",
    "左七枚落ち": "8b 2b 1a 9a 2a 8a 3a",
    "右七枚落ち": "8b 2b 1a 9a 2a 8a 7a",
    "定先": "",
    "トンボ＋桂香": "3a 7a 4a 6a",
    "トンボ＋香": "2a 8a 3a 7a 4a 6a",
    "トンボ": "1a 9a 2a 8a 3a 7a 4a 6a",
    "裸玉": _ALL_BUT_THE_KING,
    _THREE_PAWNS: _ALL_BUT_THE_KING,
}
NUMERALS = ["", *"一二三四五六七八九十", *(f"十{digit}" for digit in "一二三四五六七八")]


@dataclass(slots=True)
class Setup:
    """A position being put together. Pieces are SFEN's: upper case for sente."""

    board: dict[str, str] = field(default_factory=dict)
    hands: Counter[str] = field(default_factory=Counter)
    first_to_move: bool = True
    moves_played: int = 0

    @classmethod
    def named(cls, handicap: str) -> Self:
        if (removed := _removed(handicap)) is None:
            raise InvalidPositionError(
                f"手合割 {handicap} is no handicap of standard shogi, and there is no board diagram"
            )
        setup = cls.of(ShogiPosition.from_fen(ShogiPosition.initial))
        given = [setup.board.pop(square).upper() for square in removed.split()]
        if handicap.endswith("得"):  # 角得: the receiver holds the pieces too
            setup.hands.update(given)
        elif handicap == _THREE_PAWNS:
            setup.hands["p"] = 3
        setup.first_to_move = not given
        return setup

    @classmethod
    def of(cls, position: ShogiPosition) -> Self:
        hands = Counter(position.hand(True))
        hands.update({piece.lower(): count for piece, count in position.hand(False).items()})
        return cls(position.pieces(), hands, position.first_to_move, max(position.number - 1, 0))

    def unused(self) -> Counter[str]:
        """The pieces of a full set that are neither on the board nor in a hand."""
        unused = FULL_SET.copy()
        unused.subtract(piece[-1].upper() for piece in self.board.values())
        for piece, count in self.hands.items():
            unused[piece.upper()] -= count
        return unused

    def position(self) -> ShogiPosition:
        """The position. A king may be missing, as in a mating problem."""
        for piece, count in self.unused().items():
            if count < 0:
                raise InvalidPositionError(f"the start position has too many {PIECE_NAMES[piece]}")
        if any(list(self.board.values()).count(king) > 1 for king in "Kk"):
            raise InvalidPositionError("one side has two kings in the start position")
        position = ShogiPosition.from_fen(self._sfen())
        if not position.in_check and position.play(PASS).in_check:
            raise InvalidPositionError("the side that is not to move starts in check")
        return position

    def _sfen(self) -> str:
        rows = "/".join("".join(self.board.get(square, ".") for square in row) for row in ROWS)
        squares = re.sub(r"\.+", lambda gap: str(len(gap[0])), rows)
        hands = "".join(piece * count for piece, count in self.hands.items()) or "-"
        return f"{squares} {'b' if self.first_to_move else 'w'} {hands} {self.moves_played + 1}"


def _removed(handicap: str) -> str | None:
    name = re.sub(r"[落得]$", "落ち", handicap).replace("+", "＋")
    name = re.sub(r"(10|[2-8２-８])(?=枚)", lambda digits: NUMERALS[int(digits[0])], name)
    return (HANDICAPS | RARE_HANDICAPS).get(name)


def giver_starts(handicap: str) -> bool:
    """Whether this names a handicap, whose giver moves first."""
    return bool(_removed(handicap))


_NAMES = {Setup.named(name).position().fen: name for name in HANDICAPS}


def handicap_of(sfen: str) -> str | None:
    """The name by which every program knows this start position, if it has one."""
    return _NAMES.get(sfen)
