import io

import pytest

from kibitz.errors import InputError
from kibitz.games.limits import MAX_COMMENT, MAX_GAME_TEXT, MAX_NESTING, MAX_PLIES
from kibitz.games.reading import read_stream
from kibitz.games.record import Move

SPANISH = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 d8d6 f1e1 e8d7"
PAWN = '[FEN "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"]\n'
NEXT = '\n\n[Event "Next"]\n\n1. d4 {Fine.} *'


def read(text):
    return list(read_stream(io.BytesIO(text.encode()), "f").games)


def only(text):
    (game,) = read(text)
    assert not isinstance(game, InputError), game
    return game


def played(game):
    return " ".join(move.move for move in game.moves)


def summary(text):
    return [str(game) if isinstance(game, InputError) else played(game) for game in read(text)]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Qd6 6. Re1 Kd7",
        "1.e4 e5 2.♘f3 ♞c6 3.♗b5 a6 4.♗×c6 d×c6 5.0–0 ♛d6 6.♖e1 ♚d7",
        "1.e4 1…e5 2.Nf3 2. ... Nc6 3.Bb5 3..a6 4.B:c6 dc 5.o-o Qd6 6.Re1 Kd7",
        "1 e4 e5 2 Nf3 Nc6 3 Bb5 a6 4 Bc6 dc6 5 0-0 Qd6 6 Rfe1 Kd7",
        "1.\xa0e4\xa0e5\n\n\n2.\tNf3\tNc6\n3\nBb5\na6 4) Bxc6 dxc6 5.O‑O Qd6 6.Re1 Kd7",
        "1.e4, e5; 2.Nf3, Nc6; 3.Bb5, a6;\n4.Bxc6, dxc6; 5.O-O, Qd6; 6.Re1, Kd7.",
        "1. e4 - e5 2. Nf3 - Nc6 3. Bb5 - a6 4. Bxc6 - dxc6 5. O-O - Qd6 6. Re1 - Kd7",
        "**1. e4** e5 **2. Nf3** Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Qd6 6. Re1 Kd7",
        "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Qd6 Re1 Kd7",
        "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6 5. o-o qd6 6. re1 kd7",
        "1. E4 E5 2. NF3 NC6 3. BB5 A6 4. BXC6 DXC6 5. O-O QD6 6. RE1 KD7",
        "1.e2–e4 e7 - e5 2.Ng1-f3 Nb8—c6 3.Bf1-b5 a7-a6 4.Bb5xc6 d7:c6 5.0-0 Qd8-d6 6.Rf1-e1 Ke8d7",
        SPANISH,
        "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 4. Lxc6 dxc6 5. 0-0 Dd6 6. Te1 Kd7",
        "1. e4 e5 2. Cf3 Cc6 3. Ab5 a6 4. Axc6 dxc6 5. 0-0 Dd6 6. Te1 Rd7",
        "1. e4 e5 2. Cf3 Cc6 3. Fb5 a6 4. Fxc6 dxc6 5. 0-0 Dd6 6. Te1 Rd7",
        "1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. Lxc6 dxc6 5. 0-0 Dd6 6. Te1 Kd7",
        "1. e4 e5 2. Sf3 Sc6 3. Gb5 a6 4. G:c6 d:c6 5. 0-0 Hd6 6. We1 Kd7",
        "1. е4 е5 2. Кf3 Kс6 3. Сb5 а6 4. С:c6 dc 5. 0-0 Фd6 6. Лe1 Крd7",
    ],
)
def test_pasted_moves_read_the_same(text, caplog):
    game = only(text)
    assert played(game) == SPANISH
    assert not any(game.comments)
    assert caplog.messages == []


@pytest.mark.parametrize("word", ["a8=N", "a8N", "a8(N)", "a8/N", "a8=♘", "a7a8n", "a8S"])
def test_promotions(word):
    assert played(only(f"{PAWN}1. {word}")) == "a7a8n"


@pytest.mark.parametrize("word", ["exf6", "exf6 e.p.", "exf6ep", "ef", "e5:f6"])
def test_en_passant(word):
    assert played(only(f"1. e4 d5 2. e5 f5 3. {word} Nxf6")).endswith("e5f6 g8f6")


def test_two_readings_that_replay_are_both_named(caplog):
    assert played(only('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]\n1. Rd1')) == "a1d1"
    assert caplog.messages == [
        "f:2: game 1: 1. Rd1 is a1d1 in English and e1d1 in Spanish notation; "
        "both readings replay, and English was taken"
    ]


def test_english_letters_of_another_language_are_reported(caplog):
    assert played(only(f"{PAWN}1. Rd2 Rd7")) == "e1d2 e8d7"
    assert caplog.messages == ["f:2: game 1: 1. Rd2 is illegal in English; read as Spanish"]


