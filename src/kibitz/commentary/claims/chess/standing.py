"""The state of the board: where pieces stand, material, pawn structure and files."""

import re
from collections.abc import Iterator
from dataclasses import replace

import chess
from chess import scan_forward

from kibitz.commentary.claims.chess.judge import Rule, Said, Statement, reads
from kibitz.commentary.claims.chess.prose import SIDE, Mood
from kibitz.commentary.claims.chess.scene import Step
from kibitz.commentary.claims.chess.things import ANY, Thing, listed, side_name, side_of
from kibitz.commentary.claims.claim import Claim

RULES: list[Rule] = []
_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "couple": 2}
_COUNT = r"(?:(?:\d\d?|one|two|three|four|five|six|a_couple(?:_of)?)_)?"
_AMOUNT = rf"(?P<amount>{_COUNT}(?:(?P<unit>@+)|points?)|(?:the|an)_exchange|(?:in_)?material)"
_STRUCTURE = ("passed", "doubled", "isolated")


@reads(RULES, r"(?P<thing>@+)")
def _piece(said: Said) -> Iterator[Claim]:
    """A definite piece has to exist, even in a sentence that only supposes something of it."""
    thing, scene = said.thing("thing"), said.scene
    if not thing or not thing.kind:
        return
    words = said.prose.lower[slice(*said.found.span())]
    narrowed = thing.where != chess.BB_ALL
    if not narrowed and not (thing.definite and thing.kind not in (chess.PAWN, chess.KING)):
        return
    content, board = (thing.name, thing.place), scene.last.after
    if thing.on(board) or thing.on(scene.last.before):
        if len(thing.place) == 2:
            where = board if thing.on(board) else scene.last.before
            why = f"{listed(where, thing.on(where))} is there"
            yield said.claim("piece", content, "true", why)
        return
    fact = said.frame.mood is Mood.FACT and not said.frame.moves
    # "A knight on d5 would be strong" and "put my knight on d5" name where it may go.
    goal = re.search(r" (?:on|at|in) ", words) and (
        not thing.definite
        or said.frame.mood is Mood.SUPPOSED
        or re.search(r"put|bring|sac|plac|get|post|plant|want|ha[sv]|with|like|land", said.before)
    )
    gone = re.search(r"gone|absen|lost|los[es]|trad|exchang|without|\bno\b", said.prose.lower)
    back = scene.ply if not narrowed or gone or said.frame.mood is Mood.PAST else min(scene.span, 6)
    steps = [*scene.earlier(back + 1), *scene.later(2 if fact else 12)]
    steps += [Step.to(node) for m in said.prose.moves.values() if (node := scene.node(m))]
    named = thing.place and any(thing.place in m.text for m in said.prose.moves.values())
    if named or (goal and not thing.definite) or any(thing.on(step.after) for step in steps):
        return
    if not narrowed and re.search(r"promot|queening|new", said.prose.lower):
        return
    if not narrowed and thing.kind == chess.QUEEN:
        return  # a pawn may become one
    if goal or said.frame.mood is Mood.SUPPOSED:
        near = (*scene.last.replies(), *scene.last.threats())
        if (goal and not fact) or any(thing.on(step.after) for step in near):
            return
    if len(thing.place) == 2:
        piece = board.piece_at(chess.parse_square(thing.place))
        holder = (
            piece and f"a {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"
        )
        why = f"{thing.place} holds {holder or 'nothing'}"
    else:
        why = f"there is no such {thing.name} on the board"
    yield said.claim("piece", content, "false", why)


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

    yield Statement("material", content, holds, _balance, nearly, 2, 3, False, False, True)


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


def _pawns(board: chess.Board, quality: str) -> chess.Bitboard:
    found = 0
    for at in scan_forward(board.pawns):
        side, file, rank = bool(board.color_at(at)), at & 7, at >> 3
        own = board.pieces_mask(chess.PAWN, side) & ~(1 << at)
        beside = sum(chess.BB_FILES[f] for f in (file - 1, file + 1) if 0 <= f < 8)
        front = sum(chess.BB_RANKS[rank + 1 :] if side else chess.BB_RANKS[:rank])
        blockers = board.pieces_mask(chess.PAWN, not side) & front & (beside | chess.BB_FILES[file])
        is_so = {
            "passed": not blockers,
            "doubled": bool(own & chess.BB_FILES[file]),
            "isolated": not own & beside,
        }
        found |= is_so[quality] << at
    return found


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
                return bool(_pawns(step.after, quality) & pawn.on(step.after))

            def why(step: Step, quality: str = quality) -> str:
                squares = map(chess.square_name, scan_forward(_pawns(step.after, quality)))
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
    r"(?:control(?:s|ling)?(?:_of)?|seiz\w+|occup\w+|tak\w+|to|on)_the_(?P<on>[a-h])[ -]+file",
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
        nearly = (lambda _: True) if said.found[0].startswith(("on ", "to ")) else None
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
