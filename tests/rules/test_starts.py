import pytest

from kingme import Board, Colour
from kingme.rules.starts import BALLOTS, head_start_fen, opening_name
from tests.support.positions import played


def test_every_ballot_is_legal_and_156_are_in_the_deck():
    assert {len(played(" ".join(ballot.moves)).move_stack) for ballot in BALLOTS} == {3}
    assert (len(BALLOTS), sum(ballot.in_deck for ballot in BALLOTS)) == (174, 156)


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("", None),
        ("11-15", "Old Faithful"),
        ("11-15 23-18 8-11", "Cross"),
        ("11-15 23-18 8-11 27-23 11-16 18x11", "Slip Cross"),
        ("11-15 23-19 8-11 22-17 9-13 17-14 10x17 19x10 7x14", "Black Doctor"),
    ],
)
def test_the_longest_matching_line_names_a_game(moves, name):
    assert opening_name(played(moves).move_stack) == name


@pytest.mark.parametrize(("size", "men"), [(8, 12), (6, 6)])
def test_a_head_start_takes_men_from_one_side(size, men):
    board = Board(head_start_fen(size, Colour.WHITE, 4), size)
    assert (board.count(Colour.BLACK), board.count(Colour.WHITE)) == (men, men - 4)
    with pytest.raises(ValueError, match="0 to 4"):
        head_start_fen(size, Colour.WHITE, 5)


def test_a_head_start_leaves_the_back_rows_whole():
    assert head_start_fen(8, Colour.BLACK, 4) == Board("B:W21-32:B1-8").fen()
