"""gameknot.com: each annotated game, over all its pages, as one JSON file."""

import json
import logging
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from kibitz.corpora.http import FetchError, Page
from kibitz.corpora.services.crawl import Crawl
from kibitz.sampling import stable_hash

UNREADABLE_IN_A_ROW = 5
_LIST = "/list_annotated.pl?u=all&c=0&sb=0&rm=0&rn=0&rx=9999&sr=0&p="
_LINK = re.compile(r"/annotation\.pl[^\s?#]*\?gm=([0-9]{1,12})\b")
_ABOUT = 'div[style*="padding: 4px 0px"][style*="line-height: 150%"]'
_MOVES = 'td[style*="vertical-align: top"][style*="width: 20%"]'
_NEXT = 'table.paginator a[title="next page"]'

log = logging.getLogger(__name__)


def annotated_games(crawl: Crawl, split: Path, *, listing: str, games: int | None) -> Iterator[str]:
    """`split` is the folder of the official split's lists."""
    links = _official_links(split) if listing == "official" else _site_links(crawl)
    return islice(_games(crawl, links), games)


def _games(crawl: Crawl, links: Iterator[tuple[str, str]]) -> Iterator[str]:
    unreadable = 0
    for number, path in links:
        name = f"{number}.json"
        if _is_whole(crawl.kept(name)):
            yield name
        elif page := crawl.page_unless_gone(path):
            if game := _game(crawl, path, _soup(page)):
                unreadable = 0
                yield crawl.save_json(name, game)
            elif (unreadable := unreadable + 1) < UNREADABLE_IN_A_ROW:
                log.warning("%s: no whole game is shown; left out", page.url)
            else:
                raise FetchError(
                    page.url,
                    f"{unreadable} games in a row cannot be read: "
                    "the site has changed its layout, or is turning us away",
                )


def _official_links(split: Path) -> Iterator[tuple[str, str]]:
    """Shuffled, so that the first few hold games of every split."""
    lists = "".join(path.read_text("latin-1") for path in sorted(split.rglob("*_links.p")))
    links = _links(lists)  # they are text pickles, so nothing needs unpickling
    return ((number, links[number]) for number in sorted(links, key=stable_hash))


def _site_links(crawl: Crawl) -> Iterator[tuple[str, str]]:
    seen: set[str] = set()
    for index in count():
        links, more = crawl.listing(f"{_LIST}{index}", _list_page)
        # A game that is published meanwhile pushes others onto the next page.
        new = {number: path for number, path in links.items() if number not in seen}
        seen.update(new)
        yield from new.items()
        if not (more and new):
            return


def _list_page(page: Page) -> tuple[dict[str, str], bool]:
    soup = _soup(page)
    anchors = soup.select("tr.evn_list a[href], tr.odd_list a[href]")
    if not (links := _links(" ".join(str(anchor["href"]) for anchor in anchors))):
        raise FetchError(page.url, "the page lists no games")
    return links, soup.select_one(_NEXT) is not None


def _links(text: str) -> dict[str, str]:
    """The path of each game that `text` links to, by the game's number."""
    return {found[1]: found[0] for found in _LINK.finditer(text)}


def _game(crawl: Crawl, path: str, soup: BeautifulSoup) -> dict[str, object] | None:
    """None unless every page continues the game: half a game must not pass for a whole one."""
    about, moves = soup.select_one(_ABOUT), _entries(soup)
    if not (about and moves):
        return None
    for index in count(1):
        if not soup.select_one(_NEXT):
            break
        if not (page := crawl.page_unless_gone(f"{path}&pg={index}")):
            return None
        entries = _entries(soup := _soup(page))
        if entries.keys() <= moves.keys():
            return None
        moves |= entries
    _, title, players, _, opening, *_ = [*about.get_text().split("\n"), *[""] * 4]
    return {
        "moves": moves,
        "url": f"https://gameknot.com{path}",
        "gameName": title.strip(),
        "players": players.strip(),
        "opening": opening.partition(":")[2].strip(),
    }


def _entries(soup: BeautifulSoup) -> dict[str, str]:
    """Moves and their comment. Readers' remarks are in rows of their own, with no moves."""
    table = soup.select_one("table.dialog")
    return {
        " ".join(cell.get_text(" ").split()): _prose(comment)
        for cell in (table.select(_MOVES) if table else [])
        if (comment := cell.find_next_sibling("td")) is not None
    }


def _prose(cell: Tag) -> str:
    for line_break in cell.find_all("br"):
        line_break.replace_with("\0")
    # A <br> beside a line end in the source is one break, not two.
    return re.sub(r"(\r?\n)\0|\0(\r?\n)?", lambda m: m[1] or m[2] or "\n", cell.get_text())


def _soup(page: Page) -> BeautifulSoup:
    return BeautifulSoup(page.body, "html.parser", from_encoding="utf-8")


def _is_whole(saved: bytes) -> bool:
    try:
        return "moves" in json.loads(saved)
    except (ValueError, TypeError):
        return False
