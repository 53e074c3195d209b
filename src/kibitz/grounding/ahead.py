"""Whether the moves that a comment goes on to name can follow a reading."""

from collections.abc import Iterator, Sequence

from kibitz.grounding.language import Mention
from kibitz.grounding.tree import Node

_ANSWERING = {"reply", "then", "comma"}


def fit_ahead(node: Node, ahead: Sequence[Mention]) -> Iterator[str]:
    for steps, mention in enumerate(ahead):
        if not mention.is_move or mention.gap == "paragraph" or mention.label or mention.brackets:
            return
        answers = mention.gap != "sentence" and not _ANSWERING.isdisjoint(mention.cues)
        kind = "line" if mention.in_line else "answer" if answers else "later move"
        if not (following := _following(node, mention)):
            yield f"{kind} breaks{'' if steps else ' at once'}"
            return
        node = following[0]
        yield f"{kind} goes on{' further' if steps else ''}"
        if kind == "later move":
            return


def _following(node: Node, mention: Mention) -> list[Node]:
    expression = mention.expression
    if mention.gap != "again" and (nodes := node.after(expression)):
        return nodes
    # A plan leaves out the replies, and a line shows them unless its numbers say otherwise.
    skips = mention.gap == "again" or "plan" in mention.cues
    skips = skips or expression.number == node.position.number + (not node.position.first_to_move)
    passed = node.passed() if skips else None
    return passed.after(expression) if passed else node.after(expression)
