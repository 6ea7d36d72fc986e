from kingme.engine import Engine
from kingme.puzzles import judging
from kingme.puzzles.puzzle import Kind, Puzzle

SHOT = Puzzle(Kind.SHOT, "B:W22,24,30:B6,10,15", ("15-18", "22x15", "10x19x28"))
JUMP = Puzzle(Kind.JUMP, "B:W7,14,15,24,29:B3", ("3x10x19x28",))


def refute(puzzle, move):
    engine = Engine()
    tried = puzzle.board().parse_move(move)
    return judging.refute(puzzle, 0, tried, lambda board: engine.search(board, depth=8).move)


def test_a_right_move_is_answered_by_the_defence_and_the_last_one_solves():
    first, last = judging.accept(SHOT, 0), judging.accept(SHOT, 2)
    assert (first.verdict, [str(move) for move in first.replies]) == ("right", ["22x15"])
    assert (last.verdict, last.message) == ("solved", "Give one, take two.")


def test_a_round_trip_is_accepted_in_either_direction():
    puzzle = Puzzle(Kind.JUMP, "B:W14,15,22,23,8:B3,K10", ("10x17x26x19x10",))
    right = {
        str(move) for move in puzzle.board().legal_moves if judging.is_solution(puzzle, 0, move)
    }
    assert right == {"10x17x26x19x10", "10x19x26x17x10"}


def test_a_wrong_offer_is_played_out_to_the_last_jump():
    answer = refute(SHOT, "15-19")
    assert [str(move) for move in answer.replies] == ["24x15", "10x19"]
    assert (answer.verdict, answer.message) == ("wrong", "That is only an even trade.")


def test_a_wrong_move_that_loses_a_piece_says_so():
    puzzle = Puzzle(Kind.SHOT, "B:W22,24,30:B6,10,13,15", SHOT.solution)
    answer = refute(puzzle, "13-17")
    assert [str(move) for move in answer.replies] == ["22x13"]
    assert answer.message == "That would cost you a piece."


def test_a_quiet_wrong_move_is_answered_by_the_other_side():
    answer = refute(SHOT, "6-9")
    assert answer.replies
    assert "{white}" in answer.message


def test_a_shorter_jump_is_counted():
    assert refute(JUMP, "3x10x17").message == "That takes two. Another path takes more."


def test_a_wrong_move_that_is_ahead_for_now_is_not_called_an_even_trade():
    # The two-for-one stands in for a wrong move that is a piece up when the jumps end.
    puzzle = Puzzle(Kind.SHOT, SHOT.fen, ("6-9",))
    assert refute(puzzle, "15-18").message == "{white} would soon win the piece back."
