import copy
import pickle

import pytest
from hypothesis import given

from kingme import (
    AmbiguousMoveError,
    Board,
    Colour,
    IllegalMoveError,
    InvalidMoveError,
    Outcome,
    Reason,
)
from tests.support.positions import boards, played, with_quiet_plies

TWO_PATHS = "B:W14,15,22,23:B10"
SHUFFLE = "1-5 32-28 5-1 28-32 "


def wander(board, plies):
    """Kings' steps that repeat no position and allow no jump."""
    if not plies:
        return True
    for move in board.legal_moves:
        board.push(move)
        is_quiet = board.quiet_plies and board.legal_moves and not board.legal_moves[0].is_jump
        if is_quiet and board.repetitions() == 1 and wander(board, plies - 1):
            return True
        board.pop()
    return False


@given(boards())
def test_pop_undoes_push(board):
    before = (board.fen(), board.legal_moves, board.quiet_plies, board.move_stack, board.outcome())
    for move in board.legal_moves:
        assert board.push(str(move)) == board.pop() == move
        now = (board.fen(), board.legal_moves, board.quiet_plies, board.move_stack, board.outcome())
        assert now == before


def test_there_is_nothing_to_pop_at_the_start():
    with pytest.raises(IndexError, match="no move"):
        Board().pop()


