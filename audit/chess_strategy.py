"""The sections "Pieces and kings" and "Structure" of docs/chess-facts.md."""

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, Square

from audit.chess_scene import (
    CENTRE,
    Scene,
    captures,
    file,
    files_apart,
    man,
    played,
    rank,
    shelter,
)
from audit.facts import Checks, Json, need

STRATEGY = Checks[Scene]()
_ENDINGS = {
    "pawn": "/",
    "knight": "n/n",
    "same-coloured bishop": "b/b",
    "opposite-coloured bishop": "b/b",
    "bishop-against-knight": "b/n",
    "rook": "r/r",
    "double-rook": "rr/rr",
    "queen": "q/q",
    "queen-against-rook": "q/r",
    "rook-against-bishop": "b/r",
    "rook-against-knight": "n/r",
    "rook-and-bishop": "br/br",
    "rook-and-knight": "nr/nr",
    "rook-and-minor-piece": "br/nr",
}


def _need_early(s: Scene) -> None:
    need(s.before.fullmove_number <= 15 and s.victim is None and s.safe(s.to), "early and quiet")


def _leaves_home(s: Scene, kind: chess.PieceType, files: str) -> bool:
    return s.moves(kind) and rank(s.origin, s.we) == 1 and file(s.origin) in files


@STRATEGY.of("development")
def _development(s: Scene, fact: Json) -> None:
    _need_early(s)
    s.mover(fact["piece"])
    need(_leaves_home(s, KNIGHT, "bg") or _leaves_home(s, BISHOP, "cf"), "it to leave home")


@STRATEGY.of("fianchetto")
def _fianchetto(s: Scene, fact: Json) -> None:
    to = s.mover(fact["piece"])
    need(_leaves_home(s, BISHOP, "cf") and rank(to, s.we) == 2 and file(to) in "bg", "b2 or g2")
    need(to + (8 if s.we else -8) in s.after.pieces(PAWN, s.we), "our pawn in front")


@STRATEGY.of("frees_bishop")
def _frees_bishop(s: Scene, fact: Json) -> None:
    _need_early(s)
    bishop = s.ours(fact["piece"])
    need(s.after.piece_type_at(bishop) == BISHOP and rank(bishop, s.we) == 1, "a bishop at home")
    need(not s.before.attacks(bishop) - s.before.occupied, "it to have been shut in")
    need(s.moves(PAWN) and s.origin in s.after.attacks(bishop), "a pawn to make way")


@STRATEGY.of("takes_centre")
def _takes_centre(s: Scene, fact: Json) -> None:
    _need_early(s)
    enters = s.mover(fact["piece"]) in CENTRE and s.origin not in CENTRE
    need(s.moves(PAWN) and enters, "a pawn to enter the centre")


@STRATEGY.of("supports_centre", "eyes_centre")
def _bears_on_centre(s: Scene, fact: Json) -> None:
    _need_early(s)
    need(s.moves(PAWN, KNIGHT) and not s.after.is_pinned(s.we, s.to), "a free pawn or knight")
    reach, pawns = s.after.attacks(s.to) & CENTRE, s.after.pieces(PAWN, s.we)
    if fact["kind"] == "supports_centre":
        need(s.ours(fact["target"]) in reach & pawns, "it to defend that pawn")
    else:
        squares = set(map(chess.parse_square, fact["squares"]))
        need(squares and squares <= set(reach - pawns), "it to attack these")
        need(not squares & set(s.before.attacks(s.origin)), "a new attack")


def _need_quiet_rook_play(s: Scene) -> None:
    need(s.victim is None and not s.after.is_check() and s.stays, "a quiet move that stays")


def _connected(board: Board, side: bool) -> bool:
    home = [rook for rook in board.pieces(ROOK, side) if rank(rook, side) == 1]
    return any(other in board.attacks(rook) for rook in home for other in home)


@STRATEGY.of("connects_rooks")
def _connects_rooks(s: Scene, fact: Json) -> None:
    _need_quiet_rook_play(s)
    need(_connected(s.after, s.we) and not _connected(s.before, s.we), "newly connected rooks")
    need(not s.moves(ROOK), "another piece to move")


def _pawns_on(board: Board, side: bool, name: str) -> int:
    return sum(file(pawn) == name for pawn in board.pieces(PAWN, side))


