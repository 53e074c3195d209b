"""KeyForge's Master Vault, which shows cards only as parts of decks."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from kibitz.corpora.http import FetchError, Page, Refused
from kibitz.corpora.services.crawl import Crawl, json_of
from kibitz.progress import progress

DECKS_A_PAGE = 10  # the most that the service gives
_QUERY = f"page_size={DECKS_A_PAGE}&links=cards&ordering=date"

log = logging.getLogger(__name__)


def cards(crawl: Crawl, *, expansions: Sequence[int], patience: int, pages: int) -> Iterator[str]:
    for expansion in expansions:
        by_id: dict[str, Any] = {}
        titles: set[str] = set()  # not ids: a maverick is an old card under a new id
        barren = 0
        for page in progress(_pages(crawl, expansion, pages), f"expansion {expansion}, pages"):
            by_id |= {card["id"]: card for card in page}
            new = {card["card_title"] for card in page} - titles
            titles |= new
            if (barren := 0 if new else barren + 1) == patience:
                break
        if not by_id:
            raise FetchError(crawl.site.base, f"there are no decks of expansion {expansion}")
        yield crawl.save_json(f"{expansion}.json", list(by_id.values()))


def _pages(crawl: Crawl, expansion: int, pages: int) -> Iterator[list[Any]]:
    for number in range(1, pages + 1):
        try:
            path = f"/decks/?page={number}&{_QUERY}&expansion={expansion}"
            cards, decks = crawl.listing(path, _page)
        except Refused as error:
            if error.status == 404 and number > 1:
                return
            raise
        yield cards
        if number * DECKS_A_PAGE >= decks:
            return
    log.warning("expansion %d: stopped at %d pages, so rare cards may be missing", expansion, pages)


def _page(page: Page) -> tuple[list[Any], int]:
    """The cards of these decks, and how many decks the query has."""
    match json_of(page):
        case {"count": 0}:
            return [], 0
        case {"count": int(decks), "_linked": {"cards": list(cards)}} if all(map(_is_card, cards)):
            return cards, decks
    raise FetchError(page.url, "the answer is not a page of decks with their cards")


def _is_card(card: object) -> bool:
    return isinstance(card, dict) and all(
        isinstance(card.get(key), str) for key in ("id", "card_title")
    )
