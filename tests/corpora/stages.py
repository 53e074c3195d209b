"""The fetch and normalize jobs, called as the rules call them."""

from types import SimpleNamespace

from kibitz.corpora import games
from kibitz.corpora.cards import normalize as cards
from kibitz.corpora.fetch import fetch
from kibitz.corpora.raw import raw_files
from kibitz.tables.cards import CARDS
from kibitz.tables.corpus import COMMENTS, GAMES, MOVES, REJECTS, VARIATIONS

GAME_TABLES = (GAMES, MOVES, COMMENTS, VARIATIONS, REJECTS)


class Stages:
    def __init__(self, results):
        self.results = results

    def part(self, table, name):
        return self.results / "tables" / table / f"{name}.parquet"

    def fetch(self, dataset, origin, folder=None, live=None):
        """The bytes of each file that was indexed, by `source/name`."""
        files, folder = self.part("files", dataset), folder and str(folder)
        fetch(dataset=dataset, origin=origin, folder=folder, live=live or {}, files=files)
        return {f"{file.source}/{file.name}": file.path.read_bytes() for file in raw_files(files)}

    def games(self, dataset, shards=1):
        """The rows of each table, over all shards."""
        rows = {table.name: [] for table in GAME_TABLES}
        for shard in range(shards):
            parts = {name: self.part(name, f"{dataset}-{shard}") for name in rows}
            files = self.part("files", dataset)
            games.normalize(dataset=dataset, files=files, shard=shard, shards=shards, **parts)
            for table in GAME_TABLES:
                rows[table.name] += table.rows(parts[table.name])
        return SimpleNamespace(**rows)

    def cards(self, game):
        """Each card's text, by its name."""
        parts = {name: self.part(name, game) for name in ("files", "cards", "rejects")}
        cards.normalize(game=game, **parts)
        return {card["name"]: card["text"] for card in CARDS.rows(parts["cards"])}


def columns(rows, *names):
    return [tuple(row[name] for name in names) if names[1:] else row[names[0]] for row in rows]
