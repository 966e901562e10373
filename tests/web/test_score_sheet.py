"""The score sheet for real dice: reading it, correcting it, and the slips that it must survive."""

# ruff: noqa: RUF001 (the screens use typographic apostrophes)

import re

import pytest
from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, CLAUDE, PHONE

SCREENS = ({"width": 1920, "height": 1080}, {"width": 1280, "height": 800}, PHONE)
PIPS = {"pips": True}
LONG_NAMES = ("Grandpa Christopher", "Alexandrina", "Mary-Elizabeth", "Bartholomew")
CUT_SHORT = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText)"
FONT_SIZES = "(all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize))"


def people(*names):
    return [{"kind": "human", "name": name} for name in names]


@pytest.fixture
def phone(visit):
    return visit(viewport=PHONE, has_touch=True)


def double_tap(visitor, button):
    """Tap the same spot twice, 300 ms apart by the page's stopped clock. The screen can change."""
    expect(button).to_be_enabled()
    box = button.bounding_box()
    for _ in range(2):
        visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        visitor.page.clock.run_for(300)
        visitor.page.wait_for_timeout(300)


def entered(visitor):
    return visitor.button(re.compile("^Remove"))


def test_the_sheet_comes_first_and_fits_four_long_names_during_and_after_the_game(phone, axe):
    rules = {"preset": "farkle", "greed_out_penalty": 500}
    phone.sit_down(*people(*LONG_NAMES), real_dice=True, rules=rules)
    expect(phone.prompt).to_contain_text("You need 500 to open.")
    rounds = ([1250, 600, 500, 0], [300, 0, 2000, 750], [450, 0, 150, 0], [1000, 0, 350, 50])
    for points in rounds:
        for seat, total in enumerate(points):
            phone.move_elsewhere(seat, "record", points=total)
    sheet = phone.region("Score sheet")
    expect(sheet).to_contain_text("Farkle −500 penalty, total 100")
    phone.enter("1 5 5 2 3 4")
    expect(phone.button("Farkle")).to_be_enabled()
    expect(phone.page.get_by_role("main")).not_to_contain_text(re.compile("greed(s|ed)? out", re.I))

    def check(state):
        for size in SCREENS:
            phone.page.set_viewport_size(size)
            phone.page.wait_for_timeout(100)
            phone.photograph(f"sheet-{state}-{size['width']}", full_page=False)
            assert phone.out_of_sight(".paper :is(thead bdi, .score, tbody tr:last-child td)") == []
            assert sheet.locator("th[data-seat], td, .paper").evaluate_all(CUT_SHORT) == []
        assert sheet.bounding_box()["y"] < phone.region("Table").bounding_box()["y"]

    check("playing")
    assert phone.out_of_sight(".pad button") == []
    label = phone.undo_button.locator("> span").bounding_box()
    assert label["height"] < phone.undo_button.bounding_box()["height"] - 4
    phone.inspect("sheet", axe)
    for seat in (1, 2, 3):
        phone.move_elsewhere(seat, "resign")
    expect(phone.banner).to_contain_text("Grandpa Christopher wins!")
    check("finished")


