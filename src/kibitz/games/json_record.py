"""Records as JSON Lines, one object a game."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from kibitz.errors import InputError, KibitzError
from kibitz.games.chess.tags import start_board
from kibitz.games.limits import MAX_COMMENT, MAX_LINE, MAX_NESTING, MAX_PLIES
from kibitz.games.position import IllegalMoveError, Position
from kibitz.games.record import Move, Record
from kibitz.games.rules import RULES, start_of

T = TypeVar("T")

JSON_START = re.compile(r'\s*\{\s*"\w+"\s*:')
_OPTIONAL_TEXTS = ("preface", "time", "end", "end_comment")
# What belongs to the other game, so that PGN or KIF has no place for it.
_FOREIGN = {"chess": ("time", "end", "end_comment"), "shogi": ("nags",)}
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}
log = logging.getLogger(__name__)


def to_json(record: Record) -> dict[str, Any]:
    return {
        "game": record.game,
        "headers": dict(record.headers),
        "start": record.start,
        "comment": record.comment,
        "moves": _line_to_json(record.moves),
    }


def _line_to_json(line: list[Move]) -> list[dict[str, Any]]:
    return [_move_to_json(move) for move in line]


def _move_to_json(move: Move) -> dict[str, Any]:
    variations = list(map(_line_to_json, move.variations))
    fields: dict[str, Any] = {"move": move.move, "comment": move.said, "variations": variations}
    if move.nags:
        fields["nags"] = list(move.nags)
    if move.preface or move.time or move.end or move.end_comment:
        fields |= {key: text for key in _OPTIONAL_TEXTS if (text := getattr(move, key))}
    return fields


def json_line(game: dict[str, Any]) -> str:
    # Some readers end a line at these characters, or drop them.
    text = json.dumps(game, ensure_ascii=False)
    return re.sub("[\x85\u2028\u2029\ufeff]", lambda c: f"\\u{ord(c[0]):04x}", text) + "\n"


def read_json(lines: Iterable[str], origin: str) -> Iterator[Record | InputError]:
    """Each game, replayed; or the error that keeps it out. Further keys are ignored."""
    for number, (line, text) in enumerate(_objects(lines), 1):
        reader = _Reader()
        try:
            record = reader.record(json.loads(text))
        except json.JSONDecodeError as error:
            cause = f"invalid JSON: {error.msg}, column {error.colno}"
            yield InputError(origin, f"game {number}: {cause}", line + error.lineno - 1)
        except RecursionError:
            cause = f"variations nest deeper than the limit of {MAX_NESTING}"
            yield InputError(origin, f"game {number}: {cause}", line)
        except (KibitzError, ValueError) as error:
            yield InputError(origin, f"game {number}: {error}", line)
        else:
            if foreign := [key for key in _FOREIGN[record.game] if key in reader.used]:
                cause = f"game {number}: only JSON keeps a {record.game} move's {foreign[0]!r}"
                log.warning("%s", InputError(origin, cause, line))
            yield record


def _objects(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each object's text and first line. One that `jq` has indented runs from `{` to `}`."""
    held: list[str] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        if not held:
            first, size = number, 0
        if held or line.strip():
            held.append(line)
            size += len(line) + 1
            if held[0].rstrip() != "{" or line.rstrip() == "}" or size > MAX_LINE:
                yield first, "\n".join(held)
                held = []
    if held:
        yield first, "\n".join(held)


def _field(fields: object, key: str, kind: type[T], required: bool = False) -> T:
    if not isinstance(fields, dict):
        raise KibitzError(f"expected an object with the key {key!r}")
    value = fields.get(key, None if required else kind())
    if not isinstance(value, kind):
        raise KibitzError(f"{key!r} must be {_KINDS[kind]}")
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which no file can hold
        if len(value) > MAX_COMMENT:
            raise KibitzError(f"{key!r} is longer than the limit of {MAX_COMMENT:,} characters")
    return value


class _Reader:
    """Checks one game's types and limits, and then its moves."""

    def __init__(self) -> None:
        self.plies = 0
        self.used: set[str] = set()  # the optional keys that have a value

    def record(self, fields: object) -> Record:
        game = _field(fields, "game", str, required=True)
        if game not in RULES:
            raise KibitzError(f"'game' must be {' or '.join(RULES)}")
        tags = _field(fields, "headers", dict)
        "".join(tags).encode()
        headers = {name: _field(tags, name, str) for name in tags}
        start = _field(fields, "start", str) or headers.get("FEN") or RULES[game].initial
        if game == "chess":
            probe = headers | {"FEN": start}
            start = board.fen() if (board := start_board(probe)) else start
            headers |= {"Variant": probe["Variant"]} if "Variant" in probe else {}
        moves = self._line(_field(fields, "moves", list, required=True), 0)
        record = Record(game, start, headers, _field(fields, "comment", str), moves)
        _replay(moves, start_of(record))
        return record

    def _line(self, line: object, depth: int) -> list[Move]:
        if not isinstance(line, list) or (depth and not line):
            raise KibitzError("a variation must be a list of moves")
        if depth > MAX_NESTING:
            raise KibitzError(f"variations nest deeper than the limit of {MAX_NESTING}")
        self.plies += len(line)
        if self.plies > MAX_PLIES:
            raise KibitzError(f"the game has more than the limit of {MAX_PLIES:,} plies")
        return [self._move(fields, depth) for fields in line]

    def _move(self, fields: object, depth: int) -> Move:
        move = Move(_field(fields, "move", str, required=True), _field(fields, "comment", str))
        move.variations = [self._line(v, depth + 1) for v in _field(fields, "variations", list)]
        move.nags = _field(fields, "nags", list)
        if not all(type(nag) is int and 0 <= nag < 1000 for nag in move.nags):
            raise KibitzError("'nags' must be numbers from 0 to 999")
        for key in _OPTIONAL_TEXTS:
            setattr(move, key, _field(fields, key, str))
        if move.end_comment and f"\n{move.comment}".endswith(f"\n{move.end_comment}"):
            move.comment = move.comment.removesuffix(move.end_comment).removesuffix("\n")
        self.used.update(key for key in ("nags", *_OPTIONAL_TEXTS) if getattr(move, key))
        return move


def _replay(line: list[Move], position: Position) -> None:
    for move in line:
        for variation in move.variations:
            _replay(variation, position)
        try:
            position = position.play(move.move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"ply {position.ply + 1}: {error}") from None
