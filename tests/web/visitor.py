"""A page object: one person's browser, and the things that they do at the web table."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, SEED, nonce_for
from tests.support.processes import ROOT, eventually

PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 740, "height": 360}
DESKTOP = {"width": 1280, "height": 720}
ADA, BOB = ({"kind": "human", "name": name} for name in ("Ada", "Bob"))
CLAUDE = {"kind": "ai"}

# Makes the page's nonces (12 bytes) repeatable, and leaves its idempotency keys (16) random.
_STEER_NONCES = """
const random = crypto.getRandomValues.bind(crypto);
let count = 0;
crypto.getRandomValues = (bytes) => {
  if (bytes.length !== 12) return random(bytes);
  const hex = window.nextNonce ?? String(++count).padStart(24, "f");
  window.nextNonce = null;
  bytes.set(hex.match(/../g).map((pair) => parseInt(pair, 16)));
  return bytes;
};
"""
_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(
  (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`))"""
# An element is in sight if it is what the page shows at its middle.
_OUT_OF_SIGHT = """(elements) => elements.filter((it) => {
  const { x, y, width, height } = it.getBoundingClientRect();
  return width && !it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((it) => it.textContent)"""


class Visitor:
    def __init__(self, page, url, api):
        self.page, self.url, self.api = page, url, api
        self.errors = []
        self._excused = []
        self.banner = page.locator(".banner")
        self.prompt = page.locator(".prompt")
        self.dice_check = page.locator(".dice-check")
        self.notice = page.locator("#notice")
        self.roles = page.locator(".role")
        self.heading = page.get_by_role("heading", level=1)
        self.dice = page.get_by_role("group", name="Dice").get_by_role("button")
        self.roll_button = self.button(re.compile("^(Roll|Hot roll)"))
        self.bank_button = self.button(re.compile("^Bank"))
        self.undo_button = self.button(re.compile("^(Undo|Nothing to undo)"))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._on_console)
        page.on("request", self._on_request)

    def _on_console(self, message):
        optional = message.location["url"].endswith(("/rematch", "/ruling"))
        excused = any(text in message.text for text in self._excused)
        excused |= optional and "404" in message.text
        if message.type == "error" and not excused:
            self.errors.append(f"{message.text} at {message.location['url']}")

    def _on_request(self, request):
        if not request.url.startswith((self.url, f"blob:{self.url}")):
            self.errors.append(f"A request to another host: {request.url}")

    def excuse(self, *texts):
        """Allow console errors with these texts.

        Chromium logs even the failures that a test causes on purpose.
        """
        self._excused += texts

    def button(self, name, **state):
        return self.page.get_by_role("button", name=name, exact=True, **state)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")

    def load_modules(self, *paths):
        """Bundle these modules of web/, and put their exports in the page's `window.modules`."""
        source = "".join(f'export * from "./web/{path}";' for path in paths)
        command = ["node_modules/.bin/esbuild", "--bundle", "--global-name=modules"]
        bundle = subprocess.check_output(command, input=source, cwd=ROOT, text=True)
        self.page.evaluate(f"() => {{ {bundle}; window.modules = modules }}")

    def give_account(self, name):
        """Create an account, store it in the browser, and return its Authorization header."""
        made = self.api.post("/v1/accounts", json={"name": name}).json()
        saved = json.dumps({**made["account"], "key": made["key"]})
        self.open()
        self.page.evaluate("(saved) => { localStorage['greed.account'] = saved }", saved)
        return {"Authorization": f"Bearer {made['key']}"}

    def start_game(self):
        self.button("Start game").click()
        expect(self.region("Table")).to_be_visible()

    def host(self, name, friends=1):
        """Fills in the form for a game with open seats."""
        self.open("#new")
        self.page.get_by_label("Your name").fill(name)
        self.choose_way("A friend")
        for _ in range(friends - 1):
            self.button("+ Add a seat").click()

    def choose_way(self, name):
        self.page.get_by_role("radio", name=name).check()

    def seat(self, number):
        return self.page.get_by_role("group", name=f"Player {number}")

    def link(self, name):
        return self.page.get_by_role("textbox", name=name).input_value()

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.button("Join game").click()

    def load_dice(self):
        """From here on, games made in the form are seeded and their dice can be chosen."""
        self.page.add_init_script(_STEER_NONCES)
        self.page.route(
            "**/v1/games",
            lambda route: route.continue_(post_data={**route.request.post_data_json, "seed": SEED}),
        )

    def sit_down(self, *players, seats=None, **settings):
        """Takes the human seats of a new seeded game, or the first few, by their own links."""
        self.load_dice()
        seed = {} if settings.get("real_dice") else {"seed": SEED}
        reply = self.api.post("/v1/games", json={"players": players, **seed, **settings})
        created = reply.raise_for_status().json()
        self.tokens = [seat["token"] for seat in created["tokens"]]
        game = created["game"]["id"]
        for seat in created["tokens"][:seats]:
            self.open(f"#game={game}&seat={seat['seat']}&token={seat['token']}")
            expect(self.page).to_have_url(f"{self.url}/#game={game}")
        expect(self.region("Table")).to_be_visible()

    @property
    def game_id(self):
        return parse_qs(urlsplit(self.page.url).fragment)["game"][0]

    def game(self, route=""):
        return self.api.get(f"/v1/games/{self.game_id}{route}").raise_for_status().json()

    def events(self, kind):
        return [event for event in self.game("/log")["events"] if event["type"] == kind]

    def choose_next_roll(self, faces):
        nonce = nonce_for(len(self.events("dice_rolled")), faces)
        self.page.evaluate("(nonce) => { window.nextNonce = nonce }", nonce)

    def roll(self, faces):
        expect(self.roll_button).to_be_enabled()
        self.choose_next_roll(faces)
        self.roll_button.click()
        self.expect_dice(faces)

    def expect_dice(self, faces):
        expect(self.dice).to_have_count(len(faces.split()))
        for position, face in enumerate(faces.split()):
            expect(self.dice.nth(position).locator(".die")).to_have_attribute("data-face", face)

    def enter(self, dice):
        """Tap real dice on the keypad, such as "1 5 4"."""
        keypad = self.page.get_by_role("group", name="Enter a die")
        for die in dice.split():
            keypad.get_by_role("button", name=die.replace("_", " "), exact=True).click()

    def record(self, name, total):
        """Type a whole turn's total, once it is this player's turn."""
        expect(self.heading).to_have_text(f"Your turn, {name}")
        self.page.get_by_label("Turn total").fill(total)
        self.bank_button.click()

    def expect_sheet(self, *rounds):
        rows = self.region("Score sheet").locator("tbody tr")
        expect(rows).to_have_count(len(rounds))
        for row, cells in zip(rows.all(), rounds, strict=True):
            expect(row.get_by_role("cell")).to_have_text(cells)

    def bank_all(self):
        self.button("Keep all").click()
        self.bank_button.click()

    def resign(self, name=None):
        self.button("Resign").click()
        answer = f"{name} resigns" if name else "Resign"
        self.page.get_by_role("dialog").get_by_role("button", name=answer).click()

    def move_elsewhere(self, seat, action, **body):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        path = f"/v1/games/{self.game_id}/{action}"
        return self.api.post(path, json=body, headers=headers).raise_for_status().json()

    def open_log(self, content):
        self.open("#new")
        file = {"name": "x.json", "mimeType": "application/json", "buffer": content}
        self.page.locator("[type=file]").set_input_files(file)

    def finish_short_game(self):
        """Ada banks 1,000, and Bob resigns."""
        self.sit_down(ADA, BOB)
        self.roll(GREED)
        self.bank_all()
        expect(self.page.locator(".score").first).to_have_text("1,000")
        self.move_elsewhere(1, "resign")
        expect(self.banner).to_contain_text("Ada wins!")

    def stop_time(self):
        """The page's timers then run only when the test says so. Call it before opening a page."""
        self.page.add_init_script("window.realTimeout = setTimeout.bind(window)")
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def run_until(self, check, step=500):
        """Moves the page's stopped time on, in steps of so many milliseconds."""
        eventually(lambda: check() or self.page.clock.run_for(step))

    def inspect(self, state, axe):
        """Check accessibility, and that neither a phone nor a desktop scrolls sideways."""
        # axe needs timers that run, even while the page's are stopped.
        load = f"(setTimeout = window.realTimeout ?? window.setTimeout) => {{ {axe} }}"
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => ({load})()")
        for name, size in {"phone": PHONE, "desktop": DESKTOP}.items():
            self.page.set_viewport_size(size)
            self.photograph(f"{state}-{name}")
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert self.page.evaluate(_VIOLATIONS) == []

    def out_of_sight(self, selector):
        """Return the text of the matching elements that are off the screen or covered."""
        assert self.page.locator(selector).count()
        return self.page.locator(selector).evaluate_all(_OUT_OF_SIGHT)

    def photograph(self, name, full_page=True):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=full_page)
