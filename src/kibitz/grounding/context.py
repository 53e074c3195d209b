"""What a reader has in mind, part-way through a comment."""

from dataclasses import dataclass, replace

from kibitz.grounding.language import Mention
from kibitz.grounding.tree import Node

# The readings that give no position: a square or a shape, no definite position, a slip.
SQUARE, UNPLACED, ILLEGAL = "square", "unplaced", "illegal"

_REMEMBERED = 60  # earlier moves of a comment that a later one may refer to


@dataclass(frozen=True, slots=True)
class Context:
    last: Node | None = None  # the move that the text goes on from
    lost: str = ""  # how the previous move was read, if it got no position
    named: tuple[Node, ...] = ()
    newest: Node | None = None  # the latest move that was not a restatement
    heads: tuple[Node, ...] = ()  # the named moves that began a line
    outer: tuple[Node | None, ...] = ()  # `last` at each open bracket
    branches: tuple[tuple[str, Node | None], ...] = ()  # each label, and where its branch began
    conditions: tuple[Node, ...] = ()  # the named moves that were supposed: "if Nf3", ▲７六歩なら
    stale: frozenset[Node] = frozenset()  # those named before this paragraph
    spelt: tuple[str, ...] = ()  # how each named move was written
    guesses: tuple[Node, ...] = ()  # the moves that slips were taken to mean

    def entering(self, mention: Mention) -> "Context":
        """A closing bracket returns to the line that its opening one interrupted."""
        context = replace(self, stale=frozenset(self.named)) if mention.gap == "paragraph" else self
        for bracket in mention.brackets:
            if bracket == "(":
                context = replace(context, outer=(*context.outer, context.last))
            elif context.outer:
                resumed = context.outer[-1] or context.last
                context = replace(context, last=resumed, outer=context.outer[:-1], lost="")
        return context

    def after(self, mention: Mention, reading: Node | str, meant: Node | None = None) -> "Context":
        if meant:
            return replace(self.after(mention, meant), guesses=(*self.guesses, meant))
        if isinstance(reading, str):
            return self if reading == SQUARE else replace(self, lost=reading)
        heads = self.heads if mention.in_line else (*self.heads[-_REMEMBERED:], reading)
        branch = ((mention.label, reading.parent),) if mention.label else ()
        condition = (reading,) if "if" in mention.cues and not mention.in_line else ()
        looks_back = reading.played and not (self.last and reading.parent is self.last)
        return Context(
            last=reading,
            named=(*self.named[-_REMEMBERED:], reading),
            newest=self.newest if reading in self.named or looks_back else reading,
            heads=heads,
            outer=self.outer,
            branches=self.branches[-_REMEMBERED:] + branch,
            conditions=self.conditions[-_REMEMBERED:] + condition,
            stale=self.stale - {reading},
            spelt=(*self.spelt[-_REMEMBERED:], mention.expression.text),
            guesses=self.guesses[-_REMEMBERED:],
        )

    def branch_before(self, label: str) -> Node | None:
        """Where （２） began, given （３）."""
        previous = chr(ord(label[-1]) - 1) if label else None
        return next((at for name, at in reversed(self.branches) if name[-1] == previous), None)

    def rests_on_guess(self, node: Node) -> bool:
        if not self.guesses or node.played:
            return False
        return any(earlier in self.guesses and not earlier.played for earlier in node.ancestors())
