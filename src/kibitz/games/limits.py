"""How large a record may be. Readers refuse a game past a limit; all else must cope up to it."""

from kibitz.encoding import MAX_LINE

__all__ = ["MAX_COMMENT", "MAX_GAME_TEXT", "MAX_LINE", "MAX_NESTING", "MAX_PLIES"]

MAX_PLIES = 50_000  # in one game, its variations included
MAX_COMMENT = 100_000  # characters on one move
MAX_NESTING = 100  # variations within variations
MAX_GAME_TEXT = 4_000_000  # characters of PGN in one game, so that its JSON fits in a line
