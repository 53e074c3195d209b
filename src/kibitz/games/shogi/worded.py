"""Shogi moves in Japanese words: 銀を上がる, ７五の歩を取る, 端歩を突く."""

import re
from dataclasses import dataclass

from kibitz.games.expression import WORDS, Expression
from kibitz.games.shogi.notation import FILES, PIECES, RANKS, square
from kibitz.games.shogi.position import ShogiPosition

_NAMES = PIECES | {"飛車": "R", "香車": "L", "桂馬": "N", "と金": "+P", "王様": "K"}
_PIECE = "|".join(sorted(_NAMES.keys() - {"と", "全", "圭", "杏"}, key=lambda name: -len(name)))
_FILE = f"[1-9{FILES}]"
_SQUARE = f"{_FILE}[{RANKS}]"
_VERBS = {
    "takes": "(?:取り返[さしすせ]|[取払][らりるれっわいうえ])",
    "drops": "打[たちつてっ]",
    "promotes": "成[らりるれっ]",
    "advances": "(?:上が[らりるれっ]|上げる?|突[かきくけい]|伸ば[さしすせ]|跳ねる?"
    "|浮[かきくけい]|走[らりるれっ])",
    "retreats": "(?:引[かきくけい]|下が[らりるれっ])",
    "sidesteps": "(?:寄[らりるれっ]|寄せる?|回[らりるれっしす]|振[らりるれっ])",
    "moves": "(?:逃げる?|かわ[さしすせ]|動か[さしすせ])",
}
_WORDS = re.compile(
    rf"""(?:(?P<taker>{_PIECE})で | (?P<early_target>{_SQUARE})[にへ])?
    (?:(?P<square>{_SQUARE})の | (?P<file>{_FILE})筋の | (?P<edge>端)の?)?
    (?<![歩香桂銀金角飛玉馬竜龍成{RANKS}同])(?P<piece>{_PIECE})を
    (?:(?P<target>{_SQUARE})[にへ])?
    (?:{"|".join(f"(?P<{name}>{verb})" for name, verb in _VERBS.items())})
    (?:(?<=[っいし])[たて])?""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ShogiWords(Expression[ShogiPosition]):
    verb: str
    piece: str  # the one that is taken, or else the one that moves
    files: str  # where it stands; empty for anywhere
    rank: str
    target: str | None
    taker: str | None

    def moves(self, position: ShogiPosition) -> list[str]:
        if self.verb == "takes":
            fitting = [
                move
                for at, piece in position.pieces().items()
                if piece.upper() == self.piece and self._is_at(at)
                for move in position.moves_to(at)
                if self.taker in (None, position.piece_of(move))
            ]
        else:
            moves = position.moves_to(self.target) if self.target else position.legal_moves()
            fitting = [move for move in moves if self._describes(move, position)]
        # Words never say 不成, so a piece that may promote does.
        return [move for move in fitting if f"{move}+" not in fitting]

    def _is_at(self, at: str) -> bool:
        return (not self.files or at[0] in self.files) and self.rank in ("", at[1])

    def _describes(self, move: str, position: ShogiPosition) -> bool:
        drops = move[1] == "*"
        if drops != (self.verb == "drops") or position.piece_of(move) != self.piece:
            return False
        advance = (ord(move[1]) - ord(move[3])) * (1 if position.first_to_move else -1)
        ways = {"advances": advance > 0, "retreats": advance < 0, "sidesteps": advance == 0}
        ways["promotes"] = move.endswith("+")
        return self._is_at(move[2:4] if drops else move[:2]) and ways.get(self.verb, True)


def find_worded(text: str) -> list[ShogiWords]:
    return [_read(match) for match in _WORDS.finditer(text)]


def _read(match: re.Match[str]) -> ShogiWords:
    at = square(*match["square"]) if match["square"] else ""
    target = match["target"] or match["early_target"]
    return ShogiWords(
        text=match[0],
        start=match.start(),
        end=match.end(),
        lead=match.start(),
        form=WORDS,
        verb=next(name for name in _VERBS if match[name]),
        piece=_NAMES[match["piece"]],
        files=at[:1] or ("19" if match["edge"] else str(int(match["file"] or 0) or "")),
        rank=at[1:],
        target=square(*target) if target else None,
        taker=_NAMES.get(match["taker"]),
    )
