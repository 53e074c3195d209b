"""A results folder as a database: views over its Parquet parts, or a DuckDB file of copies."""

from pathlib import Path

import duckdb

from kibitz.errors import InputError
from kibitz.files import atomic
from kibitz.tables.query import connect
from kibitz.tables.table import FORMAT_VERSION, open_part


def parts_in(results: Path) -> dict[str, list[Path]]:
    """The parts of each table that has been written so far."""
    tables: dict[str, list[Path]] = {}
    for part in sorted(results.glob("tables/*/*.parquet")):
        tables.setdefault(part.parent.name, []).append(part)
    if not tables:
        raise InputError(str(results), "no tables here; run the pipeline, or pass --results")
    return tables


def open_results(results: Path) -> duckdb.DuckDBPyConnection:
    return connect(**parts_in(results))


def build(*, database: Path) -> None:
    """Copy every table beside `database` into it, since views break when the folder moves."""
    with atomic(database) as temporary, open_results(database.parent) as source:
        source.execute("SET memory_limit = '1GB'")  # beyond it, rows go to disk sooner
        source.execute(f"ATTACH {_text(str(temporary))} AS copy")
        for name, parts in parts_in(database.parent).items():
            table = f"copy.{_name(name)}"
            source.execute(f"CREATE TABLE {table} AS FROM {_name(name)}")
            source.execute(f"COMMENT ON TABLE {table} IS 'Kibitz format {FORMAT_VERSION}'")
            for column in open_part(parts[0]).schema_arrow:
                about = _text(column.metadata[b"about"].decode())
                source.execute(f"COMMENT ON COLUMN {table}.{_name(column.name)} IS {about}")
        source.execute("DETACH copy")


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
