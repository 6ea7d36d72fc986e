"""Several players on one device, what outlives a wipe of storage, and reading aloud."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.game import SMALL
from tests.browser.storage.devices import (
    add_player,
    load_file,
    press,
    put_released_data,
    save_file,
    switch_to,
)
from tests.support.processes import wait_until

VOICES = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
    {name: "far", lang: "en-US", localService: false, default: true},
    {name: "near", lang: "en-GB", localService: true},
];
speechSynthesis.speak = (utterance) => spoken.push(utterance.voice.name);"""

STORED_FILES = """new Promise((resolve) => {
    indexedDB.open("kingme-files").onsuccess = ({target}) => {
        const keys = target.result.transaction("files").objectStore("files").getAllKeys();
        keys.onsuccess = () => resolve(keys.result);
    };
})"""


def expect_star(page, has_it):
    main = expect(page.locator("main"))
    (main.to_contain_text if has_it else main.not_to_contain_text)("1 of 4")


def test_a_sister_has_her_own_things_and_can_be_removed_and_brought_back(phone):
    put_released_data(phone)
    phone.goto("/")
    expect(phone.locator("#player-button")).to_have_count(0)
    first_tab = phone.context.new_page()
    first_tab.goto("/")

    add_player(phone, "<b>Bea</b>")
    expect_star(phone, False)
    expect(phone.locator("html")).to_have_attribute("data-theme", "coral")
    first_tab.reload()
    expect_star(first_tab, True)
    first_tab.close()

    phone.locator("#player-button").click()
    press(phone, "Change Player 1")
    press(phone, "Remove")
    press(phone, "Remove")
    phone.locator("#toasts").get_by_role("button", name="Undo").click()
    switch_to(phone, "Player 1")
    expect_star(phone, True)
    expect(phone.locator("html")).to_have_attribute("data-theme", "tournament")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_removed_players_things_are_erased_after_30_days_and_nobody_elses(page):
    def open_a_file():
        page.goto("/games")
        content = {"name": "a.pdn", "mimeType": "text/plain", "buffer": b"11-15 23-19 *"}
        page.locator("input[type=file]").first.set_input_files(content)
        expect(page.locator("main")).to_contain_text("a.pdn")

    def owners_of_files():
        return {"Bea" if "-player." in key else "first" for key in page.evaluate(STORED_FILES)}

    open_a_file()
    add_player(page, "Bea")
    open_a_file()
    wait_until(lambda: owners_of_files() == {"first", "Bea"})
    switch_to(page, "Player 1")
    page.locator("#player-button").click()
    press(page, "Change Bea")
    press(page, "Remove")
    press(page, "Remove")
    page.clock.set_fixed_time(datetime.now() + timedelta(days=31))
    with page.context.new_page() as closed_before_its_files_open:
        closed_before_its_files_open.add_init_script("indexedDB.open = () => ({})")
        closed_before_its_files_open.goto("/rules")
    page.goto("/")
    wait_until(lambda: owners_of_files() == {"first"})
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "-player." in key]


def test_a_file_of_one_player_leaves_the_others_and_a_file_of_all_brings_all(phone, new_page):
    put_released_data(phone)
    phone.goto("/")
    add_player(phone, "Bea")
    only_bea, everyone = save_file(phone, "Only Bea"), save_file(phone, "Everyone")
    load_file(phone, only_bea)
    switch_to(phone, "Player 1")
    expect_star(phone, True)

    other = new_page(viewport=SMALL)
    other.goto("/")
    load_file(other, everyone)
    expect_star(other, True)
    switch_to(other, "Bea")
    expect_star(other, False)


@pytest.mark.needs_server
def test_players_and_stars_come_back_after_the_browser_wipes_storage(phone):
    put_released_data(phone)
    phone.goto("/")
    add_player(phone, "Bea")
    phone.wait_for_function(
        """() => {
            const {first, shared} = JSON.parse(localStorage["kingme-keepsakes"]);
            return first.sentAt && first.texts["kingme.records"]
                && shared.sentAt && shared.texts["kingme-shared.players"];
        }"""
    )
    assert phone.evaluate("document.cookie") == ""
    phone.evaluate("localStorage.clear(); sessionStorage.clear()")
    phone.goto("/")
    expect_star(phone, True)
    switch_to(phone, "Bea")


def test_only_a_voice_on_the_device_reads_aloud(phone):
    phone.add_init_script(VOICES)
    phone.goto("/")
    phone.get_by_role("button", name="Settings").click()
    phone.get_by_label("Read aloud").check()
    phone.wait_for_function("() => spoken.length > 0")
    assert set(phone.evaluate("spoken")) == {"near"}
