"""Searches on disk. Each writer adds files of its own, so that writers need no lock."""

import logging
import time
import uuid
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kibitz.errors import InputError
from kibitz.files import atomic
from kibitz.tables.searches import SEARCHES
from kibitz.tables.table import Row

_SECONDS_BETWEEN_SAVES = 5
_MERGE_ABOVE_FILES = 200
log = logging.getLogger(__name__)


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stored = self._load()
        keys = self._stored["key"].to_numpy()
        self._order = np.argsort(keys)
        self._keys = keys[self._order]
        self._unsaved: list[Row] = []
        self._saved_at = time.monotonic()

    def _load(self) -> pa.Table:
        tables = {}
        for path in sorted(self._folder.glob("*.parquet")):
            try:
                tables[path] = SEARCHES.read(path)
            except FileNotFoundError:
                continue  # another process has just merged it
            except (InputError, OSError, pa.ArrowInvalid):
                log.warning("%s cannot be read, so its positions will be searched again", path)
        stored = pa.concat_tables([SEARCHES.schema.empty_table(), *tables.values()])
        if len(tables) > _MERGE_ABOVE_FILES:
            stored = stored.take(np.unique(stored["key"].to_numpy(), return_index=True)[1])
            with atomic(self._new_file()) as temporary:
                pq.write_table(stored, temporary, compression="zstd")
            for path in tables:
                path.unlink(missing_ok=True)
        return stored

    def _new_file(self) -> Path:
        return self._folder / f"{uuid.uuid4().hex}.parquet"

    def get(self, key: int) -> Row | None:
        """A search that was on disk when the cache was opened."""
        at = np.searchsorted(self._keys, key)
        if at == len(self._keys) or self._keys[at] != key:
            return None
        row: Row = self._stored.slice(self._order[at], 1).to_pylist()[0]
        return row

    def put(self, row: Row) -> None:
        self._unsaved.append(row)
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        if self._unsaved:
            try:
                SEARCHES.write(self._new_file(), self._unsaved)
            except OSError as error:
                log.warning("%s: searches are not cached: %s", self._folder, error.strerror)
        self._unsaved, self._saved_at = [], time.monotonic()
