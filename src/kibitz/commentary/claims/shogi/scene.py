"""A comment in its game: which position each word is about, and how firmly it is said."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kibitz.commentary.claims.claim import Claim, Verdict
from kibitz.commentary.claims.shogi.words import SIDE, is_first, plain
from kibitz.engines.engine import Engine
from kibitz.games.shogi.position import ShogiPosition
from kibitz.grounding.result import Grounding
from kibitz.grounding.tree import Node

_SURE = 0.6  # the confidence below which a grounding supports no accusation
_STOPS = "。！!？?\n＞"
_ELSEWHERE = re.compile(
    r"第?[0-9一二三四五六七]+局(?!と同じ|に続)|前例|実戦例|類[型似例]|前局|過去|以前|先日|昔|当時|[0-9昨去今]年"
    "|[0-9前今]期|シリーズ|[0-9]勝|一般[的に]|セオリー|格言|得意|定跡|流行|[ァ-ヶ九八七六五四]段戦"
)
_SUPPOSED = re.compile(
    "[えけせてねめれげべ]ば|なら(?![なずば])|たら|だら"
    "|場合|とき|時[にはの]|次[にはの]|将来|いずれ|どこかで"
    "|もし(?!れ)|仮に|代えて|代わりに|以下|[たと]えば|例えば|一例|変化"
    "|あと[でにはか]|後[でに]|[るくすつむう]と[、はも]?(?![いき思言見金])"
    "|[てで]も|[そこ]こで|前述|上記"
)
_HEDGED = re.compile(
    "かも|だろう|でしょう|はず|つもり|予定|予想|そう[だでな。]|たい|[かの][。？?]|[？?]"
)
_UNWRITTEN = re.compile("[るくすつ]と|[れけせて]ば|たら")  # 取ると▲８五歩 leaves a move out
_TITLE = (
    "(?:[一-龥]{0,2}(?:[初二三四五六七八九]段|名人|竜王"
    "|王位|王座|棋王|王将|棋聖|叡王|[二三四]冠)|さん)?"
)


@dataclass(frozen=True, slots=True)
class Named:
    """A move in notation, and the position after it, if it has one."""

    start: int
    end: int
    text: str
    node: Node | None
    sure: bool


def position_of(node: Node) -> ShogiPosition:
    assert isinstance(node.position, ShogiPosition)
    return node.position


def mover(node: Node) -> bool:
    """Whether the first player made the move that led here."""
    return not node.position.first_to_move


def captures(node: Node) -> list[str]:
    occupied = node.position.pieces()
    return [move for move in node.position.legal_moves() if move[2:4] in occupied]


class Scene:
    def __init__(
        self,
        game: Sequence[Node],
        ply: int,
        text: str,
        groundings: Sequence[Grounding],
        engine: Engine | None,
        players: Sequence[str],
    ) -> None:
        self.game, self.ply, self.now, self.engine = game, ply, game[ply], engine
        self.written, self.text, self._players = text, plain(text), players
        self.groundings = groundings
        self.named = [
            Named(g.start, g.end, plain(g.text), self._node(g), (g.confidence or 1) >= _SURE)
            for g in groundings
            if not g.worded
        ]

    def _node(self, grounding: Grounding) -> Node | None:
        if grounding.from_ply is None or grounding.path is None:
            return None
        node = self.game[grounding.from_ply]
        for move in grounding.path:
            node = node.child(move)
        return node

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], "Spot"]]:
        return ((found, Spot(self, *found.span())) for found in pattern.finditer(self.text))

    def around(self, back: int, ahead: int = 0) -> Sequence[Node]:
        """The game's positions near this one."""
        return self.game[max(0, self.ply - back) : self.ply + ahead + 1]

    @cached_property
    def person(self) -> str:
        """A pattern for either player, by side or by surname."""
        names = [name.split()[0] for name in self._players if name.strip()]
        # A header seldom says where the surname ends.
        surnames = [name[:size] for name in names for size in (4, 3, 2)]
        known = "".join(f"|{re.escape(s)}{_TITLE}" for s in surnames if self.side(s) is not None)
        return f"(?:{SIDE}{known})"

    def side(self, person: str) -> bool | None:
        """Whether a match of `person` is the first player. None where both have that name."""
        if re.match(SIDE, person):
            return is_first(person)
        first, second = (
            sum(name.strip().startswith(person[: size + 1]) for size in range(len(person)))
            for name in self._players
        )
        return None if first == second else first > second


