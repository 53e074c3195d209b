import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.corpora.cards import hearthstone, keyforge, mtg, yugioh
from kibitz.corpora.cards.cleaning import clean


def text_of(game, raw, **more):
    record = {"text": raw, "desc": raw, "card_text": raw, "collectible": True} | more
    return game.printing("Moss Owl", record).text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("One.\r\nTwo.\rThree.\vFour.", "One.\nTwo.\nThree.\nFour."),
        ("\ufeff Gain\xa02\u202flife .  \n\n Draw. ", "Gain 2 life.\nDraw."),
        ("It’s “odd”", 'It\'s "odd"'),
        ("Se\u0301ance gets \u22121/–1", "Séance gets -1/-1"),
    ],
)
def test_typography(raw, text):
    assert clean(raw) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("Glide (It glides (mostly).)\n{T}: Add {W/U}.", "Glide\n{T}: Add {W/U}."),
        ("[+1]: Hoot.\n[\u2212X]: Hoot X times.", "+1: Hoot.\n-X: Hoot X times."),
        ("(Add a verse.)\nI, II — Hoot.", "I, II — Hoot."),
        ("Choose one —\n• Tap target [red] Owl.", "Choose one —\n• Tap target [red] Owl."),
    ],
)
def test_magic(raw, text):
    assert text_of(mtg, raw) == text


@pytest.mark.parametrize(
    ("frame", "raw", "text"),
    [
        (
            "synchro",
            "1 Owl + 2 mice\r\nHoot (Quick Effect).",
            "1 Owl + 2 mice\nHoot (Quick Effect).",
        ),
        ("effect_pendulum", "[ Pendulum Effect ] \nA.\n\n[ Monster Effect ] \nB.", "A.\nB."),
        ("normal_pendulum", "[ Pendulum Effect ]\nA.\n[ Monster Effect ]\nA shy bird.", "A."),
        ("normal_pendulum", "[ Pendulum Effect ]\nA.\n--------\n[ Flavor Text ]\nShy.", "A."),
        ("normal", "A shy bird.\r\n(This card is an Owl.)", "(This card is an Owl.)"),
    ],
)
def test_yugioh(frame, raw, text):
    assert text_of(yugioh, raw, frameType=frame) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("[x]Deal $3 damage to\nan Owl. Restore_#2.", "Deal 3 damage to an Owl. Restore 2."),
        ("<b>Taunt</b>\n<b>Battlecry:</b> Hoot\ntwice.", "Taunt\nBattlecry: Hoot twice."),
        ("<b><b>Taunt</b>, Rush</b>\n<b>Combo:</b> Hoot.", "Taunt, Rush\nCombo: Hoot."),
        ("<b><b>Taunt</b>\nCombo:</b> Hoot.", "Taunt\nCombo: Hoot."),
        ("<b>Owl Tourist\n</b><b>Combo:</b> Hoot.", "Owl Tourist\nCombo: Hoot."),
        ("Give an Owl <b>Divine\nShield</b>.", "Give an Owl Divine Shield."),
        ("<b>Discover</b>\nan Owl.", "Discover an Owl."),
        ("Draw a 1-\nCost Owl.", "Draw a 1-Cost Owl."),
        ("Hoot. <i>(Loudly!)</i>", "Hoot."),
        ("Feed your Owl <i>(wherever\nit roosts).</i>", "Feed your Owl."),
        ("Owls cost (1) less.@ <i>(@ left!)</i>", "Owls cost (1) less."),
        ("Gain @ Feathers.", "Gain X Feathers."),
        ("Hoot {0} times. <i>(Fades!)</i>1Hoot {0} times.", "Hoot X times."),
        ("Lay 1 |4(egg, eggs) and @ |4(twig, twigs).", "Lay 1 egg and X twigs."),
    ],
)
def test_hearthstone(raw, text):
    assert text_of(hearthstone, raw) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("Hoot: Gain 1<A>, deal 2<D>.", "Hoot: Gain 1 Æmber, deal 2 damage."),
        ("Hoot: Gain 1A, deal 2D.", "Hoot: Gain 1 Æmber, deal 2 damage."),
        ("Hoot: Gain 1\uf360, deal 2\uf361.", "Hoot: Gain 1 Æmber, deal 2 damage."),
        ("Enhance \uf36f\uf560\uf36e.", "Enhance capture draw."),
        ("Enhance PTR. (Icons were added.)", "Enhance capture draw."),
        (
            "Shy. (It hides.)\vHoot: Lose half (rounding up).",
            "Shy.\nHoot: Lose half (rounding up).",
        ),
        ("Ready OWL-7A. A friendly\rmouse flees.", "Ready OWL-7A. A friendly mouse flees."),
    ],
)
def test_keyforge(raw, text):
    assert text_of(keyforge, raw) == text


MARKUP = ["<b>", "</b>", "<i>", "</i>", "<A>", "[x]", "{0}", "|4(", "Owl", *"()@$,.1\uf360"]


@given(
    st.sampled_from([mtg, hearthstone, keyforge]),
    st.lists(st.sampled_from([*MARKUP, " ", "\n", "\r", "\v", "\xa0"])).map("".join),
)
def test_any_markup_leaves_tidy_lines(game, raw):
    text = text_of(game, raw)
    assert text == "\n".join(" ".join(line.split()) for line in text.splitlines() if line)
