"""The kinds of docs/shogi-facts.md."""

from collections.abc import Callable

from audit.facts import Checks, Json, need
from audit.mates import has_mate
from audit.shogi_formations import has_castle, is_shared, openings
from audit.shogi_scene import (
    Scene,
    bearers,
    in_hand,
    piece_on,
    seat,
    seated,
    squares_of,
    takers,
    threatens,
    value,
)

SHOGI = Checks[Scene]()


@SHOGI.of("move")
def _move(s: Scene, fact: Json) -> None:
    expected = {"move": s.move, "piece": s.was, "from": s.origin, "square": s.to, "drop": s.drop}
    expected |= {"captured": s.captured or None, "promotes": s.piece != s.was}
    need(expected.items() <= fact.items(), str(expected))


@SHOGI.of("mate")
def _mate(s: Scene, fact: Json) -> None:
    need(s.after.mated and fact["king"] == s.king, "that king to be mated")


@SHOGI.of("brinkmate")
def _brinkmate(s: Scene, fact: Json) -> None:
    need(not s.after.in_check, "no check")
    need(has_mate(s.after.skipped(), fact["within"]), "a proof of mate after a pass")
    for reply in map(str, s.after.legal()):
        need(has_mate(s.after.after(reply), fact["within"]), f"a proof of mate after {reply}")


@SHOGI.of("check")
def _check(s: Scene, fact: Json) -> None:
    by = bearers(s.after, s.we, s.king)
    need(by and set(map(s.placed, fact["by"])) == by and fact["king"] == s.king, "that check")
    how = "double" if len(by) > 1 else "direct" if s.to in by else "discovered"
    need(fact["how"] == how, f"a {how} check")


@SHOGI.of("fork")
def _fork(s: Scene, fact: Json) -> None:
    s.need_mover(fact)
    checks = s.to in bearers(s.after, s.we, s.king)
    two = ([s.king] * checks + s.targets())[:2]
    need(len(two) == 2 and list(map(s.placed, fact["targets"])) == two, f"the targets {two}")
    need(s.immune, "an immune piece")
    seats = {seat(square, s.we) for square in two}
    files, ranks = zip(*seats, strict=True)
    behind = {(s.file + side, s.rank + 1) for side in (-1, 1)}
    names = {
        "outeBisha": checks and piece_on(s.after, two[1]) == s.theirs("R"),
        "juujiBisha": s.piece == s.ours("R") and s.file in files and s.rank in ranks,
        "fundoshi": s.piece == s.ours("N") and not checks,
        "wariuchi": s.move[:2] == "S*" and seats == behind and not checks,
    }
    need(fact["name"] == next(filter(names.get, names), None), "another name")


@SHOGI.of("lanceSkewer")
def _lance_skewer(s: Scene, fact: Json) -> None:
    s.need_mover(fact)
    need(s.piece == s.ours("L") and s.immune, "an immune lance")
    ahead = [seated(s.file, rank, s.we) for rank in range(s.rank - 1, 0, -1) if s.at(s.file, rank)]
    near, far = map(s.placed, fact["targets"])
    need([near, far] == ahead[:2], "the first two pieces ahead")
    pieces = piece_on(s.after, near), piece_on(s.after, far)
    need(all(p == s.theirs(p) and value(p) > 3 for p in pieces), "two dearer pieces of theirs")
    need(near == s.king or threatens(s.after, s.to, near), "a threat")


@SHOGI.of("attack")
def _attack(s: Scene, fact: Json) -> None:
    s.need_mover(fact)
    target = s.placed(fact["target"])
    need(s.safe and s.targets()[:1] == [target], "a safe piece with that first target")
    need(s.origin not in bearers(s.before, s.we, target), "a new attack")


@SHOGI.of("kingFlight", "interpose")
def _out_of_check(s: Scene, fact: Json) -> None:
    s.need_mover(fact)
    need(s.before.in_check and not s.captured, "a check met without a capture")
    need((s.piece == s.ours("K")) == (fact["kind"] == "kingFlight"), "the other way out")
    need(fact["drop"] == s.drop, "`drop` to tell whether it is one")


@SHOGI.of("escape")
def _escape(s: Scene, fact: Json) -> None:
    need((fact["piece"], fact["from"], fact["square"]) == (s.was, s.origin, s.to), "this move")
    need(1 < value(s.was) < 100 and not s.before.in_check, "no king or pawn, and no check")
    hunters = bearers(s.before, not s.we, fact["from"])
    need(any(threatens(s.before, by, fact["from"]) for by in hunters), "a threatened piece")
    need(s.safe and not s.captured, "a safe move that captures nothing")


@SHOGI.of("rookPawnTrade")
def _rook_pawn_trade(s: Scene, fact: Json) -> None:
    last = s.retaken
    need(last and (last.was, last.captured) == (s.theirs("P"), s.ours("P")), "a trade of pawns")
    need(s.was == s.ours("R") and fact["square"] == s.to and s.safe, "a safe rook to retake")
    file, rank = seat(s.move[:2], s.we)
    need(file == s.file and rank > s.rank, "it to move ahead")


@SHOGI.of("exchange")
def _exchange(s: Scene, fact: Json) -> None:
    piece, last = fact["piece"], s.retaken
    need(piece in ("R", "B", "G", "S", "N") and fact["square"] == s.to, "such a piece there")
    need(fact["completes"] == bool(last), "`completes` to tell whether it is a recapture")
    start = last or s
    need(start.was[-1:].upper() == start.captured[-1:].upper() == piece, "it to take its like")
    if not last:
        need(s.line[0][2:4] == s.to if s.line else any(takers(s.after, s.to)), "a recapture")


