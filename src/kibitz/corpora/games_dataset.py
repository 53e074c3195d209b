"""The games of a dataset's raw files, each with its id and its split."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import NamedTuple

from kibitz.corpora import gameknot
from kibitz.corpora.raw import RawFile
from kibitz.encoding import decode
from kibitz.errors import InputError
from kibitz.games.chess.position import ChessPosition
from kibitz.games.reading import read_file
from kibitz.games.record import Move, Record
from kibitz.sampling import split_of, stable_hash

_VALID_PERCENT = _TEST_PERCENT = 10
_FICS_NUMBER = "FICSGamesDBGameNo"
_FICS_TAG = re.compile(rf'\[\s*{_FICS_NUMBER}\s*"([^"]*)"')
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
        self._owners: dict[str, RawFile] = {}  # the first file to state each id
        self._training_lines: set[int] = set()
        for file in self._files:
            with suppress(InputError):  # the file's own shard rejects it
                self._survey(file)

    def _survey(self, file: RawFile) -> None:
        if self._is_gameknot(file):
            game = gameknot.read_game(file)
            owner = self._owners.setdefault(f"{file.source}/{game.number}", file)
            if owner == file and (self._official or {}).get(game.number) == "train":
                self._training_lines.add(stable_hash(*game.moves))
        elif self.name == "fics":
            for number in _FICS_TAG.findall(decode(file.path.read_bytes(), file.name)):
                self._owners.setdefault(f"{file.source}/{number}", file)

    def read(self, shard: int, shards: int) -> Iterator[Game | Reject]:
        seen: dict[str, RawFile] = {}
        for file in self._files:
            # Files whose names could give the same id go to the same shard.
            if stable_hash(_stem(file).partition("#")[0]) % shards != shard:
                continue
            for item, game in self._read(file):
                if isinstance(game, InputError):
                    yield Reject(file.source, item, str(game))
                elif (owner := self._owners.get(game.game_id, file)) != file or (
                    game.game_id in seen
                ):
                    first = seen.get(game.game_id, owner).name
                    yield Reject(file.source, item, f"{game.game_id} is already a game of {first}")
                else:
                    seen[game.game_id] = file
                    yield game

    def _read(self, file: RawFile) -> Iterator[tuple[str, Game | InputError]]:
        if self._is_gameknot(file):
            try:
                yield file.name, self._from_gameknot(file)
            except InputError as error:
                yield file.name, error
            return
        records = read_file(file.path, file.name)
        first_two = list(islice(records, 2))
        for number, record in enumerate(chain(first_two, records), 1):
            which = f"#{number}" if len(first_two) > 1 else ""
            if isinstance(record, InputError):
                yield file.name + which, record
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
            own_id = record.headers.get(_FICS_NUMBER) or own_id
            _move_ending_to_headers(record)
        split = _split(record) if self._official is None else None
        return Game(f"{file.source}/{own_id}", file.source, record, split)


def _stem(file: RawFile) -> str:
    return str(PurePosixPath(file.name).with_suffix(""))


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