def test_tapping_a_turn_corrects_it_and_undo_takes_that_back(phone, axe):
    dialog, field = phone.page.get_by_role("dialog"), phone.page.get_by_label("Ada’s points in")
    phone.excuse("409")
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    for name, total in [("Ada", "3000"), ("Bob", "400"), ("Ada", "250"), ("Bob", "0")]:
        phone.record(name, total)
    phone.button(re.compile(r"^\+3,000")).click()
    expect(field).to_be_focused()
    for typed, error in [("325", "steps of 50"), ("", "steps of 50"), ("6000", "Undo back")]:
        field.fill(typed)
        field.press("Enter")
        expect(dialog.locator(".field-error")).to_contain_text(error)
    field.fill("300")
    expect(dialog).to_contain_text("The total changes from 3,250 to 550.")
    phone.inspect("correction", axe)
    phone.button("Save").dblclick()
    expect(phone.page.locator(".score")).to_have_text(["550", "400"])
    phone.page.reload()
    phone.expect_sheet(
        ["+300 corrected, total 300", "+400, total 400"],
        ["+250, total 550", "greed out, total 400"],
        ["", ""],
    )
    expect(phone.undo_button).to_have_text("Undo the correction of Ada’s turn to 300")
    phone.undo_button.click()
    expect(phone.page.locator(".score")).to_have_text(["3,250", "400"])

    phone.enter("1 2 3 4 6 6")
    expect(phone.bank_button).to_have_text("Bank 100")
    phone.button(re.compile(r"^\+400")).click()
    phone.page.keyboard.type("450\n")
    expect(dialog).to_contain_text("Finish this turn first")


def test_the_taps_that_typical_turns_take(phone):
    page = phone.page

    def taps_until(name):
        expect(phone.heading).to_have_text(f"Your turn, {name}")
        return page.evaluate("taps.splice(0).length")

    def tap(*names):
        for name in names:
            phone.button(name).click()

    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    page.evaluate("window.taps = []; addEventListener('click', (tap) => taps.push(tap))")
    phone.enter("1 5 2 3 4 4")
    tap("Roll 4 dice")
    phone.enter("1 2 3 4")
    tap("Roll 3 dice")
    phone.enter("5 2 3")
    tap("Bank 300")
    assert taps_until("Bob") == 16

    phone.enter("1 5 2 3 4 4")
    tap("Greed out")
    assert taps_until("Ada") == 7
    assert [event["points_lost"] for event in phone.events("greeded_out")] == [150]

    tap("Type total", "3", "50")
    phone.photograph("number-keys", full_page=False)
    tap("Bank 350")
    assert taps_until("Bob") == 4
    tap("6", "00", "Bank 600")
    assert taps_until("Ada") == 3
    expect(page.locator(".score")).to_have_text(["650", "600"])


def test_greed_out_is_one_tap_halfway_through_entering_a_later_roll(phone):
    phone.stop_time()
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    phone.enter("1 5 2 3 4 4")
    phone.roll_button.click()
    phone.enter("2 3")
    double_tap(phone, phone.button("Greed out"))
    phone.expect_sheet(["greed out, total 0", ""])
    expect(entered(phone)).to_have_count(0)


def test_a_double_tap_on_roll_or_on_the_last_die_enters_no_die(phone):
    phone.stop_time()
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    phone.enter("1 1 1 1 1 3")
    double_tap(phone, phone.button("Roll 1 die"))
    expect(phone.page.locator(".tray .gap")).to_have_count(1)
    expect(phone.page.locator(".risk")).to_have_text("At risk 1,100")
    double_tap(
        phone, phone.page.get_by_role("group", name="Enter a die").get_by_role("button").nth(1)
    )
    expect(phone.prompt).to_contain_text("Ada rolled 2 and greeded out.")
    expect(entered(phone)).to_have_count(0)


