"""The public shogi corpora, where they are mirrored."""

import re

import pytest
import shogi.KIF
from games.shogi.records import read, read_all, usi

from kibitz.errors import InputError
from kibitz.games.shogi.kif_writer import write_kif

FILES = {
    "kif-tests-jkf": 53,
    "kif-tests-converter": 29,
    "kif-tests-mog": 22,
    "kif-tests-tsumemi": 13,
    "kif-tests-shogihome": 19,
    "games-ryuo": 360,
    "games-labelled": 281,
    "games-labelled-en": 80,
    "games-engines": 8,
    "lessons-sumikko": 43,
    "lessons-96fu": 1,
}
REFUSED = {
    "入玉.kif": "game 1, move 11: ４四玉(45) is illegal",  # in front of a pawn
    "角不成.kif": "game 1, move 6: ４二玉(51) is illegal",  # still on the bishop's line
    "fork-test.kif": "game 1, move 6: the move is numbered 5",  # two moves have that number
}
# Moves, and positions with a comment
COMMENTED = [(115, 99), (146, 143), (140, 117), (93, 94), (112, 100)]
COMMENTED += [(96, 82), (151, 102), (104, 98), (133, 104), (114, 98)]


def record_files(folder):
    suffixes = (".kif", ".kifu", ".ki2", ".ki2u", ".csa")
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in suffixes)


def text_of(path):
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return path.read_text("cp932")


@pytest.mark.parametrize("corpus", FILES)
def test_every_file_comes_back_from_kif_or_has_a_fault(mirrored, corpus):
    paths = record_files(mirrored(f"shogi/{corpus}"))
    assert len(paths) == FILES[corpus]
    for path in paths:
        (game,) = read_all(path.read_bytes())
        assert (game.cause if isinstance(game, InputError) else None) == REFUSED.get(path.name)
        assert path.name in REFUSED or read_all(write_kif(game)) == [game], path.name


def test_the_records_within_the_lesson_pages(mirrored):
    pages = mirrored("shogi/lessons-beginners").rglob("*.md")
    script = re.compile(r'type="text/plain">(.*?)</script>', re.DOTALL)
    texts = [text for page in pages for text in script.findall(text_of(page))]
    assert sum(bool(read(text).moves) for text in texts) == 39  # the others are diagrams


def test_python_shogi_finds_the_same_moves(mirrored):
    for path in record_files(mirrored("shogi/games-labelled-en")):
        text = text_of(path)
        (theirs,) = shogi.KIF.Parser.parse_str(text.partition("\n変化")[0])
        assert usi(read_all(text)[0]) == theirs["moves"], path.name


@pytest.mark.parametrize(("number", "counts"), list(enumerate(COMMENTED, 1)))
def test_the_commented_games_however_they_are_saved(mirrored, number, counts):
    (path,) = record_files(mirrored(f"shogi/commented-{number:02}"))
    record, text = read(path.read_bytes()), text_of(path)
    assert (len(record.moves), sum(bool(note.strip()) for note in record.comments)) == counts
    respaced = re.sub(r"(?m)^ *(\d+) +(\S.*)", lambda m: f"{m[1]}\t{' '.join(m[2].split())} ", text)
    for data in (
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode("utf-8-sig"),
        respaced.replace("\n", "\n\n").rstrip("\n"),
    ):
        assert read_all(data) == [record]
