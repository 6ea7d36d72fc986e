import re
from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from kingme.puzzles.pool import shipped_pool
from tests.browser.board import BoardDriver
from tests.browser.exercises import expect_speech, hurried, press, record_positions
from tests.support.accessibility import assert_accessible

POOL = shipped_pool()


def five(day):
    return POOL.for_day(date.fromisoformat(day))


def set_clock(page, moment):
    page.clock.set_fixed_time(datetime.fromisoformat(moment))


def solve(page, puzzle):
    board = BoardDriver(page)
    for ply in range(0, len(puzzle.solution), 2):
        board.expect_fen(puzzle.board(ply).fen())
        board.tap(puzzle.solution[ply])
    expect_speech(page, "Solved!")


def visit(page, moment):
    set_clock(page, moment)
    page.goto("/puzzles")


def solve_first(page, moment):
    """`moment` is written in the page's own time zone."""
    visit(page, moment)
    solve(page, five(moment[:10])[0])


def expect_streak(page, days):
    expect(page.locator("#streak")).to_have_text(
        f"{days}-day streak" if days else re.compile("start")
    )


@pytest.fixture
def device(new_page):
    """A small phone in New York, where the evening's date is not Greenwich's."""
    screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    page = hurried(new_page(timezone_id="America/New_York", **screen))
    set_clock(page, "2027-03-10T21:00-05:00")
    return page


def test_a_day_is_solved_shared_and_remembered(device):
    device.goto("/puzzles")
    BoardDriver(device).wait_for_turn()
    expect(device.locator("#next")).to_be_in_viewport(ratio=1)
    assert_accessible(device)
    for number, puzzle in enumerate(five("2027-03-10"), 1):
        solve(device, puzzle)
        press(device, "Results" if number == 5 else "Next")
    summary = device.get_by_role("dialog", name="All five solved!")
    expect(summary).to_contain_text("1-day streak")
    assert_accessible(device)
    summary.get_by_role("button", name="Share").click()
    title, result, link = device.get_by_label("Result", exact=True).input_value().splitlines()
    assert (title, result) == ("KingMe Daily Jump, 10 March 2027", "🟩🟩🟩🟩🟩 5/5 · 1-day streak")
    assert link.endswith("/puzzles?date=2027-03-10")
    device.goto("/")
    expect(device.locator("#puzzles-tile")).to_contain_text("5 of 5 solved today · 1-day streak")


def test_a_wrong_try_is_answered_on_the_board_then_taken_back(device):
    puzzle, board = five("2027-03-10")[4], BoardDriver(device)
    device.goto("/puzzles")
    press(device, "Puzzle 5, not solved yet")
    board.expect_fen(puzzle.fen)
    positions, tried = record_positions(device), puzzle.board()
    board.tap(tried.push(next(m for m in tried.legal_moves if str(m) != puzzle.solution[0])))
    expect_speech(device, "Try again.")
    board.expect_fen(puzzle.fen)
    first, *replies, last = positions()
    assert (first, last) == (tried.fen(), puzzle.fen) and replies
    device.reload()
    press(device, "Puzzle 5, not solved yet")
    solve(device, puzzle)
    expect(device.get_by_role("button", name="Puzzle 5, solved", exact=True)).to_be_visible()


def test_hints_point_at_the_piece_then_the_move_and_the_solution_is_played(device):
    puzzle, board = five("2027-03-10")[0], BoardDriver(device)
    path = puzzle.board().parse_move(puzzle.solution[0]).path
    device.goto("/puzzles")
    board.wait_for_turn()
    press(device, "Hint")
    expect(board.square(path[0])).to_have_attribute("data-mark", "info")
    expect(device.locator(".arrow")).to_have_count(0)
    press(device, "Hint")
    expect(device.locator(".arrow")).to_have_attribute("data-path", " ".join(map(str, path)))
    press(device, "Solution")
    board.expect_fen(puzzle.board(len(puzzle.solution)).fen())
    expect(device.get_by_role("button", name="Puzzle 1, solution seen")).to_be_visible()
    expect_streak(device, 0)


def test_midnight_brings_new_puzzles_and_the_one_in_hand_still_counts(device):
    visit(device, "2027-03-10T23:59:50-05:00")
    BoardDriver(device).wait_for_turn()
    set_clock(device, "2027-03-11T00:00:10-05:00")
    device.clock.run_for(6000)
    expect(device.get_by_role("button", name="New puzzles are ready")).to_be_visible()
    solve(device, five("2027-03-10")[0])
    press(device, "New puzzles are ready")
    expect_streak(device, 1)
    solve(device, five("2027-03-11")[0])
    expect_streak(device, 2)


def test_the_streak_survives_summer_time_and_a_wrong_clock_but_not_a_missed_day(device):
    solve_first(device, "2027-03-13T23:30-05:00")
    solve_first(device, "2027-03-14T23:30-04:00")
    solve_first(device, "2031-01-01T12:00-05:00")
    for moment, days in [
        ("2027-03-13T12:00-05:00", 2),
        ("2027-03-15T23:30-04:00", 2),
        ("2027-03-16T00:30-04:00", 0),
    ]:
        visit(device, moment)
        expect_streak(device, days)


def test_a_date_skipped_by_crossing_the_date_line_is_not_a_missed_day(new_page):
    hawaii = hurried(new_page(timezone_id="Pacific/Honolulu"))
    solve_first(hawaii, "2027-03-10T20:00-10:00")
    luggage = hawaii.context.storage_state()
    auckland = hurried(new_page(timezone_id="Pacific/Auckland", storage_state=luggage))
    solve_first(auckland, "2027-03-12T09:00+13:00")
    expect_streak(auckland, 2)


def test_past_days_open_and_coming_days_do_not(device):
    device.goto("/puzzles?date=2027-03-11")
    expect(device.get_by_text("That day has not begun here yet.")).to_be_visible()
    BoardDriver(device).expect_fen(five("2027-03-10")[0].fen)
    press(device, "Past days")
    device.get_by_label("Pick a day").fill("2027-03-09")
    press(device, "Open")
    solve(device, five("2027-03-09")[0])
    expect_streak(device, 0)


def test_more_puzzles_follow_the_players_level(device):
    device.goto("/puzzles?more")
    for level, number in [(1, 0), (1, 1), (2, 0)]:
        expect(device.locator("#subheading")).to_have_text(f"Level {level} of 5")
        solve(device, POOL.extra(level, number))
        press(device, "Next")
    BoardDriver(device).expect_fen(POOL.extra(2, 1).fen)
    press(device, "Solution")
    press(device, "Next")
    BoardDriver(device).expect_fen(POOL.extra(1, 2).fen)


def test_neither_a_double_tap_nor_a_second_tab_skips_a_puzzle(device):
    other = device.context.new_page()
    for tab in (device, other):
        tab.goto("/puzzles?more")
        BoardDriver(tab).expect_fen(POOL.extra(1, 0).fen)
    for tab in (device, other):
        tab.locator("#next").dblclick()
        BoardDriver(tab).expect_fen(POOL.extra(1, 1).fen)
    assert device.evaluate("JSON.parse(localStorage['kingme.puzzles']).data.met") == {"1": 1}
