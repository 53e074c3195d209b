"""From a statement and its grammar to a verdict. False needs every fair reading to fail."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import chess

from kibitz.commentary.claims.chess.prose import Frame, Mood, Prose
from kibitz.commentary.claims.chess.scene import Scene, Step
from kibitz.commentary.claims.chess.things import Thing
from kibitz.commentary.claims.claim import Claim, Verdict

Test = Callable[[Step], object]
_SURE = 0.8  # grounding's confidence in a line
_DENIABLE = ("capture", "check", "castle", "attack", "pin")  # the rest is denied by degrees
_LEAD = 20  # characters within which a verb opens its comment
# A wish for a trade, or a fear of doubled pawns, may lie any way off. These may not.
_RELATIONS = ("attack", "defence", "control", "pin", "skewer", "freeing", "ending")
_EVENTS = ("move", "check", "fork")
_REMOTE = re.compile(
    r"\b(?:later|eventual|future|usual|normal|often|general|sometimes|typical|game|ago\b|earlier"
    r"|avoid|no longer|counting)"
)
_FAR = 8  # half-moves that a plan looks ahead


@dataclass(frozen=True, slots=True)
class Statement:
    kind: str
    content: tuple[str, ...] | Callable[[Step], tuple[str, ...]]
    holds: Test
    why: Callable[[Step], str]  # what is really so
    nearly: Test | None = None  # a looser reading, which saves it from being false
    back: int = 1  # how many half-moves before the comment's own may save it
    ahead: int = 1  # and how many after
    latent: bool = False  # whether a move that could be played next saves it
    planned: bool = True  # whether it is false as a plan, if no next move brings it about
    lasting: bool = False  # a state, so true only of the last position
    alone: bool = False  # whether no other move can save it
    in_lines: bool = True  # whether a line that the comment names saves it


@dataclass(frozen=True)
class Said:
    """A pattern's match, with all that is needed to judge it."""

    found: re.Match[str]
    prose: Prose
    scene: Scene
    frame: Frame

    def __getitem__(self, group: str) -> str:
        return self.found.groupdict().get(group) or ""

    def thing(self, group: str) -> Thing | None:
        return self.prose.thing(self.found, group) if self[group] else None

    def things(self, group: str) -> list[Thing]:
        if thing := self.thing(group):
            return self.prose.things_in(*self.found.span(group)) or [thing]
        return []

    @property
    def before(self) -> str:
        start = self.found.start()
        return self.prose.masked[self.prose.sentence(start)[0] : start]

    def acts(self, colour: chess.Color) -> bool:
        return self.frame.side in (None, colour)

    def claim(self, kind: str, content: tuple[str, ...], verdict: Verdict, why: str) -> Claim:
        start, end = self.found.span()
        words = self.prose.text[start:end]
        start, words = start + len(words) - len(words.lstrip()), words.strip()
        return Claim(words, start, start + len(words), kind, verdict, why, content)


Reader = Callable[[Said], Iterable[Statement | Claim]]
Rule = tuple[re.Pattern[str], Reader]


def reads(rules: list[Rule], *patterns: str) -> Callable[[Reader], Reader]:
    """Make a function the reader of patterns over `Prose.masked`, in which `_` is a gap."""

    def add(reader: Reader) -> Reader:
        for pattern in patterns:
            whole = rf"(?<![\w@#%])(?:{pattern.replace('_', '[ ]+')})(?![\w@#%])"
            rules.append((re.compile(whole, re.VERBOSE), reader))
        return reader

    return add


def judge(statement: Statement, said: Said) -> Claim:
    verdict, step, why = _verdict(statement, said)
    content = statement.content
    content = content if isinstance(content, tuple) else content(step)
    if said.frame.mood is Mood.DENIED:
        content = ("not", *content)
    return said.claim(statement.kind, content, verdict, why or statement.why(step))


