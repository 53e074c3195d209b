"""The table of engine scores, which is also the format of the engine cache."""

import pyarrow as pa

from kibitz.tables.table import BOOL, INT, LONG, TEXT, TEXTS, Table

_DEPTHS = pa.list_(pa.struct({"depth": INT, "cp": INT, "mate": INT, "first_wins": BOOL}))

SEARCHES = Table(
    "searches",
    "The engine searches that a stage used. Scores are for the first player (White, sente).",
    key=(LONG, "a hash of the engine, its settings and the position with its history"),
    engine=(TEXT, "the engine's own name"),
    nodes=(LONG, "the node limit"),
    position=(TEXT, "FEN or SFEN"),
    cp=(INT, "centipawns; null for a forced mate"),
    mate=(INT, "half-moves to mate"),
    first_wins=(BOOL, "who mates"),
    line=(TEXTS, "best play"),
    depths=(_DEPTHS, "the last exact score at each depth"),
)
