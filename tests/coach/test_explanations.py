"""Each sentence, where its line proves it and where it does not. The lines are written by hand."""

import pytest

from kingme.coach.evidence import Evidence, Kind
from kingme.coach.explanations import explain
from kingme.coach.hints import PLAIN_REASON, reason_for
from kingme.coach.tactics import Play
from kingme.rules import Board

START = Board().fen()
# After 11-15, White gives a man on 18 and takes both 23 and 15.
SHOT_COMING = "B:W22,23,27,32:B1,11,14"
SHOT_READY = "W:W22,23,27,32:B1,14,15"
SHOT = "23-18 14x23 27x18x11"
BACK_ROW = "B:W15,K32:B3,K29"
WAITING = "29-25 32-28 25-29 28-32 " * 3


def play(fen, line):
    board = Board(fen)
    return Play(board.position, [board.push(move) for move in line.split()])


def explained(fen, played, best, exact=None, **known):
    return explain(Evidence(play(fen, played), play(fen, best), exact, **known))


def text(line):
    return " ".join(map(str, line))


@pytest.mark.parametrize(
    ("fen", "played", "best", "kind", "sentence", "line"),
    [
        (
            "B:W23,32:B1,15",
            "15-18 23x14 1-6",
            "1-6 32-28",
            Kind.PIECE_HANGING,
            "This leaves a piece hanging: they jump it, and you get nothing back.",
            "15-18 23x14",
        ),
        (
            SHOT_COMING,
            f"11-15 {SHOT} 1-6",
            "1-6 32-28",
            Kind.SHOT_ALLOWED,
            "This allows a two-for-one: they give up a piece, you must jump, and they take two.",
            f"11-15 {SHOT}",
        ),
        (
            "B:W12,22,23,27,32:B1,11,14",
            f"1-5 12-8 11-15 {SHOT}",
            "1-6 32-28",
            Kind.SHOT_ALLOWED,
            "This walks into a two-for-one: even against your best defence, they soon give up a "
            "piece and take two.",
            f"1-5 12-8 11-15 {SHOT}",
        ),
        (
            SHOT_READY,
            "32-28 1-6",
            f"{SHOT} 1-6",
            Kind.SHOT_MISSED,
            "This misses a two-for-one: you give up a piece, they must jump, and you take two.",
            SHOT,
        ),
        (
            "B:W6,8,14,32:B2,4",
            "4x11 6-1",
            "2x9x18 8-3",
            Kind.POORER_JUMP,
            "This is the poorer jump: it takes a piece, and another jump takes two.",
            "2x9x18",
        ),
        (
            "B:W18,19,26,31:B1,15",
            "15x22 26x17 1-6",
            "15x24 26-22",
            Kind.POORER_JUMP,
            "This is the poorer jump: when the jumping is over, another one leaves you a piece "
            "better off.",
            "15x22 26x17",
        ),
        (
            "B:WK9,26:B4,15",
            "15-18 9-14 4-8 14x23 8-11",
            "15-19 9-14 19-24",
            Kind.PIECE_TRAPPED,
            "This gets a piece trapped: they attack it, and you have no safe way out.",
            "15-18 9-14 4-8 14x23",
        ),
        (
            "W:WK9,26,32:B4,18",
            "32-28 4-8",
            "9-14 4-8 14x23",
            Kind.TRAP_MISSED,
            "This misses a trap: you could have left them no way to save a piece.",
            "9-14 4-8 14x23",
        ),
        (
            BACK_ROW,
            "3-8 15-10 29-25 10-7 25-22 7-3 8-12",
            WAITING,
            Kind.KING_LET_IN,
            "This lets in a king: it opens your back row, and their man gets through.",
            "3-8 15-10 29-25 10-7 25-22 7-3",
        ),
    ],
)
def test_a_proven_mistake_is_explained(fen, played, best, kind, sentence, line):
    explanation = explained(fen, played, best)
    assert (explanation.kind, explanation.sentence) == (kind, sentence)
    assert text(explanation.line) == line


