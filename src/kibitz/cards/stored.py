"""Cards and chunkers, to and from their tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kibitz.cards.lattice import STATES, Reals
from kibitz.cards.symbols import Vocabulary, symbols_of
from kibitz.cards.tokens import Token, tokenize
from kibitz.errors import InputError
from kibitz.tables.cards import CARDS, CHUNKERS
from kibitz.tables.table import Row


@dataclass(frozen=True)
class Card:
    card_id: str
    tokens: list[Token]

    @property
    def symbols(self) -> list[str]:
        return symbols_of(token.text for token in self.tokens)


def stored_cards(cards: Path, game: str, split: str) -> list[Card]:
    rows = CARDS.rows(cards, ["card_id", "game", "text", "split", "self_references"])
    found = [
        Card(row["card_id"], tokenize(game, row["text"], row["self_references"]))
        for row in rows
        if (row["game"], row["split"]) == (game, split)
    ]
    if not found:
        raise InputError(str(cards), f"too few {game} cards: none fell in the {split} split")
    return found


def chunker_rows(game: str, model: str, vocabulary: Vocabulary, rules: Reals) -> Iterator[Row]:
    for symbol, state, next_state in np.argwhere(rules).tolist():
        yield {
            "game": game,
            "model": model,
            "state": STATES[state],
            "symbol": vocabulary.symbols[symbol],
            "next_state": STATES[next_state],
            "probability": rules[symbol, state, next_state],
        }


def stored_chunkers(chunkers: Path) -> tuple[Vocabulary, dict[str, Reals]]:
    """One game's models by name, and the vocabulary that they share."""
    rows = list(CHUNKERS.rows(chunkers))
    vocabulary = Vocabulary(row["symbol"] for row in rows)
    names = dict.fromkeys(row["model"] for row in rows)
    models = {name: np.zeros((len(vocabulary), 4, 4)) for name in names}
    for row in rows:
        states = STATES.index(row["state"]), STATES.index(row["next_state"])
        models[row["model"]][vocabulary.number(row["symbol"]), *states] = row["probability"]
    return vocabulary, models
