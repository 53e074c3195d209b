"""Claims that need an engine: how good a move is, who stands better, and forced mates."""

import math
import re
from collections.abc import Iterator

from kibitz.commentary.claims.chess.judge import Rule, Said, reads
from kibitz.commentary.claims.chess.prose import SIDE, Mood
from kibitz.commentary.claims.chess.things import side_name, side_of
from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.engines.engine import Engine
from kibitz.games.chess.position import WIN_SLOPE
from kibitz.grounding.tree import Node

RULES: list[Rule] = []
_NO_ENGINE = "it needs an engine"
_OF_THE_MOVE = re.compile(
    r"[\W\d]*(?:(?:this|that|it|this move)(?: is| was|'s) )?(?:(?:an?|the|another|what a) )?"
    r"(?:(?:very|really|big|huge|serious|terrible|horrible|fatal) )?"
)
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}


def _chance(engine: Engine, node: Node, white: bool) -> float:
    """A side's chance to win, from 0 to 100."""
    centipawns = engine.search(node.position).score.clamped(2000)
    return 100 / (1 + math.exp(-WIN_SLOPE * (centipawns if white else -centipawns)))


def _engine(said: Said) -> Engine | None:
    scene = said.scene
    return None if scene.game[scene.ply].position.flaw() else scene.engine


def _between(true: bool, false: bool) -> Verdict:
    return "true" if true else "false" if false else "unknown"


@reads(
    RULES,
    r"(?P<bad>blunder|mistake|error|inaccuracy|(?:bad|poor|weak|terrible|horrible|dubious)_move)",
    r"(?:best|good|great|excellent|strong|brilliant|nice|fine)_move",
)
def _judgement(said: Said) -> Iterator[Claim]:
    scene, content = said.scene, ("bad" if said["bad"] else "good",)
    node, engine = scene.game[scene.ply], _engine(said)
    rest = said.prose.masked[said.found.end() : said.prose.sentence(said.found.start())[1]]
    others = any(scene.node(move) is not node for move in said.frame.moves)
    if not node.parent or others or not _OF_THE_MOVE.fullmatch(said.before) or "@" in said.before:
        return
    if said.frame.mood is Mood.SUPPOSED or re.match(r" +(?:is|was|would|here (?:is|was))\b", rest):
        return
    if not engine:
        yield said.claim("quality", content, "unknown", _NO_ENGINE)
        return
    mover = scene.last.mover
    before, after = _chance(engine, node.parent, mover), _chance(engine, node, mover)
    best = engine.search(node.parent.position).line[:1] == (node.move,)
    loss = 0 if best else before - after
    if said["bad"]:
        grave = said["bad"] == "blunder"
        harmless = (best or (grave and loss < 1)) and 25 < after < 90 and scene.span == 1
        verdict = _between(loss >= (10 if grave else 4), harmless)
    else:
        verdict = _between(loss < 4, loss >= 30)
    why = f"{scene.last.name} takes {side_name(mover)}'s chances from {before:.0f}% to {after:.0f}%"
    yield said.claim(
        "quality", content, verdict, f"{node.name} is the engine's choice" if best else why
    )


@reads(
    RULES,
    r"(?:better|best|stronger)_(?:was|is|would_(?:be|have_been))[ :]+[\d. ]*(?P<move>%+|\#\#)",
    r"(?P<move>%+|\#\#)[!?]*_(?:was|is|would_(?:be|have_been))_(?:much_|far_)?(?:better|stronger|best)",
)
def _better(said: Said) -> Iterator[Claim]:
    scene, engine = said.scene, _engine(said)
    move = said.prose.moves.get(said.found.start("move"))
    node, played = move and scene.node(move), scene.game[scene.ply]
    if not node or node is played or node.parent is not played.parent:
        return
    if not engine or re.search(r"\b(?:if|not|thought|whether)\b", said.before):
        why = "it is supposed, not stated" if engine else _NO_ENGINE
        yield said.claim("better", (node.move,), "unknown", why)
        return
    other, own = (_chance(engine, one, scene.last.mover) for one in (node, played))
    why = f"{node.name} gives {other:.0f}% and {played.name} gives {own:.0f}%"
    yield said.claim("better", (node.move,), _between(other > own + 2, other < own - 30), why)


@reads(
    RULES,
    rf"""(?P<side>{SIDE})(?:_is|_am|'m|_stands|_has|_have)_(?:(?:now|clearly|much|completely|still)_)*
    (?:(?P<ahead>winning|better|(?:a|the)_(?:clear_|big_|winning_|decisive_)?advantage)
    |lost|losing|worse)(?=[ ]*(?:[.,!;]|$|now|here))""",
)
def _evaluation(said: Said) -> Iterator[Claim]:
    side, engine = side_of(said["side"], said.prose.writer), _engine(said)
    if side is None or said.frame.mood is not Mood.FACT or said.frame.moves:
        return
    leader = side == bool(said["ahead"])
    content = (side_name(leader).lower(),)
    if not engine:
        yield said.claim("evaluation", content, "unknown", _NO_ENGINE)
        return
    chance = _chance(engine, said.scene.game[said.scene.ply], leader)
    why = f"{side_name(leader)}'s chances are {chance:.0f}%"
    yield said.claim("evaluation", content, _between(chance > 55, chance < 25), why)


@reads(RULES, r"(?:check)?mate_in_(?P<moves>\d\d?|one|two|three|four|five)")
def _mate_in(said: Said) -> Iterator[Claim]:
    moves = _NUMBERS.get(said["moves"]) or int(said["moves"])
    scene, engine, content = said.scene, _engine(said), (str(moves),)
    if said.frame.mood is not Mood.FACT or said.frame.moves or "threat" in said.before:
        return
    if not engine:
        yield said.claim("forced mate", content, "unknown", _NO_ENGINE)
        return
    node = scene.game[scene.ply]
    score = engine.search(node.position).score
    if score.mate is None:
        yield said.claim("forced mate", content, "unknown", "the engine finds no forced mate")
        return
    real = (score.mate + 1) // 2
    # The count may include the move just played, and a short search may find a longer mate.
    verdict = _between(
        moves in (real, real + 1),
        moves + 1 < real <= 3 or (moves < real <= 3 and score.mate % 2 == 1),
    )
    yield said.claim("forced mate", content, verdict, f"it is mate in {real}")


@reads(RULES, r"only_legal_move")
def _only_move(said: Said) -> Iterator[Claim]:
    last = said.scene.last
    counts = [last.before.legal_moves.count(), last.after.legal_moves.count()]
    if said.frame.mood is Mood.FACT and not said.frame.moves:
        verdict = _between(counts[0] == 1, 1 not in counts and said.scene.span == 1)
        yield said.claim("forced", (), verdict, f"legal moves before {last.name}: {counts[0]}")
