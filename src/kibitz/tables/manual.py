"""The manual's page of tables: `python -m kibitz.tables.manual > docs/tables.md`."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

import duckdb

import kibitz.tables
from kibitz.tables.table import FORMAT_VERSION, Table

_HEAD = f"""# Tables

Each table is a folder of Parquet parts, `<results>/tables/<table>/`, and has a copy in
`<results>/kibitz.duckdb`. Every part states its format, now {FORMAT_VERSION}, as `kibitz.format`.
This page is written from the schemas by `python -m kibitz.tables.manual > docs/tables.md`.
"""


def declared() -> list[Table]:
    names = (module.name for module in pkgutil.iter_modules(kibitz.tables.__path__))
    values = (v for name in names for v in vars(import_module(f"kibitz.tables.{name}")).values())
    return sorted({v for v in values if isinstance(v, Table)}, key=lambda table: table.name)


def _lines() -> Iterator[str]:
    yield _HEAD
    for table in declared():
        yield f"## {table.name}\n\n{table.about}\n"
        yield "| Column | Type | Meaning |\n| --- | --- | --- |"
        types = duckdb.from_arrow(table.schema.empty_table()).types
        for column, kind in zip(table.schema, types, strict=True):
            about = column.metadata[b"about"].decode().replace("<", "\\<")
            yield f"| `{column.name}` | `{kind}` | {about} |"
        yield ""


def page() -> str:
    return "\n".join(_lines())


if __name__ == "__main__":
    print(page(), end="")
