"""`kibitz setup`."""

import argparse
from collections.abc import Callable
from pathlib import Path


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("setup", help="find or install the engines")
    parser.add_argument(
        "--configfile", type=Path, metavar="FILE", help="settings to lay over config.yaml"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from kibitz.engines.setup import configured_engines, set_up

    for line in set_up(configured_engines(arguments.configfile)):
        print(line)
    return 0
