"""The tags that decide how a game is played and how it ended."""

import re

import chess

from kibitz.games.position import InvalidPositionError

_CHESS960 = {"chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "wildfr"}
_CHESS960 |= {"frc", "dfrc", "freestyle", "freestylechess"}
# Other programs know the first group of names, so only the second is renamed.
_STANDARD = {"Standard", "Chess", "Classical", "Normal", "From Position"}
_ALSO_STANDARD = {"", "fromposition", "setup", "odds", "oddschess", "thematic", "blitz", "rapid"}


def start_board(headers: dict[str, str]) -> chess.Board | None:
    """The position that the tags set up, if any. Mends a `Variant` or `FEN` that others refuse."""
    variant = headers.get("Variant", "Standard")
    key = re.sub(r"[\W_]", "", variant).lower()
    if key in _CHESS960:
        headers["Variant"] = "Chess960"
    elif key in _ALSO_STANDARD and variant not in _STANDARD:
        headers["Variant"] = "Standard"
    elif variant.title() not in _STANDARD:
        raise InvalidPositionError(f"the variant {variant!r} is not supported")
    fen = " ".join(headers.get("FEN", "").split())
    if not fen:
        if headers.get("SetUp") == "1":
            headers["FEN"] = chess.STARTING_FEN
        return chess.Board(chess960=True) if key in _CHESS960 else None
    try:
        board = chess.Board(fen, chess960=True)
    except ValueError as error:
        raise InvalidPositionError(f"the FEN tag is invalid: {error}") from None
    if board.promoted:
        raise InvalidPositionError("the FEN tag marks promoted pieces, as only variants do")
    # Rooks named by file, or a whole shuffled back rank, are Chess960 even without the tag.
    shuffled = re.search(" [wb] [A-Ha-h]+ ", fen) or board.chess960_pos() is not None
    if shuffled and board.has_chess960_castling_rights():
        headers["Variant"] = "Chess960"
    board.chess960 = headers.get("Variant") == "Chess960"
    if len(headers["FEN"].split(" ")) != 6:
        headers["FEN"] = board.fen()
    return chess.Board(board.fen(), chess960=board.chess960)


def standard_result(text: str) -> str:
    """`½–½` is `1/2-1/2`, and `1:0` is `1-0`. Other text is returned as it is."""
    plain = re.sub("[‐‑‒–—―−:]", "-", re.sub("½|1⁄2|0[.,]5", "1/2", text)).replace(" ", "")
    return {"1-0": plain, "0-1": plain, "1/2-1/2": plain, "1/2": "1/2-1/2"}.get(plain, text)
