"""The lines that open a game's commentary."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kibitz.commentary.lore import Fact, Opening
from kibitz.commentary.study import Study
from kibitz.commentary.verdicts import ERRORS, accuracy
from kibitz.commentary.wording import Sentence, Voice

_TURNING_POINTS = 3


def turning_points(studies: Sequence[Study]) -> list[Study]:
    """The costliest mistakes and blunders, in the order of the game."""
    faults = [study for study in studies if study.verdict.judgement in ERRORS[1:]]
    worst = sorted(faults, key=lambda study: -study.verdict.loss)[:_TURNING_POINTS]
    return sorted(worst, key=lambda study: study.after.ply)


def accuracy_of(studies: Sequence[Study], first: bool) -> float | None:
    losses = [s.verdict.loss for s in studies if s.mover == first and s.verdict.judgement]
    return round(accuracy(losses), 1) if losses else None


def summary(studies: Sequence[Study], opening: Opening | None, voice: Voice) -> Iterator[Sentence]:
    if opening:
        name = opening.names[voice.language]
        yield voice.say(
            "opening", "contexts", [Fact("opening", "contexts", {"name": name})], name=name
        )
    if points := turning_points(studies):
        moves = [
            voice.part("turning move", move=voice.moves(s.before, [s.move]), number=s.before.number)
            for s in points
        ]
        fact = Fact("turning points", "contexts", {"plies": [s.after.ply for s in points]})
        key = "turning points" if points[1:] else "turning point"
        yield voice.say(key, "contexts", [fact], moves=voice.listed(moves))
    for first in (True, False):
        if (score := accuracy_of(studies, first)) is not None:
            counts = Counter(s.verdict.judgement for s in studies if s.mover == first)
            errors = [
                voice.part(f"{'one' if counts[name] == 1 else 'many'} {name}", count=counts[name])
                for name in ERRORS
                if counts[name]
            ]
            about = {"first": first, "accuracy": score} | {name: counts[name] for name in ERRORS}
            yield voice.say(
                "accuracy" if errors else "faultless",
                "quality",
                [Fact("accuracy", "quality", about)],
                side=voice.side(first),
                accuracy=round(score),
                errors=voice.listed(errors) if errors else "",
            )
