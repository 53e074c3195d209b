"""A game with its commentary, and how that joins what the record already holds."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from kibitz.commentary.lore import Lore, Opening
from kibitz.commentary.narrator import Remark
from kibitz.commentary.study import Study
from kibitz.commentary.summary import accuracy_of, turning_points
from kibitz.commentary.verdicts import win
from kibitz.commentary.wording import Sentence
from kibitz.engines.search import Score
from kibitz.games.json_record import to_json
from kibitz.games.record import Move, Record
from kibitz.grounding.variations import add_lines

_NAGS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_GOOD_NAG, _MOVE_NAGS = 1, range(1, 7)


@dataclass(frozen=True)
class Annotated:
    record: Record  # as it was read
    lore: Lore[Any]
    language: str
    opening: Opening | None
    summary: Sequence[Sentence]
    studies: Sequence[Study]  # by move
    remarks: Sequence[Remark]

    @property
    def space(self) -> str:
        return "" if self.language == "ja" else " "

    @property
    def wins(self) -> list[float]:
        """The first player's chance after each move."""
        return [round(win(study.verdict.after.score, self.lore), 4) for study in self.studies]

    @property
    def turning_plies(self) -> list[int]:
        return [study.after.ply for study in turning_points(self.studies)]

    def merged(self) -> Record:
        """The record with all of it added. What is there already is not added again."""
        record, mark = deepcopy(self.record), _MARKS[self.record.game]
        record.comment = _added(record.comment, self.summary, self.space)
        for move, study, remark in zip(record.moves, self.studies, self.remarks, strict=True):
            move.comment = _added(move.comment, remark.sentences, self.space)
            mark(move, study, remark)
        add_lines(record, (line for remark in self.remarks for line in remark.lines))
        return record

    def to_json(self) -> dict[str, Any]:
        game = to_json(self.merged())
        game["sentences"] = [sentence.to_json() for sentence in self.summary]
        game["accuracy"] = [accuracy_of(self.studies, first) for first in (True, False)]
        for move, study, remark, chance in zip(
            game["moves"], self.studies, self.remarks, self.wins, strict=True
        ):
            move |= {"judgement": study.verdict.judgement, "win": chance, "motifs": study.motifs}
            move["sentences"] = [sentence.to_json() for sentence in remark.sentences]
        return game


def holds(comment: str, sentences: Sequence[Sentence]) -> bool:
    """Whether they are in it already, though another program may have rewrapped them."""
    return "".join(word for one in sentences for word in one.text.split()) in "".join(
        comment.split()
    )


def _added(comment: str, sentences: Sequence[Sentence], space: str) -> str:
    if holds(comment, sentences):
        return comment
    return "\n".join(filter(None, [comment, space.join(one.text for one in sentences)]))


def _mark_pgn(move: Move, study: Study, remark: Remark) -> None:
    kinds = {fact.kind for sentence in remark.sentences for fact in sentence.facts}
    praise = _GOOD_NAG if kinds & {"only move", "sacrifice"} else None
    nag = _NAGS.get(study.verdict.judgement or "", praise)
    if nag and not any(own in _MOVE_NAGS for own in move.nags):
        move.nags.insert(0, nag)
    score = study.verdict.after.score
    if "[%eval" not in move.comment and score.mate != 0:
        move.comment = f"{move.comment} [%eval {_pawns(score)}]".lstrip()


def _pawns(score: Score) -> str:
    if score.cp is not None:
        return f"{score.cp / 100:.2f}"
    return f"#{'' if score.first_wins else '-'}{((score.mate or 1) + 1) // 2}"


def _mark_kif(move: Move, study: Study, remark: Remark) -> None:
    """As ShogiHome writes an analysis, which is what it graphs."""
    score = study.verdict.after.score
    if not any(line.startswith(("#評価値=", "#詰み=")) for line in move.comment.split("\n")):
        winner = "先手" if score.first_wins else "後手"
        line = f"#詰み={winner}勝ち" if score.cp is None else f"#評価値={score.cp}"
        move.comment = "\n".join(filter(None, [move.comment, line]))


_MARKS = {"chess": _mark_pgn, "shogi": _mark_kif}
