"""Openings, castles, and where the rook goes."""

from collections.abc import Iterator, Sequence

from kibitz.commentary.lore import Fact, Opening
from kibitz.commentary.shogi.scene import Scene
from kibitz.games.shogi.formations import Formation, formations
from kibitz.games.shogi.position import ShogiPosition

# These say only where the rooks are.
_PAIRINGS = ("相居飛車", "対抗形", "相振り飛車")
_WIDE = ("居飛車", "振り飛車", *_PAIRINGS)
_ANAGUMA_TAKERS = ("居飛車", "中飛車", "四間飛車", "三間飛車", "向かい飛車")
_SUMMARY_PLIES = 70
_EVEN = {True: ("先手", "Sente"), False: ("後手", "Gote")}
_HANDICAP = {True: ("下手", "the handicap receiver"), False: ("上手", "the handicap giver")}


def strategy(scene: Scene) -> Iterator[Fact]:
    old = formations(scene.before)
    new = [f for f in formations(scene.after) if f not in old and f.first in (scene.first, None)]
    openings = [f for f in new if f.kind == "opening"]
    if openings:
        chosen = openings[-1]
        about = {"name": chosen.name, "both": chosen.first is None}
        yield Fact("opening", "contexts", about, 0.25 if chosen.name in _WIDE else 0.6)
    elif fact := _rook_swing(scene):
        yield fact
    castles = [f for f in new if f.kind == "castle"]
    # A castle that loses a piece, or whose king is chased, may take a lesser one's shape.
    if castles and not scene.captured and not scene.before.in_check:
        built = castles[-1]
        if not _stood_before(built, scene.before):
            yield Fact("castle", "contexts", {"name": built.name}, 0.55 if scene.origin else 0.4)


def _stood_before(castle: Formation, position: ShogiPosition | None) -> bool:
    while position and castle not in formations(position):
        position = position.parent
    return position is not None


def _rook_swing(scene: Scene) -> Fact | None:
    sideways = scene.origin and scene.origin[1] == scene.to[1]
    if scene.piece != "R" or not sideways or scene.rank < 6 or scene.captured:
        return None
    if scene.before.in_check:
        return None
    return Fact("rookSwing", "description", {"from": scene.origin, "square": scene.to}, 0.3)


def opening(line: Sequence[ShogiPosition]) -> Opening | None:
    early = line[: _SUMMARY_PLIES + 1]
    if not early:
        return None
    held = [f for f in formations(early[-1]) if f.kind == "opening"]
    holed = {f.first for position in early for f in formations(position) if f.name == "穴熊"}
    shared = next((f for f in reversed(held) if f.first is None and f.name not in _PAIRINGS), None)
    sides = {}
    for first in (True, False):
        own = [f for f in held if f.first == first]
        if shared:
            own = [f for f in own if f.name not in _WIDE and f.name not in shared.name]
        if own:
            sides[first] = _named(own[-1], first in holed)
    ja, en = (shared.name, shared.english) if shared else ("", "")
    if not sides:
        return Opening({"ja": ja, "en": en}, 0) if shared else None
    if sides.get(True) == sides.get(False):
        return Opening(_alike(*sides[True], shared), 0)

    players = _EVEN if line[0].first_to_move else _HANDICAP
    each_ja = "、".join(players[first][0] + sides[first][0].removeprefix(ja) for first in sides)
    each_en = " and ".join(
        f"{sides[first][1].removeprefix(en).strip()} for {players[first][1]}" for first in sides
    )
    if shared:
        return Opening({"ja": f"{ja}（{each_ja}）", "en": f"{en} ({each_en})"}, 0)
    return Opening({"ja": each_ja, "en": each_en}, 0)


def _alike(ja: str, en: str, shared: Formation | None) -> dict[str, str]:
    """Where both players chose the same."""
    if ja == "居飛車":
        return {"ja": "相居飛車", "en": "Double Static Rook"}
    if shared is None:
        return {"ja": f"両者とも{ja}", "en": f"{en} on both sides"}
    if shared.name in ja:
        return {"ja": ja, "en": en}
    return {"ja": f"{shared.name}（両者とも{ja}）", "en": f"{shared.english} ({en} on both sides)"}


def _named(formation: Formation, anaguma: bool) -> tuple[str, str]:
    if anaguma and formation.name in _ANAGUMA_TAKERS:
        return f"{formation.name}穴熊", f"{formation.english} Anaguma"
    return formation.name, formation.english
