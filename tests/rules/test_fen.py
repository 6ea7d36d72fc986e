import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kingme import Board, FenError
from tests.support.positions import boards


@given(boards())
def test_a_fen_round_trips(board):
    assert Board(board.fen(), board.size).position == board.position


def test_the_starting_positions():
    white, black = ",".join(map(str, range(21, 33))), ",".join(map(str, range(1, 13)))
    assert Board().fen() == f"B:W{white}:B{black}"
    assert Board(size=6).fen() == "B:W13,14,15,16,17,18:B1,2,3,4,5,6"


@pytest.mark.parametrize(
    "fen",
    [
        "W:BK7,1-3:W21,K5.",
        " w : w k5 , 21 : b 01,2,3,K7 \n",
        "W:W21,K5,:B1\u20133,K7",
        '[FEN "W:W21,K5:B1-3,K7."]',
        '"W:W21,K5:B1-3,K7"',
    ],
)
def test_loose_writing_reads_the_same(fen):
    assert Board(fen).fen() == "W:WK5,21:B1,2,3,K7"


@pytest.mark.parametrize(
    ("fen", "size", "cause"),
    [
        ("", 8, "three parts"),
        ("X:W21:B1", 8, "side to move"),
        ("B:W21:W22", 8, "one with B"),
        ("B:W21:B1,x", 8, "'X' is not a square"),
        ("B:W33:B1", 8, "33 is off the board"),
        ("B:W21:B0", 8, "0 is off the board"),
        ("B:W19:B1", 6, "19 is off the board"),
        ("B:W21:B21", 8, "21 is used twice"),
        ("B:W21:B5-1", 8, "backwards"),
        ("B:W2:B1", 8, "White has a man on its crowning row"),
        ("B:W7:B16", 6, "Black has a man on its crowning row"),
        ("B:W21:B1-13", 8, "too many pieces"),
        ("B:W18:B1-7", 6, "too many pieces"),
        ("B:W:B", 8, "empty"),
        ("B:W21:B" + "1," * 1000, 8, "at most 1000 characters"),
    ],
)
def test_a_bad_fen_names_its_cause(fen, size, cause):
    with pytest.raises(FenError, match=cause):
        Board(fen, size)


@given(
    st.text("BWKk:,-. 0123456789\u00b2\u0663\n", max_size=20),
    st.sampled_from(["", "B:W", "W:W9:B"]),
)
def test_any_text_is_a_position_or_a_fen_error(text, start):
    with contextlib.suppress(FenError):
        assert Board(start + text).pieces()
