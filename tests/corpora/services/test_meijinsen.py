import logging

import pytest
from corpora.loopback import Reply, redirect
from corpora.material import FINISHED_KIF, UNFINISHED_KIF, read_files
from corpora.stages import columns

from kibitz.errors import KibitzError

VARIABLE, SECRET = "KIBITZ_MEIJINSEN_COOKIE", "s3cr3t"
COOKIE = f"kisen_session={SECRET}; lang=ja"
A1, B1 = (f"/pay/game_list/meijinsen/70/{league}/calendar.html" for league in ("A1", "B1"))
GAMES = ["2011/06/01/A1/1", "2011/06/02/A1/2", "2011/06/03/B1/3"]
RECORDS = [f"/pay/kif/meijinsen/{game}.txt" for game in GAMES]
NAMES = [f"shogi/meijinsen/{game}.kif" for game in GAMES]
LOG_IN = "<form><input type=password></form>"


def calendar(*games):
    links = (f'<a href="/pay/kif/meijinsen/{game}.html">棋譜</a>' for game in games)
    return f"<!-- {SECRET} -->{''.join(links)}".encode("cp932")


@pytest.fixture
def relay(live, site, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv(VARIABLE, COOKIE)
    site[A1], site[B1] = calendar(*GAMES[:2], GAMES[0]), calendar(*GAMES[1:])
    for record in RECORDS:
        site[record] = FINISHED_KIF
    settings = {"terms": [70], "classes": ["A1", "B1"]}
    return lambda **changes: live("relay", meijinsen=settings | changes, shogi_live={"pages": []})


def test_each_game_is_fetched_once_and_normalized(relay, site, waits, stages):
    assert relay() == dict.fromkeys(NAMES, FINISHED_KIF)
    assert (site.asked(), waits) == ([A1, *RECORDS[:2], B1, RECORDS[2]], [2] * 4)
    assert columns(stages.games("relay").comments, "game_id", "text") == [
        (f"shogi/meijinsen/{game}", "角道を開けた。") for game in GAMES
    ]


def test_the_cap_ends_the_visit(relay, site):
    assert (list(relay(games=1)), site.asked()) == (NAMES[:1], [A1, RECORDS[0]])


@pytest.mark.parametrize("given", [COOKIE, f" Cookie: {COOKIE}\n"])
def test_the_cookie_is_sent_but_never_logged_or_stored(
    relay, site, stages, caplog, monkeypatch, given
):
    monkeypatch.setenv(VARIABLE, given)
    site[RECORDS[0]] = (503, Reply(FINISHED_KIF, headers={"Set-Cookie": "other=1; Path=/"}))
    relay()
    assert {request.headers["Cookie"] for request in site.requests} == {COOKIE}
    assert "HTTP 503" in caplog.text
    assert SECRET not in caplog.text
    assert not any(SECRET.encode() in data for data in read_files(stages.results).values())


def test_the_cookie_follows_a_redirect_only_within_the_site(relay, site, other_site):
    site[RECORDS[0]] = redirect(f"{other_site.url}/away")
    other_site["/away"] = redirect(f"{site.url}/back")
    site["/back"] = FINISHED_KIF
    assert list(relay(games=1)) == NAMES[:1]
    assert [request.headers["Cookie"] for request in other_site.requests] == [None]
    assert [request.headers["Cookie"] for request in site.requests] == [COOKIE] * 3


def test_the_free_relay_gets_no_cookie(relay, live, site):
    page = "/oui/kifu/oui202401010101.html"
    site[page], site["/a.kif"] = "KIF_FILE_NAME = '/a.kif'", FINISHED_KIF
    files = live(
        "relay",
        meijinsen={"terms": [70], "games": 1, "classes": ["A1"]},
        shogi_live={"pages": [page]},
    )
    assert len(files) == 2
    assert [request.headers["Cookie"] for request in site.requests] == [COOKIE, COOKIE, None, None]


@pytest.mark.parametrize("cookie", ["", SECRET, f"a={SECRET}\r\nX: y", f"a={SECRET}棋"])
def test_a_missing_or_broken_cookie_is_not_quoted(relay, site, monkeypatch, cookie):
    monkeypatch.setenv(VARIABLE, cookie)
    with pytest.raises(KibitzError, match=f"set {VARIABLE}") as error:
        relay()
    assert SECRET not in str(error.value)
    assert site.asked() == []


@pytest.mark.parametrize("answer", [401, 403, LOG_IN, redirect(f"/login?from={SECRET}")])
@pytest.mark.parametrize("path", [B1, RECORDS[2]])
def test_an_expired_session_stops_the_visit_and_the_next_resumes(relay, site, path, answer):
    site["/login?from=" + SECRET] = "Welcome"
    site[path] = (answer, calendar(GAMES[2]) if path == B1 else FINISHED_KIF)
    with pytest.raises(KibitzError, match=f"{path}: .*log in again") as error:
        relay()
    assert SECRET not in str(error.value)
    site.asked()
    assert (list(relay()), site.asked()) == (NAMES, [A1, B1, RECORDS[2]])


def test_a_game_in_play_or_not_begun_is_asked_for_again(relay, site, caplog):
    site[RECORDS[0]], site[RECORDS[1]] = (UNFINISHED_KIF, FINISHED_KIF), (404, FINISHED_KIF)
    assert relay() == {NAMES[0]: UNFINISHED_KIF, NAMES[2]: FINISHED_KIF}
    assert "2.txt: HTTP 404; left out" in caplog.text
    assert relay() == dict.fromkeys(NAMES, FINISHED_KIF)


def test_empty_calendars_stop_the_run(relay, site):
    site[A1] = site[B1] = calendar()
    with pytest.raises(KibitzError, match="nothing for shogi/meijinsen"):
        relay()
