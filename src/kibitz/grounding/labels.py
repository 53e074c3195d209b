"""Model-labelled comments: where each expression in them is played."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kibitz.errors import InputError
from kibitz.games.record import Record


@dataclass(frozen=True, slots=True)
class Label:
    start: int
    end: int
    kind: str  # line, or one without a position: vague, square, other, typo
    sure: bool
    line: tuple[str, ...] | None  # every move from the start of the game

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end


@dataclass(frozen=True, slots=True)
class LabelledComment:
    game_id: str
    record: Record
    ply: int
    labels: tuple[Label, ...]

    @property
    def text(self) -> str:
        return self.record.comments[self.ply]


def label_rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def labelled_ids(rows: Iterable[Mapping[str, Any]], game_ids: Iterable[str]) -> dict[str, str]:
    """The id of each labelled game that is at hand. Labels name it by its source or its own id."""
    names = {row["game"] for row in rows}
    return {name: i for i in game_ids for name in i.rsplit("/", 1) if name in names}


def labelled_comments(
    path: Path, ids: Mapping[str, str], records: Mapping[str, Record]
) -> Iterator[LabelledComment]:
    """The comments of `path` whose games are at hand. Labels hold no prose, so join them to it."""
    for number, row in enumerate(label_rows(path), 1):
        if record := records.get(ids.get(row["game"], "")):
            try:
                labels = tuple(_labels(row, record))
            except LookupError as error:
                raise InputError(str(path), f"does not fit the comment: {error}", number) from None
            yield LabelledComment(ids[row["game"]], record, row["ply"], labels)


def _labels(row: Mapping[str, Any], record: Record) -> Iterator[Label]:
    text, played, end = record.comments[row["ply"]], [move.move for move in record.moves], 0
    for move in row["moves"]:
        token = re.escape(move["text"])
        whole = re.compile(rf"(?<![A-Za-z]){token}").search(text, end)
        if not (found := whole or re.compile(token).search(text, end)):
            raise LookupError(move["text"])
        end = found.end()
        line = (*played[: move["from_ply"]], *move["path"]) if move["kind"] == "line" else None
        yield Label(found.start(), end, move["kind"], move["sure"], line)
