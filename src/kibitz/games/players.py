"""Who played a game."""

from kibitz.games.record import Record

_HEADERS = (("White", "先手", "下手"), ("Black", "後手", "上手"))
_SIDES = ({"white", "sente", "先手", "下手"}, {"black", "gote", "後手", "上手"})


def players_of(record: Record) -> list[str]:
    """The first player's name and the second's; empty where unknown."""
    names = [next(filter(None, map(record.headers.get, keys)), "") for keys in _HEADERS]
    return [name.strip("? ") and name for name in names]


def side_of(record: Record, name: str) -> bool | None:
    """True for the first player. A side's own name does too, as does part of just one player's."""
    wanted, names = name.strip().casefold(), [player.casefold() for player in players_of(record)]
    for fits in (
        [wanted == player for player in names],
        [wanted in words for words in _SIDES],
        [wanted in player for player in names],
    ):
        if sum(fits) == 1:
            return fits[0]
    return None
