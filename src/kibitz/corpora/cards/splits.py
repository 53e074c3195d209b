"""Train, validation and test sets that share no text."""

import re
from collections.abc import Sequence

from kibitz.corpora.cards.names import masked, mentions, self_references
from kibitz.corpora.cards.printing import Printing
from kibitz.sampling import split_of

VALID_PERCENT = TEST_PERCENT = 20


def splits(cards: Sequence[Printing]) -> list[str]:
    """Cards that read alike, directly or through a third, share the hash of one wording."""
    leaders: dict[str, str] = {}

    def leader(wording: str) -> str:
        while wording in leaders:
            wording = leaders[wording]
        return wording

    wordings = [_wordings(card) for card in cards]
    for alike in wordings:
        first, *others = sorted({leader(wording) for wording in alike})
        leaders.update(dict.fromkeys(others, first))
    return [split_of(leader(alike[0]), VALID_PERCENT, TEST_PERCENT) for alike in wordings]


def _wordings(card: Printing) -> list[str]:
    """The text as it is and without the card's name, blind to case, numbers and punctuation."""
    texts = {
        card.text,
        masked(card.text, self_references(card.text, card.aliases), "~"),
        masked(card.text, mentions(card.text, card.aliases), "~"),
        card.text.casefold().replace(card.name.casefold(), "~"),
    }
    return [" ".join(re.findall(r"~|\w+", re.sub(r"\d+", "0", t.casefold()))) for t in texts]
