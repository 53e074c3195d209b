"""Where a card's text names the card itself."""

import re
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

# A card calls itself by a bare name. With these around it, the name means a copy or a type.
_COUNTED = re.compile(
    r"(?:\b(?:an?|another|other|each|all|every|your|(?<!that )target|(?<!at )random"
    r"|two|three|four|\d+/\d+)|(?<!\S)\d) ['\"]?$",
    re.IGNORECASE,
)
_NAMED = re.compile(r"\bnamed (?:[A-Z][\w'-]*,? |(?:and|or|and/or|of|the) )*$")
_MODIFIES = re.compile(
    r" (?:card|creature|monster|permanent|planeswalker|token)s?\b"
    r"|(?<=\w)(?:'s(?! (?:[A-Z]\w+ )+neighbor)|,? the|,? of)? [A-Z][a-z]"
)
# "If you control a card named X, Y gains ...": a second clause, unless the list goes on.
_CLAUSE = re.compile(r" (?!and\b|or\b)[a-z]+s\b")
# A card called Regenerate or Silence may open a sentence with that verb.
_SENTENCE_START = re.compile(r"(?:^|[.:—•] |\n)$")
_OBJECT = re.compile(r" (?:target|an?|all|each|the|up to)\b| [{\d]|—|\n|$")
_CONTEXT = 80


def mentions(text: str, aliases: Iterable[str]) -> Iterator[Span]:
    """Each place where an alias stands as whole words, in its own case; the longest wins."""
    found = sorted((start, -len(alias)) for alias in set(aliases) for start in _starts(text, alias))
    end = 0
    for start, minus_length in found:
        if start >= end:
            end = start - minus_length
            yield start, end


def self_references(text: str, aliases: Iterable[str]) -> list[Span]:
    return [span for span in mentions(text, aliases) if _means_this_card(text, *span)]


def masked(text: str, spans: Iterable[Span], mask: str) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + mask + text[end:]
    return text


def _starts(text: str, alias: str) -> Iterator[int]:
    # Compiling a pattern for each card's name would take most of the job's time.
    start = -1
    while (start := text.find(alias, start + 1)) >= 0:
        end = start + len(alias)
        if not re.search(r"[\w-]", text[max(start - 1, 0) : start] + text[end : end + 1]):
            yield start


def _means_this_card(text: str, start: int, end: int) -> bool:
    before = text[max(start - _CONTEXT, 0) : start]
    named = _NAMED.search(before) and not (before.endswith(", ") and _CLAUSE.match(text, end))
    # Yu-Gi-Oh! limits a card's own use by its quoted name: only 1 "X" per turn.
    counted = _COUNTED.search(before) and text[start] != '"'
    if named or counted or _MODIFIES.match(text, end):
        return False
    one_word = text[start:end].isalpha()
    return not (one_word and _SENTENCE_START.search(before) and _OBJECT.match(text, end))
