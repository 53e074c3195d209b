"""What a move does, in words: 銀を上がった, ▲５六角と引く, ▲９一とと香を取る, 角打ち."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.commentary.claims.shogi.played import is_written
from kibitz.commentary.claims.shogi.scene import Named, Scene, Spot, mover, position_of, reason
from kibitz.commentary.claims.shogi.words import (
    PIECE,
    SQUARE,
    base,
    is_called,
    piece_name,
    piece_of,
    side_key,
    side_name,
    square_of,
)
from kibitz.games.shogi.notation import MOVE, WrittenMove, square_name
from kibitz.grounding.tree import Node

_VERBS = {
    "takes": (
        "取り返[さしすせ]|取り込[まみむめん](?!.)"
        "|[取払奪][らりるれっわいうえ](?!込)|駒台に(?:[乗載]せる?|置[きくい])|補充し?|入手し?"
    ),
    "drops": "打ち[込下][まみむめんろ]し?|打[たちつてっ]|垂ら[さしすせ]",
    "promotes": "成り込[まみむめん]|成[らりるれっ]",
    "pushes": "突き[出だ越][さしすせ]|突き捨てる?|突[かきくけい]|伸ば[さしすせ]",
    "jumps": "跳ねる?",
    "advances": "上が[らりるれっ]|上げる?|浮[かきくけい]|走[らりるれっ]|繰り出[さしすせ]|前進",
    "retreats": "引き[上揚]げる?|引[かきくけい]|下が[らりるれっ]|下げる?|撤退|後退",
    "sidesteps": "寄[らりるれっ]|回[らりるれっしす]|振[らりるれっ]",
    "escapes": "逃げる?|逃が[さしす]",
    "slides": "寄せる?",
    "moves": "(?<=[一-龥]へ)(?=。)|(?<=[一-龥][にへ])(?:置[きくい]|据える?)|かわ[さしすせ]"
    "|動か[さしすせ]|出[るたて]|進める?|ぶつける?|活用し|移動し",
}
_VERB = f"(?:{'|'.join(f'(?P<{name}>{verb})' for name, verb in _VERBS.items())})"
_OBJECT = (
    f"(?:(?P<taker>{PIECE})で|(?P<early>{SQUARE})[にへ])?"
    f"(?:(?P<at>{SQUARE})の?|(?P<file>[1-9])筋の|(?P<edge>端)の?|(?P<rook>飛車?先)の)?"
    f"(?<![歩香桂銀金角飛玉])(?P<piece>{PIECE})(?P<particle>を|で)?"
    f"(?:(?P<to>{SQUARE})[にへ]|じっと|ひとつ|一つ|[深高低]く|(?<=を)[一-龥]{{1,2}}[にへ])?"
)
_PHRASE = re.compile(_OBJECT + _VERB)
_AFTER_MOVE = re.compile(
    f"(?:と|で(?={PIECE}を))(?:{_OBJECT}|自陣に|中央に|じっと|深く|形[良よ]く)?{_VERB}"
)
_PAST = "(?:た(?!め)|だ|ました|てい[っき](?:た|ました)|てきた|ている)"
_REPORTED = f"{_PAST}?(?:ね|のだ)?(?:[。」\n]|$)|{_PAST}(?:あと|後|が|ので|ため|ことで|ところ)"
_LINKED = "[てで]?、|て(?![もはおみ]|い[けきるれ])|[0-9]?(?![たな手筋順形])[一-龥▲△]"
_AHEAD = "狙|ねら|たい|目指|構想|予定|方針|[えけせれ]ば|こと|ましょ|ください|ます|よう|から"
_EARLIER = "先ほど|さっき|前|手目|すでに|序盤|途中|本譜|実戦"
_MANNERS = {
    "takes": "取る",
    "drops": "打つ",
    "promotes": "成る",
    "pushes": "突く",
    "jumps": "跳ねる",
}
_MANNERS |= {"advances": "上がる", "retreats": "引く", "sidesteps": "寄る", "moves": "動かす"}
_WAYS = {"pushes": "advances", "jumps": "advances", "slides": "moves", "escapes": "moves"}
_ONLY = {"pushes": "P", "jumps": "N"}
_KINDS = {"takes": "capture", "drops": "drop", "promotes": "promotion"}


@dataclass(frozen=True, slots=True)
class _Action:
    verb: str
    piece: str | None  # the one that moves
    taken: str | None
    at: str | None  # where the named piece stood
    to: str | None
    files: str

    @classmethod
    def of(cls, found: re.Match[str], scene: Scene) -> "_Action":
        verb = next(name for name in _VERBS if found[name] is not None)
        named, taker = (piece_of(found[key]) if found[key] else None for key in ("piece", "taker"))
        piece, taken = named, None
        if verb == "takes" and found["particle"] != "で":
            piece, taken = taker, named
        at, to = found["at"], found["to"] or found["early"]
        files = "19" if found["edge"] else found["file"] or ""
        if found["rook"]:
            rooks = (at for at, one in scene.now.position.pieces().items() if one in "Rr")
            files = "28" + "".join(square[0] for square in rooks)
        return cls(verb, piece, taken, at and square_of(at), to and square_of(to), files)

    def fits(self, node: Node) -> bool:
        if not node.parent or node.skips:
            return False
        move, piece = node.move, position_of(node.parent).piece_of(node.move)
        taken = node.parent.position.pieces().get(move[2:4])
        return (
            (not self.piece or is_called(piece, self.piece) or self.piece == _after(node))
            and (not self.taken or bool(taken and is_called(taken, self.taken)))
            and self.at in (None, move[:2], move[2:4])
            and self.to in (None, move[2:4])
            and (not self.files or move[2] in self.files or move[0] in self.files)
            and self.verb in _manners(node)
        )

    def claim(self, spot: Spot, verdict: Verdict, node: Node) -> Claim:
        why = reason(verdict, *[_describe(node)] * 2)
        piece = self.piece or (position_of(node.parent).piece_of(node.move) if node.parent else "")
        content = [piece]
        if self.verb == "takes":
            taken = node.parent.position.pieces().get(node.move[2:4]) if node.parent else None
            content = [base(self.taken or taken or "?")]
        elif self.verb not in _KINDS:
            content.append(_WAYS.get(self.verb, self.verb))
        return spot.claim(_KINDS.get(self.verb, "move"), verdict, why, *content, *spot.about(node))


def _after(node: Node) -> str:
    return node.position.pieces()[node.move[2:4]].upper()


def _manners(node: Node) -> list[str]:
    """The verbs that fit the move, the most telling first."""
    assert node.parent
    move, before = node.move, position_of(node.parent)
    if move[1] == "*":
        return ["drops", "moves"]
    piece = before.piece_of(move)
    advance = (ord(move[1]) - ord(move[3])) * (1 if mover(node) else -1)
    fitting = {
        "promotes": move.endswith("+"),
        "pushes": piece == "P",
        "jumps": piece == "N",
        "advances": advance > 0,
        "retreats": advance < 0,
        # A king or a promoted piece is said to 寄る on a diagonal too.
        "sidesteps": advance == 0 or (move[0] != move[2] and piece[0] == "+"),
        "takes": before.is_capture(move),
        "moves": True,
        "slides": piece not in ("P", "L", "N"),
        "escapes": piece == "K" or not before.is_capture(move),
    }
    return [verb for verb, fits in fitting.items() if fits]


def _describe(node: Node) -> str:
    if not node.parent:
        return "まだ指し手がありません。"
    before, move = position_of(node.parent), node.move
    origin = "持ち駒" if move[1] == "*" else square_name(move[:2])
    taken = before.pieces().get(move[2:4])
    result = f"{piece_name(taken)}を取ります" if taken else "駒は取りません"
    piece, manner = piece_name(before.piece_of(move)), _MANNERS[_manners(node)[0]]
    return f"{node.name}は{origin}の{piece}を{manner}手で、{result}。"


def claims(scene: Scene) -> Iterator[Claim]:
    spoken_for: set[int] = set()
    for named in scene.named:
        spoken_for.update(range(named.start, named.end))
        if found := _AFTER_MOVE.match(scene.text, named.end):
            spoken_for.update(range(*found.span()))
            yield from _of_named(scene, named, found)
    for found, spot in scene.find(_PHRASE):
        if scene.now.parent and spoken_for.isdisjoint(range(*found.span())):
            yield from _of_played(spot, found)


def _of_named(scene: Scene, named: Named, found: re.Match[str]) -> Iterator[Claim]:
    action, spot = _Action.of(found, scene), Spot(scene, named.start, found.end())
    if _is_threat(found):
        return
    if found["piece"] and not found["particle"] and spot.follows("[をがのは]"):
        return
    if found[0].startswith("と") and (why := _contradiction(named, action)):
        yield spot.claim("move", "false", why, named.text)
        return
    if not named.node:
        return
    # The same words may be a move of the game, or the same move at another point of a line.
    twins = [one.node for one in scene.named if one.node and one.text == named.text]
    twins += [node for node in scene.around(6, 2) if is_written(named, node)]
    verdict: Verdict = "true"
    if not action.fits(named.node):
        aim = found[0].startswith("で") or (action.verb == "takes" and spot.follows("に"))
        series = re.search("(?:～|から)$", spot.before) is not None
        loose = aim or series or spot.elsewhere or any(map(action.fits, twins))
        verdict = "false" if named.sure and not loose else "unknown"
    yield action.claim(spot, verdict, named.node)


def _contradiction(named: Named, action: _Action) -> str | None:
    """How the words belie the notation, wherever the move is played."""
    if not (found := MOVE.match(named.text)):
        return None
    written = WrittenMove.of(found)
    piece = action.piece or _ONLY.get(action.verb)
    if piece and action.verb != "escapes" and base(piece) != base(written.piece):
        return f"{named.text}は{piece_name(written.piece)}の手です。"
    if written.to and action.to not in (None, written.to):
        return f"{named.text}の行き先は{square_name(written.to)}です。"
    return None


def _is_threat(found: re.Match[str]) -> bool:
    """桂取り is an attack, not a capture."""
    return bool(found["takes"] and found["piece"] and not found["particle"])


def _of_played(spot: Spot, found: re.Match[str]) -> Iterator[Claim]:
    action, scene = _Action.of(found, spot.scene), spot.scene
    if _is_threat(found) or spot.elsewhere or (found["particle"] == "で" and not found["takes"]):
        return
    if found["particle"]:
        past = spot.follows(_PAST + "(?![らりい])")
        reported = spot.follows(_REPORTED) or (spot.follows("のが") and not spot.start)
        linked = spot.follows(_LINKED) and found[0][-1] in "りきちしねっいげ"
        if not (past or reported or linked):
            return
        subject = spot.subject()
        bare = not re.sub(f"{scene.person}[はがも]|、|「|[右左]の?$", "", spot.before)

        told = re.search(f"{_PAST}[。\n]?$", spot.after) is not None
        firm = (reported and past) or (bare and (reported or told or subject is None))
        firm = firm or (reported and subject == mover(scene.now))
        # Words that fit no move of the comment or of the last few need no firm wording.
        known = [*scene.around(3, 2), *(one.node for one in scene.named if one.node)]
        lone = not any(map(action.fits, known)) and not re.search(_AHEAD, spot.before + spot.after)
        firm = firm or (lone and (reported or spot.follows("、|て、")) and not spot.earlier)
    elif spot.follows("(?:だ|です|だった)?(?:[。\n]|$)"):  # 味わい深い角打ち。
        past, subject, firm = False, None, not re.search("[はが]", spot.before)
    else:
        return
    # A plain report that ends its sentence is about this move, whatever was named before it.
    final = spot.follows("(?:た|だ|ました)?(?:[。\n]|$)") and not re.search(_EARLIER, spot.before)
    final = final and (subject in (None, mover(scene.now)) or action.fits(scene.now))
    recent = scene.around(0 if final else 3)
    resumed = past and all(one.node and one.node.played for one in spot.moves)
    resumed = resumed or (final and re.search(f"{scene.person}[はが]、?$", spot.gap) is not None)
    if (spot.in_line and not resumed) or spot.supposed:
        if spot.in_line and spot.focus and action.fits(spot.focus):
            yield action.claim(spot, "true", spot.focus)
        return
    fitting = [node for node in reversed(recent) if action.fits(node)]
    if fitting and (past or fitting[0] is scene.now):
        yield action.claim(spot, "true", fitting[0])
        if subject is not None:
            yield _side(spot, subject, fitting)
        return
    named = [one.node for one in spot.earlier[-1:] + spot.moves if one.node]
    excused = fitting or spot.hedged or any(map(action.fits, named)) or (spot.earlier and not final)
    if not past and spot.opening:  # it may announce the next move
        excused = excused or any(map(action.fits, scene.around(0, 2)))
    if firm or past:
        yield action.claim(spot, "false" if firm and not excused else "unknown", scene.now)


def _side(spot: Spot, first: bool, fitting: list[Node]) -> Claim:
    node = next((node for node in fitting if mover(node) == first), fitting[0])
    verdict: Verdict = "true" if mover(node) == first else "false"
    if verdict == "false" and not spot.follows(f"{_REPORTED}|[てで]?、"):
        verdict = "unknown"  # 後手は角を打った先手に…
    why = f"{node.name}は{side_name(mover(node))}の手です。"
    return spot.claim("side", verdict, why, side_key(first), *spot.about(node))
