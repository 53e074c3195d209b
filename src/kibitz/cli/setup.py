"""`kibitz setup`."""

import argparse
from collections.abc import Callable
from pathlib import Path


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("setup", help="find or install the engines")
    parser.add_argument(
        "--configfile", type=Path, metavar="FILE", help="settings to lay over config.yaml"
    )
    parser.add_argument(
        "--openings", action="store_true", help="also fetch the full table of chess openings"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from kibitz.engines.setup import configured_engines, set_up

    for line in set_up(configured_engines(arguments.configfile)):
        print(line)
    if arguments.openings:
        from kibitz.corpora.openings import fetch_openings

        print(f"openings: {fetch_openings()}")
    return 0
