"""What a text says, whatever its wording, so that two texts can be compared."""

from collections.abc import Iterable

from kibitz.commentary.claims.claim import Claim

Gist = tuple[str, tuple[str, ...]]  # kind and content


def truths(claims: Iterable[Claim]) -> set[Gist]:
    return {(claim.kind, claim.content) for claim in claims if claim.verdict == "true"}
