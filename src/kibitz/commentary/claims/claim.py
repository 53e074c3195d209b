"""One checkable statement in a comment."""

from dataclasses import dataclass
from typing import Any, Literal

Verdict = Literal["true", "false", "unknown"]


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    start: int
    end: int
    kind: str  # such as capture, check, attack, threat, material, opening, quality or line
    verdict: Verdict
    why: str
    # What it says, whatever the wording, so that two claims which agree in kind and content are
    # the same claim: ("knight",) for both "takes the knight" and "the knight is captured".
    content: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        keys = ("text", "verdict", "why", "kind", "start", "end")
        return {key: getattr(self, key) for key in keys}
