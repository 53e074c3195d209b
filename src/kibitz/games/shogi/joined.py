"""Tells apart the games of a file, and reads each so that a bad one spoils no other."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import Protocol

from kibitz.errors import InputError, KibitzError
from kibitz.games.record import Record
from kibitz.games.shogi.builder import RecordError

_MAX_UNDECIDED = 1000  # lines that may wait between two games; it keeps memory flat


class Role(Enum):
    """What a statement says about the border between games."""

    OPENS = auto()  # stands only before a game's moves
    HEADER = auto()  # may stand before or after them
    REMARK = auto()  # goes with the statement above
    PLAYS = auto()  # a move, or the like
    RESTARTS = auto()  # the first move of a game
    SEPARATES = auto()  # ends a game, even one without moves


Statement = tuple[int, Role, str]  # with its line number


class GameReader(Protocol):
    def take(self, number: int, text: str) -> None: ...

    def finish(self) -> Record: ...

    @property
    def place(self) -> str:
        """Where in the game the reader is, for messages: `move 12`."""


def read_games(
    statements: Iterable[Statement], new_reader: Callable[[], GameReader], origin: str
) -> Iterator[Record | InputError]:
    game = 0
    for game, statements_of_game in groupby(_by_game(statements), key=lambda pair: pair[0]):
        reader, number = new_reader(), 0
        try:
            for _, (number, _, text) in statements_of_game:
                reader.take(number, text)
            yield reader.finish()
        except KibitzError as error:
            if isinstance(error, RecordError) and error.line:
                yield InputError(origin, f"game {game}, {error}", error.line)
            else:
                yield InputError(origin, f"game {game}, {reader.place}: {error}", number)
    if not game:
        yield InputError(origin, "no game found")


def _by_game(statements: Iterable[Statement]) -> Iterator[tuple[int, Statement]]:
    """Each statement with the number of its game."""
    game, played, empty = 1, False, True
    undecided: list[Statement] = []
    for statement in statements:
        role = statement[1]
        waits = role is Role.HEADER or (role is Role.REMARK and undecided)
        if played and waits and len(undecided) < _MAX_UNDECIDED:
            undecided.append(statement)
            continue
        if role is Role.SEPARATES:
            yield from ((game, earlier) for earlier in undecided)
            game, played, empty, undecided = game + (not empty), False, True, []
            continue
        if played and role in (Role.OPENS, Role.RESTARTS):
            game, played = game + 1, False
        yield from ((game, earlier) for earlier in (*undecided, statement))
        played, empty, undecided = played or role in (Role.PLAYS, Role.RESTARTS), False, []
    yield from ((game, earlier) for earlier in undecided)
