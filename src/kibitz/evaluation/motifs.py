"""Score the motifs of the chess facts against the themes of puzzles."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.commentary.chess.lore import ChessLore
from kibitz.corpora.puzzles import Puzzle, read_puzzles
from kibitz.corpora.raw import raw_files, results_of
from kibitz.engines.engine import Engine, EngineSettings
from kibitz.errors import KibitzError
from kibitz.evaluation.scores import Scorer, Totals
from kibitz.sampling import sample
from kibitz.tables.results import METRICS

MOTIFS = ("fork", "pin", "skewer", "discoveredAttack", "hangingPiece", "backRankMate")


def evaluate(
    *,
    files: Path,
    cap: int | None,
    engine: Mapping[str, Any],
    nodes: int,
    scoring: Mapping[str, Any],
    metrics: Path,
) -> None:
    scorer = Scorer(**scoring)
    tables = [file.path for file in raw_files(files) if ".csv" in file.name.lower()]
    test = (puzzle for table in tables for puzzle in read_puzzles(table) if puzzle.is_test)
    if not (puzzles := sample(test, cap, lambda puzzle: puzzle.id, scorer.seed)):
        raise KibitzError(f"{files} lists no CSV file with a puzzle of the test half")
    with Engine("chess", EngineSettings(**engine), nodes, results_of(metrics) / "cache") as running:
        found = [motifs_of(puzzle, running) for puzzle in puzzles]
        method = (
            "test half of the puzzles; a puzzle has the motifs of its solver's moves; lines from "
            f"{running.name} at {nodes} nodes; all is the mean over the motifs that occur"
        )
    wanted = np.array([[motif in puzzle.themes for motif in MOTIFS] for puzzle in puzzles], int)
    given = np.array([[motif in motifs for motif in MOTIFS] for motifs in found], int)
    hits = wanted * given
    terms = {"precision": (hits, given), "recall": (hits, wanted), "f1": (2 * hits, wanted + given)}
    columns = {motif: [at] for at, motif in enumerate(MOTIFS)} | {"all": list(range(len(MOTIFS)))}
    rows = [
        scorer.row(
            task="motifs",
            dataset=dataset,
            model="facts",
            metric=metric,
            method=method,
            statistics=np.hstack([part[:, chosen] for part in parts]),
            score=_mean_percent,
        )
        for dataset, chosen in columns.items()
        for metric, parts in terms.items()
    ]
    METRICS.write(metrics, rows)


def motifs_of(puzzle: Puzzle, engine: Engine) -> set[str]:
    """Each move is seen as in a game: with the engine's line, not the rest of the solution."""
    lore = ChessLore()
    facts = (fact for at in puzzle.solved() for fact in lore.facts(at, engine.search(at).line))
    return {fact.motif for fact in facts if fact.motif}


def _mean_percent(totals: Totals) -> float:
    """For all the numerators, then all the denominators."""
    hits, tries = totals.reshape(2, -1)
    return float(100 * np.mean(hits[tries > 0] / tries[tries > 0])) if tries.any() else np.nan
