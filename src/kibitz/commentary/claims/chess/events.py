"""What a move does: which piece goes where, captures, checks, castling and promotion."""

import re
from collections.abc import Iterator
from dataclasses import replace

import chess

from kibitz.commentary.claims.chess.judge import Rule, Said, Statement, reads
from kibitz.commentary.claims.chess.prose import SIDE, Mood
from kibitz.commentary.claims.chess.scene import Step
from kibitz.commentary.claims.chess.things import ANY, Thing, listed, side_name, side_of

RULES: list[Rule] = []
_WAY = r"(?:_(?:back|out|up|over|forward|down|away|again|in|off|ahead|across|home|now))*"
_TO = r"(?:_(?:from_(?P<origin>\#\#)_)?(?:to|on|onto|into|at)_(?:the_)?(?P<to>\#\#))?"
_WITH = r"(?:_with_(?P<piece>@+))?"
_TAKES = r"""(?:(?:re-?)?(?:takes?|took|taking|captur(?:es?|ed|ing))|grab(?:s|bed|bing)?
    |snatch\w*|gobbl\w+|eats?|kill(?:s|ed|ing)?|(?:snap|pick|chop)\w*_(?:up|off)|nab(?:s|bed)?)"""
_TRADES = r"(?:trad(?:es?|ed|ing)|exchang(?:es?|ed|ing)|swap(?:s|ped|ping)?)"
_NOUN_BEFORE = re.compile(r"\b(?:the|a|an|this|that|my|his|her|of|\w+'s)[ ]+$")


def played(step: Step) -> str:
    """The move in full."""
    if not step.move:
        return "no move has been played"
    who, kind = side_name(step.mover), step.before.piece_type_at(step.move.from_square)
    if step.before.is_castling(step.move):
        does = f"castles {_wing(step)}"
    elif step.taken:
        does = f"takes {listed(step.before, step.taken)} with the {chess.piece_name(kind or 1)}"
    else:
        does = f"moves {listed(step.before, step.origin)} to {step.move.uci()[2:4]}"
    return f"in {step.name}, {who} {does}"


def _wing(step: Step) -> str:
    return "kingside" if step.before.is_kingside_castling(step.move) else "queenside"


def _moves(step: Step, piece: Thing) -> bool:
    """A piece may be named by the square that it leaves, or by the one that it reaches."""
    before, after = piece.on(step.before, step.mover), piece.on(step.after, step.mover)
    return bool(before & step.left or after & step.landed)


def _lost(step: Step, victim: Thing) -> chess.Bitboard:
    return victim.on(step.before, not step.mover) & step.taken


def _victim(step: Step) -> tuple[str, ...]:
    kinds = (step.before.piece_type_at(at) for at in chess.scan_forward(step.taken))
    return tuple(chess.piece_name(kind) for kind in kinds if kind)


@reads(
    RULES,
    rf"""(?P<verb>mov(?:es?|ed|ing)|bring(?:s|ing)?|brought|(?:re)?develop(?:e?s|e|p?ed|p?ing)?
    |push(?:e[sd]|ing)?|advanc(?:es?|ed|ing)|retreat(?:s|ed|ing)?|put(?:s|ting)?|plac(?:es?|ed|ing)
    |(?:re)?position(?:s|ed|ing)|centrali[sz](?:es?|ed|ing)|activat(?:es?|ed|ing)|slid(?:es?|ing)
    |pull(?:s|ed|ing)?|withdr[ae]w(?:s|ing)?|swing(?:s|ing)?|play(?:s|ed|ing)?|post(?:s|ed|ing)
    |fianch?ett?o(?:e?s|ed|ing)?|redeploy\w*|deploy\w*|lift(?:s|ing)|shift(?:s|ed|ing)?
    |relocat\w+|get(?:s|ting)?(?=_@+_(?:out|to|off|into|away)))
    {_WAY}_(?:with_)?(?P<piece>@+){_WAY}{_TO}""",
    rf"""(?P<piece>@+)_(?:(?:now|then|also|\w+ly)_)?(?P<verb>moves|moved|goes|went|comes|came
    |retreat(?:s|ed)?|advanc(?:es|ed)|jumps|hops|steps|slides|returns|develops|runs|flees|escapes
    |lands|swings|drops|withdraws|marches|push(?:es)?){_WAY}{_TO}""",
    rf"(?P<piece>@+){_WAY}_to_(?P<to>\#\#)",
    r"(?<=this[ ])(?P<piece>@+)_move|(?P<this>@+)_(?:move|advance|development)",
)
def _move(said: Said) -> Iterator[Statement]:
    piece, to, origin = said.thing("piece") or said.thing("this"), said.thing("to"), said["origin"]
    leads = said.found[0].startswith("@")
    if not piece or (leads and re.search(r"[a-z@]{2}[ ]+$", said.before) and not said["verb"]):
        return
    if said["this"] and not said.prose.lower.startswith("this", said.found.start()):
        return
    if not leads and _NOUN_BEFORE.search(said.before.replace("this ", "")):
        return
    start = said.thing("origin") if origin else None

    def there(step: Step) -> bool:
        left = not start or bool(start.where & step.left)
        return left and (not to or bool(to.where & step.landed)) and _moves(step, piece)

    def holds(step: Step) -> bool:
        return (leads or said.acts(step.mover)) and there(step)

    def nearly(step: Step) -> bool:
        """To drive a piece away, or to let it out, is also to "push" or "develop" it."""
        if to:
            return bool(piece.on(step.after) & to.where) and said.frame.side is None
        if said["verb"].startswith("push") and piece.kind != chess.PAWN:
            return True
        frees = said["verb"].startswith(("activ", "develop", "get", "bring"))
        return frees and said.acts(step.mover) and any(
            step.after.attacks_mask(at) & ~step.before.attacks_mask(at)
            for at in chess.scan_forward(piece.on(step.after, step.mover))
        )

    far = 4 if piece.plural else 1
    ahead = 7 if said["verb"].startswith("fian") else far
    yield Statement("move", (piece.name,), holds, played, nearly, far, ahead, planned=False)
    if to and any(map(holds, said.scene.told)):
        yield Statement("square", (to.name,), holds, played, planned=False)


