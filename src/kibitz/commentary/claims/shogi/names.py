"""Castles and openings."""

import re
from collections.abc import Iterator, Sequence

from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.shogi.scene import UNSURE, Scene, Spot, position_of
from kibitz.commentary.claims.shogi.words import STATED, plain, side_name
from kibitz.games.shogi.formations import ALL, Formation, formations
from kibitz.grounding.tree import Node

_BY_NAME = {plain(name): one for one in ALL for name in (one.name, *one.aliases)}
_NAME = re.compile("|".join(map(re.escape, sorted(_BY_NAME, key=len, reverse=True))))
_ASSERTED = (
    f"(?:囲い|戦法)?(?:{STATED}|】|[にをへ](?:組ん|組み|囲っ"
    f"|囲い|進ん|進み|選ん|選択し|採用し|構え|し|完成|作っ|築い)"
    "(?:させ)?(?:た|だ|ました)(?![らいりと場])|[がの]完成"
    "|[がは][堅固]|の(?:将棋|戦い|出だし)[だでに])"
)
_OPEN = re.compile(
    "なら|[えけせれ]ば|目指|狙|含み|可能性|予想|候補|対策|警戒"
    "|や|か[、。]|より|有力|多い|のよう|たかった|な[いく]|ず|違"
)
_SETTLED = 20  # half-moves, after which writers stop guessing at the opening
_BROADEST = ("居飛車", "振り飛車", "相居飛車", "対抗形")


def claims(scene: Scene) -> Iterator[Claim]:
    for found, spot in scene.find(_NAME):
        if not spot.follows("党|戦法の|側|ペース"):
            yield _judge(spot, _BY_NAME[found[0]])


def _seen(nodes: Sequence[Node]) -> list[Formation]:
    return list(dict.fromkeys(one for node in nodes for one in formations(position_of(node))))


def _is(one: Formation, named: Formation) -> bool:
    """矢倉 and 雁木 name both an opening and its castle."""
    return one.name.removesuffix("囲い") == named.name.removesuffix("囲い")


def _judge(spot: Spot, named: Formation) -> Claim:
    scene = spot.scene
    owner = re.search(f"({scene.person})(?:番|陣|玉)?[のはがも]?、?$", spot.before)
    first = scene.side(owner[1]) if owner else None

    def holds(seen: list[Formation], side: bool | None) -> bool:
        return any(_is(one, named) and (side is None or one.first in (None, side)) for one in seen)

    if spot.elsewhere:
        return spot.claim(named.kind, "unknown", "この対局の話とは限りません。", named.name)
    here = _seen(spot.nearby)
    if holds(here, first):
        return spot.claim(named.kind, "true", f"{named.name}の形です。", named.name)
    ever = [*here, *_seen(scene.game)]  # a name is often given before its shape is complete
    # A silver's plan is named from its first step, and may never reach the defined square.
    firm = spot.firm and not (named.kind == "opening" and named.name.endswith("銀"))
    firm = firm and not spot.in_line and not _OPEN.search(spot.before + spot.after)
    if firm and not holds(ever, first):
        if first is not None and holds(ever, not first):
            why = f"{named.name}は{side_name(not first)}の形です。"
            return spot.claim(named.kind, "false", why, named.name)
        # Definitions are narrower than usage, so a relative of the name excuses it.
        kin = {*named.families} - {*_BROADEST}
        related = any(one.name in kin and first in (None, one.first) for one in ever)
        settled = named.kind == "opening" and scene.ply >= _SETTLED
        if (spot.follows(_ASSERTED) or owner or settled) and not (
            related and named.kind == "castle"
        ):
            actual = [one.name for one in here if one.kind == named.kind]
            why = f"この対局に{named.name}は現れません。" + (
                f"{actual[-1]}の形です。" if actual else ""
            )
            return spot.claim(named.kind, "false", why, named.name)
    return spot.claim(named.kind, "unknown", UNSURE, named.name)
