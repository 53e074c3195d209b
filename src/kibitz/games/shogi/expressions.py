"""Shogi moves in prose: `▲７六歩`, `△同銀右`, `35手目☗65歩`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from rsshogi.core import Board
from rsshogi.types import Piece

from kibitz.games.expression import Expression, Obstacle
from kibitz.games.shogi.notation import MOVE, PIECE_NAMES, WrittenMove
from kibitz.games.shogi.position import ShogiPosition

_NUMBER_BEFORE = re.compile(r"(?<!\d)(\d{1,3})手目[のにはで、 　（(]{0,2}$|初手[のにはで、]{0,2}$")
_NUMBER_AFTER = re.compile(r"[（(](\d{1,3})手目[）)]")
_LOOK_BACK = 8
# In 角成功, 歩打開 and 金直後 the last kanji begins another word.
_NEXT_WORD = re.compile(
    "成[功立否算]|打開|直[後前ち接]|生[きかじ]|入[手れっりら]|行[きくっわ]|上[記述]|[左右][辺側]"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ShogiExpression(Expression[ShogiPosition]):
    written: WrittenMove
    recaptures: bool = False

    def moves(self, position: ShogiPosition) -> list[str]:
        return self.written.moves(position)

    def could_be(self, move: str) -> bool:
        return self.written.to in (None, move[2:4])

    def stands(self, position: ShogiPosition) -> bool:
        return position.pieces().get(self.written.to or "", "").upper() == self.written.piece

    def marks(self, before: ShogiPosition, after: ShogiPosition) -> Iterator[str]:
        if self.recaptures and before.last_square != after.last_square:
            yield "false capture"

    def typos(self) -> Iterator[Self]:
        written = self.written
        slips = [replace(written, first=not written.first)] if written.first is not None else []
        slips += [replace(written, action=action, way="") for action in ("", "成", "打")]
        if written.to:
            file, rank = int(written.to[0]), ord(written.to[1]) - ord("a") + 1
            nearby = [(rank, file), (10 - file, 10 - rank), (10 - file, rank), (file, 10 - rank)]
            nearby += [(file, rank + step) for step in (-1, 1)]
            nearby += [(file + step, rank) for step in (-1, 1)]
            squares = [f"{f}{chr(ord('a') + r - 1)}" for f, r in nearby if 0 < f < 10 > r > 0]
            slips += [replace(written, to=to) for to in squares]
        slips += [replace(written, piece=piece) for piece in PIECE_NAMES]
        return (replace(self, written=slip) for slip in slips if slip != written)

    def obstacle(self, position: ShogiPosition) -> Obstacle | None:
        written = replace(self.written, to=self.written.to or position.last_square)
        if self.moves(position) or self.first not in (None, position.first_to_move):
            return None
        if written.moves(_without_king(position)):
            return "check"
        droppable = written.piece[0] not in "+K" and not written.way and written.action in "打"
        if droppable and written.to and written.to not in position.pieces():
            return "rule" if written.piece in position.hand(position.first_to_move) else "hand"
        return None


def _without_king(position: ShogiPosition) -> ShogiPosition:
    state = position.board.to_position_state()
    for square, piece in position.board.iter_pieces():
        if str(piece) == ("K" if position.first_to_move else "k"):
            state.set_piece(square, Piece(0))
    return ShogiPosition(Board(state.to_sfen()))


def find_expressions(text: str) -> list[ShogiExpression]:
    """Every move. Where a writer uses ▲ and △, ８四飛 without one is a piece on its square."""
    found: list[ShogiExpression] = []
    matches = [_without_next_word(match) for match in MOVE.finditer(text)]
    marks_moves = any(match["mark"] for match in matches)
    for match in matches:
        start, end = match.span()
        continues = found and found[-1].end == start
        if not (match["mark"] or continues) and (marks_moves or text[start - 1 : start].isdigit()):
            continue
        before = _NUMBER_BEFORE.search(text, max(0, start - _LOOK_BACK), start)
        numbered = before or _NUMBER_AFTER.match(text, end)
        written = WrittenMove.of(match)
        plain = written.to and not (written.way or written.action or "同" in match[0])
        found.append(
            ShogiExpression(
                text=match[0],
                start=start,
                end=end,
                lead=before.start() if before else start,
                first=written.first,
                number=int(numbered[1] or 1) if numbered else None,
                form="move" if match["mark"] else "square" if plain else "piece",
                written=written,
                recaptures="同" in match[0],
            )
        )
    return found


def _without_next_word(match: re.Match[str]) -> re.Match[str]:
    for at in range(match.end("piece"), match.end()):
        if _NEXT_WORD.match(match.string, at):
            return MOVE.match(match.string, match.start(), at) or match
    return match
