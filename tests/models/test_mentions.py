from collections import Counter

import pytest
from commented_games import game, write_games

from kibitz.commentary.lore import Fact
from kibitz.commentary.selection import salience
from kibitz.corpora.stored import stored_games
from kibitz.models.mentions import rates, sightings, train
from kibitz.tables.claims import MENTION_WEIGHTS

PIN = "d4 d5 c4 e6 Nc3 Nf6 Bg5"
SAID = "This move pins the knight to the queen, which is the usual way to play here."


@pytest.mark.parametrize(
    ("text", "pin", "move"),
    [
        (SAID, True, False),
        ("White moves the bishop out and looks at the knight on f6.", False, True),
        ("This pins the rook to the queen.", False, False),
    ],
)
def test_only_a_true_claim_of_the_fact_itself_mentions_it(tmp_path, text, pin, move):
    (stored,) = stored_games(*write_games(tmp_path, [game("a", sans=PIN, comments={7: text})]))
    seen = dict(sightings(stored.record))
    assert (seen["pin"], seen["move"]) == (pin, move)


def test_rates_are_smoothed_and_unreadable_kinds_left_out():
    seen = Counter({("pin", True): 20, ("check", False): 60, ("luft", None): 9, ("luft", True): 1})
    assert [(row["kind"], row["occurrences"], row["rate"]) for row in rates("chess", seen)] == [
        ("check", 60, 6.25),
        ("pin", 20, 62.5),
    ]


@pytest.mark.parametrize(("cap", "pins"), [(None, 3), (2, 2)])
def test_the_job_reads_training_games_up_to_the_cap(tmp_path, cap, pins):
    splits = enumerate(["train", "train", "train", "valid", "test"])
    games, moves, comments = write_games(tmp_path, [game(*s, PIN, {7: SAID}) for s in splits])
    weights = tmp_path / "weights.parquet"
    train(games=games, moves=moves, comments=comments, cap=cap, seed=1, weights=weights)
    (pin,) = (row for row in MENTION_WEIGHTS.rows(weights) if row["kind"] == "pin")
    assert (pin["occurrences"], pin["mentions"]) == (pins, pins)


@pytest.mark.parametrize(
    ("name", "often", "seldom"), [("chess", "pin", "frees_bishop"), ("shogi", "check", "escape")]
)
def test_the_shipped_weights_shift_interest_moderately(name, often, seldom):
    up, down, same = (salience(name, Fact(k, "description")) for k in (often, seldom, "unread"))
    assert 0.3 <= down < same == 0.5 < up <= 0.7