@dataclass(frozen=True)
class Spot:
    """A span of the comment."""

    scene: Scene
    start: int
    end: int

    @cached_property
    def opening(self) -> int:
        return max(self.scene.text.rfind(stop, 0, self.start) for stop in _STOPS) + 1

    @cached_property
    def before(self) -> str:
        """The sentence up to the span."""
        return self.scene.text[self.opening : self.start]

    @cached_property
    def after(self) -> str:
        """The rest of the sentence, with its stop."""
        rest = self.scene.text[self.end :]
        stop = re.search(f"[{_STOPS}]", rest)
        return rest[: stop.end()] if stop else rest

    def follows(self, pattern: str) -> bool:
        return re.match(pattern, self.after) is not None

    @cached_property
    def moves(self) -> list[Named]:
        """The moves that the sentence has named so far."""
        return [n for n in self.scene.named if self.opening <= n.start and n.end <= self.start]

    @property
    def gap(self) -> str:
        """What the sentence says between its last move, or else its start, and the span."""
        return self.scene.text[self.moves[-1].end if self.moves else self.opening : self.start]

    @property
    def line(self) -> list[Node]:
        """The positions after the sentence's moves so far."""
        return [one.node for one in self.moves if one.node]

    @property
    def traceable(self) -> bool:
        """Whether the sentence is about this game, and every move that leads to it has a place."""
        return not self.elsewhere and all(one.node for one in self.moves + self.earlier[-1:])

    @property
    def in_line(self) -> bool:
        """Whether the sentence has left the position on the board."""
        return bool(self.moves) and self.moves[-1].node is not self.scene.now

    @property
    def focus(self) -> Node | None:
        """The position that the span is most likely about."""
        return self.moves[-1].node if self.moves else self.scene.now

    @cached_property
    def earlier(self) -> list[Named]:
        """Other moves than the game's that earlier sentences of the paragraph named."""
        paragraph = self.scene.text.rfind("\n", 0, self.start)
        return [
            named
            for named in self.scene.named
            if paragraph < named.start < self.opening and not (named.node and named.node.played)
        ]

    @cached_property
    def nearby(self) -> list[Node]:
        """Every position that the span may be about, the likeliest first."""
        if self.focus and self.moves and self.start - self.moves[-1].end <= 1:
            return [self.focus]  # △５五角の両取り
        named = self.moves[::-1] or self.earlier[-1:]
        nodes = [self.focus, *(one.node for one in named), self.scene.now]
        return list(dict.fromkeys(node for node in nodes if node))

    @property
    def elsewhere(self) -> bool:
        """Whether the sentence speaks of other games, or of shogi in general."""
        return self.before != "この" and _ELSEWHERE.search(self.before + self.after) is not None

    @property
    def supposed(self) -> bool:
        """Whether a condition stands between the last named move, if any, and the span."""
        said = self.gap
        if self.moves:  # ▲同歩なら… is settled by the move itself
            said = re.sub("^(?:なら|と[^、]{1,5}[ばら])|[こそ](?:こまで|う)[^、]{1,4}ば", "", said)
        return _SUPPOSED.search(said) is not None

    @property
    def hedged(self) -> bool:
        return _HEDGED.search(self.after.partition("、")[0]) is not None

    @property
    def placed(self) -> bool:
        """Whether we can trust that the span is about one of `nearby`."""
        last = (self.moves or self.earlier)[-1:]
        if self.moves and _UNWRITTEN.search(self.scene.text, self.opening, self.moves[0].start):
            return False
        return all(one.node and one.sure for one in last) and not (self.elsewhere or self.supposed)

    @property
    def firm(self) -> bool:
        return self.placed and not self.hedged

    def subject(self) -> bool | None:
        """The side that the sentence last made its subject."""
        found = re.findall(f"({self.scene.person})(?:側|番)?[はがも]", self.before)
        return self.scene.side(found[-1]) if found else None

    def claim(self, kind: str, verdict: Verdict, why: str, *content: str) -> Claim:
        text = self.scene.written[self.start : self.end]
        return Claim(text, self.start, self.end, kind, verdict, why, content)

    def about(self, node: Node | None) -> tuple[str, ...]:
        """What sets a claim about another move apart from the same claim about this one."""
        return () if node is None or node is self.scene.now else (node.move,)

    def weigh(
        self, holds: Callable[[Node], bool], firm: bool, also: Sequence[Node] = ()
    ) -> tuple[Verdict, Node]:
        """True at the focus; false only if `firm`, and true nowhere else that may be meant."""
        if self.focus and not self.elsewhere and holds(self.focus):
            return "true", self.focus
        excused = not firm or any(map(holds, [*self.nearby, *also]))
        return "unknown" if excused else "false", self.focus or self.scene.now


UNSURE = "どの局面についての断定か、確かめられません。"


def reason(verdict: Verdict, yes: str, no: str) -> str:
    return {"true": yes, "false": no, "unknown": UNSURE}[verdict]
