"""Pieces and squares as prose names them: "his weak e5 pawn", "the dark-squared bishop"."""

import re
from dataclasses import dataclass

import chess

_NAMES = {"pawn": 1, "knight": 2, "night": 2, "horse": 2, "bishop": 3, "rook": 4, "queen": 5}
_NAMES |= {"king": 6, "monarch": 6, "lsb": 3, "dsb": 3, "lb": 3, "db": 3, "kt": 2, "passer": 1}
_NAMES |= {symbol: kind for kind, symbol in enumerate("pnbrqk", 1)}
_ADJECTIVES = """other|own|last|only|remaining|second|extra|free|weak|weakened|poor|bad|good|strong
    |powerful|annoying|pesky|lone|lonely|loose|hanging|undefended|unprotected|unguarded|defended
    |protected|pinned|trapped|passed|isolated|doubled|backwards?|advanced|cent(?:er|re|ral)|active
    |important|dangerous|vulnerable|threatened|attacked|exposed|poisoned|connected|outside|two|both
    |three|very|defensive|attacking|enemy|side|wing|centrali[sz]ed
    |developed|undeveloped|fianchettoed|whole|full|key|little|nice|first|same|minor|lost
    |(?:king|queen)['’]?s?[ -]?side|(?:king|queen|rook|bishop|knight)(?:['’]?s)?(?=[ ](?:pawn))
    |(?:king|queen)(?:['’]?s)?(?=[ ](?:rook|bishop|knight))"""
NOUN = re.compile(
    rf"""(?<![\w'’-])
    (?:(?P<article>the|an?(?![ ]pawn[ ]to)|this|that|these|those|another|one)[ ]+)?
    (?:(?P<owner>(?:my[ ]|his[ ])?opponent['’]?s|my|his|her|their|your|our|its|enemy|opposing
        |(?:white|black)['’]?s)[ ]+)?
    (?:(?!(?:{_ADJECTIVES}|dark|light|white|black|pawn|knight|bishop|rook|queen|king|and)s?\b)
        (?(owner)[a-z]{{3,12}}(?<![^s]s)
        |(?(article)(?:[a-z]+-)?[a-z]{{2,12}}(?:est|ed|ing|ful|ive|ous|less|some)|(?!)))[ ])?
    (?P<adjectives>(?:(?:{_ADJECTIVES})[ ]+){{0,3}})
    (?:(?P<shade>light|dark|white|black)
        (?P<squared>[ -]*(?:squared?|colou?red|sqr?))?[ ]+)?
    (?P<more>(?:(?:{_ADJECTIVES})[ ]+){{0,2}})
    (?:(?P<square>[a-h][1-8])[ -]+|['"]?(?P<file>[a-h])['"]?[ -]+(?:file[ ])?(?=pawn|rook)
        |(?P<dashed>(?-i:[b-h])(?=[ -])|a(?=-))[ -](?=knight|bishop|queen))?
    (?:(?P<name>pawn|knight|horse|bishop|rook|queen|king|monarch|passer|piece|[ld]sb)(?P<plural>s)?
        |(?-i:(?P<letter>[QRNK]|[LD]B|Kt|(?<=[a-z][ ])B(?![ -](?:file|pawn)))))
    (?![\w]|['’]s|-[a-z]|[ -]*(?:side|wing|file|gambit|indian|opening|game)\b)
    (?:[ ]+(?:(?:on|at|in)[ ]+(?:the[ ])?|\()(?P<at>[a-h][1-8])\b(?![-/ ][a-h][1-8]))?""",
    re.VERBOSE | re.IGNORECASE,
)
_RANKS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "back"]
_OWN_PAWN = re.compile(r"(king|queen)['’]?s pawn$")
_SHORT = re.compile(r"([KQRBNP])([a-h][1-8])")


@dataclass(frozen=True, slots=True)
class Thing:
    """A piece, or a square, with whatever is said to tell it from others."""

    kind: chess.PieceType | None = None
    colour: chess.Color | None = None
    where: chess.Bitboard = chess.BB_ALL
    place: str = ""  # the square or the file, as written
    is_square: bool = False
    plural: bool = False
    definite: bool = False
    adjectives: str = ""
    shade: chess.Bitboard = 0  # "the white bishop" may also be either side's, on white squares

    @property
    def name(self) -> str:
        if self.is_square:
            return self.place
        return chess.piece_name(self.kind) if self.kind else "piece"

    def on(self, board: chess.Board, colour: chess.Color | None = None) -> chess.Bitboard:
        """Where it may be, if it is `colour`'s."""
        if self.is_square:
            return self.where
        found = board.occupied if colour is None else board.occupied_co[colour]
        if self.kind:
            found &= board.pieces_mask(self.kind, True) | board.pieces_mask(self.kind, False)
        if self.colour is not None:
            found &= board.occupied_co[self.colour] | self.shade
        return found & self.where


