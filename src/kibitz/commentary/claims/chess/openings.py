"""Names of openings. One is false only where the game never shows its defining moves."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kibitz.commentary.claims.chess.judge import Said
from kibitz.commentary.claims.chess.prose import Mood, Prose
from kibitz.commentary.claims.chess.scene import Scene, Step
from kibitz.commentary.claims.claim import Claim
from kibitz.games.chess.openings import opening_of
from kibitz.games.chess.position import ChessPosition

_NAMED = r"(?= (?:opening|game|defen[cs]e|attack|system|gambit|variation))"
# A name, its spellings, and moves in any order: White's, then Black's.
_OPENINGS = (
    ("Sicilian", r"sicill?ian", "e4", "c5"),
    ("French", r"french", "e4", "e6"),
    ("Caro-Kann", r"caro(?:[ -]?kh?ann?)?", "e4", "c6"),
    ("Scandinavian", r"scandinavian|cent(?:er|re)[ -]counter", "e4", "d5"),
    ("Alekhine", rf"alekhine(?:'?s)?{_NAMED}", "e4", "Nf6"),
    ("Pirc", r"pirc", "e4", "d6"),
    ("Modern", r"modern(?= defen)|robatsch", "", "g6"),
    ("Ruy Lopez", r"ruy(?:[ -]lope[sz])?|spanish", "e4 Nf3 Bb5", "e5 Nc6"),
    ("Italian", r"italian|g[iu]+o?co pian\w+", "e4 Bc4", "e5"),
    ("Two Knights", r"two knight'?s'?(?= defen)", "e4 Nf3 Bc4", "e5 Nc6 Nf6"),
    ("Four Knights", r"four knight'?s", "Nf3 Nc3", "Nc6 Nf6"),
    ("Evans", r"evan'?s'?(?= gambit)", "e4 Bc4 b4", "e5 Bc5"),
    ("Scotch", r"scotch", "e4 Nf3 d4", "e5 Nc6"),
    ("Petrov", r"petro(?:ff?|v)(?:'?s)?|russian(?= game| defen)", "e4 Nf3", "e5 Nf6"),
    ("Philidor", rf"phill?idor(?:'?s)?{_NAMED}", "e4 Nf3", "e5 d6"),
    ("Vienna", r"vienna(?! 1)", "e4 Nc3", "e5"),
    ("Bishop's Opening", r"bishop'?s(?= opening)", "e4 Bc4", "e5"),
    ("King's Gambit", r"king'?s? gambit", "e4 f4", "e5"),
    ("Danish", r"danish(?= gambit)", "e4 d4 c3", "e5"),
    ("Latvian", r"latvian(?= gambit| counter)", "e4 Nf3", "e5 f5"),
    ("Queen's Gambit", r"queen'?s? gambit(?! (?:acc|dec))|qgd", "d4 c4", "d5"),
    ("Queen's Gambit Declined", r"queen'?s? gambit declined", "d4 c4", "d5"),
    ("Queen's Gambit Accepted", r"queen'?s? gambit accepted|qga", "d4 c4", "d5 dxc4"),
    ("Slav", r"slav", "d4 c4", "d5 c6"),
    ("King's Indian", r"king'?s? indian(?! attack)", "", "Nf6 g6"),
    ("King's Indian Attack", r"king'?s? indian attack", "Nf3 g3", ""),
    ("Queen's Indian", r"queen'?s? indian", "d4", "Nf6 b6"),
    ("Nimzo-Indian", r"nimzo[ -]?indian", "d4 c4 Nc3", "Nf6 e6 Bb4"),
    ("Grünfeld", r"gr(?:ü|ue?)nfeld", "d4", "Nf6 g6 d5"),
    ("Benoni", r"benoni", "d4", "c5"),
    ("Benko", r"benko(?= gambit)", "d4 c4", "c5 b5"),
    ("Budapest", r"budapest(?= gambit| defen)", "d4 c4", "Nf6 e5"),
    ("Dutch", r"dutch", "", "f5"),
    ("Catalan", r"catalan", "d4 c4 g3", ""),
    ("London", r"london(?= system| opening)", "d4 Bf4", ""),
    ("English", r"(?<!poor )(?<!bad )english(?! attack)", "c4", ""),
    ("Réti", rf"r[eé]ti(?:'?s)?{_NAMED}", "Nf3", ""),
    ("Bird", r"bird'?s?(?= opening)", "f4", ""),
    ("Najdorf", r"najdorf", "e4", "c5 d6 a6"),
    ("Dragon", r"dragon", "e4", "c5 g6"),
    ("King's Pawn", r"king'?s? pawn(?= opening| game)", "e4", ""),
    ("Queen's Pawn", r"queen'?s? pawn(?= opening| game)", "d4", ""),
)
_NAME = re.compile(
    r"\b(?:" + "|".join(f"({spelling})" for _, spelling, _, _ in _OPENINGS) + r")(?![\w-])"
)
_LIKENESS = re.compile(
    r"""revers|like|similar|style|type|transpos|resembl|anti|kind[ ]of|sort[ ]of|set-?up|structure
    |games|against|player|master|champion|language|speak|my[ ]english|in[ ]english|formation""",
    re.VERBOSE,
)
_NAMING = re.compile(
    r"""(?:^|-|\b(?:is|it's|into|enter\w*|play\w*|have|got|for|with|marks|characteri\w+|cho+ses?|be
    |begins?|starts?|called|as|use[sd]?|try|move[ ](?:of|in)|variation[ ]of))[\W\d]*
    (?:(?:the|an?|my)[ ])?(?:(?!line|the)[a-z]+[ ])?$""",
    re.VERBOSE,
)
_UNSURE = "it may be a likeness or a plan"
_EARLY = 14
_LAST_PLY = 30  # a later comment that names an opening is seldom about the game's


def opening_claims(prose: Prose, scene: Scene) -> Iterator[Claim]:
    if scene.game[0].position.fen != ChessPosition.initial or scene.ply > _LAST_PLY:
        return
    claims = list(_named(prose, scene))
    # Beside the right name, another is a variation or a comparison.
    right = any(claim.verdict == "true" for claim in claims)
    for claim in claims:
        heads = not re.search("[a-z]{4}", prose.masked[: claim.start])
        aside = right and not heads and claim.verdict == "false"
        yield replace(claim, verdict="unknown", why=_UNSURE) if aside else claim


def _named(prose: Prose, scene: Scene) -> Iterator[Claim]:
    for found in _NAME.finditer(prose.lower):
        name, _, white, black = _OPENINGS[(found.lastindex or 1) - 1]
        said = Said(found, prose, scene, prose.frame(*found.span()))
        moves = max(len(white.split()), len(black.split()))
        known = _known(scene)
        plainly = _shows(scene, white, black, min(scene.ply, 2 * moves))
        if plainly or any(name.lower() in one.lower() for one in known):
            yield said.claim("opening", (name,), "true", f"the game has the moves of the {name}")
            continue
        sentence = prose.lower[slice(*prose.sentence(found.start()))]
        stated = said.frame.mood in (Mood.FACT, Mood.PAST) and not _LIKENESS.search(sentence)
        heads = not re.search("[a-z]{4}", prose.masked[: found.start()])
        stated |= heads and not _LIKENESS.search(sentence)
        stated &= bool(_NAMING.search(said.before)) and prose.masked[found.end() :][:2] != " @"
        aside = any(scene.node(move) not in scene.game for move in said.frame.moves)
        slack = 6 if moves > 1 else 4 if white and black else 2
        slack = max(slack, scene.ply) if moves > 1 else slack  # a variation may be reached late
        # However it is brought up, an opening of the other first move is out of place.
        first = scene.game[1].name if len(scene.game) > 1 else ""
        foreign = {first, *white.split()[:1]} == {"e4", "d4"} and scene.ply < _EARLY
        foreign &= not _LIKENESS.search(sentence) and said.frame.mood is not Mood.SUPPOSED
        stated = stated or foreign
        if stated and not aside and not _shows(scene, white, black, 2 * moves + slack):
            why = f"the {name} needs {' against '.join(filter(None, (white, black)))}"
            why += f"; this is the {known[-1]}" if known else ""
            yield said.claim("opening", (name,), "false", why)
        else:
            yield said.claim("opening", (name,), "unknown", _UNSURE)


def _known(scene: Scene) -> list[str]:
    positions = [node.position for node in scene.game[: scene.ply + 3]]
    openings = (opening_of(one) for one in positions if isinstance(one, ChessPosition))
    return [opening.name for opening in openings if opening]


def _shows(scene: Scene, white: str, black: str, plies: int) -> bool:
    steps = map(Step.to, scene.game[1 : plies + 1])
    names = [step.before.san(step.move).rstrip("+") for step in steps]
    return set(white.split()) <= set(names[::2]) and set(black.split()) <= set(names[1::2])
