"""Run a commentator on the test sample."""

from collections import defaultdict
from itertools import islice
from operator import itemgetter
from pathlib import Path

from kibitz.models.commentator import Commentator
from kibitz.models.examples import turns
from kibitz.progress import progress
from kibitz.tables.commentary import CATEGORIES, REFERENCES
from kibitz.tables.table import Parts, Row

_BATCH = 64


def comment_on_references(
    model: str, commentator: Commentator, games: Parts, moves: Parts, references: Path
) -> list[Row]:
    """Rows of `generations`: one for each move and category that has a reference."""
    wanted = list(REFERENCES.rows(references, ["game_id", "ply", "category"]))
    categories_of = defaultdict(set)
    for row in wanted:
        categories_of[row["game_id"], row["ply"]].add(row["category"])
    rows: list[Row] = []
    pending = progress(turns(games, moves, wanted), "test moves", len(categories_of))
    while batch := {(game_id, ply): turn for game_id, ply, turn in islice(pending, _BATCH)}:
        for category in CATEGORIES:
            if places := [place for place in batch if category in categories_of[place]]:
                texts = commentator.comment(category, [batch[place] for place in places])
                rows += (
                    {
                        "game_id": game,
                        "ply": ply,
                        "model": model,
                        "category": category,
                        "text": text,
                    }
                    for (game, ply), text in zip(places, texts, strict=True)
                )
    return sorted(rows, key=itemgetter("game_id", "ply", "category"))
