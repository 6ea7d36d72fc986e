"""Each way that a connection ends, and the game going on afterwards."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.rooms.friends import (
    create_room,
    expect_moves,
    expect_status,
    join,
    press,
    start_game,
    tap,
)


def test_a_closed_tab_is_reported_and_the_home_page_leads_back(host, guest):
    start_game(host, guest)
    tap(host, "11-15")
    again = guest.context.new_page()
    guest.close()
    expect_status(host, "Ben is away")
    again.goto("/")
    again.get_by_role("link", name="Game with Ann Your turn!").click()
    tap(again, "22-18")
    expect_moves([host], "11-15 22-18")
    expect(host.locator(".game-status")).not_to_contain_text("away")


def test_a_reload_keeps_the_seat_and_the_moves(host, guest):
    start_game(host, guest)
    tap(host, "11-15")
    tap(guest, "22-18")
    host.reload()
    tap(host, "15x22")
    expect_moves([guest], "11-15 22-18 15x22")
    press(host, "Moves")
    press(host, "Previous move")
    expect_moves([host], "11-15 22-18")


def test_both_ends_notice_a_silent_drop(host, guest, line):
    start_game(host, guest, guests_site=line.url)
    line.swallowing = {"up", "down"}
    tap(host, "11-15")
    expect_status(host, "Ben is away")
    expect(guest.locator("#trouble")).to_contain_text("Reconnecting")
    line.cut()
    tap(guest, "22-18")
    expect_moves([host, guest], "11-15 22-18")
    expect(guest.locator("#trouble")).to_be_empty()


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the move is lost", "its answer is lost"])
def test_a_move_in_flight_during_a_drop_is_played_once(host, guest, line, lost):
    start_game(host, guest, guests_site=line.url)
    tap(host, "11-15")
    expect_moves([guest], "11-15")
    line.swallowing = {lost}
    tap(guest, "22-18")
    expect_moves([guest], "11-15 22-18")
    assert line.swallowed.wait(30)
    line.cut()
    tap(host, "15x22")
    expect_moves([host, guest], "11-15 22-18 15x22")


def test_two_tabs_share_one_seat(host, guest):
    path = start_game(host, guest)
    second_tab = host.context.new_page()
    second_tab.goto(path)
    tap(second_tab, "11-15")
    expect_moves([host, guest], "11-15")
    second_tab.close()
    tap(guest, "22-18")
    tap(host, "15x22")
    expect_moves([guest], "11-15 22-18 15x22")
    expect(guest.locator(".game-status")).not_to_contain_text("away")


def test_of_two_guests_who_join_at_once_one_plays_and_one_watches(host, guest, new_page):
    path, rivals, held = create_room(host), [guest, new_page()], []
    for page, name in zip(rivals, ("Ben", "Cy"), strict=True):
        page.route("**/join", lambda route: held.append(route))
        with page.expect_request("**/join"):
            join(page, path, name)
    while len(held) < 2:
        host.evaluate("0")  # Playwright calls the handlers only while it is waiting.
    for route in held:
        route.continue_()
    press(host, "Start the game")
    expect(host.locator(".game-top .player-name")).not_to_be_empty()
    seated = host.locator(".game-top .player-name").inner_text()
    player, watcher = rivals if seated == "Ben" else reversed(rivals)
    expect_status(watcher, "You are watching")
    tap(host, "11-15")
    tap(player, "22-18")
    expect_moves([host, watcher], "11-15 22-18")


def test_a_guest_can_join_while_the_host_is_away(host, guest):
    path = create_room(host)
    host.goto("about:blank")
    join(guest, path)
    expect(guest.locator("#host-seat")).to_contain_text("Away")
    host.go_back()
    expect(host.get_by_role("heading", name="Ben has joined!")).to_be_visible()
    expect(guest.locator("#host-seat")).to_contain_text("Here")


def test_both_pages_carry_on_after_the_server_is_killed(host, guest, start_server):
    server = start_server()
    start_game(host, guest, site=server.url)
    tap(host, "11-15")
    expect_moves([guest], "11-15")
    server.kill()
    expect(host.locator("#trouble")).to_contain_text("Reconnecting")
    tap(guest, "22-18")
    server.start()
    tap(host, "15x22")
    expect_moves([host, guest], "11-15 22-18 15x22")


def test_a_game_with_a_clock_can_be_claimed_from_a_player_who_has_left(host, guest, server):
    path = create_room(host)
    join(guest, path)
    host.get_by_text("Clock and start").click()
    host.get_by_label("5+3").check()
    press(host, "Start the game")
    tap(host, "11-15")
    guest.close()
    expect_status(host, "After a minute you may claim")
    with closing(sqlite3.connect(server.data_dir / "rooms.db")) as database, database:
        a_minute_ago = "json_set(CAST(data AS TEXT), '$.away_since', -60)"
        database.execute(f"UPDATE rooms SET data = {a_minute_ago} WHERE code = ?", [path[3:]])
    host.reload()
    press(host, "Claim")
    press(host, "Claim the win")
    expect(host.locator("#result")).to_contain_text("Ben left the game")
