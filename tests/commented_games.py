"""Small invented chess games, as turns and as tables."""

import hashlib

import chess

from kibitz.games.chess.position import ChessPosition
from kibitz.models.commentator import Turn
from kibitz.tables.corpus import COMMENTS, GAMES, MOVES

SCORING = {"corpus": "sample", "budget": "quick", "seed": 1, "resamples": 200}
# A label, and a sentence that deserves it.
SENTENCES = {
    "D": "The knight takes the pawn on {}.",
    "Q": "What a terrible blunder on {}!",
    "C": "Better was Bx{} instead.",
    "P": "My plan is to aim at {} later.",
    "X": "Overall, his position around {} stays cramped.",
    "G": "Thanks for reading, from {}.",
}


def line_of(sans, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    return [board.push_san(san).uci() for san in sans.split()]


def last_turn(sans, fen=chess.STARTING_FEN):
    *_, before, after = ChessPosition.from_fen(fen).line(line_of(sans, fen))
    return Turn(before, after.move, after)


def game(name, split="train", sans="", comments=(), **more):
    row = {
        "game_id": f"chess/own/{name}",
        "game": "chess",
        "source": "chess/own",
        "split": split,
        "start": chess.STARTING_FEN,
        "plies": len(sans.split()),
        "repeats_train": False,
        "headers": [],
    }
    return row | more, line_of(sans), dict(comments)


def write_games(folder, games):
    """The paths of `games`, `moves` and `comments`."""
    moves, comments = [], []
    for row, line, texts in games:
        place = {"game_id": row["game_id"]}
        moves += (place | {"ply": ply, "move": move} for ply, move in enumerate(line, 1))
        comments += (place | {"ply": p, "text": text, "span": None} for p, text in texts.items())
    paths = [folder / f"{table}.parquet" for table in ("games", "moves", "comments")]
    GAMES.write(paths[0], [row for row, *_ in games])
    MOVES.write(paths[1], moves)
    COMMENTS.write(paths[2], comments)
    return paths


def label_line(name, ply, letters, text):
    return f"{name}\t{ply}\t{letters}\t{hashlib.sha1(text.encode()).hexdigest()[:8]}\n"


def write_labelled(folder, labelled):
    """The paths of `comments` and of the labels, from each game's (letters, text) pairs."""
    games, lines = [], ["game_id\tply\tlabels\tsha1\n"]
    for name, pairs in enumerate(labelled):
        games.append(game(name, comments=enumerate((text for _, text in pairs), 1)))
        lines += (label_line(name, ply, *pair) for ply, pair in enumerate(pairs, 1))
    (folder / "labels.tsv").write_text("".join(lines))
    return write_games(folder, games)[2], folder / "labels.tsv"


def plainly_labelled():
    return [
        [(letter, text.format(square)) for letter, text in SENTENCES.items()]
        for square in chess.SQUARE_NAMES[:10]
    ]
