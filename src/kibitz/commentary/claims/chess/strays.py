"""Moves in notation that grounding could not place, and that fit nowhere near."""

import re
from collections.abc import Iterator

import chess

from kibitz.commentary.claims.chess.prose import Prose
from kibitz.commentary.claims.chess.scene import Scene
from kibitz.commentary.claims.claim import Claim
from kibitz.games.chess.expressions import ChessExpression, find_expressions
from kibitz.games.chess.position import ChessPosition
from kibitz.grounding.tree import Node

_NEAR = 2  # half-moves around the comment's own
_BACK = 8  # moves; a lower number counts the points of a list
_ENGLISH = re.compile(r"\b(?:the|is|was|and|to|of|i|better|best|white|black|with|if|now|my|this)\b")
# Words that offer a move for now, not for some day.
_OFFERED = re.compile(
    r"""(?:\b(?:better|best|stronger|instead|should(?:'ve)?|could(?:'ve)?|can|expect\w+|prefer\w*
    |consider\w+|why[ ]not|threat\w*|rather|correct|alternative|missed|if|after|played|forced)\b
    (?:\W+(?:was|is|are|be|been|have|would|of|now|here|move|still|just|play
    |played|go))*|^)[\W\d]*$""",
    re.VERBOSE,
)
_JUDGED = re.compile(r"[!? ]*(?:was|is|would|instead|wins|loses|here|might|seems|looks)\b")
_NO_MOVE = re.compile(
    r"[!? ]*(?:diagonal|pawn|(?:is|was) (?:now )?(?:not|no|un|im|il|defended|protected|pinned))"
)
_SOME_DAY = re.compile(r"\b(?:plan|idea|later|eventual|future|follow|then|earlier|ago|game|result)")


def stray_claims(prose: Prose, scene: Scene) -> Iterator[Claim]:
    """Only the first is judged, since the later ones may go on from it."""
    words = re.findall(r"[^\W\d]{2,}", prose.masked)
    if len(words) > 3 and not _ENGLISH.search(prose.masked):
        return  # other languages give the pieces other letters
    lines: list[Node] = []
    previous_end = None
    for written in find_expressions(prose.text):
        move = prose.moves.get(written.start)
        if not move or not isinstance(written, ChessExpression):
            continue
        if node := scene.node(move):
            lines.append(node)
            previous_end = move.end
            continue
        if written.form == "square" and written.first is None and not _pushed(written, prose):
            continue
        goes_on = previous_end is not None and not re.search(
            r"\w", prose.text[previous_end : written.lead]
        )
        if _strays(written, prose, scene, lines, goes_on):
            why = f"{move.text} fits no position near {scene.last.name}"
            why += f"; perhaps {move.suggestion} was meant" if move.suggestion else ""
            yield Claim(move.text, move.start, move.end, "line", "false", why, (move.text,))
            return
        if written.form != "piece" or not written.stands(_position(scene.game[scene.ply])):
            return


def _pushed(written: ChessExpression, prose: Prose) -> bool:
    """Whether a bare square is plainly a pawn's move."""
    before, after = prose.masked[: written.start], prose.masked[written.end :]
    return bool(
        re.search(r"\b(?:better|best) (?:was|is) +$|\bplay(?:ed)? +$", before)
        or (
            re.match(r"!|\?[!?]| (?:was|is|would be) (?:better|best|stronger)", after)
            and not re.search(r"\w +$", before)
        )
    )


def _strays(
    written: ChessExpression, prose: Prose, scene: Scene, lines: list[Node], goes_on: bool
) -> bool:
    start, end = prose.sentence(written.start)
    before, after = prose.masked[start : written.start], prose.masked[written.end : end]
    first = max(0, scene.ply - len(scene.told) - _NEAR + 1)
    near = [*scene.game[first : scene.ply + _NEAR], *lines]
    route = before.endswith(("%-", "% (")) or re.search(r"[1-8][-x]", written.text)
    if route or written.to is None or _NO_MOVE.match(after):
        return False
    if written.form == "piece" and any(written.stands(_position(node)) for node in near):
        return False
    if any(
        node.move in written.moves(_position(node.parent)) for node in scene.game if node.parent
    ):
        return False
    if written.number:
        numbered = [node for node in scene.game if node.position.number == written.number]
        if not goes_on and (not numbered or written.number < _position(near[0]).number - _BACK):
            return False
        near += numbered
    if any(_playable(written, node) for node in near):
        return False
    offered = _OFFERED.search(before) or _JUDGED.match(after)
    if (written.number or offered or goes_on) and not _SOME_DAY.search(before):
        return True
    # A plan may first clear the way, or wait for something to take.
    later = scene.game[scene.ply : scene.ply + 12]
    return "later" not in after and not any(
        _in_range(written, _position(node).board) for node in (*near, *later)
    )


def _position(node: Node) -> ChessPosition:
    assert isinstance(node.position, ChessPosition)
    return node.position


def _playable(written: ChessExpression, node: Node) -> bool:
    """By either side, whoever is to move."""
    for side in chess.COLORS if written.first is None else [written.first]:
        board = _position(node).board.copy(stack=False)
        board.turn = side
        if written.moves(ChessPosition(board)):
            return True
    return False


def _in_range(written: ChessExpression, board: chess.Board) -> bool:
    """Whether such a piece would reach the square on an empty board."""
    if written.to is None or written.piece in (chess.PAWN, chess.KING):
        return True
    empty = chess.BaseBoard.empty()
    empty.set_piece_at(written.to, chess.Piece(written.piece, chess.WHITE))
    men = board.pieces_mask(written.piece, True) | board.pieces_mask(written.piece, False)
    return bool(empty.attacks_mask(written.to) & men)
