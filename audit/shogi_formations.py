"""Castles and openings, read anew from the data that defines them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml

from audit.boards import ShogiBoard
from audit.facts import Json
from audit.shogi_scene import in_hand, owned, piece_on, seated

_DEFINITIONS = Path(__file__).parents[1] / "src/kibitz/games/shogi/formations.yaml"


@cache
def _defined(section: str) -> Json:
    return dict(yaml.safe_load(_DEFINITIONS.read_bytes())[section])


def _fits(entry: Json, board: ShogiBoard, first: bool, made: Sequence[str] = ()) -> bool:
    def square(digits: str) -> str | None:
        return seated(int(digits[0]), int(digits[1]), first)

    def holds(term: str) -> bool:
        if "|" in term:
            return any(map(holds, term.split("|")))
        if term[0] == "!":
            return not holds(term[1:])
        origin, dash, end = term.partition("-")
        if dash:
            return f"{square(origin) if origin.isdigit() else origin + '*'}{square(end)}" in made
        letters = term.rstrip("*123456789")
        piece = owned(letters, first == letters.isupper())
        return in_hand(board, piece) if "*" in term else piece_on(board, square(term[-2:])) == piece

    return any(all(map(holds, shape.split())) for shape in entry["shapes"])


def has_castle(name: str, board: ShogiBoard, first: bool) -> bool:
    castles = _defined("castles")
    narrower = (other for other in castles if name in castles[other].get("families", ()))
    return _fits(castles[name], board, first) or any(has_castle(n, board, first) for n in narrower)


def is_shared(name: str) -> bool:
    return bool(_defined("openings")[name].get("both"))


def openings(boards: Sequence[ShogiBoard], moves: Sequence[str]) -> dict[bool, set[str]]:
    """Each player's, at the last of the boards."""
    held: dict[bool, set[str]] = {True: set(), False: set()}
    made: dict[bool, list[str]] = {True: [], False: []}
    for ply, (board, move) in enumerate(zip(boards[1:], moves, strict=True), 1):
        if any(in_hand(board, piece) for piece in "LNSGRlnsgr"):
            break
        made[not board.first].append(move[:4])
        for name, entry in _defined("openings").items():
            for first in (not board.first, board.first):
                owners = [first, not first] if entry.get("both") else [first]
                if (
                    ply <= entry.get("by", 50)
                    and held[first].issuperset(entry.get("after", ()))
                    and held[not first].issuperset(entry.get("against", ()))
                    and all(held[owner].isdisjoint(entry.get("unless", ())) for owner in owners)
                    and _fits(entry, board, first, made[first])
                ):
                    for owner in owners:
                        held[owner] -= set(entry.get("replaces", ()))
                        held[owner] |= {name, *entry.get("families", ())}
    return held
