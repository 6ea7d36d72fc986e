"""Helpers for the pages of puzzles and lessons."""

from playwright.sync_api import expect

# The pauses that let a person follow a line, made short. Longer timers are left alone.
HURRY = """{
    const wait = window.setTimeout;
    window.setTimeout = (action, ms, ...rest) => wait(action, ms < 1500 ? ms / 50 : ms, ...rest);
}"""
RECORD_POSITIONS = """() => {
    const board = document.querySelector("checkers-board");
    window.positions = [];
    new MutationObserver(() => positions.push(board.dataset.fen))
        .observe(board, {attributeFilter: ["data-fen"]});
}"""


def hurried(page):
    page.context.add_init_script(HURRY)
    return page


def record_positions(page):
    """Returns a function that lists the positions that the board has shown since."""
    page.evaluate(RECORD_POSITIONS)
    return lambda: page.evaluate("positions")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_speech(page, text):
    expect(page.locator(".speech")).to_contain_text(text)
