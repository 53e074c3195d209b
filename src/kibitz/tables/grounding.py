"""The tables of the ground stage, and of its evaluation."""

import pyarrow as pa

from kibitz.tables.corpus import GAME_ID, PLY
from kibitz.tables.table import BOOL, INT, REAL, TEXT, TEXTS, Table

_METHOD = (TEXT, "paper or best")
_GAME = (TEXT, "chess or shogi")

GROUNDINGS = Table(
    "groundings",
    "Each move that a comment names, and where it is played.",
    game_id=GAME_ID,
    ply=PLY,
    method=_METHOD,
    text=(TEXT, "as written, without a move number or !?"),
    char_start=(INT, "its first character in the comment, from 0"),
    char_end=(INT, "one past its last character"),
    status=(TEXT, "grounded, unplaced or illegal"),
    from_ply=(INT, "the moves of the game that come before path"),
    path=(TEXTS, "the further moves, ending with this one; pass is a skipped turn"),
    confidence=(REAL, "from 0 to 1; null for the paper's method"),
    suggestion=(TEXT, "for an illegal move, the one that was probably meant"),
    worded=(BOOL, "written in words, not in notation"),
)
ATTEMPTS = Table(
    "grounding_attempts",
    "How the paper's method fared on each comment that names a move.",
    game_id=GAME_ID,
    ply=PLY,
    game=_GAME,
    outcome=(TEXT, "grounded, no tree, too many trees, or skipped"),
    trees=(INT, "the candidate trees of a grounded comment"),
    cause=(TEXT, "why there is no tree"),
)
CANDIDATE_TREES = Table(
    "candidate_trees",
    "The legal readings of a comment, by the paper's method.",
    game_id=GAME_ID,
    ply=PLY,
    rank=(INT, "1 is the commented tree"),
    score=(REAL, "Ev_T, where less is better; null for the only tree"),
    moves=(pa.list_(pa.struct({"from_ply": INT, "path": TEXTS})), "as in groundings, in order"),
)
GROUNDING_SCORES = Table(
    "grounding_scores",
    "Each method on each labelled comment.",
    game_id=GAME_ID,
    ply=PLY,
    dataset=(TEXT, "as in metrics"),
    method=_METHOD,
    expressions=(INT, "the labels that are scored"),
    right=(INT, "those that the method got right"),
)
GROUNDING_WEIGHTS = Table(
    "grounding_weights",
    "The weights of best, fitted to all training labels.",
    game=_GAME,
    feature=(TEXT, "a reading's relation to the context, or a fact about it"),
    cue=(TEXT, "what the text says; empty for a fact"),
    weight=(REAL, "in logits"),
)
