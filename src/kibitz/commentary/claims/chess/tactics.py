"""How pieces bear on each other: attacks, defences, pins, forks, skewers and threats."""

import re
from collections.abc import Iterator
from dataclasses import replace

import chess
from chess import scan_forward

from kibitz.commentary.claims.chess.judge import Rule, Said, Statement, reads
from kibitz.commentary.claims.chess.prose import Mood
from kibitz.commentary.claims.chess.scene import Step
from kibitz.commentary.claims.chess.things import ANY, Thing, listed, side_name
from kibitz.games.chess.expressions import find_expressions
from kibitz.games.chess.position import ChessPosition

RULES: list[Rule] = []
_ONE = r"""(?:@+|(?:the_|my_|his_|white's_|black's_)?
    (?:(?:weak|empty|important|key|central|square)_)?\#\#(?:_square)?)"""
# In "attacks the queen and the rook is safe", the rook belongs to the next clause.
_MORE = r"(?!_(?:is|are|was|has|can|will|[a-z]+s(?<!squares)(?<!thus))\b)(?![@\#])"
_MANY = rf"""(?:\w+ly_|again_)?(?:both_)?
    (?P<targets>{_ONE}(?:(?:,_{_ONE})*,?_(?:and|&)_{_ONE}{_MORE})?|%+)"""
_BY = r"(?:_(?:with|by)_(?P<piece>@+))?"
_IS = r"(?:is|are)_(?:(?:now|still|also|well|\w+ly|being|again)_)*"
_STILL = re.compile(r"\b(?:still|already|keeps?|keeping|now|is|am|are|has|have|both)\b|'m")
_NOUN = re.compile(r"\b(?:the|a|an|my|his|her|royal|family|nice|\w+'s)[ ]+$")


def _targets(said: Said) -> list[Thing]:
    inside = said.prose.things_in(*said.found.span("targets"))
    return inside or said.things("targets")


def _reach(board: chess.Board, pieces: chess.Bitboard) -> chess.Bitboard:
    reach = 0
    for at in scan_forward(pieces):
        reach |= board.attacks_mask(at)
    return reach


def _behind(board: chess.Board, at: chess.Square, front: chess.Square) -> chess.Bitboard:
    """The squares that the piece on `at` would gain without the piece on `front`."""
    if not (board.bishops | board.rooks | board.queens) >> at & 1:
        return 0
    rest = board.occupied & ~(1 << front)
    rays = chess.BB_DIAG_ATTACKS[at][chess.BB_DIAG_MASKS[at] & rest]
    rays |= chess.BB_RANK_ATTACKS[at][chess.BB_RANK_MASKS[at] & rest]
    rays |= chess.BB_FILE_ATTACKS[at][chess.BB_FILE_MASKS[at] & rest]
    return rays & chess.ray(at, front) & ~board.attacks_mask(at)


def _x_rays(board: chess.Board, pieces: chess.Bitboard) -> chess.Bitboard:
    reach = 0
    for at in scan_forward(pieces):
        for front in scan_forward(board.attacks_mask(at) & board.occupied):
            reach |= _behind(board, at, front)
    return reach


def _fresh(step: Step) -> chess.Bitboard:
    """What the moved piece bears on, and what the move uncovers."""
    reach = _reach(step.after, step.landed)
    for at in scan_forward(step.after.occupied_co[step.mover] & ~step.landed & ~step.after.pawns):
        reach |= step.after.attacks_mask(at) & ~step.before.attacks_mask(at)
    return reach


