"""Whether a game is annotated in English."""

import re
from collections.abc import Iterable
from itertools import islice

import py3langid

_WORD = re.compile(r"(?<![\w%-])[^\W\d_]{2,}(?![\w-])")  # not a move, nor a command like %clk
_ENOUGH_WORDS = 150


def in_english(comments: Iterable[str]) -> bool:
    """Judge a game's comments together, since one alone is often too short to tell."""
    words = (word for comment in comments for word in _WORD.findall(comment))
    # Each word counts once, or a phrase pasted at every move would outvote the prose.
    prose = " ".join(dict.fromkeys(islice(words, _ENOUGH_WORDS)))
    return bool(prose) and py3langid.classify(prose)[0] == "en"
