"""A comment prepared for patterns, and the grammar around a word: who does it, and how surely."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import chess

from kibitz.commentary.claims.chess.things import (
    NOUN,
    Thing,
    read_noun,
    short_form,
    side_of,
    square,
)
from kibitz.grounding.result import Grounding


class Mood(Enum):
    FACT = auto()
    PAST = auto()  # at some earlier time
    PLAN = auto()  # can, will, in order to
    DENIED = auto()
    TOPIC = auto()  # spoken of, not stated: "taking the pawn is risky"
    SUPPOSED = auto()  # if, would


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?![\w'])", re.VERBOSE)


SIDE = r"(?:white|black|i|he|she|(?:my|the)[ ]opponent)"
_ADVERBS = r"""(?:(?:\w+ly|now|also|then|just|again|still|thus|first|once|already|even|simply
    |so|both|indeed|too|here|next|always|instead|therefore|however|rather|further
    |of[ ]course),?[ ]+)*"""
_SUPPOSING = _words(
    r"""if|would(?:n'?t|'ve)?|could(?:n'?t|'ve)?|should(?:n'?t|'ve)?|might|may|maybe|perhaps|unless
    |whether|otherwise|\w+'d|suppose|in[ ]case|when(?:ever)?|until|once(?![ ](?:again|more))|either
    |better|best[ ](?:was|is)|alternatives?|options?|consider\w*|expect\w*|thought|think\w*|hop\w+
    |wish\w*|afraid|fear\w*|worr\w+|usual(?:ly)?|normal(?:ly)?|often|typical(?:ly)?|generally
    |sometimes|prefer\w*|tempt\w+|wonder\w*|why|possib\w+|miss\w*|overlook\w*|assum\w+|or
    |seen|indirect\w*|encourag\w+|ideas|last[ ](?:game|time)|that[ ]one|really[ ]needs
    |realiz\w+|realis\w+|recommend\w*|(?:that|another|actual|other|previous)[ ]game
    |whereby|reminds|possibilities|danger[ ]\w*[ ]?is"""
)
_REFUSING = _words(
    r"""not|no|never|nor|neither|\w+n't|cannot|cant|dont|doesnt|didnt|wont|isnt|without|nothing
    |instead[ ]of|rather[ ]than|than|avoid\w*|prevent\w*|stop\w*|den(?:y|ies|ying)|declin\w+
    |refus\w+|fail\w*|unable|against(?![ ][@\#])|discourag\w+|forg[eo]t\w*|almost|nearly|lack\w*
    |break\w*|broke|remov\w+|reliev\w+|escap\w+|forfeit\w*|eschew\w*|resist\w*|ignor\w+
    |oppos\w+|lest|lift\w*"""
)
_PLANNING = _words(
    r"""can|will|\w+'ll|shall|must|going|gonna|want\w*|plan\w*|prepar\w+|intend\w*|intention|idea
    |aim(?:ing)?[ ]to|tr(?:y|ies|ying|ied)|attempt\w*|allow\w*|let(?:s|'s|ting)?|forc\w+|need\w*
    |ready|soon|later|eventual\w*|future|next[ ](?:move|turn)|threat\w*[ ](?:to|of|is)|invit\w+
    |offer\w*|look\w*|set(?:s|ting)?[ ]up|enabl\w+|able|chances?|potential\w*|goal|follow\w*|about
    |opportunit\w+|promis\w+|requir\w+|ha(?:s|ve)[ ]to"""
)
_LONG_AGO = _words(r"had|earlier|ago|previous\w*|was|were|before|after|since|having|been|last")
_NOT_NOW = re.compile(r"\b(?:next|later|soon|eventually|future|would|could|if|is[ ]coming)\b")
_DENIAL = re.compile(rf"(?:(?:does|do|did|is|are)[ ]?n[o']?t|no[ ]longer)[ ]+{_ADVERBS}$", re.X)
_CHOSE = re.compile(
    r"(?:(?:decid|opt|elect|proceed|continu|manag)\w+|cho+ses?|time|forced)[ ]to[ ]+(?:\w+ly[ ])?$"
)
_INFINITIVE = re.compile(rf"\bto[ ]+(?:help[ ])?{_ADVERBS}$", re.VERBOSE)
_GOVERNED = re.compile(r"\b(?:of|from|before|for|on|in|at|into|towards?|like|as|worth|about)[ ]+$")
_PREDICATE = re.compile(
    r" +(?:(?!and|which|that|where|as|so|since|it)[\w@#]+ ){0,5}?"
    r"(?:is|was|has|will|might|may|does|doesn|removes|leads|loses|wins|gives|gave|seems|looks"
    r"|allows|doesnt|leaves|crossed|made|seemed|looked)\b"
)
_PARTICIPLE = re.compile(
    rf"""(?:^|[@\#%]|'m|\b(?:and|by|while|whilst|am|is|are|was|you|only|back|out|up|move
    |keeps?|im|tempo))
    \W*{_ADVERBS}$""",
    re.VERBOSE,
)
_IMPERATIVE = _words(r"take|move|play|put|push|bring|get|trade|exchange|capture|control|develop")
_IMPERATIVE_TOO = re.compile(r"\W*(?:defend|protect|attack|develop|take|move|push) @+ and $")
_DISTANT = _words(r"want\w*|aiming|plan\w*|prepar\w+|idea|later|soon|eventual\w*|future|next")
_SUBJECT = re.compile(
    rf"""(?:\b(?P<side>{SIDE})(?:'m|'ve|'s)?|(?P<noun>@+)
    |\b(?P<this>this|th(?:is|e)[ ]move(?:\W+(?:as[ ]|because[ ])?it)?))
    [ ]+{_ADVERBS}(?:(?:is|am|are|has|have|keeps?)[ ]+{_ADVERBS})?
    (?:(?:\w+[ ]to|can|will|must|does[ ]?n[o']?t|did[ ]?n[o']?t)[ ]+{_ADVERBS})?$""",
    re.VERBOSE,
)
_CONDITION = _words(r"if|unless|when\w*|otherwise|then|after|that|in[ ]case|%+")
_MODAL = _words(
    r"would\w*|could\w*|should\w*|might|may\w*|or|either|\w+'d|usual\w*|normal\w*|often"
)
_NEW_CLAUSE = re.compile(
    rf"""(?:\b(?P<turn>but|so|instead|however|therefore),?[ ]+)?{_ADVERBS}
    (?:\b(?P<who>{SIDE})[ ]+{_ADVERBS})?$""",
    re.VERBOSE,
)
_OPENS = re.compile(
    rf"(?:^|[,;:(-]|\b(?:and|but|as|so|while|because|since|that))[\W\d]*{_ADVERBS}$", re.VERBOSE
)
_ACTOR = re.compile(rf"\b{SIDE}\b(?!'s)", re.VERBOSE)
_FRESH = re.compile(rf"[\W\d]*(?:(?:and|but)[ ]+)?{_ADVERBS}(?:it[ ]{_ADVERBS})?", re.VERBOSE)
_JOINED = re.compile(
    rf"^[^@]*?(?:\w[ ]@[^,]*)?(?:,|\b(?:and|but|while|whilst|it|move[ ]that))[ ]+{_ADVERBS}$", re.X
)
_SENTENCE_END = re.compile(
    r"(?<![\d.%#!?])(?<![%#] )(?<!\be)(?<!\be\.[pg])[.!?]+(?=\s|[a-z@]|$)"
    r"|(?<=[%#])[!?]*\.(?=\s)|\n\s*\n|;"
)
_CLAUSE_END = re.compile(r"[,:(]|[ ]-+[ ]|\.\.|\b(?:but|because|while|although|though|however)\b")
_SQUARE = re.compile(r"(?<![\w-])[a-h][1-8](?![\w]|-[a-h][1-8])")
_QUOTED = re.compile(r'https?://\S+|\[%[^\]\n]*\]|"[^"\n]{25,400}"')
_REACH = 300  # characters of a sentence that bear on a word


@dataclass(frozen=True, slots=True)
class Frame:
    mood: Mood
    side: chess.Color | None  # who acts
    piece: Thing | None  # what acts
    direct: bool  # said of the move itself: "Attacks the queen", "This pins the knight"
    moves: Sequence[Grounding]  # named earlier in the sentence
    narrated: bool = False  # a player is said to do it now: "I move the bishop"


class Prose:
    """`masked` is the text in lower case, with `@` for pieces, `#` for squares, `%` for moves."""

    def __init__(self, text: str, moves: Sequence[Grounding], writer: chess.Color | None) -> None:
        self.text, self.writer = text, writer
        self.things: dict[int, Thing] = {}
        self.moves = {move.start: move for move in moves if not move.worded}
        plain = _QUOTED.sub(lambda found: " " * len(found[0]), text)
        plain = re.sub(r"[@#%]", "*", plain).replace("’", "'")
        self.lower = "".join(c.lower() if len(c.lower()) == 1 else c for c in plain)
        letters = list(self.lower)
        # Where a side is named, "his" may well be that side's.
        named = re.search(r"\b(?:white|black) [a-z]+s\b", self.lower)
        for found in NOUN.finditer(plain):
            open_owner = named and (found["owner"] or "").lower() in ("his", "her")
            self.things[found.start()] = read_noun(found, None if open_owner else writer)
            letters[found.start() : found.end()] = "@" * len(found[0])
        for start, move in list(self.moves.items()):
            if "@" in letters[start : move.end]:
                del self.moves[start]
            elif not _SQUARE.fullmatch(move.text):
                letters[start : move.end] = "%" * (move.end - start)
        for found in _SQUARE.finditer("".join(letters)):
            self.things[found.start()] = square(found[0])
            letters[found.start() : found.end()] = "##"
        self.masked = "".join(letters)
        self._ends = [0, *(found.end() for found in _SENTENCE_END.finditer(self.masked))]
        self.masked = re.sub(r"\s", " ", self.masked)

    def thing(self, found: re.Match[str], group: str) -> Thing | None:
        start = found.start(group)
        if start in self.things:
            return self.things[start]
        return short_form(self.text[start : found.end(group)]) if start >= 0 else None

    def things_in(self, start: int, end: int) -> list[Thing]:
        return [self.things[at] for at in range(start, end) if at in self.things]

    def sentence(self, at: int) -> tuple[int, int]:
        index = bisect_right(self._ends, at)
        end = self._ends[index] if index < len(self._ends) else len(self.masked)
        return max(self._ends[index - 1], at - _REACH), min(end, at + _REACH)

    def frame(self, at: int, end: int) -> Frame:
        """Of the words from `at` to `end`."""
        start, stop = self.sentence(at)
        before, after = self.masked[start:at], self.masked[end:stop]
        moves = [self.moves[place] for place in range(start, at) if place in self.moves]
        mood = _mood(
            before, self.masked[at:end], after, not re.search("[a-z]{4}", self.masked[:at])
        )
        if subject := _SUBJECT.search(before):
            if subject["side"]:
                side = side_of(subject["side"], self.writer)
                return Frame(mood, side, None, False, moves, mood is Mood.FACT)
            if subject["this"]:
                return Frame(mood, None, None, True, moves)
            piece = self.things.get(start + subject.start())
            if piece and _OPENS.search(before[: subject.start()]):
                return Frame(mood, None if piece.shade else piece.colour, piece, False, moves)
        actors = {side_of(actor, self.writer) for actor in _ACTOR.findall(before)}
        shared = len(actors) == 1 and mood is Mood.FACT and not re.search(r"which|that", before)
        joined = not actors and not moves and mood is Mood.FACT and _JOINED.search(before)
        direct = bool(joined or (_FRESH.fullmatch(before) and "@" not in before))
        if re.search(r"\bit +$", before) and "@" in self.masked[:at] and "move" not in before:
            direct = False  # "it" may be that piece
        if direct and re.match(r"@+ +(?!trade|exchange|swap|move\b|push\b)", self.masked[at:end]):
            return Frame(mood, None, None, False, moves, True)  # "His queen comes in, and I ..."
        return Frame(mood, actors.pop() if shared else None, None, direct, moves)


def _supposes(before: str, words: str) -> bool:
    """A thought or a hope ends where a new clause tells what someone did."""
    if re.search(rf"(?:^|[,-])\W*had[ ]{SIDE}\b|\bwith[ ]any\b", before + words, re.VERBOSE):
        return True
    if (told := _NEW_CLAUSE.search(before)) and not _CONDITION.search(before):
        finite = told["who"] or re.match(r"\w+(?:s|ed)\b", words)
        narrated = told["who"] and "once" in before and re.match(r"\w+ed\b", words)
        clause = _CLAUSE_END.split(before)[-1]
        narrated = narrated or (
            told["who"] and not _SUPPOSING.search(clause) and not _MODAL.search(before)
        )
        if (finite and told["turn"]) or narrated:
            return False
    return bool(_SUPPOSING.search(before))


def _mood(before: str, words: str, after: str, opens: bool) -> Mood:
    clause = _CLAUSE_END.split(before)[-1]
    rest = _CLAUSE_END.split(after)[0]
    asks = re.search(r"[a-z@]\?\W*$", words + after) and not after.rstrip().endswith("??")
    habit = re.search(r"usually|normally|often|generally", words)
    sequel = not opens and re.match(r"\W*then\b(?! +(?:i|he))", before)
    if (
        asks
        or habit
        or sequel
        or _supposes(before, words)
        or re.search(r"\b(?:if|would|could|unless)\b", re.split(r"\band\b", rest)[0])
    ):
        return Mood.SUPPOSED
    if denial := _DENIAL.search(clause):
        return Mood.SUPPOSED if _PLANNING.search(clause[: denial.start()]) else Mood.DENIED
    if _REFUSING.search(clause.replace("not only", "")):
        return Mood.SUPPOSED
    if chose := _CHOSE.search(before):
        before = clause = before[: chose.start()]
    if re.match(r"(?!king|bring\b|swing\b)\w+ing\b", words):
        is_subject = _FRESH.fullmatch(clause) and _PREDICATE.match(rest)
        if is_subject or not _PARTICIPLE.search(clause):
            return Mood.TOPIC
    if _GOVERNED.search(clause) or _NOT_NOW.search(rest) or _DISTANT.search(before):
        return Mood.TOPIC
    if _PLANNING.search(before) or _INFINITIVE.search(clause) or re.match(r"\W*to\b", before):
        return Mood.PLAN
    if _IMPERATIVE.match(words) and not (
        opens
        or _IMPERATIVE_TOO.match(before)
        or chose
        or _ACTOR.search(before)
        or re.search(r"\b(?:the|we) $", clause)
    ):
        return Mood.TOPIC
    return Mood.PAST if _LONG_AGO.search(clause) or re.search(r"earlier|ago\b", rest) else Mood.FACT
