"""What the device remembers, and what happens when it cannot."""

import codecs
import json

import pytest
from playwright.sync_api import expect

from kingme import Board
from tests.browser.game import SMALL, GamePage

SET_ASIDE = """Object.entries(localStorage)
    .filter(([key]) => key.startsWith("kingme-set-aside."))
    .map(([, text]) => text)"""
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError"); },
})"""
FULL = """Storage.prototype.setItem = () => {
    throw new DOMException("Full", "QuotaExceededError");
}"""


@pytest.fixture
def game(page):
    return GamePage(page).open()


def load_file(page, content):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    page.locator("#progress-file").set_input_files(file)


def test_two_tabs_share_one_game_and_count_it_once(game, page):
    other = GamePage(page.context.new_page()).open()
    game.board.tap("11-15")
    game.board.wait_for_turn()
    other.board.expect_fen(game.board.fen)
    other.resign()
    expect(game.result).to_be_visible()
    assert other.stored("records")["robo-8"]["losses"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: '{"version": 1, "da',
        lambda game: json.dumps({"version": 2, "data": game}),
        lambda game: json.dumps({"version": 1, "data": game | {"moves": 7}}),
        lambda game: json.dumps({"version": 1, "data": game | {"moves": ["1-32"]}}),
    ],
    ids=["cut short", "newer", "wrong shape", "illegal move"],
)
def test_a_damaged_game_is_set_aside(game, page, damage):
    text = damage(game.stored("solo"))
    page.evaluate("text => localStorage.setItem('kingme.solo', text)", text)
    page.reload()
    game.board.expect_fen(Board().fen())
    expect(page.locator("#toasts")).to_contain_text("set aside")
    assert [json_or_text(each) for each in page.evaluate(SET_ASIDE)] == [json_or_text(text)]


def json_or_text(text):
    try:
        return json.loads(text)
    except ValueError:
        return text


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_the_game_plays_without_storage(new_page, script):
    page = new_page(viewport=SMALL)
    page.add_init_script(script)
    game = GamePage(page).open()
    expect(page.locator("#toasts")).to_contain_text("not saving")
    game.board.tap("11-15")
    game.board.wait_for_turn()
    game.button("Undo").click()
    game.board.expect_fen(Board().fen())


def test_progress_moves_to_another_device_in_a_file(game, page, new_page):
    game.board.tap("11-15")
    game.resign()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Red and White").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    content = download.value.path().read_bytes()
    assert b"kingme-device" not in content

    other = GamePage(new_page(viewport=SMALL)).open()
    load_file(other.page, codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n"))
    other.page.get_by_role("button", name="Load", exact=True).click()
    other.board.expect_fen(game.board.fen)
    expect(other.page.locator(".game-bottom")).to_contain_text("Red")
    assert other.stored("records") == game.stored("records")


def test_a_wrong_file_is_refused_and_changes_nothing(game, page, tmp_path):
    before = game.stored("solo")
    save = {"format": "kingme-progress", "version": 1, "sections": {}}
    page.get_by_role("button", name="Settings").click()
    for content, message in [
        ([], "not a file saved by KingMe"),
        (save | {"version": 2}, "another version"),
        (save | {"sections": {"kingme.records": "{"}}, "damaged"),
        ({}, "not a file saved by KingMe"),
        (save | {"sections": {"kingme-device.id": "{}"}}, "damaged"),
        (save | {"sections": []}, "not a file saved by KingMe"),
        (save | {"sections": {"kingme.puzzles": "{"}}, "damaged"),
    ]:
        load_file(page, json.dumps(content).encode())
        expect(page.get_by_role("alert")).to_contain_text(message)
    huge = tmp_path / "huge.json"
    huge.write_bytes(b" " * 10_000_001)
    page.locator("#progress-file").set_input_files(huge)
    expect(page.get_by_role("alert")).to_contain_text("too big")
    assert game.stored("solo") == before