@pytest.mark.parametrize(
    ("fen", "text", "error", "cause"),
    [
        (None, "hello", InvalidMoveError, "not a move"),
        (None, "", InvalidMoveError, "not a move"),
        (None, "11", InvalidMoveError, "not a move"),
        (None, "1" * 10_000 + "-2", InvalidMoveError, "not a move"),
        (None, "11-18", IllegalMoveError, "can only play 11-15 or 11-16"),
        (None, "22-18", IllegalMoveError, "no piece on 22"),
        ("B:W14:B10,12", "12-16", IllegalMoveError, "compulsory"),
        ("W:W18:B6,14", "18x9", IllegalMoveError, "must be finished"),
        ("W:W21:B14,17", "21-17", IllegalMoveError, "game is over"),
        (TWO_PATHS, "10x26", AmbiguousMoveError, "10x17x26 or 10x19x26"),
    ],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(fen, text, error, cause):
    board = Board(fen)
    with pytest.raises(error, match=cause):
        board.push(text)
    assert (board.fen(), board.move_stack) == (Board(fen).fen(), [])


def test_a_move_from_another_position_is_refused():
    with pytest.raises(IllegalMoveError):
        played("11-15").push(Board().legal_moves[0])


@pytest.mark.parametrize("text", ["18x9x2", "18x2", "18-2", " 18 X 9 X 2 ", "18:02"])
def test_a_jump_may_be_written_loosely(text):
    assert str(Board("W:W18:B6,14").push(text)) == "18x9x2"


@pytest.mark.parametrize("text", ["1x10x19x28", "1-10-19-28"])
def test_a_whole_path_is_not_taken_for_the_short_form_of_another(text):
    assert len(Board("B:W6,7,8,14,15,16,22,23,24:BK1").push(text).captures) == 3


def test_the_order_of_the_landings_says_which_way_a_king_goes_round():
    assert str(Board("B:W14,15,22,23:BK10").push("10x19x17x10")) == "10x19x26x17x10"


def test_a_side_with_no_move_loses():
    assert Board("W:W21:B14,17").outcome() == Outcome(Colour.BLACK, Reason.BLOCKED)
    assert played("29x22", "W:WK29:BK25").outcome() == Outcome(Colour.WHITE, Reason.NO_PIECES)
    assert Board("W:W21:B14,17").outcome().result == "1-0"
    assert Board("B:W18:B").outcome().result == "0-1"


def test_the_third_repetition_draws_but_play_may_go_on():
    board = played(SHUFFLE + "1-5 32-28 5-1", "B:WK32:BK1")
    assert (board.repetitions(), board.outcome()) == (2, None)
    board.push("28-32")
    assert board.outcome() == Outcome(None, Reason.REPETITION)
    assert board.outcome().result == "1/2-1/2"
    board.push("1-6")
    assert board.outcome() is None


def test_forty_quiet_moves_each_draw():
    board = Board("B:WK31,K32:BK1,K2")
    assert wander(board, 80)
    assert board.outcome() == Outcome(None, Reason.FORTY_MOVES)
    board.pop()
    assert board.outcome() is None


def test_a_win_on_the_fortieth_move_is_still_a_win():
    board = with_quiet_plies("B:WK29:B22,K21", 79)
    board.push("21-25")
    assert board.quiet_plies == 80
    assert board.outcome() == Outcome(Colour.BLACK, Reason.BLOCKED)


def test_a_man_or_a_capture_restarts_the_count():
    assert played("1-5 32-28", "B:WK32:BK1,2").quiet_plies == 2
    assert played("1-5 32-28 2-6", "B:WK32:BK1,2").quiet_plies == 0
    assert played("1-6 14-10 6x15", "B:WK14,K32:BK1").quiet_plies == 0


def test_threatened_squares_are_found_for_either_side():
    board = Board("B:W14,16,22:B9,12")
    assert board.threatened_squares(Colour.WHITE) == [14, 16, 22]
    assert board.threatened_squares(Colour.BLACK) == [9]


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_goes_its_own_way(twin_of):
    board = played("11-15 22-18")
    twin = twin_of(board)
    twin.push(board.legal_moves[0])
    assert (len(board.move_stack), len(twin.move_stack)) == (2, 3)


def test_only_two_sizes_exist():
    with pytest.raises(ValueError, match="8 or 6"):
        Board(size=10)


def test_a_size_in_place_of_the_fen_is_told_how_to_write_it():
    with pytest.raises(TypeError, match="size=6"):
        Board(6)


def test_a_colour_that_does_not_exist_has_no_count():
    assert Board("B:W21:B1,2").count("black") == 2
    with pytest.raises(ValueError, match="red"):
        Board().count("red")


def test_boards_are_equal_when_size_pieces_and_turn_are():
    one, other = Board(), Board()
    one.push_all(["9-13", "24-20", "10-14"])
    other.push_all(["10-14", "24-20", "9-13"])
    assert one == other == Board(one.fen())
    assert {one.key(): "seen"}[other.key()] == "seen"
    assert Board("B:W18:B1") != Board("W:W18:B1")
    assert Board("B:W18:B1") != Board("B:WK18:B1")
    assert Board("B:W18:B1") != Board("B:W18:B1", size=6)
    assert Board() != Board().fen()
    with pytest.raises(TypeError, match=r"Use board\.key\(\)"):
        hash(one)


def test_either_way_round_a_ring_is_no_doubt():
    board = Board("W:WK10:B1,14,15,22,23")
    board.push("10x10")
    assert board.fen() == "B:WK10:B1"


@given(boards())
def test_a_line_pushed_at_once_is_the_line_pushed_move_by_move(board):
    twin = Board.from_position(board.starting_position)
    twin.push_all([str(move) for move in board.move_stack])
    assert twin.move_stack == board.move_stack
    while True:
        assert (twin, twin.quiet_plies) == (board, board.quiet_plies)
        assert (twin.legal_moves, twin.repetitions()) == (board.legal_moves, board.repetitions())
        if not board.move_stack:
            break
        assert twin.pop() == board.pop()


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("10x26 32-28 26-30 28-24", AmbiguousMoveError),
        ("10x18x26 32-28 26-30 28-24", IllegalMoveError),
        ("10x17x26 32-28 26-22 28-24 22-26", IllegalMoveError),
        ("10x17x26 32-28 26-30 north", InvalidMoveError),
    ],
)
def test_a_line_with_a_refused_move_is_not_played_at_all(line, error):
    board = Board("B:W14,15,22,23,32:B10")
    with pytest.raises(error):
        board.push_all(line.split())
    assert (board, board.move_stack) == (Board("B:W14,15,22,23,32:B10"), [])


def test_a_line_may_be_of_any_length():
    board = Board("B:WK32:BK1")
    board.push_all(SHUFFLE.split() * 100)
    assert (board.quiet_plies, board.repetitions()) == (400, 101)


def test_the_last_move_follows_pushes_and_pops():
    board = Board()
    board.push_all(["11-15", "23-19"])
    assert str(board.last_move) == "23-19"
    board.pop()
    assert str(board.last_move) == "11-15"
    board.pop()
    assert board.last_move is None
