"""The pinned public corpora, from GitHub or a mirror, checked against their digests."""

import logging
import os
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import yaml

from kibitz.corpora.archive import BadArchive, unpack
from kibitz.corpora.folders import names_in, replace, tree_sha256, workspace
from kibitz.corpora.http import Client, FetchError
from kibitz.files import RESOURCES

SOURCES = RESOURCES / "sources.yaml"
GITHUB = "https://github.com"
GITHUB_FILES = "https://raw.githubusercontent.com"
FEW_FILES = 32

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pin:
    id: str
    dataset: str
    repo: str
    commit: str
    paths: list[str]  # fnmatch patterns
    files: int
    bytes: int
    tree_sha256: str
    licence: str

    def matches(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.paths)

    def lists_few_files(self) -> bool:
        return len(self.paths) <= FEW_FILES and not re.search(r"[*?[]", "".join(self.paths))


def pins() -> dict[str, Pin]:
    """Every pin, by source id."""
    datasets = yaml.safe_load(SOURCES.read_bytes())
    return {
        source: Pin(source, dataset, **facts)
        for dataset, sources in datasets.items()
        for source, facts in sources.items()
    }


def fetch_pin(pin: Pin, folder: Path) -> None:
    """Make `folder` hold the pinned files and nothing else, unless it already does."""
    with workspace(folder) as scratch:
        if folder.is_dir():
            if tree_sha256(folder) == pin.tree_sha256:
                log.info("%s: already here", pin.id)
                return
            log.warning("%s: %s does not match the pin; fetching it again", pin.id, folder)
        new = scratch / "files"
        new.mkdir()
        address = _obtain(pin, new, scratch)
        if (digest := tree_sha256(new)) != pin.tree_sha256:
            raise FetchError(
                address,
                f"not the pinned {pin.id}: {len(names_in(new)):,} files with digest "
                f"{digest[:12]}, in place of {pin.files:,} with {pin.tree_sha256[:12]}",
            )
        replace(folder, new)
    log.info("%s: fetched and verified", pin.id)


def _obtain(pin: Pin, folder: Path, scratch: Path) -> str:
    """Put the pin's files in `folder`, and say where they came from."""
    mirror = os.environ.get("KIBITZ_MIRROR", "").strip()
    if not mirror and pin.lists_few_files():
        with Client(f"{GITHUB_FILES}/{pin.repo}/{pin.commit}") as site:
            for name in pin.paths:
                site.download(f"/{quote(name)}", folder / name, pin.bytes)
        return site.base
    base = mirror or f"{GITHUB}/{pin.repo}/archive"
    name = f"{pin.id if mirror else pin.commit}.tar.gz"
    if urlsplit(base).scheme in ("http", "https"):
        archive = scratch / Path(name).name
        with Client(base) as site:
            site.download(f"/{name}", archive)
        address = f"{site.base}/{name}"
    else:
        archive = _mirror_folder(mirror) / name
        address = str(archive)
        if not archive.is_file():
            raise FetchError(address, "no such file in the mirror")
    try:
        unpack(archive, folder, pin.matches, pin.bytes)
    except BadArchive as reason:
        raise FetchError(address, f"refused, as {reason}") from None
    return address


def _mirror_folder(mirror: str) -> Path:
    url = urlsplit(mirror)
    folder = Path(url2pathname(url.path) if url.scheme == "file" else mirror).expanduser()
    if not folder.is_dir():
        raise FetchError(mirror, "the mirror is neither a folder nor an http(s) URL")
    return folder