def _bearing(said: Said, kind: str, target: Thing) -> Statement:
    """That one side attacks, defends or controls `target`."""
    passive = said.found[0].startswith(("@", "#"))
    piece = said.thing("piece") or (None if passive else said.frame.piece)
    if piece and piece.colour is not None and piece.colour == target.colour and kind == "attack":
        piece = None  # "attacks my knight with my king in the centre"
    own = kind == "defence"

    def sought(board: chess.Board, side: chess.Color) -> chess.Bitboard:
        if target.is_square and kind != "control":  # nobody attacks their own piece
            return target.where & ~board.occupied_co[side != own]
        return target.on(board, side if own else not side)

    def holds(step: Step) -> bool:
        board = step.after
        if not (piece or passive):
            return said.acts(step.mover) and bool(_fresh(step) & sought(board, step.mover))
        return any(
            _reach(board, (piece or ANY).on(board, side)) & sought(board, side)
            for side in chess.COLORS
        )

    def nearly(step: Step) -> bool:
        board = step.after
        sides = [step.mover] if said.frame.direct else filter(said.acts, chess.COLORS)
        for side in chess.COLORS if passive else sides:
            men, wanted = (piece or ANY).on(board, side), sought(board, side)
            if target.kind == chess.KING and wanted:
                return True  # a king is attacked and sheltered from afar
            moved = step.landed & men
            blunt = re.match("attack|hit|threat|kick", said["verb"]) and said.frame.direct
            particular = target.place or (target.kind != chess.PAWN and not blunt)
            if particular and _x_rays(board, men if piece else moved) & wanted:
                return True
            of_move = said.frame.direct or (said.frame.mood is Mood.FACT and side == step.mover)
            if (_STILL.search(said.before) or not of_move or passive) and _reach(
                board, men
            ) & wanted:
                return True
            if own and not piece and side == step.mover and _relieved(step, target):
                return True
            if target.is_square and target.where & step.landed:
                return True
        return False

    def why(step: Step) -> str:
        board, verb = step.after, {"defence": "defends"}.get(kind, "attacks")
        if target.is_square and not holds(step) and not sought(board, step.mover):
            owner = side_name(step.mover != own)
            return f"after {step.name}, {listed(board, target.where)} is {owner}'s"
        if piece or passive or target.is_square:
            men = 0
            for side in chess.COLORS:
                for at in scan_forward(target.where if target.is_square else sought(board, side)):
                    men |= board.attackers_mask(side, at)
            verb = "reached" if target.is_square else f"{verb[:-1]}ed"
            name = target.name if target.is_square else f"that {target.name}"
            return f"after {step.name}, {name} is {verb} by {listed(board, men)}"
        men = board.occupied_co[step.mover == own] & _fresh(step) & ~(board.kings if own else 0)
        return f"{step.name} {verb} {listed(board, men)}"

    def content(step: Step) -> tuple[str, ...]:
        there = target.is_square and step.after.piece_type_at(chess.lsb(target.where))
        return (chess.piece_name(there) if there else target.name,)

    return Statement(kind, content, holds, why, nearly)


def _relieved(step: Step, target: Thing) -> bool:
    """A piece is also protected by moving it, by blocking, or by taking its attacker."""
    enemy = not step.mover
    return bool(target.on(step.before, step.mover) & step.left) or any(
        step.before.attackers_mask(enemy, at) & ~step.after.attackers_mask(enemy, at)
        for at in scan_forward(target.on(step.after, step.mover))
    )


@reads(
    RULES,
    rf"""(?P<verb>(?:counter-?)?attack(?:s|ed|ing)?(?:_(?:on|against))?|threate?n(?:s|ed|ing)?
    |threat(?:ing|s)|hit(?:s|ting)?|target(?:s|t?ing|ed)|kick(?:s|ed|ing)?|chas(?:es?|ed|ing)
    |harass\w*|challeng(?:es?|ed|ing)|pressur(?:es?|ing)(?:_(?:on|to|against))?|ey(?:es|e?ing)
    |aim(?:s|ed|ing)_at|go(?:es|ing)_after|threat_(?:on|to)|driv(?:es|ing)(?=_@+_(?:away|back))
    |threate?n(?:s|ed|ing)?_to_(?:take|capture)(?:_on)?)
    (?:_(?:away|back))?_{_MANY}{_BY}""",
    rf"(?P<targets>@+|\#\#)_{_IS}(?:attacked|threatened|under_(?:attack|threat|fire)){_BY}",
)
def _attack(said: Said) -> Iterator[Statement]:
    threatens = said["verb"].startswith("threat")
    for target in _targets(said):
        if (
            threatens
            and " to " not in said["verb"]
            and (target.is_square or said["targets"].startswith("%"))
        ):
            continue  # a move, which `_threat` reads
        if re.match(r"[ ]+(?:push|fork|pin|trade|exchange|sac|check|mate|trap|skewer|storm|break)",
                    said.prose.masked[said.found.end() :]):  # fmt: skip
            continue
        statement = _bearing(said, "attack", target)
        vague = re.match(r"pressur|attack\w*[ ]+(?:on|ag)|target|go|aim|ey", said["verb"])
        noun = _NOUN.search(said.before)
        yield replace(statement, latent=bool(noun or (vague and not target.place)))


