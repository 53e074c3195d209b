"""What the two shogi relays share: a record that grows until the game is over."""

import re

# A two-day game rests overnight at 封じ手, and one that is broken off (中断) goes on later.
_END = re.compile(
    r"^ *[0-9]+ +(投了|千日手|持将棋|詰み|切れ負け|時間切れ|反則|入玉|不戦)"
    r"|^まで[0-9]+手で.*(勝ち|千日手|持将棋)",
    re.MULTILINE,
)
_HEADER = re.compile(r"^(手数--|先手：|下手：)", re.MULTILINE)


def is_kif(data: bytes) -> bool:
    return _has(_HEADER, data)


def is_finished(data: bytes) -> bool:
    return is_kif(data) and _has(_END, data)


def _has(line: re.Pattern[str], data: bytes) -> bool:
    return any(line.search(data.decode(code, "replace")) for code in ("cp932", "utf-8-sig"))
