"""The ways to read one mention, given how the earlier ones were read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kibitz.games.expression import WORDS
from kibitz.grounding.ahead import fit_ahead
from kibitz.grounding.context import ILLEGAL, SQUARE, UNPLACED, Context
from kibitz.grounding.language import Mention
from kibitz.grounding.origins import FAR, origins
from kibitz.grounding.slips import intended
from kibitz.grounding.tree import Node

_LOOK_AHEAD = 6
_ALTERNATIVE = {"sibling", "beside latest head"}
_PASSING = {"threat", "next, passing"}
# Where each cue points. Obeying a cue has one weight for all of them, which a rare cue could
# not earn alone; the weights of relation and cue together then correct it.
_POINTS_TO = {
    "adjacent": {"next"},
    "again": {"next, passing", "next"},
    "labelled": {"same branch"},
    "numbered": {"number fits"},
    "instead": {"game -1", "sibling"},
    "would": {"game -1", "next"},
    "replaced": {"played", "restated"},
    "or": _ALTERNATIVE,
    "reply": {"next"},
    "contrast": {"beside condition"},
    "repeat": {"restated"},
    "resumed": {"after newest", "restated"},
    "comma": {"next", "sibling"},
    "follows": {"next", "next, passing"},
    "then": {"next", "after newest"},
    "against": {"next", "game +0"},
    "plan": {"next, passing", "next", "after recapture"},
    "threat": {*_PASSING, "after head, passing"},
    "aim": {*_PASSING, "old threat"},
    "hasty": {"game -1", "sibling"},
    "prevented": {"old threat"},
    "here": {"game +0", "threat"},
    "actual": {"played"},
    "done": {"played"},
    "square": {SQUARE},
    "article": {SQUARE},
    "piece": {SQUARE},
    "elsewhere": {UNPLACED},
}


@dataclass(slots=True)
class Option:
    """A reading. Its relations are weighed against each cue; its facts stand alone."""

    reading: Node | str
    relations: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    meant: Node | None = None  # by an illegal move


@dataclass(frozen=True, slots=True)
class Choice:
    cues: list[str]
    options: list[Option]


def choice_at(
    game: Sequence[Node], ply: int, mentions: Sequence[Mention], at: int, context: Context
) -> Choice:
    """The readings of `mentions[at]`, in a comment made after `ply` half-moves."""
    mention, ahead = mentions[at], mentions[at + 1 : at + 1 + _LOOK_AHEAD]
    expression = mention.expression
    if not mention.is_move:
        return Choice([], [Option(SQUARE)])
    if plain := _plain_continuation(mention, context):
        return Choice([], [Option(plain)])
    if mention.gap == "adjacent" and expression.number is None and _astray(context):
        return Choice([], [Option(UNPLACED)])
    cues = list(_cues(mention, context))
    related = origins(game, ply, mention, context)
    if expression.form == WORDS:
        return Choice(cues, _worded(related, game[ply], mention, ahead, context))
    options = [
        _placed(node, relations, game[ply], mention, ahead, context)
        for origin, relations in related.items()
        for node in origin.after(expression)
        if node.played or relations != [FAR]
    ]
    options.append(Option(UNPLACED, [UNPLACED]))
    if expression.form != "move" and expression.number is None:
        options.append(Option(SQUARE, [SQUARE], [_standing(game[ply], mention, context)]))
    unmet = set()
    for cue in _POINTS_TO.keys() & cues:
        obeying = [o for o in options if not _POINTS_TO[cue].isdisjoint((*o.relations, *o.facts))]
        for option in obeying:
            option.facts.append(f"obeys {cue}")
        if not obeying:
            unmet.add(cue)
    options.append(_illegal(unmet, related, mention, ahead, context))
    return Choice(cues, options)


def _worded(
    related: dict[Node, list[str]],
    here: Node,
    mention: Mention,
    ahead: Sequence[Mention],
    context: Context,
) -> list[Option]:
    """Words name a move where just one fits, or one that was played or is already named."""
    options, doubts = [], set()
    for origin, relations in related.items():
        moves = mention.expression.moves(origin.position)
        known = {
            node.move for node in (*context.named, *origin.played_child()) if node.parent is origin
        }
        if len(moves) > 1:
            doubts |= {f"several fit: {relation}" for relation in relations}
        options += [
            _placed(origin.child(move), relations, here, mention, ahead, context)
            for move in moves
            if len(moves) == 1 or move in known
        ]
    return [*options, Option(UNPLACED, [UNPLACED], sorted(doubts))]


def _cues(mention: Mention, context: Context) -> Iterator[str]:
    yield from ("always", mention.gap, f"form {mention.expression.form}", *mention.cues)
    if mention.expression.number is not None:
        yield "numbered"
    if context.branch_before(mention.label):
        yield "labelled"
    if mention.expression.text in context.spelt:
        yield "repeat"
    if "if" in mention.cues and context.conditions and mention.gap in ("clause", "sentence"):
        yield "contrast"
    if mention.brackets:
        yield f"bracket {mention.brackets[-1]}"
    if context.lost:
        yield f"{context.lost} {'just' if mention.gap in ('adjacent', 'phrase') else 'lately'}"
    elif context.last and context.last.played:
        yield "after a played move"


def _astray(context: Context) -> bool:
    """Whether the line in hand has gone on past a slip."""
    last = context.last
    guessed = last and not last.played and (last in context.guesses or context.rests_on_guess(last))
    return context.lost == ILLEGAL or bool(guessed)


def _plain_continuation(mention: Mention, context: Context) -> Node | None:
    """The next move of an unbroken line needs no weighing."""
    if not mention.in_line or context.lost or not context.last:
        return None
    origin = context.last.passed() if mention.gap == "again" else context.last
    if not origin or mention.expression.number not in (None, origin.position.number):
        return None
    nodes = origin.after(mention.expression)
    return nodes[0] if len(nodes) == 1 else None


def _placed(
    node: Node,
    relations: list[str],
    here: Node,
    mention: Mention,
    ahead: Sequence[Mention],
    context: Context,
) -> Option:
    assert node.parent
    expression, before = mention.expression, node.parent.position
    relations = [*relations, *(["played", _when(node.ply - here.ply)] if node.played else [])]
    if node in context.named:
        relations.append("restated")
    facts = [*expression.marks(before, node.position), *dict.fromkeys(fit_ahead(node, ahead))]
    if expression.number is not None:
        off = min(abs(expression.number - before.number), 2)
        facts.append(("number fits", "number off by one", "number off")[off])
    if expression.first not in (None, before.first_to_move):
        facts.append("against the dot" if expression.first else "against the dots")
    for side, first in (("white", True), ("black", False)):
        if side in mention.cues:
            facts.append("named side" if before.first_to_move == first else "other side")
    facts += _links(node, here, context)
    if "by number" in relations and not node.played and abs(node.ply - here.ply) > 8:
        facts.append("numbered far back" if node.ply < here.ply else "numbered far ahead")
    if len(expression.moves(before)) > 1:
        facts.append("ambiguous")
    return Option(node, relations, facts)


def _links(node: Node, here: Node, context: Context) -> Iterator[str]:
    """How a move that was not played bears on the move before it, and on the game."""
    parent = node.parent
    if node.played or not parent:
        return
    if (parent.parent if parent.skips else parent) in context.stale and not parent.played:
        yield "from an earlier paragraph"
    if parent.skips and parent.parent:
        if node.move[:2] == parent.parent.move[2:4]:
            yield "same piece again"
        if node.position.in_check or parent.position.is_capture(node.move):
            yield "forcing threat"
        if node.position.in_check and not node.position.legal_moves():
            yield "mate threat"
    elif node.move[2:4] == parent.move[2:4]:
        yield "takes the last mover"
    if parent is here.parent and node.move[:2] == here.move[:2]:
        yield "same piece elsewhere"
    if any(node.move == named.move and node is not named for named in context.named):
        yield "named elsewhere"


def _when(offset: int) -> str:
    """When a move of the game was played, counted from the commented move."""
    if -1 <= offset <= 1:
        return ("played before", "played now", "played next")[offset + 1]
    distance = "" if abs(offset) <= 8 else " long"
    return f"played{distance} {'ago' if offset < 0 else 'later'}"


def _standing(here: Node, mention: Mention, context: Context) -> str:
    """Whether a token such as `Rc8` names a piece that stands on that square."""
    nodes = (here, context.last or here, here.parent or here)
    stands = any(mention.expression.stands(node.position) for node in nodes)
    return f"{mention.expression.form} {'stands there' if stands else 'is absent'}"


def _illegal(
    unmet: set[str],
    related: dict[Node, list[str]],
    mention: Mention,
    ahead: Sequence[Mention],
    context: Context,
) -> Option:
    """A slip is likely where a cue points to a position in which the move cannot be played."""
    number, first = mention.expression.number, mention.expression.first
    pointed = {relation for cue in unmet for relation in _POINTS_TO[cue]}
    if number is not None:
        places = [origin for origin in related if origin.position.number == number]
        places.sort(key=lambda o: (o is not context.last, o.position.first_to_move != first))
        places = places[:1]
    elif "adjacent" in unmet and context.last:
        places = [context.last]
    else:
        places = [origin for origin, its in related.items() if not pointed.isdisjoint(its)]
    if not places or context.lost or any(place.after(mention.expression) for place in places):
        return Option(ILLEGAL, [ILLEGAL], ["no place for a slip"])
    meant = intended(places, mention, ahead)
    facts = ["slip where a cue points", *(["line goes on"] if _resumes(meant, ahead) else [])]
    return Option(ILLEGAL, [ILLEGAL], facts, meant)


def _resumes(meant: Node | None, ahead: Sequence[Mention]) -> bool:
    return meant is not None and "line goes on" in fit_ahead(meant, ahead)
