"""From the first page to the review, the replay and the next game."""

import json
import re

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED


def play_to_the_end(visitor):
    """Banks every first roll by keyboard, even one that loses, and skips the others' turns."""
    again, keep = visitor.button("Play again"), visitor.button("Keep all", disabled=False)
    roll = visitor.button("Roll 6 dice", disabled=False)
    skip = visitor.button("Skip ahead", disabled=False)
    go_ahead = visitor.button("Go ahead")
    while True:
        expect(again.or_(keep).or_(roll).or_(skip).first).to_be_visible()
        if again.count():
            return
        if go_ahead.count():
            go_ahead.click()
        for key in "ab" if keep.count() else "r" if roll.count() else "s":
            visitor.page.keyboard.press(key)


def test_a_whole_game_against_three_ais_over_plain_http(visit, axe):
    ada = visit(plain_http=True)
    page = ada.page
    ada.load_dice()
    ada.open()
    assert page.evaluate("[isSecureContext, !!crypto.subtle, !!crypto.randomUUID]") == [False] * 3
    page.get_by_label("Your name").fill("Ada")
    ada.start_game()
    play_to_the_end(ada)

    game = ada.game()
    names = [player["name"] for player in game["players"]]
    assert names == ["Ada", "Claude", "Gwen", "Gemma"]
    expect(ada.banner).to_contain_text(f"{names[game['winner']]} wins!")
    expect(page.locator(".score")).to_have_text([f"{p['score']:,}" for p in game["players"]])
    rolls = ada.events("dice_rolled")
    nonces = {roll["nonce"] for roll in rolls if roll["seat"] == 0}
    assert len(nonces) == sum(roll["seat"] == 0 for roll in rolls)
    expect(page.locator(".dice-check")).to_contain_text(
        f"Dice verified. All {len(rolls)} rolls match a secret that the server locked in before "
        f"rolling. This browser added its own randomness to {len(nonces)} rolls."
    )

    expect(page.get_by_role("img", name="Chance of winning").locator("polyline")).to_have_count(4)
    own = [decision for decision in ada.game("/review")["decisions"] if decision["seat"] == 0]
    worst = max(own, key=lambda decision: decision["cost"])
    costliest = page.locator(".decisions li").first
    expect(costliest).to_contain_text(re.compile(rf"Ada.s {(worst['turn'] + 3) // 4}\w\w turn"))
    expect(costliest).to_contain_text(f"{worst['cost'] * 100:.1f}")
    ada.inspect("review", axe)

    costliest.get_by_role("link").click()
    expect(page.get_by_role("slider")).to_have_value(str(worst["version"]))
    ada.expect_dice(" ".join(worst["roll"]))
    ada.inspect("replay", axe)

    page.get_by_role("link", name="Back to the game").click()
    ada.button("Play again").click()
    expect(page.locator(".name")).to_have_text([*names[1:], "Ada"])
    assert ada.game()["rematch_of"] == game["id"]


def test_a_downloaded_log_is_replayed_from_its_events_alone(ada, visit, tmp_path):
    ada.finish_short_game()
    with ada.page.expect_download() as download:
        ada.button("Download log").click()
    log = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert log == ada.game("/log")
    game_id = log["events"][0]["game_id"]
    log["events"][0]["game_id"] = game_id[::-1]  # A game that this server has never seen.
    (tmp_path / "game.json").write_text(json.dumps(log))

    reader = visit()
    page, scrubber = reader.page, reader.page.get_by_role("slider")
    reader.open()
    with page.expect_file_chooser() as chooser:
        reader.button("Open a log…").click()
    chooser.value.set_files(tmp_path / "game.json")
    expect(page.locator(".dice-check")).to_contain_text("cannot prove that the dice were fair")
    scrubber.fill("4")
    reader.expect_dice(GREED)
    reader.button("Next").click()
    expect(reader.prompt).to_contain_text("for 1,000")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".score")).to_have_text(["1,000", "0"])
    reader.button("Back").click()
    expect(page.locator(".score")).to_have_text(["0", "0"])

    page.reload()
    scrubber.fill(str(len(log["events"]) - 1))
    reader.button("Play").click()
    expect(reader.banner).to_contain_text("Ada wins!")


def test_a_file_that_is_no_legal_log_is_explained(ada):
    ada.finish_short_game()
    whole = json.dumps(ada.game("/log")).encode()
    ada.excuse("400", "422")
    for content in (whole[:-200], b"[]", whole.replace(b'"score": 1000', b'"score": 2000')):
        headers = {"Content-Type": "application/json"}
        refusal = ada.api.post("/v1/replays", content=content, headers=headers).json()["detail"]
        assert ("cut off" in refusal) == (content == whole[:-200])
        ada.open_log(content)
        expect(ada.notice).to_contain_text(f"Cannot open x.json. {refusal}")


def test_the_address_follows_the_replay_and_back_keeps_the_reviews_place(visit):
    ada = visit(viewport={"width": 360, "height": 560})
    page = ada.page
    ada.finish_short_game()
    game = ada.game_id
    page.get_by_label("Whose mistakes").select_option("Bob")
    resigned = page.locator(".decisions li")
    expect(resigned).to_contain_text(re.compile(r"Bob.s 1st turn Resigned .\d"))
    expect(page.get_by_text("No mistakes were made")).to_be_hidden()
    resigned.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    resigned.get_by_role("link").click()

    page.get_by_role("slider").fill("4")
    expect(page).to_have_url(f"{ada.url}/#replay={game}&at=4")
    expect(page.get_by_role("textbox", name="This moment")).to_have_value(page.url)
    ada.button("Copy link: This moment").click()
    expect(ada.button("Copy link: This moment")).to_have_text("Copied")
    page.go_back()
    expect(resigned.get_by_role("link")).to_be_focused()
    expect(page.get_by_label("Whose mistakes")).to_have_value("1")
    assert page.evaluate("scrollY") == place > 0
    page.go_forward()
    ada.expect_dice(GREED)


def test_a_review_with_no_worker_says_why_it_waits(ada):
    waiting = {"status": 202, "headers": {"Retry-After": "0.01"}}
    ada.page.route("**/review", lambda route: route.fulfill(**waiting))
    ada.finish_short_game()
    expect(ada.region("Review")).to_contain_text("none may be running")
    ada.page.unroute("**/review")
    expect(ada.region("Review")).to_contain_text("Luck or skill?")
