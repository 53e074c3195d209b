"""One visit to a live service, which the next visit resumes."""

import hashlib
import json
import logging
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from kibitz.corpora.folders import workspace
from kibitz.corpora.http import Client, FetchError, Page, Refused

T = TypeVar("T")

ANSWERS_LAST_SECONDS = 24 * 3600
_GONE = (404, 410)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Crawl:
    site: Client
    folder: Path
    scratch: Path
    answers: Path

    def kept(self, name: str) -> bytes:
        """What an earlier visit saved under this name, if anything."""
        path = self.folder / name
        return path.read_bytes() if path.is_file() else b""

    def save(self, name: str, data: bytes) -> str:
        self._write(self.folder / name, data)
        return name

    def save_json(self, name: str, value: object) -> str:
        return self.save(name, json.dumps(value, indent=1).encode())

    def listing(self, path: str, read: Callable[[Page], T]) -> T:
        """Read a page whose contents change with time. It is asked for once a day at most."""
        url = self.site.base + path
        stored = self.answers / hashlib.sha256(url.encode()).hexdigest()
        if stored.is_file():
            final_url, _, body = stored.read_bytes().partition(b"\n")
            try:
                return read(Page(final_url.decode(errors="replace"), body))
            except FetchError:
                log.warning("%s is damaged; asking for it again", stored)
        page = self.site.page(path)
        value = read(page)  # first, so that an error page is never stored
        self._write(stored, page.url.encode() + b"\n" + page.body)
        return value

    def page_unless_gone(self, path: str) -> Page | None:
        """For a game that a list names: it may have been deleted, or not be there yet."""
        try:
            return self.site.page(path)
        except Refused as error:
            if error.status not in _GONE:
                raise
            log.warning("%s; left out", error)
            return None

    def _write(self, path: Path, data: bytes) -> None:
        # By way of the scratch folder, so that a killed run leaves no stray file.
        (temporary := self.scratch / "writing").write_bytes(data)
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.replace(path)


@contextmanager
def crawling(site: Client, folder: Path) -> Iterator[Crawl]:
    answers = folder / ".answers"
    with site, workspace(folder) as scratch:
        # All at once, since the pages of one list must be of one age.
        oldest = min((path.stat().st_mtime for path in answers.glob("*")), default=time.time())
        if time.time() - oldest > ANSWERS_LAST_SECONDS:
            shutil.rmtree(answers)
        answers.mkdir(parents=True, exist_ok=True)
        yield Crawl(site, folder, scratch, answers)


def json_of(page: Page) -> Any:
    try:
        return json.loads(page.body)
    except (ValueError, RecursionError):
        raise FetchError(page.url, "the answer is not JSON") from None
