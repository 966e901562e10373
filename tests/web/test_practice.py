"""Retrying mistakes, and the strategy card."""

import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED
from tests.web.visitor import ADA, BOB, PHONE, PHONE_ON_ITS_SIDE

SIZES = (PHONE, PHONE_ON_ITS_SIDE, {"width": 1280, "height": 800}, {"width": 1920, "height": 1080})
ANSWER = ".score, .tray button, .verdict, .comparison tbody tr, .study-controls button"
OPEN = {"kind": "open"}
ONE_D = "d r r dollar dollar e_blue"


def look(visitor, name, selector):
    for size in SIZES:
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
    page, answer = ada.page, ada.region("Your answer")
    carry, bank = play_badly(ada)
    page.get_by_role("link", name="Study the game").click()
    expect(ada.region("Biggest mistakes")).to_contain_text(
        f"passing up a good carry-over, once, which cost {carry['cost']:.1%} win chance."
    )

    page.get_by_role("link", name="Retry your mistakes").click()
    ada.button("Carry over 1,000").click()
    expect(answer.locator(".verdict.right")).to_have_text(re.compile("✓ *Best move."))
    look(ada, "right", ANSWER)
    page.keyboard.press("Enter")
    ada.expect_dice(MIXED)
    expect(page.locator(".score")).to_have_text(["1,500", "2,000"])
    expect(ada.banner).not_to_contain_text("UNDONE")
    look(ada, "drill", ".tray button, .score, .study-controls button")
    page.keyboard.press("3")
    expect(ada.bank_button).to_be_enabled()
    page.keyboard.press("b")
    expect(answer.locator(".verdict.wrong")).to_have_text(
        re.compile(f"✕ *Not the best. Banking too early costs {bank['cost']:.1%} win chance.")
    )
    played, best = bank["played"], bank["best"]
    rows = answer.get_by_role("row")
    expect(rows.filter(has_text="Win chance").locator("td")).to_have_text(
        [f"{move['win_probability']:.1%}" for move in (played, best)]
    )
    expect(rows.filter(has_text="Then").locator("td")).to_have_text(
        ["Banks 100", f"Rolls, risks {best['points_at_stake']}"]
    )
    expect(rows.filter(has_text="Greed out").locator("td")).to_have_text(
        ["No risk", f"{best['greed_out_chance']:.0%} with {best['dice_left']} dice"]
    )
    look(ada, "wrong", ANSWER)
    ada.inspect("answer", axe)
    page.keyboard.press("n")
    expect(page.get_by_text("You found a good move in 1 of 2.")).to_be_visible()
    ada.inspect("practice-result", axe)

    ada.open("#new")
    page.reload()
    expect(ada.region("Practice")).to_contain_text("1 position that you missed")
    page.get_by_role("link", name="Retry your mistakes").click()
    expect(page.locator(".corner")).to_have_text("Practice: 1 of 1")
    for position in best["set_aside"]:
        ada.dice.nth(position).click()
    ada.roll_button.click()
    ada.button("Next").click()
    expect(page.get_by_text("Your commonest mistake")).to_be_visible()
    ada.button("Practise more").click()
    expect(page.get_by_text("You have solved all the costly positions")).to_be_visible()
    ada.button("Solve them again").click()
    expect(page.locator(".corner")).to_have_text("Practice: 1 of 2")


def test_back_from_the_study_screen_returns_to_the_same_position_and_answer(ada):
    page, corner = ada.page, ada.page.locator(".corner")
    ada.sit_down(ADA, BOB, seats=1, real_dice=True)
    for _ in range(8):
        ada.move_elsewhere(0, "roll", faces=ONE_D.split())
        ada.move_elsewhere(0, "bank", set_aside=[0])
        ada.move_elsewhere(1, "record", points=100)
    ada.move_elsewhere(0, "resign")
    expect(ada.region("After the game")).to_be_visible()
    ada.open("#practice")
    for number in (1, 2, 3):
        expect(corner).to_have_text(f"Practice: {number} of 8")
        ada.bank_all()
        if number < 3:
            ada.button("Next").click()
    verdict = page.locator(".verdict").inner_text()
    page.get_by_role("link", name="See it in the game").click()
    expect(ada.region("Review")).to_contain_text("Banking too early")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(corner).to_have_text("Practice: 3 of 8")
        expect(page.locator(".verdict")).to_have_text(verdict, use_inner_text=True)
    ada.button("Next").click()
    expect(corner).to_have_text("Practice: 4 of 8")


def test_advice_that_keeps_six_dice_leaves_the_dice_readable(visit):
    ada = visit(viewport=PHONE)
    ada.sit_down(ADA, BOB, seats=1)
    ada.roll(GREED)
    ada.button("Hint").click()
    expect(ada.page.locator(".hint li").first.locator(".die")).to_have_count(6)
    ada.photograph("six-hint", full_page=False)
    hint, die = ada.page.locator(".hint").bounding_box(), ada.dice.first.bounding_box()
    assert hint["y"] + hint["height"] <= die["y"]
    ada.bank_all()
    expect(ada.page.locator(".score").first).to_have_text("1,000")
    ada.move_elsewhere(1, "resign")
    version = ada.game("/review?wait=30")["decisions"][0]["version"]
    ada.open(f"#replay={ada.game_id}&at={version}")
    expect(ada.page.locator(".comparison .die")).to_have_count(12)
    ada.photograph("six-study", full_page=False)
    assert ada.out_of_sight(f"{ANSWER}, .comparison .die") == []


def test_practice_looks_past_games_that_were_cancelled_or_only_hosted(ada, api):
    key = ada.give_account("Ada")
    ada.open("#practice")
    expect(ada.page.get_by_text("There is nothing to retry.")).to_be_visible()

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
    ada.open("#new")
    rows = ada.region("Your games").get_by_role("link")
    expect(rows.filter(has_text="cancelled").first.locator("strong")).to_have_text("View")
    ada.page.get_by_role("link", name="Retry your mistakes").click()
    expect(ada.page.locator(".corner")).to_have_text("Practice: 1 of 1")
    ada.expect_dice(ONE_D)


def test_the_longest_strategy_card_is_readable_on_a_phone_and_prints_on_one_page(ada, api, axe):
    page = ada.page
    ada.open()
    page.get_by_role("link", name="Strategy card").click()
    loss = api.post("/v1/strategy", json={}).json()["loss"]["chance"]
    expect(page.locator(".strategy")).to_contain_text(f"costs {loss:.1%} win chance a game")

    rules = {"preset": "farkle", "minimum_bank": 300, "greed_out_penalty": 1000}
    rules |= {"carry_over": True, "roll_hot_dice": True, "spare_dice": False}
    ada.sit_down(ADA, BOB, rules=rules)
    page.get_by_role("link", name="Strategy card").click()
    sections = api.post("/v1/strategy", json={"rules": rules}).json()["sections"]
    values = [str(n) for it in sections for row in it.get("rows", []) for n in row["values"]]
    expect(page.locator(".strategy section td")).to_have_text(values)
    page.set_viewport_size(PHONE)
    cells = page.locator(".strategy :is(td, th)").evaluate_all(
        """(cells) => cells.map((it) =>
          [parseFloat(getComputedStyle(it).fontSize), it.scrollWidth <= it.clientWidth])"""
    )
    assert all(size >= 14 and fits for size, fits in cells)
    ada.inspect("strategy", axe)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
