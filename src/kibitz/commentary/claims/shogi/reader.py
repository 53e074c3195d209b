"""Find the claims in a Japanese comment on a shogi move, and judge each."""

from collections.abc import Sequence
from operator import attrgetter

from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.shogi import (
    actions,
    attacks,
    board,
    judgement,
    lines,
    material,
    mates,
    names,
    played,
)
from kibitz.commentary.claims.shogi.scene import Scene
from kibitz.engines.engine import Engine
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node

_READERS = (lines, played, actions, board, attacks, mates, material, names, judgement)


def claims_in(
    game: Sequence[Node],
    ply: int,
    text: str,
    groundings: Sequence[Grounding],
    engine: Engine | None,
    players: tuple[str, str] = ("", ""),
) -> list[Claim]:
    """`players` are sente's and gote's names; without them a surname names no side."""
    scene = Scene(game, ply, text, groundings, engine, players)
    found = (claim for reader in _READERS for claim in reader.claims(scene))
    return sorted(found, key=attrgetter("start", "end"))