@STRATEGY.of("doubled_rooks", "open_file", "half_open_file")
def _rook_file(s: Scene, fact: Json) -> None:
    _need_quiet_rook_play(s)
    name = fact["file"]
    need(s.moves(ROOK) and file(s.origin) != file(s.to) == name, "a rook to come to the file")
    need(not _pawns_on(s.after, s.we, name), "no pawn of ours on it")
    if fact["kind"] == "doubled_rooks":
        need(name in map(file, s.after.attacks(s.to) & s.after.pieces(ROOK, s.we)), "two rooks")
    else:
        half = _pawns_on(s.after, s.they, name) > 0
        need(half == (fact["kind"] == "half_open_file"), "the other kind of file")
        need(s.after.pawns.bit_count() >= 8, "8 pawns")


@STRATEGY.of("seventh_rank")
def _seventh_rank(s: Scene, fact: Json) -> None:
    _need_quiet_rook_play(s)
    to = s.mover(fact["piece"])
    need(s.moves(ROOK) and rank(s.origin, s.we) != rank(to, s.we) == 7, "a rook to come there")
    pawn = any(rank(pawn, s.we) == 7 for pawn in s.after.pieces(PAWN, s.they))
    need(pawn or any(rank(k, s.we) == 8 for k in s.after.pieces(KING, s.they)), "a pawn or king")


def _pawns_ahead(board: Board, square: Square, side: bool, owner: bool, apart: int) -> bool:
    return any(
        files_apart(pawn, square) == apart and rank(pawn, side) > rank(square, side)
        for pawn in board.pieces(PAWN, owner)
    )


@STRATEGY.of("outpost")
def _outpost(s: Scene, fact: Json) -> None:
    to = s.mover(fact["piece"])
    need(s.moves(KNIGHT) and s.stays, "a knight that stays")
    need(rank(to, s.we) in (5, 6) and file(to) not in "ah", "an advanced square")
    need(s.after.attackers(s.we, to) & s.after.pawns, "a pawn to defend it")
    need(not _pawns_ahead(s.after, to, s.we, s.they, 1), "no pawn that can drive it off")
    need(s.after.pawns.bit_count() >= 8, "8 pawns")


@STRATEGY.of("castling")
def _castling(s: Scene, fact: Json) -> None:
    side = "kingside" if s.before.is_kingside_castling(s.move) else "queenside"
    need(s.before.is_castling(s.move) and fact["side"] == side, "castling on that side")
    need(len(shelter(s.after, s.we)) >= 2, "a shelter of two pawns")


@STRATEGY.of("opposite_castling")
def _opposite_castling(s: Scene, fact: Json) -> None:
    wings = {file(king) < "e" for king in chess.SquareSet(s.after.kings)}
    need(s.before.is_castling(s.move), "castling")
    need(len(wings) == 2 and shelter(s.after, s.they), "their king sheltered on the other wing")


@STRATEGY.of("loses_castling")
def _loses_castling(s: Scene, fact: Json) -> None:
    need(s.moves(KING) and not s.before.is_castling(s.move), "a king's move")
    need(s.before.has_castling_rights(s.we), "a right to castle")


@STRATEGY.of("weakens_king")
def _weakens_king(s: Scene, fact: Json) -> None:
    need(man(s.before, fact["pawn"], s.we) == s.origin and file(s.origin) in "bg", "it to move")
    need(s.origin in shelter(s.before, s.we), "a pawn of the shelter")
    need(s.to not in shelter(s.after, s.we), "it to leave the shelter")
    need(s.after.pieces(QUEEN, s.they), "their queen")


@STRATEGY.of("breaks_shelter")
def _breaks_shelter(s: Scene, fact: Json) -> None:
    need(s.captured(fact["captured"]) in shelter(s.before, s.they), "a pawn of their shelter")
    need(not s.recaptures and s.after.pieces(QUEEN, s.we), "no recapture, and our queen")


