"""`kibitz check`."""

import argparse
import logging
import sys
from collections.abc import Callable

from kibitz.cli.records import add_record_arguments

log = logging.getLogger(__name__)


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("check", help="find false statements and miswritten moves in comments")
    add_record_arguments(parser, ("text", "json"))
    parser.add_argument("--engine", metavar="PATH", help="a UCI or USI engine")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from kibitz.commentary.claims.proofreader import Proofreader
    from kibitz.games.rewrite import rewrite

    with Proofreader(arguments.engine) as reader:
        status = rewrite(arguments.inputs, arguments.output, arguments.format, reader.writers)
    if reader.games:
        sys.stdout.flush()
        log.info("%s", reader.summary)
    return status or int(reader.verdicts["false"] > 0)