@reads(
    RULES,
    rf"""(?P<side>{SIDE})_(?:now_|then_|\w+ly_)?(?:plays|responds|replies|answers|decides|opts
    |chooses|continues|develops|retreats|moves|pushes|advances|defends|blocks|attacks|opens
    |counters|offers|accepts|declines|brings|prepares|tries|begins|starts)""",
)
def _turn(said: Said) -> Iterator[Statement]:
    side = side_of(said["side"], None)
    if side is not None and said.found.start() < 6 and said.frame.mood is Mood.FACT:
        name = (chess.COLOR_NAMES[side],)
        yield Statement("side", name, lambda step: step.mover == side, played, None, 0, 0)


@reads(
    RULES,
    rf"""{_TAKES}(?:_(?:back|out|off))?
    (?:_(?P<victim>@+)(?!_(?:to|out|away|off_(?:the|of)_[a-gi-z]|from|for_a_walk)\b)
      |_(?:on_|at_)?(?P<square>\#\#)(?!_(?:away|square|from))|_it(?=_with)|(?=_with_@)
      |(?=[ ]*(?:[.,!]|$))|(?<=back))(?:_back)?{_WITH}""",
    rf"""(?P<victim>@+)_(?:is|gets|was|has_been)_(?:\w+ly_|now_)?(?:taken|captured)
    (?:_(?:by|with)_(?P<piece>@+))?""",
)
def _capture(said: Said) -> Iterator[Statement]:
    victim, piece = said.thing("victim") or said.thing("square"), said.thing("piece")
    passive = said.found[0].startswith("@")
    piece = piece or (None if passive else said.frame.piece)
    if _NOUN_BEFORE.search(said.before.replace("this ", "")):
        return
    if not (victim or piece or re.search("capt|takes|back", said.found[0])):
        return
    target = victim or ANY

    def holds(step: Step) -> bool:
        there = target.where & step.landed if target.is_square else _lost(step, target)
        by = not piece or _moves(step, piece)
        return bool(step.taken and there and by) and (passive or said.acts(step.mover))

    def nearly(step: Step) -> bool:
        """To take a square is to occupy it, or to watch it."""
        if not target.is_square or "on" in said.found[0]:
            return False
        return step.after.is_attacked_by(step.mover, chess.lsb(target.where)) or bool(
            target.where & step.landed
        )

    able = bool(victim and re.search(r"\b(?:can|must) +(?:\w+ )?$", said.before))
    content = (target.name,) if target.kind else _victim
    far = 5 if target.plural or re.search("took|ed\\b", said.found[0]) else 1
    yield Statement("capture", content, holds, played, nearly, far, planned=able)
    if piece and any(map(holds, said.scene.told)):
        yield Statement("move", (piece.name,), holds, played, planned=False)


