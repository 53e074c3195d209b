import pytest
from corpora.material import FINISHED_KIF, UNFINISHED_KIF, kif
from corpora.stages import columns

from kibitz.corpora.services.relay import is_finished
from kibitz.errors import KibitzError

ONE, TWO = "/kiou/kifu/45/kiou202002010101", "/kiou/kifu/45/kiou202002160101"
FIRST, SECOND = (f"shogi/live{game}.kif" for game in (ONE, TWO))


def game_page(record):
    return f'<script>const KIF_FILE_NAME = "{record}";</script>棋譜'.encode("cp932")


@pytest.fixture
def relay(live, site):
    site[f"{ONE}.html"] = game_page(f"{ONE}.kif")
    site[f"{TWO}.html"] = game_page("kiou202002160101.kif")
    site[f"{ONE}.kif"] = site[f"{TWO}.kif"] = FINISHED_KIF
    site["/kiou/"] = f"<A HREF=kifu/45/kiou202002010101.html><a href='{site.url}{TWO}.html#top'>"
    return lambda **changes: live("relay", shogi_live=changes)


def test_the_default_page_needs_no_cookie_and_is_normalized(relay, site, waits, stages):
    assert relay() == {FIRST: FINISHED_KIF}
    assert (site.asked(), waits) == ([f"{ONE}.html", f"{ONE}.kif"], [2])
    assert columns(stages.games("relay").games, "game_id", "plies") == [(f"shogi/live{ONE}", 2)]


def test_an_index_gives_each_game_once(relay, site):
    assert list(relay(pages=[f"{site.url}/kiou/", f"{ONE}.html"])) == [FIRST, SECOND]
    assert len(site.asked()) == 5
    assert list(relay(pages=["/kiou/"], games=1)) == [FIRST]


def test_a_record_is_asked_for_until_the_game_is_over(relay, site, stages):
    site[f"{ONE}.kif"] = (kif("*まもなく開始。"), UNFINISHED_KIF, FINISHED_KIF, 500)
    for plies in (0, 1, 2, 2):
        relay()
        assert columns(stages.games("relay").games, "plies") == [plies]
    assert len(site.asked()) == 6


@pytest.mark.parametrize(
    ("last", "over"),
    [
        ("投了", True),
        ("千日手", True),
        ("封じ手", False),
        ("中断", False),
        ("*まで1手で勝ち", False),
    ],
)
def test_what_ends_a_game(last, over):
    record = kif("７六歩(77)", last)
    assert is_finished(record) == is_finished(record.decode("cp932").encode()) == over


@pytest.mark.parametrize("answer", [404, "<p>News of the day</p>"])
def test_a_linked_page_without_a_game_is_left_out(relay, site, caplog, answer):
    site[f"{ONE}.html"] = answer
    assert list(relay(pages=["/kiou/"])) == [SECOND]
    assert f"{ONE}.html" in caplog.text


@pytest.mark.parametrize(
    ("suffix", "answer", "cause"),
    [
        ("html", 404, "html: HTTP 404"),
        ("html", "<p>Moved</p>", "names no record"),
        ("kif", "<p>Maintenance</p>", "kif: the answer is not KIF"),
        ("kif", 404, "nothing for shogi/live"),
    ],
)
def test_a_named_page_without_a_game_stops_the_run(relay, site, suffix, answer, cause):
    site[f"{ONE}.{suffix}"] = answer
    with pytest.raises(KibitzError, match=cause):
        relay()


def test_no_link_leads_off_the_site(relay, site, other_site):
    site["/kiou/"] = f'<a href="{other_site.url}{ONE}.html"><a href="http://[">'
    site[f"{ONE}.html"] = game_page(f"{other_site.url}/a.kif")
    causes = {"/kiou/": "links to no games", f"{ONE}.html": "no record of this site"}
    for page, cause in (causes | {other_site.url: "not a page of"}).items():
        with pytest.raises(KibitzError, match=cause):
            relay(pages=[page])
    assert other_site.asked() == []
