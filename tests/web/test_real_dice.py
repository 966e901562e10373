"""Keeping score for a table with real dice."""

# ruff: noqa: RUF001 (the screens use typographic apostrophes)

from playwright.sync_api import expect

from tests.web.visitor import ADA, BOB, CLAUDE, PHONE, PHONE_ON_ITS_SIDE

LAPTOP = {"width": 1280, "height": 800}
CY = {"kind": "human", "name": "Cy"}


def look(visitor, state, footer=".risk"):
    """Check that everything needed for a turn is in sight, with the phone held either way."""
    for size in (PHONE_ON_ITS_SIDE, LAPTOP, PHONE):
        visitor.page.set_viewport_size(size)
        visitor.page.evaluate("scrollTo(0, 0)")
        visitor.photograph(f"real-{state}-{size['width']}", full_page=False)
        needed = f".pad :is(button, input), .tray > *, .score, .prompt, {footer}"
        assert visitor.out_of_sight(needed) == [], size


def test_a_family_plays_a_game_with_slips_while_another_device_watches(visit, axe):
    phone, watcher = visit(viewport=PHONE), visit(viewport=LAPTOP)
    page = phone.page
    phone.open()
    page.get_by_role("radio", name="Real dice").check()
    page.get_by_label("Your dice").select_option("Ordinary dice")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Player 2 name").fill("Bob")
    phone.button("+ Add a seat").click()
    page.keyboard.type("Cy")
    phone.photograph("real-setup", full_page=False)
    phone.start_game()
    watcher.page.goto(page.url)
    expect(phone.undo_button).to_have_text("Nothing to undo")
    look(phone, "start")

    # A slip is mended by tapping the wrong die, or Undo.
    phone.enter("1 2 5 6")
    look(phone, "entering")
    phone.inspect("real-entering", axe)
    phone.button("Remove 2").click()
    expect(phone.undo_button).to_have_text("Undo the 6")
    phone.undo_button.click()
    phone.enter("1 4 4 3")
    expect(phone.undo_button).to_have_text("Undo Ada’s roll of 1 5 1 4 4 3")
    phone.undo_button.click()
    expect(phone.prompt).to_contain_text("tap a wrong die")
    look(phone, "undone")
    phone.button("Remove 3").click()
    phone.enter("2")
    phone.button("Hint").click()
    expect(page.locator(".hint li")).to_have_count(3)
    look(phone, "hint", footer=".why")
    phone.button("Keep all").click()
    phone.button("Roll 3 dice").click()
    expect(phone.undo_button).to_have_text("Undo Ada keeping 1 5 1")
    look(phone, "rolling-on")
    page.keyboard.type("523")
    phone.bank_all()

    for typed in ("375", "lots"):
        phone.record("Bob", typed)
        expect(page.locator(".field-error")).to_have_text("Type points in steps of 50.")
    phone.record("Bob", "450450")
    expect(page.locator(".field-error")).to_have_text("Type at most 100,000 points.")
    look(phone, "wrong-total")
    phone.record("Bob", "4500")
    expect(phone.undo_button).to_have_text("Undo Bob’s bank of 4,500")
    phone.undo_button.click()
    phone.record("Bob", "450")
    expect(phone.heading).to_have_text("Your turn, Cy")
    phone.button("Greed out").click()
    phone.record("Ada", "4,700")
    expect(phone.heading).to_have_text("Your turn, Bob")
    for screen in (phone, watcher):
        screen.expect_sheet(
            ["+300, total 300", "+450, total 450", "greed out, total 0"],
            ["+4,700, total 5,000", "", ""],
        )
    expect(watcher.page.locator(".history .undone")).to_have_count(2)
    assert watcher.out_of_sight(".paper td, .score") == []
    watcher.photograph("real-watcher", full_page=False)

    # Only the last turn of the final round asks, and only if the entry ends it.
    phone.enter("2 2 3 3 4 6")
    expect(phone.heading).to_have_text("Your turn, Cy")
    phone.enter("2 2 3 3 4 6")
    expect(page.get_by_role("dialog")).to_contain_text("Cy rolls 2 2 3 3 4 6 and greeds out.")
    phone.photograph("real-last-entry", full_page=False)
    phone.button("Go back").click()
    phone.button("Remove 6").click()
    phone.enter("1")
    phone.bank_all()
    expect(page.get_by_role("dialog")).to_contain_text("Cy banks 100, for a total of 100.")
    phone.button("End the game").click()
    expect(phone.banner).to_contain_text("Ada wins!")
    expect(phone.dice_check).to_have_count(0)
    phone.inspect("real-game-over", axe)

    replay, end = f"#replay={phone.game_id}", phone.game()["version"]
    _, mistyped, corrected, *_ = (event["version"] for event in phone.events("turn_banked"))
    phone.open(f"{replay}&at={mistyped}")
    expect(page.locator(".corner")).to_contain_text("Undone later")
    expect(phone.dice_check).to_have_text("This game was played with real dice.")
    phone.photograph("real-replay", full_page=False)
    phone.open(f"{replay}&at={end}")
    expect(phone.button("Play on from here")).to_be_disabled()
    phone.open(f"{replay}&at={corrected}")
    phone.button("Play on from here").click()
    expect(phone.heading).to_have_text("Your turn, Cy")
    assert phone.game()["start"] == {"scores": [300, 450, 0], "seat": 2}
    assert phone.game()["real_dice"]


