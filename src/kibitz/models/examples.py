"""The sentences that commentators train on and are tested on, and the moves that they follow."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import Path

from kibitz.corpora.stored import stored_games
from kibitz.errors import KibitzError
from kibitz.games.chess.position import ChessPosition
from kibitz.games.rules import start_of
from kibitz.models.commentator import Turn
from kibitz.sampling import sample
from kibitz.tables.commentary import CATEGORIES, REFERENCES, SENTENCES
from kibitz.tables.corpus import GAMES
from kibitz.tables.table import Parts, Row

_sentence_id = itemgetter("game_id", "ply", "index")
log = logging.getLogger(__name__)


def choose_references(
    *, games: Parts, sentences: Parts, test_sentences: int | None, seed: int, references: Path
) -> None:
    """Fix the test sample: at most `test_sentences` a category, or all for None."""
    flags = GAMES.rows(games, ["game_id", "repeats_train"])
    repeats = {game["game_id"] for game in flags if game["repeats_train"]}
    test = [row for row in _examples(sentences, "test") if row["game_id"] not in repeats]
    if not test:
        raise KibitzError("no test game has an English sentence in any category")
    with REFERENCES.writer(references) as append:
        for category in CATEGORIES:
            fitting = [row for row in test if category in row["categories"]]
            chosen = sorted(sample(fitting, test_sentences, _sentence_id, seed), key=_sentence_id)
            log.info("%s: %s of %s sentences", category, f"{len(chosen):,}", f"{len(fitting):,}")
            append(
                {key: row[key] for key in ("game_id", "ply", "index", "text")}
                | {"category": category}
                for row in chosen
            )


def training_sentences(sentences: Parts, size: int | None, seed: int) -> list[Row]:
    """At most `size` rows of `sentences`, or all for None, in an order that the seed fixes."""
    return sample(_examples(sentences, "train"), size, _sentence_id, seed)


def _examples(sentences: Parts, split: str) -> Iterator[Row]:
    """A comment before the first move is about no move, and so is no example."""
    rows = SENTENCES.rows(sentences)
    return (row for row in rows if row["split"] == split and row["categories"] and row["ply"])


def turns(games: Parts, moves: Parts, rows: Iterable[Row]) -> Iterator[tuple[str, int, Turn]]:
    """Each distinct `game_id` and `ply` of the rows with its turn, a game at a time."""
    plies = defaultdict(set)
    for row in rows:
        plies[row["game_id"]].add(row["ply"])
    for game in stored_games(games, moves, [], only=plies):
        wanted = sorted(plies[game.game_id])
        start = start_of(game.record)
        assert isinstance(start, ChessPosition)
        line = start.line(move.move for move in game.record.moves[: wanted[-1]])
        for ply in wanted:
            yield game.game_id, ply, Turn(line[ply - 1], game.record.moves[ply - 1].move, line[ply])
