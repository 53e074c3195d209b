"""How each game's comments are read: its expressions, and the cues in the words round them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from kibitz.games.chess import expressions as chess
from kibitz.games.chess import worded as chess_words
from kibitz.games.expression import Expression
from kibitz.games.shogi import expressions as shogi
from kibitz.games.shogi import worded as shogi_words

Finder = Callable[[str], Sequence[Expression[Any]]]
_GAMES: dict[str, tuple[Finder, Finder, str]] = {
    "chess": (chess.find_expressions, chess_words.find_worded, "cues-chess.yaml"),
    "shogi": (shogi.find_expressions, shogi_words.find_worded, "cues-shogi.yaml"),
}
MAX_EXPRESSIONS = 1000  # in one comment
_WINDOW = 80  # characters on either side of a move in which a cue counts
_IN_LINE = ("adjacent", "again")
_BRACKETS = re.compile(r"[(（\[]|[)）\]]")


@dataclass(frozen=True, slots=True)
class Mention:
    """An expression, and what the text since the previous one says about it."""

    expression: Expression[Any]
    gap: str  # first, adjacent, again, bracket, phrase, clause, sentence or paragraph
    label: str  # of a numbered branch: （２）
    brackets: str  # those opened and closed since the previous expression, as ( and )
    cues: tuple[str, ...]
    words: Expression[Any] | None  # a move in words that leads up to it
    is_move: bool  # false where the words leave no doubt: "the pawn on e4", △５二玉型

    @property
    def in_line(self) -> bool:
        """Whether it is written as the next step of the previous move's line."""
        return self.gap in _IN_LINE


class Language:
    def __init__(self, game: str) -> None:
        self.find, self.find_worded, cue_file = _GAMES[game]
        spec = yaml.safe_load(Path(__file__).with_name(cue_file).read_bytes())
        self.sentence_end = _compile(spec["sentence_end"])
        self._punctuation = _compile(spec["punctuation"])
        self._nothing = _compile(spec["nothing"])
        self._then_again = _compile(spec["then_again"])
        self._branch_label = _compile(spec["branch_label"])
        self._cues = [
            (name, where, _compile(_ANCHORED.get(where, "{}").format(pattern)))
            for name, cue in {**spec["cues"], "not_a_move": spec["not_a_move"]}.items()
            for where, pattern in cue.items()
        ]

    def mentions(self, text: str, expressions: Sequence[Expression[Any]]) -> list[Mention]:
        mentions, previous_end = [], None
        line_ends = [expression.end for expression in expressions]
        for at in reversed(range(len(expressions) - 1)):
            if self._gap(text[expressions[at].end : expressions[at + 1].lead]) in _IN_LINE:
                line_ends[at] = line_ends[at + 1]
        for expression, line_end in zip(expressions, line_ends, strict=True):
            between = text[previous_end or 0 : expression.lead]
            labels = [label.strip("(（）)") for label in self._branch_label.findall(between[-12:])]
            unlabelled = self._branch_label.sub("", between)
            cues = tuple(self._cues_of(text, expression, unlabelled, line_end))
            words = self.find_worded(self._last_sentence(between[-_WINDOW:]))
            mentions.append(
                Mention(
                    expression,
                    gap="first" if previous_end is None else self._gap(between),
                    label=labels[-1] if labels else "",
                    brackets="".join(
                        "(" if mark in "(（[" else ")" for mark in _BRACKETS.findall(unlabelled)
                    ),
                    cues=cues,
                    words=words[-1] if words else None,
                    is_move="not_a_move" not in cues or expression.number is not None,
                )
            )
            previous_end = expression.end
        return mentions

    def _gap(self, between: str) -> str:
        if self._nothing.fullmatch(between):
            return "adjacent"
        if self._nothing.fullmatch(_BRACKETS.sub("", between)):
            return "bracket"
        if self._then_again.fullmatch(between):
            return "again"
        if "\n" in between:
            return "paragraph"
        if self.sentence_end.search(between):
            return "sentence"
        return "clause" if self._punctuation.search(between) else "phrase"

    def _last_sentence(self, text: str) -> str:
        ends = [end.end() - 1 for end in self.sentence_end.finditer(text)]
        return text[max(ends, default=0) :].rpartition("\n")[2]

    def _cues_of(
        self, text: str, expression: Expression[Any], between: str, line_end: int
    ) -> Iterator[str]:
        before = between[-_WINDOW:]
        after, after_line = (
            text[end : end + _WINDOW].partition("\n")[0] for end in (expression.end, line_end)
        )
        earlier = text[max(0, expression.lead - 2 * _WINDOW) : expression.lead]
        around = {
            "before": before,
            "within": expression.text,
            "after": after,
            "clause": self._last_sentence(before),
            "paragraph": earlier.rpartition("\n")[2],
            "after_line": after_line,
            "ahead": self.sentence_end.split(after_line, maxsplit=1)[0],
        }
        found = (name for name, where, pattern in self._cues if pattern.search(around[where]))
        return iter(dict.fromkeys(found))


_ANCHORED = {"before": r"(?:{})\Z", "after": r"\A(?:{})", "after_line": r"\A(?:{})"}


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@cache
def language_of(game: str) -> Language:
    return Language(game)
