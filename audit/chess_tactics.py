"""The sections "The move" and "Tactics" of docs/chess-facts.md."""

from collections.abc import Iterator

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, Move, Square

from audit.chess_scene import (
    Scene,
    captures,
    file,
    files_apart,
    gain,
    haul,
    is_prey,
    lifted,
    lined_up,
    man,
    played,
    profit,
    rank,
    skipped,
    trades_off,
    victim,
    worth,
)
from audit.facts import Checks, Json, need

TACTICS = Checks[Scene]()


@TACTICS.of("move")
def _move(s: Scene, fact: Json) -> None:
    side = "kingside" if s.before.is_kingside_castling(s.move) else "queenside"
    expected = {
        "piece": str(s.before.piece_at(s.origin)),
        "from": chess.square_name(s.origin),
        "to": chess.square_name(s.to),
        "captured": None if s.victim is None else str(s.before.piece_at(s.victim)),
        "castles": side if s.before.is_castling(s.move) else None,
    }
    if s.victim is not None:
        expected["captured_on"] = chess.square_name(s.victim)
    need(expected.items() <= fact.items(), str(expected))


@TACTICS.of("promotion")
def _promotion(s: Scene, fact: Json) -> None:
    s.mover(fact["piece"])
    need(s.move.promotion, "a promotion")


@TACTICS.of("en_passant")
def _en_passant(s: Scene, fact: Json) -> None:
    need(s.captured(fact["captured"]) != s.to, "a capture en passant")


@TACTICS.of("recapture")
def _recapture(s: Scene, fact: Json) -> None:
    s.captured(fact["captured"])
    need(s.recaptures, "a capture of the piece that has just captured")


@TACTICS.of("trade")
def _trade(s: Scene, fact: Json) -> None:
    given, taken = s.mover(fact["given"]), s.captured(fact["captured"])
    need(worth(s.after, given) == worth(s.before, taken), "equal worth")
    need(not s.recaptures and not s.move.promotion, "no recapture or promotion")
    need(any(victim(s.after, reply) == given for reply in s.replies()), "the reply to take")


@TACTICS.of("queen_offer")
def _queen_offer(s: Scene, fact: Json) -> None:
    need(s.moves(QUEEN) and fact["square"] == chess.square_name(s.to), "our queen to move there")
    need(s.victim is None and s.safe(s.to), "a safe move that captures nothing")
    takes = (m for m in captures(s.after, s.to) if s.after.piece_type_at(m.from_square) == QUEEN)
    need(any(gain(played(s.after, move), s.to) for move in takes), "a trade of queens")


@TACTICS.of("check", "discovered_check")
def _check(s: Scene, fact: Json) -> None:
    by = s.ours(fact["by"])
    need(list(s.after.checkers()) == [by], "that one checking piece")
    moved = s.before.piece_at(by) != s.after.piece_at(by)
    need(moved == (fact["kind"] == "check"), "the other kind of check")
    need(not (moved and s.after.is_checkmate()), "no mate")


@TACTICS.of("double_check")
def _double_check(s: Scene, fact: Json) -> None:
    by = set(map(s.ours, fact["by"]))
    need(len(by) > 1 and by == set(s.after.checkers()), "these checking pieces")


@TACTICS.of("checkmate")
def _checkmate(s: Scene, fact: Json) -> None:
    need(s.after.is_checkmate(), "checkmate")


@TACTICS.of("stalemate")
def _stalemate(s: Scene, fact: Json) -> None:
    need(s.after.is_stalemate(), "stalemate")


@TACTICS.of("king_escape", "block")
def _out_of_check(s: Scene, fact: Json) -> None:
    need(s.before.is_check() and s.victim is None, "a check met without a capture")
    if fact["kind"] == "block":
        need(s.mover(fact["by"]) != s.after.king(s.we), "another piece than the king")
    else:
        need(s.moves(KING) and fact["to"] == chess.square_name(s.to), "the king to move there")


def _need_calm(s: Scene) -> None:
    need(s.victim is None and s.safe(s.to), "a safe move that captures nothing")
    need(not s.before.is_check() and not s.after.is_check(), "no check")


@TACTICS.of("escape")
def _escape(s: Scene, fact: Json) -> None:
    _need_calm(s)
    need(man(s.before, fact["piece"], s.we) == s.origin and not s.moves(KING), "it to move")
    need(gain(skipped(s.before), s.origin), "it to have been in danger")


@TACTICS.of("defence")
def _defence(s: Scene, fact: Json) -> None:
    _need_calm(s)
    by, target = s.mover(fact["by"]), s.ours(fact["target"])
    need(target in s.after.attacks(by) - s.before.attacks(s.origin), "a new defender")
    need(gain(skipped(s.before), target), "it to have been in danger")
    need(s.after.attackers(s.they, target) and s.safe(target), "it to be attacked but safe")


