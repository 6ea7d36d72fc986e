"""What a first visit costs, how soon a move shows, and how the pages bear a long history.

    python -m benchmarks.page_load

Chromium shapes the network itself, against a real server on loopback.
"""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.page_growth import print_growth
from benchmarks.serving import temporary_server
from tests.browser.board import BoardDriver
from tests.browser.conftest import FLAGS
from tests.support.programs import CHROMIUM

VISITS = 5
MOVES = 10
BYTES_PER_SECOND = 10_000_000 // 8
VISIT_DELAY_MS = 50
MOVE_DELAY_MS = 300

# Marks the first frame in which the board takes a move, and the first after each press in which a
# piece is on its way. Times are the page's own, so the driver's round trips are left out.
STOPWATCH = """
new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-playable]")) return;
  observer.disconnect();
  requestAnimationFrame(() => performance.mark("playable"));
}).observe(document, {subtree: true, attributeFilter: ["data-playable"]});

addEventListener("pointerdown", ({target, timeStamp}) => {
  if (!target.matches(".landing")) return;
  const check = () => document.getAnimations().some(({effect}) => effect.target.matches(".piece"))
    ? performance.measure("move", {start: timeStamp})
    : requestAnimationFrame(check);
  requestAnimationFrame(check);
}, true);
"""
PLAYABLE_AT = "performance.getEntriesByName('playable')[0].startTime"
MOVE_DELAYS = "performance.getEntriesByName('move').map((entry) => entry.duration)"


@contextmanager
def visitor(browser: Browser, url: str, delay_ms: int) -> Iterator[tuple[Page, list[int]]]:
    """A phone with an empty cache, and the sizes of the responses that it receives."""
    with browser.new_context(base_url=url, viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        sizes: list[int] = []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        network.send("Network.enable")
        speeds = {"downloadThroughput": BYTES_PER_SECOND, "uploadThroughput": BYTES_PER_SECOND}
        network.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": delay_ms, **speeds}
        )
        yield page, sizes


def playable_after(page: Page) -> float:
    BoardDriver(page).wait_for_turn()
    page.wait_for_load_state("networkidle")
    return float(page.evaluate(PLAYABLE_AT))


def straight_to_a_game(browser: Browser, url: str) -> tuple[float, int]:
    with visitor(browser, url, VISIT_DELAY_MS) as (page, sizes):
        page.goto("/play", wait_until="commit")
        return playable_after(page), sum(sizes)


def by_the_home_page(browser: Browser, url: str) -> tuple[float, float, int]:
    with visitor(browser, url, VISIT_DELAY_MS) as (page, sizes):
        page.goto("/")
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
        page.get_by_role("link", name="Play", exact=True).click()
        return loaded, playable_after(page), sum(sizes)


def move_delays(browser: Browser, url: str) -> list[float]:
    with visitor(browser, url, MOVE_DELAY_MS) as (page, _):
        page.goto("/play")
        board = BoardDriver(page)
        for _ in range(MOVES):
            board.tap("11-15")
            board.wait_for_turn()
            page.get_by_role("button", name="Undo").click()
        return list(page.evaluate(MOVE_DELAYS))


def print_first_visit(browser: Browser, url: str) -> None:
    direct = [straight_to_a_game(browser, url) for _ in range(VISITS)]
    via_home = [by_the_home_page(browser, url) for _ in range(VISITS)]
    delays = move_delays(browser, url)
    print(f"First visit at 10 Mbit/s and {VISIT_DELAY_MS} ms, median of {VISITS}, with headers:")
    playable, size = map(statistics.median, zip(*direct, strict=True))
    print(f"  /play:        {size / 1000:.0f} KB, playable in {playable:.0f} ms")
    loaded, playable, size = map(statistics.median, zip(*via_home, strict=True))
    print(
        f"  / then Play:  {size / 1000:.0f} KB, home loaded in {loaded:.0f} ms, "
        f"playable {playable:.0f} ms after Play"
    )
    print(
        f"Press to first moving frame, with {MOVE_DELAY_MS} ms of delay, {len(delays)} moves: "
        f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"
    )


def main() -> None:
    with temporary_server("--rate-scale", 1000) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.require(), args=FLAGS)
        print_first_visit(browser, server.url)
        print_growth(browser, server)


if __name__ == "__main__":
    main()