def test_comments_variations_and_glyphs_are_kept():
    game = only(
        "{Start.} 1. e4! {[%clk 0:03:00]} {[%cal Ge2e4] Two\nlines.} ; to the end\n"
        "% for the printer\n({Or} 1. d4 $14 (1. c4) d5 {a {nested} one}) (1. Nf3) e5?! ± * {Done.}"
    )
    queens = Move("d2d4", "", [[Move("c2c4")]], preface="Or", nags=[14])
    variations = [[queens, Move("d7d5", "a {nested} one")], [Move("g1f3")]]
    assert game.comment == "Start."
    assert game.moves == [
        Move("e2e4", "[%clk 0:03:00] [%cal Ge2e4] Two\nlines. to the end", variations, nags=[1]),
        Move("e7e5", "Done.", nags=[6, 16]),
    ]


def test_tags_as_people_write_them():
    game = only(
        '[event "The \\"Open\\" [A]"]\n[Site "C:\\games"] [Round “2”]\n\n'
        '[White "Ann "Rook" Lee"]\n[Black Bob]\n[Note "a"]\n[Note "b"]\n\n\n1. e4\n\n\ne5 ½–½'
    )
    assert played(game) == "e2e4 e7e5"
    assert game.headers == {
        "Event": 'The "Open" [A]',
        "Site": "C:\\games",
        "Round": "2",
        "White": 'Ann "Rook" Lee',
        "Black": "Bob",
        "Note": "a; b",
        "Result": "1/2-1/2",
    }


@pytest.mark.parametrize("gap", [" 1-0\n", " 1-0", "\n", " *\n\n\n", " 1-0\ufeff", " *\n\x1a"])
def test_joined_games_keep_their_tags(gap):
    games = read(f'[White "A"]\n1. e4 e5{gap}[White "B"]\n1. d4')
    assert [(g.headers["White"], played(g)) for g in games] == [("A", "e2e4 e7e5"), ("B", "d2d4")]


def test_games_without_moves_or_without_tags_stay_apart():
    assert summary('[Event "A"]\n\n[Event "B"]\n1. e4 *') == ["", "e2e4"]
    assert summary("1. e4 e5\n1. d4 d5 0-1 1. c4") == ["e2e4 e7e5", "d2d4 d7d5", "c2c4"]
    assert summary("1. e4 oops\n1. d4")[1:] == ["d2d4"]


def test_a_title_is_the_first_comment_and_a_fen_the_start():
    assert only("Ann - Bob, Oslo 1999\n\n1.e4 e5").comment == "Ann - Bob, Oslo 1999"
    game = only("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4")
    assert (game.start, game.comment) == ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "")


def test_a_lichess_export():
    game = only(
        '[Event "Rated blitz game"]\n[Result "0-1"]\n[Variant "Standard"]\n'
        '[Termination "Time forfeit"]\n\n1. e4 { [%eval 0.18] [%clk 0:03:00] } 1... f6?! '
        "{ (0.18 → 1.20) Inaccuracy. } { [%eval 1.2] } (1... e5 2. Nf3) 2. d4 "
        "{ Black wins on time. } 0-1\n\n\n"
    )
    assert (played(game), game.headers["Termination"]) == ("e2e4 f7f6 d2d4", "Time forfeit")
    assert game.moves[1].comment == "(0.18 → 1.20) Inaccuracy. [%eval 1.2]"


def test_a_chess_com_export():
    game = only(
        '[Site "Chess.com"]\n[CurrentPosition "8/8/8/8/8/8/8/8 w - -"]\n[Result "1-0"]\n\n'
        "1. e4 {[%clk 0:02:59.9][%timestamp 1]} 1... e5 $9 {[%c_effect\ne5;square;e5]} 2.\nNf3 1-0"
    )
    assert (played(game), game.moves[1].nags) == ("e2e4 e7e5 g1f3", [9])
    assert game.comments[1:3] == ["[%clk 0:02:59.9][%timestamp 1]", "[%c_effect\ne5;square;e5]"]


def test_a_set_up_position_and_null_moves():
    game = only('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 20"]\n20... Kd7 21. -- Z0 22. e4')
    assert (game.start, played(game)) == ("4k3/8/8/8/8/8/4P3/4K3 b - - 0 20", "e8d7 pass pass e2e4")


