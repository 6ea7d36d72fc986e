"""Games against the computer."""

import pytest
from playwright.sync_api import expect

from kingme import Board
from tests.browser.game import SMALL, GamePage, hold_requests
from tests.support.positions import played
from tests.support.processes import wait_until

START = Board().fen()


def test_play_starts_a_first_game_with_one_tap(game, page):
    page.goto("/")
    page.get_by_role("link", name="Play", exact=True).click()
    game.board.expect_fen(START)
    game.board.tap("11-15")
    game.board.wait_for_turn()
    assert len(game.stored("solo")["moves"]) == 2
    game.board.expect_fen(game.replayed().fen())


@pytest.mark.parametrize("gesture", ["tap", "drag", "type"])
@pytest.mark.parametrize(("size", "label"), [(8, "Classic"), (6, "Quick")])
def test_a_whole_game_is_played_and_counted(game, new_page, gesture, size, label):
    if gesture == "tap":
        game = GamePage(new_page(viewport=SMALL, has_touch=True))
    game.open().start(label)
    board = game.play_out(gesture)
    title, column = {
        "1-0": ("You win!", "wins"),
        "0-1": ("Rookie Robo wins", "losses"),
        "1/2-1/2": ("It's a draw", "draws"),
    }[board.outcome().result]
    game.board.expect_fen(board.fen())
    expect(game.result).to_contain_text(title)
    tally = {"wins": 0, "draws": 0, "losses": 0} | {column: 1}
    assert game.stored("records") == {f"robo-{size}": tally}


def test_undo_takes_back_a_move_and_its_reply_even_after_a_reload(game, page):
    game.open().board.tap("11-15")
    game.board.wait_for_turn()
    fen = game.board.fen
    page.reload()
    game.board.expect_fen(fen)
    game.button("Undo").click()
    game.board.expect_fen(START)
    game.board.wait_for_turn()
    expect(game.button("Undo")).to_be_disabled()


@pytest.mark.needs_server
def test_undo_while_the_computer_thinks_hangs_up_on_it(game, page):
    hold_requests(page, "/api/reply")
    game.open().board.tap("11-15")
    expect(game.status).to_contain_text("Rookie Robo is thinking")
    with page.expect_event("requestfailed"):
        game.button("Undo").click()
    game.board.expect_fen(START)


def test_there_are_three_hints_and_none_comes_back(game, page):
    game.open(fen="B:W29:B1,2,3", opponent="easy")
    for left in (2, 1, 0):
        game.button("Hint").click()
        expect(game.button(f"Hint, {left} left")).to_be_visible()
        game.board.tap(page.locator(".arrow").get_attribute("data-path").replace(" ", "-"))
        game.board.wait_for_turn()
    for _ in range(2):
        game.button("Undo").click()
        page.reload()
        game.board.wait_for_turn()
        expect(page.locator(".arrow")).to_have_count(1)
        expect(game.status).to_contain_text("Follow the gold arrow")
    expect(game.button("Hint, 0 left")).to_be_disabled()


def test_a_speech_bubble_leaves_the_longest_name_in_sight(game, page):
    game.open(opponent="owl")
    page.locator("#speech").evaluate("bubble => { bubble.textContent = 'Long line. '.repeat(4) }")
    name = page.locator(".game-top .player-name").bounding_box()
    assert name["x"] + name["width"] < page.locator("#speech").bounding_box()["x"]


def test_a_game_with_no_moves_offers_no_review(game, page):
    game.open().resign()
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(game.result).to_be_hidden()
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    expect(page.locator("checkers-board :focus")).to_have_count(1)


def test_a_game_counts_once_by_its_first_finish(game):
    game.open().board.tap("11-15")
    game.resign()
    expect(game.result).to_contain_text("You resigned.")
    game.button("Undo").click()
    expect(game.result).to_be_hidden()
    game.resign()
    assert game.stored("records") == {"robo-8": {"wins": 0, "draws": 0, "losses": 1}}
    assert len(game.stored("archive")) == 1
    review = game.result.get_by_role("link", name="Review").get_attribute("href")
    assert review.replace("/#", "#").startswith("/review#size=8&moves=11-15")
    assert review.endswith("&black=You&white=Rookie+Robo&result=0-1&side=black")


