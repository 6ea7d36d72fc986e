import re
from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from kingme.puzzles.pool import shipped_pool
from kingme.puzzles.rating import new_solver, next_puzzle, rating_after_puzzle, solver_level
from tests.browser.board import BoardDriver
from tests.browser.exercises import (
    expect_speech,
    expect_spoken,
    hold_requests,
    hurried,
    press,
    read_aloud,
    record_positions,
    store,
    wipe_storage_once_kept,
)
from tests.support.accessibility import assert_accessible

POOL = shipped_pool()
BY_FEN = {puzzle.fen: puzzle for puzzle in POOL.by_id.values()}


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
    assert link.replace("/?", "?").endswith("/puzzles?date=2027-03-10")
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
    for unreal in ("2027-02-29", "2026-13-01"):
        device.goto(f"/puzzles?date={unreal}")
        expect(device.get_by_text("That is not a date.")).to_be_visible()
    device.goto("/puzzles?date=2027-03-11")
    expect(device.get_by_text("That day has not begun here yet.")).to_be_visible()
    BoardDriver(device).expect_fen(five("2027-03-10")[0].fen)
    press(device, "Past days")
    device.get_by_label("Pick a day").fill("2027-03-09")
    press(device, "Open")
    solve(device, five("2027-03-09")[0])
    expect_streak(device, 0)


def in_hand(page):
    """The puzzle on the board, once it can be played."""
    board = BoardDriver(page)
    board.wait_for_turn()
    return BY_FEN[board.fen]


def slip(page, puzzle):
    wrong = next(move for move in puzzle.board().legal_moves if str(move) != puzzle.solution[0])
    BoardDriver(page).tap(wrong)
    expect_speech(page, "Try again.")


def expect_rating(page, rating):
    words = f"Level {solver_level(rating)} of 5 · Rating {int(rating['value'] + 0.5)}"
    expect(page.locator("#subheading")).to_have_text(words)


def go_on_from(page, puzzle):
    press(page, "Next")
    expect(page.locator("checkers-board")).not_to_have_attribute("data-fen", puzzle.fen)


@pytest.mark.needs_server
def test_the_rating_counts_each_result_once_whatever_is_lost_or_pressed_early(device):
    device.goto("/puzzles?more")
    rating, puzzle = new_solver(), in_hand(device)
    expect_rating(device, rating)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    device.route("**/api/puzzles/rating", lose_the_reply, times=1)
    release = hold_requests(device, "**/answer")
    BoardDriver(device).tap(puzzle.solution[0])
    press(device, "Next")
    release()
    rating = rating_after_puzzle(rating, puzzle, solved=True)
    expect_rating(device, rating)

    puzzle = in_hand(device)
    slip(device, puzzle)
    go_on_from(device, puzzle)
    rating = rating_after_puzzle(rating, puzzle, solved=False)
    expect_rating(device, rating)

    puzzle = in_hand(device)
    press(device, "Hint")
    device.reload()
    assert in_hand(device) == puzzle
    expect(device.locator("[data-mark=info]")).to_have_count(1)
    solve(device, puzzle)
    expect_rating(device, rating_after_puzzle(rating, puzzle, solved=False))


def test_neither_a_double_tap_nor_a_second_tab_skips_a_puzzle(device):
    other = device.context.new_page()
    first = next_puzzle(POOL, None, new_solver(), [])
    second = next_puzzle(POOL, None, new_solver(), [first.id])
    for tab in (device, other):
        tab.goto("/puzzles?more")
        BoardDriver(tab).expect_fen(first.fen)
    for tab in (device, other):
        tab.locator("#next").dblclick()
        BoardDriver(tab).expect_fen(second.fen)
    assert device.evaluate("JSON.parse(localStorage['kingme.puzzles']).data.seen") == [first.id]


def test_a_theme_is_picked_and_its_task_is_read_aloud(device):
    read_aloud(device)
    device.goto("/puzzles?theme=spoons")
    expect(device.get_by_text("There is no such theme.")).to_be_visible()
    press(device, "Themes")
    expect(device.get_by_role("dialog", name="Pick a theme")).to_be_visible()
    assert_accessible(device)
    device.get_by_role("link", name="Breeches").click()
    expect(device.get_by_role("heading", level=1)).to_have_text("Breeches")
    assert "breeches" in in_hand(device).tags
    expect_spoken(device, "Win a piece. You are ")


def test_a_puzzle_solved_after_its_solution_counts_in_the_results_as_in_the_streak(device):
    device.goto("/puzzles")
    puzzle = in_hand(device)
    press(device, "Solution")
    press(device, "Again")
    solve(device, puzzle)
    expect_streak(device, 1)
    expect(device.get_by_role("button", name="Puzzle 1, solved", exact=True)).to_be_visible()
    expect(
        device.get_by_role("link", name="10 March 2027, 1 solved, in your streak")
    ).to_be_visible()


@pytest.mark.needs_server
def test_an_old_streak_and_level_open_and_outlive_a_wipe_of_storage(device):
    credit = {"at": 0, "lapses": 0}
    days = {f"2027-03-0{day}": {"marks": {"0": "shown"}, "credit": credit} for day in range(1, 10)}
    store(device, "puzzles", 1, {"days": days, "skill": 3.25, "met": {"1": 4}})
    device.goto("/puzzles?more")
    expect(device.get_by_role("link", name="9 March 2027, 1 solved")).to_be_visible()
    answer_at_last = wipe_storage_once_kept(device, '"earlier":8')
    # The page starts the section afresh before the cookie's contents arrive.
    device.wait_for_function("() => localStorage['kingme.puzzles']")
    answer_at_last()
    expect_streak(device, 9)
    expect(device.locator("#subheading")).to_contain_text("Level 3 of 5")
    solve_first(device, "2027-03-10T21:00-05:00")
    expect_streak(device, 10)
