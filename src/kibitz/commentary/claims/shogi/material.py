"""Gains and exchanges: 先手の桂得, 駒損, 銀桂交換."""

import re
from collections import Counter
from collections.abc import Iterator

from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.commentary.claims.shogi.scene import Scene, Spot, captures, mover, reason
from kibitz.commentary.claims.shogi.words import (
    PIECE,
    STATED,
    base,
    piece_name,
    pieces_of,
    side_key,
    side_name,
)
from kibitz.grounding.tree import Node

_VALUES = {"P": 1, "L": 3, "N": 4, "S": 5, "G": 6, "B": 8, "R": 10, "K": 0}
_GAIN = re.compile(f"(?P<what>駒|(?:{PIECE}){{1,2}})(?:の丸)?(?P<sign>得(?!意)|損)")
_EXCHANGE = re.compile(f"(?P<pieces>{PIECE}(?:と?{PIECE})?)[をの]?交換")
_GAINED = (
    f"{STATED}|で(?!は|も|き)|し(?:た|てい)|を[生活]か|に対し|なので|が大き|、|は[0-9]|が?確定"
    "|の解消|[なだ]が(?!ら)|の代[償わ]|の(?:うえ|上)"
)
_EXCHANGED = "(?:し|[にと]なっ|が行われ|され)た(?![らいりと場])|(?:し|[にと]なり)ました|後|から"
_REACHED = "[でとは、]|と進[むめ]ば?、?"  # between a line and its result
_LINE = 6  # half-moves within which an exchange is still news


def claims(scene: Scene) -> Iterator[Claim]:
    for found, spot in scene.find(_GAIN):
        yield _gain(spot, found)
    for found, spot in scene.find(_EXCHANGE):
        yield _exchange(spot, [base(piece) for piece in pieces_of(found["pieces"])])


def _owned(node: Node, first: bool) -> Counter[str]:
    board = (base(piece) for piece in node.position.pieces().values() if piece.isupper() == first)
    return Counter(board) + Counter(node.position.hand(first))


def _gain(spot: Spot, found: re.Match[str]) -> Claim:
    scene, kinds = spot.scene, [base(piece) for piece in pieces_of(found["what"])]
    owner = re.search(f"({scene.person})[のがは]?[0-9一二]?$", spot.before)
    named = scene.side(owner[1]) if owner else spot.subject()
    winners = [True, False] if named is None else [named == (found["sign"] == "得")]

    def ahead(node: Node) -> list[bool]:
        return [first for first in winners if is_ahead(node, first)]

    def is_ahead(node: Node, first: bool) -> bool:
        gained = _owned(node, first)
        gained.subtract(_owned(scene.game[0], first))
        if kinds:
            return all(gained[kind] > 0 for kind in kinds)
        return sum(_VALUES[kind] * count for kind, count in gained.items()) > 0

    # At the end of a line the last capture is often left to the reader.
    pending = [spot.focus.child(move) for move in captures(spot.focus)] if spot.focus else []
    firm = spot.firm and spot.follows(_GAINED)
    if owner and owner[0].endswith("の") and not (spot.moves or spot.earlier or spot.elsewhere):
        firm = firm or is_ahead(scene.now, not winners[0])  # the gain is there, but the other's
    soon = pending if spot.in_line or not spot.follows("[。、]|だ|です") else []
    if spot.follows("が?確定"):
        soon += [*scene.around(0, _LINE), *pending]
    verdict, node = spot.weigh(lambda n: bool(ahead(n)), firm, [*scene.around(1, 1), *soon])
    if verdict == "false" and spot.in_line and (hanging := spot.focus and spot.focus.passed()):
        verdict = "unknown" if any(ahead(hanging.child(m)) for m in captures(hanging)) else verdict
    first = (ahead(node) or winners)[0]
    what = "".join(map(piece_name, kinds)) or "駒"
    who = "どちらも" if named is None else f"{side_name(first)}は"
    why = reason(verdict, f"{side_name(first)}の{what}得です。", f"{who}{what}得していません。")
    return spot.claim("material", verdict, why, side_key(first), *sorted(kinds), *spot.about(node))


def _taken(node: Node, plies: int | None) -> set[tuple[bool, str]]:
    """Who took what in the last half-moves of the line."""
    return {
        (mover(one), base(piece))
        for one in [node, *node.ancestors()][:plies]
        if one.parent and (piece := one.parent.position.pieces().get(one.move[2:4]))
    }


def _exchange(spot: Spot, kinds: list[str]) -> Claim:
    def done(node: Node, plies: int | None) -> bool:
        taken = _taken(node, plies)
        return any({(s, kinds[0]), (not s, kinds[-1])} <= taken for s in (True, False))

    def under_way(node: Node) -> bool:
        answers = (move for move in captures(node) if move[2:4] == node.move[2:4])
        return done(node, _LINE) or any(done(node.child(move), 2) for move in answers)

    firm = spot.firm and spot.follows(_EXCHANGED) and not spot.in_line
    verdict: Verdict
    verdict, _ = spot.weigh(under_way, firm, spot.scene.around(0, 3))
    if verdict == "false" and done(spot.scene.now, None) and not spot.follows("した。|しました"):
        verdict = "unknown"
    concludes = spot.moves and re.fullmatch(_REACHED, spot.gap) and spot.traceable
    if concludes and len(spot.line) > 1 and not spot.follows("を|[がの]狙"):
        verdict = verdict if any(map(under_way, spot.line)) else "false"
    last = spot.moves[-1] if spot.moves else None
    if verdict == "unknown" and last and last.node and spot.before.endswith(f"{last.text}と"):
        offered = base(last.node.position.pieces()[last.node.move[2:4]])  # ▲７七飛と飛車交換を迫る
        if offered not in kinds and "P" not in (offered, *kinds) and spot.follows("を[迫挑]"):
            verdict = "false"
    name = "".join(map(piece_name, kinds))
    why = reason(verdict, f"{name}の交換になっています。", f"{name}の交換は行われていません。")
    return spot.claim("exchange", verdict, why, *sorted(set(kinds)))
