"""Moves that cannot be played where their line puts them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.shogi.played import is_written
from kibitz.commentary.claims.shogi.scene import Named, Scene, Spot
from kibitz.commentary.claims.shogi.words import is_first, side_name

_SURE = 0.6  # for a move without a mark, which may be the name of a piece
_RECENT = 4
# A line from a position yet to come.
_SOMEDAY = re.compile(
    "[あえけせれ]ば|[後あ]と?で|将来|いずれ|今度|入手|手に入|入ると|持[つっ]|渡[すし]|交換|この後|手目|どこかで"
)
# A move that is said to be gone, or a piece called by the move that brought it.
_ABSENT = "(?:の.{1,2})?[がは](?:消え|な[いく]|ありません)|の足|を取られ"
_ANSWER = "には?|なら|は|以下|、"  # what may stand between a move and the reply to it
_ON_BOARD = (
    "と(?:上が|引[かきくい]|寄[らりるっ]|回[らりるっ]|突[かきくい]|跳ね|出[るてた]|逃げ|合わせ)"
)
_AIMED = "[をがの](?:狙|ねら)"
_NEXT = "(?:ここで|代えて|以下|次[には]|対して)は?、?$"


def claims(scene: Scene) -> Iterator[Claim]:
    notation = [move for move in scene.groundings if not move.worded]
    for at, (move, named) in enumerate(zip(notation, scene.named, strict=True)):
        spot = Spot(scene, move.start, move.end)
        hint = f"{move.suggestion}の誤記かもしれません。" if move.suggestion else ""
        loose = spot.elsewhere or _SOMEDAY.search(spot.before) or spot.follows(_ABSENT)
        illegal, marked = move.status == "illegal", named.text[0] in "▲△"
        if why := _flaw(spot, named):
            yield spot.claim("line", "false", why, named.text)
        elif illegal or _is_astray(spot, named, scene.named[at + 1 : at + 2]):
            if not loose and (marked or spot.moves or (move.confidence or 0) >= _SURE):
                yield spot.claim("line", "false", f"{move.text}は指せません。{hint}", named.text)
            else:
                why = f"{move.text}を指せる局面が見つかりません。{hint}"
                yield spot.claim("line", "unknown", why, named.text)


def _flaw(spot: Spot, named: Named) -> str | None:
    """Why the move is wrong in whatever position its line begins."""
    if re.search("[^成][金玉馬竜龍と][左右直上引寄]*不?成$", named.text):
        return "成れない駒です。"
    mark = named.text[0]
    if mark not in "▲△":
        return None
    last = spot.moves[-1] if spot.moves else None
    if last and last.text[0] == mark and spot.gap in ("", "には") and not _is_setup(spot, named):
        return f"{side_name(is_first(mark))}の手が続いています。"
    if not (named.node or spot.elsewhere or spot.follows(_AIMED)):
        flipped = replace(named, text="▲△"[mark == "▲"] + named.text[1:])
        for node in spot.scene.around(_RECENT):
            if is_written(flipped, node) and not re.search("[同打]", named.text):
                return f"指されたのは{node.name}です。"
    return None


def _is_setup(spot: Spot, named: Named) -> bool:
    """▲７八金▲６八銀の形 lists one side's moves; a line has the other's too."""
    marks = set(re.findall("[▲△]", spot.before + spot.after))
    return marks == {named.text[0]} and not spot.gap and named.node is not None


def _is_astray(spot: Spot, named: Named, following: list[Named]) -> bool:
    """Whether the words give the move a place, and it is not played there."""
    last = spot.moves[-1] if spot.moves else None
    if last and not spot.gap:
        return bool(last.node and not (named.node and last.node in named.node.ancestors()))
    answers = last and last.text[0] != named.text[0] and spot.gap in ("に", "には")
    if last and answers and last.node and named.node and last.sure and not named.node.played:
        return last.node not in named.node.ancestors()
    if named.node or not all(one.node for one in spot.moves + spot.earlier):
        return False
    if spot.follows(f"{_ON_BOARD}|{_AIMED}"):
        return True
    if last:
        return last.text[0] != named.text[0] and re.fullmatch(_ANSWER, spot.gap) is not None
    heads_a_line = any(
        one.text[0] != named.text[0]
        and re.fullmatch(f"(?:{_ANSWER})?", spot.scene.text[named.end : one.start])
        for one in following
    )
    return heads_a_line or re.search(_NEXT, spot.before) is not None
