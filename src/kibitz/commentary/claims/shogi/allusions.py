"""Passing mentions of a piece, a square or a file: この角, 歩の補充, 打った桂, ６筋の位."""

import re
from collections.abc import Callable, Iterator

from kibitz.commentary.claims.claim import Claim
from kibitz.commentary.claims.shogi.attacks import attackers
from kibitz.commentary.claims.shogi.scene import Scene, Spot, captures, mover
from kibitz.commentary.claims.shogi.words import (
    PIECE,
    SQUARE,
    base,
    is_called,
    piece_name,
    piece_of,
    square_of,
)
from kibitz.games.shogi.notation import square_name
from kibitz.grounding.tree import Node

_MOVED = re.compile(
    f"この({PIECE})(?=[はがをのでもに]|打|引|上が|寄|跳|成|出)"
    f"|(?<![一-龥])({PIECE})が(?:移動し|動い|上がっ|跳ね|出|成っ|逃げ)た(?![らいり])"
)
_SHUFFLED = re.compile(
    f"(?<![一-龥やと])({PIECE})の(?:動き|移動|反復運動|往復運動|早逃げ)(?=[でだ。])"
)
_CHASED = re.compile(f"(?<=と)({PIECE})を(?:追[いうっ]|攻め|責め|いじめ)")
_ROOK_PAWN = re.compile("飛車?先を(?:突い|伸ばし)た(?![らりいめ]|まま)")
_DIAGONAL = re.compile("角道を(?:開け|開い|あけ|止め|閉じ|通し)た(?![らりいめ]|まま)")
_DROPPED = re.compile(
    f"(?:打った|打たれた)({PIECE})|(?:自陣|下段)({PIECE})(?=[。が]|だ。|を(?:指し|打っ|放っ)た)"
)
_TAKEN = re.compile(
    f"(?<![歩香桂銀金角飛])({PIECE})(?:を(?:取(?![りる]に)|抜[きくいか]|素抜|食いちぎ|奪)"
    "|の補充|が(?:取れ|手に入っ)た)"
)
_ARRIVED = re.compile(
    f"({SQUARE})[にへ](?:引き[上揚]げ|引い|上がっ|寄っ|回っ|打っ|逃げ|跳ね|出|かわし|振っ)た[。\n]"
)
_PLACED = re.compile(
    f"(?:(?P<a>{SQUARE})に(?P<b>{PIECE})を|(?P<d>{PIECE})を(?P<c>{SQUARE})[にへ])"
    "[一-龥][一-龥ぁ-ん]{0,3}?(?:[ただ](?![らりい])|ことで)"
)
_PROMOTED = re.compile("(?<![一-龥])(馬|[竜龍]|と金)(?=[をがのはにでも]|から|引|寄)")
_UNMADE = "[をがはも](?:作|つく|でき|出来)|に(?:な|成)|の(?:製造|作成)|の?交換|が[0-9]枚"
_HUNTED = re.compile(f"(?<![一-龥])({PIECE})(?:の(?:行く場所|行き場)|が助か|を助け)")
_FETCHED = re.compile(
    f"({PIECE})を(?:入手して|手に入れて|持って)の?[▲△]{SQUARE}({PIECE})(?![成▲△])"
)
_EDGE = re.compile("端(?=の突き|歩を(?:受け|取り込))")
_SHARED = re.compile(f"({PIECE})を(?:持ち合|手持ちにし合)")
_FILE = re.compile("(?<![0-9、・～])([1-9])筋")
_FILE_DONE = (
    "[^、。はが]{0,8}(?:(?<![みきしっ])[ただ]|ました|[いっ]た|した|てから|ていく|ている)[。、\n]"
    "|の(?:位を取|歩を(?:突[きい]|伸ばし|切っ|交換し))|[^、。]{0,6}てから"
)
_FROM_AFAR = "[^、。]{0,6}(?:守|受け|備え|狙|にら|保留|補強|カバー|利)"
_RECENT = 4


