"""Draw the games of docs/audit.md: about 5,000 plies of each game, without their comments."""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from kibitz.corpora.stored import stored_games
from kibitz.games.json_record import json_line, to_json
from kibitz.games.reading import read_file, record_files
from kibitz.games.record import Move, Record
from kibitz.sampling import sample

PLIES, SEED = 5_000, 0
SHOGI_LENGTHS = range(55, 151)  # most shorter records stop once their opening is on the board


def gameknot_test_games(tables: Path) -> dict[str, Record]:
    games, moves, comments = (
        sorted((tables / name).glob("*gameknot*.parquet"))
        for name in ("games", "moves", "comments")
    )
    stored = stored_games(games, moves, comments)
    return {game.game_id: game.record for game in stored if game.split == "test"}


def shogi_games(folder: Path) -> dict[str, Record]:
    return {
        path.relative_to(folder).as_posix(): record
        for path in record_files(folder)
        for record in read_file(path)
        if isinstance(record, Record) and len(record.moves) in SHOGI_LENGTHS
    }


def drawn(games: Mapping[str, Record]) -> Iterator[Record]:
    plies = 0
    for name in sample(games, None, str, SEED):
        game = games[name]
        if game.moves and plies < PLIES:
            plies += len(game.moves)
            yield Record(game.game, game.start, moves=[Move(one.move) for one in game.moves])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the tables of a run on the public corpora")
    parser.add_argument("labelled", type=Path, help="shogi/games-labelled, unpacked")
    parser.add_argument("output", type=Path, help="a folder")
    args = parser.parse_args()
    pools = {"chess": gameknot_test_games(args.tables), "shogi": shogi_games(args.labelled)}
    for name, pool in pools.items():
        folder, games = args.output / name, list(drawn(pool))
        folder.mkdir(parents=True, exist_ok=True)
        for number, game in enumerate(games, 1):
            (folder / f"{number:03}.json").write_text(json_line(to_json(game)), "utf-8")
        print(
            f"{name}: {len(games)} of {len(pool)} games, {sum(len(g.moves) for g in games)} plies"
        )


if __name__ == "__main__":
    main()
