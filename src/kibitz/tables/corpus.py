"""The tables of the fetch and normalize stages."""

import pyarrow as pa

from kibitz.tables.table import BOOL, INT, LONG, TEXT, Table

GAME_ID = (TEXT, "the source, a slash, and the source's own id for the game")
PLY = (INT, "half-moves played")
SOURCE = (TEXT, "the corpus id, such as chess/gameknot")

FILES = Table(
    "files",
    "Every raw file that was fetched.",
    source=SOURCE,
    name=(TEXT, "the path within the source"),
    path=(TEXT, "the path within the results folder"),
    bytes=(LONG, "size"),
    sha256=(TEXT, "digest of the contents"),
)
GAMES = Table(
    "games",
    "One row a game. Every move was replayed.",
    game_id=GAME_ID,
    game=(TEXT, "chess or shogi"),
    source=SOURCE,
    split=(TEXT, "train, valid or test; null for a GameKnot game outside the official split"),
    start=(TEXT, "the first position, as FEN or SFEN"),
    plies=(INT, "length of the main line"),
    repeats_train=(BOOL, "a valid or test game with exactly the moves of a training game"),
    headers=(pa.map_(TEXT, TEXT), "the record's own headers"),
)
MOVES = Table(
    "moves",
    "The main line of each game.",
    game_id=GAME_ID,
    ply=(INT, "half-moves played, this one included"),
    move=(TEXT, "UCI or USI"),
)
COMMENTS = Table(
    "comments",
    "The comments on the main line, as written.",
    game_id=GAME_ID,
    ply=(INT, "half-moves played before the comment; 0 is before the first move"),
    text=(TEXT, "the comment"),
    span=(INT, "the half-moves that a GameKnot entry covers, ending at ply; else null"),
)
VARIATIONS = Table(
    "variations",
    "The moves of the variations that a record itself holds.",
    game_id=GAME_ID,
    variation=(INT, "numbered from 1 within a game"),
    parent=(INT, "the variation that this one leaves; 0 is the main line"),
    ply=(INT, "half-moves played, this one included"),
    move=(TEXT, "UCI or USI"),
    comment=(TEXT, "the comment after the move"),
    preface=(TEXT, "the comment before a variation's first move"),
)
REJECTS = Table(
    "rejects",
    "Every input that was left out.",
    source=SOURCE,
    item=(TEXT, "the file, game or card"),
    reason=(TEXT, "why"),
)
