"""`re` of Zang et al. (2019): copy the training sentence with the most matching features."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray

from kibitz.errors import KibitzError
from kibitz.games.record import PASS
from kibitz.models.commentator import Turn
from kibitz.models.examples import training_sentences, turns
from kibitz.models.generation import comment_on_references
from kibitz.progress import progress
from kibitz.tables.commentary import CATEGORIES, GENERATIONS
from kibitz.tables.table import Parts, Row

Features = NDArray[np.uint8]


def generate(
    *,
    games: Parts,
    moves: Parts,
    sentences: Parts,
    references: Path,
    train_sentences: int | None,
    seed: int,
    generations: Path,
) -> None:
    training = training_sentences(sentences, train_sentences, seed)
    played = progress(turns(games, moves, training), "training moves")
    known = {(game_id, ply): features(turn) for game_id, ply, turn in played}
    model = Retrieval((known[row["game_id"], row["ply"]], row) for row in training)
    GENERATIONS.write(generations, comment_on_references("re", model, games, moves, references))


def features(turn: Turn) -> Features:
    """The paper's inputs, a value each: 71 for the board before the move, and 6 for the move."""
    board = turn.before.board
    move = chess.Move.null() if turn.move == PASS else chess.Move.from_uci(turn.move)
    squares = bytearray(64)
    for square, piece in board.piece_map().items():
        squares[square] = ord(piece.symbol())
    state = [
        board.turn,
        *map(board.has_kingside_castling_rights, chess.COLORS),
        *map(board.has_queenside_castling_rights, chess.COLORS),
        min(board.fullmove_number, 255),
        min(board.halfmove_clock, 255),
    ]
    played = [
        move.from_square,
        move.to_square,
        squares[move.from_square],
        squares[move.to_square],
        move.promotion or 0,
        turn.after.in_check,
    ]
    return np.array([*squares, *state, *played], dtype=np.uint8)


class Retrieval:
    """Of equally good sentences, it takes the first."""

    def __init__(self, examples: Iterable[tuple[Features, Row]]) -> None:
        self._texts: dict[str, list[str]] = {name: [] for name in CATEGORIES}
        vectors: dict[str, list[Features]] = {name: [] for name in CATEGORIES}
        for vector, sentence in examples:
            for name in sentence["categories"]:
                self._texts[name].append(sentence["text"])
                vectors[name].append(vector)
        # (features, sentences), so that counting matches adds whole rows.
        self._features = {name: np.array(rows).T.copy() for name, rows in vectors.items()}

    def comment(self, category: str, turns: Sequence[Turn]) -> list[str]:
        texts, known = self._texts[category], self._features[category]
        if not texts:
            raise KibitzError(f"re has no training sentence of the category {category}")
        matches = ((known == features(turn)[:, None]).sum(0, dtype=np.uint8) for turn in turns)
        return [texts[counts.argmax()] for counts in matches]
