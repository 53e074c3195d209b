"""Recaptures, exchanges and promotions."""

from collections.abc import Iterator

from kibitz.commentary.lore import Fact
from kibitz.commentary.shogi.scene import Scene, base

_PROMOTIONS = {"+R": 0.5, "+B": 0.45, "+P": 0.4}


def trades(scene: Scene) -> Iterator[Fact]:
    if fact := _trade(scene):
        yield fact
    if scene.move.endswith("+") and scene.immune:
        interest = _PROMOTIONS.get(scene.piece, 0.2)
        yield Fact("promotion", "description", scene.placed(scene.to), interest, "promotion")


def _trade(scene: Scene) -> Fact | None:
    if not scene.captured or not scene.origin:
        return None
    mover, taken, lost = scene.old[scene.origin], scene.captured, scene.just_lost
    if lost is None:
        recaptured = scene.line[0][2:4] == scene.to if scene.line else scene.risk is not None
        if not (mover == taken.swapcase() and base(mover) in "RBGSN" and recaptured):
            return None
        return _exchange(scene, taken, completes=False)
    up_the_file = scene.origin[0] == scene.to[0] and scene.seen(scene.origin) > scene.seen(scene.to)
    if (mover + taken + lost).upper() == "RPP" and up_the_file and scene.safe:
        return Fact("rookPawnTrade", "description", {"square": scene.to}, 0.35)
    if lost.upper() == base(taken) and base(lost) in "RBGSN" and _took_unpromoted(scene):
        return _exchange(scene, taken, completes=True)
    about = {"piece": mover, "square": scene.to, "captured": taken}
    return Fact("recapture", "description", about, 0.15)


def _took_unpromoted(scene: Scene) -> bool:
    """Of the previous move: a horse given for a bishop is no 角交換."""
    earlier, move = scene.before.parent, scene.before.move
    return bool(earlier and move and not earlier.piece_of(move).startswith("+"))


def _exchange(scene: Scene, taken: str, *, completes: bool) -> Fact:
    about = {"piece": base(taken), "square": scene.to, "completes": completes}
    interest = 0.2 if completes else 0.45 if base(taken) in "RB" else 0.3
    return Fact("exchange", "description", about, interest)
