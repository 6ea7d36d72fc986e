"""Drives a `<checkers-board>` as a player does: by tap, by drag and by keyboard."""

import re

from playwright.sync_api import expect


def squares_of(move):
    """The path of a move, given as text such as "9x18x25" or as a `Move`."""
    return [int(square) for square in re.split("[-x]", str(move))]


class BoardDriver:
    """`BoardDriver(page).tap("11-15")`. Each way of moving waits until that piece can move."""

    def __init__(self, page):
        self.page = page
        self.element = page.locator("checkers-board")

    @property
    def fen(self):
        return self.element.get_attribute("data-fen")

    def square(self, number):
        return self.element.locator(f'[data-square="{number}"]')

    def squares(self, state):
        """The squares that are "movable", "selected", "landing", "last" or "threatened"."""
        marked = self.element.locator(f".square.{state}")
        return sorted(marked.evaluate_all("all => all.map(each => +each.dataset.square)"))

    def expect_fen(self, fen):
        expect(self.element).to_have_attribute("data-fen", fen)

    def wait_for_turn(self):
        expect(self.element).to_have_attribute("data-playable", "")

    def tap(self, move):
        """Taps each square of the path: with a finger on a touch screen, else with the mouse."""
        path = self._ready_for(move)
        has_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        pointer = self.page.touchscreen.tap if has_touch else self.page.mouse.click
        for centre in self._centres(path):
            pointer(*centre)

    def drag(self, move):
        """Drags the piece one hop at a time."""
        start, *landings = self._centres(self._ready_for(move))
        self.page.mouse.move(*start)
        for landing in landings:
            self.page.mouse.down()
            self.page.mouse.move(*landing)
            self.page.mouse.up()

    def type(self, move):
        """Walks to each square of the path with the arrow keys, and presses Enter there."""
        path = self._ready_for(move)
        order = self.element.locator(".square").evaluate_all(
            "all => all.map(each => +each.dataset.square)"
        )
        per_row = {18: 3, 32: 4}[len(order)]
        tab_stop = self.element.locator('.square[tabindex="0"]')
        tab_stop.focus()
        here = int(tab_stop.get_attribute("data-square"))
        for square in path:
            row, along = divmod(order.index(here), per_row)
            to_row, to_along = divmod(order.index(square), per_row)
            keys = ["ArrowDown"] * (to_row - row) + ["ArrowUp"] * (row - to_row)
            keys += ["ArrowRight"] * (to_along - along) + ["ArrowLeft"] * (along - to_along)
            for key in [*keys, "Enter"]:
                self.page.keyboard.press(key)
            here = square

    def _ready_for(self, move):
        path = squares_of(move)
        self.element.locator(f'.movable[data-square="{path[0]}"]').wait_for()
        return path

    def _centres(self, path):
        return self.element.evaluate(
            """(board, path) => {
                board.scrollIntoView({block: "nearest"});
                return path.map((square) => {
                    const button = board.querySelector(`[data-square="${square}"]`);
                    const box = button.getBoundingClientRect();
                    return [box.x + box.width / 2, box.y + box.height / 2];
                });
            }""",
            path,
        )
