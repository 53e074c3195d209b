"""The move that an illegal expression was probably meant to be."""

from collections.abc import Sequence

from kibitz.grounding.ahead import fit_ahead
from kibitz.grounding.language import Mention
from kibitz.grounding.tree import Node


def intended(origins: Sequence[Node], mention: Mention, ahead: Sequence[Mention]) -> Node | None:
    """Of the moves one slip away: the one whose line goes on, or that was played, or the first."""
    nodes = [
        node
        for slip in mention.expression.typos()
        for origin in origins
        for node in origin.after(slip)
    ]

    def merit(node: Node) -> tuple[int, int, bool]:
        assert node.parent
        goes_on = sum("goes on" in fact and "later" not in fact for fact in fit_ahead(node, ahead))
        marks = mention.expression.marks(node.parent.position, node.position)
        return goes_on, -sum(mark.startswith("false") for mark in marks), node.played

    return max(nodes, key=merit, default=None)
