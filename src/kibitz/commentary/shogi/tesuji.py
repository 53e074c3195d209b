"""The named techniques (手筋), and the pawn moves of the opening."""

from collections.abc import Iterator
from typing import Any

from kibitz.commentary.lore import Fact
from kibitz.commentary.shogi.scene import Scene, attackers


def tesuji(scene: Scene) -> Iterator[Fact]:
    if scene.captured or scene.before.in_check:
        return
    if scene.piece == "P":
        fact = _pawn_push(scene) if scene.origin else _pawn_drop(scene)
    else:
        fact = _general(scene)
    if fact:
        yield fact


def _technique(scene: Scene, kind: str, interest: float, **more: Any) -> Fact:
    return Fact(kind, "description", {"square": scene.to, **more}, interest, kind)


def _plain(scene: Scene, kind: str, interest: float, **more: Any) -> Fact:
    return Fact(kind, "description", {"square": scene.to, **more}, interest)


def _pawn_drop(scene: Scene) -> Fact | None:
    ahead, square = scene.beside(1), scene.ray(1)[0]
    if ahead is None:
        return _technique(scene, "tarefu", 0.55) if scene.rank <= 4 and scene.safe else None
    if ahead == "p":
        last = scene.own_last_move
        given = bool(last) and scene.before.last_square == square == str(last)[2:4]
        earlier = scene.before.parent
        if given and earlier and earlier.pieces()[square].upper() == "P":
            return _technique(scene, "tsugifu", 0.6)
        return _technique(scene, "awasenofu", 0.45)
    if ahead.islower():
        takes = any(move[:2] == square for move in scene.after.moves_to(scene.to))
        if takes and (scene.rank <= 4 or not attackers(scene.after, scene.to, scene.first)):
            return _technique(scene, "tatakinofu", 0.55, target=scene.placed(square))
    elif scene.rank == 9 and ahead in ("G", "S") and _faces_rook(scene):
        return _technique(scene, "sokofu", 0.55, under=scene.placed(square))
    return None


def _faces_rook(scene: Scene) -> bool:
    """Whether the opponent has a rook in hand, or a rook or dragon in the mover's camp."""
    return "R" in scene.after.hand(not scene.first) or any(
        scene.at(square) in ("r", "+r") and scene.seen(square)[1] in "789" for square in scene.new
    )


def _pawn_push(scene: Scene) -> Fact | None:
    seen = scene.seen(scene.to)
    behind = [scene.at(square) for square in scene.met(-1)[:1]]
    if scene.beside(1) == "p":
        replies = [move[2:4] == scene.to for move in scene.line[:2]]
        if replies == [True, False]:
            return _technique(scene, "tsukisute", 0.5)
        return _plain(scene, "pawnClash", 0.35)
    bishop = next((scene.seen(s) for s in scene.new if scene.at(s) == "B" and _home(scene, s)), "")
    blockers = {scene.seen(square) for square in scene.new}
    clear = bishop == "77" or (bishop == "88" and "77" not in blockers)
    if clear and seen in ("76", "65") and (seen, bishop) != ("76", "77"):
        return _plain(scene, "openDiagonal", 0.15 if seen == "76" else 0.35)
    if clear and seen == "66":
        return _plain(scene, "closeDiagonal", 0.28)
    if behind == ["R"] and scene.rank >= 5:
        return _plain(scene, "rookPawn", 0.15)
    if seen[0] in "19" and scene.rank >= 5:
        answers = scene.rank == 6 and scene.at(scene.ray(1)[1]) == "p"
        return _plain(scene, "edgePawn", 0.12 if scene.rank == 6 else 0.25, answers=answers)
    return None


def _home(scene: Scene, square: str) -> bool:
    return scene.seen(square) in ("77", "88")


def _general(scene: Scene) -> Fact | None:
    if not scene.safe or scene.move.endswith("+"):
        return None
    if scene.piece == "G" and not scene.origin and scene.beside(1) == "k":
        return _technique(scene, "atamakin", 0.6)
    if scene.piece == "S" and "k" in (scene.beside(0, 1), scene.beside(0, -1)):
        return _technique(scene, "haragin", 0.6)
    if scene.piece == "S" and scene.beside(1) == "n" and scene.rank >= 5:
        return _technique(scene, "keitounogin", 0.5)
    return None
