"""Games annotated at gameknot.com, and the official split of Jhamtani et al. (2018)."""

import io
import json
import pickle
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

from rust_pgn_reader_python_binding import parse_game

from kibitz.corpora.raw import RawFile
from kibitz.encoding import decode
from kibitz.errors import InputError
from kibitz.games.limits import MAX_COMMENT, MAX_PLIES

_SPLIT_LISTS = {f"{split}_links.p": split for split in ("train", "valid", "test")}
_CRAWLER_FILES = {*_SPLIT_LISTS, "saved_links.p", "extra_pages.p"}
_GAME_NUMBER = re.compile(r"[?&]gm=0*([0-9]+)")
_MOVE_NUMBER = re.compile(r"\s*([0-9]{1,4})\s*\.(\.\.)?")
_NOT_A_MOVE = re.compile(r"[0-9]+\s*\.+|e\.p\.[+#]?")
_LONGEST_CAUSE = 300  # characters; it may quote the file


@dataclass(frozen=True)
class Entry:
    """Some moves, and the comment that follows the last of them."""

    ply: int
    span: int
    text: str


@dataclass(frozen=True)
class AnnotatedGame:
    number: str  # what follows `gm=` in its address
    headers: dict[str, str]
    moves: list[str]  # UCI
    entries: list[Entry]


def is_game(file: RawFile) -> bool:
    return file.name.lower().endswith(".json")  # one is named just `.json`, and has no suffix


def is_crawler_file(file: RawFile) -> bool:
    return _base_name(file) in _CRAWLER_FILES


def read_game(file: RawFile) -> AnnotatedGame:
    """Read one JSON file, and replay its moves."""
    try:
        return _game(json.loads(decode(file.path.read_bytes(), file.name)))
    except json.JSONDecodeError as error:
        raise InputError(file.name, f"not JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(file.name, _storable(str(error)[:_LONGEST_CAUSE])) from None


def _game(page: object) -> AnnotatedGame:
    match page:
        case dict({"moves": dict(comments), "url": str(url)}):
            headers = {key: value for key, value in page.items() if isinstance(value, str)}
        case _:
            raise ValueError("not a GameKnot game: it needs `moves` and `url`")
    written: list[str] = []
    entries = []
    # A tool that sorts JSON keys puts move 10 before move 2.
    for key in sorted(comments, key=_plies_before):
        if _plies_before(key) != len(written):
            raise ValueError(f"`{key}` does not follow on from half-move {len(written)}")
        if not isinstance(text := comments[key] or "", str):
            raise ValueError(f"the comment on `{key}` is not text")
        if len(text) > MAX_COMMENT:
            raise ValueError(f"a comment is longer than the limit of {MAX_COMMENT:,} characters")
        moves = _NOT_A_MOVE.sub(" ", key).split()
        if not moves:
            raise ValueError(f"`{key}` holds no move")
        written += moves
        if len(written) > MAX_PLIES:
            raise ValueError(f"the game has more than the limit of {MAX_PLIES:,} plies")
        entries.append(Entry(len(written), len(moves), _storable(text)))
    headers = {_storable(key): _storable(value) for key, value in headers.items()}
    return AnnotatedGame(_number(url), headers, _replay(written), entries)


def _plies_before(key: str) -> int:
    if not (found := _MOVE_NUMBER.match(key)):
        raise ValueError(f"`{key}` does not start with a move number")
    return 2 * (int(found[1]) - 1) + bool(found[2])


def _storable(text: str) -> str:
    """JSON can spell half of a surrogate pair, as of a cut-off emoji; Parquet cannot hold one."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _number(url: str) -> str:
    if not (found := _GAME_NUMBER.search(url)):
        raise ValueError(f"no `gm=` number in {url!r}")
    return found[1]


def _replay(written: list[str]) -> list[str]:
    game = parse_game(" ".join([*written, "*"]))[0]
    moves = game.moves_uci()
    if not game.is_valid or len(moves) != len(written):
        raise ValueError(game.parse_error or "`moves` holds something that is not a move")
    return moves


def official_split(files: Iterable[RawFile]) -> dict[str, str] | None:
    """Each listed game's split, by its number; None where there are no lists."""
    lists = [file for file in files if _base_name(file) in _SPLIT_LISTS]
    if not lists:
        return None
    if missing := sorted(_SPLIT_LISTS.keys() - set(map(_base_name, lists))):
        raise InputError(lists[0].name, f"the split also needs {' and '.join(missing)}")
    splits: dict[str, str] = {}
    for file in lists:
        split = _SPLIT_LISTS[_base_name(file)]
        for number in _listed_numbers(file):
            if splits.setdefault(number, split) != split:
                raise InputError(file.name, f"game {number} is also listed as {splits[number]}")
    return splits


def _base_name(file: RawFile) -> str:
    return file.name.rpartition("/")[2].lower()


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it asks for {module}.{name}, and is not plain data")


def _listed_numbers(file: RawFile) -> list[str]:
    data = file.path.read_bytes()
    if data.startswith(b"("):  # a text pickle, whose line ends Git on Windows changes
        data = data.replace(b"\r\n", b"\n")
    try:
        links = _PlainUnpickler(io.BytesIO(data), encoding="latin-1").load()
        return [_number(url) for _, url in links]
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InputError(file.name, f"not a list of (index, address) pairs: {error}") from None
