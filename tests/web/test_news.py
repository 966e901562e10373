"""Hearing of a challenge or a turn on any screen, and by a notification."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, CLAUDE, PHONE

# Headless Chromium refuses notifications and never hides a tab, so the test stands in for both.
_NOTIFICATIONS = """
window.notified = [];
let permission = "default";
Object.defineProperty(Notification, "permission", { get: () => permission });
Notification.requestPermission = async () => (permission = "granted");
ServiceWorkerRegistration.prototype.showNotification = async function (title, { data }) {
  notified.push([title, data, this.active.scriptURL]);
};
window.hideTab = () => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


class Rival:
    """Bob, who challenges a visitor through the API and plays first."""

    def __init__(self, visitor):
        self.api, self.other = visitor.api, visitor.give_account("Ada")
        visitor.page.reload()
        self.account = self.api.get("/v1/account", headers=self.other).json()["id"]
        key = self.api.post("/v1/accounts", json={"name": "Bob"}).json()["key"]
        self.key = {"Authorization": f"Bearer {key}"}

    def challenge(self, **settings):
        players = [BOB, {"kind": "open", "account": self.account}]
        body = {"players": players, "real_dice": True, **settings}
        return self.api.post("/v1/games", json=body, headers=self.key).json()["game"]["id"]

    def pass_the_turn(self, game):
        """The visitor accepts on another device, and Bob plays."""
        self.api.post(f"/v1/games/{game}/join", json={"name": "Ada"}, headers=self.other)
        reply = self.api.post(f"/v1/games/{game}/record", json={"points": 0}, headers=self.key)
        reply.raise_for_status()


@pytest.fixture
def news(ada):
    return ada.page.get_by_role("status", name="Your other games")


def test_a_player_at_one_table_hears_of_the_others(ada, news, axe):
    bob = Rival(ada)
    ada.sit_down(ADA, BOB)
    # The AIs do not mind waiting, so a game against them is news only until it has been seen.
    ada.api.post("/v1/games", json={"players": [ADA, CLAUDE]}, headers=bob.other)
    news.get_by_role("link", name="Your turn against Claude").click()
    expect(ada.page.locator(".name")).to_have_text(["Ada", "Claude"])
    ada.page.go_back()
    game = bob.challenge()
    expect(news.get_by_role("link")).to_have_text("Bob challenges you")
    bob.pass_the_turn(game)
    expect(news.get_by_role("link")).to_have_text("Your turn against Bob")
    bob.challenge(league="Club")
    expect(news.get_by_role("link")).to_have_text(["Your turn against Bob", "+1"])
    ada.inspect("news", axe)
    ada.page.set_viewport_size(PHONE)
    assert ada.out_of_sight(".news > *, .score") == []

    ada.open("#strategy=e30")
    expect(news.get_by_role("link")).to_have_count(2)
    news.get_by_role("link").first.click()
    expect(ada.page).to_have_url(f"{ada.url}/#game={game}")
    expect(news.get_by_role("link")).to_have_text("League game against Bob")
    ada.open("#strategy=e30")
    news.get_by_role("link", name="1 more").click()
    expect(ada.page.get_by_role("link", name="Challenge!")).to_be_in_viewport()
    expect(news.get_by_role("link")).to_have_text(["Your turn against Bob", "+3"])
    ada.button("Hide this news").click()
    expect(news).to_be_empty()


def test_only_a_hidden_tab_notifies_and_only_a_player_who_asked(ada):
    ada.page.add_init_script(_NOTIFICATIONS)
    bob = Rival(ada)
    bob.challenge()
    expect(ada.page).to_have_title("1 challenge · Greed")
    ada.page.get_by_role("switch", name="Notify me").check()
    eventually(lambda: ada.page.evaluate("localStorage['greed.notifications']") == '"on"')
    bob.challenge()
    expect(ada.page).to_have_title("2 challenges · Greed")

    ada.page.evaluate("hideTab()")
    game = bob.challenge()
    eventually(lambda: ada.page.evaluate("notified.length"))
    bob.pass_the_turn(game)
    eventually(lambda: ada.page.evaluate("notified.length") > 1)
    link, worker = f"{ada.url}/#game={game}", f"{ada.url}/web/notifier.js"
    assert ada.page.evaluate("notified") == [
        ["Bob challenges you", link, worker],
        ["Your turn against Bob", link, worker],
    ]

    ada.page.get_by_role("switch", name="Notify me").uncheck()
    eventually(lambda: ada.page.evaluate("localStorage['greed.notifications']") == '"off"')
    bob.challenge()
    expect(ada.page.get_by_role("link", name="Challenge!")).to_have_count(3)
    assert ada.page.evaluate("notified.length") == 2

    # Without a real tap on the notification, the worker may open the game but not focus the tab.
    [notifier] = ada.page.context.service_workers
    notifier.evaluate("(link) => openGame(link).catch(() => {})", link)
    expect(ada.heading).to_have_text("Your turn, Ada")
    assert ada.page.url == link


def test_plain_http_says_why_it_cannot_notify(visit):
    ada = visit(plain_http=True)
    ada.give_account("Ada")
    ada.page.reload()
    expect(ada.region("Your account")).to_contain_text("you need an HTTPS address")
