"""Reads CSA, the format of computer shogi, into KIF's terms."""

import re
from collections.abc import Iterable, Iterator

from kibitz.games.record import Record
from kibitz.games.shogi.builder import Builder, RecordError, clock
from kibitz.games.shogi.joined import Role, Statement
from kibitz.games.shogi.notation import square
from kibitz.games.shogi.setups import EVEN, ROWS, Setup

_PIECES = {
    "FU": "P", "KY": "L", "KE": "N", "GI": "S", "KI": "G", "KA": "B", "HI": "R", "OU": "K",
    "TO": "+P", "NY": "+L", "NK": "+N", "NG": "+S", "UM": "+B", "RY": "+R",
}  # fmt: skip
_KEYS = {
    "N+": "先手", "N-": "後手", "EVENT": "棋戦", "SITE": "場所", "START_TIME": "開始日時",
    "END_TIME": "終了日時", "TIME_LIMIT": "持ち時間", "OPENING": "戦型", "NOTE": "備考",
}  # fmt: skip
_END_WORDS = {
    "TORYO": "投了", "CHUDAN": "中断", "SENNICHITE": "千日手", "TIME_UP": "切れ負け",
    "ILLEGAL_MOVE": "反則負け", "JISHOGI": "持将棋", "KACHI": "入玉勝ち", "HIKIWAKE": "引き分け",
    "MAX_MOVES": "最大手数", "MATTA": "待った", "TSUMI": "詰み", "FUZUMI": "不詰",
    "ERROR": "エラー", "OUTE_SENNICHITE": "反則勝ち", "TIMEOUT": "切れ負け",
}  # fmt: skip
# floodgate may give a game's end in this comment alone. Sente's fate comes first.
_SUMMARY = re.compile(
    r"'summary:(?:(?P<late>time up)|illegal.*?|uchifuzume|oute_\w+):[^:]* (?P<fate>win|lose):"
)
_PIECE = "|".join(_PIECES)
_MOVE = re.compile(rf"([+-])(00|[1-9]{{2}})([1-9]{{2}})({_PIECE})")
_PLACED = re.compile(rf"(00|[1-9]{{2}})({_PIECE}|AL)")
_CELL = re.compile(rf"\*|([+-])({_PIECE})")
_ENCODING = re.compile(r"'\s*(CSA )?encoding=", re.IGNORECASE)
_VERSION = re.compile(r"V\d+(\.\d+)?")
_SERVER = "'Shogi Quest"
CSA_LINE = re.compile(
    rf"""{_VERSION.pattern}$ | N[+-] | \$[A-Z_]+: | PI(\d\d[A-Z]{{2}})*$ | P[1-9]\ ?[-+*]
    | {_MOVE.pattern} | '(CSA\ )?encoding= | {re.escape(_SERVER)}$""",
    re.VERBOSE,
)
# Where a file without a last line end runs into the next.
_SEAM = re.compile(r"^([-+%T][-+\w,]+?)(?=V\d(?:\.\d)?$|N\+)")


def statements(lines: Iterable[tuple[int, str]]) -> Iterator[Statement]:
    ended = False
    for number, line in lines:
        for text in _split(_SEAM.sub(r"\1,", line.strip("\ufeff"))):
            if text == "/":
                role = Role.SEPARATES
            elif text[0] in "VNP" or _ENCODING.match(text):
                role = Role.OPENS
            elif text[0] == "$" or text.rstrip() == _SERVER:
                role = Role.HEADER
            elif text[0] == "%" or _MOVE.fullmatch(text):
                role = Role.RESTARTS if ended and text[0] != "%" else Role.PLAYS
                ended = text[0] == "%"
            else:
                role = Role.PLAYS if text in "+-" else Role.REMARK
                ended = ended and role is Role.REMARK
            yield number, role, text


def _split(line: str) -> Iterator[str]:
    """A line's statements. A name, a header or a comment runs to its end, commas and all."""
    for match in re.finditer(r"\s*(?:(?P<free>(?:[$']|[Nn][+-]).*)|(?P<code>[^,']+))", line):
        if free := match["free"]:
            yield free[0].upper() + free[1:]
        elif code := "".join(match["code"].upper().split()):
            yield code


