"""Where pieces are: ７三の桂, ４二金型, 歩切れ, 持ち駒."""

import re
from collections.abc import Callable, Iterator

from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.shogi.scene import Scene, Spot, reason
from kibitz.commentary.claims.shogi.words import (
    PIECE,
    SIDE,
    SQUARE,
    STATED,
    base,
    is_called,
    is_first,
    piece_name,
    piece_of,
    pieces_of,
    side_key,
    side_name,
    square_of,
)
from kibitz.games.shogi.notation import square_name
from kibitz.grounding.tree import Node

_STANDS = re.compile(
    f"(?:(?P<side>{SIDE})の)?(?<![▲△])(?P<at>{SQUARE})(?P<link>の|に(?:いる|ある|いた|あった|(?:移動し|打っ|上がっ|引い|跳ね)た))?"
    f"(?P<piece>{PIECE})(?![道筋先])"
)
_STANDS_AT = re.compile(f"(?P<piece>{PIECE})[がは](?P<at>{SQUARE})に(?:い[るてた]|あ[るり])")
_STANDS_FROM = re.compile(f"(?P<at>{SQUARE})から(?P<piece>{PIECE})[がを]")
_OWNED = re.compile(f"(?P<side>{SIDE})の(?P<piece>馬|[竜龍](?!王)|と金)(?=[がはをの])")
_USED = "(?P<piece>馬|[竜龍]|と金)を(?=逃|寄せ|引|活用|切)"
_MADE = re.compile("(?P<piece>馬|[竜龍]|と金)(?:を[作つ]く?っ[たて]|が(?:でき|出来)た)(?![らりも])")
_AIM = re.compile(
    "目指|作[るりれっ]|組[むみめん]|にし|にす|理想|狙(?!わ)|好形|なら|場合|比べ|より|へ"
)
_TAKEN_UP = "[^、。]*[型形](?:へ|。|に(?:組|構|し)|を(?:選|採|作))"
_SHAPE = 10  # half-moves for which a shape that is gone is still spoken of
_NO_PAWN = re.compile("歩切れ")
_HAND = re.compile(f"(?:持ち?駒|手駒|駒台)(?:は|が|に|には)(?P<pieces>(?:{PIECE}[と、・]?)+)")
_HELD = re.compile(
    f"(?:(?:持ち?駒|手駒|駒台)の(?P<a>{PIECE})|(?P<b>{PIECE})を(?:手持ちに|手に)し[たて])"
)
_PAWNS = re.compile("持ち歩[はが](?P<count>[0-9]{1,2})枚")


def claims(scene: Scene) -> Iterator[Claim]:
    used = re.compile(f"(?P<side>{scene.person})は(?:もう)?{_USED}")
    for pattern in (_OWNED, used, _MADE):
        for found, spot in scene.find(pattern):
            side = found.groupdict().get("side")
            yield _promoted(spot, piece_of(found["piece"]), scene.side(side) if side else None)
    for pattern in (_STANDS, _STANDS_AT, _STANDS_FROM):
        for found, spot in scene.find(pattern):
            yield from _stands(spot, found)
    for _, spot in scene.find(_NO_PAWN):
        yield _no_pawn(spot)
    for found, spot in scene.find(_HAND):
        for piece in pieces_of(found["pieces"]):
            if spot.follows("[がもは]な[いく]"):
                yield _in_hand(spot, piece, "0", lambda count: count == 0, spot.firm)
            else:
                stated = spot.follows(f"{STATED}|だけ|のみ|しか|[0-9]|があ[るり]")
                yield _in_hand(spot, piece, "some", bool, spot.firm and stated)
    for found, spot in scene.find(_HELD):
        yield _in_hand(spot, piece_of(found["a"] or found["b"]), "some", bool, spot.firm, back=2)
    for found, spot in scene.find(_PAWNS):
        count = int(found["count"])
        yield _in_hand(spot, "P", str(count), count.__eq__, spot.firm)