@reads(
    RULES,
    rf"""(?:(?:over-?)?protect(?:s|ed|ing)?|defend(?:s|ed|ing)?|guard(?:s|ed|ing)?
    |support(?:s|ed|ing)?|cover(?:s|ed|ing)?|reinforc(?:es?|ed|ing)|back(?:s|ing)_up|bolster\w*
    |(?:add(?:s|ed|ing)?|more|extra)_(?:\w+_)?(?:protection|support|defen[cs]e|defender)
    _(?:to|for|of|on))_{_MANY}{_BY}""",
    rf"(?P<targets>@+|\#\#)_{_IS}(?:protected|defended|guarded|supported|covered){_BY}",
)
def _defence(said: Said) -> Iterator[Statement]:
    after = said.prose.masked[said.found.end() :]
    if not re.match(r"[ ]+(?:storm|push|advance|break|thrust|move|structure|chain)", after):
        for target in _targets(said):
            if not said["targets"].startswith("%") or target.on(said.scene.last.after):
                yield _bearing(said, "defence", target)


@reads(RULES, rf"control(?:s|l?ing|led)?(?:_(?:of|over))?_{_MANY}{_BY}")
def _control(said: Said) -> Iterator[Statement]:
    for target in _targets(said):
        if target.is_square:
            yield _bearing(said, "control", target)


@reads(
    RULES,
    rf"""(?P<target>@+|\#\#)_(?:{_IS}|now_)?(?:left_)?
    (?:undefended|unprotected|unguarded|(?P<hangs>hanging|hangs|en_prise))(?!_[@\#])""",
)
def _loose(said: Said) -> Iterator[Statement]:
    target = said.thing("target") or ANY
    if target.kind == chess.KING:
        return

    def holds(step: Step) -> bool:
        board = step.after
        for at in scan_forward(target.on(board) & board.occupied):
            side = bool(board.color_at(at))
            if board.is_attacked_by(side != bool(said["hangs"]), at) == bool(said["hangs"]):
                return True
        return False

    def nearly(step: Step) -> bool:
        board = step.after
        return bool(target.is_square and not target.where & board.occupied) or any(
            board.attackers_mask(not board.color_at(at), at).bit_count()
            >= board.attackers_mask(bool(board.color_at(at)), at).bit_count()
            for at in scan_forward(target.on(board) & board.occupied)
        )

    def why(step: Step) -> str:
        state = "attacked" if said["hangs"] else "undefended"
        return (
            f"after {step.name}, {'a' if holds(step) else 'no'} {target.name} is {state}".replace(
                f"a {target.place} ", f"{target.place} "
            )
        )

    yield Statement("loose", (target.name,), holds, why, nearly, lasting=True, planned=False)


def _lined_up(board: chess.Board) -> Iterator[tuple[int, int, int]]:
    """Each attacker, the piece that it attacks, and the piece of that side right behind it."""
    for at in scan_forward(board.bishops | board.rooks | board.queens):
        enemies = board.occupied_co[not board.color_at(at)]
        for front in scan_forward(board.attacks_mask(at) & enemies):
            for back in scan_forward(_behind(board, at, front) & enemies):
                yield at, front, back


