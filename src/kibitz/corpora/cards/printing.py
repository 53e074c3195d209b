"""One record of a card service, in the terms that all games share."""

import re
from dataclasses import dataclass
from typing import Any

from kibitz.errors import KibitzError

MAX_FIELD_LENGTH = 5_000  # characters; several times the wordiest real card


class LeftOut(KibitzError):
    """Why a file or a record gives no card."""


@dataclass(frozen=True)
class Printing:
    name: str
    type: str
    raw_text: str
    text: str
    aliases: tuple[str, ...]  # what the text may call this card
    rank: tuple[int, ...] = ()  # of the printings of one name, the highest is kept
    joke: bool = False


def text_field(record: dict[str, Any], *keys: str) -> str:
    """The first of `keys` that has a value. The services leave empty fields out, or null."""
    for key in keys:
        if (value := record.get(key)) not in (None, ""):
            if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
                raise LeftOut(f"{key} is not text")
            if len(value) > MAX_FIELD_LENGTH:
                raise LeftOut(f"{key} is longer than {MAX_FIELD_LENGTH} characters")
            return value
    return ""


def number_field(record: dict[str, Any], key: str) -> int:
    value = str(record.get(key))
    return int(value) if value.isdecimal() else 0
