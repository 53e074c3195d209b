"""Verify every rule fact of some games, said or not, with the game's next moves as its line."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from audit.facts import Refuted
from audit.game import read_games
from audit.verify import check_rule
from kibitz.commentary.annotator import lore_of
from kibitz.games.record import Move, Record
from kibitz.games.rules import main_line


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.audit_finders", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="games as JSON, or folders of them")
    kinds, failed = Counter[str](), 0
    for game in read_games(parser.parse_args().paths):
        record = Record(game.kind, game.record["start"], moves=list(map(Move, game.moves)))
        for ply, after in enumerate(main_line(record)[1:], 1):
            line = game.moves[ply : ply + 4]
            for fact in lore_of(game.kind).facts(after, line):
                kinds[fact.kind] += 1
                try:
                    check_rule(game.boards[: ply + 1], game.moves[:ply], line, fact.to_json())
                except Refuted as error:
                    failed += 1
                    print(f"FAILED {game.name}, ply {ply}, {fact.to_json()}: {error}", flush=True)
    print(f"{kinds.total():,} facts of {len(kinds)} kinds, {failed} failed")
    print(", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
