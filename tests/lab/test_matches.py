import ctypes
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest

from kingme import Board, Colour, Outcome, Reason
from kingme.lab.matches.checkerboard import LibraryEngine, LibraryError
from kingme.lab.matches.games import Game, Match, play_match
from kingme.lab.matches.openings import Openings, openings
from kingme.lab.matches.players import Limits, make_player
from kingme.lab.matches.tally import Tally, elo_of


def tally_of(*pairs):
    tally = Tally()
    for points in pairs:
        games = [Game(Colour.BLACK) for _ in points]
        for game, each in zip(games, points, strict=True):
            game.outcome = Outcome({1: Colour.BLACK, 0: Colour.WHITE}.get(each), Reason.AGREEMENT)
        tally.add(games)
    return tally


def test_three_points_in_four_is_191_elo():
    assert round(elo_of(0.75)) == 191
    assert str(tally_of((1, 1), (0.5, 0.5))).startswith("+2 =2 -0  75.0%  Elo +191")


def test_pairs_that_all_scored_alike_claim_no_interval():
    assert str(tally_of((1, 1), (1, 1))) == "+4 =0 -0  100.0%  no Elo: every pair scored alike"


def test_the_interval_is_over_pairs():
    assert tally_of(*[(1, 0)] * 50).elo_interval() == (0, 0)
    # Pairs of 0 and 1 have a standard error of 0.05 over a hundred.
    _, high = tally_of(*[(1, 1), (0, 0)] * 50).elo_interval()
    assert high == pytest.approx(elo_of(0.5 + 1.96 * 0.05), abs=0.1)


def test_the_sequential_test_waits_until_it_knows():
    ahead, level = [(1, 0.5), (0.5, 0.5)], [(1, 0.5), (0, 0.5)]
    assert tally_of(*level * 20).gains(10) is None
    assert tally_of(*level * 2000).gains(10) is False
    assert tally_of(*ahead * 100).gains(10) is True


def test_the_deck_is_dealt_whole_before_any_ballot_comes_again():
    assert len(set(islice(openings(Openings.BALLOTS, 8, seed=1), 156))) == 156


def test_each_opening_is_played_with_both_colours():
    opening = ("11-15", "23-19", "8-11")
    (pair,) = play_match(Match(("engine,nodes=2000", "random")), [opening])
    assert [game.outcome.winner for game in pair] == [Colour.BLACK, Colour.WHITE]
    assert {tuple(game.moves[:3]) for game in pair} == {opening}


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("wolf", "not a file"),
        ("fox,speed=2", "no option 'speed'"),
        (" Fox, nodes=5", "no option 'nodes'"),
        ("random,depth=4", "no option 'depth'"),
        (f"engine,weights={__file__}", "not a whole .npz file"),
        ("engine,nodes=x", "'x'"),
        (str(Path(__file__).parents[2] / "LICENSE"), "not a CheckerBoard engine"),
        (__file__, "no function choose"),
    ],
)
def test_a_bad_player_names_its_cause(player, cause):
    with pytest.raises(ValueError, match=cause):
        make_player(player, Limits())


def library_that(monkeypatch, act):
    """A C function pointer with the real signature stands in for the library's export."""
    pointer, number = ctypes.c_void_p, ctypes.c_int
    grid = ctypes.POINTER(number * 8)
    signature = (grid, number, ctypes.c_double, pointer, pointer, number, number, pointer)
    getmove = ctypes.CFUNCTYPE(number, *signature)(lambda *arguments: act(*arguments) or 3)
    monkeypatch.setattr(ctypes, "CDLL", lambda _: SimpleNamespace(getmove=getmove))
    return LibraryEngine(Path("mock.so"), seconds=0.25, exact=False)


def test_a_library_answers_by_changing_the_board(monkeypatch):
    seen = []

    def step_from_12_to_16(grid, colour, seconds, _text, _play_now, flags, *_):
        seen.append((grid[0][0], grid[1][7], colour, seconds, flags))
        grid[0][2], grid[1][3] = 0, grid[0][2]

    assert str(library_that(monkeypatch, step_from_12_to_16).choose(Board())) == "12-16"
    assert seen == [(6, 5, 2, 0.25, 1)]


def test_a_library_may_keep_the_addresses_that_it_was_first_given(monkeypatch):
    """DarkHorse writes its status for ever to the text of its first move."""
    addresses, texts, bystanders = [], [], []

    def keep_and_write(grid, _colour, _seconds, text, play_now, _flags, _more, move):
        addresses.append((text, play_now, move))
        texts.append(ctypes.string_at(text))
        ctypes.memmove(text, b"depth 9\0", 8)
        grid[0][2], grid[1][3] = 0, grid[0][2]

    for _ in range(2):
        library_that(monkeypatch, keep_and_write).choose(Board())
        # These would take over any memory that had been freed.
        bystanders += [ctypes.create_string_buffer(1024) for _ in range(20)]
    assert (addresses[1], texts[1]) == (addresses[0], b"depth 9")


def test_a_library_is_not_stopped_by_the_flag_that_it_set_last_time(monkeypatch):
    flags = []

    def run_out_of_time(grid, _colour, _seconds, _text, play_now, *_):
        flag = ctypes.c_int.from_address(play_now)
        flags.append(flag.value)
        flag.value = 1
        grid[0][2], grid[1][3] = 0, grid[0][2]

    library = library_that(monkeypatch, run_out_of_time)
    for _ in range(2):
        library.choose(Board())
    assert flags == [0, 0]


def test_a_library_that_does_not_move_is_reported(monkeypatch):
    with pytest.raises(LibraryError, match="no legal move"):
        library_that(monkeypatch, lambda *_: None).choose(Board())
