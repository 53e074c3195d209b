"""Find the claims in English prose about chess, and judge them."""

from collections.abc import Iterator, Sequence

from kibitz.commentary.claims.chess import events, men, quality, standing, tactics
from kibitz.commentary.claims.chess.judge import Said, judge
from kibitz.commentary.claims.chess.notation import notation_claims
from kibitz.commentary.claims.chess.openings import opening_claims
from kibitz.commentary.claims.chess.prose import Prose
from kibitz.commentary.claims.chess.scene import Scene
from kibitz.commentary.claims.chess.strays import stray_claims
from kibitz.commentary.claims.chess.writer import writer_of
from kibitz.commentary.claims.claim import Claim
from kibitz.engines.engine import Engine
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node

_RULES = (*events.RULES, *tactics.RULES, *men.RULES, *standing.RULES, *quality.RULES)


def claims_in(
    game: Sequence[Node],
    ply: int,
    text: str,
    groundings: Sequence[Grounding],
    engine: Engine | None,
    comments: Sequence[str] = (),
) -> list[Claim]:
    since = max((at for at, comment in enumerate(comments[:ply]) if comment), default=0)
    scene = Scene(game, ply, max(1, ply - since) if comments else 1, engine)
    prose = Prose(text, groundings, writer_of(tuple(comments), game[0].position.first_to_move))
    claims = (
        *_worded(prose, scene),
        *opening_claims(prose, scene),
        *notation_claims(prose, scene),
        *stray_claims(prose, scene),
    )
    # Two patterns may read the same words.
    distinct: list[Claim] = []
    for claim in claims:
        if not any(_repeats(claim, other) for other in distinct):
            distinct.append(claim)
    return distinct


def _worded(prose: Prose, scene: Scene) -> Iterator[Claim]:
    for pattern, read in _RULES:
        for found in pattern.finditer(prose.masked):
            said = Said(found, prose, scene, prose.frame(*found.span()))
            for one in read(said):
                yield one if isinstance(one, Claim) else judge(one, said)


def _repeats(claim: Claim, other: Claim) -> bool:
    overlap = claim.start < other.end and other.start < claim.end
    same = (claim.kind, claim.content, claim.verdict) == (other.kind, other.content, other.verdict)
    return overlap and same
