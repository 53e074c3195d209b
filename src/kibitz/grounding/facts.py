"""What speaks for or against one reading of a mention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kibitz.grounding.ahead import fit_ahead
from kibitz.grounding.context import Context
from kibitz.grounding.language import Mention
from kibitz.grounding.tree import Node


@dataclass(slots=True)
class Option:
    """A reading. Its relations are weighed against each cue; its facts stand alone."""

    reading: Node | str
    relations: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    meant: Node | None = None  # by an illegal move


def placed(
    node: Node,
    relations: list[str],
    here: Node,
    mention: Mention,
    ahead: Sequence[Mention],
    context: Context,
) -> Option:
    assert node.parent
    expression, before = mention.expression, node.parent.position
    relations = [*relations, *(["played", _when(node.ply - here.ply)] if node.played else [])]
    if node in context.named:
        relations.append("restated")
    facts = [*expression.marks(before, node.position), *dict.fromkeys(fit_ahead(node, ahead))]
    if expression.number is not None:
        off = min(abs(expression.number - before.number), 2)
        facts.append(("number fits", "number off by one", "number off")[off])
    if expression.first not in (None, before.first_to_move):
        facts.append("against the dot" if expression.first else "against the dots")
    for side, first in (("white", True), ("black", False)):
        if side in mention.cues:
            facts.append("named side" if before.first_to_move == first else "other side")
    facts += _links(node, here, context)
    if "by number" in relations and not node.played and abs(node.ply - here.ply) > 8:
        facts.append("numbered far back" if node.ply < here.ply else "numbered far ahead")
    if len(expression.moves(before)) > 1:
        facts.append("ambiguous")
    return Option(node, relations, facts)


def _links(node: Node, here: Node, context: Context) -> Iterator[str]:
    """How a move that was not played bears on the move before it, and on the game."""
    parent = node.parent
    if node.played or not parent:
        return
    if (parent.parent if parent.skips else parent) in context.stale and not parent.played:
        yield "from an earlier paragraph"
    if parent.skips and parent.parent:
        if node.move[:2] == parent.parent.move[2:4]:
            yield "same piece again"
        if node.position.in_check or parent.position.is_capture(node.move):
            yield "forcing threat"
        if node.position.in_check and not node.position.legal_moves():
            yield "mate threat"
    elif node.move[2:4] == parent.move[2:4]:
        yield "takes the last mover"
    if parent is here.parent and node.move[:2] == here.move[:2]:
        yield "same piece elsewhere"
    if any(node.move == named.move and node is not named for named in context.named):
        yield "named elsewhere"


def _when(offset: int) -> str:
    """When a move of the game was played, counted from the commented move."""
    if -1 <= offset <= 1:
        return ("played before", "played now", "played next")[offset + 1]
    distance = "" if abs(offset) <= 8 else " long"
    return f"played{distance} {'ago' if offset < 0 else 'later'}"


def standing(here: Node, mention: Mention, context: Context) -> str:
    """Whether a token such as `Rc8` names a piece that stands on that square."""
    nodes = (here, context.last or here, here.parent or here)
    stands = any(mention.expression.stands(node.position) for node in nodes)
    return f"{mention.expression.form} {'stands there' if stands else 'is absent'}"