@reads(
    RULES,
    rf"""(?P<verb>pin(?:s|ned|n?ing)?|skewer(?:s|ed|ing)?)(?:_(?:on|of|down))?_(?P<front>@+|\#\#)
    (?:_(?:to|against|onto|(?P<both>and))_(?P<back>@+){_MORE})?{_BY}""",
    rf"(?P<front>@+)_{_IS}(?P<verb>pinn?ed|pin(?=_to)|skewered)(?:_(?:to|against)_(?P<back>@+))?{_BY}",
    r"(?:^[ ]*|(?:a|another|with_a|nice)_)(?P<verb>pin(?:ning)?|skewer)(?=[ ]*(?:[.!,]|$))",
)
def _pin(said: Said) -> Iterator[Statement]:
    kind = "pin" if said["verb"].startswith("pin") else "skewer"
    front, back = said.thing("front") or ANY, said.thing("back") or ANY
    if front.kind == chess.KING and kind == "pin" and back is ANY:
        return  # it is confined, or is the piece behind
    active = said["verb"] != kind or said.frame.side is not None
    active &= not said.found[0].startswith("@")
    piece = said.thing("piece") or (said.frame.piece if active else None) or ANY

    def lines(step: Step, one: Thing = front, two: Thing = back) -> Iterator[tuple[int, int, int]]:
        board = step.after
        for line in _lined_up(board):
            named = zip((piece, one, two), line, strict=True)
            side = bool(board.color_at(line[0]))
            acts = side == step.mover if said.frame.direct else said.acts(side)
            if (acts or not active) and all(thing.on(board) >> at & 1 for thing, at in named):
                yield line

    def holds(step: Step) -> bool:
        either = said["both"] or kind == "skewer"
        found = [*lines(step), *(lines(step, back, front) if either else ())]
        return any(not step.after.pawns >> line[2] & 1 for line in found)

    def nearly(step: Step) -> bool:
        """Amateurs also name the piece behind as pinned, or pin to a pawn."""
        return any(lines(step)) or (back is ANY and any(lines(step, back, front)))

    def why(step: Step) -> str:
        board = step.after
        found = [*lines(step)] or [x for x in _lined_up(board) if not board.pawns >> x[2] & 1]
        if not found:
            return f"after {step.name}, nothing is pinned or skewered"
        attacker, one, two = (listed(board, 1 << at) for at in found[0])
        return f"after {step.name}, {attacker} attacks {one}, with {two} behind it"

    def content(step: Step) -> tuple[str, ...]:
        kinds = [step.after.piece_type_at(line[1]) for line in lines(step)]
        return (chess.piece_name(kinds[0] or 1) if kinds else front.name,)

    noun = said["verb"] == kind and not active
    yield Statement(kind, content, holds, why, nearly, back=2 if noun else 1, latent=noun)


@reads(
    RULES,
    rf"(?P<verb>fork(?:s|ed|ing)?)(?:_(?:of|on|between))?_{_MANY}{_BY}",
    rf"(?P<targets>@+(?:_and_@+)?)_{_IS}forked",
    r"(?P<piece>@+)_fork(?!_(?:(?:of|on|between)_)?[@\#])",
    r"(?:^[ ]*|(?:a|another|nice|royal|family)_)fork(?:ing|ed)?(?=[ ]*(?:[.!,]|$))",
)
def _fork(said: Said) -> Iterator[Statement]:
    targets = _targets(said) if said["targets"] else []
    verb = said["verb"] not in ("", "fork") or (said["verb"] and not _NOUN.search(said.before))
    piece = said.thing("piece") or said.frame.piece or ANY
    if said["piece"] and not said["verb"] and piece.kind in (chess.KING, chess.QUEEN, chess.ROOK):
        piece = ANY  # a "king rook fork" names its victims
    if said["verb"] == "fork" and said.before.rstrip().endswith("@"):
        verb, piece = False, ANY
    if not verb:
        targets = [target for target in targets if not target.is_square]

    def forked(step: Step) -> chess.Bitboard:
        board = step.after
        enemies = board.occupied_co[not step.mover]
        for at in scan_forward(piece.on(board, step.mover) & step.landed):
            hit = board.attacks_mask(at) & enemies
            wanted = [target.on(board, not step.mover) & hit for target in targets]
            if hit.bit_count() > 1 and all(wanted):
                return hit
        return 0

    def holds(step: Step) -> bool:
        return bool(forked(step)) and (not verb or said.acts(step.mover))

    def nearly(step: Step) -> bool:
        hit = _fresh(step)
        return len(targets) > 1 and all(t.on(step.after, not step.mover) & hit for t in targets)

    def why(step: Step) -> str:
        hit = _reach(step.after, step.landed) & step.after.occupied_co[not step.mover]
        return f"{step.name} attacks {listed(step.after, hit)}"

    yield Statement("fork", (), holds, why, nearly, 1 if verb else 3, 1 if verb else 3, not verb)


@reads(RULES, r"discovered_(?P<what>attack|check)")
def _discovery(said: Said) -> Iterator[Statement]:
    def uncovered(step: Step) -> chess.Bitboard:
        board, hit = step.after, 0
        for at in scan_forward(board.occupied_co[step.mover] & ~step.landed):
            hit |= board.attacks_mask(at) & ~step.before.attacks_mask(at)
        hit &= board.occupied_co[not step.mover]
        return hit & board.kings if said["what"] == "check" else hit

    def why(step: Step) -> str:
        return f"{step.name} uncovers an attack on {listed(step.after, uncovered(step))}"

    yield Statement("discovery", (), uncovered, why, latent=True, planned=False)


