import json

import pytest

from kibitz.games.json_record import json_line, read_json, to_json
from kibitz.games.limits import MAX_COMMENT, MAX_NESTING, MAX_PLIES
from kibitz.games.record import Move, Record
from kibitz.games.rules import RULES

CHESS = Record(
    "chess",
    RULES["chess"].initial,
    {"White": "Réti"},
    "One\u2028two\nthree",
    [Move("e2e4", "Good.", [[Move("d2d4", preface="Or")]], nags=[1]), Move("pass")],
)
SHOGI = Record(
    "shogi",
    RULES["shogi"].initial,
    moves=[Move("7g7f", time="0:01/00:00:01", end="投了", end_comment="早い。")],
)


def read(*lines):
    return list(read_json(lines, "f"))


def chess(*moves, **fields):
    return json.dumps({"game": "chess", "moves": list(moves)} | fields)


def nested(depth):
    return '{"move": "e2e4", "variations": [[' * depth + '{"move": "e2e4"}' + "]]}" * depth


def test_every_field_survives():
    text = json_line(to_json(CHESS)) + "\n" + json_line(to_json(SHOGI))
    assert read(*text.splitlines()) == [CHESS, SHOGI]


def test_indented_objects_are_read():
    text = "\n".join(json.dumps(to_json(game), indent=2) for game in (CHESS, SHOGI))
    assert read(*text.splitlines()) == [CHESS, SHOGI]


def test_without_a_start_the_fen_tag_counts():
    fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    assert read(chess({"move": "e2e4"}, headers={"FEN": fen}))[0].start == fen


def test_a_field_of_the_other_game_is_reported(caplog):
    assert read(chess({"move": "e2e4", "time": "0:01"}))[0].moves[0].time == "0:01"
    assert caplog.messages == ["f:1: game 1: only JSON keeps a chess move's 'time'"]


BAD = {
    "invalid JSON": '{"game": "chess", ',
    "expected an object": "[1]",
    "'game' must be chess or shogi": chess(game="go"),
    "'moves' must be a list": '{"game": "chess"}',
    "'Round' must be a string": chess(headers={"Round": 1}),
    "the FEN tag is invalid": chess(start="8/8"),
    "the variant 'Atomic'": chess(headers={"Variant": "Atomic"}),
    "ply 2: e2e4 is illegal": chess({"move": "e2e4"}, {"move": "e2e4"}),
    "ply 1: e7e5 is illegal": chess({"move": "e2e4", "variations": [[{"move": "e7e5"}]]}),
    "a variation must be a list of moves": chess({"move": "e2e4", "variations": [[]]}),
    "'nags' must be numbers": chess({"move": "e2e4", "nags": ["!"]}),
    "surrogates not allowed": chess(comment="\ud800"),
    f"limit of {MAX_COMMENT:,}": chess(comment="x" * (MAX_COMMENT + 1)),
    f"limit of {MAX_PLIES:,}": chess(*[{"move": "pass"}] * (MAX_PLIES + 1)),
    f"limit of {MAX_NESTING}": f'{{"game": "chess", "moves": [{nested(MAX_NESTING + 1)}]}}',
    "nest deeper": f'{{"game": "chess", "moves": [{nested(10_000)}]}}',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_game_is_named_and_the_next_is_read(cause):
    _, error, following = read(chess(), BAD[cause], json_line(to_json(SHOGI)))
    assert str(error).startswith("f:2: game 2: ")
    assert cause in str(error)
    assert following == SHOGI
