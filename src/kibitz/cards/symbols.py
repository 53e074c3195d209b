"""Tokens to the numbered symbols that a chunker reads: words, pauses and sentence ends."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from kibitz.cards.tokens import SENTENCE_ENDS, is_word

END, PAUSE, UNKNOWN = "<end>", "<pause>", "<unk>"
BOUNDARIES = (END, PAUSE)  # always numbered 0 and 1

Symbols = NDArray[np.int32]


def symbols_of(tokens: Iterable[str]) -> list[str]:
    """The words in order, with one boundary for each run of punctuation and an end at the end."""
    symbols: list[str] = []
    for token in [*tokens, "."]:
        if is_word(token):
            symbols.append(token)
        elif symbols and symbols[-1] != END:
            if symbols[-1] == PAUSE:
                symbols.pop()
            symbols.append(END if token in SENTENCE_ENDS else PAUSE)
    return symbols


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self.symbols = [*BOUNDARIES, *sorted(set(words).difference(BOUNDARIES))]
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}

    @classmethod
    def of(cls, texts: Iterable[Sequence[str]], min_count: int) -> "Vocabulary":
        """Rarer words become `<unk>`, from which a model learns how likely new words are."""
        counts = Counter(symbol for text in texts for symbol in text)
        return cls([UNKNOWN, *(word for word, count in counts.items() if count >= min_count)])

    def __len__(self) -> int:
        return len(self.symbols)

    def __contains__(self, symbol: str) -> bool:
        return symbol in self._numbers

    def number(self, symbol: str) -> int:
        return self._numbers[symbol if symbol in self._numbers else UNKNOWN]

    def encode(self, texts: Iterable[Sequence[str]]) -> Symbols:
        """One sequence for all the texts, which opens with an end symbol."""
        numbers = [self.number(symbol) for text in ([END], *texts) for symbol in text]
        return np.array(numbers, dtype=np.int32)
