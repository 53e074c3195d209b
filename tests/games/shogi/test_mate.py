import random

import pytest
import shogi

from kibitz.games.shogi.mate import find_mate, is_brinkmate
from kibitz.games.shogi.position import ShogiPosition

at = ShogiPosition.from_fen
PIECES = ["G", "S", "N", "L", "+P", "R", "B", "+R", "p", "g", "s", "n"]
THREE = "3sks3/9/4S4/9/9/8B/9/9/9 b S 1"


def mates(board, plies):
    """Brute force, by another library's rules."""
    for move in list(board.legal_moves):
        board.push(move)
        won = board.is_check() and is_lost(board, plies - 1)
        board.pop()
        if won:
            return True
    return False


def is_lost(board, plies):
    for reply in list(board.legal_moves):
        board.push(reply)
        mated = plies > 0 and mates(board, plies - 1)
        board.pop()
        if not mated:
            return False
    return True


def small_position(rng):
    while True:
        board = shogi.Board("9/9/9/9/9/9/9/9/8K b - 1")
        king, *others = rng.sample([rank * 9 + file for rank in range(4) for file in range(4)], 6)
        board.set_piece_at(king % 18, shogi.Piece.from_symbol("k"))
        for square, piece in zip(others, rng.sample(PIECES, 5), strict=True):
            if square != king % 18:
                board.set_piece_at(square, shogi.Piece.from_symbol(piece))
        squares = board.sfen().split()[0]
        hand = rng.choice(["G", "S", "P", "N", "L", "-"]) + rng.choice(["", "", "p"])
        position = at(f"{squares} b {hand.replace('-p', 'p')} 1")
        if not position.flaw() and not at(f"{squares} w - 1").in_check:
            return position


def test_it_agrees_with_brute_force():
    rng, lengths = random.Random(1), set()
    for _ in range(40):
        position = small_position(rng)
        board = shogi.Board(position.fen)
        line = find_mate(position, 3) or []
        assert len(line) == next((n for n in (1, 3) if mates(board, n)), 0), position.fen
        for move in line:
            assert shogi.Move.from_usi(move) in board.legal_moves
            board.push_usi(move)
        assert board.is_checkmate() == bool(line)
        lengths.add(len(line))
    assert lengths == {0, 1, 3}


def test_mate_in_one_is_never_missed():
    rng = random.Random(2)
    for position in (small_position(rng) for _ in range(400)):
        expected = any(
            position.play(move).board.is_mated()
            for move in position.legal_moves()
            if position.play(move).in_check
        )
        assert bool(find_mate(position, 1)) == expected, position.fen


def test_longer_mates_are_shortest_against_the_longest_defence():
    rng, lengths = random.Random(3), set()
    for position in (small_position(rng) for _ in range(150)):
        line = find_mate(position, 7) or []
        lengths.add(len(line))
        for ply, now in enumerate(position.line(line)[1:], 1):
            assert now.in_check or ply % 2 == 0
            if ply % 2 == 0:
                assert len(find_mate(now, 7)) == len(line) - ply
    assert {5, 7} <= lengths


def test_a_pawn_drop_may_not_mate():
    assert find_mate(at("7nk/9/7G1/9/9/9/9/9/9 b P 1"), 1) is None
    assert find_mate(at("7nk/9/7G1/9/9/9/9/9/9 b L 1"), 1) == ["L*1b"]


def test_limits():
    assert find_mate(at(THREE), 9)[::2] in (["1f5b+", "S*4b"], ["1f5b+", "S*6b"])
    assert find_mate(at(THREE), 2) is None
    assert find_mate(at(THREE), 9, nodes=5) is None


def test_no_king_no_mate():
    assert find_mate(at("9/9/4P4/9/9/9/9/9/4K4 b G 1"), 9) is None


@pytest.mark.parametrize(
    ("sfen", "expected"),
    [
        ("8k/6G2/7G1/9/9/9/9/9/K8 w - 1", True),
        ("8k/6G2/7G1/9/9/9/9/9/K8 w r 1", False),  # a check is not mated
        ("4k4/9/4P4/9/9/9/9/9/K8 w G 1", False),  # the king runs
        ("8k/9/9/9/9/9/9/9/K8 w - 1", False),
    ],
)
def test_brinkmate(sfen, expected):
    assert is_brinkmate(at(sfen), 3) == expected
    if "r" not in sfen:
        assert is_lost(shogi.Board(sfen), 3) == expected
