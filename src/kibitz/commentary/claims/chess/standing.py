"""The state of the board: material, pawn structure and files."""

import re
from collections.abc import Iterator
from dataclasses import replace

import chess
from chess import scan_forward

from kibitz.commentary.claims.chess.judge import Rule, Said, Statement, reads
from kibitz.commentary.claims.chess.prose import SIDE
from kibitz.commentary.claims.chess.scene import Step
from kibitz.commentary.claims.chess.things import (
    ANY,
    Thing,
    listed,
    pawns_that_are,
    side_name,
    side_of,
)
from kibitz.commentary.claims.claim import Claim

RULES: list[Rule] = []
_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "couple": 2}
_COUNT = r"(?:(?:\d\d?|one|two|three|four|five|six|a_couple(?:_of)?)_)?"
_AMOUNT = rf"(?P<amount>{_COUNT}(?:(?P<unit>@+)|points?)|(?:the|an)_exchange|(?:in_)?material)"
_STRUCTURE = ("passed", "doubled", "isolated")


def _more(board: chess.Board, side: chess.Color, *kinds: chess.PieceType) -> int:
    return sum(
        board.pieces_mask(kind, side).bit_count() - board.pieces_mask(kind, not side).bit_count()
        for kind in kinds
    )


def _lead(board: chess.Board, side: chess.Color) -> int:
    return sum(value * _more(board, side, kind) for kind, value in _VALUES.items())


def _balance(step: Step) -> str:
    extras = {
        side: ", ".join(
            f"{count} {chess.piece_name(kind)}{'s' * (count > 1)}"
            for kind in _VALUES
            if (count := _more(step.after, side, kind)) > 0
        )
        for side in chess.COLORS
    }
    has = [f"{side_name(side)} has {extra} more" for side, extra in extras.items() if extra]
    return f"after {step.name}, {' and '.join(has) or 'material is level'}"


@reads(
    RULES,
    rf"(?P<way>up|down|ahead|behind)(?:_by)?_{_AMOUNT}(?!_(?:to|on_the|file)\b)",
    rf"{_AMOUNT}_(?P<way>up|down|ahead|behind|advantage|lead|deficit|to_the_good)(?!_(?:to|the|[@\#]))",
)
def _material(said: Said) -> Iterator[Statement]:
    unit, words = said.thing("unit"), said.prose.lower[slice(*said.found.span("amount"))]
    linked = re.search(
        r"""(?:\b(?:is|am|are|i'm|im|he's|was|be|being|now|still|already|go(?:es)?|went|has|have
        |with|me|him|white|black|only|just|remains?)|^\W*|,)[ ]*(?:a[ ])?$""", said.before, re.X
    )  # fmt: skip
    if " in development" in said.prose.lower or said.scene.ply < 4:
        return
    if not linked or (unit and (unit.definite or unit.place or unit.kind == chess.KING)):
        return
    count = next(
        (int(_COUNTS.get(w) or w) for w in words.split() if w in _COUNTS or w.isdigit()), 0
    )
    vague = "material" in words or (not count and words.endswith("s"))
    count = count or 1
    owners = re.findall(rf"\b({SIDE}|me|him)\b", said.before, re.VERBOSE)
    owner = side_of(owners[-1], said.prose.writer) if owners else None
    ahead = said["way"] not in ("down", "behind", "deficit")
    leaders = chess.COLORS if owner is None else [owner == ahead]
    minors = (chess.KNIGHT, chess.BISHOP)
    compound = re.match(r"[ ,]*(?:and|for|plus|but|\+)", said.prose.masked[said.found.end() :])

    def leads(board: chess.Board, side: chess.Color, loosely: bool) -> bool:
        lead = _lead(board, side)
        if vague:
            return lead > 0
        if "exchange" in words:
            return _more(board, side, chess.ROOK) > 0 and (
                loosely or _more(board, side, *minors) < 0
            )
        if not unit:
            return abs(lead - count) <= loosely
        if unit.kind == chess.PAWN:
            extra = _more(board, side, chess.PAWN)
            counted = count == extra and (lead > 0 or loosely)
            return count == lead or counted or bool(loosely and compound and lead > count)
        if not unit.kind:
            pieces = _more(board, side, *minors, chess.ROOK, chess.QUEEN)
            return pieces == count or (loosely and (pieces > count or lead >= 3 * count))
        worth = _VALUES[unit.kind] * count
        by_value = loosely and unit.kind not in minors and abs(lead - worth) <= 1
        return (
            _more(board, side, unit.kind) >= count and (lead > 0 or (loosely and bool(compound)))
        ) or by_value

    def holds(step: Step) -> bool:
        return any(leads(step.after, side, False) for side in leaders)

    def nearly(step: Step) -> bool:
        return any(leads(step.after, side, True) for side in leaders)

    def content(step: Step) -> tuple[str, ...]:
        side = leaders[0] if owner is not None else _lead(step.after, chess.WHITE) >= 0
        return (chess.COLOR_NAMES[side],)

    yield Statement("material", content, holds, _balance, nearly, 1, 2, False, False, True)


