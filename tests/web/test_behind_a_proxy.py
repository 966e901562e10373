"""The table and /docs under a path prefix, and the manual's sample of watching a game."""

import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from tests.docs.pages import Page
from tests.support.client import ADA, BOB, Client, ok


@pytest.fixture
def proxy(server):
    """Serves the service under /dice, and answers 503 as often as `outages` says."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith("/dice/"):
                listener.strays.append(self.path)
                return self.send_error(404)
            if "/stream" in self.path and listener.outages:
                listener.outages -= 1
                return self.send_error(503)
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url = server.url + self.path.removeprefix("/dice")
            options = {"content": sent, "headers": dict(self.headers), "trust_env": False}
            with (
                suppress(OSError, httpx.HTTPError),
                httpx.stream(self.command, url, **options) as reply,
            ):
                self.send_response(reply.status_code)
                for name in {"content-type", "content-encoding", "set-cookie"} & {*reply.headers}:
                    self.send_header(name, reply.headers[name])
                self.end_headers()
                for piece in reply.iter_raw():
                    self.wfile.write(piece)
            return None

        def do_POST(self):
            self.do_GET()

        def do_PUT(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.strays, listener.outages = [], 0
        listener.url = f"http://127.0.0.1:{listener.server_port}/dice"
        threading.Thread(target=listener.serve_forever, args=[0.02]).start()
        yield listener
        listener.shutdown()


def test_the_table_and_the_docs_work_under_a_prefix(browser, proxy):
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(f"{proxy.url}/")
        page.get_by_role("button", name=re.compile("^(Play|Start)")).first.click()
        with page.expect_response("**/dice/v1/games/*/roll") as rolled:
            page.get_by_role("button", name=re.compile("^Roll")).click()
        assert rolled.value.ok
        assert [cookie["path"] for cookie in context.cookies()] == ["/dice/web/account"]
        page.get_by_role("link", name="API").click()
        expect(page.locator(".opblock").first).to_be_visible()
    assert proxy.strays == []


def test_the_manuals_sample_watches_a_game_through_a_503(browser, proxy, server):
    [sample] = Page("docs/reference/api.md").section("Watching").blocks("js")
    table = Client(server.url).create(ADA, BOB)
    ok(table.move("resign"))
    proxy.outages = 1
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{proxy.url}/healthz")
        seen = page.evaluate(
            """([api, id]) => new Promise((done) => {
              const seen = [];
              setTimeout(done, 30000, seen);
              const console = {log: (event) => seen.push(event) && event.secret && done(seen)};
              SAMPLE
            })""".replace("SAMPLE", sample),
            [f"{proxy.url}/v1", table.id],
        )
    assert (seen, proxy.outages) == (table.events(), 0)