def claims(scene: Scene) -> Iterator[Claim]:
    for found, spot in scene.find(_MOVED):
        yield from _moved(spot, piece_of(found[1] or found[2]))
    for found, spot in scene.find(_SHUFFLED):
        yield from _moved(spot, piece_of(found[1]))
    for found, spot in scene.find(_CHASED):
        yield from _chased(spot, piece_of(found[1]))
    for _, spot in scene.find(_ROOK_PAWN):
        yield from _refute(spot, "file", _is_rook_pawn, "飛車先の歩は動いていません。", "rook", 0)
    for _, spot in scene.find(_DIAGONAL):
        yield from _refute(spot, "move", _on_diagonal, "角道は変わっていません。", "diagonal", 1)
    for found, spot in scene.find(_DROPPED):
        yield from _dropped(spot, piece_of(found[1] or found[2]))
    for found, spot in scene.find(_TAKEN):
        yield from _taken(spot, piece_of(found[1]))
    for found, spot in scene.find(_ARRIVED):
        yield from _arrived(spot, square_of(found[1]))
    for found, spot in scene.find(_PLACED):
        square, piece = square_of(found["a"] or found["c"]), piece_of(found["b"] or found["d"])
        yield from _placed(spot, piece, square)
    for found, spot in scene.find(_PROMOTED):
        yield from _promoted(spot, piece_of(found[1]))
    for found, spot in scene.find(_HUNTED):
        yield from _hunted(spot, piece_of(found[1]))
    for found, spot in scene.find(_FETCHED):
        fetched, dropped = piece_of(found[1]), piece_of(found[2])
        if fetched != dropped and "の" in found[0]:
            yield spot.claim("drop", "false", f"打つ駒は{piece_name(dropped)}です。", fetched)
    for _, spot in scene.find(_EDGE):
        if not spot.start:
            yield from _refute(spot, "file", _on("19"), "端の手は指されていません。", "edge", 1)
    for found, spot in scene.find(_SHARED):
        yield from _shared(spot, base(piece_of(found[1])))
    for found, spot in scene.find(_FILE):
        yield from _file(spot, found[1])


def _refute(
    spot: Spot, kind: str, holds: Callable[[Node], bool], why: str, key: str, back: int = _RECENT
) -> Iterator[Claim]:
    """Words this loose confirm nothing, but are false if no move within reach bears them out."""
    nodes = [*spot.scene.around(back), *spot.line, *(one.node for one in spot.earlier)]
    if spot.traceable and not any(holds(node) for node in nodes if node and node.parent):
        yield spot.claim(kind, "false", why, key)


def _reach(spot: Spot) -> int:
    """Words that open a sentence are about this move; later ones may be about the one before."""
    return 1 if spot.before else 0


def _piece(node: Node) -> str:
    return "" if node.skips else node.position.pieces()[node.move[2:4]]


