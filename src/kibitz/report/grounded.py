"""The formats of `kibitz ground`."""

from collections.abc import Callable

from kibitz.games.json_record import json_line
from kibitz.games.record import Record
from kibitz.games.writing import WRITERS, Writer
from kibitz.grounding.records import GroundedRecord
from kibitz.grounding.variations import with_variations
from kibitz.report import page


def writers(ground: Callable[[Record], GroundedRecord]) -> dict[str, Writer]:
    return {
        "pgn": WRITERS["pgn"].after(lambda record: with_variations(ground(record), passes=True)),
        # Few programs that read KIF can skip a turn.
        "kif": WRITERS["kif"].after(lambda record: with_variations(ground(record), passes=False)),
        "html": Writer(
            lambda record: page.Section(ground(record)).html(), page.header(), page.footer()
        ),
        "json": Writer(lambda record: json_line(ground(record).to_json())),
    }
