"""Writes KIF in the shape that ShogiHome and Kifu for Windows give it."""

import re
from collections.abc import Iterator

from kibitz.errors import KibitzError
from kibitz.games.record import PASS, Move, Record
from kibitz.games.shogi.builder import BOOKMARK, HANDICAP
from kibitz.games.shogi.diagram import draw
from kibitz.games.shogi.endings import is_result, result_of
from kibitz.games.shogi.kif_lines import FLIPPED, Kind, classify
from kibitz.games.shogi.kif_reader import tidy_time
from kibitz.games.shogi.notation import PIECE_NAMES, square_name
from kibitz.games.shogi.position import ShogiPosition
from kibitz.games.shogi.setups import EVEN, Setup, handicap_of

_LINE_END = re.compile(r"\r\n|\r|\n")
_MOVE_COLUMNS = 12


def write_kif(record: Record) -> str:
    """The text of a KIF file that declares UTF-8. Lines end in LF."""
    lines = ["#KIF version=2.0 encoding=UTF-8", *_Writer(record).lines()]
    return "".join(f"{line}\n" for line in lines)


class _Writer:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.start = Setup.of(ShogiPosition.from_fen(record.start)).position()
        handicapped = handicap_of(self.start.fen) not in (EVEN, None) or "下手" in record.headers
        self.sides = ("下手", "上手") if handicapped else ("先手", "後手")
        self.bookmarks: dict[str, list[str]] = {}
        for key, value in record.headers.items():
            if key.startswith(BOOKMARK) and not _LINE_END.search(key):
                for sfen in value.split("\n"):
                    self.bookmarks.setdefault(sfen, []).append(key)

    def lines(self) -> Iterator[str]:
        yield from self._head()
        yield "手数----指手---------消費時間--"
        yield from _starred(self.record.comment)
        yield from self.bookmarks.pop(self.start.fen, [])
        # The latest line that reaches a move is the one that a 変化 block alters, so the blocks
        # of later moves come first, each followed by its own.
        waiting = [(self.start, self.record.moves, list[list[Move]]())]
        while waiting:
            position, moves, siblings = waiting.pop()
            if moves is not self.record.moves:
                yield from ("", f"変化：{position.ply + 1}手")
            for move in moves:
                others = [line for line in (*move.variations, *siblings) if line]
                if others:
                    waiting.append((position, others[0], others[1:]))
                yield from _starred(move.preface)
                yield _numbered(position, _move_text(position, move.move), move.time, bool(others))
                position, siblings = position.play(move.move), []
                yield from _starred(move.comment)
                yield from self.bookmarks.pop(position.fen, [])
            if moves:
                yield from self._ending(position, moves[-1])
        for sfen, keys in self.bookmarks.items():
            raise KibitzError(f"the bookmark {keys[0]!r} is on no position of the game: {sfen!r}")

    def _head(self) -> Iterator[str]:
        headers, name = self.record.headers, handicap_of(self.start.fen)
        for key, values in headers.items():
            if not key.startswith(BOOKMARK) or _LINE_END.search(key):
                yield from (_header(key, value) for value in _LINE_END.split(values))
        if name and HANDICAP not in headers:
            yield _header(HANDICAP, name)
        if not name or headers.get(HANDICAP, name) != name:
            yield from draw(self.start)

    def _ending(self, position: ShogiPosition, last: Move) -> Iterator[str]:
        if not last.end:
            yield from _starred(last.end_comment)
            return
        mover, other = self.sides if position.first_to_move else self.sides[::-1]
        closing = f"まで{position.ply}手で{result_of(last.end, mover, other)}"
        numbered = _numbered(position, last.end)
        kind, line = classify(numbered)
        comment = _starred(last.end_comment)
        if kind is Kind.NUMBERED and line["word"] == last.end and not is_result(last.end):
            # A kept closing sentence says otherwise: a player may resign out of turn.
            needless = " " in last.end or any(text.startswith("*まで") for text in comment)
            yield from (numbered, *comment, *([] if needless else [closing]))
        elif re.search(r"\s", last.end):
            raise KibitzError(f"KIF cannot hold the end word {last.end!r}")
        else:
            yield from (closing, *comment)


def _header(key: str, value: str) -> str:
    text = key if (key, value) == (FLIPPED, "") else f"{key}：{value}"
    kind, line = classify(text)
    if kind is not Kind.HEADER or line["key"] != key or _LINE_END.search(key):
        raise KibitzError(f"KIF cannot hold a header named {key!r}")
    return text


def _starred(comment: str) -> list[str]:
    return [f"*{line}" for line in _LINE_END.split(comment)] if comment else []


def _move_text(position: ShogiPosition, move: str) -> str:
    if move == PASS:
        return "パス"
    to = "同　" if move[2:4] == position.last_square else square_name(move[2:4])
    piece = PIECE_NAMES[position.piece_of(move)]
    if move[1] == "*":
        return f"{to}{piece}打"
    return (
        f"{to}{piece}{'成' if move.endswith('+') else ''}({move[0]}{ord(move[1]) - ord('a') + 1})"
    )


def _numbered(position: ShogiPosition, text: str, time: str = "", forks: bool = False) -> str:
    line = f"{position.ply + 1:4} {text}"
    if time:
        columns = sum(1 if char.isascii() else 2 for char in text)
        minutes, colon, rest = tidy_time(time).partition(":")
        line += f"{' ' * (_MOVE_COLUMNS - columns)} ({minutes:>2}{colon}{rest})"
    return f"{line}+" if forks else line
