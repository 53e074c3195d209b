"""Writes PGN. python-chess's exporter deletes `}` from comments, reorders NAGs and adds tags."""

import re
from collections.abc import Iterable, Iterator

import chess

from kibitz.errors import KibitzError
from kibitz.games.chess.pgn_text import RESULTS, TAG_NAME, escape_comment
from kibitz.games.record import PASS, Move, Record

_WIDTH = 79


def write_pgn(record: Record) -> str:
    """One game, and the blank line that follows it."""
    board = chess.Board(record.start, chess960=record.headers.get("Variant") == "Chess960")
    tags = "".join(_tag(*tag) for tag in _headers(record, board).items())
    result = record.headers.get("Result", "*")
    words = [*_comment(record.comment), *_line(record.moves, board)]
    words.append(result if result in RESULTS else "*")
    return (tags and f"{tags}\n") + "".join(_wrapped(words)) + "\n\n"


def _headers(record: Record, start: chess.Board) -> dict[str, str]:
    """The record's own tags, and those without which it would read differently."""
    headers = record.headers
    try:
        stated = chess.Board(headers.get("FEN") or chess.STARTING_FEN, chess960=start.chess960)
    except ValueError:
        stated = chess.Board(None)
    if stated.fen() != start.fen():
        headers = headers | {"SetUp": "1", "FEN": start.fen()}
    return headers if headers or record.moves else {"Result": "*"}


def _tag(name: str, value: str) -> str:
    if not re.fullmatch(TAG_NAME, name):
        raise KibitzError(f"{name!r} cannot be the name of a PGN tag")
    value = re.sub(r"[\r\n]+", " ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]\n'


def _comment(text: str) -> list[str]:
    return [f"{{ {escape_comment(text)} }}"] if text else []


def _line(line: list[Move], board: chess.Board) -> Iterator[str]:
    interrupted = True
    for move in line:
        before = board.copy(stack=False) if move.variations else board
        yield from _comment(move.preface)
        if board.turn == chess.WHITE:
            number = f"{board.fullmove_number}. "
        else:
            number = f"{board.fullmove_number}... " if interrupted or move.preface else ""
        played = chess.Move.null() if move.move == PASS else board.parse_uci(move.move)
        yield number + board.san_and_push(played)
        yield from (f"${nag}" for nag in move.nags)
        yield from _comment(move.comment)
        for variation in move.variations:
            yield "("
            yield from _line(variation, before.copy(stack=False))
            yield ")"
        interrupted = bool(move.comment or move.variations)


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """Lines break between words. A comment is one word, so that its own line breaks survive."""
    column = 0
    for word in words:
        if column:
            fits = column + 1 + len(word.partition("\n")[0]) <= _WIDTH
            yield " " if fits else "\n"
            column = column + 1 if fits else 0
        yield word
        column = len(word.rpartition("\n")[2]) + (0 if "\n" in word else column)
