"""The positions where a mention might be played, each with its relations to the context."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from kibitz.games.expression import WORDS
from kibitz.grounding.context import Context
from kibitz.grounding.language import Mention
from kibitz.grounding.tree import Node

FAR = "far"  # elsewhere in the game, where only the move that was played is a reading
_NEAR_PLIES = (-3, -2, -1, 0, 1, 2)
_RECAPTURES = 3

Related = Iterator[tuple[Node | None, str]]


def origins(
    game: Sequence[Node], ply: int, mention: Mention, context: Context
) -> dict[Node, list[str]]:
    found: dict[Node, list[str]] = defaultdict(list)
    for origin, relation in (
        *_in_game(game, ply, mention),
        *_near_last(game, context.last),
        *_in_comment(context, mention),
        *_after_unwritten(game[ply], context.last, mention),
    ):
        if origin and relation not in found[origin]:
            found[origin].append(relation)
    for origin, played in pairwise(game if mention.expression.form != WORDS else []):
        if origin not in found and mention.expression.could_be(played.move):
            found[origin].append(FAR)
    return found


def _in_game(game: Sequence[Node], ply: int, mention: Mention) -> Related:
    for offset in _NEAR_PLIES:
        if 0 <= ply + offset < len(game):
            yield game[ply + offset], f"game {offset:+}"
    yield game[ply].passed(), "threat"
    if ply:
        yield game[ply - 1].passed(), "old threat"
    if (number := mention.expression.number) is not None:
        yield from ((node, "by number") for node in game if node.position.number == number)


def _near_last(game: Sequence[Node], last: Node | None) -> Related:
    if not (last and last.parent):
        return
    yield last, "next"
    yield last.passed(), "next, passing"
    yield last.parent, "sibling"
    if last.parent.skips:
        yield last.parent.parent, "before the aside"
    # "Had he played 6.d4, then 7.Nc3" leaves Black's sixth move as it was in the game.
    if not last.played and last.parent.played and last.ply + 1 < len(game):
        reply = game[last.ply + 1].move
        if reply in last.position.legal_moves():
            yield last.child(reply), "after game reply"
    for back, node in enumerate(last.parent.ancestors()):
        if node.ply < last.fork.ply:
            break
        yield node, "back" if back else "back one"


def _after_unwritten(here: Node, last: Node | None, mention: Mention) -> Related:
    """A line may leave out a recapture, or give a move in words."""
    latest = last or here
    if latest.parent and not latest.skips:
        kind = "recapture" if latest.parent.position.is_capture(latest.move) else "capture"
        takers = (move for move in latest.position.legal_moves() if move[2:4] == latest.move[2:4])
        yield from ((latest.child(m), f"after {kind}") for m in islice(takers, _RECAPTURES))
    if mention.words:
        for origin in filter(None, (last, here, here.parent)):
            if len(nodes := origin.after(mention.words)) == 1:
                yield nodes[0], "after words"


def _in_comment(context: Context, mention: Mention) -> Related:
    yield context.branch_before(mention.label), "same branch"
    if context.newest is not context.last:
        yield context.newest, "after newest"
    for age, head in enumerate(reversed(context.heads)):
        recent = ("latest", "previous", "older")[min(age, 2)]
        if head is not context.last:
            yield head.parent, f"beside {recent} head"
            yield head, f"after {recent} head"
            if age < 2:
                yield head.passed(), "after head, passing"
    latest = {node.position.first_to_move: node for node in context.conditions}
    for node in latest.values():
        yield node.parent, "beside condition"
        if node is not context.last:
            yield node, "after condition"
    for node in context.named:
        if node is not context.last and not node.played:
            yield node, "after named"
            yield node.parent, "beside named"
