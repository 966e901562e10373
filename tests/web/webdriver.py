"""Firefox and WebKit, through the few WebDriver commands that a game needs."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.support.needs import need
from tests.support.processes import eventually, free_port

_FIRST_MATCH = "document.evaluate(arguments[0], document).iterateNext()"


class Session:
    def __init__(self, client, capabilities):
        self._client, self._path = client, "/session"
        made = self.send("POST", "", capabilities={"alwaysMatch": capabilities})
        self._path += f"/{made['sessionId']}"

    def send(self, method, path, **body):
        reply = self._client.request(
            method, self._path + path, json=body if method == "POST" else None
        )
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *arguments):
        return self.send("POST", "/execute/sync", script=script, args=arguments)

    def find(self, xpath):
        """The path of the first match's commands, or None."""
        found = self.send("POST", "/elements", using="xpath", value=xpath)
        return f"/element/{next(iter(found[0].values()))}" if found else None

    def click(self, xpath):
        """Scrolls to it first, as a person would: WebDriver leaves it under a sticky button."""
        found = eventually(lambda: self.find(xpath))
        self.run(f"{_FIRST_MATCH}?.scrollIntoView({{block: 'center', behavior: 'instant'}})", xpath)
        self.send("POST", f"{found}/click")

    def press(self, key):
        strokes = [{"type": way, "value": key} for way in ("keyDown", "keyUp")]
        self.send("POST", "/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _program(name):
    need(found := shutil.which(name), f"{name} is not on PATH")
    return found


@contextmanager
def browser(engine, proxy, home):
    """Every request goes to `proxy`, whatever its host, so the browser stays off the network."""
    settings = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    settings["HOME"] = str(home)
    wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}}
    with ExitStack() as stack:
        if engine == "firefox":
            driver = _program("geckodriver")
            options = {"binary": _program("firefox-esr"), "args": ["-headless"]}
            # Otherwise a request that the proxy refuses may be tried again directly.
            prefs = {
                "network.proxy.failover_direct": False,
                "network.proxy.allow_bypass": False,
                "network.dns.disabled": True,
            }
            wanted["moz:firefoxOptions"] = {**options, "prefs": prefs}
        else:
            driver = _program("WebKitWebDriver")
            screen = _running(
                _program("Xvfb"), "-displayfd", "1", stdout=subprocess.PIPE, text=True
            )
            settings["DISPLAY"] = f":{stack.enter_context(screen).stdout.readline().strip()}"
        port = free_port()
        stack.enter_context(_running(driver, f"--port={port}", env=settings))
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
        stack.enter_context(client)

        def answers():
            with suppress(httpx.TransportError):
                return client.get("/status")

        eventually(answers)
        session = Session(client, wanted)
        stack.callback(session.send, "DELETE", "")
        yield session