@pytest.mark.parametrize(
    ("variant", "rights"),
    [('[Variant "Chess960"]', "KQkq"), ('[Variant "fischerandom"]', "HAha"), ("", "HAha")],
)
def test_chess960(variant, rights):
    game = only(f'{variant}[FEN "rk5r/8/8/8/8/8/8/RK5R w {rights} - 0 1"]\n1. O-O O-O-O')
    assert (game.headers["Variant"], played(game)) == ("Chess960", "b1h1 b8a8")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1. e4 e5\n2. Ke3 Nc6 *", "f:2: game 1: 2. Ke3 is illegal"),
        ("1. e4 e5 (1... Ke7) *", "f:1: game 1: 1... Ke7 is illegal"),
        ("1. e4 e5 2. Re2", "2. Re2 is illegal, unless the notation is Spanish"),
        ("1. e4 e5 2. Nf3 Sc6", "1: 2... Sc6 is not a move in English notation"),
        ("1. e4 e5 2. N f3", "cannot read 'N' at move 2."),
        ("1. Nf3 d5 2. d4 e6 3. Nd2", "3. Nd2 is ambiguous: Nbd2 or Nfd2"),
        (f"{PAWN}1. a8", "1. a8 is ambiguous: a8=B or"),
        ("1. e4 f6 2. Qh5+ --", "2... -- skips a turn in check"),
        ("1. e4 (1... e5) c5", "1. e5 is illegal (move 1. is numbered 1...)"),
        ("1. e4 e5 and so on {1-0\n} 2. Nf3 *", "cannot read 'and' at move 2."),
        ("1. e4 e5 2. Kx", "cannot read 'Kx' at move 2."),
        ("12... Nf6 13. Bg5", "the moves begin at number 12, but no FEN tag is given"),
        ("1. e4 {open e5 1-0", "the comment after 1. e4 is not closed"),
        ("1. e4 (1. d4 d5 *", "the variation after 1... d5 is not closed"),
        ('[Event "x\n[Site "y"]\n1. e4 *', 'the tag [Event "… is not closed'),
        ('[FEN "8/8 w"]\n1. e4 *', "the FEN tag is invalid"),
        ('[Variant "Atomic"]\n\n1. e4 *', "the variant 'Atomic' is not supported"),
    ],
)
def test_a_bad_game_is_named_and_the_next_is_read(text, error):
    refusal, following = summary(text + NEXT)
    assert error in refusal
    assert following == "d2d4"


@pytest.mark.parametrize("text", ["hello world", "", "{note}", "1. Buy milk", "a4 is a paper size"])
def test_other_text_holds_no_game(text):
    assert summary(text) == ["f:1: no game found: this is not PGN, KIF, KI2, CSA or JSON Lines"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1. e4 e5 3. Nf3", "move 2. is numbered 3"),
        ("1. e4 } e5 2. Nf3", "the '}' after 1. e4 closes nothing"),
        ("1. e4 e5 2. Nf3) *", "the ')' after 2. Nf3 closes nothing"),
        ("1. e4 {or {c4} e5 2. Nf3", "the comment after 1. e4 holds a '{'"),
        ('[Result "0-1"] 1. e4 e5 2. Nf3 1-0', "the moves end in 1-0, but the Result tag says 0-1"),
        ("1. e4 e5 2. Nf3 *\nSent by phone", "text outside any game was left out: 'Sent by phone'"),
    ],
)
def test_a_doubt_is_told_and_the_game_is_kept(text, warning, caplog):
    assert played(only(text)) == "e2e4 e7e5 g1f3"
    (message,) = caplog.messages
    assert warning in message


def test_a_game_in_another_notation_is_not_passed_over():
    error = "f:2: text outside any game was left out: '1. P-K4 P-K4'"
    assert summary("1. e4 *\n1. P-K4 P-K4" + NEXT) == ["e2e4", error, "d2d4"]


LIMITS = {
    "plies": (MAX_PLIES, lambda n: "Nf3 Nf6 Ng1 Ng8 " * (n // 4) + "e4" * (n % 4)),
    "comment": (MAX_COMMENT, lambda n: f"1. e4 {{{'x' * n}}}"),
    "nesting": (MAX_NESTING, lambda n: "1. e4 " + "(1. d4 " * n + ")" * n),
}


@pytest.mark.parametrize(("limit", "make"), LIMITS.values(), ids=LIMITS)
def test_a_limit_is_exact(limit, make):
    assert only(make(limit)).moves
    refusal, following = summary(make(limit + 1) + NEXT)
    assert f"the limit of {limit:,}" in refusal
    assert following == "d2d4"


def test_a_game_of_too_much_text_is_refused():
    variation = f"(1. d4 {{{'x' * MAX_COMMENT}}})\n"
    refusal, following = summary("1. e4 " + variation * (MAX_GAME_TEXT // MAX_COMMENT + 1) + NEXT)
    assert f"longer than the limit of {MAX_GAME_TEXT:,} characters" in refusal
    assert following == "d2d4"