@pytest.mark.parametrize(
    ("opponent", "size", "winner", "earned"),
    [("cat", 6, "black", 1), ("owl", 8, None, 1), ("owl", 6, None, 0), ("hard", 8, "black", 0)],
)
def test_a_win_over_a_character_or_a_full_draw_with_owl_earns_a_star(
    game, page, opponent, size, winner, earned
):
    ending = {"winner": winner, "reason": "resignation" if winner else "agreement"}
    game.open()
    game.store("solo-choices", game.stored("solo-choices") | {"size": size})
    game.store("solo", game.stored("solo") | {"opponent": opponent, "size": size, "ending": ending})
    page.reload()
    expect(game.result).to_be_visible()
    expect(page.get_by_text("You earned a star!")).to_be_visible(visible=bool(earned))
    page.goto("/")
    expect(page.locator("#ladder-note")).to_contain_text(f"{earned} of 4 on the {size}")


def test_a_set_up_position_counts_for_nothing_and_can_be_undone_after_its_end(game):
    game.open(fen="B:W15:B11", opponent="fox").board.tap("11x18")
    expect(game.result).to_contain_text("Sly Fox has no pieces left.")
    assert game.stored("records") is None
    game.button("Undo").click()
    game.board.expect_fen("B:W15:B11")


def test_the_computer_declines_a_draw_at_the_start_and_takes_one_when_lost(game):
    game.open(opponent="medium").button("Draw").click()
    expect(game.status).to_contain_text("Medium wants to play on")
    game.open(fen="B:W29:BK1,K2,K3,K4,K10", opponent="medium").button("Draw").click()
    expect(game.page.get_by_role("dialog")).to_contain_text("But you are winning!")
    game.answer("Keep playing")
    assert game.stored("solo")["ending"] is None
    game.button("Draw").click()
    game.answer("Take the draw")
    expect(game.result).to_contain_text("Both sides agreed to a draw.")


def test_the_first_move_goes_by_turns(game):
    game.open().start("Clever Cat")
    expect(game.board.element).to_have_attribute("data-orientation", "black")
    game.board.tap("11-15")
    game.resign()
    game.button("Play again").click()
    expect(game.board.element).to_have_attribute("data-orientation", "white")
    game.board.wait_for_turn()
    assert len(game.stored("solo")["moves"]) == 1


def test_a_double_tap_on_new_does_not_start_a_game(game):
    before = game.open().stored("solo")["id"]
    game.button("New game").click()
    start = game.setup.get_by_role("button", name="Start").bounding_box()
    game.page.mouse.move(start["x"] + 20, start["y"] + 20)
    game.page.mouse.down(click_count=2)
    game.page.mouse.up(click_count=2)
    expect(game.setup).to_be_visible()
    assert game.stored("solo")["id"] == before


@pytest.mark.needs_server
def test_a_chosen_ballot_is_played_and_cannot_be_undone(game, page):
    ballot = page.request.get("/api/starts").json()["ballots"][40]
    game.open().button("New game").click()
    page.get_by_text("More choices").click()
    page.get_by_role("radio", name="ballot").check()
    page.get_by_label("Opening").select_option(str(ballot["number"]))
    game.start("Second")
    expect(game.board.element).to_have_attribute("data-orientation", "white")
    game.board.wait_for_turn()
    assert game.stored("solo")["moves"] == ballot["moves"]
    expect(game.button("Undo")).to_be_disabled()


def test_a_head_start_takes_men_from_the_computer_and_counts_for_nothing(game, page):
    game.open().start("Head start", "3")
    expect(page.locator(".piece .disc.white")).to_have_count(9)
    expect(page.locator(".piece .disc.black")).to_have_count(12)
    game.resign()
    assert game.stored("records") is None


