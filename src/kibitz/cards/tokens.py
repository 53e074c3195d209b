"""Clean rules text to tokens, each with its place in the text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

THIS, NUMBER = "<this>", "<number>"
SENTENCE_ENDS = frozenset(".?!\n")
# Cards also cut phrases with a colon (after a cost or trigger), dashes and bullets.
PHRASE_ENDS = frozenset(",;:—–-•●")

_TOKEN = re.compile(
    r"""
    (?:\{[^{}\s]+\})+                       # {2}{W}
    | [+-]?[\dX*]+/[+-]?[\dX*]+(?!\w)       # +1/+1
    | (?<!\w)[+-](?:\d+|X)\b                # +2
    | \b(?:min|max)\.(?=\ )
    | (?:[A-Z]\.){2,}(?=\ \w)               # initials within a name
    | \w+(?:[-'.]\w+)*(?:\((?:s|es|ies)\))? # owner's, face-up, card(s)
    | (?<=\S)'s\b                           # after a self-reference
    | [+&.?!\n,;:—–•●] | (?<=\s)-(?=\s)
    """,
    re.VERBOSE,
)
_QUOTED_NAME = re.compile(r'(?<![^\s(/])"[^\s"].*?"+(?!\w)')


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokenize(game: str, text: str, self_references: Sequence[Sequence[int]]) -> list[Token]:
    """Words in lower case and phrasal punctuation. Other punctuation is dropped."""
    tokens: list[Token] = []
    at = 0
    for start, end in self_references:
        tokens += [*_scan(text, at, start), Token(THIS, start, end)]
        at = end
    tokens += _scan(text, at, len(text))
    if game == "yugioh":  # it quotes names, whose punctuation ends no phrase
        names = [range(*name.span()) for name in _QUOTED_NAME.finditer(text)]
        return [t for t in tokens if is_word(t.text) or not any(t.start in n for n in names)]
    return tokens


def is_word(token: str) -> bool:
    return token not in SENTENCE_ENDS and token not in PHRASE_ENDS


def _scan(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(text, start, end):
        word = match[0].lower()
        yield Token(word if word.isalpha() else re.sub(r"\d+", NUMBER, word), *match.span())