def _stands(spot: Spot, found: re.Match[str]) -> Iterator[Claim]:
    scene, fields = spot.scene, found.groupdict()
    at, piece, side = square_of(found["at"]), piece_of(found["piece"]), fields.get("side")
    shape = spot.follows(f"(?:・{SQUARE}{PIECE})*[型形]")
    bare = found.re is _STANDS and not (fields["link"] or shape or spot.follows("の.{0,4}利き"))
    if (
        bare
        and not side
        and any(one.start < spot.end and spot.start < one.end for one in scene.named)
    ):
        return

    def holds(node: Node) -> bool:
        there = node.position.pieces().get(at)
        return bool(there and is_called(there, piece)) and (
            not side or is_first(side) == str(there).isupper()
        )

    named = [one.node for one in spot.earlier + spot.moves if one.node]
    told = [one.node for one in scene.named if one.end <= spot.start]
    named += [node for node in told if node and node.move[2:4] == at]
    past = re.search("[いっ]た|ていた", found[0] + spot.after[:8])
    also = [
        *named,
        *(scene.game if past else scene.around(_SHAPE, 2) if shape else scene.around(1)),
    ]
    unplaced = any(
        found["at"] in one.text and not one.node for one in scene.named if one.end != spot.end
    )
    a_move = bare and (
        spot.before.endswith(("～", "→", "から"))
        or spot.follows("と|なら|には|以下|から|まで|[～▲△]")
    )
    unmarked = (
        bare and not side and not re.search("[▲△]", scene.text) and not spot.follows("[のを]")
    )
    aim = (shape or bare or spot.follows("打")) and _AIM.search(spot.after[:12])
    firm = not (spot.elsewhere or unplaced or a_move or unmarked or aim or spot.follows("打|成"))
    if spot.follows("[型形]のまま|の.{0,4}利き"):  # it stands there now
        also = [*named, *scene.around(1)]
    verdict, node = spot.weigh(holds, firm, also)
    if verdict == "unknown" and holds(scene.now) and not spot.elsewhere:
        verdict, node = "true", scene.now
    there = node.position.pieces().get(at)
    if (
        verdict == "true"
        and shape
        and re.fullmatch(f"{scene.person}[はも][^、。]{{0,5}}", spot.before)
    ):
        verdict = "true" if spot.subject() in (None, str(there).isupper()) else "unknown"
        verdict = "false" if verdict == "unknown" and spot.follows(_TAKEN_UP) else verdict
    seen = (
        f"{side_name(there.isupper())}の{piece_name(there)}があります"
        if there
        else "駒はありません"
    )
    why = reason(verdict, *[f"{square_name(at)}に{seen}。"] * 2)
    yield spot.claim("piece", verdict, why, piece, at)


def _promoted(spot: Spot, piece: str, first: bool | None) -> Claim:
    def holds(node: Node) -> bool:
        pieces = node.position.pieces().values()
        return any(one.upper() == piece and first in (None, one.isupper()) for one in pieces)

    verdict, _ = spot.weigh(holds, spot.firm and not spot.in_line, spot.scene.around(2, 2))
    name = ("" if first is None else f"{side_name(first)}の") + piece_name(piece)
    why = reason(verdict, f"盤上に{name}があります。", f"盤上に{name}はありません。")
    return spot.claim("promoted", verdict, why, piece)


def _holder(spot: Spot) -> bool | None:
    owner = re.search(f"({spot.scene.person})の$", spot.before)
    return spot.scene.side(owner[1]) if owner else spot.subject()


def _no_pawn(spot: Spot) -> Claim:
    if spot.follows("[をがは]解消し[たて]"):
        claim = _in_hand(spot, "P", "some", bool, spot.firm)
        holder = _holder(spot)
        if holder is None or spot.in_line or not spot.firm:
            return claim
        if all(node.position.hand(holder).get("P") for node in spot.scene.around(4)):
            return spot.claim("hand", "false", f"{side_name(holder)}は歩切れではありませんでした。")
        return claim
    stated = spot.follows(f"{STATED}|で(?!は|も)|なので|のため|が痛|の解消")
    return _in_hand(spot, "P", "0", lambda count: count == 0, spot.firm and stated, back=1)


def _in_hand(
    spot: Spot, piece: str, amount: str, fits: Callable[[int], bool], firm: bool, back: int = 0
) -> Claim:
    holder, kind = _holder(spot), base(piece)
    sides = [True, False] if holder is None else [holder]

    def fitting(node: Node) -> list[bool]:
        return [first for first in sides if fits(node.position.hand(first).get(kind, 0))]

    firm = firm and not (holder is None and spot.in_line)
    verdict, node = spot.weigh(lambda node: bool(fitting(node)), firm, spot.scene.around(back))
    counts = "、".join(f"{side_name(s)}が{node.position.hand(s).get(kind, 0)}枚" for s in sides)
    why = reason(verdict, *[f"持ち駒の{piece_name(kind)}は{counts}です。"] * 2)
    return spot.claim("hand", verdict, why, side_key((fitting(node) or sides)[0]), kind, amount)
