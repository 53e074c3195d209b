import gc
import sys
import threading

from kibitz.games.shogi.position import ShogiPosition


def test_another_thread_may_collect_positions(monkeypatch):
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    cycle = [ShogiPosition.from_fen(ShogiPosition.initial).play("7g7f")]
    assert len(cycle[0].legal_moves()) == 30
    cycle.append(cycle)
    del cycle
    collector = threading.Thread(target=gc.collect)
    collector.start()
    collector.join()
    assert complaints == []
