"""What a chess move does on the board, in one sentence and without an engine."""

from collections.abc import Iterator, Sequence

import chess

from kibitz.commentary.lore import Fact
from kibitz.commentary.selection import ranked
from kibitz.commentary.wording import Sentence, Verb, Voice
from kibitz.games.chess.position import ChessPosition

_SALIENT = 2  # facts beside the move itself
_TARGETS = {"attack": 3, "defence": 2, "tension": 4}  # how many pieces each names at most
_ALWAYS = ("check", "development")  # short, and much mentioned
_IMPLIED = ("attack", "defence", "hanging_piece", "recapture", "block", "escape")


def outline(voice: Voice, after: ChessPosition, facts: Sequence[Fact]) -> Sentence:
    """What was moved or taken, its most salient facts, and what it now attacks and defends."""
    move, side = facts[0], voice.side(not after.first_to_move)
    verb = voice.verb(move)
    if victim := move.about.get("captured"):
        taken = _named(voice, victim + move.about["captured_on"])
        taker = _named(voice, move.about["piece"] + move.about["from"])
        verb = Verb(voice.part("brief capture", victim=taken, piece=taker), voice.language)
    salient = [f for f in ranked("chess", facts) if f.kind not in _ALWAYS + _IMPLIED][:_SALIENT]
    salient += (fact for fact in facts if fact.kind == "check")
    more = [(fact, voice.verb(fact)) for fact in salient]
    developing = Verb(voice.part("brief development"), voice.language)
    more += ((fact, developing) for fact in facts if fact.kind == "development")
    if move.about and after.legal_moves():
        more += _reach(voice, after)
    if not more:
        return voice.say("brief move", "description", [move], side=side, verb=verb)
    *others, last = (f"{phrase:ing}" for _, phrase in more)
    text = f"{', '.join(others)}, and {last}" if others else last
    told = [move, *(fact for fact, _ in more)]
    return voice.say("brief move and", "description", told, side=side, verb=verb, more=text)


def _reach(voice: Voice, after: ChessPosition) -> Iterator[tuple[Fact, Verb]]:
    """People name these even where nothing is at stake, which the rule facts leave out."""
    assert isinstance(after.parent, ChessPosition)
    old, board = after.parent.board, after.board
    mover = old.turn
    reach, landed = chess.SquareSet(), board.occupied_co[mover] & ~old.occupied_co[mover]
    for at in chess.SquareSet(board.occupied_co[mover]):
        reach |= board.attacks(at) if landed >> at & 1 else board.attacks(at) - old.attacks(at)
    reach -= board.kings | landed

    def urgency(at: chess.Square) -> tuple[bool, int]:
        return board.is_attacked_by(not mover, at), board.piece_type_at(at) or 0

    for kind, owner in ("attack", not mover), ("defence", mover):
        men = sorted(reach & board.occupied_co[owner], key=urgency, reverse=True)
        if targets := [_man(board, at) for at in men[: _TARGETS[kind]]]:
            names = voice.listed([_named(voice, man) for man in targets])
            phrase = Verb(voice.part(f"brief {kind}", targets=names), voice.language)
            yield Fact(f"plain {kind}", "description", {"targets": targets}), phrase


def tension(voice: Voice, after: ChessPosition, told: Sentence) -> Sentence | None:
    """Either side's pieces that stand attacked, less those that `told` has named."""
    board = after.board
    attacked = [
        _man(board, at)
        for at, piece in sorted(board.piece_map().items(), key=lambda item: -item[1].piece_type)
        if piece.piece_type != chess.KING and board.is_attacked_by(not piece.color, at)
    ]
    men = [man for man in attacked if _named(voice, man) not in told.text][: _TARGETS["tension"]]
    if not men:
        return None
    key, names = "brief targets" if men[1:] else "brief target", [_named(voice, m) for m in men]
    facts = [Fact("under attack", "contexts", {"targets": men})]
    return voice.say(key, "contexts", facts, men=voice.listed(names))


def passer(board: chess.Board) -> str | None:
    """The passed pawn that is nearest to promotion."""
    steps = {}
    for at in chess.SquareSet(board.pawns):
        white, file, rank = board.color_at(at), chess.square_file(at), chess.square_rank(at)
        ahead = sum(chess.BB_RANKS[rank + 1 :] if white else chess.BB_RANKS[:rank])
        lanes = sum(chess.BB_FILES[max(0, file - 1) : file + 2])
        if not board.pieces_mask(chess.PAWN, not white) & ahead & lanes:
            steps[at] = 7 - rank if white else rank
    return _man(board, min(steps, key=steps.__getitem__)) if steps else None


def _man(board: chess.Board, at: chess.Square) -> str:
    return f"{board.piece_at(at)}{chess.square_name(at)}"


def _named(voice: Voice, man: str) -> str:
    """`Nf3` is the knight on f3."""
    name = chess.piece_name(chess.Piece.from_symbol(man[0]).piece_type)
    return voice.part("brief man", name=name, square=man[1:])
