"""Descriptive notation, as older books and their readers write it: `P-K4`, `Q-R5ch`, `NxRP`."""

import re
from dataclasses import dataclass

import chess

from kibitz.games.chess.position import ChessPosition
from kibitz.games.expression import Expression

_FILE = "(?:[KQ]?(?:Kt|[RNB])|[KQ])"
_MAN = rf"(?:{_FILE}P|[KQ](?:Kt|[RNB])|Kt|[KQRBNP])"
_MOVE = re.compile(
    rf"""(?<![A-Za-z0-9/=-])
    (?:(?P<number>[1-9][0-9]{{0,2}})(?:[ ]?\.(?!\.))?[ ]*)? (?P<dots>(?:\.[ ]?){{2,4}}[ ]*|…[ ]*)?
    (?P<move>(?P<man>{_MAN})(?:-(?P<file>{_FILE})(?P<rank>[1-8])|x(?P<victim>{_MAN})))
    (?:ch)?(?![A-Za-z0-9])""",
    re.VERBOSE,
)
_FILES = {"QR": "a", "QN": "b", "QB": "c", "Q": "d", "K": "e", "KB": "f", "KN": "g", "KR": "h"}
_FILES |= {"R": "ah", "N": "bg", "B": "cf", "": "abcdefgh"}


@dataclass(frozen=True, slots=True, kw_only=True)
class DescriptiveExpression(Expression[ChessPosition]):
    man: str
    victim: str
    file: str
    rank: int  # from the mover's side

    def moves(self, position: ChessPosition) -> list[str]:
        board = position.board
        if self.victim:
            targets = _men(board, self.victim, not board.turn)
        else:
            rank = self.rank - 1 if board.turn == chess.WHITE else 8 - self.rank
            targets = _files(self.file) & chess.BB_RANKS[rank] & ~board.occupied
        moves = board.generate_legal_moves(_men(board, self.man, board.turn), targets)
        return [move.uci() for move in moves if move.promotion in (None, chess.QUEEN)]


def _men(board: chess.Board, name: str, colour: chess.Color) -> chess.Bitboard:
    """A pawn is named by its file. Which rook began as the king's, the board does not say."""
    men = board.pieces_mask(chess.Piece.from_symbol(name[-1]).piece_type, colour)
    return men & _files(name[:-1]) if name[-1] == "P" else men


def _files(name: str) -> chess.Bitboard:
    return sum(chess.BB_FILES[chess.FILE_NAMES.index(letter)] for letter in _FILES[name])


def find_descriptive(text: str) -> list[DescriptiveExpression]:
    return [
        DescriptiveExpression(
            text=match["move"],
            start=match.start("move"),
            end=match.end("move"),
            lead=match.start(),
            first=False if match["dots"] else True if match["number"] else None,
            number=int(match["number"]) if match["number"] else None,
            man=match["man"].replace("Kt", "N"),
            victim=(match["victim"] or "").replace("Kt", "N"),
            file=(match["file"] or "").replace("Kt", "N"),
            rank=int(match["rank"] or 0),
        )
        for match in _MOVE.finditer(text)
    ]
