"""Chess moves in English words: "take the knight", "bring my rook to d1", "castles long"."""

import re
from dataclasses import dataclass

import chess

from kibitz.games.chess.position import ChessPosition
from kibitz.games.expression import WORDS, Expression

_PIECE = "(?:pawn|knight|bishop|rook|queen|king)"
_SQUARE = "[a-h][1-8]"
_OWNER = r"(?:(?:the|my|his|her|their|its|that|this|an?|(?:white|black)(?:['’]s)?)[ ]){1,2}"
_TAKES = r"(?:take[s]?|took|taking|(?:re)?captur(?:e[sd]?|ing)|grab(?:s|bed|bing)?)"
_MOVES = r"""(?:mov(?:e[sd]?|ing)|bring(?:s|ing)?|brought|develop(?:s|ed|ing)?|push(?:e[sd]|ing)?
    |advanc(?:e[sd]?|ing)|(?P<retreats>retreat(?:s|ed|ing)?)|put(?:s|ting)?|plac(?:e[sd]?|ing))"""
_WAY = "(?:[ ](?:(?P<back>back)|out|up|over|forward))?"
# A square that only narrows the move is left out of the expression, since it is a square still.
_FORMS = [
    re.compile(rf"\b{form}", re.VERBOSE | re.IGNORECASE)
    for form in (
        rf"""{_TAKES}[ ]{_OWNER}(?:(?P<at>{_SQUARE})[ -]|(?P<victim_file>[a-h])[ -])?
            (?P<victim>{_PIECE})\b(?!['’]s|[ -]?side|[ ](?:to|back|out|off|away)\b)
            (?=(?:[ ](?:on|at)[ ](?P<to>{_SQUARE}))?(?:[ ]with[ ]{_OWNER}(?P<piece>{_PIECE}))?)""",
        rf"{_TAKES}(?:[ ]back)?[ ]with[ ]{_OWNER}(?:(?P<file>[a-h])[ -])?(?P<piece>{_PIECE})\b",
        rf"(?P<piece>{_PIECE})[ ]takes[ ](?P<victim>{_PIECE})\b",
        rf"""{_MOVES}[ ]{_OWNER}(?:(?P<file>[a-h])[ -])?(?P<piece>{_PIECE})\b(?!['’]s|[ -]?side)
            (?![ ](?:in|at|on[ ]the|under|pawn|and)\b){_WAY}
            (?=(?:[ ](?:to|on|onto)[ ](?P<to>{_SQUARE}))?)""",
        r"""(?<!the[ ])(?<!my[ ])(?<!his[ ])(?<!a[ ])(?<!side[ ])
            (?P<castles>castl(?:e[sd]?|ing))\b
            (?![ ](?:king\b(?![ -]side)|position|rights?))
            (?:[ ](?:on[ ]the[ ])?
               (?:(?P<short>king[ -]?side|short)|(?P<long>queen[ -]?side|long)))?""",
    )
]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChessWords(Expression[ChessPosition]):
    piece: chess.PieceType | None
    origins: chess.Bitboard
    targets: chess.Bitboard
    takes: bool
    victim: chess.PieceType | None
    backwards: bool
    castles: tuple[bool, ...]  # whether kingside, for each side that it may be

    def moves(self, position: ChessPosition) -> list[str]:
        board = position.board
        if self.castles:
            castlings = board.generate_castling_moves()
            return [m.uci() for m in castlings if board.is_kingside_castling(m) in self.castles]
        origins, targets = self.origins, self.targets
        if self.piece:
            origins &= board.pieces_mask(self.piece, board.turn)
        if self.victim:
            targets &= board.pieces_mask(self.victim, not board.turn)
        elif self.takes:
            targets &= board.occupied_co[not board.turn]
        moves = list(board.generate_legal_moves(origins, targets))
        if self.takes and self.victim in (None, chess.PAWN):
            moves += (move for move in board.generate_legal_ep(origins) if _passed(move) & targets)
        return [
            move.uci()
            for move in moves
            if move.promotion in (None, chess.QUEEN)
            and not board.is_castling(move)
            and (not self.backwards or _goes_back(move, board.turn))
        ]


def _passed(move: chess.Move) -> chess.Bitboard:
    """Where the pawn stands that `move` takes en passant."""
    return 1 << chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))


def _goes_back(move: chess.Move, white: bool) -> bool:
    ranks = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    return ranks < 0 if white else ranks > 0


def find_worded(text: str) -> list[ChessWords]:
    matches = sorted((m for form in _FORMS for m in form.finditer(text)), key=re.Match.start)
    found: list[ChessWords] = []
    for match in matches:
        if not found or found[-1].end <= match.start():
            found.append(_read(match))
    return found


def _read(match: re.Match[str]) -> ChessWords:
    said = {name: word.lower() for name, word in match.groupdict().items() if word}
    square = said.get("at") or said.get("to")
    sides = (True,) if "short" in said else (False,) if "long" in said else (True, False)
    return ChessWords(
        text=match[0],
        start=match.start(),
        end=match.end(),
        lead=match.start(),
        form=WORDS,
        piece=_piece(said.get("piece")),
        origins=_file(said.get("file")),
        targets=1 << chess.parse_square(square) if square else _file(said.get("victim_file")),
        takes=re.match(_TAKES, match[0], re.IGNORECASE) is not None,
        victim=_piece(said.get("victim")),
        backwards=not square and ("retreats" in said or "back" in said),
        castles=sides if "castles" in said else (),
    )


def _piece(name: str | None) -> chess.PieceType | None:
    return chess.PIECE_NAMES.index(name) if name else None


def _file(letter: str | None) -> chess.Bitboard:
    return chess.BB_FILES[chess.FILE_NAMES.index(letter)] if letter else chess.BB_ALL
