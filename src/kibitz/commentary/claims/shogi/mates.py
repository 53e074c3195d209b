"""詰み, ３手詰, 詰めろ and 必至."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.commentary.claims.shogi.proofs import PLIES, is_safe, mate_length
from kibitz.commentary.claims.shogi.scene import UNSURE, Scene, Spot, position_of
from kibitz.commentary.claims.shogi.words import STATED, is_first, side_key, side_name
from kibitz.games.shogi.mate import is_brinkmate
from kibitz.grounding.tree import Node

_MATE = re.compile(
    "(?P<threat>詰めろ)(?!逃れ)|(?P<brink>必[至死]|(?<=玉[はが])受け(?:なし|無し))"
    "|(?:(?<![0-9])(?P<length>[0-9]{1,2})手(?:詰[みめ]?|で詰[みむ])"
    "|即?詰み(?![筋手形まそ])|詰む|詰んで|(?P<never>詰(?:ま(?:ない|ず)|みません)))"
)
_DENIED = "(?:[はがも]|で[はも]|に[はも]?なら|になってい)(?:まだ)?(?:[な無][いくし]|ず|ありません)"
_ASSERTED = f"{STATED}|[がは]あ[るり]|を[か掛]け[たつて]|で(?!は|も)|、|い[るま]|ので"
_ANSWERED = "を(?:防|受け|解除|消|逃|避け|見逃|逸)|[はが]消え|(?:があ|だ|でし)っ?た"
_NOT_FOUND = "探索した範囲では詰みが見つかりません。"
_length = lru_cache(maxsize=64)(mate_length)


def claims(scene: Scene) -> Iterator[Claim]:
    for found, spot in scene.find(_MATE):
        kind = "mate threat" if found["threat"] else "brinkmate" if found["brink"] else "mate"
        if spot.elsewhere or spot.follows("か(?![らけ])|の?か|なら|[をが]続"):
            continue
        if found["never"] or spot.follows(_DENIED):
            yield _denial(spot, kind)
        elif kind == "brinkmate":
            yield _brinkmate(spot)
        else:
            yield _mate(spot, kind, int(found["length"]) if found["length"] else None)


def _named_king(spot: Spot) -> bool | None:
    clause = re.split("、(?![▲△])", spot.before)[-1]
    kings = re.findall(f"({spot.scene.person})の?[玉王]", clause)
    return spot.scene.side(kings[-1]) if kings else None


def _mating_line(spot: Spot) -> list[Node | None]:
    """The positions of the line in ▲４二金△同玉▲４三金までの詰み, or in ▲２二銀以下の詰めろ."""
    moves = spot.moves
    if not moves or not re.fullmatch("(?:まで|以下|から)[のでは、]?", spot.gap):
        return []
    run = moves[-1:]
    for named in reversed(moves[:-1]):
        if named.end != run[0].start:
            break
        run.insert(0, named)
    return [named.node for named in run]


def _mate(spot: Spot, kind: str, length: int | None) -> Claim:
    scene, line, named = spot.scene, _mating_line(spot), _named_king(spot)
    answered = spot.follows(_ANSWERED)
    node = spot.focus
    if line and kind == "mate threat":  # the threat stands before its line does
        earlier = spot.moves[: -len(line)]
        node = earlier[-1].node if earlier else scene.now
    if answered and (line or not spot.in_line):
        node = scene.now.parent
    size = [str(length)] if length else []
    if node is None:
        return spot.claim(kind, "unknown", UNSURE, *size)
    kings = [node.position.first_to_move, not node.position.first_to_move]
    if line and spot.moves[-1].text[0] in "▲△" and (len(line) == 1 or "まで" in spot.gap):
        kings = [not is_first(spot.moves[-1].text)]
    elif kind == "mate threat" and not line:
        kings = kings[:1]
    king = kings[0] if named is None else named
    content = [side_key(king), *size, *["answered"] * answered]
    if line and len(kings) == 1 and king != kings[0]:
        why = f"{spot.moves[-1].text}で詰むとすれば{side_name(kings[0])}玉です。"
        return spot.claim(kind, "false", why, *content)
    if line and line[-1] and "まで" in spot.gap:
        if not line[-1].position.legal_moves():
            if length is None or length >= len(line) or kind == "mate threat":
                return spot.claim(kind, "true", f"{line[-1].name}で詰みます。", *content)
        elif spot.moves[-1].sure and _length(position_of(line[-1]), king) is None:
            return spot.claim(kind, "false", f"{line[-1].name}では詰んでいません。", *content)
    for one in kings if named is None else [named]:
        found = _length(position_of(node), one)
        if found is not None and (kind == "mate" or found):
            content[0] = side_key(one)
            return spot.claim(kind, *_proved(spot, node, one, found, length), *content)
    ends = kind == "mate" and spot.gap in ("で", "まで") and spot.moves and not length
    if (
        ends and spot.firm and not re.search("たら|[（(]", spot.before) and spot.follows(STATED)
    ):  # the move itself is said to mate
        return spot.claim(kind, "false", f"{node.name}では詰んでいません。", *content)
    firm = spot.firm and (answered or spot.follows(_ASSERTED)) and "からは" not in spot.before
    suspects = [True, False] if named is None and kind == "mate" else [king]
    if firm and all(
        is_safe(position_of(one), side) for one in [node, *spot.nearby] for side in suspects
    ):
        return spot.claim(kind, "false", f"{side_name(king)}玉への王手は続きません。", *content)
    return spot.claim(kind, "unknown", _NOT_FOUND, *content)


def _proved(
    spot: Spot, node: Node, king: bool, found: int, length: int | None
) -> tuple[Verdict, str]:
    why = f"{side_name(king)}玉に{found}手の詰みがあります。" if found else "詰んでいます。"
    # A count may begin with the check on the board, or with the answer to it.
    counts = (found, found + 1, found + 2) if node.position.in_check else (found,)
    if length is None or length in counts or spot.in_line:
        return "true" if length is None or length in counts else "unknown", why
    # The search counts futile interpositions, which people leave out.
    wrong = length > max(counts) or (length == 1 and found > 3)
    return "false" if wrong and spot.firm else "unknown", why


def _denial(spot: Spot, kind: str) -> Claim:
    node, king = spot.focus, _named_king(spot)
    if node is None:
        return spot.claim(kind, "unknown", UNSURE, "not")
    sure_of_king = king is not None or node.position.in_check or kind == "mate threat"
    king = node.position.first_to_move if king is None else king
    content = side_key(king), "not", *spot.about(node)
    if is_safe(position_of(node), king):
        return spot.claim(kind, "true", f"{side_name(king)}玉への王手は続きません。", *content)
    firm = spot.firm and sure_of_king and kind != "brinkmate" and (spot.moves or not spot.earlier)
    if firm and (found := _length(position_of(node), king)) is not None:
        return spot.claim(kind, "false", _proved(spot, node, king, found, None)[1], *content)
    return spot.claim(kind, "unknown", "詰まないことは証明できません。", *content)


def _brinkmate(spot: Spot) -> Claim:
    node, king = spot.focus, _named_king(spot)
    if node is None:
        return spot.claim("brinkmate", "unknown", UNSURE)
    position = position_of(node)
    king = position.first_to_move if king is None else king
    name, key = side_name(king), side_key(king)
    if king == position.first_to_move and is_brinkmate(position, PLIES):
        return spot.claim("brinkmate", "true", f"{name}玉に受けはありません。", key)
    firm = spot.firm and spot.follows(_ASSERTED) and not position.in_check
    if firm and all(is_safe(position_of(one), king) for one in spot.nearby):
        return spot.claim("brinkmate", "false", f"{name}玉は詰めろでもありません。", key)
    return spot.claim("brinkmate", "unknown", "受けがないことは証明できません。", key)
