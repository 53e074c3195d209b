"""One output of a command: a file that appears whole or not at all, or standard output."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kibitz.files import atomic

_LOOK_ALIKES = dict(zip("☗☖〜−‖¢£¬—–\xa0", "▲△～－∥￠￡￢―- ", strict=True))
_CHANGES_SHOWN = 5
log = logging.getLogger(__name__)


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
        with path.open("wb") as stream:
            yield stream
    else:
        with atomic(path.resolve()) as temporary:
            try:
                stream = temporary.open("wb")
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
            with stream:
                yield stream


def stand_ins(text: str) -> dict[str, str]:
    """What takes the place of each character of `text` that Shift_JIS lacks."""
    # Encoding alone is no test: cp932 takes 〜 (U+301C), but gives back ～ (U+FF5E).
    return {
        char: _LOOK_ALIKES.get(char, f"&#{ord(char)};")
        for char in dict.fromkeys(text)
        if char.encode("cp932", "replace").decode("cp932") != char
    }


def shift_jis(kif: str, place: str) -> bytes:
    """A game's KIF as a .kif file holds it. Says which characters had to be replaced."""
    if changes := stand_ins(kif):
        shown = [f"{char!r} as {other!r}" for char, other in changes.items()][:_CHANGES_SHOWN]
        more = " and more" if len(changes) > _CHANGES_SHOWN else ""
        advice = "a .kifu file keeps every character"
        log.warning("%s: for Shift_JIS, wrote %s%s; %s", place, ", ".join(shown), more, advice)
    first, end, rest = kif.translate(str.maketrans(changes)).partition("\n")
    return (first.replace("encoding=UTF-8", "encoding=Shift_JIS") + end + rest).encode("cp932")
