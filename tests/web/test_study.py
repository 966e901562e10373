"""The study screen: its graph, its list of turns, its explanations and its address."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED, nonce_for
from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, CLAUDE, DESKTOP, PHONE, PHONE_ON_ITS_SIDE

SIZES = (PHONE, {"width": 1280, "height": 800}, {"width": 1920, "height": 1080})


@pytest.fixture
def studying(ada):
    """Ada banks every first roll against three AIs, and studies the game. Return its review."""
    ada.sit_down(ADA, CLAUDE, CLAUDE, CLAUDE)
    game_id = ada.game_id
    ada.page.goto("about:blank")
    path, token = f"/v1/games/{game_id}", {"Authorization": f"Bearer {ada.tokens[0]}"}
    while turn := ada.api.get(f"{path}?wait=30&seat=0").json()["turn"]:
        best = turn["options"][0] if turn["options"] else None
        action, body = ("bank", {"set_aside": best["positions"]}) if best else ("roll", {})
        ada.api.post(f"{path}/{action}", json=body, headers=token).raise_for_status()
    ada.open(f"#game={game_id}")
    review = ada.game("/review?wait=30")
    expect(ada.region("After the game")).to_contain_text("Your commonest mistake")
    ada.page.get_by_role("link", name="Study the game").click()
    expect(ada.region("Biggest mistakes")).to_be_visible()
    return review


def mistakes_in(review):
    own = [it for it in review["decisions"] if it["seat"] == 0]
    return [it for it in own if it["grade"] not in ("best", "good")]


def test_one_screen_has_the_table_the_graph_the_turns_and_each_mistake(ada, studying, axe):
    page, slider, mistakes = ada.page, ada.page.get_by_role("slider"), mistakes_in(studying)
    assert len(mistakes) > 2
    expect(page.locator(".graph .mark")).to_have_count(len(mistakes))
    page.set_viewport_size(SIZES[1])
    ada.photograph("study-start", full_page=False)
    for mistake in [*mistakes, mistakes[0]]:
        ada.button("Next mistake").click()
        expect(slider).to_have_value(str(mistake["version"]))
        ada.expect_dice(" ".join(mistake["roll"]))
        expect(page.locator(".verdict.wrong")).to_contain_text(
            re.compile(rf"{mistake['grade'].title()}\. .* costs {mistake['cost']:.1%} win chance")
        )
    for size in (*SIZES, PHONE_ON_ITS_SIDE):
        page.set_viewport_size(size)
        ada.photograph(f"study-{size['width']}", full_page=False)
        in_view = ".score, .tray button, .verdict, .comparison tbody tr, .graph, .steps > *"
        assert ada.out_of_sight(in_view) == [], size
    ada.inspect("study", axe)

    worst = max(mistakes, key=lambda it: it["cost"])
    turn = re.compile(rf"Ada.s {(worst['turn'] + 3) // 4}\w\w turn")
    page.set_viewport_size(PHONE)
    expect(page.locator(".decisions li").first).to_contain_text(turn)
    page.locator(".decisions button").first.click()
    expect(slider).to_have_value(str(worst["version"]))
    assert ada.out_of_sight(".tray button, .verdict") == []
    expect(ada.region("Turns").locator("[aria-current]")).to_contain_text(turn)
    ada.region("Turns").get_by_role("button", name=re.compile("Gwen.s 2nd turn")).click()
    expect(ada.heading).to_contain_text("Gwen")
    expect(ada.prompt).to_contain_text("Gwen rolls")


def test_the_graph_is_tapped_and_dragged(ada, studying):
    page, slider, last = ada.page, ada.page.get_by_role("slider"), studying["version"]
    page.set_viewport_size(SIZES[2])
    mark = page.locator(".graph .mark").last.bounding_box()
    worst = max(mistakes_in(studying), key=lambda it: it["cost"])
    page.mouse.click(mark["x"] + mark["width"], mark["y"])
    expect(slider).to_have_value(str(worst["version"]))

    plot = page.locator(".plot").bounding_box()
    page.mouse.move(plot["x"], plot["y"] + 10)
    page.mouse.down()
    page.mouse.move(plot["x"] + plot["width"] / 2, plot["y"] + 10, steps=4)
    assert abs(int(slider.input_value()) - last / 2) < 2
    page.mouse.move(plot["x"] + plot["width"] + 50, plot["y"] - 100)
    page.mouse.up()
    expect(slider).to_have_value(str(last))
    expect(ada.prompt).to_contain_text("wins!")


def test_a_finger_taps_and_drags_the_graph_but_scrolls_past_it(visit, ada, studying):
    phone = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    page, slider = phone.page, phone.page.get_by_role("slider")
    page.goto(f"{ada.page.url}&whose=0")
    expect(page.locator(".graph .mark").first).to_be_visible()
    mark, plot = (page.locator(it).last.bounding_box() for it in (".graph .mark", ".plot"))
    felt, touch = phone.region("Table").bounding_box(), page.context.new_cdp_session(page)

    def swipe(across, down):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
            point = {"x": 180 + across * step / 10, "y": plot["y"] + 10 + down * step / 10}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.touchscreen.tap(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    worst = max(mistakes_in(studying), key=lambda it: it["cost"])
    expect(slider).to_have_value(str(worst["version"]))
    swipe(179, 10)
    expect(phone.prompt).to_contain_text("wins!")
    assert phone.region("Table").bounding_box() == felt
    swipe(70, -200)
    eventually(lambda: page.evaluate("scrollY"))
    expect(slider).to_have_value(str(studying["version"]))


def test_a_move_graded_good_is_not_listed_as_a_mistake(ada):
    ada.sit_down(ADA, BOB, real_dice=True)
    ada.move_elsewhere(0, "roll", faces=["d", "d", "d", "g", "r", "r"])
    best, *others = ada.game("/hint")["moves"]
    good = next(it for it in others if 0 < best["win_probability"] - it["win_probability"] < 0.005)
    ada.move_elsewhere(0, good["then"], set_aside=good["set_aside"])
    ada.move_elsewhere(1, "resign")
    [decision] = ada.game("/review?wait=30")["decisions"]
    assert decision["grade"] == "good"
    ada.open(f"#replay={ada.game_id}&whose=0&at={decision['version']}")
    expect(ada.page.locator(".verdict.right")).to_contain_text("Good move.")
    expect(ada.region("Biggest mistakes")).to_contain_text("No costly mistakes were made.")
    expect(ada.button("Next mistake")).to_be_disabled()


def test_a_turn_that_was_typed_counts_as_luck_and_shows_its_correction(ada):
    ada.sit_down(ADA, BOB, real_dice=True)
    ada.move_elsewhere(0, "record", points=300)
    ada.move_elsewhere(1, "record", points=0)
    ada.move_elsewhere(0, "correct", turn=1, points=350)
    ada.move_elsewhere(1, "resign")
    ada.open(f"#replay={ada.game_id}")
    expect(ada.region("Luck or skill?")).to_contain_text("entered without its dice counts as luck")
    turns = ada.region("Turns").get_by_role("button")
    expect(turns).to_contain_text(["1st turn: 350", "1st turn: 0", "2nd turn"])


def test_a_long_game_opens_at_a_link_without_loading_every_state(ada):
    ada.sit_down(ADA, BOB, real_dice=True, rules={"target": 20_000})
    game_id = ada.game_id
    ada.page.goto("about:blank")
    for turn in range(300):
        token = {"Authorization": f"Bearer {ada.tokens[turn % 2]}"}
        ada.api.post(f"/v1/games/{game_id}/record", json={"points": 50}, headers=token)
    pages = []
    ada.page.on("request", lambda request: "states=true" in request.url and pages.append(request))
    ada.open(f"#replay={game_id}&at=603")
    expect(ada.page.locator(".score")).to_have_text(["5,000", "5,000"])
    expect(ada.region("Review")).to_contain_text("graded when the game has finished")
    ada.page.get_by_role("slider").fill("6")
    expect(ada.page.locator(".score")).to_have_text(["50", "0"])
    assert len(pages) == 2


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
    page.get_by_role("link", name="Study the game").click()
    expect(ada.region("Luck or skill?")).to_be_visible()

    hot_steps = set()
    for size in (DESKTOP, {"width": 900, "height": 1000}, PHONE):
        page.set_viewport_size(size)
        slider.fill("1")
        box = ada.button("Next").bounding_box()
        for step in range(2, int(slider.get_attribute("max")) + 1):
            page.mouse.click(box["x"] + 20, box["y"] + 20)
            expect(slider).to_have_value(str(step))
            assert ada.button("Next").bounding_box()["y"] == pytest.approx(box["y"], abs=1.5)
            if "HOT ROLL" in ada.banner.text_content():
                hot_steps.add(step)
    assert hot_steps == {6}
    slider.fill("1")
    expect(ada.heading).to_have_text("Ready to roll")


def test_keys_work_after_copying_and_a_late_timer_does_not_undo_leaving(ada):
    page = ada.page
    ada.finish_short_game()
    page.get_by_role("link", name="Study the game").click()
    ada.button("Copy link: This moment").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("textbox", name="This moment").click()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_value("3")

    # On a slow device, a timer can run after a link is followed and before the page hears of it.
    page.evaluate(
        """async () => {
          const [timers, real] = [[], setTimeout];
          window.setTimeout = (run, _, ...given) => timers.push(() => run(...given));
          document.querySelector("[aria-keyshortcuts=ArrowRight]").click();
          await new Promise((rendered) => real(rendered));
          window.setTimeout = real;
          document.querySelector("nav a").click();
          timers[0]();
        }"""
    )
    assert page.url == f"{ada.url}/#new"
    expect(ada.button("Start game")).to_be_visible()


def test_the_address_keeps_the_moment_and_whose_mistakes_are_shown(ada):
    page = ada.page
    ada.finish_short_game()
    game = ada.game_id
    page.get_by_role("link", name="Study the game").click()
    page.get_by_label("Whose mistakes").select_option("Bob")
    resigned = page.locator(".decisions li")
    expect(resigned).to_contain_text(re.compile(r"Bob.s 1st turn Resigned\. Cost .* win chance"))
    page.get_by_role("slider").fill("4")
    expect(page).to_have_url(f"{ada.url}/#replay={game}&whose=1&at=4")
    expect(page.get_by_role("textbox", name="This moment")).to_have_value(page.url)
    page.get_by_role("link", name="Back to the game").click()
    expect(ada.button("Play again")).to_be_visible()
    page.go_back()
    ada.expect_dice(GREED)
    expect(page.get_by_label("Whose mistakes")).to_have_value("1")


def test_a_review_with_no_worker_says_why_it_waits(ada):
    review = re.compile("/review")
    ada.page.route(review, lambda route: route.fulfill(status=202))
    ada.finish_short_game()
    ada.page.get_by_role("link", name="Study the game").click()
    expect(ada.region("Review")).to_contain_text("none may be running")
    expect(ada.page.locator(".graph")).to_contain_text("Scores")
    ada.page.unroute(review)
    expect(ada.region("Luck or skill?")).to_be_visible()


def test_a_downloaded_log_is_studied_on_a_server_that_never_saw_the_game(ada, visit, tmp_path):
    ada.finish_short_game()
    with ada.page.expect_download() as download:
        ada.button("Download log").click()
    log = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert log == ada.game("/log")
    log["events"][0]["game_id"] = ada.game_id[::-1]
    (tmp_path / "game.json").write_text(json.dumps(log), encoding="utf-16")

    reader = visit()
    page, slider = reader.page, reader.page.get_by_role("slider")
    reader.open()
    with page.expect_file_chooser() as chooser:
        reader.button("Open a log…").click()
    chooser.value.set_files(tmp_path / "game.json")
    expect(reader.dice_check).to_contain_text("cannot prove that the dice were fair")
    slider.fill("4")
    reader.expect_dice(GREED)
    reader.button("Next").click()
    expect(reader.prompt).to_contain_text("for 1,000")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".score")).to_have_text(["1,000", "0"])
    reader.button("Back").click()
    expect(page.locator(".score")).to_have_text(["0", "0"])

    page.reload()
    slider.fill(str(len(log["events"]) - 2))
    reader.button("Play").click()
    expect(reader.prompt).to_contain_text("Ada wins!")
    expect(reader.button("Play")).to_be_visible()


def test_an_altered_log_is_explained_in_the_players_words(ada):
    ada.finish_short_game()
    whole = json.dumps(ada.game("/log"))
    ada.excuse("400", "422")
    cases = {
        whole[:-200]: "cut off",
        "[]": "This is not a Greed log",
        whole.replace('"points": 1000, "score"', '"points": 850, "score"'): (
            "Event 6 is wrong. This bank gives the points as 850, but the rules give 1000."
        ),
        whole.replace('"e_blue"', '"e_green"', 1): (
            "This roll gives the dice as $, G, R, green E, green E, D, but the committed secret"
        ),
    }
    for content, words in cases.items():
        ada.open_log(content.encode())
        expect(ada.notice).to_contain_text("Cannot open x.json.")
        expect(ada.notice).to_contain_text(words)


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
    expect(ada.dice_check).to_contain_text(
        re.compile("^This game.s creator could choose the dice.* The dice match the seed")
    )
    expect(ada.dice_check).not_to_contain_text("verified")
    rolled = json.dumps(ada.game("/log"))
    ada.sit_down(ADA, BOB, real_dice=True)
    ada.move_elsewhere(0, "resign")
    expect(ada.region("After the game")).to_be_visible()

    stranger = visit()
    for log in (rolled, json.dumps(ada.game("/log"))):
        swapped = re.sub("Ada|Bob", lambda name: "Bob" if name[0] == "Ada" else "Ada", log)
        for reader, words in [(ada, "This log is NOT"), (stranger, "The names and the result")]:
            reader.open_log(swapped.encode())
            expect(reader.dice_check).to_contain_text(re.compile(f"^{words}"))
            expect(reader.page.locator(".study > .warning")).to_contain_text(words)
    for size in (PHONE, PHONE_ON_ITS_SIDE):
        stranger.page.set_viewport_size(size)
        stranger.page.evaluate("scrollTo(0, 0)")
        stranger.button("Next").click()
        assert stranger.out_of_sight(".study > .warning, .tray, .steps > *") == []
        stranger.page.evaluate("scrollTo(0, 400)")
        assert stranger.out_of_sight(".study > .warning") == []
    stranger.inspect("warning", axe)


def test_a_carried_over_roll_passes_the_dice_check(ada):
    ada.sit_down(ADA, BOB, rules={"carry_over": True})
    ada.move_elsewhere(0, "roll", nonce=nonce_for(0, MIXED))
    ada.move_elsewhere(0, "bank", set_aside=[2])
    ada.move_elsewhere(1, "roll", carry_over=True)
    ada.move_elsewhere(1, "resign")
    expect(ada.dice_check).to_contain_text("All 2 rolls match")


def test_play_again_is_not_offered_after_a_league_game_against_a_bot(ada, api):
    def account(name):
        made = api.post("/v1/accounts", json={"name": name}).json()
        return {"Authorization": f"Bearer {made['key']}"}

    keys = [ada.give_account("Ada"), account("Bot")]
    ids = [api.get("/v1/account", headers=key).json()["id"] for key in keys]
    body = {"league": "Spring", "players": [{"kind": "open", "account": it} for it in ids]}
    game = api.post("/v1/games", json=body, headers=account("Host")).json()["game"]["id"]
    for key, name in zip(keys, ("Ada", "Bot"), strict=True):
        api.post(f"/v1/games/{game}/join", json={"name": name}, headers=key).raise_for_status()
    api.post(f"/v1/games/{game}/resign", headers=keys[1]).raise_for_status()
    ada.open(f"#game={game}")
    ada.page.reload()
    expect(ada.region("After the game")).to_contain_text("League table: Spring")
    expect(ada.button("Play again")).to_have_count(0)
    api.post(f"/v1/games/{game}/rematch", headers=keys[1]).raise_for_status()
    expect(ada.button("Accept the rematch")).to_be_visible()
