"""From the first page to the study screen and the next game."""

from playwright.sync_api import expect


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
        f"The dice match the seed. All {len(rolls)} rolls match a secret that the server locked in "
        f"before rolling. This browser added its own randomness to {len(nonces)} rolls."
    )

    ada.inspect("game-over", axe)
    own = [decision for decision in ada.game("/review")["decisions"] if decision["seat"] == 0]

    page.get_by_role("link", name="Study the game").click()
    expect(page.locator(".graph polyline")).to_have_count(4)
    page.locator(".decisions button").first.click()
    ada.expect_dice(" ".join(max(own, key=lambda decision: decision["cost"])["roll"]))

    page.get_by_role("link", name="Back to the game").click()
    ada.button("Play again").click()
    expect(page.locator(".name")).to_have_text([*names[1:], "Ada"])
    assert ada.game()["rematch_of"] == game["id"]
