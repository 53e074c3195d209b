import gzip
import io
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz.errors import InputError
from kibitz.games.chess.pgn_writer import write_pgn
from kibitz.games.reading import read_file, read_stream, record_files
from kibitz.games.record import Record

PGN = '[White "Réti"]\n\n1. e4 {Très bien.} (1. d4) e5 *\n\n'
SAMPLES = {
    "pgn": PGN,
    "kif": "先手：山田\n手数----指手---------消費時間--\n1 ７六歩(77)\n",
    "ki2": "先手：山田\n▲７六歩 △３四歩\n",
    "csa": "V2.2\nPI\n+\n+7776FU\n",
    "json": '{"game": "chess", "moves": []}\n',
}


def read(data):
    return list(read_stream(io.BytesIO(data), "f").games)


@pytest.mark.parametrize("format", SAMPLES)
def test_the_format_is_told_by_content(format):
    source = read_stream(io.BytesIO(f"\n\n{SAMPLES[format]}".encode("utf-16")), "f")
    assert (source.format, [type(game) for game in source.games]) == (format, [Record])


def test_a_first_comment_may_look_like_json():
    assert read(b'{ "Tempo": a turn } 1. e4')[0].comment == '"Tempo": a turn'


@pytest.mark.parametrize("codec", ["utf-8-sig", "latin-1", "mac_roman", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r", " \n", "\n\n\n"])
def test_a_resaved_file_reads_the_same(codec, end):
    assert read(PGN.replace("\n", end).encode(codec) * 2) == read(PGN.encode()) * 2


def test_a_cut_off_archive_gives_its_whole_games_and_an_error():
    data = gzip.compress(b"".join(b"1. e4 {%0999d} e5 *\n" % n for n in range(2000)))
    *games, error = read(data[: len(data) // 2])
    assert {len(game.moves) for game in games} == {2}
    assert "damaged or cut off" in str(error)


def test_an_unreadable_file_is_one_error(tmp_path):
    assert [str(error) for error in read_file(tmp_path, "f")] == ["f: Is a directory"]


def test_a_folder_holds_what_is_named_or_begins_like_a_record(tmp_path):
    files = {"a.PGN": "", "b.txt": PGN, "c.txt": "Hello", "d.json": '{"a": 1}', "._a.pgn": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert [path.name for path in record_files(tmp_path)] == ["a.PGN", "b.txt"]


def test_memory_does_not_follow_the_length_of_the_file():
    def peak(count):
        stream = io.BytesIO(f"1. e4 {{{'x' * 9000}}} *\n".encode() * count)
        tracemalloc.start()
        try:
            assert sum(isinstance(g, Record) for g in read_stream(stream, "f").games) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3000) < 1.5 * peak(300)


WORDS = ["1.", "2...", "e4", "e5", "Sf3", "O-O", "--", "ed", "a8=Q", "$1", "!?", "1-0", "*", "x"]
WORDS += [*'(){}[];%"\\\n\0', '[Event "x"]', '[FEN "4k3/P7/8/8/8/8/8/4K3"]', "\n\n", " ", " "]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(WORDS)), st.sampled_from(["", " "]))
def test_any_jumble_gives_errors_or_games_that_convert_again(words, gap):
    outcomes = read(f"1. e4 {gap.join(words)}".encode())
    assert outcomes
    for game in outcomes:
        assert isinstance(game, InputError) or read(write_pgn(game).encode()) == [game]


@given(st.binary())
def test_any_bytes_give_an_outcome(data):
    assert read(data)
