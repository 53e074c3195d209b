import pytest
from corpora.loopback import Reply

from kibitz.errors import KibitzError


def path(number, expansion=341):
    return f"/decks/?page={number}&page_size=10&links=cards&ordering=date&expansion={expansion}"


def decks(titles, count=1000, house="Dis"):
    cards = [{"id": house + t, "card_title": t, "card_text": f"Reap: Use {t}."} for t in titles]
    return {"count": count, "data": [{"name": "A deck"}], "_linked": {"cards": cards}}


@pytest.fixture
def titles(live, stages):
    def fetch(**changes):
        live("keyforge", **{"expansions": [341], "patience": 2} | changes)
        return "".join(stages.cards("keyforge"))

    return fetch


def test_paging_ends_when_no_new_card_shows(titles, site, waits):
    # The same title under a new id is a maverick, and no new card.
    pages = [decks("AB"), decks("A"), decks("C"), decks("B"), decks("A", house="Mars"), decks("Z")]
    for number, page in enumerate(pages, 1):
        site[path(number)] = page
    assert (titles(), len(site.asked()), waits) == ("ABC", 5, [6] * 4)
    assert titles(patience=3) == "ABCZ"


def test_each_expansion_ends_at_its_count_or_at_a_404(titles, site):
    site[path(1)], site[path(2)] = decks("A", count=11), decks("B", count=11)
    site[path(1, 435)] = decks("C")
    assert titles(expansions=[341, 435]) == "ABC"
    assert site.asked() == [path(1), path(2), path(1, 435), path(2, 435)]


def test_the_cap_on_pages_is_logged(titles, site, caplog):
    site[path(1)], site[path(2)] = decks("A"), decks("B")
    assert titles(pages=1) == "A"
    assert "rare cards may be missing" in caplog.text
    assert site.requests[0].headers["Accept-Language"] == "en-US"


def test_throttling_is_waited_out(titles, site, waits):
    site[path(1)] = (429, Reply(status=429, headers={"Retry-After": "40"}), decks("A", count=1))
    assert (titles(), waits) == ("A", [6, 40])


def test_a_refusal_stops_the_visit_and_the_next_resumes(titles, site):
    site[path(1)], site[path(2)] = decks("A"), (403, decks("B", count=20))
    with pytest.raises(KibitzError, match=r"page=2.*HTTP 403"):
        titles()
    site.asked()
    assert (titles(), site.asked()) == ("AB", [path(2)])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (404, "HTTP 404"),
        ({"count": 0, "data": []}, "no decks of expansion 341"),
        ({"count": 5, "_linked": {"cards": [{"id": "x"}]}}, "not a page of decks"),
        ({"detail": "Slow down."}, "not a page of decks"),
    ],
)
def test_a_bad_first_page_stops_the_run(titles, site, answer, cause):
    site[path(1)] = answer
    with pytest.raises(KibitzError, match=cause):
        titles()
