"""Find the claims in a Japanese comment on a shogi move, and judge each."""

import re
from collections.abc import Sequence

from kibitz.commentary.claims.claim import Claim
from kibitz.engines.engine import Engine
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node


def claims_in(
    game: Sequence[Node],
    ply: int,
    text: str,
    groundings: Sequence[Grounding],
    engine: Engine | None,
) -> list[Claim]:
    if not game[ply].position.in_check:
        return []
    return [
        Claim(found[0], *found.span(), "check", "true", "王手がかかっています。")
        for found in re.finditer("王手", text)
    ]
