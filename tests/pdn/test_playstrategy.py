"""Text of our own, in each of the forms that playstrategy.org's source code writes."""

import pytest

from kingme import pdn
from tests.pdn.reading import error_of, moves, only

GAME_TAGS = """[Event "Rated American/English game"]
[Site "https://playstrategy.org/abcdefgh"]
[Date "2026.05.01"]
[P1 "ann"]
[P2 "bob"]
[Result "0-1"]
[P1Elo "1500"]
[P1RatingDiff "-8"]
[Variant "American/English"]
[TimeControl "300+3"]
[ECO "?"]
[Termination "Normal"]

"""
STUDY_TAGS = """[Event "Shots: Chapter 1"]
[Site "https://playstrategy.org/study/abcdefgh/ijklmnop"]
[Variant "American/English"]
[Result "*"]
"""


def test_a_game_has_algebraic_squares_clocks_and_players_by_number():
    record = only(
        GAME_TAGS + "1. c3-d4 { [%clk 0:05:00] } 1... f6-e5 { [%clk 0:04:58] } "
        "2. d4xf6 { [%clk 0:04:57] } 2... g7xe5 { Black resigns. } 0-1"
    )
    assert moves(record) == ["11-15", "22-18", "15x22", "25x18"]
    assert (record.black, record.white, record.result) == ("ann", "bob", "0-1")
    assert record.notes[1].comment == "[%clk 0:04:58]"


def test_each_hop_is_numbered_as_a_move():
    record = only(
        GAME_TAGS + '[FEN "W:We1:Bf2,f4,a7"]\n\n'
        "1. e1xg3 { [%clk 0:05:00] } 1... g3xe5 {two} 2. a7-b6 0-1"
    )
    assert moves(record) == ["2x9x18", "28-24"]
    assert record.notes[0].comment == "[%clk 0:05:00] two"


def test_a_game_from_a_ballot_lacks_its_position_and_the_error_says_so():
    cause = error_of(GAME_TAGS + "1. d4-c5 b6xd4 0-1").cause
    assert "ballot" in cause
    assert "Russian" not in cause


@pytest.mark.parametrize("tags", [STUDY_TAGS, '[Variant "American/English"]\n'])
def test_studies_and_the_analysis_board_number_squares_from_the_other_side(tags):
    record = only(tags + "\n1. 22-18 11-15 (1... 10-14) 2. 18x11 8x15 *")
    assert moves(record) == ["11-15", "22-18", "15x22", "25x18"]
    assert moves(record.notes[1].variations[0]) == ["23-19"]


def test_a_study_from_a_position_is_turned_round_and_is_written_the_usual_way():
    record = only(STUDY_TAGS + '[FEN "W:W31:B27,19,5:H0:F1"]\n[SetUp "1"]\n\n1. 31x24,24x15 5-9 *')
    for reading in (record, only(pdn.format_record(record))):
        assert reading.board.starting_fen == "B:W6,14,28:B2"
        assert moves(reading) == ["2x9x18", "28-24"]


def test_its_name_outweighs_the_signs_of_russian_draughts():
    tags = '[Site "https://playstrategy.org/a"][White "bob"][Black "ann"]'
    assert moves(only(f"{tags} 1. c3-d4")) == ["11-15"]


def test_the_usual_numbers_are_read_as_usual():
    assert moves(only(GAME_TAGS + "1. 11-15 22-18")) == ["11-15", "22-18"]


@pytest.mark.parametrize("variant", ["International", "Russian", "Pool", "Antidraughts"])
def test_its_other_variants_are_named(variant):
    assert variant in error_of(GAME_TAGS.replace("American/English", variant) + "1. c3-d4").cause
