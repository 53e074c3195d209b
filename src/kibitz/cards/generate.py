"""The generate job: each model's chunks and probability for one game's test cards."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from kibitz.cards import chunker, lattice
from kibitz.cards.stored import stored_cards, stored_chunkers
from kibitz.cards.tokens import is_word
from kibitz.errors import InputError
from kibitz.progress import progress
from kibitz.tables.cards import CHUNKS
from kibitz.tables.table import Row


def generate(*, game: str, cards: Path, chunkers: Path, chunks: Path) -> None:
    CHUNKS.write(chunks, _rows(game, cards, chunkers))


def bracketed(tokens: Sequence[str], spans: Sequence[tuple[int, int]]) -> str:
    shown = list(tokens)
    for start, end in spans:
        shown[start] = f"({shown[start]}"
        shown[end - 1] += ")"
    return " ".join(shown).replace(" \n ", "\n")


def _rows(game: str, cards: Path, chunkers: Path) -> Iterator[Row]:
    vocabulary, models = stored_chunkers(chunkers)
    for card in progress(stored_cards(cards, game, "test"), "cards"):
        tokens, symbols = [token.text for token in card.tokens], card.symbols
        words = [at for at, token in enumerate(tokens) if is_word(token)]
        numbers = vocabulary.encode([symbols])
        for model, rules in models.items():
            log_probability = lattice.log_probability(rules, numbers)
            if math.isinf(log_probability):
                cause = f"too few training cards: the {model} cannot generate {card.card_id}"
                raise InputError(str(cards), cause)
            spans = [(words[a], words[b - 1] + 1) for a, b in chunker.chunks(rules, numbers)]
            yield {
                "card_id": card.card_id,
                "game": game,
                "model": model,
                "tokens": tokens,
                "offsets": [(token.start, token.end) for token in card.tokens],
                "chunks": spans,
                "bracketed": bracketed(tokens, spans),
                "log_probability": log_probability,
                "symbols": len(symbols),
                "unknown": sum(symbol not in vocabulary for symbol in symbols),
            }
