import re

from playwright.sync_api import expect

from kingme.rules import Board
from tests.browser.board import BoardDriver
from tests.browser.rooms.friends import (
    create_room,
    expect_moves,
    expect_status,
    join,
    press,
    start_game,
    tap,
)
from tests.support.accessibility import assert_accessible

AWKWARD_NAME = "<b>ليلى</b>"


def test_two_friends_meet_play_to_the_end_and_play_again(host, guest):
    create_room(host)
    expect(host.locator("#invite")).to_contain_text("works on this computer only")
    assert_accessible(host)
    guest.goto("/friend")
    assert_accessible(guest)
    code = host.locator("#invite .room-code").inner_text()
    guest.get_by_label("Room code or link").fill(f" {code.lower()} ")
    press(guest, "Join")
    guest.get_by_label("Your name").fill(AWKWARD_NAME)
    press(guest, "Join")
    expect(host.locator("#guest-seat")).to_contain_text(AWKWARD_NAME)

    host.get_by_text("Clock and start").click()
    for choice in ("Quick 6×6", "My friend", "30+0", "Head start", "4"):  # noqa: RUF001
        host.get_by_role("radio", name=choice, exact=True).first.check()
    expect(guest.locator("#terms")).to_contain_text("Ann gives up 4 pieces")
    press(host, "Start the game")
    expect(guest).to_have_title("Your turn · KingMe")
    for page, colour in ((guest, "black"), (host, "white")):
        expect(BoardDriver(page).element).to_have_attribute("data-orientation", colour)
    expect(host.locator(".game-bottom .clock")).to_have_text("30:00")
    assert guest.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(guest)

    board = Board(BoardDriver(guest).fen, size=6)
    while not board.outcome():
        tap(guest if board.turn == "black" else host, board.push(board.legal_moves[0]))
    winner, loser = (guest, host) if board.outcome().winner == "black" else (host, guest)
    expect(winner.get_by_role("heading", name="You win!")).to_be_visible()
    expect(loser.locator("#result .scoreboard")).to_contain_text("0 \u2013 1")
    expect(loser.locator("#result a")).to_have_attribute("href", re.compile("/review#size=6&fen="))
    assert_accessible(guest)
    (kept,) = host.evaluate("JSON.parse(localStorage['kingme.archive']).data")
    assert (kept["moves"], kept["side"]) == ([str(move) for move in board.move_stack], "white")

    press(guest, "Rematch")
    expect_status(host, "wants a rematch")
    press(host, "Accept")
    expect(host).to_have_title("Your turn · KingMe")
    expect(BoardDriver(host).element).to_have_attribute("data-orientation", "black")


def test_takebacks_draws_reactions_and_resigning(host, guest):
    start_game(host, guest)
    tap(host, "11-15")
    press(host, "Undo")
    press(guest, "Accept")
    expect_moves([host, guest], "")
    tap(host, "9-13")

    press(guest, "Draw")
    press(guest, "Offer a draw")
    press(host, "Decline")
    expect(guest.locator("#toasts")).to_contain_text("Ann wants to play on")
    press(guest, "Draw")
    press(guest, "Offer a draw")
    expect(guest.locator("#toasts")).to_contain_text("You have just asked that")

    press(guest, "Room")
    guest.get_by_label("Show reactions").uncheck()
    assert_accessible(guest)
    press(guest, "Close")
    for page, words in ((host, "Good luck!"), (guest, "Thanks!")):
        press(page, "Say")
        press(page, words)
        expect(host.locator(".reaction", has_text=words)).to_be_visible()
    assert guest.locator(".game-top .reaction").count() == 0

    press(guest, "Resign")
    press(guest, "Resign")
    expect(host.locator("#result")).to_contain_text("Ben resigned")


def test_a_guest_is_turned_away_and_a_watcher_shut_out(host, guest, new_page):
    path = create_room(host)
    stranger = new_page()
    join(stranger, path, "Cy")
    press(host, "Turn away")
    expect(host.get_by_role("dialog")).to_be_visible()
    press(host, "Turn away")
    expect(stranger.get_by_role("heading", name="no longer have a seat")).to_be_visible()
    assert_accessible(stranger)
    join(guest, path)
    press(host, "Start the game")
    press(stranger, "Back to the room")
    tap(host, "11-15")
    expect_moves([stranger], "11-15")
    expect_status(stranger, "You are watching")
    press(host, "Room")
    host.get_by_label("Let others watch").uncheck()
    expect(stranger.get_by_role("heading", name="This game is private")).to_be_visible()


def test_a_seat_moves_to_another_device(host, guest, new_page):
    start_game(host, guest)
    press(host, "Room")
    press(host, "Move to another device")
    link = host.get_by_label("Private link", exact=True)
    expect(link).to_be_visible()
    tablet = new_page()
    tablet.goto(link.input_value())
    press(tablet, "Move my seat here")
    expect(host.get_by_role("heading", name="no longer have a seat")).to_be_visible()
    tap(tablet, "11-15")
    expect_moves([guest], "11-15")
    assert "#" not in tablet.url


def test_a_room_works_on_a_plain_http_host_name(host, guest, server):
    site = f"http://kitchen.test:{server.port}"
    path = create_room(host, site=site)
    assert not host.evaluate("isSecureContext")
    expect(host.locator("#invite")).to_contain_text("works on this Wi-Fi only")
    press(host, "Copy")
    expect(host.get_by_role("button", name="Copied!")).to_be_visible()
    host.goto(f"{site}/friend")
    host.get_by_label("Room code or link").press("ControlOrMeta+v")
    expect(host.get_by_label("Room code or link")).to_have_value(site + path)
    press(host, "Join")
    join(guest, site + path)
    press(host, "Start the game")
    tap(host, "11-15")
    expect_moves([guest], "11-15")


def test_a_wrong_code_and_the_steps_to_reach_further_have_pages(page):
    for path, heading in (("/r/XK7P2M9D", "find that room"), ("/friend/reach", "further away")):
        page.goto(path)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        assert_accessible(page)


def test_a_browser_that_stores_nothing_can_still_host(host, guest):
    host.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    host.goto("/friend")
    host.get_by_label("Your name").fill("Ann")
    press(host, "Create a room")
    press(host, "Move my seat here")
    join(guest, host.url)
    press(host, "Start the game")
    tap(host, "11-15")
    expect_moves([guest], "11-15")
