import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.commentary.sentences import sentences_of

WHOLE = [
    "After 12. Nf3 Nc6 13. O-O he is fine.",
    "Better was 7... exd4 8.Qxd4 here.",
    "He saw Nf3! Nc6? 9. d4 too late.",
    "Mr. Oak tried a gambit, e.g. The Owl, vs. Ash.",
    "I waited... and waited.",
    "It is mate in 2.",
    "Why not take?",
    'She said "resign!"',
]


@pytest.mark.parametrize(
    ("comment", "sentences"),
    [
        ("?? Drops the rook. Oops", ["?? Drops the rook.", "Oops"]),
        ("14. Qd2 is slow. so i push", ["14. Qd2 is slow.", "so i push"]),
        ("It hangs.Now I win.", ["It hangs.", "Now I win."]),
        ("I play e4. Black is stuck.", ["I play e4.", "Black is stuck."]),
        ("Nf3! The only move.", ["Nf3!", "The only move."]),
        ("A slow\r\nmove\nPlan two\n\nand more", ["A slow move", "Plan two", "and more"]),
        ("[%clk 0:04:53] Low on  time. [%cal Ge2e4]", ["Low on time."]),
        ("See example.org/a.b for 1.5 points.", ["See example.org/a.b for 1.5 points."]),
        (" . !? 1-0 ", []),
        ("", []),
    ],
)
def test_cuts(comment, sentences):
    assert sentences_of(comment) == sentences


@given(st.lists(st.sampled_from(WHOLE)), st.sampled_from([" ", "  ", "\n", "\r\n", "\xa0", "\n\n"]))
def test_joined_sentences_come_apart_again(sentences, gap):
    assert sentences_of(gap.join(sentences)) == sentences


@given(st.lists(st.sampled_from(["Nf3", "12", "e.g", "Then", "so", "é", *'.!?…"() \n\r\t'])))
def test_no_letter_is_lost_and_no_sentence_is_blank(pieces):
    comment, letter = "".join(pieces), re.compile(r"[^\W\d_]")
    sentences = sentences_of(comment)
    assert letter.findall("".join(sentences)) == letter.findall(comment)
    assert all(letter.search(text) and text == " ".join(text.split()) for text in sentences)
