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
# Notes when the page first has an element that matches a selector.
_STOPWATCH = """new MutationObserver(() => {
  if (document.querySelector(%r)) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
_START_GAME, _JOIN_FORM, _DICE = ".start button", "form[aria-label='Take a seat']", ".felt"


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

        def first_visit(fragment: str, ready: str) -> _Visit:
            with browser.new_context() as context:
                return _visit(context, home + fragment, ready)

        def later_visit() -> _Visit:
            """Come back with an account and a game, which the first page has to list."""
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(home)
                page.get_by_role("button", name="Start game").click()
                page.get_by_role("region", name="Table", exact=True).wait_for()
                page.close()
                return _visit(context, home, _START_GAME)

        seat = f"#game={live.id}&seat=0&token={live.tokens[0]}"
        first, *others = alternate(
            rounds,
            lambda: first_visit("", _START_GAME),
            later_visit,
            lambda: first_visit(f"#game={waiting.id}&invite={waiting.invite}", _JOIN_FORM),
            lambda: first_visit(f"#game={live.id}", _DICE),
            lambda: first_visit(seat, _DICE),
        )
    yield f"first visit, until Start game works: {_figures(first)}"
    names = ["a later visit", "an invite", f"a game of {game['version']} events", "a seat in it"]
    for name, visits in zip(names, others, strict=True):
        relative = ratio([it.seconds for it in visits], [it.seconds for it in first])
        yield f"  {name}: {_figures(visits)}, {relative}"


def _visit(context, url: str, ready: str) -> _Visit:
    page = context.new_page()
    page.add_init_script(_STOPWATCH % ready)
    network = context.new_cdp_session(page)
    sizes = []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", _LINK)
    page.goto(url, wait_until="commit")
    page.wait_for_timeout(1500)  # Looking at the page while it loads would slow it down.
    page.locator(ready).first.wait_for()
    ready_at = page.evaluate("window.readyAt")
    page.wait_for_timeout(500)  # What the page loads after it is usable counts towards its size.
    return _Visit(ready_at / 1000, sum(sizes) / 1000, sum(map(bool, sizes)))


def _figures(visits: list[_Visit]) -> str:
    seconds = statistics.median(it.seconds for it in visits)
    return f"{seconds:.2f} s, {visits[-1].kilobytes:.1f} KB in {visits[-1].requests} requests"