@reads(
    RULES,
    r"""(?P<wins>win(?:s|ning)?|won|gain(?:s|ed|ing)?|regain\w*|recover\w*|net(?:s|ting))
    (?:_back)?_(?P<victim>@+)""",
    r"""(?:loo?s(?:es?|ing)|lost|drop(?:s|ped|ping)|sac(?:rific(?:es?|ed|ing)|s|k?ed|k?ing)?
    |(?:giv(?:es?|ing)|gave)_(?:up|away)|blunder(?:s|ed|ing)|hangs|hung|costs?(?:_me|_him)?)
    _(?P<victim>@+)(?!_(?:to_\#|back))""",
    r"(?P<victim>@+)_(?:sac|sacrifice|falls|is_lost|is_sacrificed)",
    r"(?:loss|sacrifice)_of_(?P<victim>@+)",
)
def _material_changes_hands(said: Said) -> Iterator[Statement]:
    victim = said.thing("victim")
    if not victim or victim.kind == chess.KING or said.scene.ply < 3:
        return
    passive = said.found[0].startswith("@") or "_of" in said.found[0].replace(" ", "_")
    passive |= said.found[0].startswith("cost")

    def holds(step: Step) -> bool:
        taker = step.mover if said["wins"] else not step.mover
        return bool(_lost(step, victim)) and (passive or said.acts(taker))

    def why(step: Step) -> str:
        return f"{played(step)}, and no such {victim.name} is about to be taken"

    def nearly(step: Step) -> bool:
        """With the engine's best play, where there is one; else any line that is named."""
        scene = said.scene
        if not scene.engine or said.frame.moves:
            return bool(said.frame.moves) and step is not scene.last
        node = scene.game[scene.ply]
        if node.position.flaw():
            return True
        line = scene.engine.search(node.position).line
        return any(holds(Step.to(node := node.child(move))) for move in line)

    statement = Statement("capture", (victim.name,), holds, why, None, 4, 8, True, False)
    seen = (*said.scene.told, *said.scene.later(8))
    yield statement if any(map(holds, seen)) else replace(statement, nearly=nearly)


@reads(
    RULES,
    rf"{_TRADES}(?:_(?:off|of))?_(?P<one>@+)(?:_off)?(?:_(?:for|with)_(?P<other>@+))?",
    rf"(?:(?P<other>@+)_for_)?(?P<one>@+)_(?:trade|exchange|swap)(?!_(?:off?_)?@)",
    r"(?P<one>@+)_(?:are|come|get|go)_(?:now_)?(?:traded|exchanged|off|swapped)",
)
def _trade(said: Said) -> Iterator[Statement]:
    for thing in filter(None, (said.thing("one"), said.thing("other"))):
        if thing.kind:
            anyones = replace(thing, colour=None, where=chess.BB_ALL)

            def holds(step: Step, victim: Thing = anyones) -> bool:
                return bool(_lost(step, victim))

            def why(step: Step, name: str = thing.name) -> str:
                return f"{played(step)}, and no {name} is traded"

            fact = Statement("trade", (thing.name,), holds, why, None, 3, 3, True, False)
            if any(map(holds, said.scene.told)):
                fact = replace(fact, why=played)
            yield fact


def _checks(step: Step) -> str:
    state = "checkmate" if step.after.is_checkmate() else "check"
    return f"{step.name} is {'' if step.after.is_check() else 'not '}{state}"


@reads(
    RULES,
    rf"""(?:(?:giv(?:es?|ing)|gave|deliver\w*|with|throws?_in|another|is|it's|in)_(?:an?_)?
    (?:(?P<double>double)_|discovered_)?check|check(?:s|ed|ing)_(?:@+|him|me|white|black|again)
    |check(?:s|ed|ing)?(?=_with_@)|(?:(?<=i[ ])|(?<=[^s]e[ ])|(?<=black[ ]))checks?(?<!the[ ]check)
    |(?:^|(?<=[.!,-][ ])|(?<=^[ ])|(?<=and[ ]))(?:(?P<twice>double)_|discovered_|a_)?
        check(?:ing)?(?=[ ]*(?:[.,!-]|$|again|and\b)))
    (?!_(?:mate|out|it|the|this|for|if))(?:_(?:with|by|from)_(?P<piece>@+))?""",
    r"(?P<piece>@+)_checks?(?!_mate)",
)
def _check(said: Said) -> Iterator[Statement]:
    words, piece = said.found[0], said.thing("piece")
    if re.search(r"(?:keep|kept|hold|held)\w* .*$", said.before) and words.startswith("in"):
        return
    if words.startswith("@") and (not piece or piece.kind == chess.KING):
        return
    own = not words.startswith(("in ", "@", "is", "it", "another"))
    suffers = words.startswith("in ") and re.search(r"\b(?:is|am|i'm)[ ]+$", said.before)

    def holds(step: Step) -> bool:
        checkers = step.after.checkers_mask()
        if piece and not (checkers & piece.on(step.after) or _moves(step, piece)):
            return False
        if (own and not said.acts(step.mover)) or (suffers and not said.acts(not step.mover)):
            return False
        return checkers.bit_count() > bool(said["double"] or said["twice"])

    def why(step: Step) -> str:
        checkers = step.after.checkers_mask()
        return _checks(step) + (f" by {listed(step.after, checkers)}" if checkers else "")

    noun = words.startswith("@") and not words.endswith("s")
    yield Statement("check", (), holds, why, latent=noun, planned=False)


