"""What a move does: which piece goes where, captures, checks, castling and promotion."""

import re
from collections.abc import Iterator
from dataclasses import replace

import chess

from kibitz.commentary.claims.chess.judge import Rule, Said, Statement, reads
from kibitz.commentary.claims.chess.prose import SIDE, Mood
from kibitz.commentary.claims.chess.scene import Step
from kibitz.commentary.claims.chess.things import ANY, Thing, listed, side_name, side_of
from kibitz.games.chess.expressions import find_expressions
from kibitz.games.chess.position import ChessPosition

RULES: list[Rule] = []
_OPENING = 20  # half-moves
_WAY = r"(?:_(?:back|out|up|over|forward|down|away|again|in|off|ahead|across|home|now))*"
_TO = r"(?:_(?:from_(?P<origin>\#\#)_)?(?:to|on|onto|into|at)_(?:the_)?(?P<to>\#\#))?"
_WITH = r"(?:_with_(?P<piece>@+))?"
_TAKES = r"""(?:(?:re-?)?(?:takes?|took|taking|captur(?:es?|ed|ing))|grab(?:s|bed|bing)?
    |snatch\w*|eliminat(?:es?|ed|ing)(?=_@)|remov(?:es?|ed)(?=_@+[ ]*(?:[.,!]|$|with|and))
    |destroy(?:s|ed|ing)?(?=_@+[ ]*[.,!])|devour\w*|munch\w*|collect(?:s|ed|ing)?(?=_@)
    |gobbl\w+|eats?|kill(?:s|ed|ing)?|(?:snap|pick|chop)\w*_(?:up|off)|nab(?:s|bed)?)"""
_TRADES = r"(?:trad(?:es?|ed|ing)|exchang(?:es?|ed|ing)|swap(?:s|ped|ping)?)"
_AUXILIARY = re.compile(r"\b(?:is|gets|was|been|be) +(?:\w+ly |now )?$")
_CLAUSE_START = re.compile(r"(?:^|[,:-]|\b(?:so|now|as|but|with|and(?<!@ and)))[\W\d]*$")
_OFFERS = re.compile(r"(?:offer|propos|forc|invit)(?:e?s|e|ed|ing)? +(?:an?|the|to)? *$")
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


def _heads(step: Step, words: str) -> bool:
    """Whether the move goes the way that the words say. Sideways passes for either."""
    gain = (step.move.to_square >> 3) - (step.move.from_square >> 3)
    gain = gain if step.mover else -gain
    if re.search(r"retreat|withdr|backward", words):
        return gain <= 0 or bool(step.before.attackers_mask(not step.mover, step.move.from_square))
    if re.search(r"\bback\b", words):
        return gain <= 0 or step.before.fullmove_number > _OPENING // 2
    return gain >= 0 or not re.search(r"advanc|forward", words)


def _freed(step: Step, piece: Thing) -> int:
    """How many squares the move opens to the mover's pieces of this description."""
    return sum(
        (step.after.attacks_mask(at) & ~step.before.attacks_mask(at)).bit_count()
        for at in chess.scan_forward(piece.on(step.after, step.mover))
    )


def _lost(step: Step, victim: Thing) -> chess.Bitboard:
    return victim.on(step.before, not step.mover) & step.taken


def _victim(step: Step) -> tuple[str, ...]:
    kinds = (step.before.piece_type_at(at) for at in chess.scan_forward(step.taken))
    return tuple(chess.piece_name(kind) for kind in kinds if kind)


