"""Games as one self-contained page. It holds every position, so its script knows no rules."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import reduce
from html import escape
from pathlib import Path
from typing import Any

import chess.svg

from kibitz.games.position import Position
from kibitz.games.record import PASS, Move, Record
from kibitz.games.rules import start_of
from kibitz.games.shogi.notation import FILES, PIECE_NAMES, RANKS
from kibitz.grounding.records import GroundedRecord
from kibitz.grounding.result import Grounding

_COMMAND = re.compile(r"\[%[^\[\]]*\]")  # clocks and arrows, which are not prose
_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 10: " =", 13: " ∞", 14: " ⩲"}
_GLYPHS |= {15: " ⩱", 16: " ±", 17: " ∓", 18: " +−", 19: " −+"}


@dataclass(frozen=True)
class _Look:
    """How a game is drawn and worded. Files and ranks run from the first player's top left."""

    language: str
    files: dict[str, str]
    ranks: dict[str, str]
    names: dict[str, str]  # of pieces that are written, not drawn
    players: tuple[tuple[str, ...], tuple[str, ...]]  # the headers that may name each
    numbers: tuple[str, str]  # before a move of each player
    words: dict[str, str]


_LOOKS = {
    "chess": _Look(
        "en",
        {file: file for file in "abcdefgh"},
        {rank: rank for rank in "87654321"},
        {},
        (("White",), ("Black",)),
        ("{}.", "{}…"),
        {"first": "Start", "back": "Back", "next": "Forward", "last": "End", "flip": "Flip"}
        | {"resume": "Back to the game", "untitled": "Chess game", "headers": "Details"}
        | {"unplaced": "No definite position", "illegal": "Illegal here", "meant": "{}?"},
    ),
    "shogi": _Look(
        "ja",
        dict(zip("987654321", FILES[::-1], strict=True)),
        dict(zip("abcdefghi", RANKS, strict=True)),
        PIECE_NAMES | {"+L": "杏", "+N": "圭", "+S": "全"},
        (("先手", "下手"), ("後手", "上手")),
        ("{} ", "{} "),
        {"first": "最初", "back": "戻る", "next": "進む", "last": "最後", "flip": "反転"}
        | {"resume": "本譜に戻る", "untitled": "棋譜", "headers": "対局情報"}
        | {"unplaced": "局面を特定できません", "illegal": "ここでは指せません", "meant": "{}？"},
    ),
}


def header() -> str:
    pieces = "".join(
        f'<symbol id="piece-{letter}" viewBox="0 0 45 45">{drawing}</symbol>'
        for letter, drawing in chess.svg.PIECES.items()
    )
    policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Kibitz</title><style>{_asset('page.css')}</style></head>\n"
        f'<body><svg class="pieces" aria-hidden="true">{pieces}</svg>\n'
    )


def footer() -> str:
    return f"<script>{_asset('page.js')}</script></body></html>\n"


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def section(grounded: GroundedRecord) -> str:
    return _Section(grounded).html()


class _Section:
    """One game. Positions are numbered as they are met, the main line's first."""

    def __init__(self, grounded: GroundedRecord) -> None:
        self.grounded, self.record = grounded, grounded.record
        self.look = _LOOKS[self.record.game]
        start = start_of(self.record)
        self.positions = [start]
        self.nodes: list[dict[str, Any]] = [{"set": start.pieces(), "hands": _hands(start)}]
        self.children: dict[tuple[int, str], int] = {}
        reduce(self.child, (move.move for move in self.record.moves), 0)

    def child(self, parent: int, move: str) -> int:
        if (parent, move) not in self.children:
            before = self.positions[parent]
            after = before.play(move)
            old, new = before.pieces(), after.pieces()
            number = self.look.numbers[not before.first_to_move].format(before.number)
            self.children[parent, move] = len(self.nodes)
            self.positions.append(after)
            self.nodes.append(
                {
                    "parent": parent,
                    "name": number + before.name(move),
                    "set": {at: new.get(at, "") for at in old | new if old.get(at) != new.get(at)},
                    "hands": _hands(after),
                    "marked": [] if move == PASS else [move[:2], move[2:4]],
                }
            )
        return self.children[parent, move]

    def html(self) -> str:
        record, look = self.record, self.look
        notes = self.comment(record, record.comment, 0) + "".join(self.line(record.moves, 0))
        players = [next(filter(None, map(record.headers.get, keys)), "") for keys in look.players]
        title = " – ".join(filter(None, players)) or look.words["untitled"]
        headers = "".join(
            f"<dt>{escape(key)}</dt><dd>{escape(value)}</dd>"
            for key, value in record.headers.items()
        )
        data = {"nodes": self.nodes, "plies": len(record.moves), **asdict(look), "players": players}
        data |= {"files": list(look.files.items()), "ranks": list(look.ranks.items())}
        script = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        return (
            f'<section class="game {record.game}" lang="{look.language}"><div class="notes">'
            f"<h1>{escape(title)}</h1><details><summary>{look.words['headers']}</summary>"
            f"<dl>{headers}</dl></details>{notes} {escape(record.headers.get('Result', ''))}</div>"
            f'<script type="application/json">{script}</script></section>\n'
        )

    def line(self, moves: Sequence[Move], node: int) -> Iterator[str]:
        flows = False  # Black's move needs no number straight after White's
        for move in moves:
            parent, node = node, self.child(node, move.move)
            if move.preface:
                yield f'<p class="comment">{_prose(move.preface)}</p>'
            glyphs = "".join(_GLYPHS.get(nag, "") for nag in move.nags)
            name = self.nodes[node]["name"] + glyphs
            name = escape(name.rpartition("…")[2] if flows else name)
            flows = not (_prose(move.said).strip() or move.variations)
            yield f'<button class="move" data-node="{node}">{name}</button> {escape(move.end)}'
            yield self.comment(move, move.said, node)
            for variation in move.variations:
                yield f'<div class="variation">{"".join(self.line(variation, parent))}</div>'

    def comment(self, holder: Move | Record, text: str, node: int) -> str:
        parts: list[str] = []
        at = 0
        for one in self.grounded.of(holder):
            parts += _prose(text[at : one.start]), self.expression(one)
            at = one.end
        inner = "".join([*parts, _prose(text[at:])]).strip()
        return f'<p class="comment" data-at="{node}">{inner}</p>' if inner else ""

    def expression(self, one: Grounding) -> str:
        text = escape(one.text)
        if one.path and one.from_ply is not None:
            node = reduce(self.child, one.path, one.from_ply)
            return f'<button class="named" data-node="{node}">{text}</button>'
        if one.worded:
            return text
        meant = self.look.words["meant"].format(one.suggestion) if one.suggestion else ""
        title = self.look.words[one.status]
        hint = f' data-meant="{escape(meant)}"' if meant else ""
        return f'<span class="{one.status}" title="{title}"{hint}>{text}</span>'


def _prose(text: str) -> str:
    return escape(_COMMAND.sub("", text))


def _hands(position: Position) -> list[dict[str, int]]:
    return [position.hand(True), position.hand(False)]
