"""Unpack archives that nobody has checked yet."""

import gzip
import io
import shutil
import tarfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from kibitz.progress import progress

MAX_ENTRIES = 500_000
MAX_EXPANSION = 100  # text shrinks about tenfold
_SLACK = 2**20  # for padding, and far more than any header needs
_ENDLESS = f"it unpacks to over {MAX_EXPANSION} times its size"


class BadArchive(Exception):
    """Why an archive is refused."""


def unpack(archive: Path, folder: Path, wanted: Callable[[str], bool], limit: int) -> None:
    """Write the wanted files below the archive's top folder, up to `limit` bytes in all."""
    try:
        with _BoundedGzip(archive) as stream, tarfile.TarFile(fileobj=stream) as tar:
            for count, member in enumerate(progress(tar, f"{archive.name}, entries"), 1):
                stream.check(member.offset_data + member.size)
                if count > MAX_ENTRIES:
                    raise BadArchive(f"it has over {MAX_ENTRIES:,} entries")
                name = member.name.partition("/")[2]
                if _escapes(member.name) or _escapes(name):
                    raise BadArchive(f"the path {member.name!r} leads out of its folder")
                if member.isfile() and wanted(name):
                    if (limit := limit - member.size) < 0:
                        raise BadArchive("its files are larger than the pinned ones")
                    _extract(tar, member, folder / name)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise BadArchive(f"it is cut off, damaged or not a .tar.gz ({error})") from None


def inflate(packed: Path, opener: Callable[[Path], io.BufferedIOBase], target: Path) -> None:
    """Decompress one file, which `opener` reads: `gzip.GzipFile` or `bz2.BZ2File`."""
    room = _room(packed)
    with opener(packed) as source, target.open("wb") as file:
        while True:
            try:
                chunk = source.read(_SLACK)
            except (OSError, EOFError, zlib.error) as error:
                raise BadArchive(f"it is cut off or damaged ({error})") from None
            if not chunk:
                return
            if (room := room - len(chunk)) < 0:
                raise BadArchive(_ENDLESS)
            file.write(chunk)


def _room(packed: Path) -> int:
    return packed.stat().st_size * MAX_EXPANSION + _SLACK


def _escapes(name: str) -> bool:
    path = PureWindowsPath(name)  # knows both slashes, and drives
    return name.startswith(("/", "\\")) or path.is_absolute() or ".." in path.parts


def _extract(tar: tarfile.TarFile, member: tarfile.TarInfo, target: Path) -> None:
    # By hand, so that neither modes nor links come from the archive.
    target.parent.mkdir(parents=True, exist_ok=True)
    source = tar.extractfile(member)
    assert source
    with source, target.open("wb") as file:
        shutil.copyfileobj(source, file, _SLACK // 4)


class _BoundedGzip(gzip.GzipFile):
    """tarfile reads a header of any declared size into memory, and skips a file of any size."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._end = _room(path)

    def check(self, offset: int) -> None:
        if offset > self._end:
            raise BadArchive(_ENDLESS)

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= _SLACK:
            raise BadArchive("it has an oversized header")
        self.check(self.tell() + size)
        return super().read(size)
