"""Moves that are said to have been played, and by whom: 羽生は△３三銀, 26手目△３三銀."""

import re
from collections.abc import Iterator, Sequence

from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.commentary.claims.shogi.scene import Named, Scene, Spot, mover, position_of, reason
from kibitz.commentary.claims.shogi.words import is_first, side_key, side_name
from kibitz.games.shogi.notation import MOVE, WrittenMove
from kibitz.grounding.tree import Node

_NUMBERED = re.compile(r"(?:(?<![0-9])([0-9]{1,3})手目|初手)の?$")
_JUST_NOW = re.compile(
    "までの(?:消費|局面)|の局面で[^。]{0,12}(?:休憩|封じ"
    "|手を止|考え)|[はに](?:[0-9]+時間)?[0-9]+[分時]"
)
_DONE = re.compile(
    "(?:[をとが](?:着手|指し|指され|選択|選ん|決断|決行"
    "|応じ|し|打っ|打たれ|突い|引い|上がっ|寄っ|取っ|跳ね|出"
    "|逃げ|受け|伸ばし|成っ|回っ|進め)(?:し?た|だ|し?ました)?|でした"
    "|(?:を|と)(?:着手|選択|決断|決行)(?=[。、\n])|まで進[んみ](?:だ|ました))(?:ね|か)?(?:[。」\n]|$)|を着手"
)
_CHOSEN = re.compile("(?:(?:再開後?の一手|指されたの|着手|本譜|実戦|選んだの)は|ノータイムで)、?$")
_STOP = re.compile("(?:だった|でした)?(?:[。\n]|$)")
_TALK = re.compile("感想戦|※|局後|検討|継ぎ盤|控え?室|解説|予想(?!通り|どおり)|[「」]")
_OWN_PLAN = re.compile(
    "(?:～?[▲△][^▲△、。をとがはの]+)*(?:を(?:狙[うっい]|目指|用意|選|着手|指し)"
    "|と(?:(?:指|打|突|上が|引|寄|回|囲|取|出|応じ|受け|跳ね"
    "|攻め|逃げ|進め)[うくすつるたていきしちっり]|し[たて]))"
)
_OWN_MOVE = (
    "(?:[▲△][^▲△、。をとがはのにで]+)*"
    "(?:から|～|と(?!動いてく)[一-龥し▲△]|で(?!は|も)|[がも](?:本線|有力|自然|狙い|楽しみ|一例))"
)
_SUFFERED = (
    "^.{0,8}(?:られ|され|[かたがらわ]れ|ため|ので)|^[^、]*(?:[かたがらわさ]れ|警戒|備え|防|嫌)"
)
_EXPLAINED = "(?:です[かね]|は.*(?:手|意味|狙い|意外)(?:だ|です|でした)?ね?|は.*ている)[。\n]"
# How a move is spoken of once it is on the board, and how one that is not is brought up.
_REMARKED = re.compile(
    "(?:だった|でした|です)?[ねか]?(?:[。\n】]|$)|を選択。|もノータイム|[！!](?!で)|の(?:局面|瞬間)|に代え"
    "|(?:と|を)(?:(?!ば|なら|たら|思|手[がも]|よう|予|検討|示|挙|指摘|言|見)[^、。▲△]){1,12}"
    "(?<![かあ]っ)(?:た|[んい]だ|ました)[。\n]|と(?:打つ|突く|取る|上がる|引く)[。\n]"
)
_UNPLAYED = re.compile(
    "代え|代わり|次[にはの]|あと[はで]|この後|どこかで|[えけせれ]ば|なら|たら|から[はの]|狙い|正しく|候補|一例|有力"
    "|[うくすつる]と|ほか|他[にの]|以下|予想(?!通り|どおり|され)|例えば|本命|第一感|手筋|では|筋は|べき"
)
_STAMPED = "までの消費|は[0-9]+時[0-9]*分?の着手|[をと]着手"
_RECENT = 12


def claims(scene: Scene) -> Iterator[Claim]:
    for named in scene.named:
        spot = Spot(scene, named.start, named.end)
        if not spot.elsewhere and (claim := _numbered(spot, named) or _played(spot, named)):
            yield claim
        yield from _owner(spot, named)
    for found, spot in scene.find(re.compile(f"([▲△])({scene.person})(?=[0-9]+(?:時間|分))")):
        if (first := scene.side(found[2])) is not None:
            verdict: Verdict = "true" if first == is_first(found[1]) else "false"
            why = f"{found[2]}は{side_name(first)}です。"
            yield spot.claim("player", verdict, why, found[2], side_key(is_first(found[1])))


def is_written(named: Named, node: Node) -> bool:
    """Whether the notation fits the move that led to `node`. A needless 打 or 右 is no matter."""
    found = MOVE.match(named.text)
    if not (found and node.parent):
        return False
    written, before = WrittenMove.of(found), position_of(node.parent)
    return (
        written.first in (None, mover(node))
        and (written.to or before.last_square) == node.move[2:4]
        and written.piece == before.piece_of(node.move)
        and (written.action == "成") == node.move.endswith("+")
    )


def _among(named: Named, nodes: Sequence[Node]) -> Node | None:
    return next((node for node in reversed(nodes) if is_written(named, node)), None)


