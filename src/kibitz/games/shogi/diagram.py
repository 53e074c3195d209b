"""KIF's board diagram: nine rows, both hands, and whose turn it is."""

import re
from collections import Counter
from itertools import chain

from kibitz.games.position import InvalidPositionError
from kibitz.games.shogi.notation import FILES, PIECE_NAMES, PIECES, RANKS
from kibitz.games.shogi.position import ShogiPosition
from kibitz.games.shogi.setups import NUMERALS, ROWS, Setup, giver_starts

_FILE_LABELS = r"\s*".join(f"[{file}{int(file)}]" for file in reversed(FILES))
DIAGRAM_LINE = re.compile(
    rf"""(?P<frame>\+-+\+ | {_FILE_LABELS})
    | \|(?P<row>.*)
    | (?P<holder>[先下後上])手の持ち?駒\s*[：:](?P<hand>.*)
    | (?P<turn>[先下後上])手番
    | 手数[＝=]\s*(?P<played>\d{{1,5}})(?P<last>(?!\d).*)""",
    re.VERBOSE,
)
_CELL = re.compile(rf"[・･]|([vVｖ]?)\^?({'|'.join(PIECES)})")
_HELD = re.compile(rf"([飛角金銀桂香歩])(\d\d?|{'|'.join(reversed(NUMERALS))})[\s、,]*")
_ONE_LETTER = PIECE_NAMES | {"+L": "杏", "+N": "圭", "+S": "全"}
_BORDER = f"+{'-' * 27}+"


class Diagram:
    """Collects the lines of a diagram. Any part may be absent."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self.hands: Counter[str] = Counter()
        self.first_to_move: bool | None = None
        self.moves_played = 0

    def add(self, line: re.Match[str]) -> None:
        """Take a match of `DIAGRAM_LINE`."""
        if line["row"] is not None:
            self.rows.append(_row(line["row"], len(self.rows)))
        elif line["holder"]:
            self.hands += _hand(line["hand"].strip(), line["holder"] in "先下")
        elif line["turn"]:
            self.first_to_move = line["turn"] in "先下"
        elif line["played"]:
            self.moves_played = int(line["played"])

    def position(self, handicap: str) -> ShogiPosition:
        """The rows decide; without them, the named handicap does."""
        if not self.rows:
            setup = Setup.named(handicap)
        elif len(self.rows) != len(ROWS):
            raise InvalidPositionError(f"the board diagram has {len(self.rows)} rows, not 9")
        else:
            cells = zip(chain(*ROWS), chain(*self.rows), strict=True)
            board = {square: piece for square, piece in cells if piece}
            setup = Setup(board, first_to_move=not giver_starts(handicap))
        setup.hands |= self.hands
        setup.moves_played = self.moves_played
        if self.first_to_move is not None:
            setup.first_to_move = self.first_to_move
        return setup.position()


def _row(text: str, index: int) -> list[str]:
    cells, _, rank = text.partition("|")
    cells = "".join(cells.split())
    found = _CELL.findall(cells)
    if len(found) != len(ROWS) or _CELL.sub("", cells):
        raise InvalidPositionError(
            f"a row of the diagram is not 9 squares of standard shogi: |{text[:60]}"
        )
    if rank.strip() not in ("", RANKS[index : index + 1], str(index + 1)):
        raise InvalidPositionError(f"row {index + 1} of the diagram is labelled {rank.strip()[:9]}")
    return [name and (PIECES[name].lower() if gote else PIECES[name]) for gote, name in found]


def _hand(text: str, first: bool) -> Counter[str]:
    if _HELD.sub("", text) not in ("", "なし", "無し"):
        raise InvalidPositionError(f"cannot read the pieces in hand: {text[:60]}")
    hand: Counter[str] = Counter()
    for name, number in _HELD.findall(text):
        count = int(number) if number.isdecimal() else NUMERALS.index(number) or 1
        hand[PIECES[name] if first else PIECES[name].lower()] += count
    return hand


def draw(position: ShogiPosition) -> list[str]:
    pieces, played = position.pieces(), position.number - 1

    def cell(piece: str | None) -> str:
        return ("v" if piece.islower() else " ") + _ONE_LETTER[piece.upper()] if piece else " ・"

    def hand(first: bool) -> str:
        held = position.hand(first).items()
        text = "".join(f"{PIECE_NAMES[piece]}{NUMERALS[n] if n > 1 else ''}　" for piece, n in held)
        return text or "なし"

    return [
        f"後手の持駒：{hand(False)}",
        f"  {' '.join(reversed(FILES))}",
        _BORDER,
        *(
            f"|{''.join(cell(pieces.get(square)) for square in row)}|{rank}"
            for row, rank in zip(ROWS, RANKS, strict=True)
        ),
        _BORDER,
        f"先手の持駒：{hand(True)}",
        *([f"手数＝{played}"] if played else []),
        "先手番" if position.first_to_move else "後手番",
    ]