UNPROVEN = {
    "a trade is no hanging piece": (START, "11-15 22-18 15x22 25x18", "9-14 22-17"),
    "a sacrifice for a jump back is a trade": (START, "11-15 24-19 15x24 28x19", "9-14 22-17"),
    "the piece was lost anyway": ("B:W23,27:B1,2,18", "1-5 23x14", "2-7 23x14"),
    "the piece is won back": ("B:W23,32:BK22,15", "15-18 23x14 22-18 32-28 18x9", "22-17 32-28"),
    "the shot was there anyway": ("B:W22,23,27,32:B1,14,15", f"1-6 {SHOT}", f"1-5 {SHOT}"),
    "the shot is only put off": ("W:W20,22,23,27,32:B1,14,15", f"20-16 1-6 {SHOT}", f"{SHOT} 1-6"),
    "the better move only trades": ("W:W22,23,27,32:B1,14", "32-28 1-6", "23-18 14x23 27x18"),
    "both jumps take one": ("B:W18,19:B1,15", "15x22 19-16", "15x24 18-14"),
    "the attacked piece could have run": ("B:WK9:B4,15", "15-18 9-14 4-8 14x23", "15-19 9-14"),
    "the trap is only put off": (
        "W:WK9,26,32:B4,18",
        "32-28 4-8 9-14 8-11 14x23",
        "9-14 4-8 14x23",
    ),
    "the king comes anyway": ("B:W5,K32:B3,K29", "3-8 5-1", WAITING),
    "the move did not open the way": (
        "B:W14,K32:B20,K29",
        "20-24 14-9 29-25 9-5 25-22 5-1",
        WAITING,
    ),
    "the better line is too short to tell": (BACK_ROW, "3-8 15-10 29-25 10-7 25-22 7-3", "29-25"),
}


@pytest.mark.parametrize(("fen", "played", "best"), UNPROVEN.values(), ids=UNPROVEN)
def test_without_proof_the_coach_only_shows_the_better_move(fen, played, best):
    explanation = explained(fen, played, best)
    assert explanation.kind is Kind.BETTER_MOVE
    assert best.startswith(text(explanation.line))


# Three men are given, and the third gets back as a king that takes three.
STROKE_COMING = "B:W12,15,18,26:B16,22,24,K31"
STROKE_READY = "W:W12,15,18,26:B16,24,25,K31"
STROKE = "12-8 31x22 15-11 22x15 8-4 15x8 4x11x20x27"
# Two for two, and nobody is crowned.
SWAP_COMING = "B:W15,K17,19,23:B8,12,16,20"
SWAP = "20-24 23-18 16x23 15-11 8x15x22 17x26x19x28 12-16"
SLOW = "W:W11,17,18,21,26,32:B1,2,3,9,19,28"
SLOW_LOSS = "18-15 9-13 17-14 3-7 14-10 7x14 11-8"
SLOW_READY = "B:W11,15,17,21,26,32:B1,2,3,9,19,28"
TIGHT = "W:W5,13,19,20,23,24,25,28,29,30,31:B1,3,6,7,8,10,12,14,15,21"
RUNNER = "B:WK32:B22,K1"
IDLING = "1-5 32-28 5-1 28-32 " * 3

DEEPER = {
    "a stroke to the king row": (
        (STROKE_COMING, f"22-25 {STROKE} 25-30", "31-27 26x17", 0),
        Kind.SHOT_ALLOWED,
        "This allows a shot: they give up three pieces, you must jump, and they take three back "
        "and get a king.",
        8,
    ),
    "a stroke passed over": (
        (STROKE_READY, "26-22 25-30", f"{STROKE} 25-30", 0),
        Kind.SHOT_MISSED,
        "This misses a shot: you give up three pieces, they must jump, and you take three back "
        "and get a king.",
        7,
    ),
    "an even stroke that ruins the game": (
        (SWAP_COMING, SWAP, "8-11 15x8", 100),
        Kind.SHOT_ALLOWED,
        "This allows a shot: they give up three pieces, you must jump, and they take three back, "
        "which spoils your position.",
        6,
    ),
    "a stroke that strands a piece": (
        (
            "B:W14,21,23,24,27,29,30,31,32:B1,2,3,4,5,7,12,13,15",
            "4-8 21-17 13x22 14-10 7x14 23-18 14x23 27x18x11x4 12-16 30-26 5-9 26x17 9-13",
            "15-18 29-25",
            0,
        ),
        Kind.SHOT_ALLOWED,
        "This allows a shot: they give up three pieces, you must jump, and they end up gaining a "
        "piece.",
        12,
    ),
    "a piece lost slowly": (
        (SLOW, SLOW_LOSS, "17-14 9-13", 100),
        Kind.PIECE_LOST,
        "This costs a piece: even against your best defence, they win one within three moves.",
        6,
    ),
    "a piece that could have been won slowly": (
        (SLOW_READY, "1-5 17-13", SLOW_LOSS.removeprefix("18-15"), 100),
        Kind.GAIN_MISSED,
        "This misses a chance: a better move wins a piece within three moves, even against their "
        "best defence.",
        5,
    ),
    "a man that could have run": (
        (RUNNER, IDLING, "22-25 32-28 25-29", 0),
        Kind.KING_MISSED,
        "This misses a king: your man had a way through to their back row.",
        3,
    ),
    "one safe move left": (
        (TIGHT, "31-27 8-11 25-22", "25-22 7-11 13-9", 0),
        Kind.CRAMPED,
        "This leaves you cramped: after their reply, every move but one loses a piece.",
        2,
    ),
}


