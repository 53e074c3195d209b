import pytest
from corpora.loopback import redirect

from kibitz.errors import KibitzError

LATEST, OLD, NEW = (f"/{build}/enUS/cards.collectible.json" for build in ("latest", 100, 200))


def cards(text):
    return [{"id": "X_1", "dbfId": 1, "name": "Newt", "collectible": True, "text": text}]


def test_the_latest_build_or_a_named_one(live, site, stages):
    site[LATEST], site[NEW], site[OLD] = redirect(NEW), cards("<b>Rush</b>"), cards("<b>Taunt</b>")
    for build, text in [("latest", "Rush"), (100, "Taunt"), ("latest", "Rush")]:
        live("hearthstone", build=build)
        assert stages.cards("hearthstone") == {"Newt": text}
    assert site.asked() == [LATEST, NEW, OLD]


@pytest.mark.parametrize(
    ("answer", "cause"), [(404, "HTTP 404"), ("<html>", "not JSON"), ([], "not a list of cards")]
)
def test_a_bad_answer_is_not_kept(live, site, answer, cause):
    site[LATEST] = (answer, cards("Rush"))
    with pytest.raises(KibitzError, match=f"{LATEST}: .*{cause}"):
        live("hearthstone")
    assert list(live("hearthstone")) == ["cards/hearthstone/cards.collectible.json"]
