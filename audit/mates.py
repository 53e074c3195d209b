"""Bounded proofs of mate. In shogi every move of the attacker is a check."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

from audit.boards import Board

POSITIONS = 4_000  # that one proof may visit


class _OutOfPositions(Exception):
    pass


def forces_mate(board: Board, line: Sequence[str]) -> bool | None:
    """Whether the line's first move mates within its length. None if that takes too long."""
    return _Prover(board.after(line[0]), line).answer(len(line) - 1)


def has_mate(board: Board, plies: int) -> bool | None:
    return _Prover(board, ()).answer(plies)


class _Prover:
    def __init__(self, board: Board, hints: Sequence[str]) -> None:
        self._board, self._left = type(board)(board.fen), POSITIONS
        self._known: dict[tuple[Hashable, int], bool] = {}
        self._worked = Counter(map(board.parse, hints))  # such moves are tried first

    def answer(self, plies: int) -> bool | None:
        """The attacker is to move when `plies` is odd."""
        with suppress(_OutOfPositions):
            return self._mates(plies)
        return None

    def _mates(self, plies: int) -> bool:
        key = self._board.key, plies
        if key not in self._known:
            self._left -= 1
            if self._left < 0:
                raise _OutOfPositions
            self._known[key] = self._attack(plies) if plies % 2 else self._defend(plies)
        return self._known[key]

    def _attack(self, plies: int) -> bool:
        if plies > 1 and self._mates(plies - 2):
            return True
        return self._some(self._board.mating_tries(last=plies == 1), plies, True)

    def _defend(self, plies: int) -> bool:
        replies = list(self._board.legal()) if plies else []
        return not self._some(replies, plies, False) if replies else self._board.mated

    def _some(self, moves: list[Any], plies: int, outcome: bool) -> bool:
        for move in sorted(moves, key=lambda move: -self._worked[move]):
            self._board.raw.push(move)
            found = self._mates(plies - 1) == outcome
            self._board.raw.pop()
            if found:
                self._worked[move] += 1
                return True
        return False
