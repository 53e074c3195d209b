from itertools import product

import pytest
from grounding_cases import ITALIAN, YAGURA, read, record_of

from kibitz.engines.search import Score, Search
from kibitz.games.position import IllegalMoveError
from kibitz.grounding.failures import cause_of
from kibitz.grounding.paper import attempt, tree_score, trunk_of
from kibitz.grounding.records import by_paper
from kibitz.grounding.tree import game_tree


@pytest.fixture
def game():
    return game_tree(record_of(YAGURA))


@pytest.mark.parametrize(
    ("comment", "last"),
    [
        ("▲２四歩△同銀▲６六銀", "10: ▲２四歩 △同銀 ▲６六銀"),
        ("▲３六歩～▲３五歩", "10: ▲３六歩 △パス ▲３五歩"),
        ("▲２四歩には（１）△同歩、（２）△同銀", "10: ▲２四歩 △同銀"),
        ("▲２四歩なら△同銀", "10: ▲２四歩 △同銀"),
        ("９手目▲２五歩", "unplaced"),
        ("▲５五飛", "illegal"),
    ],
)
def test_the_four_rules(engines, comment, last):
    assert read(by_paper(engines["shogi"]), YAGURA, 10, comment)[-1] == last


def test_it_runs_on_chess_and_leaves_squares_alone(engines):
    lines = read(by_paper(engines["chess"]), ITALIAN, 6, "On e5 hangs nothing: 4.b4 Bxb4 5.c3")
    assert lines == ["6: b4", "6: b4 Bxb4", "6: b4 Bxb4 c3"]


def test_the_trees_are_those_that_brute_force_finds(engines, game):
    made = attempt(game, 10, "▲３六歩、△５四歩。", engines["shogi"])
    starts = [tuple(node.move for node in game[1 : ply + 1]) for ply in range(7, 11)]

    def legal(line):
        try:
            game[0].position.line(line)
        except IllegalMoveError:
            return False
        return True

    def additions(lines, move):
        ways = product(lines, [(move,), ("pass", move)])
        return {line + way for line, way in ways if legal(line + way)}

    expected = {
        (first, second)
        for first in additions(starts, "3g3f")
        for second in additions([*starts, first], "5c5d")
    }
    found = [tuple(map(line_of, tree)) for tree in made.trees]
    assert sorted(found) == sorted(expected)
    assert list(made.scores) == sorted(made.scores)


def line_of(node):
    return tuple(n.move for n in [node, *node.ancestors()][-2::-1])


def test_over_50_trees_is_a_failure(engines, game):
    made = attempt(game, 10, "▲３六歩、△５四歩、▲９六歩、△９四歩。", engines["shogi"])
    assert made.outcome == "too many trees"
    assert {one.status for one in made.groundings()} == {"unplaced"}


def test_the_score_forgives_the_worst_move_and_charges_passes_and_branches(game):
    class Table:
        def search(self, position):
            cp = {"3g3f": -70, "3f3e": -500, "9g9f": -20}.get(position.move, 0)
            return Search({1: Score(cp=cp), 2: Score(cp=cp)}, ("any",))

    first = game[10].child("3g3f")
    tree = first, first.passed().child("3f3e"), game[10].child("9g9f")
    assert game[10].position.phase == 0
    assert tree_score(trunk_of(game, 10), tree, Table()) == 70 + 20 + 300 + 100


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("▲７六歩が初めの手。", "far past move"),
        ("▲５五桂が欲しい。", "other captured piece"),
        ("▲２四歩△同歩▲同銀", "error of text"),
        ("△７二玉型もある。", "about position"),
        ("第１局は▲５五飛だった。", "other game"),
        ("▲２四歩に歩を取ると▲同飛。", "natural language"),
        ("▲２四歩△同歩▲同飛△８五歩▲５五歩", "illegal move"),
    ],
)
def test_failures_are_sorted_by_cause(engines, game, comment, cause):
    made = attempt(game, 10, comment, engines["shogi"])
    assert (made.outcome, cause_of(made, game, 10, comment)) == ("no tree", cause)
