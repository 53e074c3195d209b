"""Castles and openings, as formations.yaml defines them. docs/shogi-facts.md gives its format."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import yaml

from kibitz.games.record import PASS
from kibitz.games.shogi.position import ShogiPosition

_SIDES = (True, False)
_RANKS = "abcdefghi"
_INITIAL = ShogiPosition.from_fen(ShogiPosition.initial).pieces()


@dataclass(frozen=True, slots=True)
class Formation:
    name: str
    english: str
    kind: str  # castle or opening
    aliases: tuple[str, ...] = ()
    families: tuple[str, ...] = ()  # the wider formations that hold whenever this one does
    first: bool | None = None  # whose it is; None for both players', and throughout `ALL`


class _Shape(NamedTuple):
    wanted: list[frozenset[str]]  # one of each
    banned: frozenset[str]

    def fits(self, view: Set[str]) -> bool:
        return not any(map(view.isdisjoint, self.wanted)) and view.isdisjoint(self.banned)


@dataclass(frozen=True, slots=True)
class _Rule:
    formation: Formation
    shapes: list[_Shape]
    after: frozenset[str]
    against: frozenset[str]
    unless: frozenset[str]
    replaces: frozenset[str]
    by: int
    both: bool


class _Story(NamedTuple):
    """What a game's history has settled, for each player."""

    openings: dict[bool, frozenset[str]]
    played: dict[bool, frozenset[str]]
    over: bool  # no opening can arise any more


def _shape(text: str) -> _Shape:
    terms = text.split()
    return _Shape(
        [frozenset(term.split("|")) for term in terms if term[0] != "!"],
        frozenset(term[1:] for term in terms if term[0] == "!"),
    )


def _rule(
    kind: str,
    name: str,
    *,
    english: str,
    aliases: Iterable[str] = (),
    families: Iterable[str] = (),
    shapes: Iterable[str] = (),
    after: Iterable[str] = (),
    against: Iterable[str] = (),
    unless: Iterable[str] = (),
    replaces: Iterable[str] = (),
    by: int = 50,
    both: bool = False,
) -> _Rule:
    return _Rule(
        Formation(name, english, kind, tuple(aliases), tuple(families)),
        [_shape(text) for text in shapes],
        frozenset(after),
        frozenset(against),
        frozenset(unless),
        frozenset(replaces),
        by,
        both,
    )


_FILE: dict[str, dict[str, Any]] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
_OPENINGS = [_rule("opening", name, **entry) for name, entry in _FILE["openings"].items()]
_CASTLES = [_rule("castle", name, **entry) for name, entry in _FILE["castles"].items()]
_LAST_PLY = max(rule.by for rule in _OPENINGS)
_stories: WeakKeyDictionary[ShogiPosition, _Story] = WeakKeyDictionary()

ALL = tuple(rule.formation for rule in _OPENINGS + _CASTLES)


def formations(position: ShogiPosition) -> list[Formation]:
    """The openings that the game has seen, then the castles that stand; narrower ones later."""
    openings = _story(position).openings
    held = {first: openings[first] | _castles(_view(position, first)) for first in _SIDES}
    return [
        rule.formation if rule.both else replace(rule.formation, first=first)
        for rule in _OPENINGS + _CASTLES
        for first in _SIDES[: 1 if rule.both else 2]
        if rule.formation.name in held[first]
    ]


def _castles(view: Set[str]) -> set[str]:
    return {
        name
        for rule in _CASTLES
        if any(shape.fits(view) for shape in rule.shapes)
        for name in (rule.formation.name, *rule.formation.families)
    }


def _square(square: str, first: bool) -> str:
    file, rank = int(square[0]), _RANKS.index(square[1]) + 1
    return f"{file}{rank}" if first else f"{10 - file}{10 - rank}"


_SEEN = {
    first: {f + r: _square(f + r, first) for f in "123456789" for r in _RANKS} for first in _SIDES
}


def _view(position: ShogiPosition, first: bool) -> set[str]:
    """The position in the file's terms, turned so that the player sits where sente does."""
    seen = _SEEN[first]
    return {
        *((p if first else p.swapcase()) + seen[at] for at, p in position.pieces().items()),
        *(f"{piece}*" for piece in position.hand(first)),
        *(f"{piece.lower()}*" for piece in position.hand(not first)),
    }


def _story(position: ShogiPosition) -> _Story:
    untold = []
    at: ShogiPosition | None = position
    while at and at not in _stories:
        untold.append(at)
        at = at.parent
    for at in reversed(untold):
        _stories[at] = _continued(_stories[at.parent], at) if at.parent else _begun(at)
    return _stories[position]


def _begun(start: ShogiPosition) -> _Story:
    """Only a game from the usual start, or from a handicap's, has an opening."""
    usual = start.pieces().items() <= _INITIAL.items()
    nothing = dict.fromkeys(_SIDES, frozenset[str]())
    return _Story(nothing, nothing, not usual or any(map(start.hand, _SIDES)))


def _continued(story: _Story, position: ShogiPosition) -> _Story:
    move, mover = position.move, not position.first_to_move
    if story.over or move is None or move == PASS:
        return story
    if position.ply > _LAST_PLY or any(set(position.hand(side)) - {"P", "B"} for side in _SIDES):
        return story._replace(over=True)
    seen = _SEEN[mover]
    step = f"{move[0] if move[1] == '*' else seen[move[:2]]}-{seen[move[2:4]]}"
    played = story.played | {mover: story.played[mover] | {step}}
    views = {first: _view(position, first) | played[first] for first in _SIDES}
    held = dict(story.openings)
    for rule in _OPENINGS:
        for first in _SIDES if position.ply <= rule.by else ():
            if _arises(rule, views[first], held[first], held[not first]):
                names = {rule.formation.name, *rule.formation.families}
                for side in _SIDES if rule.both else [first]:
                    held[side] = held[side] - rule.replaces | names
    return _Story(held, played, False)


def _arises(rule: _Rule, view: Set[str], own: Set[str], other: Set[str]) -> bool:
    return (
        rule.formation.name not in own
        and rule.after <= own
        and rule.against <= other
        and rule.unless.isdisjoint(own | other if rule.both else own)
        and any(shape.fits(view) for shape in rule.shapes)
    )