@reads(RULES, r"(?P<extra>@+)")
def _extra(said: Said) -> Iterator[Statement]:
    extra = said.thing("extra") or ANY
    if "extra" not in extra.adjectives or extra.kind == chess.KING:
        return
    kinds = [extra.kind] if extra.kind else [chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN]
    sides = chess.COLORS if extra.colour is None else [extra.colour]

    def holds(step: Step) -> bool:
        return any(_more(step.after, side, *kinds) > 0 for side in sides)

    def nearly(step: Step) -> bool:
        """A pawn may be extra on one wing, and a piece in one attack."""
        counted = re.search(r"\b(?:ha(?:s|ve)|on to|keep\w*) +$", said.before) or extra.definite
        return not counted or bool(re.search("side|cent|wing", said.prose.lower))

    yield Statement("material", (extra.name,), holds, _balance, nearly, 3, 4, False, False, True)


@reads(
    RULES,
    r"""material_(?:is|stays|remains)_(?:now_|still_|again_)?(?:even|equal|level|balanced)
    |(?:even|equal|level)_(?:(?:in|on)_)?material""",
)
def _level(said: Said) -> Iterator[Statement]:
    def holds(step: Step) -> bool:
        return _lead(step.after, chess.WHITE) == 0

    def nearly(step: Step) -> bool:
        return abs(_lead(step.after, chess.WHITE)) == 1 and bool(_more(step.after, True, 4, 5))

    yield Statement("material", ("level",), holds, _balance, nearly, 1, 2, False, False, True)


@reads(
    RULES,
    r"(?P<pawn>@+)(?:_(?:is|are)_(?:now_)?(?P<quality>passed|doubled|isolated))?",
    r"(?P<quality>doubl|isolat)(?:es?|ed|ing)(?:_up)?_(?P<pawn>@+)",
)
def _structure(said: Said) -> Iterator[Statement]:
    pawn = said.thing("pawn") or ANY
    if pawn.kind != chess.PAWN:
        return
    has = re.search(rf"\b({SIDE})[ ](?:now[ ])?(?:has|have|gets?)[ ]+$", said.before, re.VERBOSE)
    if has and pawn.colour is None:
        pawn = replace(pawn, colour=side_of(has[1], said.prose.writer))
    for quality in _STRUCTURE:
        if quality in pawn.adjectives or (said["quality"] and quality.startswith(said["quality"])):

            def holds(step: Step, quality: str = quality) -> bool:
                return bool(pawns_that_are(step.after, quality) & pawn.on(step.after))

            def why(step: Step, quality: str = quality) -> str:
                squares = map(chess.square_name, scan_forward(pawns_that_are(step.after, quality)))
                return f"the {quality} pawns after {step.name}: {', '.join(squares) or 'none'}"

            sure = pawn.definite or has or said["quality"] or said.frame.direct
            ahead = 4 if sure else 16
            yield Statement(
                "structure", (quality,), holds, why, None, 2, ahead, not sure, False, True
            )


