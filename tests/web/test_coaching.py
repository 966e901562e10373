"""Practice, the facts behind a move, the coach's questions and the strategy card."""

import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED
from tests.web.visitor import ADA, BOB, PHONE, PHONE_ON_ITS_SIDE

THREE_SIZES = ({"width": 360, "height": 740}, PHONE_ON_ITS_SIDE, {"width": 1280, "height": 800})
OPEN = {"kind": "open"}
ONE_D = "d r r dollar dollar e_blue"


def look(visitor, name, selector):
    """Check that these elements are in view on a phone, on its side and on a desktop."""
    for size in (PHONE, *THREE_SIZES):
        visitor.page.set_viewport_size(size)
        visitor.photograph(f"{name}-{size['width']}", full_page=False)
        assert visitor.out_of_sight(selector) == [], size


def play_badly(visitor):
    """With real dice, Ada banks 100 after an undo, and later passes up a carry-over of 1,000."""
    rules = {"carry_over": True, "greed_out_penalty": 500}
    start = {"scores": [1500, 2000]}
    visitor.sit_down(ADA, BOB, seats=1, real_dice=True, rules=rules, start=start)
    move = visitor.move_elsewhere
    move(0, "roll", faces=MIXED.split())
    move(0, "set-aside", positions=[0])
    move(0, "undo")
    move(0, "bank", set_aside=[2])
    move(1, "roll", faces=GREED.split(), carry_over=False)
    move(1, "bank", set_aside=[0, 1, 2, 3, 4, 5])
    move(0, "roll", faces=ONE_D.split())
    move(0, "resign")
    review = visitor.game("/review?wait=30")
    return sorted((it for it in review["decisions"] if it["seat"] == 0), key=lambda it: -it["cost"])


def test_mistakes_are_explained_retried_and_brought_back_until_solved(ada, axe):
    page, hint, why = ada.page, ada.page.locator(".hint"), ada.page.locator(".why")
    carry, bank = play_badly(ada)
    page.get_by_label("Whose mistakes").select_option("Ada")
    review = ada.region("Review")
    expect(review).to_contain_text(
        f"commonest mistake: passing up a good carry-over, once, which cost {carry['cost']:.1%}."
    )
    risk = f"{bank['played']['greed_out_chance']:.0%} of the time."
    expect(review).to_contain_text(f"Banks 100 points. Rolling 5 dice would greed out {risk}")
    ada.inspect("reasons", axe)

    page.locator(".decisions a").last.click()
    expect(hint).to_contain_text(re.compile("Best: Keep D +and roll.*Played: Keep D +and bank"))
    look(ada, "replay-mistake", ".hint li, .why, .tray button, .steps > *")
    ada.button("Next").click()
    expect(hint).to_be_hidden()
    page.go_back()

    page.get_by_role("link", name="Retry your mistakes").click()
    ada.button("Carry over 1,000").click()
    expect(hint).to_contain_text("That is the best move!")
    expect(why).to_contain_text("Risks 1,000 points. Rolling 6 dice")
    page.keyboard.press("Enter")
    ada.expect_dice(MIXED)
    expect(page.locator(".score")).to_have_text(["1,500", "2,000"])
    expect(ada.banner).not_to_contain_text("UNDONE")
    look(ada, "drill", ".tray button, .score, .dock button")
    for key in "3b":
        page.keyboard.press(key)
    prices = [f"{bank[move]['win_probability']:.1%}" for move in ("best", "played")]
    expect(hint.locator("strong")).to_have_text(prices)
    expect(hint).to_contain_text(f"{bank['cost'] * 100:.1f} for banking too early")
    look(ada, "answer", ".hint li, .verdict, .why, .tray button, .score, .dock button")
    ada.inspect("answer", axe)
    page.keyboard.press("n")
    expect(page.get_by_text("You found a good move in 1 of 2.")).to_be_visible()
    ada.inspect("practice-result", axe)

    ada.open("#new")
    page.reload()
    expect(ada.region("Practice")).to_contain_text("1 position that you missed")
    page.get_by_role("link", name="Retry your mistakes").click()
    expect(page.locator(".corner")).to_have_text("Practice: 1 of 1")
    for position in bank["best"]["set_aside"]:
        ada.dice.nth(position).click()
    ada.roll_button.click()
    ada.button("Next").click()
    expect(page.get_by_text("Your commonest mistake")).to_be_visible()
    ada.button("Practise more").click()
    expect(page.get_by_text("There is nothing to retry.")).to_be_visible()

    # A browser that has no results yet offers all the costly positions of its recent games.
    page.evaluate("localStorage.removeItem('greed.practice')")
    page.reload()
    expect(page.locator(".corner")).to_contain_text(re.compile("1 of [2-9]"))


def test_practice_looks_past_games_that_were_cancelled_or_only_hosted(ada, api):
    key = ada.give_account("Ada")

    def create(*players, **settings):
        reply = api.post("/v1/games", json={"players": players, **settings}, headers=key)
        return f"/v1/games/{reply.raise_for_status().json()['game']['id']}"

    def send(path, **body):
        api.post(path, json=body, headers=key).raise_for_status()

    played = create(ADA, BOB, real_dice=True)
    send(f"{played}/roll", seat=0, faces=ONE_D.split())
    send(f"{played}/bank", seat=0, set_aside=[0])
    send(f"{played}/resign", seat=0)
    for _ in range(8):
        send(f"{create(ADA, OPEN)}/cancel")
        hosted = create(OPEN, OPEN, public=True)
        seats = [api.post(f"{hosted}/join", json={"name": name}).json() for name in ("Cy", "Di")]
        token = {"Authorization": f"Bearer {seats[0]['tokens'][0]['token']}"}
        api.post(f"{hosted}/resign", json={}, headers=token).raise_for_status()
    ada.page.reload()
    rows = ada.region("Your games").get_by_role("link")
    expect(rows.filter(has_text="cancelled").first.locator("strong")).to_have_text("View")
    ada.page.get_by_role("link", name="Retry your mistakes").click()
    expect(ada.page.locator(".corner")).to_have_text("Practice: 1 of 1")
    ada.expect_dice(ONE_D)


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
        re.compile(r"Coach: that gives up \d+\.\d points .* better to")
    )
    ada.inspect("coach", axe)
    page.keyboard.press("Escape")
    assert ada.events("dice_set_aside") == []
    ada.button("Keep all").click()
    ada.roll("g r r dollar")  # This gives up 1.5 points, so the coach says nothing.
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


def test_the_longest_strategy_card_prints_on_one_page(ada, api, axe):
    page = ada.page
    ada.open()
    page.get_by_role("link", name="Strategy card").click()
    loss = api.post("/v1/strategy", json={}).json()["loss"]["chance"]
    expect(page.locator(".strategy")).to_contain_text(f"gives up {loss * 100:.1f} percentage")

    rules = {"preset": "farkle", "minimum_bank": 300, "greed_out_penalty": 1000}
    rules |= {"carry_over": True, "roll_hot_dice": True, "spare_dice": False}
    ada.sit_down(ADA, BOB, rules=rules)
    page.get_by_role("link", name="Strategy card").click()
    sections = api.post("/v1/strategy", json={"rules": rules}).json()["sections"]
    values = [str(n) for it in sections for row in it.get("rows", []) for n in row["values"]]
    expect(page.locator(".strategy section td")).to_have_text(values)
    ada.inspect("strategy", axe)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
