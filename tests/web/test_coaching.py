"""The facts behind a hint, and the coach's questions."""

import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED
from tests.web.visitor import ADA, BOB, PHONE, PHONE_ON_ITS_SIDE

THREE_SIZES = ({"width": 360, "height": 740}, PHONE_ON_ITS_SIDE, {"width": 1280, "height": 800})
ONE_D = "d r r dollar dollar e_blue"


def look(visitor, name, selector):
    """Check that these elements are in view on a phone, on its side and on a desktop."""
    for size in (PHONE, *THREE_SIZES):
        visitor.page.set_viewport_size(size)
        visitor.photograph(f"{name}-{size['width']}", full_page=False)
        assert visitor.out_of_sight(selector) == [], size


def test_a_move_does_not_wait_long_for_a_coach_that_never_answers(ada):
    ada.sit_down(ADA, BOB)
    ada.roll(ONE_D)
    ada.page.get_by_role("switch", name="Coach").check()
    ada.page.route("**/hint", lambda route: None)
    ada.bank_all()
    expect(ada.notice).to_contain_text("The coach could not check that move.", timeout=10_000)
    expect(ada.heading).to_have_text("Your turn, Bob")
    expect(ada.notice).to_be_empty()


def test_the_coach_asks_only_when_on_but_a_certain_loss_is_always_questioned(ada, axe):
    page, question = ada.page, ada.page.get_by_role("dialog")
    coach = page.get_by_role("switch", name="Coach")
    ada.sit_down(ADA, BOB, start={"scores": [4900, 4000]})
    expect(coach).not_to_be_checked()
    ada.roll(MIXED)
    ada.button("Hint").click()
    overtaken = ada.game("/hint")["moves"][0]["overtaken_chance"]
    expect(page.locator(".why")).to_contain_text(f"is overtaken {overtaken:.1%} of the time.")
    look(ada, "why", ".hint li, .why, .tray button, .score, .main-moves > *")
    coach.check()
    ada.bank_button.dblclick()
    expect(question).to_contain_text(
        re.compile(r"Coach: that costs \d+\.\d% win chance. It is better to")
    )
    ada.inspect("coach", axe)
    page.keyboard.press("Escape")
    assert ada.events("dice_set_aside") == []
    ada.button("Keep all").click()
    ada.roll("g r r dollar")  # This costs 1.5%, so the coach says nothing.
    coach.uncheck()
    ada.bank_all()

    expect(ada.heading).to_have_text("Your turn, Bob")
    ada.roll(GREED)
    ada.bank_all()
    expect(question).to_contain_text("This bank loses for certain: 5,000 does not beat 5,100.")
    ada.button("Go back").click()
    ada.excuse("500")
    page.route("**/hint", lambda route: route.fulfill(status=500))
    ada.bank_button.click()
    expect(question).to_contain_text("This is your last turn")
    ada.button("Go ahead").click()
    expect(ada.banner).to_contain_text("Ada wins!")


def test_real_dice_get_one_question_and_it_goes_when_the_game_moves_on(ada):
    question = ada.page.get_by_role("dialog")
    ada.sit_down(ADA, BOB, real_dice=True, start={"scores": [4900, 4000]})
    ada.record("Ada", "300")
    ada.record("Bob", "1200")
    expect(question).to_contain_text("your last turn, and 5,200 does not beat 5,200.")
    ada.move_elsewhere(1, "roll", faces=MIXED.split())
    expect(question).to_be_hidden()
    ada.page.get_by_role("switch", name="Coach").check()
    ada.button("Keep all").click()
    ada.bank_button.click()
    expect(question).to_contain_text(re.compile("End the game.*loses for certain: 4,150"))