@pytest.mark.parametrize(("case", "kind", "sentence", "plies"), DEEPER.values(), ids=DEEPER)
def test_a_deeper_mistake_is_explained(case, kind, sentence, plies):
    *lines, score_lost = case
    explanation = explained(*lines, score_lost=score_lost)
    assert (explanation.kind, explanation.sentence) == (kind, sentence)
    assert len(explanation.line) == plies


UNPROVEN_DEEPER = {
    "an even stroke that does no harm": (SWAP_COMING, SWAP, "8-11 15x8", 20),
    "a single trade is no stroke": (START, "11-15 22-18 15x22 25x18 8-11", "9-14 22-17", 100),
    "the stroke was there anyway": (
        "B:W15,K17,19,23:B1,8,12,16,24",
        SWAP.replace("20-24", "1-5"),
        SWAP.replace("20-24", "1-6"),
        100,
    ),
    "the stroke is only put off": (
        "W:W13,15,K17,19,23:B3,8,12,16,24",
        SWAP.replace("20-24", "13-9 3-7"),
        SWAP.removeprefix("20-24"),
        100,
    ),
    "the piece was sold for a good position": (SLOW, SLOW_LOSS, "17-14 9-13", 20),
    "the piece goes slowly either way": (
        SLOW,
        SLOW_LOSS,
        "17-14 9-13 18-15 3-7 14-10 7x14 11-8",
        100,
    ),
    "the slow gain is worth little": (SLOW_READY, "1-5 17-13", SLOW_LOSS.removeprefix("18-15"), 20),
    "the man can still run": (
        RUNNER,
        "1-5 32-28 22-25 28-32 " + "5-1 32-28 1-5 28-32 " * 2,
        "22-25 32-28 25-29",
        0,
    ),
    "there are safe moves to spare": (TIGHT, "25-22 7-11 13-9", "31-27 8-11 25-22", 0),
}


@pytest.mark.parametrize("case", UNPROVEN_DEEPER.values(), ids=UNPROVEN_DEEPER)
def test_a_deeper_sentence_needs_its_proof_too(case):
    *lines, score_lost = case
    assert explained(*lines, score_lost=score_lost).kind is Kind.BETTER_MOVE


@pytest.mark.parametrize(
    ("known", "kind"),
    [
        ({"loses_by_force": True}, Kind.FORCED_LOSS),
        ({"misses_forced_win": True}, Kind.WIN_MISSED),
        ({"score_lost": 500}, Kind.BETTER_MOVE),
    ],
)
def test_a_bad_score_alone_does_not_make_a_result_forced(known, kind):
    assert explained("B:WK32:BK1", "1-5 32-28", "1-6 32-28", **known).kind is kind


@pytest.mark.parametrize(
    ("exact", "words"),
    [
        (("win", "draw"), "a won ending: now they can hold a draw"),
        (("win", "loss"), "a won ending: now they can force a win"),
        (("draw", "loss"), "a drawn ending: now they can force a win"),
        (("draw", "draw"), "There was a better move"),
        (None, "There was a better move"),
    ],
)
def test_only_the_tables_can_say_that_an_ending_was_thrown_away(exact, words):
    assert words in explained("B:WK32:BK1", "1-5 32-28", "1-6 32-28", exact).sentence


@pytest.mark.parametrize(
    ("fen", "line", "words"),
    [
        ("B:W18:B15", "15x22", "wins the game"),
        ("B:W18,19,26:B1,15", "15x24 26-22", "takes a piece, and they cannot jump back"),
        (SHOT_READY, f"{SHOT} 1-6", "starts a two-for-one"),
        ("W:WK9,26,32:B4,18", "9-14 4-8 14x23", "traps a piece"),
        ("B:W23,27,32:B1,2,18", "18-22 32-28", "about to jump you"),
        ("B:W20,24,32:B1,2,25", "25-30 20-16", "makes a king"),
        ("B:W20,24,32:B1,2,21", "21-25 20-16 25-30", "on its way to be crowned"),
        ("W:W22,23,27,32:B1,14", "23-18 14x23 27x18", "because you are ahead"),
        ("B:W20,24,32:B1,2,25", "1-6 20-16 25-30", PLAIN_REASON),
        (START, "11-15 23-19", PLAIN_REASON),
    ],
)
def test_a_hint_says_what_its_line_proves(fen, line, words):
    assert words in reason_for(Board(fen), play(fen, line))
