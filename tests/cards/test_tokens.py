import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.cards.symbols import END, PAUSE, UNKNOWN, Vocabulary, symbols_of
from kibitz.cards.tokens import tokenize


def words(game, text, self_references=()):
    return " ".join(token.text for token in tokenize(game, text, self_references))


@pytest.mark.parametrize(
    ("game", "text", "tokens"),
    [
        ("mtg", "{2}{W/U}, {T}: Hoot.", "{<number>}{w/u} , {t} : hoot ."),
        ("mtg", "It gets +1/-X.", "it gets +<number>/-x ."),
        ("mtg", '-3: Owls have "Hoot 10."', "-<number> : owls have hoot <number> ."),
        ("mtg", "Pick one —\n• Its owner's", "pick one — \n • its owner's"),
        ("yugioh", "Set face-up card(s) (max. 2).", "set face-up card(s) max. <number> ."),
        ("yugioh", 'Add "Hoot! Owl, Sage"; draw.', "add hoot owl sage ; draw ."),
        ("hearthstone", "Pick One - Costs (2).", "pick one - costs <number> ."),
        ("keyforge", "Gain 1 Æmber.", "gain <number> æmber ."),
    ],
)
def test_tokens(game, text, tokens):
    assert words(game, text) == tokens


def test_a_self_reference_is_one_token():
    assert words("mtg", "Tap Vessa, Seer's Owl.", [(4, 15)]) == "tap <this> 's owl ."


@given(st.text(alphabet="aX1 {}+-/'\".,:\n(s)Æ—"), st.sampled_from(["mtg", "yugioh"]))
def test_tokens_are_in_order_and_lose_no_letter_or_digit(text, game):
    tokens = tokenize(game, text, [])
    edges = [edge for token in tokens for edge in (token.start, token.end)]
    assert edges == sorted(edges)
    covered = "".join(text[token.start : token.end] for token in tokens)
    assert re.findall(r"\w", covered) == re.findall(r"\w", text)


def test_a_run_of_punctuation_is_one_boundary():
    tokens = ["•", "a", ",", "—", "b", ":", "\n", "•", "c"]
    assert symbols_of(tokens) == ["a", PAUSE, "b", END, "c", END]


def test_rare_and_new_words_are_unknown():
    vocabulary = Vocabulary.of([["owl", "elk", END], ["owl", END]], 2)
    numbers = vocabulary.encode([["owl", "elk", PAUSE, "rat", END]])
    assert [vocabulary.symbols[n] for n in numbers] == [END, "owl", UNKNOWN, PAUSE, UNKNOWN, END]
