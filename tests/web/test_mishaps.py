"""Reloads, lost connections, double taps and a newer server."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED, THREE_R, nonce_for
from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, PHONE, PHONE_ON_ITS_SIDE


def test_a_reload_in_mid_turn_resumes_it(ada):
    ada.sit_down(ADA, BOB)
    ada.roll(MIXED)
    ada.button("Keep all").click()
    ada.roll("g r r dollar")
    ada.page.reload()
    ada.expect_dice("g r r dollar")
    expect(ada.page.locator(".kept")).to_have_text("Kept G D 150")

    ada.page.get_by_role("link", name="New game").click()
    ada.region("Your games").get_by_role("link", name="Your turn").click()
    ada.bank_all()
    expect(ada.page.locator(".score")).to_have_text(["200", "0"])


def test_a_double_tap_acts_once(ada):
    posted = []
    ada.page.on("request", lambda r: r.method == "POST" and posted.append(r.url.split("/")[-1]))
    ada.load_dice()
    ada.open()
    ada.button("Start game").evaluate("(button) => { button.click(); button.click() }")
    expect(ada.roll_button).to_be_enabled()
    ada.choose_next_roll(MIXED)
    ada.roll_button.dblclick()
    ada.button("Keep all").click()
    ada.bank_button.dblclick()
    expect(ada.page.locator(".score").first).to_have_text("150")
    assert posted == ["accounts", "games", "roll", "bank"]


def test_a_move_is_repeated_with_its_key_until_it_is_answered(ada):
    sent = []

    def bad_network(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data))
        if len(sent) == 1:
            route.fulfill(status=429, json={"code": "rate_limited"}, headers={"Retry-After": "1"})
        elif len(sent) == 2:
            route.fetch()
            route.abort()
        elif len(sent) == 3:
            route.fulfill(status=503, json={"code": "store_unavailable"})
        else:
            route.continue_()

    ada.excuse("429", "503", "ERR_FAILED")
    ada.sit_down(ADA, BOB)
    ada.page.route("**/roll", bad_network)
    ada.roll(MIXED)
    expect(ada.button("Keep all")).to_be_enabled()
    assert sent == [sent[0]] * 4
    assert uuid.UUID(sent[0][0]).version == 4
    assert len(ada.events("dice_rolled")) == 1
    expect(ada.page.locator(".notices")).to_have_text("")


def test_a_lost_connection_is_shown_and_the_table_catches_up_without_repeats(ada):
    ada.excuse("ERR_FAILED")
    ada.page.route("**/events?*", lambda route: route.abort())
    ada.sit_down(ADA, BOB)
    expect(ada.page.locator("#connection")).to_have_text("Reconnecting…")
    ada.move_elsewhere(0, "roll", nonce=nonce_for(0, MIXED))
    ada.move_elsewhere(0, "bank", set_aside=[2])
    ada.page.unroute("**/events?*")
    expect(ada.heading).to_have_text("Your turn, Bob")
    expect(ada.roll_button).to_be_enabled()
    expect(ada.page.locator("#connection")).to_be_empty()
    expect(ada.region("So far").get_by_text("Ada rolls")).to_have_count(1)


def test_a_move_that_another_device_got_in_ahead_of_is_not_played(ada):
    def overtake(route):
        ada.move_elsewhere(0, "set-aside", positions=[5])
        route.continue_()

    ada.excuse("409")
    ada.sit_down(ADA, BOB)
    ada.roll(GREED)
    ada.page.route("**/bank", overtake, times=1)
    ada.bank_all()
    expect(ada.page.locator("#notice")).to_contain_text("that move was not played")
    ada.button("Bank 100").click()
    expect(ada.page.locator(".score")).to_have_text(["100", "0"])


def test_a_wrong_seat_link_is_reported_at_once_and_only_watches(ada):
    ada.excuse("401", "403", "422")
    created = ada.api.post("/v1/games", json={"players": [ADA, BOB]}).json()
    bobs = created["tokens"][1]["token"]
    for wrong in ("seat=0&token=wrong", f"seat=0&token={bobs}", f"seat=9&token={bobs}", "seat=0"):
        ada.page.goto("about:blank")
        ada.open(f"#game={created['game']['id']}&{wrong}")
        expect(ada.notice).to_contain_text("This seat link does not work")
        expect(ada.heading).to_have_text(re.compile("^Ada.s turn"))
        expect(ada.prompt).to_have_text("You are watching.")


def test_unknown_events_and_codes_are_survived(ada):
    ada.sit_down(ADA, BOB)
    ada.excuse("418")
    problem = {"code": "kettle_on", "detail": "The table is at tea."}
    ada.page.route("**/roll", lambda route: route.fulfill(status=418, json=problem), times=1)
    ada.roll_button.click()
    expect(ada.page.locator("#notice")).to_contain_text("The table is at tea.")
    expect(ada.roll_button).to_be_enabled()

    events = [
        {"version": 4, "type": "tea_served", "seat": 99},
        {"version": 5, "type": "game_finished", "winner": None, "reason": "tea", "secret": "00"},
    ]
    game = ada.game()
    ended = {"version": 5, "status": "finished", "turn": None, "reason": "tea"}
    page = {
        "events": [ada.game("/log")["events"][-1], *events],
        "states": [game, {**game, "version": 4}, {**game, **ended}],
        "next_after": 5,
        "has_more": False,
    }
    ada.page.route("**/events?*", lambda route: route.fulfill(json=page))
    ada.page.route("**/review*", lambda route: route.fulfill(status=418, json=problem))
    ada.page.reload()
    expect(ada.banner).to_have_text("Nobody wins The game is over.")


def test_a_window_gives_up_its_connections_to_a_newer_one_and_still_follows_the_game(ada):
    with ada.page.expect_request("**/events?*wait=*"):
        ada.sit_down(ADA, BOB)
    expect(ada.roll_button).to_be_enabled()
    with ada.page.expect_event("requestfailed", lambda request: "wait=" in request.url):
        ada.page.context.new_page().goto(ada.url)
    ada.move_elsewhere(1, "resign")
    expect(ada.page.locator(".dice-check")).to_be_visible()


def test_a_seat_link_that_was_cut_short_neither_blocks_nor_replaces_the_whole_one(ada, visit):
    ada.sit_down(ADA, BOB)
    phone = visit()
    phone.excuse("401")
    link = f"#game={ada.game_id}&seat=0&token={ada.tokens[0]}"
    for given in (link[:-3], link, link[:-3]):
        phone.page.goto("about:blank")
        phone.open(given)
        expect(phone.region("Table")).to_be_visible()
    with phone.page.expect_response("**/roll") as rolled:
        phone.roll_button.click()
    assert rolled.value.ok


def test_a_hint_clears_an_old_error_and_moves_nothing_out_of_view(visit):
    ada = visit(viewport=PHONE_ON_ITS_SIDE)
    ada.excuse("500")
    ada.sit_down(ADA, BOB, turn_seconds=300)
    ada.roll(THREE_R)
    problem = {"code": "internal_error", "detail": "The solver fell over."}
    ada.page.route("**/hint", lambda route: route.fulfill(status=500, json=problem), times=1)
    ada.button("Hint").click()
    expect(ada.notice).to_contain_text("The solver fell over.")
    ada.button("Hint").click()
    expect(ada.page.locator(".hint li")).to_have_count(3)
    expect(ada.notice).to_be_empty()
    for size in (PHONE_ON_ITS_SIDE, PHONE):
        ada.page.set_viewport_size(size)
        ada.photograph(f"hint-{size['width']}", full_page=False)
        assert ada.out_of_sight(".hint li, .tray button, .score, .clock, .main-moves > *") == []
    ada.move_elsewhere(0, "set-aside", positions=ada.game()["turn"]["options"][0]["positions"])
    expect(ada.page.locator(".hint li")).to_have_count(0)


def test_a_request_for_events_that_goes_silent_is_replaced_within_seven_seconds(ada):
    silent = []
    ada.stop_time()
    ada.page.route("**/events?*wait=*", lambda route: silent.append(route))
    ada.sit_down(ADA, BOB, seats=1)
    eventually(lambda: ada.page.title() and silent)
    ada.move_elsewhere(0, "roll", nonce=nonce_for(0, MIXED))
    with ada.page.expect_event("requestfailed", lambda request: request == silent[-1].request):
        ada.page.clock.run_for(7000)
    ada.run_until(ada.dice.count)
    ada.expect_dice(MIXED)


def test_word_of_a_move_that_an_outage_stopped_stays_until_the_server_is_back(ada):
    ada.excuse("ERR_FAILED")
    ada.stop_time()
    ada.sit_down(ADA, BOB)
    expect(ada.roll_button).to_be_enabled()
    ada.page.route("**/v1/**", lambda route: route.abort())
    ada.run_until(ada.page.locator("#connection").inner_text, 5000)
    ada.roll_button.click()
    ada.run_until(lambda: "cannot be reached" in ada.notice.inner_text(), 5000)
    ada.page.unroute("**/v1/**")
    ada.run_until(lambda: not ada.notice.inner_text())


def test_seven_windows_leave_a_connection_for_a_move(ada):
    ada.sit_down(ADA, BOB)
    windows = [ada.page.context.new_page() for _ in range(6)]
    for window in windows:
        window.goto(ada.page.url)
        expect(window.get_by_role("region", name="Table", exact=True)).to_be_visible()
    ada.roll(MIXED)
    for window in windows:
        expect(window.locator(".history")).to_contain_text("Ada rolls")
