"""Verify every fact in the output of `kibitz annotate --format json`. Exits 1 if any fails."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from audit.game import read_games
from audit.verify import Tally


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m audit", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="files or folders")
    tallies = defaultdict[str, Tally](Tally)
    for game in read_games(parser.parse_args().paths):
        tallies[game.kind].add(game)
    if not tallies:
        parser.error("no games were found")
    for name, tally in tallies.items():
        print(f"{name}: {len(tally.failures)} failed")
        print(*(f"  {count:6,} {what}" for what, count in tally.counts.items()), sep="\n")
        print("  kinds:", ", ".join(f"{kind} {n}" for kind, n in tally.kinds.most_common()))
        for failure in tally.failures:
            print(f"  FAILED {failure}")
    return int(any(tally.failures for tally in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
