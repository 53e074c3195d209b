"""Mates by consecutive checks (詰み), and threats of them that nothing meets (必至).

rsshogi solves only mate in one, so this deepens a depth-first search two plies at a time.
Its budget counts nodes, which makes every answer repeatable.
"""

from rsshogi.core import Board, Move32

from kibitz.games.record import PASS
from kibitz.games.shogi.position import ShogiPosition

NODES = 20_000
_LISTING = 10  # to list a position's checks takes about as long as this many replies


class _SpentError(Exception):
    """The search has used its nodes."""


def find_mate(position: ShogiPosition, max_plies: int, nodes: int = NODES) -> list[str] | None:
    """The shortest mate by checks, against the longest defence, which may interpose in vain.

    None proves nothing: the mate may be longer, or take more nodes to find.
    """
    if not _has_king(position, not position.first_to_move):
        return None
    search = _Search(position, nodes)
    try:
        plies = search.distance(max_plies)
    except _SpentError:
        return None
    return search.line(plies) if plies else None


def is_brinkmate(position: ShogiPosition, max_plies: int, nodes: int = NODES) -> bool:
    """Whether the side to move is proved to be mated by checks after a pass and after any move."""
    if position.in_check or not find_mate(position.play(PASS), max_plies, nodes):
        return False
    search = _Search(position, nodes)
    board = search.board
    try:
        # A check is the likeliest way out, so those come first.
        for reply in [*search.checks(), *board.legal_moves_move32()]:
            board.apply_move32(reply)
            if not search.distance(max_plies):
                return False
            board.undo_move32(reply)
    except _SpentError:
        return False
    return True


def _has_king(position: ShogiPosition, first: bool) -> bool:
    return ("K" if first else "k") in position.fen.partition(" ")[0]


class _Search:
    def __init__(self, position: ShogiPosition, nodes: float) -> None:
        self.board = Board(position.fen)
        self._nodes = nodes
        self._checks: dict[int, list[Move32]] = {}
        self._proved: dict[int, tuple[int, Move32]] = {}
        self._refuted: dict[int, int] = {}

    def distance(self, max_plies: int) -> int | None:
        return next((n for n in range(1, max_plies + 1, 2) if self._mating_move(n)), None)

    def line(self, plies: int) -> list[str]:
        """Play out a mate whose distance is known."""
        self._nodes = float("inf")
        board, moves = self.board, []
        for left in range(plies, 0, -2):
            check = self._mating_move(left)
            assert check is not None
            board.apply_move32(check)
            moves.append(check.to_usi())
            if left > 1:
                reply = self._escape(left - 4)
                assert reply is not None
                board.apply_move32(reply)
                moves.append(reply.to_usi())
        return moves

    def checks(self) -> list[Move32]:
        """The legal checks, those that leave the fewest replies first."""
        board, key = self.board, self.board.zobrist_hash()
        if key not in self._checks:
            self._spend(_LISTING)
            found = []
            for move in board.legal_moves_move32():
                board.apply_move32(move)
                if board.is_in_check():
                    found.append((len(board.legal_moves_move32()), move))
                board.undo_move32(move)
            self._checks[key] = [move for _, move in sorted(found, key=lambda pair: pair[0])]
        return self._checks[key]

    def _mating_move(self, plies: int) -> Move32 | None:
        """A check that mates within `plies`."""
        board = self.board
        if plies < 1:
            return None
        if plies == 1:
            return board.solve_mate_in_one()
        key = board.zobrist_hash()
        if key in self._proved and self._proved[key][0] <= plies:
            return self._proved[key][1]
        if self._refuted.get(key, 0) >= plies:
            return None
        for check in self.checks():
            board.apply_move32(check)
            escape = self._escape(plies - 2)
            board.undo_move32(check)
            if escape is None:
                self._proved[key] = plies, check
                return check
        self._refuted[key] = plies
        return None

    def _escape(self, plies: int) -> Move32 | None:
        """A reply to a check after which there is no mate within `plies`."""
        board = self.board
        for reply in board.legal_moves_move32():
            self._spend(1)
            board.apply_move32(reply)
            mate = self._mating_move(plies)
            board.undo_move32(reply)
            if mate is None:
                return reply
        return None

    def _spend(self, nodes: int) -> None:
        self._nodes -= nodes
        if self._nodes < 0:
            raise _SpentError
