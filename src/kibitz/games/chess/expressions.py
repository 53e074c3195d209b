"""Chess moves in prose: `12...Nf6`, `Nb1-d2`, `QxQ`, `♘f3`, `0-0`, `nxe5`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import chess

from kibitz.games.chess.descriptive import find_descriptive
from kibitz.games.chess.position import ChessPosition
from kibitz.games.expression import Expression, Obstacle

_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
_DASH = "-–—‑"
_EXPRESSION = re.compile(
    rf"""(?<![A-Za-z0-9/=])
    (?:(?P<number>[1-9][0-9]{{0,2}})(?P<dot>[ ]?\.(?!\.)|\))?[ \t ]*)?
    (?P<dots>(?:\.[ ]?){{2,12}}[ \t ]*|…[. ]*|(?<=\.[ ])[{_DASH}][ ])?
    (?P<move>(?:
        (?P<castle>[O0o](?:[{_DASH}][O0o]){{1,2}}|OOO?)
      | (?P<piece>[KQRBNPkqrn{"".join(_FIGURINES)}]|Kt|b(?=[x:]?[a-h][1-8]))??
        (?P<file>[a-h])?(?P<rank>[1-8])?
        (?:(?:(?P<takes>[xX:×])(?P<victim>[QRBNP])?|[{_DASH}])?(?P<to>[a-hA-H][1-8])
           (?:[=/]?(?P<promotion>[QRBN])|=(?P<small_promotion>[qrbn]))?
         | [xX×](?P<only_victim>[QRBNP]))
    )(?P<check>\+\+?|\#)?)
    (?:(?<=[1-8])ch|(?<=[1-8])mate)?(?![A-Za-z0-9]|(?<=[Oo0])[{_DASH}][0-9])""",
    re.VERBOSE,
)
_SQUARE = re.compile("[a-h][1-8]")
_URL = re.compile(r"(?:https?://|www\.)\S+|\[%[^\]\n]{0,2000}\]")


@dataclass(frozen=True, slots=True, kw_only=True)
class ChessExpression(Expression[ChessPosition]):
    piece: chess.PieceType = chess.PAWN
    origins: chess.Bitboard = chess.BB_ALL
    to: chess.Square | None = None
    victim: chess.PieceType | None = None
    promotion: chess.PieceType | None = None
    castles: str = ""  # "O-O" or "O-O-O"
    takes: bool = False
    check: str = ""

    def moves(self, position: ChessPosition) -> list[str]:
        board = position.board
        fitting = [move.uci() for move in self._reaching(board) if not board.is_into_check(move)]
        if not fitting and self.text[0] == "b" and self.piece == chess.PAWN and self.takes:
            return replace(self, piece=chess.BISHOP, origins=chess.BB_ALL).moves(position)
        return fitting

    def _reaching(self, board: chess.Board) -> list[chess.Move]:
        if self.castles:
            short = self.castles == "O-O"
            castlings = board.generate_castling_moves()
            return [move for move in castlings if board.is_kingside_castling(move) == short]
        origins = self.origins & board.pieces_mask(self.piece, board.turn)
        targets = chess.BB_ALL if self.to is None else chess.BB_SQUARES[self.to]
        if self.victim:
            targets &= board.pieces_mask(self.victim, not board.turn)
        if not (origins and targets):
            return []
        return [
            move
            for move in board.generate_pseudo_legal_moves(origins, targets)
            if move.promotion == (self.promotion or (move.promotion and chess.QUEEN))
            and not board.is_castling(move)
        ]

    def could_be(self, move: str) -> bool:
        return self.to is None or move[2:4] == chess.SQUARE_NAMES[self.to]

    def stands(self, position: ChessPosition) -> bool:
        return self.to is not None and position.board.piece_type_at(self.to) == self.piece

    def marks(self, before: ChessPosition, after: ChessPosition) -> Iterator[str]:
        captured = after.board.occupied.bit_count() < before.board.occupied.bit_count()
        if self.takes != captured:
            yield "false capture" if self.takes else "unmarked capture"
        if self.check == "#":
            yield "true mate" if after.board.is_checkmate() else "false mate"
        if self.check:
            yield "true check" if after.in_check else "false check"
        elif after.in_check:
            yield "unmarked check"

    def typos(self) -> Iterator[Self]:
        if self.castles:
            yield replace(self, castles="O-O" if self.castles == "O-O-O" else "O-O-O")
        if self.to is not None:
            file, rank = chess.square_file(self.to), chess.square_rank(self.to)
            # A writer who sits on Black's side mirrors the rank or the file.
            nearby = [(file, 7 - rank), (7 - file, rank), (7 - file, 7 - rank)]
            nearby += [(file, rank + step) for step in (-1, 1)]
            nearby += [(file + step, rank) for step in (-1, 1)]
            for f, r in nearby:
                if 0 <= f < 8 and 0 <= r < 8:
                    pushes = self.piece == chess.PAWN and self.origins == chess.BB_FILES[file]
                    origins = chess.BB_FILES[f] if pushes else self.origins
                    yield replace(self, to=chess.square(f, r), origins=origins)
        if not self.castles:
            for piece in (self.piece, *chess.PIECE_TYPES):
                yield replace(self, piece=piece, origins=chess.BB_ALL)

    def obstacle(self, position: ChessPosition) -> Obstacle | None:
        return "check" if self._reaching(position.board) and not self.moves(position) else None


def find_expressions(text: str) -> list[Expression[ChessPosition]]:
    """Every move-like token. Whether `e4` is a move or a square is for grounding to say."""
    blanked = _URL.sub(lambda match: "_" * len(match[0]), text)
    algebraic = [found for match in _EXPRESSION.finditer(blanked) for found in _read(match)]
    # QxP is the same in both notations, and P-B4 is descriptive although B4 may be a square.
    same = {found.start for found in algebraic if found.takes}
    older = [found for found in find_descriptive(blanked) if found.start not in same]
    taken = {at for found in older for at in range(found.start, found.end)}
    newer = (found for found in algebraic if found.start not in taken)
    return sorted([*newer, *older], key=lambda found: found.start)


def _read(match: re.Match[str]) -> Iterator[ChessExpression]:
    start, end = match.span("move")
    numbered = match["number"] is not None
    expression = ChessExpression(
        text=match["move"],
        start=start,
        end=end,
        lead=match.start(),
        first=False if match["dots"] else True if numbered else None,
        number=int(match["number"]) if numbered else None,
        takes=bool(match["takes"] or match["only_victim"]),
        check=(match["check"] or "")[:1],
    )
    if match["castle"]:
        long = sum(letter in "O0o" for letter in match["castle"]) == 3
        yield replace(expression, castles="O-O-O" if long else "O-O")
        return
    piece = _piece(match["piece"]) or chess.PAWN
    to = chess.parse_square(match["to"].lower()) if match["to"] else None
    origins = chess.BB_ALL
    if match["rank"]:
        origins &= chess.BB_RANKS[int(match["rank"]) - 1]
    if match["file"]:
        origins &= chess.BB_FILES[chess.FILE_NAMES.index(match["file"])]
    elif piece == chess.PAWN and to is not None and not expression.takes:
        origins &= chess.BB_FILES[chess.square_file(to)]
    if not match["piece"] and match["file"] and to is not None:
        if match["rank"] and chess.square_distance(chess.lsb(origins), to) > 2:
            yield from _squares(match)  # a diagonal or a file: h2-b8
            return
        if not match["rank"] and match["file"] == "b" and not expression.takes:
            piece, origins = chess.BISHOP, chess.BB_ALL  # be3
    promotion = _piece(match["promotion"] or match["small_promotion"])
    plain = not (expression.takes or expression.check or promotion or match["file"])
    yield replace(
        expression,
        piece=piece,
        origins=origins,
        to=to,
        victim=_piece(match["victim"] or match["only_victim"]),
        promotion=promotion,
        form="move" if not plain else "square" if piece == chess.PAWN else "piece",
    )


def _squares(match: re.Match[str]) -> Iterator[ChessExpression]:
    for square in _SQUARE.finditer(match.string, *match.span("move")):
        start, end = square.span()
        yield ChessExpression(
            text=square[0], start=start, end=end, lead=start, form="square", origins=chess.BB_EMPTY
        )


def _piece(letter: str | None) -> chess.PieceType | None:
    if not letter:
        return None
    symbol = "N" if letter == "Kt" else _FIGURINES.get(letter, letter)
    return chess.Piece.from_symbol(symbol).piece_type