def _moved(spot: Spot, piece: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        return not node.skips and is_called(_piece(node), piece)

    name = piece_name(piece)
    if name not in spot.scene.text[: spot.start] and not spot.supposed:
        yield from _refute(spot, "move", holds, f"{name}は動いていません。", piece, _reach(spot))


def _dropped(spot: Spot, piece: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        return node.move.startswith(f"{piece}*")

    back = spot.scene.ply if spot.before.endswith(("に", "ほど")) else _RECENT
    if not spot.scene.text.startswith("打", spot.start):
        back = spot.scene.ply if spot.follows("が") else 0
    if spot.moves or not (spot.supposed or spot.hedged):
        yield from _refute(
            spot, "drop", holds, f"{piece_name(piece)}は打たれていません。", piece, back
        )


def _taken(spot: Spot, piece: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        assert node.parent
        taken = None if node.skips else node.parent.position.pieces().get(node.move[2:4])
        return bool(taken and base(taken) == base(piece))

    def hangs(node: Node) -> bool:
        turns = [one for one in (node, node.passed()) if one]
        return any(holds(one.child(move)) for one in turns for move in captures(one))

    if spot.moves:
        said = "ので" not in spot.gap and not any(map(hangs, spot.nearby))
    else:
        said = not spot.supposed and spot.follows("[はがも]大き|。")
    if said and not spot.follows("り?に[い行]"):
        why = f"{piece_name(piece)}を取る手はありません。"
        yield from _refute(spot, "capture", holds, why, base(piece), _reach(spot))


def _arrived(spot: Spot, square: str) -> Iterator[Claim]:
    why = f"{square_name(square)}に動いた駒はありません。"
    yield from _refute(spot, "move", lambda node: node.move[2:4] == square, why, square)


def _placed(spot: Spot, piece: str, square: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        return is_called(node.position.pieces().get(square, "?"), piece)

    if not (spot.supposed or any(map(holds, spot.scene.game[: spot.scene.ply]))):
        why = f"{square_name(square)}に{piece_name(piece)}はありません。"
        yield from _refute(spot, "piece", holds, why, piece)


def _promoted(spot: Spot, piece: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        return piece in map(str.upper, node.position.pieces().values())

    scene = spot.scene
    foreseen = re.search(f"{spot.scene.text[spot.start : spot.end]}(?:{_UNMADE})", scene.text)
    foreseen = foreseen or re.search("成[りるれっら]", scene.text)
    unplaced = any("成" in one.text and not one.node for one in scene.named)
    named = (one.node for one in scene.named if one.node)
    if not (foreseen or unplaced or spot.supposed or any(map(holds, named))):
        yield from _refute(
            spot, "promoted", holds, f"盤上に{piece_name(piece)}はありません。", piece
        )


def _hunted(spot: Spot, piece: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        return any(
            is_called(there, piece) and attackers(node, square, there.islower())
            for square, there in node.position.pieces().items()
        )

    if not spot.supposed:
        yield from _refute(
            spot, "attack", holds, f"{piece_name(piece)}は当たっていません。", piece, 1
        )


def _chased(spot: Spot, piece: str) -> Iterator[Claim]:
    if spot.gap == "と" and spot.moves and spot.placed and (node := spot.focus):
        near = (
            at
            for at, there in node.position.pieces().items()
            if is_called(there, piece) and there.isupper() != mover(node)
        )
        if piece != "K" and not any(attackers(node, at, mover(node)) for at in near):
            why = f"{node.name}は{piece_name(piece)}取りではありません。"
            yield spot.claim("attack", "false", why, base(piece))


def _own(node: Node, piece: str) -> list[str]:
    """Where the side that moved has that piece."""
    wanted = piece if mover(node) else piece.lower()
    return [at for at, there in node.position.pieces().items() if there[-1] == wanted]


def _is_rook_pawn(node: Node) -> bool:
    return _piece(node).upper() == "P" and any(at[0] == node.move[2] for at in _own(node, "R"))


def _on_diagonal(node: Node) -> bool:
    return not node.skips and any(
        abs(ord(at[0]) - ord(end[0])) == abs(ord(at[1]) - ord(end[1]))
        for at in _own(node, "B") + (_own(node.parent, "B") if node.parent else [])
        for end in (node.move[:2], node.move[2:4])
    )


def _on(files: str) -> Callable[[Node], bool]:
    return lambda node: not node.skips and (node.move[0] in files or node.move[2] in files)


def _shared(spot: Spot, piece: str) -> Iterator[Claim]:
    def holds(node: Node) -> bool:
        return all(node.position.hand(first).get(piece) for first in (True, False))

    if not spot.supposed:
        why = f"{piece_name(piece)}を持ち合ってはいません。"
        yield from _refute(spot, "hand", holds, why, piece)


def _file(spot: Spot, file: str) -> Iterator[Claim]:
    holds, why = _on(file), f"{file}筋の手は指されていません。"
    if spot.moves and spot.gap == "と":  # ▲２三歩成と２筋を破る
        if spot.traceable and not any(map(holds, spot.line)) and not spot.follows(_FROM_AFAR):
            yield spot.claim("file", "false", why, file)
    elif spot.follows(_FILE_DONE) and not spot.follows(_FROM_AFAR) and not spot.supposed:
        yield from _refute(
            spot, "file", holds, why, file, 2 * _reach(spot) or 2 * ("から" in spot.after)
        )
