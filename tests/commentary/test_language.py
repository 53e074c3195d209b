import pytest

from kibitz.commentary.language import in_english

ENGLISH = "I wanted to bring the knight back, but then my opponent would have taken the pawn."
SPANISH = "Quería retirar el caballo, pero entonces mi rival habría capturado el peón."


@pytest.mark.parametrize(
    ("comments", "english"),
    [
        ([ENGLISH, "Nf3 Nc6"], True),
        ([SPANISH, "Ok."], False),
        (["Конь уходит назад, и пешка теряется."], False),
        ([*["en passant"] * 40, ENGLISH], True),
        (["12. Nf3 e5 [%clk 0:01:00]", "!?"], False),
    ],
)
def test_a_game_is_judged_by_its_prose(comments, english):
    assert in_english(comments) == english
