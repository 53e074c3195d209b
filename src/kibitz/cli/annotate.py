"""`kibitz annotate`."""

import argparse
from collections.abc import Callable

from kibitz.cli.records import add_record_arguments


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("annotate", help="explain games: what went wrong, why, and what was better")
    add_record_arguments(parser, ("pgn", "kif", "html", "json"))
    parser.add_argument("--lang", choices=("en", "ja"), help="default: en for chess, ja for shogi")
    parser.add_argument(
        "--nodes", type=_count, metavar="N", help="a search's limit (chess 20000, shogi 10000)"
    )
    parser.add_argument("--player", metavar="NAME", help="advise this player, or this side")
    parser.add_argument("--engine", metavar="PATH", help="a UCI or USI engine")
    parser.set_defaults(run=run)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 100:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 100")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    from kibitz.commentary.annotator import Annotator
    from kibitz.report.annotated import write

    options = arguments.lang, arguments.nodes, arguments.player, arguments.engine
    with Annotator(*options) as annotator:
        return write(annotator.annotate, arguments.inputs, arguments.output, arguments.format)
