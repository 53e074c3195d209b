"""A folder on this machine as a source: the sample, or the user's own files."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from kibitz.corpora.folders import replace, workspace
from kibitz.errors import InputError
from kibitz.progress import progress

# By name, not by a leading dot: GameKnot has games called `.json` and `...and so on.json`.
_LITTER = frozenset(
    {".git", ".gitattributes", ".gitignore", ".gitkeep", ".hg", ".svn", ".ipynb_checkpoints"}
    | {".ds_store", "__macosx", "desktop.ini", "thumbs.db"}
)


def own_files(source: Path) -> dict[str, Path]:
    """The file `source`, or the files below it, by their names within the source."""
    if not source.exists():
        raise InputError(str(source), "no such file or folder")
    top = source if source.is_dir() else source.parent
    files = {_legible(path.relative_to(top)): path for path in _walk(source, frozenset())}
    if not files:
        raise InputError(str(source), "the folder holds no files")
    return files


def copy_own(source: Path, folder: Path) -> None:
    """Make `folder` hold the files of `source` and nothing else."""
    ours, theirs = folder.resolve(), source.resolve()
    if ours.is_relative_to(theirs) or theirs.is_relative_to(ours):
        raise InputError(str(source), f"overlaps its own copy, {folder}; keep the two apart")
    files = own_files(source)
    with workspace(folder) as scratch:
        new = scratch / "files"
        for name, path in progress(files.items(), f"{source}, files"):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, new / name)
        replace(folder, new)


def _walk(path: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Links are followed, but not back into a folder `above`."""
    if path.is_file():
        yield path
    elif not path.is_dir():
        raise InputError(str(path), "a broken link, or neither a file nor a folder")
    elif (real := path.resolve()) not in above:
        for child in sorted(path.iterdir()):
            if child.name.lower() not in _LITTER and not child.name.startswith("._"):
                yield from _walk(child, above | {real})


def _legible(name: Path) -> str:
    """Tables hold UTF-8, but a zip file from Windows unpacks to names in cp932 or the like."""
    return os.fsencode(name.as_posix()).decode(errors="backslashreplace")