@reads(
    RULES,
    r"""(?:^[ ]*|(?<=[.!,-][ ])|(?<=and[ ])|(?:is|it's|that's|deliver\w*|gives|giving)_)
    (?P<kind>check[ -]?mated?|mated?|stale[ ]?mate)(?=[ ]*(?:[.!,]|$))""",
    r"(?P<kind>checkmates|mates)(?=[ ]*(?:[.!,]|$|@|white|black|with))",
)
def _mate(said: Said) -> Iterator[Statement]:
    stale = said["kind"].startswith("stale")

    def holds(step: Step) -> bool:
        ended = step.after.is_stalemate() if stale else step.after.is_checkmate()
        return ended and (not said["kind"].endswith("s") or said.acts(step.mover))

    def why(step: Step) -> str:
        ends = "stalemate" if step.after.is_stalemate() else "checkmate"
        return f"{step.name} is {'not mate' if any(step.after.legal_moves) else ends}"

    if not said.frame.moves or len(said.frame.moves) == 1:
        alone = not re.search("[a-z]{4}", said.before)
        kind = "stalemate" if stale else "mate"
        yield Statement(kind, (), holds, why, None, 1, 3 if alone else 9, not alone, False)


@reads(
    RULES,
    r"""(?:(?P<wing>(?:king|queen|k|q)'?s?[ -]?side|long|short)_)?castl(?:es?|ed|ing)
    (?:_(?:(?:on|to)_)?(?:the_|my_|his_)?(?P<after>(?:king|queen|k|q)'?s?[ -]?side|long|short))?
    (?!_(?:@|position|rights?|wall|is|was|will|would|can))""",
)
def _castle(said: Said) -> Iterator[Statement]:
    wing = (said["wing"] or said["after"])[:1]
    wing = {"k": "kingside", "s": "kingside", "q": "queenside", "l": "queenside"}.get(wing, "")
    if _NOUN_BEFORE.search(said.before) or re.search(r"(?:opposite|side)\W+$", said.before):
        return

    def holds(step: Step) -> bool:
        castles = bool(step.move) and step.before.is_castling(step.move)
        return castles and said.acts(step.mover) and wing in ("", _wing(step))

    def content(step: Step) -> tuple[str, ...]:
        return (wing or _wing(step),) if wing or holds(step) else ()

    subject = said.frame.direct or re.search(rf"{SIDE}[ ]+(?:\w+[ ]+)?$", said.before, re.X)
    if subject or wing or any(map(holds, said.scene.told)):
        back = 99 if "castled" in said.found[0] else 1 if subject else 9
        ahead = 1 if subject else 20
        yield Statement("castle", content, holds, played, None, back, ahead, not subject, False)


@reads(
    RULES,
    r"(?:under-?)?promot(?:es|ed|ing|e)(?:_@+)?(?:_(?:in)?to_(?P<piece>@+))?|queening|queened",
)
def _promotion(said: Said) -> Iterator[Statement]:
    piece = said.thing("piece") or ANY

    def holds(step: Step) -> bool:
        return bool(step.move.promotion) and piece.kind in (None, step.move.promotion)

    def why(step: Step) -> str:
        kind = step.move.promotion
        return f"{step.name} {f'promotes to a {chess.piece_name(kind)}' if kind else 'is no promotion'}"

    if piece.kind or said.frame.direct or said.frame.side is not None:
        yield Statement("promotion", (), holds, why, ahead=6, latent=True, planned=False)


@reads(RULES, r"en[ -]passant")
def _en_passant(said: Said) -> Iterator[Statement]:
    def holds(step: Step) -> bool:
        return step.before.is_en_passant(step.move)

    if said.frame.direct or re.search(r"(?:tak|captur)\w+[ ]+(?:@+[ ])?$", said.before):
        yield Statement("en passant", (), holds, played, latent=True, planned=False)


@reads(RULES, r"(?P<side>white|black)_(?:\w+ly_|now_|then_)?resign(?:s|ed)")
def _resigns(said: Said) -> Iterator[Statement]:
    side, scene = said["side"] == "white", said.scene
    if scene.engine and scene.ply == len(scene.game) - 1 and not scene.game[-1].position.flaw():
        score = scene.engine.search(scene.game[-1].position).score.clamped(1000)
        lead = score if side else -score
        why = f"the engine gives {side_name(side)} {lead / 100:+.1f}"
        if lead > 300 and scene.last.mover == side:
            yield Statement("result", (said["side"],), lambda _: False, lambda _: why)
