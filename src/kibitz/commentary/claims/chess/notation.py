"""Moves in notation that misreport the game, or carry a wrong x, + or #."""

import re
from collections.abc import Iterator

from kibitz.commentary.claims.chess.events import played
from kibitz.commentary.claims.chess.prose import Prose
from kibitz.commentary.claims.chess.scene import Scene, Step
from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.games.chess.expressions import find_expressions
from kibitz.games.chess.position import ChessPosition

# "12. ..... Nf6 - out comes the knight": a numbered move that heads the comment is the game's.
_HEADING = re.compile(r"\s*(?P<number>\d+)\.(?P<dots>[ .…]*)(?P<move>[^\s!?]+)[!?]*\s+- ")
_SURE = 0.9


def notation_claims(prose: Prose, scene: Scene) -> Iterator[Claim]:
    yield from _heading(prose.text, scene)
    for move in prose.moves.values():
        node = scene.node(move)
        if not node or (move.confidence or 0) < _SURE:
            continue
        step = Step.to(node)
        if "x" in move.text and not step.taken:
            fault = "takes nothing"
        elif move.text.endswith("#") and not step.after.is_checkmate():
            fault = "is not mate"
        elif move.text.endswith("+") and not step.after.is_check():
            fault = "is not check"
        else:
            continue
        # A threat or a lone move is often written as it would be after some reply.
        skips = any(one.skips for one in (node, *node.ancestors()))
        lone = not node.played and node.parent is node.fork
        why, content = f"{step.name} {fault}", (move.text,)
        verdict: Verdict = "unknown" if skips or lone else "false"
        yield Claim(move.text, move.start, move.end, "line", verdict, why, content)


def _heading(text: str, scene: Scene) -> Iterator[Claim]:
    found, node = _HEADING.match(text), scene.game[scene.ply]
    if not found or not node.parent or int(found["number"]) != node.parent.position.number:
        return
    before = node.parent.position
    assert isinstance(before, ChessPosition)
    white = not found["dots"].strip()
    for expression in find_expressions(found["move"])[:1] if white == before.first_to_move else ():
        if node.move not in expression.moves(before):
            why, content = played(scene.last), (found["move"],)
            yield Claim(found["move"], *found.span("move"), "line", "false", why, content)