@STRATEGY.of("luft")
def _luft(s: Scene, fact: Json) -> None:
    [king] = s.before.pieces(KING, s.we)
    front = {square for square in s.before.attacks(king) if rank(square, s.we) == 2}
    need(front <= shelter(s.before, s.we) and s.origin in front, "a king shut in by its pawns")
    need(fact["square"] == chess.square_name(s.origin), "that pawn to move")
    need(s.to in shelter(s.after, s.we), "it to stay in the shelter")
    need(not s.after.attackers(s.they, s.origin), "a free square")
    need(s.after.pieces(ROOK, s.they) | s.after.pieces(QUEEN, s.they), "their rook or queen")


def _passed(board: Board, pawn: Square, side: bool) -> bool:
    stoppers = (side, 0), (not side, 0), (not side, 1)
    stopped = any(_pawns_ahead(board, pawn, side, *stopper) for stopper in stoppers)
    return pawn in board.pieces(PAWN, side) and not stopped


def _isolated(board: Board, pawn: Square, side: bool) -> bool:
    pawns = board.pieces(PAWN, side)
    return pawn in pawns and all(files_apart(pawn, other) != 1 for other in pawns)


@STRATEGY.of("passed_pawn")
def _passed_pawn(s: Scene, fact: Json) -> None:
    pawn = s.ours(fact["pawn"])
    need(_passed(s.after, pawn, s.we), "a passed pawn")
    need(not _passed(s.before, s.origin if pawn == s.to else pawn, s.we), "a new one")


@STRATEGY.of("passed_pawn_push")
def _passed_pawn_push(s: Scene, fact: Json) -> None:
    need(_passed(s.after, s.mover(fact["pawn"]), s.we), "a passed pawn")
    need(_passed(s.before, s.origin, s.we) and s.victim is None, "its plain advance")


@STRATEGY.of("isolated_pawn", "own_isolated_pawn")
def _isolated_pawn(s: Scene, fact: Json) -> None:
    side = s.they if fact["kind"] == "isolated_pawn" else s.we
    pawn = man(s.after, fact["pawn"], side)
    need(_isolated(s.after, pawn, side) and not _passed(s.after, pawn, side), "an isolated pawn")
    need(not _isolated(s.before, s.origin if pawn == s.to else pawn, side), "a new one")
    need(s.victim is not None and len(s.after.pieces(PAWN, side)) >= 4, "a capture, and 4 pawns")


@STRATEGY.of("own_doubled_pawns")
def _own_doubled_pawns(s: Scene, fact: Json) -> None:
    before, after = (_pawns_on(board, s.we, fact["file"]) for board in (s.before, s.after))
    need(before < 2 <= after, "newly doubled pawns")


@STRATEGY.of("doubled_pawns")
def _doubled_pawns(s: Scene, fact: Json) -> None:
    name, recaptures = fact["file"], captures(s.after, s.to)
    need(s.victim is not None and file(s.to) == name, "a capture on the file")
    need(set(recaptures) & set(s.replies()), "the reply to take")
    need(_pawns_on(s.before, s.they, name) < 2, "no doubled pawns before")
    doubled = (_pawns_on(played(s.after, move), s.they, name) > 1 for move in recaptures)
    need(all(doubled), "every recapture to double them")


def _colours(bishops: chess.SquareSet) -> int:
    return len({(chess.square_file(square) + chess.square_rank(square)) % 2 for square in bishops})


@STRATEGY.of("bishop_pair")
def _bishop_pair(s: Scene, fact: Json) -> None:
    had, have = (_colours(board.pieces(BISHOP, s.they)) for board in (s.before, s.after))
    need(have < had == _colours(s.after.pieces(BISHOP, s.we)) == 2, "the only pair to be ours")


@STRATEGY.of("ending")
def _ending(s: Scene, fact: Json) -> None:
    def army(side: bool) -> str:
        kinds = BISHOP, KNIGHT, QUEEN, ROOK
        return "".join(chess.piece_symbol(k) * len(s.after.pieces(k, side)) for k in kinds)

    name = fact["ending"]
    need(s.haul and "/".join(sorted(map(army, chess.COLORS))) == _ENDINGS[name], "that ending")
    if "coloured" in name:
        opposite = _colours(chess.SquareSet(s.after.bishops)) == 2
        need(opposite == name.startswith("opposite"), "the other colours")


@STRATEGY.of("dead_draw")
def _dead_draw(s: Scene, fact: Json) -> None:
    need(s.haul and s.after.is_insufficient_material(), "too little material to mate")
