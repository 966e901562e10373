import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from greed.cli.main import main
from tests.support.client import ADA, AI, Client, ok
from tests.support.processes import ROOT, free_port, greed

PATH = ROOT / "tests" / "fixtures" / "log-1.json"
TEXT = PATH.read_text(encoding="utf-8")
LOG = json.loads(TEXT)


def replay(data, *flags):
    return CliRunner().invoke(main, ["replay", "-", *flags], input=data)


@pytest.mark.processes
def test_a_file_is_told_turn_by_turn_in_colour_with_no_redis():
    done = greed("replay", PATH, FORCE_COLOR=1, GREED_REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    assert done.returncode == 0
    assert "\x1b[" in done.stdout
    for words in ("Turn 1", "Zoë 李", "GREED OUT", f"All {len(LOG['events'])} events follow"):
        assert words in done.stdout


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(LOG, indent=4).encode(),
        json.dumps(LOG, sort_keys=True).encode(),
        TEXT.replace('{"version"', '\n{"version"').encode(),
        json.dumps(LOG, indent="\t").replace("\n", "\r\n").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace(".000Z", "+00:00").encode(),
    ],
    ids=[
        "pretty",
        "reordered",
        "by event",
        "CRLF",
        "BOM",
        "PowerShell",
        "UTF-16BE",
        "times respelled",
    ],
)
def test_a_log_gives_the_same_result_however_it_was_saved(data):
    result = replay(data, "--json")
    assert (result.exit_code, result.stdout) == (0, replay(TEXT.encode(), "--json").stdout)
    assert json.loads(result.stdout)["dice_verified"] is True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_says_so(encoding):
    data = TEXT.rstrip().encode(encoding)
    for length in [*range(4, 700), *range(700, len(data), 37)]:
        result = replay(data[:length])
        assert result.exit_code == 1
        assert "cut off" in result.stderr, length


def test_a_bad_log_fails_and_names_the_event():
    bad = TEXT.replace('"hot":false', '"hot":true', 1).encode()
    version = next(event["version"] for event in LOG["events"] if "hot" in event)
    assert f"Event {version} is wrong" in replay(bad).stderr
    result = replay(bad, "--json")
    assert (result.exit_code, json.loads(result.stdout)["version"]) == (1, version)
    assert "newer format" in replay(TEXT.replace("log/1", "log/2").encode()).stderr


def test_a_game_is_fetched_by_its_url(server):
    table = Client(server.url).create(ADA, AI, rules={"target": 500})
    game = table.play_out()
    for url in (table.path, f"{table.path}/log", f"/#game={table.id}"):
        result = CliRunner().invoke(main, ["replay", "--json", server.url + url])
        assert json.loads(result.stdout) == {"game": game, "dice_verified": True}
    assert ok(table.api.post("/v1/replays", json=ok(table.get("/log"))))["game"] == game


def test_what_cannot_be_read_gets_one_line(server, tmp_path):
    for source, why in [
        (tmp_path / "missing.json", "No such file"),
        (tmp_path, "Is a directory"),
        (f"{server.url}/v1/games/nope", "No game has this id"),
        (f"http://127.0.0.1:{free_port()}/v1/games/x", "Cannot fetch"),
        ("http://[", "Cannot fetch"),
    ]:
        result = CliRunner().invoke(main, ["replay", str(source)])
        assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
        assert why in result.stderr


def test_the_list_of_commands_shows_whole_summaries():
    words = " ".join(CliRunner().invoke(main, ["--help"]).output.split())
    assert "replay Check a game's log, and print the game." in words


def test_endless_input_is_refused_in_one_line():
    result = CliRunner().invoke(main, ["replay", "/dev/zero"])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "not valid JSON" in result.stderr


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
def test_a_game_on_loopback_is_fetched_past_any_proxy(server, scheme):
    table = Client(server.url).create(ADA, AI)
    proxy = dict.fromkeys(("all_proxy", "http_proxy"), f"{scheme}://127.0.0.1:{free_port()}")
    result = CliRunner(env=proxy | {"no_proxy": ""}).invoke(
        main, ["replay", server.url + table.path]
    )
    assert result.exit_code == 0


@pytest.mark.parametrize("command", ["replay", "play"])
@pytest.mark.parametrize("scheme", ["socks5", "socks4"])
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(command, scheme):
    proxy = {"all_proxy": f"{scheme}://me:hunter2@127.0.0.1:{free_port()}", "no_proxy": ""}
    game = f"http://127.0.0.2:{free_port()}/v1/games/{'0' * 32}"
    result = CliRunner(env=proxy).invoke(main, [command, game])
    assert result.exit_code == 1
    assert "ALL_PROXY" in result.stderr
    assert "hunter2" not in result.stderr


def test_an_export_or_a_second_log_is_refused_by_name():
    assert "This is an export" in replay((PATH.parent / "export-1.jsonl").read_bytes()).stderr
    assert "Line 2 follows the end" in replay(f"{TEXT.strip()}\n{TEXT}".encode()).stderr


class Redirecting(BaseHTTPRequestHandler):
    """It sends a redirect with a body that never ends."""

    def do_GET(self):
        self.send_response(200 if self.path == "/log" else 302)
        self.send_header("Location", "/loop" if self.path == "/loop" else "/log")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(TEXT.encode())
            if self.path != "/log":
                self.rfile.read()


def test_a_redirect_is_followed_without_reading_its_body():
    with ThreadingHTTPServer(("127.0.0.1", 0), Redirecting) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        root = f"http://127.0.0.1:{site.server_port}"
        moved, loop = (CliRunner().invoke(main, ["replay", root + it]) for it in ("/old", "/loop"))
        site.shutdown()
    assert moved.exit_code == 0
    assert "maximum allowed redirects" in loop.stderr
