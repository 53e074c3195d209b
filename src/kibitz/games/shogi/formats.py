"""Shogi's record formats, by name."""

from collections.abc import Iterable, Iterator, Sequence

from kibitz.errors import InputError
from kibitz.games.record import Record
from kibitz.games.shogi.csa_reader import CSA_LINE, read_csa
from kibitz.games.shogi.kif_lines import Kind, classify
from kibitz.games.shogi.kif_reader import read_kif

_READERS = {"kif": read_kif, "ki2": read_kif, "csa": read_csa}
_KIF_KEYS = {
    "開始日時",
    "終了日時",
    "対局日",
    "棋戦",
    "手合割",
    "先手",
    "後手",
    "下手",
    "上手",
    "作者",
}


def detect(head: Sequence[str]) -> str | None:
    """The format that a file's first lines show; "kif" where they leave KIF or KI2 open."""
    found = None
    for text in (line.lstrip("\ufeff").strip() for line in head):
        kind, line = classify(text)
        if kind is Kind.HEADING or (kind is Kind.NUMBERED and line["move"]):
            return "kif"
        if kind is Kind.MOVES and line["move"]:
            return "ki2"
        if (
            text.startswith(("#KIF", "#KI2"))
            or (kind is Kind.HEADER and line["key"] in _KIF_KEYS)
            or (kind is Kind.DIAGRAM and line["holder"])
        ):
            found = "kif"
        elif not found and CSA_LINE.match(text):
            return "csa"
        elif not found and text.startswith("[") and text.endswith('"]'):
            return None
    return found


def read(format: str, lines: Iterable[str], origin: str) -> Iterator[Record | InputError]:
    """Each game of a file, or in its place the error that says why it is refused."""
    return _READERS[format](lines, origin)
