"""Playing a turn, and watching one."""

import re
import time
from datetime import datetime

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED, NOTHING, SEED, THREE_R
from tests.web.visitor import ADA, BOB, CLAUDE, PHONE


def test_tapped_dice_show_their_worth_by_the_servers_options(visit, axe):
    ada = visit(has_touch=True, viewport=PHONE)
    ada.sit_down(ADA, CLAUDE, CLAUDE, CLAUDE, rules={"minimum_bank": 450, "spare_dice": False})
    expect(ada.region("Scoring")).to_contain_text("Minimum bank: 450 · Spare dice: off")
    ada.roll(THREE_R)
    expect(ada.roll_button).to_be_disabled()
    expect(ada.roll_button).to_be_in_viewport(ratio=1)
    expect(ada.button("blue E")).to_be_disabled()

    ada.dice.nth(3).tap()
    expect(ada.prompt).to_have_text("These dice do not score yet.")
    ada.dice.nth(2).tap()
    ada.dice.nth(1).tap()
    expect(ada.prompt).to_have_text("Worth 400. You need 450 to bank: 50 more.")
    expect(ada.bank_button).to_be_disabled()
    ada.dice.nth(0).tap()
    expect(ada.prompt).to_have_text("These dice do not score yet.")
    ada.dice.nth(0).tap()
    ada.button("G").tap()
    expect(ada.button("Bank 450")).to_be_enabled()
    expect(ada.roll_button).to_have_text("Roll 2 dice")

    ada.roll("d e_green")
    ada.button("D").tap()
    expect(ada.page.locator(".kept")).to_have_text("Kept R R R G 450")
    expect(ada.page.locator(".risk")).to_have_text("At risk 550")
    ada.inspect("choosing", axe)
    assert sorted(ada.events("dice_set_aside")[0]["positions"]) == [1, 2, 3, 4]


def test_the_big_moments_are_unmistakable(ada, axe):
    def run_until(words):
        """Moments pass, so the page's time moves only while the test is not looking."""
        expect(ada.button("Skip ahead")).to_be_enabled()
        ada.run_until(lambda: words in ada.page.locator(".felt").inner_text(), 250)

    ada.stop_time()
    ada.sit_down(ADA, BOB, rules={"target": 1000})
    ada.inspect("first-turn", axe)
    ada.roll(GREED)
    ada.button("Keep all").click()
    expect(ada.roll_button).to_have_text("Hot roll!")
    ada.roll(MIXED)
    expect(ada.banner).to_contain_text("HOT ROLL")
    ada.inspect("hot-roll", axe)

    ada.bank_all()
    expect(ada.banner).to_have_text("BANKED 1,150 That makes 1,150.")
    ada.inspect("banked", axe)
    run_until("One turn each")
    expect(ada.banner).to_have_text("FINAL ROUND One turn each to beat 1,150.")
    ada.inspect("final-round", axe)
    run_until("Your turn, Bob")
    expect(ada.banner).to_contain_text("Pass to Bob")
    ada.inspect("hand-over", axe)
    ada.roll(MIXED)
    expect(ada.page.locator(".final-round")).to_contain_text("Score to beat: 1,150 (Ada)")
    ada.button("D").click()
    expect(ada.prompt).to_have_text("Worth 100. 1,100 more to lead.")

    ada.roll("r r dollar e_blue e_green")
    run_until("GREED OUT")
    expect(ada.banner).to_have_text("GREED OUT Nothing scores. 100 points lost.")
    expect(ada.page.locator("#announcer")).to_contain_text("Bob greeds out and loses 100.")
    ada.inspect("greed-out", axe)
    run_until("Game over")
    expect(ada.banner).to_have_text("Ada wins! With 1,150 points.")


def test_other_turns_play_out_one_event_at_a_time_until_skipped(visit):
    ada = visit(pace="steady")
    ada.stop_time()
    ada.sit_down(ADA, CLAUDE, CLAUDE)
    ada.roll(NOTHING)
    assert ada.game("?wait=30")["turn"]["seat"] == 0
    expect(ada.button("Skip ahead")).to_be_enabled()
    expect(ada.banner).to_be_empty()

    ada.page.clock.run_for(1200)
    expect(ada.banner).to_contain_text("GREED OUT")
    ada.page.clock.run_for(1850)
    expect(ada.heading).to_have_text("Claude\N{RIGHT SINGLE QUOTATION MARK}s turn")
    ada.page.clock.run_for(260)
    ada.expect_dice(" ".join(ada.events("dice_rolled")[1]["faces"]))
    expect(ada.roll_button).to_be_disabled()

    ada.button("Skip ahead").click()
    expect(ada.button("Roll 6 dice")).to_be_enabled()
    expect(ada.region("So far")).to_contain_text("Gwen rolls")


