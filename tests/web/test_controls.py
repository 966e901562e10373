"""Small screens, keys, sounds and the history."""

import pytest
from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED, NOTHING
from tests.web.visitor import ADA, BOB, CLAUDE, PHONE

SCREENS = [(360, 560), (320, 568), (568, 320), (844, 390), (1280, 720)]


def test_roll_and_bank_stay_put_and_in_reach(ada):
    def places():
        found = []
        for width, height in SCREENS:
            ada.page.set_viewport_size({"width": width, "height": height})
            ada.page.evaluate("scrollTo(0, 0)")
            ada.photograph(f"turn-{width}x{height}", full_page=False)
            hidden = ada.out_of_sight(".main-moves button, .tray button, .score, .risk")
            assert hidden == [], (width, height)
            found.append([it.bounding_box() for it in (ada.roll_button, ada.bank_button)])
        return found

    ada.sit_down(ADA, CLAUDE, CLAUDE, CLAUDE, rules={"target": 20_000})
    expect(ada.roll_button).to_be_enabled()
    first = places()
    for _ in range(4):
        ada.roll(GREED)
        ada.button("Keep all").click()
    ada.page.mouse.move(0, 0)
    assert places() == first


@pytest.mark.parametrize("others", [3, 7])
def test_a_phone_shows_names_whole(visit, others):
    ada = visit(viewport={"width": 360, "height": 560})
    ada.sit_down({"kind": "human", "name": "Alexandrina"}, *[CLAUDE] * others)
    ada.roll(MIXED)
    ada.photograph(f"names-{others + 1}", full_page=False)
    assert ada.page.locator(".name").first.evaluate("(it) => it.scrollWidth <= it.clientWidth")


def test_the_final_round_moves_no_button_cuts_no_name_and_says_what_is_needed(visit):
    ada = visit(viewport={"width": 1280, "height": 800})
    players = [{"kind": "human", "name": name} for name in ("Bartholomew", "Elizabeth-Alexandra")]
    ada.sit_down(*players, rules={"target": 1000, "minimum_bank": 500})
    ada.roll(GREED)
    before = ada.roll_button.bounding_box()
    ada.bank_all()
    expect(ada.banner).to_contain_text("Pass to Elizabeth-Alexandra")
    assert ada.roll_button.bounding_box() == before

    ada.page.set_viewport_size(PHONE)
    ada.photograph("final-round-names", full_page=False)
    expect(ada.page.locator(".final-round")).to_contain_text("1,000 (Bartholomew)")
    words = ada.page.locator(".banner strong, .final-round, .name, h1")
    assert words.evaluate_all("(all) => all.filter((it) => it.scrollWidth > it.clientWidth)") == []
    ada.roll(MIXED)
    ada.button("Keep all").click()
    expect(ada.prompt).to_have_text("Worth 150. You need 500 to bank: 350 more. 900 more to lead.")


def test_the_dice_hold_while_a_move_is_on_its_way(ada):
    held = []
    ada.sit_down(ADA, BOB)
    ada.roll(MIXED)
    ada.page.route("**/bank", lambda route: held.append(route))
    ada.bank_all()
    expect(ada.bank_button).to_have_attribute("aria-busy", "true")
    expect(ada.prompt).to_have_text("Waiting for the server…")
    expect(ada.page.get_by_role("button", pressed=True)).to_have_count(2)
    expect(ada.page.locator(".risk")).to_have_text("At risk 150")
    held[0].continue_()
    expect(ada.page.locator(".score").first).to_have_text("150")


def test_shortcuts_work_wherever_the_focus_is_and_on_any_layout(ada):
    page, pace = ada.page, ada.page.get_by_label("Pace of play")
    ada.sit_down(ADA, BOB)
    expect(ada.roll_button).to_be_enabled()
    ada.choose_next_roll(MIXED)
    pace.focus()
    page.keyboard.press("r")
    expect(ada.button("Keep all")).to_be_enabled()
    expect(pace).to_have_value("quick")
    page.mouse.click(1, 400)
    page.keyboard.press("1")
    expect(ada.bank_button).to_have_text("Bank 50")
    page.dispatch_event("body", "keydown", {"key": "\N{GREEK SMALL LETTER ALPHA}", "code": "KeyA"})
    expect(ada.bank_button).to_have_text("Bank 150")


def test_the_deciding_facts_are_given(ada):
    ada.sit_down(ADA, BOB, rules={"target": 1000})
    expect(ada.region("How to play")).to_be_visible()
    expect(ada.prompt).to_have_text("Roll the dice to begin. 1,000 to go.")
    for words in ("Banking starts the final round.", "50 more to lead."):
        ada.roll(GREED)
        ada.button("Keep all").click()
        expect(ada.prompt).to_have_text(f"Worth 1,000. {words}")
        ada.bank_button.click()
    ada.button("Go ahead").click()  # Bob is asked first, since a tie loses.
    expect(ada.banner).to_have_text(
        "Ada wins! A tie on 1,000 points goes to whoever got there first."
    )


def test_the_history_lies_under_the_table_and_goes_back_to_the_start(visit):
    ada = visit(viewport={"width": 360, "height": 560})
    game = ada.api.post("/v1/games", json={"players": [CLAUDE] * 4, "seed": "long"}).json()["game"]
    ada.api.get(f"/v1/games/{game['id']}?wait=30")
    ada.open(f"#game={game['id']}")
    ada.button("Show from the start").click()
    expect(ada.page.locator(".history li").last).to_have_text("A new game, to 5,000.")
    ada.sit_down(ADA, BOB)
    assert ada.region("So far").bounding_box()["y"] < 560


def test_sounds_have_a_switch(ada):
    ada.page.add_init_script(
        "window.notes = 0; OscillatorNode.prototype.start = () => notes++;"
        "OscillatorNode.prototype.stop = () => {}"
    )
    ada.sit_down(ADA, BOB)
    switch = ada.page.get_by_role("switch", name="Sounds")
    switch.uncheck()
    ada.roll(NOTHING)
    expect(ada.heading).to_have_text("Your turn, Bob")
    assert ada.page.evaluate("notes") == 0
    switch.check()
    ada.roll(MIXED)
    assert ada.page.evaluate("notes") > 0


def test_on_a_shared_device_resigning_asks_who(ada):
    ada.sit_down(ADA, BOB, CLAUDE)
    ada.resign("Bob")
    expect(ada.page.locator(".role")).to_have_text(["This device", "Resigned", "Optimal AI"])


def test_a_key_brings_the_table_into_view(visit):
    ada = visit(viewport={"width": 1366, "height": 650})
    ada.sit_down(ADA, CLAUDE, CLAUDE, CLAUDE)
    ada.page.get_by_role("switch", name="Coach").focus()
    ada.page.evaluate("scrollTo(0, 1000)")
    expect(ada.heading).not_to_be_in_viewport()
    ada.choose_next_roll(MIXED)
    ada.page.keyboard.press("r")
    ada.expect_dice(MIXED)
    assert ada.out_of_sight("h1, .tray button, .risk, .main-moves button") == []


def test_the_opening_score_is_named_before_the_first_roll(ada):
    ada.sit_down(ADA, BOB, rules={"opening_score": 500})
    expect(ada.prompt).to_have_text("Roll the dice to begin. You need 500 to open.")
