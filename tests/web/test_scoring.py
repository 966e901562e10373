"""Presets, pips, and a family's own scoring table."""

import base64
import json
import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED
from tests.web.visitor import ADA, BOB

MARKUP = "<img src=x onerror=alert(1)> & Co"
PAIRS = "r r e_blue e_blue dollar dollar"


def entry(visitor, name):
    return visitor.page.get_by_role("spinbutton", name=name, exact=True)


def edit(visitor, name):
    visitor.button("Edit the scoring").click()
    visitor.page.get_by_label("Name of the table").fill(name)


def expect_only_pips(visitor):
    expect(visitor.page.locator(".die[data-pips]").first).to_be_attached()
    expect(visitor.page.locator(".die:not([data-pips])")).to_have_count(0)


def test_a_preset_sets_the_rules_and_is_remembered(ada):
    ada.open()
    expect(ada.region("Scoring")).to_contain_text("$GREED")
    ada.page.get_by_label("Play by").select_option("Farkle")
    expect(ada.region("Scoring")).to_contain_text("Three 1s")
    expect(ada.region("How to play")).to_contain_text("Straight (1,500), Three pairs (750)")
    ada.page.reload()
    ada.start_game()
    assert ada.game()["rules"] == ada.api.get("/v1/rules").json()["presets"][1]["rules"]


def test_farkle_has_pips_and_named_combinations_from_the_roll_to_the_replay(ada, axe):
    ada.sit_down(ADA, BOB, rules={"preset": "farkle"})
    ada.roll(GREED)
    for die, number in zip(ada.dice.all(), "654321", strict=True):
        expect(die).to_have_accessible_name(number)
    ada.button("Hint").click()
    expect(ada.prompt).to_contain_text("Straight: 1,500.")
    expect(ada.page.locator(".hint")).to_contain_text("Keep 1 2 3 4 5 6 and")
    expect_only_pips(ada)
    ada.inspect("farkle", axe)
    ada.roll(PAIRS)
    ada.bank_all()
    expect(ada.region("So far")).to_contain_text("Ada keeps 4 4 2 2 6 6 for 750: Three pairs.")
    expect(ada.page.locator("#announcer")).to_contain_text("Ada rolls 6 5 4 3 2 1")
    ada.roll("d d d g r e_blue")
    ada.dice.nth(3).click()
    ada.roll("r r e_blue e_blue dollar")
    expect(ada.heading).to_contain_text("Ada")
    ada.move_elsewhere(1, "resign")
    straight = f"#replay={ada.game_id}&at={ada.events('dice_set_aside')[0]['version']}"
    ada.page.get_by_role("link", name="Study the game").click()
    ada.page.get_by_label("Whose mistakes").select_option("Bob")
    ada.button("Next mistake").click()
    expect(ada.page.locator(".comparison")).to_contain_text(re.compile("Keeps *5 *1 1 1 5.*Farkle"))
    expect_only_pips(ada)

    ada.open(straight)
    expect(ada.prompt).to_contain_text("for 1,500: Straight.")
    expect_only_pips(ada)


def test_a_guest_sees_the_scoring_beside_join(ada):
    wanted = {"players": [BOB, {"kind": "open"}], "rules": {"preset": "farkle"}}
    made = ada.api.post("/v1/games", json=wanted).json()
    ada.open(f"#game={made['game']['id']}&invite={made['invite']}")
    form = ada.page.get_by_role("form", name="Take a seat")
    expect(form).to_contain_text("To 10,000 · Farkle scoring · Opening score: 500")
    form.get_by_text("What scores here").click()
    expect(form.get_by_role("row", name="Three pairs")).to_contain_text("750")


def test_a_wrong_entry_has_the_reason_beside_it(ada, axe):
    ada.excuse("422")
    ada.open()
    edit(ada, "Farkle")
    ada.page.get_by_text("Three to six matching dice").click()
    ada.page.get_by_text("Straights, pairs and other combinations").click()
    for name, typed, reason in [
        ("Three D", "325", "Must be .* 50"),
        ("Two trios", "", "Type a whole number"),
    ]:
        before = entry(ada, name).input_value()
        entry(ada, name).fill(typed)
        ada.button("Keep this table").click()
        expect(entry(ada, name)).to_have_accessible_description(re.compile(f"^{name}: {reason}"))
        expect(entry(ada, name)).to_be_focused()
        entry(ada, name).fill(before)
        expect(ada.page.locator(".field-error")).to_have_count(0)
    ada.button("Keep this table").click()
    expect(ada.page.locator(".field-error")).to_contain_text("Another table has this name")
    ada.inspect("scoring-editor", axe)


