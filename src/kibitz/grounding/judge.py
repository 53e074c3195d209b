"""What the engine thinks of a reading: writers seldom name senseless moves."""

import math

from kibitz.engines.engine import Engine
from kibitz.grounding.tree import Node

_CENTIPAWNS_PER_LOGIT = {"chess": 272, "shogi": 600}
_MATE_CENTIPAWNS = 3000
_WORST_LOSS = 1.5  # in logits: beyond this, one blunder is as senseless as another


def engine_facts(node: Node, engine: Engine) -> dict[str, float]:
    """Facts about the move that leads to `node`; none where the position cannot be searched."""
    assert node.parent
    before = node.parent.position
    if node.played or before.flaw() or node.position.flaw():
        return {}
    best = engine.search(before)
    if best.line[:1] == (node.move,):
        return {"searched": 1.0, "engine's move": 1.0}
    after = engine.search(node.position)
    drop = best.score.clamped(_MATE_CENTIPAWNS) - after.score.clamped(_MATE_CENTIPAWNS)
    loss = (drop if before.first_to_move else -drop) / _CENTIPAWNS_PER_LOGIT[before.game]
    return {"searched": 1.0, "loss": math.sqrt(min(max(loss, 0), _WORST_LOSS) / _WORST_LOSS)}
