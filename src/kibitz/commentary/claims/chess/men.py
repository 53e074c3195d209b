"""Which pieces are on the board, and where. A piece that is named has to exist, in any mood."""

import re
from collections.abc import Iterator

import chess

from kibitz.commentary.claims.chess.judge import Rule, Said, Statement, Test, reads
from kibitz.commentary.claims.chess.prose import Mood
from kibitz.commentary.claims.chess.scene import Step
from kibitz.commentary.claims.chess.things import ANY, Thing, listed, pawns_that_are, region_of
from kibitz.commentary.claims.claim import Claim

RULES: list[Rule] = []
_GONE = re.compile(
    r"""gone|absen|lost|los[es]|trad|exchang|without|\bno\b|sac|miss|\bwon\b|took|gave|back|swap
    |blunder|compensat|\b(?:down|up|for|had|was|were|earlier|ago|game|captured|taken|off)\b""",
    re.VERBOSE,
)
_PUTTING = re.compile(
    r"""(?:put|bring|sac|plac|get|post|plant|want|like|land|establish|install|position|park|stick
    |check|prevent|with)\w*[ ]+(?:\w+[ ]+)?$""",
    re.VERBOSE,
)


@reads(RULES, r"(?P<thing>@+)")
def _piece(said: Said) -> Iterator[Claim]:
    thing, scene = said.thing("thing"), said.scene
    if not thing or not thing.kind:
        return
    narrowed = thing.where != chess.BB_ALL
    particular = thing.definite or thing.colour is not None or "both" in thing.adjectives
    particular |= "another" in said.prose.lower[slice(*said.found.span())]
    if not narrowed and (thing.kind in (chess.PAWN, chess.KING) or not particular):
        return
    content, board = (thing.name, thing.place), scene.last.after
    for where in (board, scene.last.before):
        if _exists(thing, where):
            if len(thing.place) == 2:
                why = f"{listed(where, thing.on(where))} is there"
                yield said.claim("piece", content, "true", why)
            return
    if _excused(thing, said):
        return
    if len(thing.place) == 2:
        piece = board.piece_at(chess.parse_square(thing.place))
        holder = (
            piece and f"a {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"
        )
        why = f"{thing.place} holds {holder or 'nothing'}"
    elif thing.on(board):
        why = f"there is only {listed(board, thing.on(board))}"
    else:
        why = f"there is no such {thing.name} on the board"
    yield said.claim("piece", content, "false", why)


def _exists(thing: Thing, board: chess.Board) -> bool:
    several = not thing.place and (thing.plural or "both" in thing.adjectives)
    return thing.on(board).bit_count() > bool(several)


def _excused(thing: Thing, said: Said) -> bool:
    """Whether it was there, will be, or is only wished there."""
    scene, prose, mood = said.scene, said.prose, said.frame.mood
    sentence = prose.lower[slice(*prose.sentence(said.found.start()))]
    fact = mood is Mood.FACT and not said.frame.moves
    # "A knight on d5 would be strong" and "put my knight on d5" name where it may go.
    located = re.search(r" (?:on|at|in) ", prose.lower[slice(*said.found.span())])
    goal = located and (_PUTTING.search(said.before) or (not thing.definite and not fact))
    if (goal and not (fact and thing.definite)) or (
        re.match(r"an? ", prose.lower[said.found.start() :]) and not fact
    ):
        return True
    if re.match(r" +(?:push|advance|break|storm|thrust)", prose.masked[said.found.end() :]):
        return True
    letter = chess.piece_symbol(thing.kind or chess.PAWN).upper()
    bound = (move.text for move in prose.moves.values() if move.text != thing.place)
    if thing.place and any(
        thing.place in move and (move[0] == letter or move[0].islower()) for move in bound
    ):
        return True
    crowned = re.search(r"promot|queening|new|pawn", prose.lower) or scene.ply > 60
    if thing.kind == chess.QUEEN and not thing.place and crowned:
        return True
    past = (
        mood is Mood.PAST
        or (thing.plural and not fact)
        or (len(thing.place) < 2 and _GONE.search(sentence))
    )
    back = scene.ply if past else len(scene.told) + (1 if thing.place else 3)
    steps = [*scene.earlier(back), *scene.later(2 if fact else 8)]
    steps += [Step.to(node) for move in prose.moves.values() if (node := scene.node(move))]
    if goal or (located and not (fact and thing.definite)):
        steps += [*scene.last.replies(), *scene.last.threats()]
    return any(_exists(thing, step.after) for step in steps)


def _state(kind: str, content: str, holds: Test, pieces: Thing) -> Statement:
    def why(step: Step) -> str:
        return f"after {step.name}, the board has {listed(step.after, pieces.on(step.after))}"

    return Statement(kind, (content,), holds, why, None, 2, 4, False, False, True)


