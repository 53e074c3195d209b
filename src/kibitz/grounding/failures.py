"""Why the paper's method found no tree, in the terms of Table III of Kameko et al. (2015).

The paper sorted 50 failures by reading them. These rules sort every one, by the first test met.
"""

from collections.abc import Sequence
from itertools import pairwise

from kibitz.grounding.language import language_of
from kibitz.grounding.paper import PREVIOUS_MOVES, Attempt, allowed_origins, nodes_of, trunk_of
from kibitz.grounding.tree import Node

_OBSTACLES = {"check": "leaving mate", "hand": "other captured piece", "rule": "illegal move"}
CAUSES = (
    "error of text",
    "far past move",
    "natural language",
    "other captured piece",
    "about position",
    "illegal move",
    "leaving mate",
    "other game",
    "attachment rule",
    "other",
)


def cause_of(attempt: Attempt, game: Sequence[Node], ply: int, text: str) -> str:
    trunk, at = trunk_of(game, ply), len(attempt.trees[0])
    mention = attempt.mentions[at]
    expression = mention.expression

    def fits(origin: Node) -> bool:
        on_turn = expression.first in (None, origin.position.first_to_move)
        return on_turn and bool(origin.after(expression))

    if not mention.is_move:
        return "about position"
    if "elsewhere" in mention.cues:
        return "other game"
    known = [node for tree in attempt.trees for node in nodes_of(trunk, tree)]
    if not mention.in_line and any(map(fits, [*known, *filter(None, map(Node.passed, known))])):
        return "attachment rule"
    past = pairwise(game[: max(0, ply - PREVIOUS_MOVES) + 1])
    if not mention.in_line and any(node in before.after(expression) for before, node in past):
        return "far past move"
    allowed = [o for tree in attempt.trees for o in allowed_origins(trunk, tree, attempt.mentions)]
    since = attempt.mentions[at - 1].expression.end if at else 0
    for words in language_of(game[0].position.game).find_worded(text[since : expression.start]):
        if any(fits(node) for origin in allowed for node in origin.after(words)):
            return "natural language"
    obstacles = {expression.obstacle(origin.position) for origin in allowed}
    if cause := next((cause for kind, cause in _OBSTACLES.items() if kind in obstacles), None):
        return cause
    if expression.form != "move" and expression.stands(game[ply].position):
        return "about position"
    pinned_down = mention.in_line or expression.number is not None
    if pinned_down and any(o.after(slip) for slip in expression.typos() for o in allowed):
        return "error of text"
    return "other"
