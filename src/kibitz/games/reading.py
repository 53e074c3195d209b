"""Reads game records of any format, which is told by content and never by name."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from kibitz.encoding import read_lines
from kibitz.errors import InputError
from kibitz.games.chess.pgn_reader import read_pgn
from kibitz.games.chess.pgn_syntax import GAME_START
from kibitz.games.json_record import JSON_START, read_json
from kibitz.games.record import Record
from kibitz.games.shogi import formats as shogi

COMPRESSED = (".gz", ".bz2", ".zst")
_SUFFIXES = (".pgn", ".kif", ".kifu", ".ki2", ".ki2u", ".csa")
_HEAD_LINES, _HEAD_CHARACTERS = 1000, 2**17
log = logging.getLogger(__name__)


class Source(NamedTuple):
    """An open input. In place of each bad game comes the error that names it."""

    format: str  # pgn, kif, ki2, csa or json
    games: Iterator[Record | InputError]


def read_file(path: Path, origin: str | None = None) -> Iterator[Record | InputError]:
    """The file's games, one at a time. A file without any yields one error."""
    with open_file(path, origin) as source:
        yield from source.games


@contextmanager
def open_file(path: Path, origin: str | None = None) -> Iterator[Source]:
    origin = origin or str(path)
    with ExitStack() as stack:
        try:
            source = read_stream(stack.enter_context(path.open("rb")), origin)
        except OSError as error:
            source = Source("pgn", iter([InputError(origin, error.strerror or str(error))]))
        yield source


def read_stream(stream: IO[bytes], origin: str) -> Source:
    head, lines = _peek(read_lines(stream, origin))
    format = _detect(head) or "pgn"  # whose reader looks further for a game
    if format in ("pgn", "json"):
        games = (read_pgn if format == "pgn" else read_json)(lines, origin)
    else:
        games = shogi.read(format, lines, origin)
    return Source(format, _never_silent(games, origin))


def record_files(folder: Path) -> list[Path]:
    """The records in a folder and its subfolders, sorted. Hidden files are left out."""
    files = sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    )
    records = [path for path in files if is_record(path)]
    if others := sorted(set(files) - set(records)):
        more = f" and {len(others) - 1:,} more" if others[1:] else ""
        log.info("%s: not game records, so left out: %s%s", folder, others[0].name, more)
    return records


def is_record(path: Path) -> bool:
    """Whether a file is named like a record, or else begins like one."""
    if uncompressed(path).suffix.lower() in _SUFFIXES:
        return True
    try:
        with path.open("rb") as stream:
            head, _ = _peek(read_lines(stream, str(path)))
    except OSError:
        return True  # so that reading it reports the cause
    format = _detect(head)
    return format is not None and (format != "json" or '"game"' in "".join(head))


def uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


def _detect(head: list[str]) -> str | None:
    text = "\n".join(head)
    if GAME_START.match(text.lstrip()):
        return "pgn"
    if JSON_START.match(text):
        return "json"
    tagged = any(line.startswith("[") and GAME_START.match(line) for line in head)
    return shogi.detect(head) or ("pgn" if tagged else None)


def _peek(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The first lines that are not blank, and all the lines again."""
    seen: list[str] = []
    size = 0
    try:
        for line in lines:
            seen.append(line)
            size += len(line) + 1
            if size > _HEAD_CHARACTERS:
                break
    except InputError as error:
        lines = _failing(error)
    head = [line[:_HEAD_CHARACTERS] for line in seen if line.strip()]
    return head[:_HEAD_LINES], chain(seen, lines)


def _failing(error: InputError) -> Iterator[str]:
    yield from ()
    raise error


def _never_silent(
    games: Iterator[Record | InputError], origin: str
) -> Iterator[Record | InputError]:
    game = None
    try:
        for game in games:
            yield game
    except InputError as error:
        yield error
    else:
        if game is None:
            yield InputError(
                origin, "no game found: this is not PGN, KIF, KI2, CSA or JSON Lines", 1
            )
