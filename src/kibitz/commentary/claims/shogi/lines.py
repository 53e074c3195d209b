"""Moves that grounding found illegal."""

import re
from collections.abc import Iterator

from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.shogi.scene import Scene, Spot
from kibitz.commentary.claims.shogi.words import plain

_SURE = 0.6
_SOMEDAY = re.compile("あれば|[後あ]と?で|将来|いずれ|今度")  # a line from a position yet to come


def claims(scene: Scene) -> Iterator[Claim]:
    for move in scene.groundings:
        if move.status != "illegal" or move.worded:
            continue
        spot = Spot(scene, move.start, move.end)
        loose = spot.elsewhere or _SOMEDAY.search(spot.before)
        hint = f"{move.suggestion}の誤記かもしれません。" if move.suggestion else ""
        if (move.confidence or 0) >= _SURE and not loose:
            yield spot.claim("line", "false", f"{move.text}は指せません。{hint}", plain(move.text))
        else:
            why = f"{move.text}を指せる局面が見つかりません。{hint}"
            yield spot.claim("line", "unknown", why, plain(move.text))
