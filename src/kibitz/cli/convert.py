"""`kibitz convert`."""

import argparse
from collections.abc import Callable

from kibitz.cli.records import add_record_arguments


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("convert", help="read PGN, KIF, KI2 or CSA; write PGN, KIF or JSON")
    add_record_arguments(parser, ("pgn", "kif", "json"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from kibitz.games.rewrite import rewrite
    from kibitz.games.writing import WRITERS

    return rewrite(arguments.inputs, arguments.output, arguments.format, WRITERS)
