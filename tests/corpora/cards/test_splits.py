import random
from collections import Counter
from itertools import product
from string import ascii_lowercase

from kibitz.corpora.cards.printing import Printing
from kibitz.corpora.cards.splits import splits

WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=2)]


def card(name, text):
    return Printing(name, "", text, text, (name,))


def test_cards_that_read_alike_share_a_split():
    found = set()
    for word in WORDS[:40]:
        alike = [
            card("Owl", f"Owl deals 2 {word} damage."),
            card("Elk", f"Elk deals 13 {word} damage!"),
            card("Rat", f"Owl deals 2 {word} damage."),  # like the Elk only through the Owl
            card("Bat", f"OWL deals 5 {word} damage"),
        ]
        names = set(splits(alike))
        assert len(names) == 1
        found |= names
    assert found == {"train", "valid", "test"}


def test_shares_are_about_60_20_20_in_any_order():
    cards = [card("Owl", f"Hoot {word}.") for word in WORDS]
    expected = dict(zip(cards, splits(cards), strict=True))
    shares = {name: round(n / len(cards), 1) for name, n in Counter(expected.values()).items()}
    assert shares == {"train": 0.6, "valid": 0.2, "test": 0.2}
    fewer = random.Random(0).sample(cards, 300)
    assert splits(fewer) == [expected[card] for card in fewer]
