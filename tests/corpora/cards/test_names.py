import pytest

from kibitz.corpora.cards import hearthstone, mtg, yugioh
from kibitz.corpora.cards.names import masked, self_references


def marked(game, name, raw, **more):
    card = game.printing(name, {"text": raw, "desc": raw, "collectible": True} | more)
    return masked(card.text, self_references(card.text, card.aliases), "~")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Moss Owl", "When ~ dies, gain life equal to ~'s power."),
        ("Moss Owl", "~ gets +1/+1 for each other Moss Owl you control."),
        ("Moss Owl", "Search for a card named Moss Owl, then sacrifice ~."),
        ("Moss Owl", "If you control a land named Bog, ~ has flying."),
        ("Moss Owl", "Sacrifice creatures named Bog Rat, Moss Owl, and Elk."),
        ("Moss Owl", 'Other Birds have "{T}: Untap ~."'),
        ("Moss Owl", "Create Moss Owl's Nest, a legendary land."),
        ("Moss Owl", "Ready each of ~'s Star Alliance neighbors."),
        ("Moss Owl", "Spells that target ~ cost {1} more."),
        ("Moss Owl", "Choose a land at random ~ can enchant."),
        ("Soar", "Soaring creatures soar. ~ costs {1} less."),
        ("Banish", "Banish target Owl. Exile ~."),
        ("Owl (Big + Old)", "~ can't block."),
    ],
)
def test_only_true_self_references_are_found(name, text):
    written = text.replace("~", name)
    assert masked(written, self_references(written, [name]), "~") == text


@pytest.mark.parametrize(
    ("name", "raw", "text"),
    [
        ("Vessa, the Unbowed", "Tap Vessa, the Unbowed: Vessa hoots.", "Tap ~: ~ hoots."),
        ("Vessa, the Unbowed", "If you tap Vessa, draw.", "If you tap ~, draw."),
        ("Old Vessa of Karth", "Untap Old Vessa.", "Untap ~."),
        ("Vessa Karth", "Untap Vessa.", "Untap ~."),
        ("Owl Queen", "Untap target Owl.", "Untap target Owl."),
        ("Vessa, Seer", "Untap a Vessa planeswalker.", "Untap a Vessa planeswalker."),
        ("A-Vessa, Seer", "Untap Vessa, Seer.", "Untap ~."),
    ],
)
def test_a_legend_has_short_names(name, raw, text):
    assert marked(mtg, name, raw, type="Legendary Creature") == text


def test_other_cards_have_no_short_names():
    assert marked(mtg, "Vessa, Seer", "Untap Vessa.", type="Creature") == "Untap Vessa."


def test_yugioh_quotes_its_own_name():
    raw = 'Add 1 "Owl" monster or "Owl King", except "Owl". You can only play 1 "Owl" a turn.'
    text = 'Add 1 "Owl" monster or "Owl King", except ~. You can only play 1 ~ a turn.'
    assert marked(yugioh, "Owl", raw) == text


def test_a_keyword_is_not_the_spell_named_for_it():
    assert marked(hearthstone, "Glide", "Give an Owl <b>Glide</b>.") == "Give an Owl Glide."