@reads(
    RULES,
    rf"""(?P<verb>mov(?:es?|ed|ing)|bring(?:s|ing)?|brought|(?:re)?develop(?:e?s|e|p?ed|p?ing)?
    |push(?:e[sd]|ing)?|advanc(?:es?|ed|ing)|retreat(?:s|ed|ing)?
    |put(?:s|ting)?(?!_@+_(?:under|in_check|in_danger))
    |(?<!ly[ ])plac(?:es?|ed|ing)(?!_@+_(?:under|in_check))
    |(?:re)?position(?:s|ed|ing)|centrali[sz](?:es?|ed|ing)|activat(?:es?|ed|ing)|slid(?:es?|ing)
    |pull(?:s|ed|ing)?|withdr[ae]w(?:s|ing)?|swing(?:s|ing)?|play(?:s|ed|ing)?|post(?:s|ed|ing)
    |fianch?ett?o(?:e?s|ed|ing)?|redeploy\w*|deploy\w*|lift(?:s|ing)|shift(?:s|ed|ing)?
    |relocat\w+|re-?rout\w+
    |(?:block|interpos|respond|repl|answer|start|open|begin)\w*(?:_it|_the_check)?(?=_with)
    |get(?:s|ting)?(?=_@+_(?:out|to|off|into|away|back|in\b))
    |station(?:s|ing)|rescu(?:es|ing)|tuck(?:s|ed|ing)?|hid(?:es|ing)|send(?:s|ing)?
    |sent|transfer\w*
    |mobili[sz]\w+|plant(?:s|ed|ing)?|thrust(?:s|ing)?|march(?:es|ing)
    |step(?:s|ping)|jump(?:s|ing)?)
    {_WAY}_(?:with_)?(?P<piece>@+){_WAY}{_TO}""",
    rf"""(?P<piece>@+)_(?:(?:now|then|also|\w+ly)_)?(?P<verb>moves|moved|goes|went|comes|came
    |retreat(?:s|ed)?|advanc(?:es|ed)|jumps|hops|steps|slides|returns|develops|runs|flees|escapes
    |lands|swings|drops|withdraws|marches|push(?:es)?|leaps|enters|invades|heads|sidesteps|backs
    |dodges|emerges|pops|gets(?=_(?:out|off|away|in))|moving|reaches|joins|arrives
    |is_(?:now_)?(?:developed|moved|pushed|brought|moving|coming)
    |blocks(?=_the_check)){_WAY}{_TO}""",
    rf"(?P<piece>@+){_WAY}_to_(?P<to>\#\#)",
    r"(?<=this[ ])(?P<piece>@+)_move|(?P<this>@+)_(?:move|advance|development|push|retreat|lift)",
)
def _move(said: Said) -> Iterator[Statement]:
    piece, to, origin = said.thing("piece") or said.thing("this"), said.thing("to"), said["origin"]
    leads = said.found[0].startswith("@")
    if not piece or (leads and not _CLAUSE_START.search(said.before)):
        return
    opens = not said.prose.masked[: said.found.start()].strip(" .!?-0123456789%")
    if said["this"] and not (opens or said.prose.lower.startswith("this", said.found.start())):
        return
    if not leads and _NOUN_BEFORE.search(said.before.replace("this ", "")):
        return
    if said.before.endswith(("-", "well ")) and not leads:
        return  # "well-placed"
    if re.fullmatch(
        r"@+ +(?:goes|went|drops(?: +off)?|(?:now +)?(?:enters|joins))|pull\w* +@+", said.found[0]
    ):
        return  # it is taken
    revived = said.prose.masked.startswith(" in", said.found.end())  # "back into play"
    start = said.thing("origin") if origin else None

    def there(step: Step) -> bool:
        left = not start or bool(start.where & step.left)
        arrived = (not to or bool(to.where & step.landed)) and _moves(step, piece)
        return left and arrived and (revived or _heads(step, said.found[0]))

    def holds(step: Step) -> bool:
        return (leads or said.acts(step.mover)) and there(step)

    def nearly(step: Step) -> bool:
        """To drive a piece away, or to let it out, is also to "push" or "develop" it."""
        if re.match("re-?rout|fian|redeploy|relocat", said["verb"]) and _moves(step, piece):
            return any(map(there, said.scene.later(8))) or said["verb"].startswith("re")
        if to:
            return bool(piece.on(step.after) & to.where) and said.frame.side is None
        if said["verb"].startswith("push") and piece.kind != chess.PAWN:
            men = chess.scan_forward(piece.on(step.after, not step.mover))
            return any(step.after.attackers_mask(step.mover, at) & step.landed for at in men)
        frees = said["verb"].startswith(("activ", "develop", "get", "bring"))
        frees &= not re.search(r" (?:up|back|over|away|off)$", said.found[0])
        loose = not said.frame.narrated or said["verb"].endswith("ing")
        return frees and (loose or said["verb"].startswith("activ")) and _freed(step, piece) > 0

    far = 4 if piece.plural else 1
    ahead = 7 if said["verb"].startswith("fian") else far
    yield Statement("move", (piece.name,), holds, played, nearly, far, ahead, planned=False)
    if to and any(map(holds, said.scene.told)):
        yield Statement("square", (to.name,), holds, played, planned=False)


