"""A sentence's words against its facts: the moves, the squares and the length of a mate."""

import json
import re
from collections.abc import Iterator

import chess

from audit.boards import Board, ChessBoard, ShogiBoard
from audit.facts import Json, need
from audit.game import Place
from audit.shogi_scene import piece_on

_SAN = re.compile(
    r"(?<![\w-])(\d+\.(?:\.\.)?)?"
    r"((?:[KQRBN][a-h]?[1-8]?x?|[a-h]x)?[a-h][1-8](?:=[QRBN])?[+#]?|O-O(?:-O)?[+#]?)"
)
_HODGES = re.compile(r"(?<![\w+])(\+?[PLNSGBRK])([1-9][a-i])?([-x*])([1-9][a-i])(\+?)")
_KANJI_MOVE = re.compile(
    r"([▲△])(同\s?|[１-９][一二三四五六七八九])(成?[歩香桂銀金角飛玉と馬龍竜])[右左直上引寄]*(不成|成|打)?"
)
_KANJI = dict(zip("PLNSGBRK", "歩香桂銀金角飛玉", strict=True))
_KANJI |= {"+P": "と", "+L": "成香", "+N": "成桂", "+S": "成銀", "+B": "馬", "+R": "龍"}
_MATE_LENGTH = re.compile(r"mate in (\d+)|(\d+)手(?:詰|で詰)")

Step = tuple[Board, str, str]  # a position, a move in it, and the move before


def check_text(place: Place, sentence: Json) -> int:
    """Returns how many moves it names."""
    text, facts = sentence["text"], sentence["facts"]
    need(facts, "a fact")
    for stated in _MATE_LENGTH.finditer(text):
        plies = [len(fact["line"]) for fact in facts if "mate" in fact["kind"] and "line" in fact]
        lengths = [(n + 1) // 2 for n in plies] if place.game.kind == "chess" else plies
        need(int(stated[1] or stated[2]) in lengths, f"a fact for {stated[0]}")
    steps = list(_steps(place, facts))
    if place.game.kind == "chess":
        return _check_chess(text, steps, json.dumps([f for f in facts if "line" not in f]))
    named = [*_KANJI_MOVE.finditer(text), *_HODGES.finditer(text)]
    need(len(named) >= text.count("▲") + text.count("△"), "moves that can be read")
    for found in named:
        need(any(_is_shogi_move(found, *step) for step in steps), f"{found[0]} in a fact's line")
    return len(named)


def _steps(place: Place, facts: list[Json]) -> Iterator[Step]:
    game = place.game
    led_to = {board.key: move for board, move in zip(game.boards[1:], game.moves, strict=True)}
    for fact in facts:
        for ply in fact.get("plies", ()):
            yield game.boards[ply - 1], game.moves[ply - 1], ["", *game.moves][ply - 1]
        if "line" in fact:
            boards, line = place.board(fact["fen"]).along(fact["line"]), fact["line"]
            yield from zip(boards, line, [led_to.get(boards[0].key, ""), *line], strict=False)


def _check_chess(text: str, steps: list[Step], described: str) -> int:
    written = set()
    for board, move, _ in steps:
        assert isinstance(board, ChessBoard)
        san, dots = board.raw.san(chess.Move.from_uci(move)), "." if board.first else "..."
        written |= {san, f"{board.raw.fullmove_number}{dots}{san}"}
    named = [found[0] for found in _SAN.finditer(text)]
    for word in named:
        is_square = len(word) == 2 and word in described
        need(word in written or is_square, f"{word} in a fact")
    return sum(word in written for word in named)


def _is_shogi_move(found: re.Match[str], board: Board, move: str, last: str) -> bool:
    assert isinstance(board, ShogiBoard)
    drop, to, promotes = move[1] == "*", move[2:4], move.endswith("+")
    piece = move[0] if drop else piece_on(board, move[:2]).upper()
    if found.re is _HODGES:
        way = "*" if drop else "x" if board.taken(move) else "-"
        fits = (found[1], found[3], found[4], bool(found[5])) == (piece, way, to, promotes)
        return fits and found[2] in (None, move[:2])
    side, square, name, ending = found.groups()
    spelled = "１２３４５６７８９"[int(to[0]) - 1] + "一二三四五六七八九"[ord(to[1]) - ord("a")]
    return (
        (side == "▲") == board.first
        and (last[2:4] == to if square[0] == "同" else square == spelled)
        and name.replace("竜", "龍") == _KANJI[piece]
        and (ending == "成") == promotes
        and (drop or ending != "打")
    )