def _need_new_attack(s: Scene, target: Square) -> None:
    need(s.stays and s.threatens(s.to, target), "the mover to stay and threaten it")
    need(target not in s.before.attacks(s.origin), "a new attack")


@TACTICS.of("attack")
def _attack(s: Scene, fact: Json) -> None:
    s.mover(fact["by"])
    target = s.theirs(fact["target"])
    need(target != s.after.king(s.they), "another target than the king")
    _need_new_attack(s, target)


@TACTICS.of("fork")
def _fork(s: Scene, fact: Json) -> None:
    by, targets = s.mover(fact["by"]), list(map(s.theirs, fact["targets"]))
    worths = [worth(s.after, target) for target in targets]
    need(len(set(targets)) > 1 and min(worths) > 1, "two pieces")
    need(worths == sorted(worths, reverse=True), "the dearest first")
    need(s.safe(by) and not s.after.is_checkmate(), "a safe mover, and no mate")
    need(all(s.threatens(by, target) for target in targets), "a threat to each")
    need(not any(trades_off(s.after, target, by) for target in targets), "none to trade it off")
    need(not set(targets) <= set(s.before.attacks(s.origin)), "a new attack")


@TACTICS.of("discovered_attack")
def _discovered_attack(s: Scene, fact: Json) -> None:
    by, target = s.ours(fact["by"]), s.theirs(fact["target"])
    need(by != s.to and target in s.after.attacks(by), "an attack by a piece that did not move")
    need(s.origin in chess.SquareSet(chess.between(by, target)), "the mover to have uncovered it")
    need(target != s.after.king(s.they) and not s.after.is_checkmate(), "no king, and no mate")
    need((s.safe(by) and s.threatens(by, target)) or s.cashes(by, target), "a real threat")


@TACTICS.of("trapped_piece")
def _trapped_piece(s: Scene, fact: Json) -> None:
    target = s.theirs(fact["target"])
    need(s.after.piece_type_at(target) not in (PAWN, KING), "no pawn or king")
    need(not s.after.is_check() and not s.after.is_pinned(s.they, target), "no check or pin")
    need(not gain(s.before, target) and gain(skipped(s.after), target), "a new danger")
    for reply in s.after.legal_moves:
        board, hauled, flees = played(s.after, reply), haul(s.after, reply), reply.from_square
        if board.is_check() and flees != target:
            saved = board.is_checkmate() or hauled >= worth(s.after, target)
        else:
            saved = gain(board, reply.to_square if flees == target else target) <= hauled
        need(not saved, f"{reply} not to save it")


def _pin_of(s: Scene, fact: Json) -> tuple[Square, Square, Square]:
    after = s.after
    by, pinned, behind = s.ours(fact["by"]), s.theirs(fact["pinned"]), s.theirs(fact["behind"])
    need(lined_up(after, by, pinned, behind), "them to be lined up")
    need(worth(after, behind) > worth(after, pinned), "a dearer piece behind")
    need(behind == after.king(s.they) or is_prey(lifted(after, pinned), behind, by), "prey behind")
    return by, pinned, behind


def _lined_up_before(s: Scene, front: Square, behind: Square) -> bool:
    return any(lined_up(s.before, by, front, behind) for by in s.before.attackers(s.we, front))


@TACTICS.of("pin")
def _pin(s: Scene, fact: Json) -> None:
    by, pinned, behind = _pin_of(s, fact)
    need(not _lined_up_before(s, pinned, behind), "a new pin")
    need(s.safe(by) and not trades_off(s.after, pinned, by), "a pin that cannot be traded off")
    need(worth(s.after, pinned) > 1 and not s.after.is_checkmate(), "no pawn, and no mate")


@TACTICS.of("pin_attack")
def _pin_attack(s: Scene, fact: Json) -> None:
    by, pinned, behind = _pin_of(s, fact)
    need(by != s.mover(fact["piece"]) and s.safe(by), "a safe pin by another piece")
    need(_lined_up_before(s, pinned, behind), "an old pin")
    _need_new_attack(s, pinned)


@TACTICS.of("pinned_defender")
def _pinned_defender(s: Scene, fact: Json) -> None:
    (by, pinned, behind), piece = _pin_of(s, fact), s.ours(fact["piece"])
    need(behind == s.after.king(s.they), "a pin to the king")
    need(piece in s.after.attacks(pinned) - chess.ray(by, behind), "an attack off the line")
    dearer = worth(s.after, piece) > worth(s.after, pinned)
    need(dearer or not s.after.attackers(s.we, piece), "a piece worth taking")


@TACTICS.of("skewer")
def _skewer(s: Scene, fact: Json) -> None:
    by, front, behind = s.mover(fact["by"]), s.theirs(fact["front"]), s.theirs(fact["behind"])
    need(lined_up(s.after, by, front, behind), "them to be lined up")
    need(s.stays and s.threatens(by, front), "the mover to stay and threaten")
    need(worth(s.after, front) > worth(s.after, behind) > 1, "a cheaper piece behind")
    need(is_prey(lifted(s.after, front), behind, by), "prey behind")
    need(not s.after.is_checkmate(), "no mate")


