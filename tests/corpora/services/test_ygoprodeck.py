import os

import pytest
from corpora.loopback import Reply

from kibitz.errors import KibitzError

PAGES = [f"/cardinfo.php?num=2&offset={offset}" for offset in (0, 2, 4)]


def page(*ids, remaining):
    cards = [{"id": n, "name": f"Orb {n}", "type": "Spell Card", "desc": f"Draw {n}."} for n in ids]
    return {"data": cards, "meta": {"total_rows": 5, "rows_remaining": remaining}}


@pytest.fixture
def names(live, site, stages):
    site[PAGES[0]], site[PAGES[1]] = page(1, 2, remaining=3), page(3, 4, remaining=1)
    site[PAGES[2]] = page(5, remaining=0)

    def fetch():
        live("yugioh", page_size=2)
        return "".join(name.removeprefix("Orb ") for name in stages.cards("yugioh"))

    return fetch


def test_pages_are_joined_and_normalized(names, site, waits):
    assert (names(), site.asked(), waits) == ("12345", PAGES, [1, 1])


def test_a_block_stops_the_visit_and_the_next_resumes(names, site):
    site[PAGES[2]] = (403, page(5, remaining=0))
    with pytest.raises(KibitzError, match="HTTP 403: going too fast blocks you for an hour"):
        names()
    assert site.asked() == PAGES
    assert (names(), site.asked()) == ("12345", PAGES[2:])


def test_answers_last_a_day_and_expire_together(names, site, stages):
    names()
    site.asked()
    assert (names(), site.asked()) == ("12345", [])
    answer = next(stages.results.rglob(".answers/*"))
    answer.write_text("damaged")
    assert (names(), len(site.asked())) == ("12345", 1)
    os.utime(answer, (0, answer.stat().st_mtime - 25 * 3600))
    assert (names(), site.asked()) == ("12345", PAGES)


def test_the_catalogue_may_change_between_pages(names, site, caplog):
    site[PAGES[1]] = page(2, 3, remaining=1)
    site[PAGES[2]] = Reply({"error": "No card matching your query was found."}, 400)
    assert names() == "123"
    assert "may lack a few cards" in caplog.text


def test_a_reply_without_paging_is_the_whole_catalogue(names, site):
    site[PAGES[0]] = {"data": page(1, 2, 3, remaining=0)["data"]}
    assert names() == "123"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Reply({"error": "Bad num."}, 400), "HTTP 400: .*Bad num"),
        ("<html>", "not JSON"),
        ({"data": []}, "not a page of cards"),
        ({"data": [{"name": "No id"}]}, "not a page of cards"),
        (page(1, 2, remaining=3), "no new card"),
    ],
)
def test_a_bad_page_stops_the_run(names, site, stages, answer, cause):
    site[PAGES[1]] = answer
    with pytest.raises(KibitzError, match=f"offset=2: .*{cause}"):
        names()
    assert list(stages.results.rglob("cardinfo.json")) == []