def test_a_table_is_kept_shared_played_and_forgotten(visit):
    ada, bob = visit(), visit(plain_http=True)
    ada.open()
    edit(ada, MARKUP)
    ada.page.get_by_role("switch", name="Ordinary dice").check()
    ada.page.get_by_text("Three to six matching dice").click()
    ada.page.get_by_text("Straights, pairs and other combinations").click()
    entry(ada, "Six 1s").fill("10000")
    entry(ada, "Three pairs").fill("1500")
    ada.button("Share by link").click()
    link = ada.link("Link to this table")
    ada.button("Keep this table").click()
    expect(ada.page.get_by_label("Play by")).to_have_value(MARKUP)
    ada.page.reload()
    expect(ada.region("How to play")).to_contain_text("Three pairs (1,500)")

    bob.open(link[link.index("#") :])
    expect(bob.page.get_by_label("Name of the table")).to_have_value(MARKUP)
    bob.button("Keep this table").click()
    bob.start_game()
    rules = bob.game()["rules"]
    assert rules["pips"]
    assert (rules["scoring"]["three_pairs"], rules["scoring"]["alike"]["d"][3]) == (1500, 10000)

    ada.page.on("dialog", lambda dialog: dialog.accept())
    ada.button("Edit the scoring").click()
    ada.button("Forget this table").click()
    expect(ada.page.get_by_label("Play by").get_by_role("option")).to_have_text(
        ["Greed", "Farkle", "Farkle flat", "Farkle doubling"]
    )


def test_a_damaged_link_is_called_that(ada):
    ada.excuse("422")
    farkle = ada.api.get("/v1/rules").json()["presets"][1]["rules"]
    whole, *wrong = (
        base64.b64encode(json.dumps(rules).encode()).decode()
        for rules in (farkle, {**farkle, "target": 7}, None)
    )
    for damaged in (whole[:-20], "%25", *wrong):
        ada.open(f"#table=Ours&rules={damaged}")
        expect(ada.notice).to_contain_text("This link to a scoring table is damaged")
        expect(ada.button("Start game")).to_be_visible()
        ada.button("Dismiss").click()


def test_the_record_keeps_each_kind_of_scoring_apart(ada):
    key = ada.give_account("Ada")
    farkle = ada.api.get("/v1/rules").json()["presets"][1]["rules"]
    own = {"scoring": {**farkle["scoring"], "two_trios": 2500}}
    for rules, level in [(farkle, "easy"), (own, "normal")]:
        wanted = {"players": [ADA, {"kind": "ai", "level": level}], "rules": rules}
        game = ada.api.post("/v1/games", json=wanted, headers=key).json()["game"]
        ada.api.post(f"/v1/games/{game['id']}/resign", json={}, headers=key).raise_for_status()
    ada.page.reload()
    for family, rival in [("Farkle", "Easy AI"), ("Other scoring", "Normal AI")]:
        rivals = ada.page.get_by_role("list", name=family).locator("summary")
        expect(rivals).to_contain_text([f"You 0, {rival} 1"])
    expect(ada.page.get_by_role("list", name="Players")).to_be_hidden()
    ada.photograph("record")
    ada.button("Challenge Easy AI to Farkle").click()
    expect(ada.region("Table")).to_be_visible()
    assert ada.game()["rules"] == farkle


def test_typed_scores_stay_when_the_editor_starts_from_another_table(ada):
    ada.open()
    edit(ada, "Ours")
    ada.page.get_by_text("Straights, pairs and other combinations").click()
    entry(ada, "Two trios").fill("2000")
    ada.page.get_by_label("Start from").select_option("Farkle")
    expect(entry(ada, "Three pairs")).to_have_value("750")
    expect(entry(ada, "Two trios")).to_have_value("2000")
    ada.button("Drop changes").click()
    expect(entry(ada, "Two trios")).to_have_value("0")
