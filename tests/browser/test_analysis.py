import re

from playwright.sync_api import expect

from kingme import pdn
from kingme.engine import Tablebase
from tests.browser.board import BoardDriver
from tests.support.accessibility import assert_accessible


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tree_move(page, name):
    return page.get_by_role("group", name="Moves").get_by_role("button", name=name)


def expect_at(page, label):
    expect(page.locator("move-tree [aria-current]")).to_have_text(label)


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    (record,) = pdn.read(download.value.path())
    return record


def test_the_best_lines_are_shown_and_can_be_played_by_keyboard(page):
    page.goto("/analysis#moves=11-15,22-18&ply=0")
    board, lines = BoardDriver(page), page.locator("best-lines li button")
    expect(lines).to_have_count(3)
    expect(board.element.locator(".arrow")).to_have_count(3)
    page.keyboard.press("End")
    page.locator("best-lines").get_by_role("button", name="15x22 ").press("Enter")
    expect(page).to_have_url(re.compile("moves=11-15,22-18,15x22&ply=3$"))
    assert f"fen={board.fen}" in page.url
    expect(lines.first).to_be_focused()


def test_several_nested_side_lines_survive_a_reload_and_are_exported(page):
    page.goto("/analysis#moves=11-15,23-19,8-11&ply=1&black=Ann&result=1-0")
    board = BoardDriver(page)
    for move in ("22-18", "15x22", "25x18"):
        board.tap(move)
    expect_at(page, "25x18")
    press(page, "Back")
    board.tap("26x17")
    press(page, "Comment")
    page.get_by_role("textbox", name="Comment").fill("A {poor} <b>idea</b>")
    press(page, "Save")
    press(page, "Main line")
    expect_at(page, "1. 11-15")
    board.tap("24-20")
    expect(page).to_have_url(re.compile("line=11-15,24-20$"))
    page.reload()
    expect_at(page, "1… 24-20")
    expect(page.locator("move-tree")).to_contain_text("A (poor) <b>idea</b>")
    assert_accessible(page)
    record = exported(page)
    assert (record.black, record.result) == ("Ann", "1-0")
    assert pdn.format_movetext(record) == (
        "1. 11-15 23-19 (1... 22-18 2. 15x22 25x18 (2... 26x17 {A (poor) <b>idea</b>})) "
        "(1... 24-20) 2. 8-11"
    )


def test_lines_are_changed_by_keyboard_promoted_and_deleted(page):
    page.goto("/analysis#moves=11-15,23-19(22-18,15x22)(24-20),8-11&result=1-0")
    tree_move(page, "8-11").click()
    for key, label in [("Up", "1… 24-20"), ("Up", "1… 22-18"), ("Right", "2. 15x22")]:
        page.keyboard.press(f"Arrow{key}")
        expect_at(page, label)
    press(page, "Promote")
    tree_move(page, "23-19").click()
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(tree_move(page, "23-19")).to_have_count(0)
    record = exported(page)
    assert pdn.format_movetext(record) == "1. 11-15 22-18 (1... 24-20) 2. 15x22"
    assert record.result == "*"


def test_back_and_forward_cross_a_new_position(page):
    page.goto("/analysis#moves=11-15(9-13)")
    expect_at(page, "1. 11-15")
    press(page, "Set up")
    page.get_by_label("FEN").fill('[FEN "W:WK27:B12"]')
    press(page, "Done")
    expect(page).to_have_url(re.compile("fen=W:WK27:B12$"))
    page.go_back()
    expect(tree_move(page, "9-13")).to_be_visible()
    page.go_forward()
    BoardDriver(page).expect_fen("W:WK27:B12")
    expect(tree_move(page, "9-13")).to_have_count(0)


def test_an_illegal_side_line_costs_no_other_line(page):
    page.goto("/analysis#moves=11-15,23-19(23-1)&line=11-15,23-1")
    expect(page.locator("#problem")).to_contain_text("23-1 is illegal")
    tree_move(page, "23-19").click()
    expect_at(page, "23-19")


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
