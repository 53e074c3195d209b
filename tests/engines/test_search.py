import pytest

from kibitz.engines.search import Score, read_search


def read(*lines, first_to_move=True, uci=True):
    return read_search([*lines, "bestmove e2e4"], first_to_move, uci)


def test_scores_are_for_the_first_player():
    assert read("info depth 3 score cp 40 pv e7e5", first_to_move=False).score == Score(cp=-40)


@pytest.mark.parametrize(
    "last",
    [
        "info depth 4 score cp 900 lowerbound pv a2a3",
        "info depth 4 score cp 900 upperbound pv a2a3",
        "info depth 4 multipv 2 score cp 900 pv a2a3",
        "info string score cp 900",
    ],
)
def test_only_an_exact_score_of_the_best_line_counts(last):
    search = read("info depth 3 multipv 1 score cp 40 pv d2d4 d7d5", last)
    assert (search.score, search.depth, search.line) == (Score(cp=40), 3, ("d2d4", "d7d5"))


@pytest.mark.parametrize(
    ("said", "uci", "score"),
    [
        ("2", True, Score(mate=3, first_wins=True)),
        ("-2", True, Score(mate=4, first_wins=False)),
        ("3", False, Score(mate=3, first_wins=True)),
        ("-0", False, Score(mate=0, first_wins=False)),
        ("+", False, Score(first_wins=True)),
    ],
)
def test_a_mate_keeps_its_winner_and_counts_half_moves(said, uci, score):
    assert read(f"info depth 5 score mate {said} pv e2e4", uci=uci).score == score