def test_a_double_tap_that_closes_a_dialog_does_not_reach_the_pad(phone):
    phone.stop_time()
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    phone.record("Ada", "450")
    expect(phone.undo_button).to_contain_text("450")
    phone.button("Show on a TV").click()
    phone.button("Close").scroll_into_view_if_needed()
    close, undo = phone.button("Close").bounding_box(), phone.undo_button.bounding_box()
    assert undo["y"] < close["y"] + close["height"] / 2 < undo["y"] + undo["height"]
    double_tap(phone, phone.button("Close"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert phone.events("move_undone") == []
    phone.undo_button.tap()
    expect(phone.heading).to_have_text("Your turn, Ada")


def test_a_double_tap_on_undo_takes_back_one_step_and_its_total_returns_to_the_field(phone):
    phone.stop_time()
    phone.sit_down(ADA, BOB, real_dice=True)
    phone.move_elsewhere(0, "record", points=300)
    phone.record("Bob", "400")
    expect(phone.undo_button).to_have_text("Undo Bob’s bank of 400")
    double_tap(phone, phone.undo_button)
    expect(phone.page.get_by_label("Turn total")).to_have_value("400")
    assert len(phone.events("move_undone")) == 1


def test_a_typed_total_adds_to_a_carry_over_and_the_missing_offer_is_explained(phone):
    phone.stop_time()
    phone.sit_down(ADA, BOB, real_dice=True, rules={**PIPS, "carry_over": True})
    phone.enter("6 6 6 2 3 4")
    phone.bank_button.click()
    expect(phone.button("Carry over 600")).to_be_enabled()
    phone.photograph("offer", full_page=False)
    assert phone.out_of_sight(".risk, .prompt, .score, .pad button") == []
    double_tap(phone, phone.button("Carry over 600"))
    phone.page.get_by_label("Turn total").fill("0")
    expect(phone.bank_button).to_have_text("Bank")
    phone.page.get_by_label("Turn total").fill("100")
    phone.button("Bank 700").click()
    expect(phone.page.locator(".score")).to_have_text(["600", "700"])
    expect(phone.prompt).to_contain_text("No carry-over: Bob’s total was typed")


def test_every_tap_counts_while_the_last_turn_is_still_on_its_way(phone):
    held = []
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    phone.page.route("**/record", lambda route: held.append(route))
    phone.record("Ada", "300")
    phone.enter("1 1 2")
    expect(entered(phone)).to_have_count(3)
    held[0].continue_()
    phone.enter("3 4 5")
    expect(phone.undo_button).to_have_text("Undo Bob’s roll of 1 1 2 3 4 5")


def test_taps_during_an_ai_turn_skip_it_and_count(visit):
    ada = visit(pace="relaxed")
    ada.sit_down(ADA, CLAUDE, real_dice=True, rules={**PIPS, "target": 20_000})
    ada.record("Ada", "300")
    expect(ada.heading).to_have_text("Claude’s turn")
    ada.enter("1 1 2 3 4 5")
    expect(ada.undo_button).to_have_text("Undo Ada’s roll of 1 1 2 3 4 5")


def test_the_number_keys_stay_through_an_ai_turn(visit):
    ada = visit(pace="relaxed")
    ada.sit_down(ADA, CLAUDE, real_dice=True, rules={**PIPS, "target": 20_000})
    for name in ("Type total", "3", "00", "Bank 300"):
        ada.button(name).click()
    expect(ada.heading).to_have_text("Claude’s turn")
    for name in ("4", "50", "Bank 450"):
        ada.button(name).click()
    expect(ada.page.locator(".score").first).to_have_text("750")


def test_a_roll_survives_a_reload_and_a_lost_connection(phone):
    phone.excuse("ERR_INTERNET_DISCONNECTED")
    phone.stop_time()
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    phone.enter("1 5 2")
    phone.page.reload()
    expect(entered(phone)).to_have_count(3)
    phone.page.context.set_offline(True)
    phone.enter("3 4 4")
    expect(phone.prompt).to_have_text("Sending the roll…")
    phone.run_until(phone.button("Send this roll").count, 5000)
    phone.page.context.set_offline(False)
    phone.page.reload()
    phone.button("Send this roll").click()
    expect(phone.undo_button).to_have_text("Undo Ada’s roll of 1 5 2 3 4 4")
    assert len(phone.events("dice_rolled")) == 1


def test_dice_entered_for_a_turn_that_another_device_ends_are_dropped(phone):
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    phone.enter("1 5 2")
    phone.move_elsewhere(0, "record", points=300)
    expect(phone.heading).to_have_text("Your turn, Bob")
    expect(entered(phone)).to_have_count(0)


@pytest.mark.parametrize("real_dice", [True, False])
def test_five_players_on_a_phone_have_their_greed_outs_in_whole_words(phone, real_dice):
    players = people("Ada", "Bob", "Cy", "Dot", "Ed")
    start = {"scores": [4250] * 5}
    phone.sit_down(*players, real_dice=real_dice, rules={"greed_out_penalty": 500}, start=start)
    if real_dice:
        phone.button("Greed out").click()
    else:
        phone.roll("r r dollar dollar e_blue e_green")
    expect(phone.roles.first).to_have_text("1 greed out")
    phone.photograph(f"five-{real_dice}", full_page=False)
    assert phone.roles.evaluate_all(CUT_SHORT) == []


def test_a_finished_sheet_warns_of_no_penalty(phone):
    rules = {"greed_out_penalty": 500, "first_to_target": True}
    phone.sit_down(ADA, BOB, real_dice=True, rules=rules)
    phone.move_elsewhere(0, "record", points=0)
    expect(phone.roles).to_have_text(["1 greed out", ""])
    phone.move_elsewhere(1, "record", points=5000)
    expect(phone.roles).to_have_text(["", "Winner"])


def test_one_very_long_name_does_not_shrink_the_others_on_a_television(visit):
    television = visit(viewport=SCREENS[0])
    television.sit_down(*people("Ada", "Bartholomew", "Cy", "x" * 40), real_dice=True)
    television.open(f"#tv={television.game_id}")
    expect(television.page.locator(".television")).to_be_visible()
    ada, bartholomew, *_ = television.page.locator("thead bdi").evaluate_all(FONT_SIZES)
    assert ada == bartholomew > 30


def test_the_pad_keeps_its_size_for_a_total_and_no_badge_hides_a_pip(phone):
    # How far the badge is from the pip in the top right corner, which is 0.1em in radius.
    clearance = """(die) => {
      const badge = getComputedStyle(die, "::after"), radius = parseFloat(badge.width) / 2;
      const [x, y] = [badge.right, badge.top].map((it) => parseFloat(it) + radius);
      const em = die.offsetWidth;
      return Math.hypot(em / 4 - x, em / 4 - y) - radius - em / 10;
    }"""
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    tray = phone.page.locator(".tray").bounding_box()
    phone.button("Type total").click()
    assert phone.page.locator(".numbers").bounding_box()["y"] == pytest.approx(tray["y"], abs=1)
    phone.button("Enter dice").click()
    phone.enter("5")
    assert entered(phone).locator(".die").evaluate(clearance) > 0
    phone.enter("2 2 3 4 4")
    assert phone.page.locator(".tray [aria-pressed=true] .die").evaluate(clearance) > 0


@pytest.mark.parametrize("players", [6, 8])
def test_a_crowded_sheet_on_a_phone_has_readable_numbers_that_fit(phone, players):
    names = [*LONG_NAMES, "Jo", "Uncle Maximilian", "Sam", "Wilhelmina"][:players]
    phone.sit_down(*people(*names), real_dice=True, rules={"preset": "farkle"})
    for turn in range(3 * players):
        phone.move_elsewhere(turn % players, "record", points=(2500, 0, 1750, 1100, 600)[turn % 5])
    sheet = phone.region("Score sheet")
    expect(sheet.locator("tbody tr")).to_have_count(4)
    phone.photograph(f"sheet-of-{players}", full_page=False)
    assert min(sheet.locator("thead bdi, td strong").evaluate_all(FONT_SIZES)) >= 12
    assert sheet.locator("th[data-seat], td, .paper").evaluate_all(CUT_SHORT) == []


def test_the_wake_lock_is_taken_at_the_next_tap_and_released_after_the_game(phone):
    phone.page.add_init_script("""
      window.locks = 0;
      navigator.wakeLock.request = async () => {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        locks++;
        return { release: () => locks-- };
      };""")
    phone.sit_down(ADA, BOB, real_dice=True, rules=PIPS)
    assert phone.page.evaluate("locks") == 0
    phone.enter("1 2")
    assert phone.page.evaluate("locks") == 1
    phone.move_elsewhere(1, "resign")
    expect(phone.banner).to_contain_text("Ada wins!")
    assert phone.page.evaluate("locks") == 0


def test_a_television_has_large_type_and_follows_play_again(phone, visit, axe):
    television = visit(viewport=SCREENS[0])
    phone.sit_down(*people(*LONG_NAMES), real_dice=True, rules={"preset": "farkle"}, public=True)
    for turn in range(37):
        phone.move_elsewhere(turn % 4, "record", points=(500, 0, 750, 1100, 600)[turn % 5])
    phone.enter("1 5 5 2 3 4")
    phone.button("Show on a TV").click()
    expect(phone.page.get_by_role("img", name="QR code").locator("path")).to_be_attached()
    phone.photograph("tv-dialog", full_page=False)
    expect(phone.page.get_by_role("dialog")).to_contain_text("works only on this computer")
    link = phone.link("Link for a TV")
    phone.button("Close").click()

    television.open("#tv")
    television.page.locator(f"[href='#tv={phone.game_id}']").click()
    expect(television.page).to_have_url(link)
    expect(television.heading).to_have_text("Alexandrina’s turn")
    expect(television.page.get_by_role("img", name="QR code").locator("path")).to_be_attached()
    television.photograph("television", full_page=False)
    assert television.out_of_sight("thead bdi, .score, tbody tr:last-child td, h1, .qr-code") == []
    assert television.page.locator(".score").first.bounding_box()["height"] > 64
    television.inspect("television", axe)

    for seat in (1, 2, 3):
        phone.move_elsewhere(seat, "resign")
    expect(television.banner).to_contain_text("Grandpa Christopher wins!")
    first = phone.game_id
    phone.button("Play again").click()
    expect(phone.page).not_to_have_url(re.compile(first))
    expect(television.page).to_have_url(f"{phone.url}/#tv={phone.game_id}")
    expect(television.page.locator(".score")).to_have_text(["0"] * 4)


def test_the_host_rules_on_a_finished_game_and_everyone_sees_it(phone, visit, api, axe):
    def winners():
        rows = api.get("/v1/account/standings", headers=key).json()["standings"]
        return [row["name"] for row in rows if row["wins"]]

    def rule(choice):
        phone.page.get_by_label("In your standings").select_option(choice)
        phone.button("Save").click()

    key, guest = phone.give_account("Ada"), visit()
    body = {"players": [ADA, BOB], "real_dice": True, "rules": {"first_to_target": True}}
    game = api.post("/v1/games", json=body, headers=key).json()["game"]["id"]
    phone.open(f"#game={game}")
    phone.record("Ada", "6000")
    phone.button("End the game").click()
    eventually(lambda: winners() == ["Ada"])
    television = visit(viewport=SCREENS[0])
    television.open(f"#tv={game}")
    expect(television.banner).to_contain_text("Ada wins!")
    phone.page.get_by_text("Wrong result?").click()
    rule("Bob won")
    expect(phone.region("Ruling")).to_contain_text("The host has ruled that Bob won.")
    assert winners() == ["Bob"]
    phone.inspect("ruling", axe)
    expect(television.region("Ruling")).to_contain_text("The host has ruled that Bob won.")
    television.photograph("television-ruling", full_page=False)
    assert television.out_of_sight(".ruling p, .score, .qr-code") == []

    rule("Count it for nobody")
    expect(phone.region("Ruling")).to_contain_text("counts for nobody")
    guest.open(f"#game={game}")
    expect(guest.region("Ruling")).to_contain_text("counts for nobody")
    expect(guest.page.get_by_text("Wrong result?")).to_have_count(0)
    rule("Count it as played")
    expect(phone.region("Ruling")).not_to_contain_text("has ruled")
    assert winners() == ["Ada"]