ANY = Thing()


def square(name: str) -> Thing:
    return Thing(where=1 << chess.parse_square(name), place=name, is_square=True)


def short_form(text: str) -> Thing | None:
    """`Ne2`, for the knight on e2."""
    if found := _SHORT.fullmatch(text):
        return Thing(_NAMES[found[1].lower()], where=square(found[2]).where, place=found[2])
    return None


def read_noun(found: re.Match[str], writer: chess.Color | None) -> Thing:
    said = {name: word.lower() for name, word in found.groupdict().items() if word}
    word = said.get("name") or said["letter"]
    kind, owner, shade = _NAMES.get(word), said.get("owner", ""), said.get("shade", "")
    colour, where, either = side_of(owner, writer), chess.BB_ALL, 0
    if word in ("lsb", "lb", "dsb", "db"):
        where = chess.BB_LIGHT_SQUARES if word[0] == "l" else chess.BB_DARK_SQUARES
    elif shade:
        squares = chess.BB_LIGHT_SQUARES if shade in ("light", "white") else chess.BB_DARK_SQUARES
        if kind == chess.BISHOP and (owner or "squared" in said or shade in ("light", "dark")):
            where = squares
        elif shade in ("white", "black") and "squared" not in said:
            colour, either = shade == "white", squares if kind == chess.BISHOP else 0
    place = said.get("square") or said.get("at") or said.get("file") or said.get("dashed", "")
    # In "takes a pawn" the letter is the article; "my a pawn" and "a-pawn" name the file.
    if place == "a" and not (owner or "article" in said or "-" in found[0]):
        place = ""
    if len(place) == 2:
        where &= square(place).where
    elif place:
        where &= chess.BB_FILES[chess.FILE_NAMES.index(place)]
    elif kind == chess.PAWN and (own := _OWN_PAWN.search(found[0].lower())):
        where &= chess.BB_FILE_E if own[1] == "king" else chess.BB_FILE_D
    definite = bool(owner) or said.get("article") in ("the", "this", "that", "these")
    adjectives = said.get("adjectives", "") + said.get("more", "")
    if wing := re.search(r"(king|queen)['’]?s?[ -]?side", adjectives):
        # A piece keeps the name of the wing that it came from; a pawn stays there.
        where &= region_of(wing[1], "", "") if kind == chess.PAWN else chess.BB_ALL
    adjectives += "passed" if word == "passer" else ""
    return Thing(kind, colour, where, place, False, "plural" in said, definite, adjectives, either)


def side_of(word: str, writer: chess.Color | None) -> chess.Color | None:
    """The side that a name or a pronoun, in lower case, stands for."""
    if word.startswith(("white", "black")):
        return word[0] == "w"
    if writer is not None and word in ("i", "my", "me"):
        return writer
    if writer is not None and (word in ("he", "his", "she", "her", "him") or "opponent" in word):
        return not writer
    return None


def side_name(colour: chess.Color) -> str:
    return chess.COLOR_NAMES[colour].title()


def listed(board: chess.Board, squares: chess.Bitboard) -> str:
    names = [
        f"the {chess.piece_name(kind)} on {chess.square_name(at)}"
        for at in chess.scan_forward(squares)
        if (kind := board.piece_type_at(at))
    ]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "nothing"


def pawns_that_are(board: chess.Board, quality: str) -> chess.Bitboard:
    found = 0
    for at in chess.scan_forward(board.pawns):
        side, file, rank = bool(board.color_at(at)), at & 7, at >> 3
        own = board.pieces_mask(chess.PAWN, side) & ~(1 << at)
        beside = sum(chess.BB_FILES[f] for f in (file - 1, file + 1) if 0 <= f < 8)
        front = sum(chess.BB_RANKS[rank + 1 :] if side else chess.BB_RANKS[:rank])
        blockers = board.pieces_mask(chess.PAWN, not side) & front & (beside | chess.BB_FILES[file])
        is_so = {
            "passed": not blockers,
            "doubled": bool(own & chess.BB_FILES[file]),
            "isolated": not own & beside,
        }
        found |= is_so[quality] << at
    return found


def region_of(wing: str, file: str, rank: str) -> chess.Bitboard:
    """A wing, a file, or a rank as either side counts it."""
    if wing:
        return sum(chess.BB_FILES[4:] if wing == "king" else chess.BB_FILES[:4])
    if file:
        return chess.BB_FILES[chess.FILE_NAMES.index(file)]
    index = int(rank[0]) - 1 if rank[0].isdigit() else _RANKS.index(rank) % 8
    return chess.BB_RANKS[index] | chess.BB_RANKS[7 - index]
