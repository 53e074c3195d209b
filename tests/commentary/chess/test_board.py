import random

import chess

from kibitz.commentary.chess.board import gain

VALUES = {None: 0, chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def slow_gain(board, square):
    """Every order of captures, without pruning."""
    results = [0]
    for move in list(board.legal_moves):
        passing = board.is_en_passant(move) and abs(move.to_square - square) == 8
        passing = passing and chess.square_rank(move.from_square) == chess.square_rank(square)
        if passing or (move.to_square == square and move.promotion in (None, chess.QUEEN)):
            won = VALUES[board.piece_type_at(square)] + (8 if move.promotion else 0)
            board.push(move)
            results.append(won - slow_gain(board, move.to_square))
            board.pop()
    return max(results)


def test_exchanges_match_brute_force():
    choose, seen = random.Random(1).choice, set()
    for _ in range(8):
        board = chess.Board()
        while board.ply() < 70 and (moves := list(board.legal_moves)):
            board.push(choose([move for move in moves if not board.is_capture(move)] or moves))
            for square in chess.SquareSet(board.occupied_co[not board.turn] & ~board.kings):
                if board.is_attacked_by(board.turn, square) or board.ep_square:
                    seen.add(expected := slow_gain(board, square))
                    assert gain(board, square) == expected, (board.fen(), square)
    assert seen >= {0, 1, 2, 3, 4, 5, 9}
