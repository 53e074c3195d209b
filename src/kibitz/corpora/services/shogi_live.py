"""live.shogi.or.jp, the Japan Shogi Association's free relay."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import urljoin, urlsplit

from kibitz.corpora.http import FetchError, Page, same_site
from kibitz.corpora.services.crawl import Crawl
from kibitz.corpora.services.relay import is_finished, is_kif

# No dots but the extension's, so a game's path is safe as a file name.
_GAME_PAGE = re.compile(r"/((?:[\w-]{1,40}/){1,4}[\w-]{0,40}\d{8}[\w-]{0,20})\.html", re.ASCII)
_RECORD = re.compile(rb"""KIF_FILE_NAME\s*=\s*["']([!-~]+?)["']""")
_LINK = re.compile(rb"""(?i)href\s*=\s*["']?([^\s"'<>]+)""")

log = logging.getLogger(__name__)


def records(crawl: Crawl, *, pages: Sequence[str], games: int | None) -> Iterator[str]:
    return islice(_records(crawl, pages), games)


def _records(crawl: Crawl, pages: Sequence[str]) -> Iterator[str]:
    seen: set[str] = set()
    for address in pages:
        path = _path(crawl, f"{crawl.site.base}/", address)
        if path is None:
            raise FetchError(address, f"not a page of {crawl.site.base}")
        named = _GAME_PAGE.fullmatch(path) is not None
        for game in [path] if named else _linked_games(crawl, crawl.site.page(path)):
            if game in seen:
                continue
            seen.add(game)
            name = f"{game[1:].removesuffix('.html')}.kif"
            if is_finished(crawl.kept(name)):
                yield name
                continue
            # A page that the user names must exist; one that is linked to need not, yet.
            page = crawl.site.page(game) if named else crawl.page_unless_gone(game)
            if page and not named and not _RECORD.search(page.body):
                log.warning("%s: not the page of a game; left out", page.url)
            elif page and (record := _record(crawl, page)):
                yield crawl.save(name, record)


def _linked_games(crawl: Crawl, page: Page) -> list[str]:
    paths = (_path(crawl, page.url, link.decode("latin-1")) for link in _LINK.findall(page.body))
    if not (games := [path for path in paths if path and _GAME_PAGE.fullmatch(path)]):
        raise FetchError(page.url, "the page links to no games")
    return games


def _record(crawl: Crawl, page: Page) -> bytes | None:
    found = _RECORD.search(page.body)
    if not (found and (path := _path(crawl, page.url, found[1].decode()))):
        raise FetchError(page.url, "the page names no record of this site in KIF_FILE_NAME")
    record = crawl.page_unless_gone(path)
    if record and not is_kif(record.body):
        raise FetchError(record.url, "the answer is not KIF")
    return record.body if record else None


def _path(crawl: Crawl, page_url: str, link: str) -> str | None:
    """The path that a link leads to, or None if it leaves the site."""
    try:
        url = urljoin(page_url, link)
        if same_site(page_url, url) or same_site(crawl.site.base, url):
            return urlsplit(url).path
    except ValueError:
        pass  # such as `http://[`: not a link to anywhere
    return None
