"""YGOPRODeck: the catalogue, page by page, joined in one envelope."""

import logging
from collections.abc import Iterator
from typing import Any

from kibitz.corpora.http import FetchError, Page, Refused
from kibitz.corpora.services.crawl import Crawl, json_of

log = logging.getLogger(__name__)


def cards(crawl: Crawl, *, page_size: int) -> Iterator[str]:
    by_id: dict[int, Any] = {}
    offset, remaining = 0, 1
    while remaining > 0:
        path = f"/cardinfo.php?num={page_size}&offset={offset}"
        try:
            page, remaining = crawl.listing(path, _page)
        except Refused as error:
            said = " ".join(error.body.decode(errors="replace").split())[:200]
            if offset and "No card matching" in said:  # cards were withdrawn since the last page
                break
            hint = "going too fast blocks you for an hour" if error.status == 403 else repr(said)
            raise FetchError(crawl.site.base + path, f"{error.cause}: {hint}") from None
        if all(card["id"] in by_id for card in page):
            raise FetchError(crawl.site.base + path, "the page brings no new card")
        by_id |= {card["id"]: card for card in page}
        offset += len(page)
    if len(by_id) < offset:
        log.warning("the catalogue changed between two pages, so it may lack a few cards")
    yield crawl.save_json("cardinfo.json", {"data": list(by_id.values())})


def _page(page: Page) -> tuple[list[Any], int]:
    """The cards, and how many more there are."""
    match reply := json_of(page):
        case {"data": [_, *_] as cards} if all(map(_is_card, cards)):
            match reply.get("meta", {"rows_remaining": 0}):  # an unpaged reply has none
                case {"rows_remaining": int(remaining)}:
                    return list(cards), remaining
    raise FetchError(page.url, "the answer is not a page of cards")


def _is_card(card: object) -> bool:
    return isinstance(card, dict) and isinstance(card.get("id"), int)
