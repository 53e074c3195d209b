"""How much each grounding method places, and why the paper's fails. No labels are needed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from kibitz.evaluation.scores import Scorer
from kibitz.grounding.failures import CAUSES
from kibitz.tables.grounding import ATTEMPTS
from kibitz.tables.query import connect
from kibitz.tables.results import METRICS
from kibitz.tables.table import Parts, Row

_BEST = """
    SELECT game, count(*) FILTER (status = 'grounded') AS placed, count(*) AS named
    FROM groundings JOIN games USING (game_id)
    WHERE method = 'best' AND NOT worded
    GROUP BY game, game_id, ply ORDER BY game, game_id, ply
"""


def evaluate(
    *, games: Parts, groundings: Parts, attempts: Parts, scoring: Mapping[str, Any], metrics: Path
) -> None:
    scorer, tried, placed = Scorer(**scoring), defaultdict(list), defaultdict(list)
    for row in sorted(ATTEMPTS.rows(attempts), key=lambda row: (row["game_id"], row["ply"])):
        if row["outcome"] != "skipped":
            tried[row["game"]].append(row)
    with connect(games=games, groundings=groundings) as database:
        for game, grounded, named in database.sql(_BEST).fetchall():
            placed[game].append(grounded == named)
    with METRICS.writer(metrics) as append:
        for game, rows in sorted(tried.items()):
            append(_paper(scorer, game, rows))
        for game, whole in placed.items():
            method = "comments that name a move in notation, and have every such move placed"
            append([_share(scorer, game, "best", "coverage", method, whole)])


def _paper(scorer: Scorer, game: str, rows: Sequence[Row]) -> Iterator[Row]:
    among = "of the comments that name a move, leaving out those with 手目"
    for metric, outcome in (("coverage", "grounded"), ("capped", "too many trees")):
        hits = [row["outcome"] == outcome for row in rows]
        yield _share(scorer, game, "paper", metric, f"{outcome}, {among}", hits)
    if causes := [row["cause"] for row in rows if row["cause"]]:
        for cause in CAUSES:
            method = "share of the comments without a tree; causes are told by rule"
            hits = [found == cause for found in causes]
            yield _share(scorer, game, "paper", f"failure: {cause}", method, hits)


def _share(
    scorer: Scorer, game: str, model: str, metric: str, method: str, hits: list[bool]
) -> Row:
    statistics = [(hit, 1) for hit in hits]
    return scorer.row(
        task="grounding",
        dataset=game,
        model=model,
        metric=metric,
        method=method,
        statistics=statistics,
    )