@reads(
    RULES,
    r"""(?P<side>white|black)_(?:now_|then_|again_|\w+ly_)?
    (?!(?:has|was|is|needs|wins|loses|resigns|gets|stands|seems|looks|appears|does|remains
    |holds|keeps|always|takes|(?:re)?captures|castles|plays_[\d%\#]|seizes|ensures
    |hopes|wants|wishes|plans|intends|expects|fears
    |thinks|knows|lacks|enjoys|achieves|envisions|threatens|surrenders|gains)\b)
    [a-z]{2,}s(?<!ss)""",
    r"""(?:(?:an?|another|very|nice|good|bad|strong|weak|poor|simple|solid|great|developing|quiet)_)+
    (?:move|push|mistake|blunder)_(?:by|for|from)_(?P<side>white|black)(?!'s)""",
)
def _turn(said: Said) -> Iterator[Statement]:
    """Whoever acts in a comment's first words has just moved, unless it goes on to the reply."""
    side, masked = said["side"] == "white", said.prose.masked
    if said.frame.mood is not Mood.FACT or re.search("[a-z@]{4}", masked[: said.found.start()]):
        return
    other = rf"\b(?:(?:{'black' if side else 'white'}) (?:\w+ )?\w+(?:s|ed)|i|he)\b(?!'s)"
    narrates = said.scene.span > 1 and re.search(other, masked[said.found.end() :])

    def holds(step: Step) -> bool:
        return step.mover == side

    def nearly(step: Step) -> bool:
        trades = step.taken and re.search("trades|exchanges|sacrifices", said.found[0])
        return bool(narrates or not step.move or (trades and said.scene.span > 1))

    yield Statement("side", (said["side"],), holds, played, nearly, 0, 0, lasting=True, alone=True)


@reads(
    RULES,
    rf"""(?P<side>{SIDE})_(?!nearly)(?:now_|then_|\w+ly_)?(?:play(?:s|ed)?|mov(?:es?|ed)
    |push(?:e[sd])?|chose|went
    |(?:respond|repl|answer|continu|open|counter|develop|retreat|advanc|defend|block|recaptur)\w*)
    (?:_with|_to)?_[\d. ]*(?P<move>%+|\#\#)(?!_(?:@|square|to))""",
)
def _plays(said: Said) -> Iterator[Statement]:
    side = side_of(said["side"], said.prose.writer)
    words = said.prose.text[slice(*said.found.span("move"))]

    def holds(step: Step) -> bool:
        if side not in (None, step.mover) or not step.move:
            return False
        if square := said["move"] == "##" and said.thing("move"):
            return bool(square.where & step.landed)
        position = ChessPosition(step.before)
        return any(step.move.uci() in one.moves(position) for one in find_expressions(words))

    if said["move"] == "##" and not re.search(r"play|push|mov|with|to ", said.found[0]):
        return  # "defends b2"
    past = said.found[0].split()[1].endswith("ed")
    own = any(map(holds, (*said.scene.told, *said.scene.earlier(99 if past else 2))))
    if own or not said.frame.moves:
        statement = Statement("played", (), holds, played, None, 99 if past else 2, 2, False, False)
        # Judged apart from the lines, where grounding will have put any legal move.
        yield replace(statement, in_lines=False)


