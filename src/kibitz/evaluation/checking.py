"""Score the claim checker on comments in which one fact was falsified."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from kibitz.commentary.claims.checker import check
from kibitz.commentary.claims.claim import Claim
from kibitz.corpora.raw import results_of
from kibitz.corpora.stored import StoredGame, stored_games
from kibitz.engines.engine import Engine, EngineSettings
from kibitz.errors import InputError
from kibitz.evaluation.scores import Scorer
from kibitz.games.players import players_of
from kibitz.games.rules import RULES
from kibitz.grounding.labels import label_rows, names_of
from kibitz.grounding.tree import game_tree
from kibitz.progress import progress
from kibitz.tables.claims import CHECKER_SCORES
from kibitz.tables.corpus import GAMES
from kibitz.tables.results import METRICS
from kibitz.tables.table import Parts, Row

_METHODS = {
    "caught": "edited comments with a false claim that the untouched one lacks",
    "untouched_false": "untouched comments with a claim that is called false",
    "unknown_claims": "claims of the untouched comments that are left unknown",
}


def evaluate(
    *,
    games: Parts,
    moves: Parts,
    comments: Parts,
    labels: Sequence[Path],
    engines: Mapping[str, Mapping[str, Any]],
    nodes: int,
    scoring: Mapping[str, Any],
    metrics: Path,
    scores: Path,
) -> None:
    edits, cache = _edits(labels, games), results_of(metrics) / "cache"
    with ExitStack() as stack:
        running = {
            game: stack.enter_context(Engine(game, EngineSettings(**engines[game]), nodes, cache))
            for game in RULES
        }
        rows = [
            _outcome(game, *edit, running[game.record.game])
            for game in progress(stored_games(games, moves, comments, edits), "games", len(edits))
            for edit in edits[game.game_id]
        ]
    CHECKER_SCORES.write(scores, rows)
    METRICS.write(metrics, _scores(rows, Scorer(**scoring), nodes))


def _edits(labels: Sequence[Path], games: Parts) -> dict[str, list[tuple[str, Row]]]:
    """By `game_id`, each with its file and line."""
    ids = {
        (game["game"], name): game["game_id"]
        for game in GAMES.rows(games, ["game_id", "game"])
        for name in names_of(game["game_id"])
    }
    edits = defaultdict(list)
    for path in labels:
        for number, edit in enumerate(label_rows(path), 1):
            place = f"{path}:{number}"
            if not (game_id := ids.get((path.name.partition("-")[0], edit["game"]))):
                raise InputError(place, f"the corpus has no game {edit['game']}")
            edits[game_id].append((place, edit))
    return edits


def _outcome(game: StoredGame, place: str, edit: Row, engine: Engine) -> Row:
    tree, said, ply = game_tree(game.record), game.record.comments, edit["ply"]
    text = said[ply] if ply < len(said) else ""
    if not text or edit["end"] > len(text):
        raise InputError(place, f"{game.game_id} has no such comment at ply {ply}")
    edited = text[: edit["start"]] + edit["put"] + text[edit["end"] :]
    players = players_of(game.record)
    before = check(tree, ply, text, engine, said, players)
    after = check(tree, ply, edited, engine, [*said[:ply], edited, *said[ply + 1 :]], players)
    return {
        "game": game.record.game,
        "game_id": game.game_id,
        "ply": ply,
        "kind": edit["kind"],
        "caught": bool(_falsehoods(after) - _falsehoods(before)),
        "claims": len(before),
        "unknown": sum(claim.verdict == "unknown" for claim in before),
        "accusations": [f"{c.text}: {c.why}" for c in before if c.verdict == "false"],
    }


def _falsehoods(claims: Sequence[Claim]) -> Counter[object]:
    """Without their places, which an edit shifts."""
    return Counter((claim.kind, claim.content) for claim in claims if claim.verdict == "false")


def _scores(rows: Sequence[Row], scorer: Scorer, nodes: int) -> Iterator[Row]:
    for dataset in (*RULES, "all"):
        chosen = [row for row in rows if dataset in (row["game"], "all")]
        statistics = {
            "caught": [(row["caught"], 1) for row in chosen],
            "untouched_false": [(bool(row["accusations"]), 1) for row in chosen],
            "unknown_claims": [(row["unknown"], row["claims"]) for row in chosen],
        }
        for metric, counts in statistics.items():
            yield scorer.row(
                task="claim-checking",
                dataset=dataset,
                model="checker",
                metric=metric,
                method=f"{_METHODS[metric]}; model-labelled edits; {nodes} nodes a search",
                statistics=counts,
                n=sum(tries for _, tries in counts),
            )
