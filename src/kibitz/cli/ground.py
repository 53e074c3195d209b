"""`kibitz ground`."""

import argparse
from collections.abc import Callable

from kibitz.cli.records import add_record_arguments


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("ground", help="turn the moves that comments name into variations")
    add_record_arguments(parser, ("pgn", "kif", "html", "json"))
    parser.add_argument(
        "--method",
        choices=("best", "paper"),
        default="best",
        help="best (the default), or the method of Kameko et al. (2015)",
    )
    parser.add_argument("--engine", metavar="PATH", help="a UCI or USI engine")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from kibitz.games.rewrite import rewrite
    from kibitz.grounding.grounder import Grounder
    from kibitz.report.grounded import writers

    with Grounder(arguments.method, arguments.engine) as grounder:
        formats = writers(grounder.ground)
        return rewrite(arguments.inputs, arguments.output, arguments.format, formats)