@reads(
    RULES,
    r"""(?:(?:half|semi)[ -]?)?open(?:s|ed|ing)?(?:_up)?_(?:the_|my_|his_)?
    ['"]?(?P<file>[a-h])['"]?[ -]+file""",
    r"""(?:control(?:s|ling)?(?:_of)?|seiz\w+|occup\w+|tak\w+|to|on|down|along)
    _(?:the_|(?!a_))(?P<on>[a-h])[ -]+file""",
)
def _file(said: Said) -> Iterator[Statement]:
    letter = said["file"] or said["on"]
    file = chess.BB_FILES[chess.FILE_NAMES.index(letter)]
    if said["file"] == "a" and re.search(r"(?:s|ing|up|open) a file", said.found[0]):
        return

    def holds(step: Step) -> bool:
        board = step.after
        if said["on"]:
            return bool(file & (board.rooks | board.queens | step.landed))
        return not all(board.pieces_mask(chess.PAWN, side) & file for side in chess.COLORS)

    def why(step: Step) -> str:
        return f"after {step.name}, the {letter}-file holds {listed(step.after, file)}"

    if said["file"] or not said.found[0].startswith("on") or "@" not in said.before:
        loose = said.found[0].startswith(("on ", "to ")) and not re.search("press|@", said.before)
        nearly = (lambda _: True) if loose else None
        yield Statement("file", (letter,), holds, why, nearly, 1, 3, True, False, True)


@reads(RULES, r"(?P<one>[a-h][1-8]|\#\#)[ ]?(?:-|to|/)[ ]?(?P<two>[a-h][1-8]|\#\#)_diagonal")
def _diagonal(said: Said) -> Iterator[Claim]:
    one, two = (said.prose.lower[slice(*said.found.span(end))] for end in ("one", "two"))
    if abs(ord(one[0]) - ord(two[0])) != abs(int(one[1]) - int(two[1])):
        yield said.claim("diagonal", (one, two), "false", f"{one} and {two} share no diagonal")


@reads(RULES, r"doubl(?:es?|ed|ing)(?:_up)?_(?P<rooks>@+)(?:_on_the_(?P<file>[a-h])[ -]+file)?")
def _battery(said: Said) -> Iterator[Statement]:
    rooks: Thing = said.thing("rooks") or ANY
    lines = [*chess.BB_FILES, *chess.BB_RANKS]
    if said["file"]:
        lines = [chess.BB_FILES[chess.FILE_NAMES.index(said["file"])]]

    def holds(step: Step) -> bool:
        pairs = (rooks.on(step.after, side) for side in chess.COLORS)
        return any((pair & line).bit_count() > 1 for pair in pairs for line in lines)

    def why(step: Step) -> str:
        return f"after {step.name}, there are {listed(step.after, step.after.rooks)}"

    if rooks.kind == chess.ROOK:
        yield Statement("battery", (), holds, why, ahead=3, planned=False, lasting=True)


@reads(RULES, r"(?:has|have|keeps?|gets?|gains?)_(?:(?P<noun>@+)_pair|the_pair_of_(?P<many>@+))")
def _bishop_pair(said: Said) -> Iterator[Statement]:
    def holds(step: Step) -> bool:
        sides = filter(said.acts, chess.COLORS)
        return any(len(step.after.pieces(chess.BISHOP, side)) > 1 for side in sides)

    def why(step: Step) -> str:
        return f"the bishops after {step.name}: {listed(step.after, step.after.bishops)}"

    if (said.thing("noun") or said.thing("many") or ANY).kind == chess.BISHOP:
        yield Statement("bishop pair", (), holds, why, planned=False, lasting=True)
