"""The Meijinsen relay, Kameko et al.'s source, for members who bring their own cookie."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from kibitz.corpora.http import FetchError, Refused
from kibitz.corpora.services.crawl import Crawl
from kibitz.corpora.services.relay import is_finished, is_kif
from kibitz.errors import KibitzError

COOKIE_VARIABLE = "KIBITZ_MEIJINSEN_COOKIE"
_RECORDS = "/pay/kif/meijinsen/"
_GAME = re.compile(r"/kif/meijinsen/(\d{4}/\d\d/\d\d/\w{1,8}/\d{1,12})\.html", re.ASCII)
_LOG_IN = f"log in again, and put the new cookie in {COOKIE_VARIABLE}"


def member_cookie() -> str:
    cookie = os.environ.get(COOKIE_VARIABLE, "").strip()
    cookie = re.sub(r"(?i)^cookie:\s*", "", cookie)  # as a browser's tools copy it
    # Checked here, since the HTTP library's own complaint would quote it.
    if not re.fullmatch(r"[\w.-]+=[ -~]+", cookie, re.ASCII):
        raise KibitzError(
            f"the Meijinsen relay is for members: set {COOKIE_VARIABLE} to the cookie "
            "of a browser that is logged in, on one line, as kisen_session=VALUE"
        )
    return cookie


def records(
    crawl: Crawl, *, terms: Sequence[int | str], classes: Sequence[str], games: int | None
) -> Iterator[str]:
    try:
        yield from islice(_records(crawl, _games(crawl, terms, classes)), games)
    except Refused as error:
        if error.status in (401, 403):
            raise KibitzError(f"{error}; {_LOG_IN}") from None
        raise


def _games(crawl: Crawl, terms: Sequence[int | str], classes: Sequence[str]) -> Iterator[str]:
    seen: set[str] = set()
    for term, league in product(terms, classes):
        path = f"/pay/game_list/meijinsen/{term}/{league}/calendar.html"
        page = crawl.site.page(path)  # never stored: a member's page may show their session
        html = page.body.decode("latin-1")
        games = dict.fromkeys(_GAME.findall(html))
        # The calendar of a term that has not begun is empty too.
        if not games and ("password" in html.lower() or not page.url.endswith("/calendar.html")):
            raise FetchError(crawl.site.base + path, f"the answer is no calendar; {_LOG_IN}")
        yield from (game for game in games if game not in seen)
        seen.update(games)


def _records(crawl: Crawl, games: Iterator[str]) -> Iterator[str]:
    for game in games:
        name, path = f"{game}.kif", f"{_RECORDS}{game}.txt"
        if is_finished(crawl.kept(name)):
            yield name
        elif page := crawl.page_unless_gone(path):
            if not is_kif(page.body):
                raise FetchError(crawl.site.base + path, f"the answer is not KIF; {_LOG_IN}")
            yield crawl.save(name, page.body)