@TACTICS.of("hanging_piece")
def _hanging_piece(s: Scene, fact: Json) -> None:
    won = worth(s.before, s.captured(fact["captured"]))
    need(won > 1 and not s.after.attackers(s.they, s.to), "an undefended piece")
    need(not (s.previous and s.recaptures and haul(*s.previous) >= won), "no mere recapture")


@TACTICS.of("left_hanging")
def _left_hanging(s: Scene, fact: Json) -> None:
    piece = s.ours(fact["piece"])
    need(worth(s.after, piece) > max(1, s.haul), "a piece worth more than the move took")
    takes = (played(s.after, reply) for reply in s.replies() if victim(s.after, reply) == piece)
    need(any(not board.attackers(s.we, piece) for board in takes), "it to be taken for nothing")


def _strikes(s: Scene, fact: Json) -> Iterator[tuple[Move, Board, Move]]:
    square = chess.parse_square(fact["square"])
    for reply, board, blow in s.blows():
        if blow.to_square != square or square in (s.to, reply.to_square):
            continue
        piece = board.piece_at(square)
        named = fact["target"] == (f"{piece}{fact['square']}" if piece else None)
        fresh = worth(board, square) > 1 and not gain(s.before, square)
        wins = fresh and s.haul + profit(board, blow) > haul(s.after, reply)
        if named and (wins or played(board, blow).is_checkmate()):
            yield reply, board, blow


@TACTICS.of("removes_defender")
def _removes_defender(s: Scene, fact: Json) -> None:
    defender = s.captured(fact["defender"])
    need(chess.parse_square(fact["square"]) in s.before.attacks(defender), "it to cover the square")
    need(1 < worth(s.before, defender) <= worth(s.after, s.to), "no pawn or dearer piece")
    need(any(blow.from_square != s.to for *_, blow in _strikes(s, fact)), "a blow there")


@TACTICS.of("deflection")
def _deflection(s: Scene, fact: Json) -> None:
    defender, square = s.theirs(fact["defender"]), chess.parse_square(fact["square"])
    need(square in s.after.attacks(defender), "it to cover the square")
    driven = s.after.is_check() and defender == s.after.king(s.they)
    deflections = (
        reply.from_square == defender
        and (driven or reply.to_square == s.to)
        and square not in played(board, blow).attacks(reply.to_square)
        for reply, board, blow in _strikes(s, fact)
    )
    need(any(deflections), "it to be drawn away, and a blow there")


@TACTICS.of("named_mate")
def _named_mate(s: Scene, fact: Json) -> None:
    need(s.after.is_checkmate(), "checkmate")
    need(any(_patterns(s, by)[fact["pattern"]] for by in s.after.checkers()), "that pattern")


def _patterns(s: Scene, by: Square) -> dict[str, object]:
    board, king, kind = s.after, s.after.king(s.they), s.after.piece_type_at(by)
    assert king is not None
    around, own = board.attacks(king), chess.SquareSet(board.occupied_co[s.they])
    free, bishops = around - own, board.pieces(BISHOP, s.we)
    knights, bare = board.pieces(KNIGHT, s.we), lifted(board, king)
    covered = {bishop: bare.attacks(bishop) & free for bishop in bishops}
    by_bishops = (
        kind == BISHOP
        and len(bishops) == 2
        and all(any(square in cover for cover in covered.values()) for square in free)
        and all(cover for bishop, cover in covered.items() if bishop != by)
    )
    files = sorted(map(file, bishops))
    crossed = by_bishops and files[0] < file(king) < files[1]
    guards = list(knights & board.attackers(s.we, by)) if kind == ROOK and by in around else []
    corner, heavy = len(around) == 3, kind in (ROOK, QUEEN)
    inward = 1 if file(king) == "a" else -1
    return {
        "smotheredMate": kind == KNIGHT and not free,
        "bodenMate": crossed,
        "doubleBishopMate": by_bishops and not crossed,
        "backRankMate": heavy
        and rank(by, s.they) == rank(king, s.they) == 1
        and all(rank(square, s.they) == 1 for square in free),
        "arabianMate": corner
        and any(files_apart(n, king) == abs(rank(n, True) - rank(king, True)) == 2 for n in guards),
        "hookMate": any(n in around and board.attackers(s.we, n) & board.pawns for n in guards),
        "anastasiaMate": heavy
        and not corner
        and file(by) == file(king) in "ah"
        and king + inward in own
        and king + 3 * inward in knights,
        "dovetailMate": kind == QUEEN
        and len(around) == 8
        and by in around
        and around & own == around & chess.BB_KNIGHT_ATTACKS[by]
        and file(by) != file(king)
        and rank(by, True) != rank(king, True),
    }