def test_a_bad_position_in_the_address_is_explained_and_loses_nothing(game, page):
    game.open().board.tap("11-15")
    game.board.wait_for_turn()
    fen = game.board.fen
    game.open(fen="B:W21:B32")
    expect(page.locator("#toasts")).to_contain_text("cannot be played. Coral has a man on its")
    game.board.expect_fen(fen)
    page.goto("/play?fen=B:W29:B1")
    game.answer("Keep my game")
    game.board.expect_fen(fen)


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.needs_server
def test_a_busy_server_is_asked_again(game, page, status):
    held = hold_requests(page, "/api/reply")
    game.open().board.tap("11-15")
    wait_until(lambda: page.title() and held)
    held[0].fulfill(status=status, headers={"Retry-After": "1"}, json={"message": "Busy."})
    expect(page.locator("#trouble")).to_contain_text("The server is busy.")
    wait_until(lambda: page.title() and held[1:])
    held[1].continue_()
    game.board.wait_for_turn()
    expect(page.locator("#trouble")).to_be_empty()


@pytest.mark.needs_server
def test_a_game_outlasts_a_server_restart(new_page, start_server):
    server = start_server()
    game = GamePage(new_page(viewport=SMALL, base_url=f"http://kingme.test:{server.port}")).open()
    server.kill()
    game.board.tap("11-15")
    expect(game.page.locator("#trouble")).to_contain_text("Cannot reach the server.")
    server.start()
    game.board.wait_for_turn()
    assert game.stored("solo")["moves"][0] == "11-15"
    expect(game.page.locator("#trouble")).to_be_empty()


def test_a_win_after_an_undone_loss_is_kept_and_the_card_says_what_counted(game, page):
    game.open().board.tap("11-15")
    game.resign()
    game.button("Undo").click()
    won = {"winner": "black", "reason": "resignation"}
    game.store("solo", game.stored("solo") | {"ending": won})
    page.reload()
    expect(game.result).to_contain_text("first ending counted: a loss, before Undo. No star")
    wait_until(lambda: game.stored("archive")[0]["result"] != "0-1")
    assert [kept["result"] for kept in game.stored("archive")] == ["1-0"]
    assert game.stored("records") == {"robo-8": {"wins": 0, "draws": 0, "losses": 1}}


def test_a_double_click_on_undo_takes_back_one_move(game):
    game.open_for_two().board.tap("11-15")
    game.board.tap("23-19")
    game.button("Undo").dblclick()
    assert game.stored("local")["moves"] == ["11-15"]


def test_a_stars_link_starts_a_game_that_can_earn_it(game, page):
    game.open().button("New game").click()
    page.get_by_text("More choices").click()
    page.get_by_role("radio", name="Head start").check()
    start = game.setup.get_by_role("button", name="Start")
    men = page.get_by_role("group", name="How many").bounding_box()
    assert men["y"] + men["height"] <= start.bounding_box()["y"]
    start.click()
    expect(page.locator(".piece")).to_have_count(23)
    page.goto("/")
    page.get_by_role("group", name="Quick").get_by_role("link", name="Rookie Robo").click()
    game.board.expect_fen(Board(size=6).fen())
    assert game.stored("solo")["fen"] is None


@pytest.mark.parametrize("path", ["/api/reply", "/api/hint"])
@pytest.mark.needs_server
def test_a_late_answer_leaves_alone_a_game_that_was_stored_meanwhile(game, page, path):
    held = hold_requests(page, path)
    game.open()
    game.board.tap("11-15") if path == "/api/reply" else game.button("Hint").click()
    wait_until(lambda: page.title() and held)
    # A tab gets no event for its own writes, so this one is as if the event were still on its way.
    other = game.stored("solo") | {"id": "other", "moves": ["9-13", "22-18"]}
    game.store("solo", other)
    held[0].continue_()
    game.board.expect_fen(played("9-13 22-18").fen())
    assert game.stored("solo") == other