@SHOGI.of("recapture")
def _recapture(s: Scene, fact: Json) -> None:
    need(s.retaken, "a recapture")
    need((fact["piece"], fact["square"], fact["captured"]) == (s.was, s.to, s.captured), "this one")


@SHOGI.of("promotion")
def _promotion(s: Scene, fact: Json) -> None:
    s.need_mover(fact)
    need(s.piece != s.was and s.immune, "an immune piece that promotes")


def _pushes(s: Scene) -> bool:
    return not s.drop and s.piece == s.ours("P")


def _drops(s: Scene, piece: str = "P") -> bool:
    return s.drop and s.piece == s.ours(piece)


def _clashes(s: Scene) -> bool:
    return s.faced == s.theirs("P")


def _tsugifu(s: Scene, fact: Json) -> object:
    last = s.earlier()
    faced = last and last.to == seated(s.file, s.rank - 1, s.we) and last.captured == s.ours("P")
    return _drops(s) and _clashes(s) and last and faced and s.moves[-3][2:4] == last.to


def _tatakinofu(s: Scene, fact: Json) -> object:
    ahead = seated(s.file, s.rank - 1, s.we)
    return (
        _drops(s)
        and fact["target"] in (s.faced, {"piece": s.faced, "square": ahead})
        and not _clashes(s)
        and any(str(move)[:2] == ahead for move in takers(s.after, s.to))
        and (2 <= s.rank <= 4 or not bearers(s.after, s.we, s.to))
    )


def _sokofu(s: Scene, fact: Json) -> object:
    rooks = [at for piece in ("R", "+R") for at in squares_of(s.after, s.theirs(piece))]
    feared = in_hand(s.after, s.theirs("R")) or any(seat(at, s.we)[1] >= 7 for at in rooks)
    above = {"piece": s.faced, "square": seated(s.file, 8, s.we)}
    under = fact["under"] in (s.faced, above) and s.faced in (s.ours("G"), s.ours("S"))
    return _drops(s) and s.rank == 9 and under and feared


def _tsukisute(s: Scene, fact: Json) -> object:
    taken = s.line[0][2:4] == s.to if s.line else any(takers(s.after, s.to))
    return _pushes(s) and _clashes(s) and taken and all(m[2:4] != s.to for m in s.line[1:2])


def _diagonal(s: Scene, fact: Json) -> object:
    at_home, on_77 = s.at(8, 8) == s.ours("B") and not s.at(7, 7), s.at(7, 7) == s.ours("B")
    opens = {(7, 6): at_home, (6, 5): at_home or on_77}
    squares = opens if fact["kind"] == "openDiagonal" else {(6, 6): at_home or on_77}
    return _pushes(s) and squares.get((s.file, s.rank))


def _rook_pawn(s: Scene, fact: Json) -> object:
    behind = next(filter(None, (s.at(s.file, rank) for rank in range(s.rank + 1, 10))), None)
    return _pushes(s) and s.rank >= 5 and behind == s.ours("R")


def _edge_pawn(s: Scene, fact: Json) -> object:
    answers = s.rank == 6 and s.at(s.file, 4) == s.theirs("P")
    return _pushes(s) and s.rank >= 5 and s.file in (1, 9) and (answers or not fact["answers"])


def _haragin(s: Scene, fact: Json) -> object:
    beside = s.theirs("K") in (s.at(s.file - 1, s.rank), s.at(s.file + 1, s.rank))
    return s.piece == s.ours("S") and beside and s.safe


_TECHNIQUES: dict[str, Callable[[Scene, Json], object]] = {
    "tarefu": lambda s, _: _drops(s) and 2 <= s.rank <= 4 and not s.faced and s.safe,
    "tsugifu": _tsugifu,
    "awasenofu": lambda s, _: _drops(s) and _clashes(s),
    "tatakinofu": _tatakinofu,
    "sokofu": _sokofu,
    "tsukisute": _tsukisute,
    "pawnClash": lambda s, _: _pushes(s) and _clashes(s),
    "openDiagonal": _diagonal,
    "closeDiagonal": _diagonal,
    "rookPawn": _rook_pawn,
    "edgePawn": _edge_pawn,
    "atamakin": lambda s, _: _drops(s, "G") and s.faced == s.theirs("K") and s.safe,
    "haragin": _haragin,
    "keitounogin": lambda s, _: (
        s.piece == s.ours("S") and s.rank >= 5 and s.faced == s.theirs("N") and s.safe
    ),
}


@SHOGI.of(*_TECHNIQUES)
def _technique(s: Scene, fact: Json) -> None:
    need(fact["square"] == s.to, "the move's square")
    need(not s.captured and not s.before.in_check, "no capture, and no check before")
    need(_TECHNIQUES[fact["kind"]](s, fact), "that technique")


@SHOGI.of("opening")
def _opening(s: Scene, fact: Json) -> None:
    name = fact["name"]
    need(name in openings(s.boards, s.moves)[s.we], "the opening to hold")
    need(name not in openings(s.boards[:-1], s.moves[:-1])[s.we], "it to be new")
    need(fact["both"] == is_shared(name), "`both` as it is defined")


@SHOGI.of("castle")
def _castle(s: Scene, fact: Json) -> None:
    need(has_castle(fact["name"], s.after, s.we), "the castle to stand")
    need(not any(has_castle(fact["name"], b, s.we) for b in s.boards[:-1]), "it to be new")
    need(not s.captured and not s.before.in_check, "no capture, and no check before")


@SHOGI.of("rookSwing")
def _rook_swing(s: Scene, fact: Json) -> None:
    need((fact["from"], fact["square"]) == (s.origin, s.to), "this move")
    need(s.piece == s.ours("R") and s.move[1] == s.move[3] and s.rank >= 6, "a rook on its rank")
    need(not s.captured and not s.before.in_check, "no capture, and no check before")
