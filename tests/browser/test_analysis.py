import re

from playwright.sync_api import expect

from kingme.engine import Tablebase
from tests.browser.board import BoardDriver
from tests.support.accessibility import assert_accessible


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_side_line_survives_a_reload_and_leads_back_to_the_game(page):
    page.goto("/analysis#moves=11-15,23-19,8-11&ply=1")
    board, moves = BoardDriver(page), page.locator("move-list li button")
    expect(page.locator("best-lines li")).to_have_count(3)
    expect(board.element.locator(".arrow")).to_have_count(3)
    assert_accessible(page)
    board.tap("22-18")
    page.locator("best-lines").get_by_role("button", name="15x22").click()
    expect(page).to_have_url(re.compile("line=11-15,22-18,15x22$"))
    assert f"fen={board.fen}" in page.url
    page.reload()
    expect(moves).to_have_text(["11-15", "22-18", "15x22"])
    press(page, "Back to the game")
    expect(moves).to_have_text(["11-15", "23-19", "8-11"])
    board.tap("23-19")
    expect(page).to_have_url(re.compile("ply=2$"))


def test_a_position_set_up_by_hand_gets_an_exact_verdict_and_is_played_on(phone):
    Tablebase()
    phone.goto("/analysis")
    board = BoardDriver(phone)
    board.wait_for_turn()
    press(phone, "Set up")
    press(phone, "Clear")
    board.square(29).tap()
    press(phone, "Done")
    expect(phone.locator("#editor-problem")).to_contain_text("crowning row")
    assert_accessible(phone)
    for piece, square in [("Teal king", 29), ("Coral king", 18)]:
        phone.get_by_role("radio", name=piece).check()
        board.square(square).tap()
    press(phone, "Done")
    expect(phone.locator("best-lines")).to_contain_text("Coral wins with best playExact")
    press(phone, "Play on")
    phone.get_by_role("link", name="Sly Fox").click()
    expect(phone).to_have_url(re.compile("/play"))
    board.expect_fen("B:WK29:BK18")


def test_a_fen_can_be_pasted_and_a_bad_address_is_explained(page):
    page.goto("/analysis?fen=B:W99:B1")
    expect(page.locator("#problem")).to_contain_text("Square 99 is off the board")
    press(page, "Set up")
    page.get_by_label("FEN").fill("w:w21-23:bk1.")
    press(page, "Done")
    expect(page).to_have_url(re.compile(r"\?size=8&fen=W:W21,22,23:BK1$"))