class CsaReader:
    def __init__(self) -> None:
        self.game = Builder()
        self.setup = Setup()
        self.rows: set[int] = set()
        self.seconds = {True: 0, False: 0}  # used so far, by sente and by gote

    @property
    def place(self) -> str:
        return f"move {self.game.ply + 1}" if self.game.started else "header"

    def take(self, number: int, text: str) -> None:
        if _VERSION.fullmatch(text) or _ENCODING.match(text):
            return
        if text[0] == "'":
            self._comment(text)
        elif text[:2] in ("N+", "N-"):
            self.game.header(_KEYS[text[:2]], text[2:].strip())
        elif header := re.fullmatch(r"\$([A-Za-z_][\w+-]{0,39}):(.*)", text):
            self.game.header(_KEYS.get(header[1].upper(), header[1]), header[2].strip())
        elif text[0] == "P":
            self._place(text)
        elif text in ("+", "-") and not self.game.started:
            self._start(text == "+")
        elif move := _MOVE.fullmatch(text):
            self._start(move[1] == "+")
            self._play(move, number)
        elif (time := re.fullmatch(r"T(\d{1,7})(\.\d*)?", text)) and self.game.started:
            self._time(int(time[1]))
        elif end := re.fullmatch(r"%([+-]?)([A-Z][A-Z_]{1,29})", text):
            self._start(self.setup.first_to_move)
            self._end(*end.groups())
        else:
            raise RecordError(f"cannot read {text[:60]}")

    def finish(self) -> Record:
        if not (self.game.started or self.setup.board):
            raise RecordError("no moves and no position found")
        self._start(self.setup.first_to_move)
        return self.game.finish()

    def _comment(self, text: str) -> None:
        summary = _SUMMARY.match(text)
        if summary and self.game.started and not self.game.ended:
            loser = "+" if summary["fate"] == "lose" else "-"
            self._end(*(("", "TIME_UP") if summary["late"] else (loser, "ILLEGAL_ACTION")))
        self.game.comment(text[1:].removeprefix("*"))

    def _place(self, text: str) -> None:
        kind, body = text[1:2], text[2:].removesuffix(".")  # a dot may guard a row's last space
        cells, placed = _CELL.findall(body), _PLACED.findall(body)
        if kind and kind in "123456789" and len(cells) == len(ROWS) and not _CELL.sub("", body):
            self._row(int(kind), cells)
        elif kind not in ("I", "+", "-") or _PLACED.sub("", body):
            raise RecordError(f"cannot read {text[:60]}")
        elif kind == "I":
            self.setup = Setup.named(EVEN)
            for at, code in placed:
                if at == "00" or self.setup.board.pop(square(*at), "").upper() != _PIECES.get(code):
                    raise RecordError(f"there is no {at}{code} to remove")
        else:
            for at, code in placed:
                self._put(kind, at, code)

    def _row(self, rank: int, cells: list[tuple[str, str]]) -> None:
        if rank in self.rows:
            raise RecordError(f"row P{rank} is given twice")
        self.rows.add(rank)
        for at, (side, code) in zip(ROWS[rank - 1], cells, strict=True):
            self.setup.board.pop(at, None)
            if code:
                self.setup.board[at] = _owned(side, _PIECES[code])

    def _put(self, side: str, at: str, code: str) -> None:
        if (at, code) == ("00", "AL"):
            rest = (+self.setup.unused()).elements()
            self.setup.hands.update(_owned(side, piece) for piece in rest if piece != "K")
        elif at == "00" and _PIECES[code] in "RBGSNLP":
            self.setup.hands[_owned(side, _PIECES[code])] += 1
        elif at != "00" and code != "AL" and square(*at) not in self.setup.board:
            self.setup.board[square(*at)] = _owned(side, _PIECES[code])
        else:
            raise RecordError(f"{at}{code} cannot be placed")

    def _start(self, first_to_move: bool) -> None:
        if self.game.started:
            return
        if 0 < len(self.rows) < len(ROWS):
            raise RecordError(f"the board has {len(self.rows)} rows, not 9")
        if not (self.setup.board or self.rows):
            self.setup.board = Setup.named(EVEN).board
        self.setup.first_to_move = first_to_move
        self.game.start(self.setup.position())

    def _play(self, written: re.Match[str], line: int) -> None:
        side, origin, to, code = written.groups()
        position, piece = self.game.position, _PIECES[code]
        stem = (f"{piece}*" if origin == "00" else square(*origin)) + square(*to)
        fitting = [
            move
            for move in position.moves_to(square(*to))
            if move[:4] == stem and move[4:] + position.piece_of(move) == piece
        ]
        if fitting and (side == "+") == position.first_to_move and not self.game.fouled:
            self.game.play(fitting[0])
        else:
            error = RecordError(f"{self.place}: {written[0]} is illegal", line)
            self.game.play_illegal(written[0], error)

    def _time(self, seconds: int) -> None:
        if self.game.ended or self.game.fouled or not self.game.record.moves:
            return
        mover = not self.game.position.first_to_move
        self.seconds[mover] += seconds
        self.game.record.moves[-1].time = clock(seconds, self.seconds[mover])

    def _end(self, offender: str, code: str) -> None:
        if offender:
            mover_lost = (offender == "+") == self.game.position.first_to_move
            word = "反則負け" if mover_lost else "反則勝ち"
        else:
            word = _END_WORDS.get(code, code.replace("_", " ").strip())
        self.game.end(word)


def _owned(side: str, piece: str) -> str:
    return piece if side == "+" else piece.lower()
