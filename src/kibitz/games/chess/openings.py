"""The names of chess openings, by position, so that transpositions are found."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import chess

from kibitz.errors import KibitzError
from kibitz.files import atomic, user_cache
from kibitz.games.chess.position import ChessPosition
from kibitz.sampling import stable_hash

_COMMON = Path(__file__).with_suffix(".tsv")
# ECO code and name by position; nothing for a position that is only on the way to a named one.
Index = dict[str, list[str]]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class NamedOpening:
    eco: str
    name: str  # the family, then any variation: "Sicilian Defense: Najdorf Variation"


def opening_of(position: ChessPosition) -> NamedOpening | None:
    """The opening that this very position is named for."""
    entry = _entry(position)
    return NamedOpening(*entry) if entry else None


def in_book(position: ChessPosition) -> bool:
    """Whether the position is named, or arises on the way to one that is."""
    return _entry(position) is not None


def full_table_folder() -> Path:
    return user_cache() / "openings"


def reload_openings() -> None:
    """Read the table now, and index it if it is new."""
    _index.cache_clear()
    _index(full_table_folder())


def _entry(position: ChessPosition) -> list[str] | None:
    return None if position.chess960 else _index(full_table_folder()).get(_key(position.board))


def _key(board: chess.Board) -> str:
    """Without en passant, which depends on the order of the moves."""
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return f"{stable_hash(*kinds, board.occupied_co[True], board.turn, board.castling_rights):x}"


@cache
def _index(folder: Path) -> Index:
    tables = [folder / f"{volume}.tsv" for volume in "abcde"]
    if not (missing := [table for table in tables if not table.is_file()]):
        return _stored_index(tables, folder.with_name("openings-index.json"))
    if len(missing) < len(tables):
        raise KibitzError(f"{missing[0]} is missing; run `kibitz setup --openings`")
    return _replayed([_COMMON])


def _stored_index(tables: Sequence[Path], stored: Path) -> Index:
    """Replaying the full table takes seconds, so it is done once for these tables and this code."""
    version = str(stable_hash(*(file.read_bytes() for file in (*tables, Path(__file__)))))
    try:
        index: Index = json.loads(stored.read_bytes())[version]
    except (OSError, ValueError, KeyError, TypeError):
        index = _replayed(tables)
        try:
            with atomic(stored) as temporary:
                temporary.write_text(json.dumps({version: index}))
        except OSError as error:
            log.warning("%s cannot be written: %s", stored, error.strerror)
    return index


def _replayed(tables: Sequence[Path]) -> Index:
    index: Index = {}
    for table in tables:
        for number, row in enumerate(table.read_bytes().splitlines()[1:], 2):
            if not row.strip():
                continue
            try:
                eco, name, moves = row.decode().split("\t")
                board = chess.Board()
                for move in (word for word in moves.split() if not word.endswith(".")):
                    board.push_san(move)
                    index.setdefault(_key(board), [])
            except ValueError as error:
                cause = f"not a code, a name and legal moves ({error})"
                raise KibitzError(f"{table}:{number}: {cause}") from None
            index[_key(board)] = [eco, name]
    return index