def _numbered(spot: Spot, named: Named) -> Claim | None:
    if not (found := _NUMBERED.search(spot.before)):
        return None
    game, number = spot.scene.game, int(found[1] or 1)
    ply = number - game[0].position.number + 1
    whole = Spot(spot.scene, spot.opening + found.start(), spot.end)
    if not 0 < ply < len(game):
        return whole.claim("played", "unknown", f"この棋譜に{number}手目はありません。")
    why = f"{number}手目は{game[ply].name}です。"
    if is_written(named, game[ply]):
        return whole.claim("played", "true", why, game[ply].move)
    other = (
        re.search("代え|もし|仮に|例えば|なら|[えけせれ]ば", whole.before)
        or whole.hedged
        or spot.follows(
            "なら|だ?と|[はが].*[▲△]|[はが].*(?:あ[っるり]|有力|よかっ|まさ)|も|には|の(?:変化|ほう|方)"
        )
    )
    strayed = "第" in spot.scene.text[: spot.start] and not _among(named, game[ply - 1 : ply + 3])
    return whole.claim("played", "unknown" if other or strayed else "false", why, named.text)


def _played(spot: Spot, named: Named) -> Claim | None:
    scene = spot.scene
    if not scene.now.parent:
        return None
    if is_written(named, scene.now):
        return spot.claim("played", "true", f"{scene.now.name}と指されました。", scene.now.move)
    just_now = _JUST_NOW.match(spot.after)
    by_player = re.search(f"({scene.person})[はが]、?(?:すぐに|単に)?$", spot.before)
    chosen = _CHOSEN.search(spot.before) or (by_player and by_player[1][1:2] != "手")
    opens = re.fullmatch("この|そして|やはり", spot.before) or _is_topic(spot, named)
    remarked = _is_remarked(spot, named)
    if not (
        just_now
        or opens
        or remarked
        or _DONE.match(spot.after)
        or (chosen and _STOP.match(spot.after))
    ):
        return None
    stamped = spot.follows(_STAMPED)
    if node := _among(named, scene.around(3 if stamped else _RECENT, 1)):
        return spot.claim("played", "true", f"{node.name}と指されました。", node.move)
    if _among(named, scene.game) and not (stamped or just_now or remarked):
        return None
    others = [one for one in spot.moves if not (one.node and one.node.played)]
    paragraph = scene.text[scene.text.rfind("\n", 0, spot.start) + 1 : spot.start]
    loose = others or spot.earlier or spot.supposed or _TALK.search(paragraph)
    sure = stamped or remarked or not loose
    verdict: Verdict = "false" if sure else "unknown"
    why = reason(verdict, "", f"指されたのは{scene.now.name}です。")
    return spot.claim("played", verdict, why, named.text)


def _is_remarked(spot: Spot, named: Named) -> bool:
    """じっと△３三銀。: a lone move of the side that has just moved, with no sign of a variation."""
    rivals = [one for one in spot.earlier[-1:] if spot.opening - one.end < 20]
    return (
        named.text[0] == "△▲"[mover(spot.scene.now)]
        and _REMARKED.match(spot.scene.text, spot.end) is not None
        and "手目" not in spot.scene.text[max(0, spot.opening - 20) : spot.start]
        and not (spot.moves or _UNPLAYED.search(spot.before))
        and not (rivals and not re.search(f"本譜|実戦|{spot.scene.person}[はが]", spot.before))
    )


def _is_topic(spot: Spot, named: Named) -> bool:
    """▲７八金は手堅い手だ: a lone move of the side that moved, explained and not supposed."""
    scene = spot.scene
    return (
        named.text[0] == "△▲"[mover(scene.now)]
        and not spot.before
        and spot.follows(_EXPLAINED)
        and not re.search("[▲△]|も|なら|ば|たら|だと|有力|自然|あ[っり]|[かまず]った", spot.after)
        and not any(is_written(one, scene.now) for one in scene.named)
    )


def _owner(spot: Spot, named: Named) -> Iterator[Claim]:
    """先手は▲５六歩と突く: the subject has to be the side of the mark."""
    scene = spot.scene
    if named.text[0] not in "▲△" or spot.elsewhere:
        return
    adverbs = (
        "(?:、|ここで|次に|すぐに?|単に|じっと|ひとまず|どこかで|いずれ"
        "|ノータイムで|[^、。はがに]{1,5}(?:の|と同じ)(?<![前次]の)|[^、。はがに]{1,12}(?:て|で|し|あと|末に)、?)*"
    )
    found = re.search(
        f"({scene.person})(は|が|も|からは?|の(?:次の一?手|狙い筋?|指し手|選択|応手|着手)は){adverbs}$",
        spot.before,
    )
    if not found or len(found[0]) > len(spot.gap) or (first := scene.side(found[1])) is None:
        return
    acts = _OWN_PLAN.match(spot.after) or (
        spot.follows("があ[るり]") if found[2].startswith("から") else _STOP.match(spot.after)
    )
    # The other side's move is an object, or something that the subject suffers or foresees.
    adjacent = (
        re.fullmatch("、?(?:ここで|すぐに?|単に|次に)?、?", spot.before[found.end(2) :]) is not None
    )
    acts = acts or (adjacent and spot.follows(_OWN_MOVE))
    if (acts or found[2][0] == "の") and not re.search(_SUFFERED, spot.after):
        marked = is_first(named.text)
        verdict: Verdict = "true" if first == marked else "false"
        whole = Spot(scene, spot.opening + found.start(), spot.end)
        why = f"{named.text}は{side_name(marked)}の手です。"
        yield whole.claim("side", verdict, why, side_key(first), *spot.about(named.node))
