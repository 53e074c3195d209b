"""Checks, mates, and attacks on pieces."""

from collections.abc import Iterator

from kibitz.commentary.lore import Fact
from kibitz.commentary.shogi.scene import Scene, attackers, base, is_first, threatens, value
from kibitz.games.shogi.mate import is_brinkmate

MATE_PLIES = 9


def tactics(scene: Scene) -> Iterator[Fact]:
    king = next((square for square in scene.new if scene.at(square) == "k"), None)
    checkers = attackers(scene.after, king, scene.first) if king else []
    targets = _targets(scene)
    if king and checkers and scene.after.board.is_mated():
        yield Fact("mate", "description", {"king": king}, 1.0, "mate", ((checkers[0], king),))
        return
    if is_brinkmate(scene.after, MATE_PLIES):
        yield Fact("brinkmate", "planning", {"within": MATE_PLIES}, 0.95, "hisshi")

    forked = [king, *targets] if king and scene.to in checkers else targets
    skewer = _lance_skewer(scene)
    is_fork = len(forked) > 1 and scene.immune
    if is_fork:
        yield _fork(scene, forked[:2])
    if king and checkers and not (is_fork and checkers == [scene.to]):
        yield _check(scene, king, checkers)
    if skewer:
        yield skewer
    elif targets and scene.safe and not is_fork and not _attacked_before(scene, targets[0]):
        about = scene.placed(scene.to) | {"target": scene.placed(targets[0])}
        interest = 0.2 + 0.025 * value(scene.new[targets[0]])
        yield Fact("attack", "planning", about, interest, None, ((scene.to, targets[0]),))


def defences(scene: Scene) -> Iterator[Fact]:
    if scene.captured:
        return
    about = scene.placed(scene.to)
    if scene.before.in_check:
        kind, interest = ("kingFlight", 0.15) if scene.piece == "K" else ("interpose", 0.3)
        yield Fact(kind, "description", about | {"drop": not scene.origin}, interest)
    elif (origin := scene.origin) and base(scene.piece) not in "PK" and scene.safe:
        hunters = attackers(scene.before, origin, not scene.first)
        if any(threatens(scene.before, scene.old, hunter, origin) for hunter in hunters):
            about = {"piece": scene.old[origin], "from": origin, "square": scene.to}
            yield Fact("escape", "description", about, 0.25)


def _targets(scene: Scene) -> list[str]:
    """The pieces, other than pawns and the king, that the moved one threatens; dearest first."""
    found = [
        square
        for square, piece in scene.new.items()
        if is_first(piece) != scene.first
        and base(piece) not in "PK"
        and scene.to in attackers(scene.after, square, scene.first)
        and threatens(scene.after, scene.new, scene.to, square)
    ]
    return sorted(found, key=lambda square: (-value(scene.new[square]), square))


def _attacked_before(scene: Scene, target: str) -> bool:
    return scene.origin in attackers(scene.before, target, scene.first)


def _check(scene: Scene, king: str, checkers: list[str]) -> Fact:
    how = "double" if len(checkers) > 1 else "direct" if checkers == [scene.to] else "discovered"
    motif = {"double": "doubleCheck", "discovered": "discoveredAttack"}.get(how)
    about = {"king": king, "how": how, "by": [scene.placed(square) for square in checkers]}
    arrows = tuple((square, king) for square in checkers)
    return Fact("check", "description", about, 0.6 if motif else 0.28, motif, arrows)


def _fork(scene: Scene, squares: list[str]) -> Fact:
    dearer, cheaper = (scene.new[square].upper() for square in squares)
    behind = {*scene.ray(-1, 1)[:1], *scene.ray(-1, -1)[:1]}
    on_file = [square for square in squares if square[0] == scene.to[0]]
    on_rank = [square for square in squares if square[1] == scene.to[1]]
    name = None
    if (dearer, cheaper) == ("K", "R"):
        name = "outeBisha"
    elif scene.piece == "R" and on_file and on_rank:
        name = "juujiBisha"
    elif scene.piece == "N" and dearer != "K":
        name = "fundoshi"
    elif scene.piece == "S" and not scene.origin and dearer != "K" and behind == set(squares):
        name = "wariuchi"
    about = {**scene.placed(scene.to), "targets": list(map(scene.placed, squares)), "name": name}
    interest = 0.4 + 0.045 * value(cheaper) + 0.1 * bool(name)
    return Fact("fork", "planning", about, interest, "fork", tuple((scene.to, s) for s in squares))


def _lance_skewer(scene: Scene) -> Fact | None:
    if scene.piece != "L" or len(squares := scene.met(1)[:2]) < 2 or not scene.immune:
        return None
    front, back = (scene.new[square] for square in squares)
    if any(is_first(p) == scene.first or value(p) <= value("L") for p in (front, back)):
        return None
    if base(front) != "K" and not threatens(scene.after, scene.new, scene.to, squares[0]):
        return None
    about = {**scene.placed(scene.to), "targets": list(map(scene.placed, squares))}
    motif = "skewer" if value(front) >= value(back) else "pin"
    return Fact("lanceSkewer", "planning", about, 0.75, motif, ((scene.to, squares[1]),))
