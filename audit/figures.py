"""Facts that come from the engine. They must agree with each move's `win` and `judgement`."""

import math

from audit.facts import Checks, Json, need
from audit.game import Game, Place

FIGURES, SUMMARY = Checks[Place](), Checks[Place]()
_ROUNDING = 0.07  # in points
_STANDINGS = {"level": (50, 58), "edge": (58, 68), "better": (68, 88), "winning": (88, 100)}
_REASONS = {
    "allows mate": "forced mate",
    "misses mate": "forced mate",
    "ignores threat": "wins",
    "loses material": "wins",
    "misses material": "wins",
    "positional": "judgement",
}


def _chance(game: Game, ply: int, first: bool) -> float | None:
    """In points. The output has none for the first position."""
    if not ply:
        return None
    return 100 * float(game.at(ply)["win"] if first else 1 - game.at(ply)["win"])


def _drop(game: Game, ply: int) -> float:
    mover = game.boards[ply - 1].first
    before, after = (_chance(game, at, mover) for at in (ply - 1, ply))
    return max(0, (100 if before is None else before) - (after or 0))


def _stated_loss(game: Game, ply: int) -> float | None:
    return next((f["loss"] for f in game.facts(ply) if f["kind"] == "judgement"), None)


@FIGURES.of("judgement")
def _judgement(place: Place, fact: Json) -> None:
    game, name, loss = place.game, fact["judgement"], fact["loss"]
    need(name == game.at(place.ply)["judgement"], "the move's judgement")
    least = place.after.losses[name]
    most = min((n for n in place.after.losses.values() if n > least), default=100)
    need(least <= loss <= most, f"a loss from {least} to {most}")
    need(loss <= _drop(game, place.ply) + _ROUNDING, "no more loss than the fall of `win`")
    reason = _REASONS[fact["cause"]]
    need(any(other["kind"] == reason for other in game.facts(place.ply)), f"a `{reason}` fact")


@FIGURES.of("standing")
def _standing(place: Place, fact: Json) -> None:
    points, (least, most) = 100 * fact["win"], _STANDINGS[fact["standing"]]
    need(least - _ROUNDING <= max(points, 100 - points) <= most + _ROUNDING, "another standing")
    known = (_chance(place.game, ply, True) for ply in (place.ply - 1, place.ply))
    need(any(win is None or abs(win - points) <= _ROUNDING for win in known), "the game's `win`")


@FIGURES.of("chances")
def _chances(place: Place, fact: Json) -> None:
    for key, ply in (("was", place.ply - 1), ("now", place.ply)):
        chance = _chance(place.game, ply, place.before.first)
        need(chance is None or abs(chance - fact[key]) <= 0.5 + _ROUNDING, f"{key} to be {chance}")


@FIGURES.of("only move")
def _only_move(place: Place, fact: Json) -> None:
    need(fact["move"] == place.move, "the played move")
    need(place.game.at(place.ply)["judgement"] in ("best", "book"), "the engine's choice")


@SUMMARY.of("opening")
def _opening(place: Place, fact: Json) -> None:
    """Only a name, which must be the one in the text."""
    texts = (sentence["text"].lower() for sentence in place.game.at(0)["sentences"])
    need(fact["name"] and any(fact["name"].lower() in text for text in texts), "it to be named")


@SUMMARY.of("turning points")
def _turning_points(place: Place, fact: Json) -> None:
    game, named = place.game, fact["plies"]
    losses = {
        ply: _stated_loss(game, ply) or 0
        for ply in range(1, len(game.boards))
        if game.at(ply)["judgement"] in ("mistake", "blunder")
    }
    need(named and named == sorted(set(named) & set(losses)), "mistakes or blunders, in order")
    others = [loss for ply, loss in losses.items() if ply not in named]
    need(min(losses[ply] for ply in named) >= max(others, default=0), "the costliest")


def _accuracy_of(losses: list[float]) -> float:
    scores = [max(0, min(100, 103.1668 * math.exp(-0.04354 * loss) - 3.1669)) for loss in losses]
    return sum(scores) / len(scores)


@SUMMARY.of("accuracy")
def _accuracy(place: Place, fact: Json) -> None:
    game = place.game
    judged = {
        ply: game.at(ply)["judgement"]
        for ply in range(1, len(game.boards))
        if game.boards[ply - 1].first == fact["first"] and game.at(ply)["judgement"]
    }
    need(judged, "a move by that side")
    for name in place.after.losses:
        need(fact[name] == list(judged.values()).count(name), f"another count of {name}")
    # A loss that is not stated lies between nothing and the fall of `win`.
    least = [_stated_loss(game, ply) or 0 for ply in judged]
    most = [
        loss or (0 if name == "best" else _drop(game, ply))
        for loss, (ply, name) in zip(least, judged.items(), strict=True)
    ]
    low, high = _accuracy_of(most) - 0.2, _accuracy_of(least) + 0.2
    need(low <= fact["accuracy"] <= high, f"an accuracy from {low:.1f} to {high:.1f}")
