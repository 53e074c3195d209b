from dataclasses import replace

import pytest

from kibitz.errors import KibitzError
from kibitz.games.rewrite import rewrite
from kibitz.games.writing import WRITERS, Writer


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("1. e4 *\n1. d4 *\n1. c4 *\n")
    return str(path)


def first_move(record):
    return record.moves[0].move


def test_a_page_has_one_header_and_one_footer(games, tmp_path):
    page = tmp_path / "page.html"
    writers = WRITERS | {"html": Writer(first_move, "<p>", "</p>")}
    assert rewrite([games, games], str(page), None, writers) == 0
    assert page.read_text() == f"<p>{'e2e4d2d4c2c4' * 2}</p>"


def test_the_first_writer_serves_where_the_input_has_none(games, tmp_path):
    assert rewrite([games], f"{tmp_path}/out/", None, {"text": Writer(first_move)}) == 0
    assert (tmp_path / "out" / "games.txt").read_text() == "e2e4d2d4c2c4"


def test_a_writer_may_change_or_reject_a_game(games, capsys, caplog):
    def change(record):
        if first_move(record) == "d2d4":
            raise KibitzError("too dull")
        return replace(record, comment="Seen.")

    assert rewrite([games], None, None, {"pgn": WRITERS["pgn"].after(change)}) == 1
    assert capsys.readouterr().out == "{ Seen. } 1. e4 *\n\n{ Seen. } 1. c4 *\n\n"
    assert caplog.messages == [f"{games}: game 2: too dull"]


def test_an_interrupted_run_leaves_the_old_output(games, tmp_path):
    def piece(record):
        if first_move(record) == "c2c4":
            raise KeyboardInterrupt
        return "new"

    output = tmp_path / "out.pgn"
    output.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        rewrite([games], str(output), None, {"pgn": Writer(piece)})
    assert output.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2
