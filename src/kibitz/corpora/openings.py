"""Install the full table of chess openings for this user."""

from pathlib import Path

from kibitz.corpora.pins import fetch_pin, pins
from kibitz.games.chess.openings import full_table_folder, reload_openings


def fetch_openings() -> Path:
    """Fetch and index the pinned table, and say where it is."""
    folder = full_table_folder()
    fetch_pin(pins()["chess/openings"], folder)
    reload_openings()
    return folder
