"""Short games to hang comments on, and a compact way to read what was grounded."""

import io

from kibitz.games.reading import read_stream
from kibitz.grounding.tree import game_tree

ITALIAN = "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.c3 Nf6 5.d4 exd4 6.cxd4 Bb4+ 7.Bd2 Bxd2+ 8.Nbxd2 d5 *"
YAGURA = (
    "▲７六歩 △８四歩 ▲６八銀 △３四歩 ▲７七銀 △６二銀 ▲２六歩 △４二銀 ▲２五歩 △３三銀 "
    "▲４八銀 △３二金 ▲７八金 △４一玉 ▲５六歩 △５四歩"
)


def record_of(text):
    (record,) = read_stream(io.BytesIO(text.encode()), "test").games
    assert not isinstance(record, Exception), record
    return record


def read(method, game, ply, comment):
    """Each expression as `from_ply: names`, or else its status."""
    tree, lines = game_tree(record_of(game)), []
    for one in method(tree, ply, comment):
        assert comment[one.start : one.end] == one.text
        if one.path:
            node = tree[one.from_ply]
            names = [(node := node.child(move)).name for move in one.path]
            lines.append(f"{one.from_ply}: {' '.join(names)}")
        else:
            lines.append(" ".join(filter(None, [one.status, one.suggestion])))
    return lines
