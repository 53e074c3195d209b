"""Which side "I" is, from all the comments of a game."""

import re
from collections import Counter
from functools import lru_cache

import chess

_DOES = r"""(?:[ ](?:now|then|also|just|finally))?[ ](?:take|took|move|play|push|castle|capture
    |develop|bring|brought|retreat|attack|decide|respond|continue|open|advance|recapture|start
    |put|check|defend|protect|block|trade|exchange|pin|threaten|place|reply|replie|answer|offer
    |chose|choose)"""
_TELLS = re.compile(
    rf"\W*(?:(?:so|and|now|here),?[ ])?(?:(?P<me>i)|he|she|my[ ]opponent){_DOES}(?:s|e?[sd])?\b",
    re.VERBOSE | re.IGNORECASE,
)
_SAYS = re.compile(
    r"\bI(?:'m| am| was| play| played| have| had)(?: playing)? (white|black)[ ,.]", re.I
)
_REPLY = re.compile(
    r"\b(?:and|but|so|then) (?:white|black|he|I|(?:the |black's |white's )?(?:king|queen))\b", re.I
)
_LEAST_VOTES = 2
_MAJORITY = 0.85


@lru_cache(maxsize=8)
def writer_of(comments: tuple[str, ...], white_starts: bool) -> chess.Color | None:
    """None where the comments, which are indexed by ply, leave it open."""
    votes = Counter[chess.Color]()
    for ply, comment in enumerate(comments):
        if ply and (found := _TELLS.match(comment)):
            mover = (ply % 2 == 1) == white_starts
            # "I take, and Black retreats" follows the second of its two moves.
            pair = ply > 1 and not comments[ply - 1] and _REPLY.search(comment, found.end())
            votes[(mover == bool(found["me"])) != bool(pair)] += 1
        if ply < 6 and (found := _SAYS.search(comment)):
            votes[found[1].lower() == "white"] += _LEAST_VOTES
    for side, count in votes.items():
        if count >= max(_LEAST_VOTES, _MAJORITY * votes.total()):
            return side
    return None