def test_a_game_is_taken_over_from_paper_and_an_undo_takes_back_the_ai_turn_too(ada):
    page = ada.page
    ada.excuse("422")
    ada.open()
    page.get_by_role("radio", name="Real dice").check()
    page.get_by_label("Your name").fill("Ada")
    ada.seat(2).get_by_role("switch").check()
    page.get_by_text("Take over a game from its totals").click()
    page.get_by_label("Claude’s total").fill("625")
    for wrong in ("5000", "1 2"):
        page.get_by_label("Ada’s total").fill(wrong)
        ada.button("Start game").click()
        expect(page.locator(".field-error")).to_have_text(
            ["Type a total below the target, in steps of 50."] * 2
        )
    page.get_by_label("Claude’s total").fill("600")
    expect(page.locator(".field-error")).to_have_count(1)
    page.get_by_label("Ada’s total").fill("1.250")
    ada.photograph("real-from-paper")
    ada.start_game()

    ada.enter("dollar G R green_E blue_E D")
    ada.bank_all()
    expect(ada.region("So far")).to_contain_text("Claude rolls")
    expect(ada.button("Greed out")).to_be_enabled()
    expect(ada.undo_button).to_have_text("Undo Ada’s bank of 1,000")
    ada.undo_button.click()
    expect(page.locator(".score")).to_have_text(["1,250", "600"])
    ada.expect_sheet(["1,250", "600"], ["", ""])
    expect(ada.bank_button).to_have_text("Bank 1,000")


def test_two_devices_that_undo_together_take_back_one_step(ada):
    held = []
    ada.excuse("409")
    ada.sit_down(ADA, BOB, CY, real_dice=True)
    ada.record("Ada", "300")
    ada.record("Bob", "400")
    expect(ada.heading).to_have_text("Your turn, Cy")
    ada.page.route("**/undo", lambda route: held.append(route))
    with ada.page.expect_request("**/undo"):
        ada.undo_button.click()
    ada.move_elsewhere(2, "undo")
    expect(ada.heading).to_have_text("Your turn, Bob")
    held[0].continue_()
    expect(ada.notice).to_contain_text("The game changed before your move arrived")
    expect(ada.page.locator(".score")).to_have_text(["300", "0", "0"])


def test_the_table_asks_when_only_ais_would_be_left_to_play(ada):
    ada.sit_down(ADA, CLAUDE, real_dice=True)
    ada.record("Ada", "5500")
    ada.button("Go back").click()
    expect(ada.page.get_by_label("Turn total")).to_have_value("5500")
    assert ada.events("turn_recorded") == []


def test_eight_scores_stay_in_sight_while_a_carry_over_is_offered(ada):
    names = ["Ada", "Grandpa Christopher", "Cy", "Dot", "Ed", "Fay", "Gus", "Henrietta"]
    players = [{"kind": "human", "name": name} for name in names]
    rules = {"carry_over": True, "pips": True, "target": 1000}
    ada.sit_down(*players, real_dice=True, rules=rules)
    ada.record("Ada", "0")
    expect(ada.heading).to_have_text("Your turn, Grandpa Christopher")
    ada.enter("1 1 1 1 2 3")
    ada.bank_all()
    ada.button("Carry over 1,000").click()
    look(ada, "eight-players")