@reads(
    RULES,
    r"(?:moves|moved|retreats|retreated|goes|back|jumps|steps|flees|runs)_to_(?P<to>\#\#)",
)
def _goes(said: Said) -> Iterator[Statement]:
    to = said.thing("to") or ANY

    def holds(step: Step) -> bool:
        return bool(to.where & step.landed)

    yield Statement("square", (to.name,), holds, played, None, 2, 2, planned=False)


@reads(
    RULES,
    r"(?:must|ha(?:s|ve)_to|forced_to)_(?:now_)?(?:move|retreat)_(?P<piece>@+)",
    r"(?P<piece>@+)_(?:must|has_to|is_forced_to)_(?:now_)?(?:move|retreat)",
    r"forc(?:es|ing)_(?P<piece>@+)_(?:to_(?:move|retreat)|back|away)",
)
def _driven(said: Said) -> Iterator[Statement]:
    piece = said.thing("piece") or ANY

    def holds(step: Step) -> bool:
        men = chess.scan_forward(piece.on(step.after, not step.mover))
        return any(step.after.is_attacked_by(step.mover, at) for at in men)

    def nearly(step: Step) -> bool:
        moved = any(_moves(one, piece) for one in (step, *said.scene.later(3)))
        return moved or piece.kind == chess.KING

    def why(step: Step) -> str:
        return f"after {step.name}, {'a' if holds(step) else 'no'} {piece.name} is attacked"

    yield Statement("attack", (piece.name,), holds, why, nearly, planned=False)


@reads(
    RULES,
    r"""(?:open|clear)(?:s|ing)(?:_up)?_(?:an?_|the_)?(?:\w+_)?(?:lines?|diagonals?|way|path|room)
    _(?:for|of)_(?P<piece>@+)""",
    r"""(?:open|creat|mak|clear|giv)\w*(?:_up)?_(?:an?_|the_|some_)?(?:lines?|diagonals?|room
    |space|way)
    _for_(?P<piece>@+)""",
    r"(?:opens?|opening|free|liberat\w+)(?:_up)?_(?P<piece>@+)",
    r"(?:let(?:s|ting)|allow(?:s|ing))_(?P<piece>@+)_(?:out|to_(?:come_out|get_out|develop))",
    r"(?:free(?:s|ing)|releas(?:es|ing)|unblock(?:s|ing)|open(?:s|ing)(?=_up))(?:_up)?_(?P<piece>@+)",
)
def _frees(said: Said) -> Iterator[Statement]:
    piece = said.thing("piece") or ANY

    def holds(step: Step) -> bool:
        return said.acts(step.mover) and _freed(step, piece) > 0

    def nearly(step: Step) -> bool:
        """A square is vacated for it, or it is relieved of a duty."""
        men = chess.scan_forward(piece.on(step.before))
        relieved = said.found[0].startswith(("free", "rel")) and said.scene.ply > _OPENING
        return relieved or any(step.before.attacks_mask(at) & step.left for at in men)

    def why(step: Step) -> str:
        return f"{step.name} opens {_freed(step, piece) or 'no'} squares to a {piece.name}"

    if piece.place and not piece.on(said.scene.last.after):
        return  # room is made for it on that square
    if piece.kind != chess.KING and not said.prose.masked.startswith(" from", said.found.end()):
        yield Statement("freeing", (piece.name,), holds, why, nearly, planned=False)


