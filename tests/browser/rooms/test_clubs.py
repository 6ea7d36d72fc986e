"""A teacher, two pupils and a projector, from the first code to next week's event."""

import re

from playwright.sync_api import expect

from kingme import Board
from tests.browser.rooms.friends import Friend, expect_moves
from tests.support.accessibility import assert_accessible


def by_colour(*friends):
    """Black first, once both are at their board."""
    for friend in friends:
        expect(friend.page.locator(".game-bottom .player-name")).not_to_be_empty()
    return sorted(friends, key=lambda each: each.board.element.get_attribute("data-orientation"))


def test_a_class_plays_an_event(host, guest, new_page):
    teacher, desk = host, host.page
    desk.goto("/friend")
    desk.get_by_role("link", name="Run a class or a club").click()
    desk.get_by_label("Club name").fill("Class <5>")
    desk.get_by_label("Round robin").check()
    assert_accessible(desk)
    teacher.press("Create the club")
    teacher.expect_heading("0 members")
    screen = desk.context.new_page()
    screen.goto(desk.get_by_role("link", name="Projector").get_attribute("href"))

    guest.page.goto("/friend")
    guest.page.get_by_label("Room code or link").fill(screen.locator(".room-code").inner_text())
    guest.press("Join")
    guest.expect_heading("Join Class <5>")
    guest.give_name("Sam")
    guest.expect_heading("You are in!")
    other = Friend(new_page())
    other.join(desk.get_by_label("Invite link", exact=True).input_value(), "Sam")
    expect(screen.locator("#names li")).to_have_text(["Sam", "Sam (2)"])
    desk.get_by_role("button", name="Sam (2)").click()
    desk.get_by_label("Name", exact=True).fill("=1+1")
    teacher.press("Rename")
    expect(other.page.locator("#you")).to_have_text("=1+1")
    for page in (desk, screen, guest.page):
        assert_accessible(page)

    teacher.press("Start round 1")
    black, white = by_colour(guest, other)
    black.tap("11-15")
    white.page.reload()
    expect_moves([white], "11-15")
    expect(screen.locator("checkers-board")).to_have_attribute("data-fen", white.board.fen)
    assert_accessible(screen)
    white.press("Resign")
    white.press("Resign")
    white.press("Back to the club")
    white.expect_heading("The event is over")
    assert_accessible(white.page)
    black.expect_heading("The event is over")  # This page goes back by itself.
    (kept,) = black.page.evaluate("JSON.parse(localStorage['kingme.archive']).data")
    assert (kept["moves"], kept["result"], kept["side"]) == (["11-15"], "1-0", "black")

    desk.locator("#game-rows button").click()
    teacher.press("=1+1 wins")
    expect(screen.locator('#podium [data-place="1"]')).to_contain_text("=1+1")
    teacher.press("New event")
    teacher.press("New event")
    guest.expect_heading("You are in!")
    teacher.press("Organise from another device")
    expect(link := desk.get_by_label("Private link", exact=True)).to_be_visible()
    other.page.goto(link.input_value())
    other.press("Move here")
    teacher.expect_heading("not the organiser's")
    other.page.get_by_role("link", name="Results").click()
    other.page.get_by_role("link", name=re.compile("Event 1")).click()
    expect(other.page.locator(".cross-table tbody th")).to_have_text(["=1+1", "Sam"])
    assert_accessible(other.page)
    with other.page.expect_download() as download:
        other.page.get_by_role("link", name="Standings (CSV)").click()
    assert "1,'=1+1,1,1" in download.value.path().read_text(encoding="utf-8")
    other.page.get_by_role("link", name="Back to the club").click()
    other.expect_heading("2 members")


def open_club(pupil, classmates, **terms):
    """Seats the pupil in a new club. Returns what gives the organiser's orders."""
    post = pupil.page.request.post
    club = post("/api/clubs", data={"name": "Class 5", **terms}).json()
    routes = f"/api/clubs/{club['code']}"
    for number in range(classmates):
        post(f"{routes}/join", data={"name": f"Pupil {number}"})
    pupil.join(f"/c/{club['code']}", "Sam")
    pupil.expect_heading("You are in!")

    def order(kind, **fields):
        action = {"type": kind, **fields}
        assert post(f"{routes}/act", data={"token": club["token"], "action": action}).ok

    return order


def test_a_void_ballot_offers_no_review_and_a_break_is_answered_in_sight(guest):
    page, order = guest.page, open_club(guest, 11, ballots=True)
    order("start")
    expect(page.locator(".game-bottom .player-name")).to_have_text("Sam")
    order("end_round")
    guest.expect_heading("This game does not count")
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    guest.press("Back to the club")
    guest.expect_heading("Round 1 is over")
    page.get_by_role("button", name="Take a break").scroll_into_view_if_needed()
    expect(page.locator("#headline")).not_to_be_in_viewport()
    guest.press("Take a break")
    expect(page.get_by_role("heading", name="You are taking a break")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="m back")).to_be_in_viewport(ratio=1)


def test_an_opponent_who_has_not_come_yet_is_not_said_to_have_left(guest):
    open_club(guest, 1)("start")
    by_colour(guest)
    if guest.board.element.get_attribute("data-orientation") == "black":
        guest.tap("11-15")
    guest.expect_status(re.compile(r"Waiting for .?Pupil 0.? to come\. After two minutes you win"))


def test_a_pupil_who_reviews_a_game_is_still_taken_to_the_next(guest, new_page):
    order = open_club(guest, 0, format="round_robin", ballots=True)
    other = Friend(new_page(viewport={"width": 768, "height": 1024}))
    other.join(club_page := guest.page.url, "Bea")
    other.expect_heading("You are in!")
    order("start")
    black, white = by_colour(guest, other)
    black.expect_status("The first three moves are given")
    white.tap(Board(white.board.fen).legal_moves[0])
    guest.press("Draw")
    guest.press("Offer a draw")
    expect(other.page.get_by_role("button", name="Accept")).to_be_in_viewport(ratio=1)
    first_game = other.page.url
    other.press("Accept")
    other.page.get_by_role("link", name="Review").click()
    other.page.wait_for_url(lambda url: "/r/" in url and url != first_game)
    expect(other.page.locator(".game-bottom .player-name")).to_have_text("Bea")
    order("result", game=2, result="1/2-1/2")
    other.page.goto(club_page)
    expect(other.page.locator("#podium")).to_have_text(re.compile(r"\w+& \w+Joint 1st 1 point"))
    other.page.get_by_role("link", name="All results").click()
    expect(other.page.get_by_role("cell", name="½, ½")).to_have_count(2)


def test_one_who_plays_the_computer_meanwhile_is_found_by_a_stranger(host, guest, start_server):
    site = start_server("--find-opponent").url
    host.page.goto(f"{site}/friend")
    host.page.get_by_role("link", name="Find an opponent").click()
    expect(host.page.locator("#waiting")).to_have_text("Nobody else is waiting just now.")
    assert_accessible(host.page)
    host.page.get_by_role("link", name="Play the computer meanwhile").click()
    expect(host.page.get_by_text("Still looking for an opponent")).to_be_visible()
    assert_accessible(host.page)
    guest.page.goto(f"{site}/find")
    host.page.wait_for_url("**/r/*")
    black, white = by_colour(host, guest)
    black.tap("11-15")
    expect_moves([white], "11-15")
    expect(white.page.locator(".game-top .player-name")).to_have_text(re.compile(r"^\w+ \w+$"))
