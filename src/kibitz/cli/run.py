"""`kibitz run`."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib.util import find_spec

from kibitz.errors import KibitzError
from kibitz.files import HOME


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    # With a prefix that no argument has, every flag is left for Snakemake.
    parser = add_parser(
        "run", help="run the pipeline; arguments go to Snakemake", prefix_chars="\0", add_help=False
    )
    parser.add_argument("arguments", nargs="*")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if not find_spec("snakemake"):
        raise KibitzError("the pipeline is an extra: in a clone, run `pip install '.[pipeline]'`")
    defaults = ["--cores", "all", "--snakefile", str(HOME / "Snakefile")]  # a later --cores wins
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *defaults, *arguments.arguments])
