"""The ways to read one mention, given how the earlier ones were read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kibitz.games.expression import WORDS
from kibitz.grounding.ahead import fit_ahead
from kibitz.grounding.context import ILLEGAL, SQUARE, UNPLACED, Context
from kibitz.grounding.facts import Option, placed, standing
from kibitz.grounding.language import Mention
from kibitz.grounding.origins import FAR, origins
from kibitz.grounding.slips import intended
from kibitz.grounding.tree import Node

_LOOK_AHEAD = 6
_ALTERNATIVE = {"sibling", "beside latest head"}
_ONWARD = {"next", "next, passing", "after recapture"}
_NEAR = {"next", "game +0", "game -1", "threat"}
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
    if at and mentions[at - 1].expression.end == expression.start:
        # Moves run together are one line, which cannot turn back.
        related = {at: its for at, its in related.items() if not _ONWARD.isdisjoint(its)} or related
    options = [
        placed(node, relations, game[ply], mention, ahead, context)
        for origin, relations in related.items()
        for node in origin.after(expression)
        if node.played or relations != [FAR]
    ]
    in_placed_line = mention.gap == "adjacent" and context.last and not context.lost
    if not in_placed_line or expression.form == "square":  # else it is a move or a slip
        options.append(Option(UNPLACED, [UNPLACED]))
        if expression.form != "move" and expression.number is None:
            options.append(Option(SQUARE, [SQUARE], [standing(game[ply], mention, context)]))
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
    """Words name a move where just one fits, or one that has been played or named."""
    options, doubts = [], set()
    told = {(node.parent, node.move) for node in (*context.named, here, *here.ancestors())}
    for origin, relations in related.items():
        moves = mention.expression.moves(origin.position)
        if len(moves) > 1:
            doubts |= {f"several fit: {relation}" for relation in relations}
        options += [
            placed(origin.child(move), relations, here, mention, ahead, context)
            for move in moves
            if len(moves) == 1 or (origin, move) in told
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
    """Whether the line in hand has no place, or has gone on past a slip."""
    last = context.last
    guessed = last and not last.played and (last in context.guesses or context.rests_on_guess(last))
    return bool(context.lost or guessed)


def _plain_continuation(mention: Mention, context: Context) -> Node | None:
    """The next move of an unbroken line needs no weighing."""
    expression, last = mention.expression, context.last
    if context.lost or not last:
        return None
    if mention.in_line:
        origin = last.passed() if mention.gap == "again" else last
    elif mention.gap == "bracket" and expression.number is not None:
        # As in PGN: a bracket opens an alternative, and the line goes on after it.
        origin = last.parent if mention.brackets.endswith("(") else last
        origin = origin if origin and origin.position.first_to_move == expression.first else None
    else:
        return None
    if not origin or expression.number not in (None, origin.position.number):
        return None
    nodes = origin.after(expression)
    return nodes[0] if len(nodes) == 1 else None


def _illegal(
    unmet: set[str],
    related: dict[Node, list[str]],
    mention: Mention,
    ahead: Sequence[Mention],
    context: Context,
) -> Option:
    """A slip is likely where a cue points to a position in which the move cannot be played."""
    expression = mention.expression
    pointed = {relation for cue in unmet for relation in _POINTS_TO[cue]}
    places = [origin for origin, its in related.items() if not pointed.isdisjoint(its)]
    kind = "slip where a cue points"
    if "adjacent" in unmet and context.last and expression.number is None:
        places, kind = [context.last], "slip in a line"
    elif expression.number is not None:
        numbered = [origin for origin in related if origin.position.number == expression.number]
        numbered.sort(
            key=lambda at: (at.position.first_to_move != expression.first, at is not context.last)
        )
        places, kind = numbered[:1], "numbered slip"
    if not places or context.lost or any(place.after(expression) for place in places):
        places = [at for at, its in related.items() if not _NEAR.isdisjoint(its)]
        places, kind = [at for at in places if not at.after(expression)], "no place for a slip"
    meant = intended(places, mention, ahead)
    facts = [kind, *(["a slip away"] if meant else [])]
    if meant and "line goes on" in fit_ahead(meant, ahead):
        facts.append("mended line goes on")
    if meant and meant.played:
        facts.append("a slip from the game")
    return Option(ILLEGAL, [ILLEGAL], facts, meant)
