"""How much of each commentator's text is false, and how much of the human's it covers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.commentary.claims.checker import check
from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.overlap import truths
from kibitz.corpora.raw import results_of
from kibitz.corpora.stored import stored_games
from kibitz.engines.engine import Engine, EngineSettings
from kibitz.evaluation.scores import Scorer
from kibitz.grounding.tree import game_tree
from kibitz.progress import progress
from kibitz.tables.claims import CLAIMS
from kibitz.tables.commentary import CATEGORIES, GENERATIONS
from kibitz.tables.results import METRICS
from kibitz.tables.table import Parts, Row

HUMAN = "human"
_METHODS = {
    "false_claims": "claims that the checker calls false, of all that it reads",
    "unknown_claims": "claims that the checker leaves unknown, of all that it reads",
    "claim_coverage": "true claims of the human's whole comment that the text also makes truly",
}

Place = tuple[str, int, str | None]  # game_id, ply and category; the human's has none
Read = dict[str, dict[Place, list[Claim]]]  # by model


def evaluate(
    *,
    games: Parts,
    moves: Parts,
    comments: Parts,
    generations: Parts,
    engine: Mapping[str, Any],
    nodes: int,
    scoring: Mapping[str, Any],
    claims: Path,
    metrics: Path,
) -> None:
    with Engine("chess", EngineSettings(**engine), nodes, results_of(metrics) / "cache") as running:
        read = _read(games, moves, comments, generations, running)
        method = f"{running.name} at {nodes} nodes; games resampled"
    CLAIMS.write(claims, _rows(read))
    METRICS.write(metrics, _scores(read, Scorer(**scoring), method))


def _read(games: Parts, moves: Parts, comments: Parts, generations: Parts, engine: Engine) -> Read:
    texts = defaultdict(list)
    for row in GENERATIONS.rows(generations):
        texts[row["game_id"]].append(row)
    read: Read = defaultdict(dict)
    for game in progress(stored_games(games, moves, comments, only=texts), "games", len(texts)):
        tree, said = game_tree(game.record), game.record.comments
        for ply in sorted({row["ply"] for row in texts[game.game_id]}):
            read[HUMAN][game.game_id, ply, None] = check(tree, ply, said[ply], engine, said)
        # A model was shown one move, so its text is not read as covering those before.
        for row in texts[game.game_id]:
            place = game.game_id, row["ply"], row["category"]
            read[row["model"]][place] = check(tree, row["ply"], row["text"], engine)
    return read


def _rows(read: Read) -> Iterator[Row]:
    for model, texts in sorted(read.items()):
        for (game_id, ply, category), claims in texts.items():
            place = {"game_id": game_id, "ply": ply, "model": model, "category": category}
            for claim in claims:
                row = claim.to_json() | {"content": list(claim.content)}
                row["char_start"], row["char_end"] = row.pop("start"), row.pop("end")
                yield place | row


def _scores(read: Read, scorer: Scorer, method: str) -> Iterator[Row]:
    """The human is scored on the same items as the models: once for each category of a move."""
    places = sorted({place for model in read.keys() - {HUMAN} for place in read[model]})
    human = {place: read[HUMAN][*place[:2], None] for place in places}
    for model, texts in sorted((read | {HUMAN: human}).items()):
        for dataset in (*CATEGORIES, "all"):
            if not (chosen := [place for place in texts if dataset in (place[2], "all")]):
                continue
            counts = np.array([_counts(texts[place], human[place]) for place in chosen])
            for at, (metric, meaning) in enumerate(_METHODS.items()):
                yield scorer.row(
                    task="chess-commentary",
                    dataset=dataset,
                    model=model,
                    metric=metric,
                    method=f"{meaning}; {method}",
                    statistics=counts[:, at],
                    groups=[game_id for game_id, *_ in chosen],
                    n=int(counts[:, at, 1].sum()),
                )


def _counts(claims: Sequence[Claim], human: Sequence[Claim]) -> list[tuple[int, int]]:
    """Hits and tries, for each metric."""
    verdicts, wanted = [claim.verdict for claim in claims], truths(human)
    return [
        (verdicts.count("false"), len(claims)),
        (verdicts.count("unknown"), len(claims)),
        (len(wanted & truths(claims)), len(wanted)),
    ]
