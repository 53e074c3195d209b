"""Every sentence of a game, and every fact of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

import chess

from audit import chess_scene, shogi_scene
from audit.boards import Board, ShogiBoard
from audit.chess_strategy import STRATEGY
from audit.chess_tactics import TACTICS
from audit.facts import Json, Refuted, need
from audit.figures import FIGURES, SUMMARY
from audit.game import Game, Place
from audit.lines import LINES
from audit.shogi_facts import SHOGI
from audit.text import check_text

CHESS = TACTICS | STRATEGY
_MALFORMED = KeyError, IndexError, TypeError, ValueError


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def add(self, game: Game) -> None:
        self.counts.update(games=1, plies=len(game.moves))
        for ply in range(len(game.boards)):
            for sentence in game.at(ply)["sentences"]:
                self.add_sentence(Place(game, ply, self.counts), sentence)

    def add_sentence(self, place: Place, sentence: Json) -> None:
        self.counts.update(sentences=1, facts=len(sentence["facts"]))
        self.kinds.update(fact["kind"] for fact in sentence["facts"])
        for fact in [*sentence["facts"], None]:
            try:
                if fact:
                    check_fact(place, fact)
                else:
                    self.counts["moves named"] += check_text(place, sentence)
            except (Refuted, *_MALFORMED) as error:
                why = error if isinstance(error, Refuted) else f"malformed, {error!r}"
                where = f"{place.game.name}, ply {place.ply}, {fact['kind'] if fact else 'text'}"
                self.failures.append(f"{where}: {why}: {sentence['text']}")


def check_fact(place: Place, fact: Json) -> None:
    kind, shared = fact["kind"], LINES | FIGURES if place.ply else SUMMARY
    if kind in shared:
        shared[kind](place, fact)
        return
    need(place.ply and kind in (CHESS if place.game.kind == "chess" else SHOGI), "a known kind")
    boards, moves = _history(place, fact.get("of"))
    check_rule(boards, moves, _shown_after(place, boards[-2], moves[-1]), fact)


def check_rule(boards: Sequence[Board], moves: Sequence[str], line: list[str], fact: Json) -> None:
    """A fact about the last of the moves, which `line` is expected to follow."""
    if isinstance(boards[0], ShogiBoard):
        scene = shogi_scene.Scene(cast(Sequence[ShogiBoard], boards), moves, line)
        SHOGI[fact["kind"]](scene, fact)
        return
    parse = chess.Move.from_uci
    previous = (boards[-3].raw, parse(moves[-2])) if moves[1:] and moves[-2] != "pass" else None
    expected = list(map(parse, line))
    CHESS[fact["kind"]](
        chess_scene.Scene(boards[-2].raw, parse(moves[-1]), previous, expected), fact
    )


def _history(place: Place, other: Json | None) -> tuple[list[Board], list[str]]:
    """The positions and moves up to the played move, or up to another: a better one or a threat."""
    boards, moves = place.game.boards[: place.ply + 1], place.game.moves[: place.ply]
    if not other:
        return boards, moves
    key = place.board(other["fen"]).key
    if key == place.before.key:
        boards, moves = boards[:-1], moves[:-1]
    elif key != place.after.key:
        boards, moves = [*boards, place.after.skipped()], [*moves, "pass"]
        need(key == boards[-1].key and not place.after.in_check, "the game's own position")
    return [*boards, boards[-1].after(other["move"])], [*moves, other["move"]]


def _shown_after(place: Place, board: Board, move: str) -> list[str]:
    """The longest sequel to a move in the lines that are told at this place."""
    sequels: list[list[str]] = [[]]
    for fact in place.game.facts(place.ply):
        if line := fact.get("line"):
            for at, start in enumerate(place.board(fact["fen"]).along(line)[:-1]):
                if (start.key, line[at]) == (board.key, move):
                    sequels.append(line[at + 1 :])
    return max(sequels, key=len)
