"""HearthstoneJSON: one build's collectible cards, in English."""

from collections.abc import Iterator

from kibitz.corpora.http import FetchError, Page
from kibitz.corpora.services.crawl import Crawl, json_of

_NAME = "cards.collectible.json"


def cards(crawl: Crawl, *, build: int | str) -> Iterator[str]:
    yield crawl.save(_NAME, crawl.listing(f"/{build}/enUS/{_NAME}", _checked))


def _checked(page: Page) -> bytes:
    match json_of(page):
        case [{"id": _}, *_]:
            return page.body
    raise FetchError(page.url, "the answer is not a list of cards")
