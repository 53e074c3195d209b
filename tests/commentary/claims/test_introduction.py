from grounding_cases import ITALIAN, record_of

from kibitz.commentary.claims.checker import check
from kibitz.grounding.tree import game_tree


def test_an_introduction_is_not_judged_by_the_first_position():
    claims = check(game_tree(record_of(ITALIAN)), 0, "White is rescued by a fork.", None)
    assert [claim.verdict for claim in claims] == ["unknown"]