@reads(RULES, r"(?P<one>@+)(?:_(?:and|&|vs?\.?|versus)_(?P<two>@+))?_(?:ending|end[ -]?game)")
def _ending(said: Said) -> Iterator[Statement]:
    for thing in filter(None, (said.thing("one"), said.thing("two"))):
        if thing.kind not in (None, chess.PAWN, chess.KING):
            men = Thing(thing.kind)

            def holds(step: Step, men: Thing = men) -> bool:
                return bool(men.on(step.after))

            yield _state("ending", men.name, holds, men)


@reads(
    RULES,
    r"""(?P<men>@+)_(?:are_)?(?:now_|still_)?(?P<way>off|gone|on(?=_the_board))
    (?!_(?:to|of_[@\#]|the_[^b]))""",
)
def _off_the_board(said: Said) -> Iterator[Statement]:
    men = said.thing("men") or ANY
    if (
        men.kind not in (None, chess.PAWN)
        and men.plural
        and re.search(r"^\W*$|(?:with|now) +$", said.before)
    ):
        on = said["way"] == "on"
        full = 2 if men.kind == chess.QUEEN else 3  # "off" may be said of one pair

        def holds(step: Step) -> bool:
            count = men.on(step.after).bit_count()
            return count > 1 if on else count < full

        yield _state("ending", said["way"], holds, men)


@reads(
    RULES,
    r"(?:connect|link|join|unit)(?:s|es?|ed|ing)?(?:_up)?_(?P<men>@+)",
    r"(?P<men>@+)_are_(?:now_|finally_)?(?:connected|joined|linked)",
)
def _connected(said: Said) -> Iterator[Statement]:
    men = said.thing("men") or ANY

    def holds(step: Step) -> bool:
        pairs = (men.on(step.after, side) for side in chess.COLORS)
        return any(step.after.attacks_mask(chess.lsb(two)) & two for two in pairs if two)

    if men.plural and men.kind not in (None, chess.PAWN):
        yield _state("battery", "connected", holds, men)


@reads(
    RULES,
    r"""(?P<men>@+)_(?:on|in)_the_(?:(?P<wing>king|queen)'?s?[ -]?side
    |(?:open_|half[ -]open_)?(?P<file>[a-h])[ -]file
    |(?P<rank>back|7th|seventh)_(?:rank|row))""",
)
def _region(said: Said) -> Iterator[Statement]:
    men = said.thing("men") or ANY
    region = region_of(said["wing"], said["file"], said["rank"])

    def holds(step: Step) -> bool:
        found = men.on(step.after) & region
        return bool(
            found & pawns_that_are(step.after, "passed") if "passed" in men.adjectives else found
        )

    if (
        men.kind
        and (men.definite or (men.adjectives and men.plural))
        and not _PUTTING.search(said.before.replace("with", ""))
    ):
        yield _state("piece", men.name, holds, men)


@reads(
    RULES,
    r"(?P<man>@+)(?:_(?P<pawnish>majority|structure|storm|chain|formation|islands?))?",
    r"(?P<pawnish>promot(?:es?|ing))_(?P<man>@+)",
)
def _pawns_only(said: Said) -> Iterator[Claim]:
    man = said.thing("man") or ANY
    word = said["pawnish"] or ("passed" if "passed" in man.adjectives else "")
    if word.startswith("promot") and not man.definite:
        return  # "promotes a knight"
    if (
        word
        and man.kind in (chess.KNIGHT, chess.BISHOP, chess.ROOK)
        and "@" not in said.before[-5:]
    ):
        yield said.claim("piece", (man.name, word), "false", f'"{word}" is said only of pawns')


@reads(
    RULES,
    r"""(?P<man>@+)_(?:is|sits|stands|remains)_(?:(?:now|still|very|well|\w+ly)_)*
    (?:(?:placed|posted|safe|strong|powerful|stuck|trapped|sitting)_)?(?:on|at)_(?P<at>\#\#)""",
)
def _stands(said: Said) -> Iterator[Statement]:
    man, at = said.thing("man") or ANY, said.thing("at") or ANY
    if "better" not in said.found[0]:
        yield _state("piece", man.name, lambda step: man.on(step.after) & at.where, Thing(man.kind))


@reads(RULES, r"(?P<man>@+)_(?:is|gets)_(?:now_|\w+ly_)?trapped", r"trap(?:s|ping)_(?P<man>@+)")
def _trapped(said: Said) -> Iterator[Statement]:
    man = said.thing("man") or ANY

    def cramped(step: Step, room: int = 0) -> bool:
        board = step.after
        for at in chess.scan_forward(man.on(board)):
            side = bool(board.color_at(at))
            ways = chess.scan_forward(board.attacks_mask(at) & ~board.occupied_co[side])
            if sum(not board.is_attacked_by(not side, way) for way in ways) <= room:
                return True
        return False

    def why(step: Step) -> str:
        return f"after {step.name}, {'a' if cramped(step) else 'no'} {man.name} lacks a safe square"

    if man.kind not in (None, chess.PAWN, chess.KING):
        yield Statement(
            "trap", (man.name,), cramped, why, lambda step: cramped(step, 2), 1, 2, planned=False
        )
