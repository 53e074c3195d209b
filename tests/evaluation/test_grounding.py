from dataclasses import replace

from grounding_cases import ITALIAN, record_of

from kibitz.evaluation.grounding import cross_validate, score_row
from kibitz.evaluation.recovery import flatten
from kibitz.games.rules import main_line
from kibitz.grounding.labels import Label, LabelledComment
from kibitz.grounding.result import Grounding


def labelled(game_id, text, *labels):
    return LabelledComment(game_id, record_of(ITALIAN), 2, text, labels)


def test_a_line_must_match_whole_and_a_square_must_not_be_grounded():
    comment = labelled(
        "g",
        "Nf3 d4 Nc3",
        Label(0, 3, "line", True, ("e2e4", "e7e5", "g1f3")),
        Label(4, 6, "square", True, None),
        Label(7, 10, "line", False, ("b1c3",)),
    )

    def right(*found):
        row = score_row("best", "chess", comment, list(found))
        return row["right"], row["expressions"]

    knight = Grounding("Nf3", 0, 3, "grounded", 1, ("e7e5", "g1f3"))
    assert right(knight) == (2, 2)
    assert right(replace(knight, from_ply=0, path=("g1f3",))) == (1, 2)
    assert right(knight, Grounding("d4", 4, 6, "grounded", 2, ("d2d4",))) == (1, 2)


def test_a_game_is_read_without_its_own_labels(engines):
    """Two games label one comment differently, so each must get the other's answer."""
    lines = {"a": ("e2e4", "e7e5", "b1c3"), "b": ("b1c3",)}
    comments = [labelled(name, "Nc3", Label(0, 3, "line", True, lines[name])) for name in lines]
    _, held_out = cross_validate({"chess": comments}, engines)
    assert [held_out(comment)[0].from_ply for comment in comments] == [0, 2]


def test_variations_flatten_to_prose_with_their_lines():
    record = record_of("1. e4 e5 (1... c5 {is sharp} 2. Nf3 (2. c3 d5) 2... d6) *")
    prose = flatten(record.moves[1].variations, main_line(record)[1], numbered=True)
    assert prose.text == "Instead 1...c5 is sharp 2.Nf3 d6. Or 2.c3 d5. "
    last = prose.labels[-1]
    assert (prose.text[last.start : last.end], last.line) == (
        "d5",
        ("e2e4", "c7c5", "c2c3", "d7d5"),
    )
