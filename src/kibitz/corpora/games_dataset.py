"""The games of a dataset's raw files, each with its id and its split."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from kibitz.corpora import gameknot
from kibitz.corpora.overlap import overlapping
from kibitz.corpora.raw import RawFile
from kibitz.encoding import read_lines
from kibitz.errors import InputError
from kibitz.games.chess.position import ChessPosition
from kibitz.games.reading import read_file
from kibitz.games.record import Move, Record
from kibitz.progress import progress
from kibitz.sampling import split_of, stable_hash

_VALID_PERCENT = _TEST_PERCENT = 10
_EXTENSION = re.compile(r"(?i)(?<=[^/])(?:\.[a-z][a-z0-9]{1,3})?(?:\.(?:gz|bz2|zst))?$")
_FICS_NUMBER = "FICSGamesDBGameNo"
_FICS_TAG = re.compile(rf"{_FICS_NUMBER}\W*([0-9]+)")
_FICS_ENDING = re.compile(
    r"(?:^|(?<=\]))\s*"  # alone, or after a command such as [%emt 1.2]
    r"((?:White|Black) (?:resigns|checkmated|forfeits|ran out|lost connection|wins by)[\w ;]*"
    r"|Game (?:drawn|adjourned|aborted|courtesy)[\w ]*|Neither player has mating material)\s*$"
)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Game:
    game_id: str
    source: str
    record: Record
    split: str | None
    repeats_train: bool = False
    spans: Mapping[int, int] = field(default_factory=dict)  # by ply, for GameKnot's entries


class Reject(NamedTuple):
    source: str
    item: str
    reason: str


class Dataset:
    """Looks over all files once, so that no game's id, split or flag depends on its shard."""

    def __init__(self, name: str, files: Sequence[RawFile]) -> None:
        self.name = name
        self._files, self._official = files, None
        if name == "gameknot":
            self._files = [file for file in files if not gameknot.is_crawler_file(file)]
            self._official = gameknot.official_split(files)
            if self._official is None:
                log.warning("no train_links.p and its like among the files: splitting by hash")
        self._training_lines: set[int] = set()
        # Only a group's own files can repeat an id, so a shard takes whole groups.
        self._groups = overlapping(map(self._survey, progress(self._files, "files surveyed")))

    def _survey(self, file: RawFile) -> Iterator[str]:
        """The ids that a file may give, without their `#`. Notes its training game, if any."""
        yield f"{file.source}/{_stem(file).partition('#')[0]}"
        with suppress(InputError):  # the file's own shard rejects it
            if self._is_gameknot(file):
                game = gameknot.read_game(file)
                yield f"{file.source}/{game.number}"
                if self._official and self._official.get(game.number) == "train":
                    self._training_lines.add(stable_hash(*game.moves))
            elif self.name == "fics":
                yield from (f"{file.source}/{number}" for number in _fics_numbers(file))

    def read(self, shard: int, shards: int) -> Iterator[Game | Reject]:
        for group in self._groups[shard::shards]:
            yield from self._read_once([self._files[index] for index in group])

    def _read_once(self, files: Sequence[RawFile]) -> Iterator[Game | Reject]:
        """Of the games with one id, the first that can be read is kept."""
        seen: dict[str, str] = {}
        for file in files:
            for item, game in self._read(file):
                if isinstance(game, InputError):
                    yield Reject(file.source, item, str(game))
                elif first := seen.get(game.game_id):
                    yield Reject(file.source, item, f"{game.game_id} is already a game of {first}")
                else:
                    seen[game.game_id] = file.name
                    yield game

    def _read(self, file: RawFile) -> Iterator[tuple[str, Game | InputError]]:
        if self._is_gameknot(file):
            try:
                yield file.name, self._from_gameknot(file)
            except InputError as error:
                yield file.name, error
            return
        wanted = "shogi" if self.name == "relay" else "chess"
        records = read_file(file.path, file.name)
        first_two = list(islice(records, 2))
        for number, record in enumerate(chain(first_two, records), 1):
            which = f"#{number}" if len(first_two) > 1 else ""
            if isinstance(record, InputError):
                yield file.name + which, record
            elif record.game != wanted:
                cause = f"a game of {record.game}, but the dataset {self.name} is of {wanted}"
                yield file.name + which, InputError(file.name, cause)
            else:
                yield file.name + which, self._from_record(file, _stem(file) + which, record)

    def _is_gameknot(self, file: RawFile) -> bool:
        return self.name == "gameknot" and gameknot.is_game(file)

    def _from_gameknot(self, file: RawFile) -> Game:
        game = gameknot.read_game(file)
        texts = {entry.ply: entry.text for entry in game.entries}
        line = [Move(move, texts.get(ply, "")) for ply, move in enumerate(game.moves, 1)]
        record = Record("chess", ChessPosition.initial, game.headers, texts.get(0, ""), line)
        split = _split(record) if self._official is None else self._official.get(game.number)
        repeats = split in ("valid", "test") and stable_hash(*game.moves) in self._training_lines
        spans = {entry.ply: entry.span for entry in game.entries}
        return Game(f"{file.source}/{game.number}", file.source, record, split, repeats, spans)

    def _from_record(self, file: RawFile, own_id: str, record: Record) -> Game:
        if self.name == "fics":
            number = record.headers.get(_FICS_NUMBER, "").strip()
            own_id = number if number.isascii() and number.isdigit() else own_id
            _move_ending_to_headers(record)
        split = _split(record) if self._official is None else None
        return Game(f"{file.source}/{own_id}", file.source, record, split)


def _stem(file: RawFile) -> str:
    """Without `.pgn.bz2` and its like, but with the end of a name such as `2024.01.05`."""
    return _EXTENSION.sub("", file.name, count=1)


def _fics_numbers(file: RawFile) -> Iterator[str]:
    with file.path.open("rb") as stream:
        for line in read_lines(stream, file.name):
            if _FICS_NUMBER in line:
                yield from _FICS_TAG.findall(line)


def _split(record: Record) -> str:
    """By the moves, so that a game which occurs twice is never in both training and test."""
    key = " ".join([record.start, *(move.move for move in record.moves)])
    return split_of(key, _VALID_PERCENT, _TEST_PERCENT)


def _move_ending_to_headers(record: Record) -> None:
    """FICS closes each game with a comment such as `Black resigns`, which is not commentary."""
    last = record.moves[-1] if record.moves else record
    if found := _FICS_ENDING.search(last.comment):
        record.headers["Ending"] = found[1].strip()
        last.comment = last.comment[: found.start()]
