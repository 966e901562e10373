"""How soon the web table can be used on a slow phone link, which Chromium imitates."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.rig import alternate, greed_rig, ratio
from tests.support.client import ADA, BOB, OPEN, Client

_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# Outside a secure context, as on a home network, Chromium accepts gzip but not Brotli.
_HOST = "greed.test"
_MOVES_SO_FAR = 60
# Notes when the page first has a button whose text starts in a given way.
_STOPWATCH = """new MutationObserver(() => {
  const buttons = [...document.querySelectorAll("button")];
  if (buttons.some((it) => it.textContent.startsWith(%r))) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


@dataclass
class _Visit:
    seconds: float
    kilobytes: float
    requests: int


def slow_link(rounds: int) -> Iterator[str]:
    from tests.support.browser import chromium  # Only this benchmark needs Playwright.

    with (
        greed_rig(workers=1) as rig,
        Client(f"http://127.0.0.1:{rig.port}") as api,
        chromium(f"--host-resolver-rules=MAP {_HOST} 127.0.0.1") as browser,
    ):
        home = f"http://{_HOST}:{rig.port}/"
        waiting, live = api.create(ADA, OPEN), api.create(ADA, BOB, rules={"target": 20_000})
        game = live.game()
        for _ in range(_MOVES_SO_FAR):
            game = live.step(game)

        def first_visit(fragment: str, button: str) -> _Visit:
            with browser.new_context() as context:
                return _visit(context, home + fragment, button)

        def later_visit() -> _Visit:
            """Come back with an account and a game, which the first page has to list."""
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(home)
                page.get_by_role("button", name="Start game").click()
                page.get_by_role("region", name="Table", exact=True).wait_for()
                page.close()
                return _visit(context, home, "Start game")

        seat = f"#game={live.id}&seat=0&token={live.tokens[0]}"
        first, *others = alternate(
            rounds,
            lambda: first_visit("", "Start game"),
            later_visit,
            lambda: first_visit(f"#game={waiting.id}&invite={waiting.invite}", "Join game"),
            lambda: first_visit(f"#game={live.id}", "Copy"),
            lambda: first_visit(seat, "Bank"),
        )
    yield f"first visit, until Start game works: {_figures(first)}"
    names = ["a later visit", "an invite", f"a game of {game['version']} events", "a seat in it"]
    for name, visits in zip(names, others, strict=True):
        relative = ratio([it.seconds for it in visits], [it.seconds for it in first])
        yield f"  {name}: {_figures(visits)}, {relative}"


def _visit(context, url: str, button: str) -> _Visit:
    page = context.new_page()
    page.add_init_script(_STOPWATCH % button)
    network = context.new_cdp_session(page)
    sizes = []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", _LINK)
    page.goto(url, wait_until="commit")
    while not (ready_at := page.evaluate("window.readyAt")):
        page.wait_for_timeout(500)
    page.wait_for_timeout(1000)  # What the page loads after it is usable counts towards its size.
    return _Visit(ready_at / 1000, sum(sizes) / 1000, sum(map(bool, sizes)))


def _figures(visits: list[_Visit]) -> str:
    seconds = statistics.median(it.seconds for it in visits)
    return f"{seconds:.2f} s, {visits[-1].kilobytes:.1f} KB in {visits[-1].requests} requests"