@reads(
    RULES,
    rf"""{_TAKES}(?:_(?:back|out|off))?
    (?:_(?P<victim>@+)(?!_(?:to_(?:[\#%]|the|safety|an?\b|[a-h]\b)\#?
    |out(?!_with)|away|off_(?:the|of)_[a-gi-z]|from|for_a_walk)\b)
      |_(?:on_|at_)?(?P<square>\#\#)(?!_(?:away|square|from))|_it(?=_with)|(?=_with_@)
      |(?=[ ]*(?:[.,!]|$))|(?<=back))(?:_back)?{_WITH}""",
    r"""(?P<victim>@+)_(?:is|gets|was|has_been)_(?:\w+ly_|now_)?(?:taken|captured)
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
    if re.match(r"taken|(?:re-?)?captured", said.found[0]) and _AUXILIARY.search(said.before):
        return  # the passive, which the second pattern reads
    target = victim or ANY
    if target.kind == chess.KING:
        return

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
    (?:_back|_me|_him)?_(?P<victim>@+)(?!_pair)""",
    r"""(?:loo?s(?:es?|ing)|lost|drop(?:s|ped|ping)|sac(?:rific(?:es?|ed|ing)|s|k?ed|k?ing)?
    |(?:giv(?:es?|ing)|gave)_(?:up|away)|thanks_for|bye[ -]bye|goodbye|there_goes
    |blunder(?:s|ed|ing)|hangs|hung|costs?(?:_me|_him)?)
    _(?P<victim>@+)(?!_(?:to_\#|back))""",
    r"(?P<victim>@+)_(?:sac|sacrifice|falls|dies|is_lost|is_sacrificed|is_gone|bites_the_dust)",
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
        """It may happen further down a line that is named, or with best play."""
        scene = said.scene
        if any(scene.node(move) not in scene.game for move in said.frame.moves):
            return True
        if not scene.engine:
            return len(scene.later(2)) < 2  # the game ends before it could show
        node = scene.game[scene.ply]
        if node.position.flaw():
            return True
        line = scene.engine.search(node.position).line
        return any(holds(Step.to(node := node.child(move))) for move in line)

    threatened = bool(re.search(r"threat\w* to +$", said.before))
    statement = Statement("capture", (victim.name,), holds, why, None, 2, 6, True, threatened)
    seen = (*said.scene.told, *said.scene.later(6))
    yield statement if any(map(holds, seen)) else replace(statement, nearly=nearly)


@reads(
    RULES,
    rf"{_TRADES}(?:_(?:off|of))?_(?P<one>@+)(?:_off)?(?:_(?:for|with)_(?P<other>@+))?",
    r"(?:(?P<other>@+)_for_)?(?P<one>@+)_(?:trade|exchange|swap)(?!_(?:off?_)?@)",
    r"(?P<one>@+)_(?:are|come|get|go)_(?:now_)?(?:traded|exchanged|off|swapped)",
)
def _trade(said: Said) -> Iterator[Statement]:
    for thing in filter(None, (said.thing("one"), said.thing("other"))):
        if thing.kind not in (None, chess.KING):
            anyones = replace(thing, colour=None, where=chess.BB_ALL)

            def holds(step: Step, victim: Thing = anyones) -> bool:
                return bool(_lost(step, victim))

            def why(step: Step, name: str = thing.name) -> str:
                return f"{played(step)}, and no {name} is traded"

            def offered(step: Step, victim: Thing = anyones) -> bool:
                """The moved piece attacks such a piece, or is one that can be taken."""
                if step is not said.scene.last or (step.taken and said["other"]):
                    return False
                board, men = step.after, chess.scan_forward(step.landed)
                return any(
                    board.attacks_mask(at) & victim.on(board, not step.mover)
                    or (victim.on(board) >> at & 1 and board.is_attacked_by(not step.mover, at))
                    for at in men
                )

            offers = bool(_OFFERS.search(said.before))
            fact = Statement("trade", (thing.name,), holds, why, offered, 2, 2, False, offers)
            if any(map(holds, said.scene.told)):
                fact = replace(fact, why=played)
            yield fact


@reads(RULES, rf"{_TRADES}(?:_@+)?_on_(?P<square>\#\#)")
def _trade_on(said: Said) -> Iterator[Statement]:
    square = said.thing("square") or ANY

    def holds(step: Step) -> bool:
        return bool(step.taken & square.where)

    yield Statement("square", (square.name,), holds, played, None, 3, 3, True, False)


def _checks(step: Step) -> str:
    state = "checkmate" if step.after.is_checkmate() else "check"
    return f"{step.name} is {'' if step.after.is_check() else 'not '}{state}"


@reads(
    RULES,
    r"""(?:(?:giv(?:es?|ing)|gave|deliver\w*|with|throws?_in|another|is|it's|in)_(?:an?_)?
    (?:(?P<double>double)_|discovered_)?check
    |check(?:s|ed|ing)_(?:(?P<checked>@+)|him|me|white|black|again)
    |check(?:s|ed|ing)?(?=_with_@)|(?:(?<=i[ ])|(?<=[^s]e[ ])|(?<=black[ ]))checks?(?<!the[ ]check)
    |(?:^|(?<=[.!,-][ ])|(?<=^[ ])|(?<=and[ ]))(?:(?P<twice>double)_|discovered_|a_)?
        check(?:ing)?(?=[ ]*(?:[.,!-]|$|again|and\b)))
    (?!_(?:mate|out|it|the|this|for|if))(?:_(?:with|by|from)_(?P<piece>@+)
    (?!_(?:en_prise|hanging)))?""",
    r"(?P<piece>@+)_(?:gives_|delivers_)?checks?(?!_mate)",
)
def _check(said: Said) -> Iterator[Statement]:
    words, piece = said.found[0], said.thing("piece")
    if re.search(r"(?:keep|kept|hold|held)\w* .*$", said.before) and words.startswith("in"):
        return
    if piece and re.search(
        r"(?:block|answer|meet|parr|cover|escap|stop)\w* +(?:the|a|this|@+)? *$", said.before
    ):
        return  # the piece is the one that meets it
    if words.startswith("@") and (not piece or piece.kind == chess.KING):
        return
    own = not words.startswith(("in ", "@", "is", "it", "another"))
    suffers = words.startswith("in ") and re.search(r"\b(?:is|am|i'm)[ ]+$", said.before)

    checked = re.search(r"(?:put|plac)\w* (white|black|me|him) +$", said.before)
    sufferer = side_of(checked[1], said.prose.writer) if checked else None

    def holds(step: Step) -> bool:
        if sufferer == step.mover:
            return False
        checkers, king = step.after.checkers_mask(), said.thing("checked")
        if king and not king.on(step.after, not step.mover) & step.after.kings:
            return False
        if piece and not (checkers & piece.on(step.after) or _moves(step, piece)):
            return False
        if (own and not said.acts(step.mover)) or (suffers and not said.acts(not step.mover)):
            return False
        return checkers.bit_count() > bool(said["double"] or said["twice"])

    def why(step: Step) -> str:
        checkers = step.after.checkers_mask()
        return _checks(step) + (f" by {listed(step.after, checkers)}" if checkers else "")

    noun = words.startswith("@") and not words.endswith("s")
    if not noun or any(map(holds, said.scene.told)) or not said.before.strip():
        back = 2 if words == "check" and said.scene.span == 2 else 1  # "Check. He steps aside."
        yield Statement("check", (), holds, why, back=back, latent=noun, planned=False)


@reads(
    RULES,
    r"""(?:^[ ]*|(?<=[.!,-][ ])|(?<=and[ ])|(?:is|it's|that's|deliver\w*|gives|giving)_)
    (?P<kind>check[ -]?mated?|mated?|stale[ ]?mate)(?=[ ]*(?:[.!,]|$))""",
    r"""(?:(?:put(?:s|ting)?|plac(?:es?|ing))_(?:@+|me|him|white|black)_in|throws?_in_a|another
    |(?:gives?|giving|delivers?)(?:_a)?|^[ ]*(?:i|he|@+)|a_discovered)_(?P<kind>check[ -]?mate)
    (?!_(?:threat|in|on|pattern|attempt|is|with))""",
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
    if _NOUN_BEFORE.search(said.before) or re.search(r"(?:opposite|side|mak\w+)\W+$", said.before):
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
        return f"{step.name} promotes to {f'a {chess.piece_name(kind)}' if kind else 'nothing'}"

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
