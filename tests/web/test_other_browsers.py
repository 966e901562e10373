"""A whole game in Firefox and in WebKit, over plain HTTP outside a secure context."""

import base64
import os
from pathlib import Path

import pytest

from tests.support.processes import eventually
from tests.web.webdriver import browser

_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
_SET_TARGET = """
const target = document.querySelector("[type=number]");
target.value = 2000;
target.dispatchEvent(new Event("input", { bubbles: true }));
"""


def button(text):
    return f"//button[starts-with(., '{text}') and not(@aria-disabled='true')]"


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_whole_game(engine, server, api, tmp_path):
    def text(selector):
        return page.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def photograph(name):
        if folder := os.environ.get("SCREENSHOTS"):
            image = base64.b64decode(page.send("GET", "/screenshot"))
            Path(folder, f"{engine}-{name}.png").write_bytes(image)

    def play_on():
        """Banks every first roll, by key and by click, and skips the other seats' turns."""
        can_keep = page.find(button("Keep all"))  # It stays enabled behind a question.
        if page.find(button("Go ahead")):  # The last turn's bank may lose for certain.
            page.click(button("Go ahead"))
        elif can_keep:
            page.press("a")
            photograph("turn")
            page.click(button("Bank"))
        elif page.find(button("Roll 6")):
            page.click(button("Roll 6"))
        else:
            page.press("s")
        return text(".dice-check")

    # The server answers for any host, so it can be the proxy.
    with browser(engine, f"127.0.0.1:{server.port}", tmp_path) as page:
        page.send("POST", "/url", url="http://greed.test/")
        assert page.run(f"{_NOTE_ERRORS} return isSecureContext") is False
        page.click("//summary[starts-with(., 'House rules')]")
        page.run(_SET_TARGET)
        page.click(button("Start game"))
        assert eventually(play_on, 200).startswith("Dice verified. All")

        game = api.get(f"/v1/games/{page.run('return location.hash').split('=')[1]}").json()
        assert text(".banner").startswith(f"{game['players'][game['winner']]['name']} wins!")
        page.click("//a[.='Study the game']")
        eventually(lambda: text(".ledger"))
        photograph("study")
        page.click(button("Next"))
        eventually(lambda: page.run("return location.hash").endswith("&at=2"))
        page.click("//a[.='New game']")
        eventually(lambda: "won." in text(".listing"))
        assert page.run("return errors") == []
