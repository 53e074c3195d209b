"""The CPU time of a whole `kibitz annotate` with an empty cache, and of its bare searches."""

import argparse
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kibitz.engines.install import require
from kibitz.games.reading import read_file
from kibitz.games.record import Record

CORES = 2
ANSWERS = {"uci": "uciok", "usi": "usiok", "isready": "readyok", "go": "bestmove"}


@contextmanager
def cpu_of_children(seconds: dict[str, float], name: str) -> Iterator[None]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    yield
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds[name] = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def annotate(game: Path, engine: Path, folder: Path) -> None:
    """Leaves what each engine process was sent in a `.sent` file."""
    wrapper, sent = folder / "engine", shlex.quote(str(folder))
    # With `exec` the engine stays Kibitz's child, so that its time is counted.
    wrapper.write_text(f"#!/bin/bash\nexec {shlex.quote(str(engine))} < <(tee {sent}/$$.sent)\n")
    wrapper.chmod(0o755)
    kibitz = Path(sys.executable).with_name("kibitz")
    command: list[str | Path] = [kibitz, "annotate", game, "--engine", wrapper]
    environment = os.environ | {"KIBITZ_CACHE": str(folder / "cache")}
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)


def replay(engine: Path, commands: list[str]) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([engine], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdout
        for command in commands:
            print(command, file=process.stdin, flush=True)
            answer = ANSWERS.get(command.split()[0])
            if answer and not any(line.startswith(answer) for line in process.stdout):
                sys.exit(f"{engine} gave no {answer}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a file with one game, of about 80 plies")
    path = parser.parse_args().game
    records = list(read_file(path))
    if len(records) != 1 or not isinstance(record := records[0], Record):
        parser.error(f"{path} must hold one readable game")
    engine, seconds = require(record.game, None), dict[str, float]()
    with tempfile.TemporaryDirectory() as folder:
        with cpu_of_children(seconds, "whole"):
            annotate(path, engine, Path(folder))
        sessions = [sent.read_text().splitlines() for sent in Path(folder).glob("*.sent")]
    with cpu_of_children(seconds, "bare"):
        for commands in sessions:
            replay(engine, commands)
    searches = sum(command.startswith("go ") for commands in sessions for command in commands)
    whole, bare = seconds["whole"], seconds["bare"]
    print(f"{record.game}, {len(record.moves)} plies, {searches} searches")
    print(f"CPU seconds: whole run {whole:.1f}, bare searches {bare:.1f}, ratio {whole / bare:.2f}")
    print(f"whole run over {CORES} cores: {whole / CORES:.1f} s")


if __name__ == "__main__":
    main()
