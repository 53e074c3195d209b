"""The method of Kameko et al. (2015), section IV-A: list the legal trees, and take the soundest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kibitz.engines.engine import Engine
from kibitz.grounding.context import ILLEGAL, UNPLACED
from kibitz.grounding.language import MAX_EXPRESSIONS, Mention, language_of
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node

PREVIOUS_MOVES = 3
MAX_TREES = 50
_MATE = 10_000  # centipawns; the paper gives no value
_SKIPPED = "手目"  # the paper leaves out comments that name a move by its number

Tree = tuple[Node, ...]  # where each expression is played


@dataclass(frozen=True, slots=True)
class Attempt:
    mentions: Sequence[Mention]
    outcome: str  # grounded, no tree, too many trees, or skipped
    trees: Sequence[Tree] = ()  # the best first; after a failure, as far as they got
    scores: Sequence[float] = ()  # Ev_T of each, where there was a choice

    def groundings(self) -> list[Grounding]:
        readings: list[Node | str] = [UNPLACED] * len(self.mentions)
        if self.outcome == "grounded":
            readings = list(self.trees[0])
        elif self.outcome == "no tree":
            readings[len(self.trees[0])] = ILLEGAL
        pairs = zip(self.mentions, readings, strict=True)
        return [Grounding.of(mention.expression, reading) for mention, reading in pairs]


def attempt(game: Sequence[Node], ply: int, text: str, engine: Engine) -> Attempt:
    mentions = _mentions(game[0].position.game, text)
    if _SKIPPED in text or len(mentions) > MAX_EXPRESSIONS:
        return Attempt(mentions, "skipped")
    trunk = trunk_of(game, ply)
    trees: list[Tree] = [()]
    for mention in mentions:
        grown = [
            (*tree, node)
            for tree in trees
            for origin in allowed_origins(trunk, tree, mentions)
            if mention.expression.first in (None, origin.position.first_to_move)
            for node in origin.after(mention.expression)
        ]
        if not grown or len(grown) > MAX_TREES:
            return Attempt(mentions, "too many trees" if grown else "no tree", trees)
        trees = grown
    if len(trees) == 1:
        return Attempt(mentions, "grounded", trees)
    scores = {tree: tree_score(trunk, tree, engine) for tree in trees}
    trees.sort(key=scores.__getitem__)
    return Attempt(mentions, "grounded", trees, sorted(scores.values()))


def _mentions(game: str, text: str) -> list[Mention]:
    """The paper's pattern needs ▲ or △. A bare `e4` counts where it is numbered or in a line."""
    language = language_of(game)
    found = language.mentions(text, language.find(text))
    kept = [
        this.expression
        for this, following in pairwise([*found, None])
        if this
        and (
            this.expression.form != "square"
            or this.expression.lead < this.expression.start
            or this.in_line
            or (following and following.in_line)
        )
    ]
    return language.mentions(text, kept)


def trunk_of(game: Sequence[Node], ply: int) -> Sequence[Node]:
    """The current position first, so that it wins a tie, and then the earlier ones."""
    return game[max(0, ply - PREVIOUS_MOVES) : ply + 1][::-1]


def nodes_of(trunk: Sequence[Node], tree: Tree) -> list[Node]:
    passes = (node.parent for node in tree if node.parent and node.parent.skips)
    return list(dict.fromkeys([*trunk, *tree, *passes]))


def allowed_origins(trunk: Sequence[Node], tree: Tree, mentions: Sequence[Mention]) -> list[Node]:
    """Where the four rules let the next expression be added."""
    mention = mentions[len(tree)]
    if mention.gap == "adjacent":
        return [tree[-1]]
    if mention.gap == "again":
        return list(filter(None, [tree[-1].passed()]))
    if mention.label:
        before = chr(ord(mention.label[-1]) - 1)
        for earlier, node in zip(reversed(mentions[: len(tree)]), reversed(tree), strict=True):
            if earlier.label.endswith(before) and node.parent:
                return [node.parent]
    nodes = [tree[-1]] if mention.gap in ("phrase", "bracket") else nodes_of(trunk, tree)
    return list(dict.fromkeys(_with_passes(nodes)))


def _with_passes(nodes: Sequence[Node]) -> Iterator[Node]:
    yield from nodes
    yield from filter(None, map(Node.passed, nodes))


def tree_score(trunk: Sequence[Node], tree: Tree, engine: Engine) -> float:
    """Ev_T: how bad the tree's moves are, but for the worst, plus its passes and branches."""
    nodes = [node for node in nodes_of(trunk, tree) if node is not trunk[-1]]
    losses = [_move_score(node, engine) for node in nodes if not node.skips]
    passes = sum(node.skips for node in nodes)
    branches = len(nodes) - len({node.parent for node in nodes})
    branch_bias = 100 + 400 * trunk[0].position.phase / 127
    return sum(losses) - max(losses, default=0) + branch_bias * (3 * passes + branches)


def _move_score(node: Node, engine: Engine) -> int:
    """Ev_M. A search is limited by nodes, so d is the greatest depth that both have reached."""
    assert node.parent
    if node.parent.position.flaw() or node.position.flaw():
        return 0
    before, after = engine.search(node.parent.position), engine.search(node.position)
    depth = min(before.depth, after.depth + 1) if after.line else before.depth
    return abs(before.at_depth(depth).clamped(_MATE) - after.at_depth(depth - 1).clamped(_MATE))