def _verdict(statement: Statement, said: Said) -> tuple[Verdict, Step, str]:
    scene, frame = said.scene, said.frame
    nodes = [scene.node(move) for move in frame.moves]
    line = [Step.to(node) for node in nodes[::-1] if node and node is not scene.game[scene.ply]]
    told = scene.told[:1] if statement.lasting or frame.direct else scene.told
    subject = (line or told)[0]
    if frame.mood is Mood.DENIED:
        if line or not any(map(statement.holds, told)):
            return ("unknown", subject, "it is denied of a line") if line else ("true", subject, "")
        plain = frame.direct or frame.side is not None or statement.lasting
        if plain and statement.holds(subject) and statement.kind in _DENIABLE:
            return "false", subject, ""
        return "unknown", subject, "it is not clear what is denied"
    if frame.mood is Mood.SUPPOSED:
        if line and statement.holds(subject):
            return "true", subject, ""
        if _nowhere(statement, said, line):
            return "false", subject, ""
        return "unknown", subject, "it is supposed, not stated"
    for step in (*line, *told):
        if statement.holds(step):
            return "true", step, ""
    if not all(nodes) or (line and any((move.confidence or 0) < _SURE for move in frame.moves)):
        return "unknown", subject, "it speaks of a line that could not be placed"
    if frame.mood in (Mood.TOPIC, Mood.PLAN) and _nowhere(statement, said, line):
        return "false", subject, ""
    if frame.mood is Mood.TOPIC:
        return "unknown", subject, "it is spoken of, not stated"
    if frame.mood is Mood.PLAN and not statement.planned:
        return "unknown", subject, "it speaks of what may come"
    if statement.nearly and any(map(statement.nearly, (*line, *told))):
        return "unknown", subject, "it holds only loosely"
    if not statement.alone and any(map(statement.holds, _elsewhere(statement, said, line))):
        return "unknown", subject, "it holds at another point of the game, or in a line"
    return "false", subject, ""


def _elsewhere(statement: Statement, said: Said, line: list[Step]) -> Iterator[Step]:
    scene, frame = said.scene, said.frame
    back, ahead = len(scene.told) - 1 + statement.back, statement.ahead
    if frame.mood is Mood.PAST:
        back = scene.ply
        if re.search(r"\b(?:after|before)\b", said.before):  # these also order what is to come
            ahead = max(ahead, _FAR)
    elif frame.mood is Mood.PLAN:
        ahead = max(ahead, _FAR)
    elif frame.direct and statement.back == 1:
        back = min(len(scene.told) - 1, 2) if said.found.start() > _LEAD else 0
        ahead -= 1
    elif (
        frame.narrated
        and statement.back == statement.ahead == 1
        and said.found.start() < _LEAD // 2
    ):
        back, ahead = len(scene.told) - 1, 0
    yield from scene.earlier(back)
    yield from scene.later(ahead)
    reach = 10 if frame.narrated or frame.direct else 40  # characters, to a move named after it
    named = [scene.node(m) for m in said.prose.moves.values() if m.start < said.found.end() + reach]
    yield from (Step.to(node) for node in named if node and statement.in_lines)
    if statement.latent or frame.mood is Mood.PLAN or line:
        for step in (*line[:1], scene.last):
            yield from chain(step.replies(), step.threats())


def _nowhere(statement: Statement, said: Said, line: list[Step]) -> bool:
    """Whether it is neither so nor one move away, at any point that the comment may mean."""
    scene = said.scene
    spoken_of = said.frame.mood is Mood.TOPIC and statement.kind in _EVENTS
    spoken_of &= not re.search("want|plan|hop|idea", said.before)
    if "?" in said.prose.masked[said.found.end() : said.prose.sentence(said.found.start())[1]]:
        return False
    if not (spoken_of or statement.kind in _RELATIONS) or _REMOTE.search(said.before):
        return False
    named = [scene.node(move) for move in said.prose.moves.values() if len(move.text) > 2]
    if not all(named):
        return False
    steps = [scene.last, *line, *(Step.to(node) for node in named if node)]
    around = [*steps, *scene.earlier(len(scene.told) + _FAR), *scene.later(_FAR)]
    if any(statement.holds(step) for step in around):
        return False
    if statement.nearly and any(map(statement.nearly, steps)):
        return False
    options = (
        chain(step.replies(), step.threats())
        for step in (*steps, *scene.earlier(1), *scene.later(1))
    )
    return not any(map(statement.holds, chain.from_iterable(options)))
