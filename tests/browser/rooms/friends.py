"""Two people at their own browsers."""

from playwright.sync_api import expect

from kingme.rules import Board
from tests.browser.board import BoardDriver


def press(page, name):
    """Presses the button of that name, in the open dialog if there is one."""
    dialog = page.locator("dialog[open]")
    scope = dialog if dialog.count() else page
    scope.get_by_role("button", name=name, exact=True).first.click()


def create_room(page, name="Ann", site=""):
    """Returns the room's path."""
    page.goto(f"{site}/friend")
    page.get_by_label("Your name").fill(name)
    press(page, "Create a room")
    expect(page.get_by_role("heading", name="Invite your friend")).to_be_visible()
    return page.evaluate("location.pathname")


def join(page, link, name="Ben"):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def start_game(host, guest, site="", guests_site=None):
    path = create_room(host, site=site)
    join(guest, (guests_site or site) + path)
    press(host, "Start the game")
    for page in (host, guest):
        BoardDriver(page).expect_fen(Board().fen())
    return path


def expect_moves(pages, moves):
    board = Board()
    for move in moves.split():
        board.push(move)
    for page in pages:
        BoardDriver(page).expect_fen(board.fen())


def tap(page, move):
    BoardDriver(page).tap(move)


def expect_status(page, words):
    expect(page.locator(".game-status")).to_contain_text(words)
