import random

import pytest
from commented_games import game, last_turn, write_games

from kibitz.errors import KibitzError
from kibitz.games.chess.position import ChessPosition
from kibitz.models.commentator import Turn
from kibitz.models.retrieval import Retrieval, features, generate
from kibitz.tables.commentary import GENERATIONS, REFERENCES, SENTENCES


def test_features_tell_boards_and_moves_apart():
    def differences(one, other):
        return (features(last_turn(one)) != features(last_turn(other))).sum()

    assert differences("Nf3 Nf6 Nc3 e5", "Nc3 Nf6 Nf3 e5") == 0
    assert differences("e4", "e3") == 1  # the target
    assert differences("e4", "Nf3") == 3  # also the origin and the piece
    assert differences("e4 e5", "d4 e5") == 4  # squares


def test_the_best_match_agrees_with_brute_force():
    choose, turns = random.Random(0).choice, []
    for _ in range(8):
        after = ChessPosition.from_fen(ChessPosition.initial)
        for _ in range(10):
            before, after = after, after.play(choose(after.legal_moves()))
            turns.append(Turn(before, after.move, after))
    known, asked = [features(turn).tolist() for turn in turns[:50]], turns[50:]
    model = Retrieval(
        (features(turn), {"text": str(at), "categories": ["quality"]})
        for at, turn in enumerate(turns[:50])
    )
    for turn, text in zip(asked, model.comment("quality", asked), strict=True):
        wanted = features(turn).tolist()
        matches = [sum(a == b for a, b in zip(row, wanted, strict=True)) for row in known]
        assert int(text) == matches.index(max(matches))
    with pytest.raises(KibitzError, match="no training sentence of the category planning"):
        model.comment("planning", asked)


def test_the_job_copies_training_sentences_of_the_category(tmp_path):
    lines = {
        "far": ("train", "d4 d5 c4", ["quality", "planning"]),
        "near": ("train", "e4 e6 Nf3", ["quality"]),
        "held": ("valid", "e4 e5 Nf3", ["quality", "planning"]),
        "asked": ("test", "e4 e5 Nf3", ["quality", "planning"]),
    }
    games, moves, _ = write_games(tmp_path, [game(n, *line[:2]) for n, line in lines.items()])
    paths = {name: tmp_path / name for name in ("sentences", "references", "generations")}

    def said(name):
        return {"game_id": f"chess/own/{name}", "ply": 3, "index": 0, "text": name}

    rows = (said(n) | {"split": split, "categories": c} for n, (split, _, c) in lines.items())
    SENTENCES.write(paths["sentences"], rows)
    asked = (said("asked") | {"category": name} for name in ("quality", "planning"))
    REFERENCES.write(paths["references"], asked)
    generate(games=games, moves=moves, train_sentences=None, seed=1, **paths)
    assert [list(row.values()) for row in GENERATIONS.rows(paths["generations"])] == [
        ["chess/own/asked", 3, "re", "planning", "far"],
        ["chess/own/asked", 3, "re", "quality", "near"],
    ]
