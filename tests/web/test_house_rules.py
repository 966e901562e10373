"""Carry-over, the penalty, forced rolls, straights and a game with no final round."""

# ruff: noqa: RUF001 (the screens use typographic apostrophes)

import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED
from tests.web.visitor import ADA, BOB, PHONE

FAMILY_RULES = {
    "roll_hot_dice": True,
    "first_to_target": True,
    "greed_out_penalty": 500,
    "carry_over": True,
}


def test_the_editor_starts_from_a_preset_and_its_link_holds_every_rule(visit, axe):
    ada, bob = visit(viewport=PHONE), visit()
    page = ada.page
    ada.open()
    ada.button("Edit the scoring").click()
    page.get_by_label("Name of the table").fill("Ours")
    page.get_by_role("spinbutton", name="Target").fill("4000")
    page.get_by_label("Start from").select_option("Farkle flat")
    expect(page.get_by_role("spinbutton", name="Opening score")).to_have_value("500")
    expect(page.get_by_role("spinbutton")).to_have_count(2)
    ada.photograph("editor-short", full_page=False)
    editor = page.get_by_role("form", name="Scoring table")
    for section in editor.locator("summary").all():
        section.click()
    editor.get_by_label("Three 1s").fill("1000")
    editor.get_by_label("Low straight").fill("500")
    editor.get_by_label("Greed out penalty").fill("500")
    for rule in ("Must roll hot dice", "No final round", "Carry-over"):
        editor.get_by_role("switch", name=rule).check()
    ada.button("Share by link").click()
    expect(editor.get_by_label("Four 1s")).to_have_value("1100")
    ada.inspect("editor-open", axe)

    bob.page.goto(ada.link("Link to this table"))
    for words in ("Low straight (500)", "must roll six", "also costs 500", "carry over", "at once"):
        expect(bob.region("How to play")).to_contain_text(words)
    bob.button("Keep this table").click()
    bob.start_game()
    rules = bob.game()["rules"]
    assert rules.items() >= {**FAMILY_RULES, "target": 4000}.items()
    assert (rules["scoring"]["low_straight"], rules["scoring"]["two_trios"]) == (500, 2500)


def test_a_carry_over_is_offered_hinted_and_reviewed(ada):
    ada.sit_down(ADA, BOB, rules={"carry_over": True})
    ada.roll(GREED)
    ada.bank_all()
    expect(ada.prompt).to_contain_text("carry over: roll 6 dice with the last turn’s 1,000 at risk")
    ada.button("Hint").click()
    expect(ada.page.locator(".hint li").first).to_contain_text("Carry over")
    ada.page.set_viewport_size(PHONE)
    ada.photograph("carry-over", full_page=False)
    ada.roll(MIXED)
    ada.bank_all()
    expect(ada.button("Carry over 150")).to_be_enabled()
    ada.choose_next_roll("d r r e_blue")
    ada.button("Carry over 150").click()
    ada.button("Keep all").click()
    expect(ada.bank_button).to_have_text("Bank 250")
    expect(ada.region("So far")).to_contain_text("Ada carries over 150 and 4 dice.")
    ada.move_elsewhere(1, "resign")
    ada.page.get_by_role("link", name="Study the game").click()
    ada.page.locator(".decisions button", has_text="passing up a good carry-over").click()
    expect(ada.page.locator(".comparison")).to_contain_text(re.compile("Rolls *Carries over"))


def test_each_rule_is_explained_when_it_bites(visit):
    ada = visit(viewport=PHONE)
    rules = {**FAMILY_RULES, "pips": True, "scoring": {"low_straight": 500}}
    ada.sit_down(ADA, BOB, real_dice=True, rules=rules, start={"scores": [0, 800], "seat": 0})
    ada.enter("1 2 3 4 5 3")
    ada.button("Keep all").click()
    expect(ada.prompt).to_contain_text("Low straight: 500.")
    ada.button("Roll 1 die").click()
    ada.enter("5")
    ada.button("Keep all").click()
    expect(ada.prompt).to_have_text("Worth 50. All six scored, so you must roll again.")
    expect(ada.bank_button).to_be_disabled()
    ada.roll_button.click()
    ada.enter("2 2 2 1 3 4")
    ada.bank_all()

    carry = ada.button("Carry over 950")
    carry.click()
    ada.photograph("real-carry-over", full_page=False)
    ada.enter("2 3")
    ada.undo_button.filter(has_text="Undo Bob’s roll").click()
    expect(carry).to_have_attribute("aria-pressed", "true")
    ada.enter("4 6")
    ada.record("Ada", "100")
    ada.button("Greed out").click()
    ada.record("Ada", "100")
    expect(ada.prompt).to_contain_text("Two greed outs in a row. A third costs 500.")
    ada.photograph("real-penalty", full_page=False)
    ada.button("Greed out").click()
    expect(ada.region("So far")).to_contain_text("Bob pays 500 for three greed outs in a row")
    expect(ada.region("Score sheet")).to_contain_text("−500 penalty, total 300")

    ada.record("Ada", "4000")
    ada.button("End the game").click()
    expect(ada.banner).to_have_text("Ada wins! First to the target, with 5,150 points.")
