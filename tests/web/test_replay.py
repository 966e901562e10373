"""The replay's controls, its address and its warnings."""

import json
import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED, nonce_for
from tests.web.visitor import ADA, BOB, DESKTOP, PHONE, PHONE_ON_ITS_SIDE


def test_the_controls_never_move_and_each_step_has_the_right_heading(visit):
    ada = visit(viewport=DESKTOP)
    page, slider = ada.page, ada.page.get_by_role("slider")
    ada.sit_down(ADA, BOB | {"name": "Bartholomew Maximilian Wolfeschlegel III"})
    ada.roll(GREED)
    ada.button("Keep all").click()
    ada.roll(MIXED)
    ada.bank_all()
    expect(ada.banner).to_contain_text("BANKED")
    ada.move_elsewhere(1, "resign")
    page.get_by_role("link", name="Watch replay").click()

    hot_steps = set()
    for size in (DESKTOP, {"width": 900, "height": 1000}, PHONE):
        page.set_viewport_size(size)
        slider.fill("1")
        box = ada.button("Next").bounding_box()
        for step in range(2, int(slider.get_attribute("max")) + 1):
            page.mouse.click(box["x"] + 20, box["y"] + 20)
            assert slider.input_value() == str(step)
            if "HOT ROLL" in ada.banner.text_content():
                hot_steps.add(step)
    assert hot_steps == {6}
    slider.fill("1")
    expect(ada.heading).to_have_text("Ready to roll")


def test_keys_work_after_copying_and_a_late_timer_does_not_undo_leaving(ada):
    page = ada.page
    ada.finish_short_game()
    page.get_by_role("link", name="Watch replay").click()
    ada.button("Copy link: This moment").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("textbox", name="This moment").click()
    page.keyboard.press("ArrowRight")
    assert page.get_by_role("slider").input_value() == "3"

    # On a slow device, a timer can run after a link is followed and before the page hears of it.
    page.evaluate(
        """() => {
          const [timers, real] = [[], setTimeout];
          window.setTimeout = (run) => timers.push(run);
          document.querySelector(".steps .gold").click();
          window.setTimeout = real;
          document.querySelector("nav a").click();
          timers[0]();
        }"""
    )
    assert page.url == f"{ada.url}/#new"
    expect(ada.button("Start game")).to_be_visible()


def test_back_returns_to_the_log_that_was_open_or_says_that_it_is_gone(ada):
    page, names = ada.page, ada.page.locator(".name")
    ada.finish_short_game()
    log = json.dumps(ada.game("/log"))
    for name in ("Ann", "Bea"):
        ada.open_log(log.replace("Ada", name).encode())
        expect(names.first).to_have_text(name)
    page.go_back()
    page.go_back()
    expect(names.first).to_have_text("Ann")
    page.reload()
    expect(page.get_by_text("no longer open")).to_be_visible()


def test_a_warning_comes_first_and_stays_in_view(ada, visit, axe):
    ada.finish_short_game()
    expect(ada.dice_check).to_contain_text(re.compile("^This game.s creator could choose the dice"))
    expect(ada.dice_check).not_to_have_attribute("data-result", "verified")
    rolled = json.dumps(ada.game("/log"))
    ada.sit_down(ADA, BOB, real_dice=True)
    ada.move_elsewhere(0, "resign")
    expect(ada.banner).to_contain_text("Bob wins!")

    stranger = visit()
    for log in (rolled, json.dumps(ada.game("/log"))):
        swapped = re.sub("Ada|Bob", lambda name: "Bob" if name[0] == "Ada" else "Ada", log)
        for reader, words in [(ada, "This log is NOT"), (stranger, "The names and the result")]:
            reader.open_log(swapped.encode())
            expect(reader.dice_check).to_contain_text(re.compile(f"^{words}"))
            expect(reader.page.locator(".replay > .warning")).to_contain_text(words)
    for size in (PHONE, PHONE_ON_ITS_SIDE):
        stranger.page.set_viewport_size(size)
        stranger.page.evaluate("scrollTo(0, 0)")
        stranger.button("Next").click()
        assert stranger.out_of_sight(".replay > .warning, .tray, .steps > *") == []
        stranger.page.evaluate("scrollTo(0, 400)")
        assert stranger.out_of_sight(".replay > .warning") == []
    stranger.inspect("warning", axe)


def test_a_carried_over_roll_passes_the_dice_check(ada):
    ada.sit_down(ADA, BOB, rules={"carry_over": True})
    ada.move_elsewhere(0, "roll", nonce=nonce_for(0, MIXED))
    ada.move_elsewhere(0, "bank", set_aside=[2])
    ada.move_elsewhere(1, "roll", carry_over=True)
    ada.move_elsewhere(1, "resign")
    assert "All 2 rolls match" in ada.dice_check.inner_text()
