"""How a line of play ends: KIF's end words, and the closing sentence まで80手で後手の勝ち."""

import re

FOUL_LOSS = "反則負け"
# Whether the side whose turn it is has won.
_MOVER_WINS = {
    "投了": False, "詰み": False, "切れ負け": False, FOUL_LOSS: False, "不戦敗": False,
    "反則勝ち": True, "入玉勝ち": True, "不戦勝": True,
}  # fmt: skip
_SYNONYMS = {
    "詰": "詰み", "時間切れ": "切れ負け", "時間切れ負け": "切れ負け", "time-up": "切れ負け",
    "宣言勝ち": "入玉勝ち", "入玉宣言": "入玉勝ち", "勝ち宣言": "入玉勝ち",
}  # fmt: skip
_RESULT = re.compile(
    r"(?P<how>時間切れにより)?(?P<side>[先下後上])手の?(?P<why>反則|入玉|不戦)?(?P<lot>勝ち?|負け|敗)"
)


def end_word(written: str) -> str:
    """The usual spelling of an end word."""
    return _SYNONYMS.get(written.lower(), written)


def word_for(result: str, first_to_move: bool) -> str:
    """The end word that a closing sentence's result implies; the result itself if none does."""
    if not (match := _RESULT.fullmatch(result)):
        return end_word(result)
    wins = _mover_wins(match, first_to_move)
    words = {
        "時間切れにより": ["切れ負け"],
        "反則": ["反則勝ち", FOUL_LOSS],
        "入玉": ["入玉勝ち"],
        "不戦": ["不戦勝", "不戦敗"],
    }.get(match["how"] or match["why"], ["投了"])
    return next((word for word in words if _MOVER_WINS[word] == wins), result)


def restates(result: str, word: str, first_to_move: bool) -> bool:
    """Whether a closing sentence's result says no more than the end word does."""
    match = _RESULT.fullmatch(result)
    if match and not (match["how"] or match["why"]) and word in _MOVER_WINS:
        return _mover_wins(match, first_to_move) == _MOVER_WINS[word]
    return word_for(result, first_to_move) == word


def is_result(word: str) -> bool:
    """Whether this names a winner, so that only a closing sentence can hold it."""
    return bool(_RESULT.fullmatch(word))


def result_of(word: str, mover: str, other: str) -> str:
    """The closing sentence's result, given the sides' names."""
    return {
        "投了": f"{other}の勝ち",
        "切れ負け": f"時間切れにより{other}の勝ち",
        "反則勝ち": f"{mover}の反則勝ち",
        FOUL_LOSS: f"{mover}の反則負け",
        "入玉勝ち": f"{mover}の入玉勝ち",
    }.get(word, word)


def _mover_wins(result: re.Match[str], first_to_move: bool) -> bool:
    names_mover = (result["side"] in "先下") == first_to_move
    return names_mover == result["lot"].startswith("勝")
