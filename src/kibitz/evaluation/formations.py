"""Score the definitions of castles and openings on games that are named after one."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kibitz.corpora.raw import RawFile, raw_files
from kibitz.errors import InputError
from kibitz.evaluation.scores import Scorer
from kibitz.games.reading import read_file
from kibitz.games.record import Record
from kibitz.games.shogi.formations import ALL, Formation, formations
from kibitz.games.shogi.position import ShogiPosition
from kibitz.tables.results import METRICS
from kibitz.tables.table import Row

log = logging.getLogger(__name__)

_TAGS = re.compile("^(?:[先後上下]手の|[▲△])(?:囲い|戦型|備考):(.*)", re.MULTILINE)
_METHODS = {
    "defined": "games whose file name is the name or an alias of a formation",
    "recognised": "of those, games in which that formation holds at some ply, for either player",
    "untagged": (
        "formations found in a tagged game that its tags lack, among those that some game's "
        "tags have; a tag also stands for its families"
    ),
}


@dataclass(frozen=True)
class LabelledGame:
    name: str
    label: Formation | None  # None where it is not defined
    tags: frozenset[str]
    found: frozenset[str]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


_BY_NAME = {_folded(name): f for f in ALL for name in (f.name, *f.aliases)}


def evaluate(*, files: Path, scoring: Mapping[str, Any], metrics: Path) -> None:
    scorer = Scorer(**scoring)
    games = [game for file in raw_files(files) for game in labelled_games(file)]
    in_use = {tag for game in games for tag in game.tags}

    def row(dataset: str, metric: str, statistics: Sequence[tuple[int, int]]) -> Row:
        return scorer.row(
            task="formations",
            dataset=dataset,
            model="definitions",
            metric=metric,
            method=_METHODS[metric],
            statistics=statistics,
            n=sum(tries for _, tries in statistics),
        )

    rows = [row("all", "defined", [(game.label is not None, 1) for game in games])]
    for dataset in ("all", "castle", "opening"):
        names = {f.name for f in ALL if dataset in ("all", f.kind)}
        hits = [(g.label.name in g.found, 1) for g in games if g.label and g.label.name in names]
        claims = [(game.found & names & in_use, game.tags) for game in games if game.tags]
        rows.append(row(dataset, "recognised", hits))
        rows.append(row(dataset, "untagged", [(len(c - tags), len(c)) for c, tags in claims]))
    METRICS.write(metrics, rows)


def labelled_games(file: RawFile) -> Iterator[LabelledGame]:
    label = _BY_NAME.get(_folded(file.path.stem))
    for record in read_file(file.path, file.name):
        if isinstance(record, InputError):
            log.warning("%s; counted as not recognised", record)
            yield LabelledGame(file.name, label, frozenset(), frozenset())
        elif record.game != "shogi":
            raise InputError(file.name, f"a game of {record.game}, but formations are of shogi")
        else:
            line = ShogiPosition.from_fen(record.start).line(move.move for move in record.moves)
            found = frozenset(f.name for position in line for f in formations(position))
            yield LabelledGame(file.name, label, _tags(record), found)


def _tags(record: Record) -> frozenset[str]:
    """The headers sum up a game's tags, and its comments give each one as it arises."""
    text = "\n".join([*map(":".join, record.headers.items()), *record.comments])
    names = (name.strip() for tags in _TAGS.findall(_folded(text)) for name in tags.split(","))
    tagged = [_BY_NAME[name] for name in names if name in _BY_NAME]
    return frozenset(name for f in tagged for name in (f.name, *f.families))