def test_earlier_turns_hurry_once_your_own_clock_is_running(ada):
    ada.stop_time()
    ada.open()
    expect(ada.button("Start game")).to_be_visible()
    ada.load_modules("table/pacer")
    ada.page.evaluate("""() => {
      window.shown = [];
      const show = ({ event }) => shown.push(event.type);
      const table = { isMine: (seat) => seat === 0, isInstant: () => false, show };
      const pacer = new modules.Pacer(table, new AbortController().signal);
      const deadline = new Date(Date.now() + 30_000).toISOString();
      const players = [{ kind: "human" }, { kind: "human" }];
      const game = (seat) => ({ turn_seconds: 30, players, turn: { seat, deadline } });
      const add = (type, seat) => pacer.add({ event: { type, seat }, game: game(seat) });
      for (let roll = 0; roll < 20; roll++) add("dice_rolled", 1);
      add("turn_started", 0);
    }""")
    assert ada.page.evaluate("shown") == ["dice_rolled"]
    ada.page.clock.run_for(3100)
    assert ada.page.evaluate("shown")[-1] == "turn_started"


def test_a_hint_shows_and_picks_the_best_move(ada, axe):
    ada.sit_down(ADA, CLAUDE)
    ada.roll(THREE_R)
    ada.button("Hint").click()
    best = ada.game("/hint")["moves"][0]
    first = ada.page.locator(".hint li").first
    expect(first).to_contain_text(f"and {best['then']} {best['win_probability']:.1%}")
    expect(ada.page.get_by_role("button", pressed=True)).to_have_count(len(best["set_aside"]))
    ada.inspect("hint", axe)
    ada.bank_button.click()
    expect(first).to_be_hidden()


def test_a_turn_can_be_played_with_tab_and_space_and_is_spoken(ada):
    ada.sit_down(ADA, BOB)
    keyboard, spoken = ada.page.keyboard, ada.page.locator("#announcer")
    expect(ada.roll_button).to_be_enabled()
    ada.choose_next_roll(MIXED)
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(spoken).to_contain_text("Ada rolls G R D green E blue E R")
    expect(ada.button("Keep all")).to_be_enabled()
    expect(ada.roll_button).to_be_focused()
    for key in ["Shift+Tab"] * 4 + ["Space", "1"]:
        keyboard.press(key)
    expect(spoken).to_contain_text("Worth 150.")
    for key in ["Tab"] * 5 + ["Enter"]:
        keyboard.press(key)
    expect(spoken).to_contain_text("Ada banks 150")


def test_motion_is_optional_and_the_es_differ_in_shape(visit):
    ada = visit(reduced_motion="no-preference")
    ada.sit_down(ADA, BOB)
    ada.roll(GREED)
    animated = """() => [...document.querySelectorAll("*")].filter(
      (element) => getComputedStyle(element).animationName !== "none").length"""
    assert ada.page.evaluate(animated) >= 6
    ada.page.emulate_media(reduced_motion="reduce")
    assert ada.page.evaluate(animated) == 0
    expect(ada.button("green E").locator(".face")).to_have_css("border-radius", "50%")
    expect(ada.button("blue E").locator(".face")).to_have_css("clip-path", re.compile("polygon"))


def test_a_player_is_warned_before_the_third_timeout_and_the_review_lists_them(ada):
    ada.sit_down(ADA, CLAUDE, turn_seconds=4)
    expect(ada.banner).to_contain_text("One more timeout, and you are out.", timeout=30_000)
    expect(ada.region("So far")).to_contain_text("Ada runs out of time.")
    expect(ada.page.locator(".role")).to_have_text(["Out of time", "Winner"])
    ada.page.get_by_role("link", name="Study the game").click()
    expect(ada.page.locator("li .mark[data-grade=out_of_time]")).to_have_count(3)


def test_the_countdown_never_shows_more_time_than_there_is(ada):
    # Slow by less than a Date header can show for certain.
    ada.page.add_init_script("const now = Date.now; Date.now = () => now() - 1900")
    ada.sit_down(ADA, BOB, turn_seconds=50)
    deadline = datetime.fromisoformat(ada.game()["turn"]["deadline"]).timestamp()
    for _ in range(10):
        left = deadline - time.time()
        assert 0 < int(ada.page.get_by_role("timer").inner_text().removeprefix("0:")) <= left


def test_three_ais_take_about_eight_seconds_and_a_watcher_stays_near_live(visit):
    ada = visit(pace="steady")
    reply = ada.api.post("/v1/games", json={"players": [CLAUDE] * 3, "seed": SEED}).json()
    path = f"/v1/games/{reply['game']['id']}"
    assert ada.api.get(f"{path}?wait=30").json()["status"] == "finished"
    events = ada.api.get(f"{path}/log").json()["events"]
    ada.stop_time()
    ada.open()
    expect(ada.button("Start game")).to_be_visible()
    ada.load_modules("table/pacer")
    usual = ada.page.evaluate(
        """async (events) => {
          const { Pacer, pauseAfter } = window.modules;
          const { players } = events[0];
          const show = ({ event }) => { window.shown = event.type };
          const table = { isMine: () => false, isInstant: () => false, show };
          window.pacer = new Pacer(table, new AbortController().signal);
          for (const event of events) pacer.add({ event, game: { players, turn: null } });
          return events.reduce((sum, event) => sum + pauseAfter(event, players), 0);
        }""",
        events,
    )
    rounds = sum(event["type"] == "turn_started" for event in events) / 3
    assert 6000 < usual / rounds < 10_000
    ada.page.clock.run_for(5000)
    assert ada.page.evaluate("pacer.isHurrying")
    ada.page.clock.run_for(5000)
    assert ada.page.evaluate("shown") == "game_finished"