def _mates(step: Step) -> list[Step]:
    return [
        one
        for one in step.threats()
        if one.before.gives_check(one.move) and one.after.is_checkmate()
    ]


@reads(
    RULES,
    r"""threat(?:e?n(?:s|ed|ing)?|ing|s)?_(?:of_|is_|to_)?(?:an?_)?(?:back[ -]rank_)?
    (?:check[ -]?)?mate
    (?P<slow>_in_\w+)?(?:_(?:on|at|in)_(?P<to>\#\#))?(?:_with_(?P<piece>@+))?""",
    r"(?:with_an?|another|an?)_(?:check)?mat(?:e|ing)_threat(?:_(?:on|at)_(?P<to>\#\#))?",
)
def _mate_threat(said: Said) -> Iterator[Statement]:
    to, piece = said.thing("to") or ANY, said.thing("piece") or ANY
    verb = said.found[0].startswith(("threaten", "threatn", "threating"))

    def holds(step: Step) -> bool:
        if verb and not said.acts(step.mover):
            return False
        return any(to.where & m.landed for m in _mates(step) if piece.on(m.after) & m.landed)

    def nearly(step: Step) -> bool:
        """A slower mate, or one that only just fails: a guarded queen check beside the king."""
        if said["slow"].split()[-1:] not in ([], ["1"], ["one"]) or step.after.is_check():
            return True
        if _mates(step):
            return bool(said["piece"])
        return any(
            to.where & one.landed and one.after.is_check() and one.after.legal_moves.count() < 3
            for one in step.threats()
        )

    def why(step: Step) -> str:
        mates = [mate.before.san(mate.move) for mate in _mates(step)]
        return f"{step.name} threatens {' and '.join(mates) or 'no mate in one'}"

    yield Statement("threat", ("mate",), holds, why, nearly, 1 if verb else 3, planned=False)


@reads(
    RULES,
    r"""threat(?:e?n(?:s|ed|ing)?|ing|_is|_of)(?:_to_play)?[ ,:]+(?:\d+[. ]*|\.+[ ]*)?
    (?P<move>%+|\#\#)""",
)
def _threat(said: Said) -> Iterator[Statement]:
    words = said.prose.text[slice(*said.found.span("move"))]
    expressions = find_expressions(words)
    if not expressions:
        return
    expression, bare = expressions[0], said.thing("move")
    verb = said.found[0].startswith(("threaten", "threatn", "threating"))

    def carried_out(step: Step) -> list[Step]:
        board = step.after.copy(stack=False)
        board.turn, board.ep_square = step.mover, None
        moves = map(chess.Move.from_uci, expression.moves(ChessPosition(board)))
        return [Step(board, move) for move in moves]

    def fits(threat: Step) -> bool:
        if "#" in words and not threat.after.is_checkmate():
            return False
        checks = "+" not in words or threat.after.is_check()
        return checks and ("x" not in words or bool(threat.taken))

    def holds(step: Step) -> bool:
        hits = bare and bare.on(step.after, not step.mover) & _fresh(step)
        acts = not verb or said.acts(step.mover)
        return acts and bool(hits or any(map(fits, carried_out(step))))

    def nearly(step: Step) -> bool:
        reach = _x_rays(step.after, step.landed)
        return step.after.is_check() or bool(bare and bare.on(step.after) & reach)

    def why(step: Step) -> str:
        names = [threat.before.san(threat.move) for threat in carried_out(step)]
        can = f"could play {names[0]}" if names else f"cannot play {words}"
        return f"after {step.name}, {side_name(step.mover)} {can}"

    def content(step: Step) -> tuple[str, ...]:
        threats = carried_out(step)
        if threats and threats[0].after.is_checkmate():
            return ("mate",)
        return (threats[0].move.uci() if threats else words,)

    route = re.fullmatch(r"\w+[1-8]-[a-h][1-8]", words)
    if said.frame.mood is not Mood.DENIED and not route:
        yield Statement("threat", content, holds, why, nearly, 1 if verb else 2, planned=False)
