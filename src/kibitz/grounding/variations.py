"""Add grounded lines to a record as variations, changing nothing that it holds."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import takewhile

from kibitz.games.record import PASS, Move, Record
from kibitz.grounding.records import GroundedRecord

Place = tuple[list[Move], int]  # a line, and how many of its moves have been played
log = logging.getLogger(__name__)


def with_variations(grounded: GroundedRecord, passes: bool) -> Record:
    """Without `passes`, for a format that has none, a line stops before a skipped turn."""
    record = deepcopy(grounded.record)
    lines = [
        (one.from_ply or 0, tuple(takewhile(lambda move: passes or move != PASS, one.path)))
        for comment in grounded.found.values()
        for one in comment
        if one.path
    ]
    if lines and not record.moves:
        log.warning("a game without moves can hold no variations; --format json or html has them")
    else:
        add_lines(record, lines)
    return record


def add_lines(record: Record, lines: Iterable[tuple[int, Sequence[str]]]) -> None:
    """Each line starts after so many plies of the main line."""
    played, ours = [move.move for move in record.moves], set[int]()
    for from_ply, path in lines:
        _add(record.moves, [*played[:from_ply], *path], ours)


def _add(main: list[Move], moves: Sequence[str], ours: set[int]) -> None:
    places = [(main, 0)]
    for at, move in enumerate(moves):
        if not (reached := [after for place in places for after in _after(place, move)]):
            _branch(places, [Move(move) for move in moves[at:]], ours)
            return
        places = reached


def _after(place: Place, move: str) -> Iterator[Place]:
    line, at = place
    if at < len(line):
        if line[at].move == move:
            yield line, at + 1
        for variation in line[at].variations:
            yield from _after((variation, 0), move)


def _branch(places: Sequence[Place], new: list[Move], ours: set[int]) -> None:
    line, at = max(places, key=lambda place: (place[1] < len(place[0]), id(place[0]) in ours))
    if at < len(line):
        line[at].variations.append(new)
    elif id(line) in ours:
        line.extend(new)
        return
    else:
        # A variation replaces a move, so one that goes on from a line's end repeats its last.
        new.insert(0, Move(line[-1].move))
        line[-1].variations.append(new)
    ours.add(id(new))
