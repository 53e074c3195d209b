"""From moves as written to UCI: find the notation in which a whole game replays."""

import re

import chess
from rust_pgn_reader_python_binding import parse_game

from kibitz.games.chess.notation import (
    CASELESS,
    ENGLISH,
    Notation,
    find_move,
    is_foreign,
    notations,
)
from kibitz.games.chess.pgn_syntax import Draft, PgnError
from kibitz.games.position import IllegalMoveError
from kibitz.games.record import PASS, Move

_SAN = r"(?:[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)"
_STANDARD = re.compile(rf"(?:{_SAN} )++")


def replay(draft: Draft, start: chess.Board | None) -> list[str]:
    """The UCI of `draft.written`. `start` is None for the usual start position."""
    words = [move.move for move in draft.written]
    candidates = notations(words)
    plain = start is None and len(words) == len(draft.moves) and len(candidates) == 1
    if plain and candidates[0].name == ENGLISH.name and (moves := replay_natively(words)):
        return moves
    return _replay_in_any(draft, start or chess.Board(), candidates)


def replay_natively(words: list[str]) -> list[str] | None:
    """The fast path, for standard algebraic moves. The library drops variations, NAGs and some
    comments, so it is shown nothing but the moves; and a game that it refuses gets a second look.
    """
    text = " ".join(words) + " "
    if not _STANDARD.fullmatch(text):
        return None
    game = parse_game(text)[0]
    return game.moves_uci() if game.is_valid and len(game) == len(words) else None


def _replay_in_any(draft: Draft, start: chess.Board, candidates: list[Notation]) -> list[str]:
    readings: list[tuple[Notation, list[str]]] = []
    failures: list[tuple[int, str]] = []
    letters = "".join(move.move for move in draft.written).replace("O", "")
    last_resort = [CASELESS] if letters.islower() or letters.replace("x", "").isupper() else []
    for notation in [*candidates, *last_resort] or [ENGLISH]:
        if notation.caseless and readings:
            break
        moves: list[str] = []
        try:
            _play(draft.moves, start.copy(), notation, moves)
            readings.append((notation, moves))
        except IllegalMoveError as error:
            failures.append((len(moves), str(error)))
    if not readings:
        raise draft.error_at(*max(failures, key=lambda failure: failure[0]))
    (chosen, moves), *others = readings
    if candidates and candidates[0].name == ENGLISH.name != chosen.name and not chosen.caseless:
        index, cause = failures[0]
        # Every letter is an English one, so a single move is likelier a slip than a language.
        if sum(is_foreign(move.move, chosen) for move in draft.written) < 2:
            raise draft.error_at(index, f"{cause}, unless the notation is {chosen.name}")
        draft.doubts.append(draft.error_at(index, f"{cause} in English; read as {chosen.name}"))
    draft.doubts += [_both(draft, chosen, moves, *other) for other in others[:1]]
    return moves


def _both(
    draft: Draft, chosen: Notation, moves: list[str], other: Notation, other_moves: list[str]
) -> PgnError:
    index = next(at for at, move in enumerate(moves) if move != other_moves[at])
    return draft.error_at(
        index,
        f"is {moves[index]} in {chosen.name} and {other_moves[index]} in {other.name} notation; "
        f"both readings replay, and {chosen.name} was taken",
    )


def _play(line: list[Move], board: chess.Board, notation: Notation, played: list[str]) -> None:
    for written in line:
        move = find_move(board, written.move, notation)
        played.append(move.uci() if move else PASS)
        for variation in written.variations:
            _play(variation, board.copy(stack=False), notation, played)
        board.push(move)
