"""The raw files that the fetch stage left, as the normalize stage finds them."""

from dataclasses import dataclass
from pathlib import Path

from kibitz.tables.corpus import FILES


@dataclass(frozen=True)
class RawFile:
    source: str
    name: str  # within the source, with forward slashes
    path: Path


def results_of(part: Path) -> Path:
    """The results folder that holds `tables/<table>/<part>.parquet`."""
    return part.parents[2]


def raw_files(files: Path) -> list[RawFile]:
    """The files that one part of `files` lists, by source and name."""
    results = results_of(files)
    rows = sorted(FILES.rows(files), key=lambda row: (row["source"], row["name"]))
    return [RawFile(row["source"], row["name"], results / row["path"]) for row in rows]
