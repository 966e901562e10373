"""Forwarded addresses, a path prefix, and what caches are told."""

import json
import re
from urllib.parse import urljoin

import pytest

from greed.api.app import openapi_document
from greed.settings import SetupError, read_settings
from tests.support.client import ADA, BOB
from tests.support.stack import Stack

NEW_GAME = {"players": [ADA, BOB]}


def test_nothing_that_a_client_puts_before_the_proxys_entry_escapes_its_limit(fake):
    api = Stack(fake.link, GREED_RATE_LIMIT="create=1/hour", GREED_TRUSTED_PROXIES="1").api
    forged = ["", '"', '"192.0.2.7', '192.0.2.8, "x\\', ",,"]
    replies = [
        api.post("/v1/games", json=NEW_GAME, headers={"X-Forwarded-For": f"{sent}, 192.0.2.1"})
        for sent in forged
    ]
    assert [reply.status_code for reply in replies] == [201, 429, 429, 429, 429]


@pytest.mark.parametrize(
    ("settings", "header", "root"),
    [
        ({"GREED_PATH_PREFIX": "/dice/"}, "/other", "/dice"),
        ({"GREED_TRUSTED_PROXIES": "1"}, "/games/dice/", "/games/dice"),
        ({"GREED_TRUSTED_PROXIES": "1"}, "//elsewhere.example", ""),
        ({}, "/dice", ""),
    ],
)
def test_location_and_the_specs_server_keep_the_prefix(fake, settings, header, root):
    api = Stack(fake.link, **settings).api
    api.headers["X-Forwarded-Prefix"] = header
    created = api.post("/v1/games", json=NEW_GAME)
    assert created.headers["Location"] == f"{root}/v1/games/{created.json()['game']['id']}"
    spec = json.loads(openapi_document()) | {"servers": [{"url": root or "/"}]}
    assert api.get("/openapi.json").json() == spec


def monitoring_statuses(api, headers=None):
    return {api.get(path, headers=headers).status_code for path in ("/metrics", "/readyz")}


@pytest.mark.parametrize("proxies", ["0", "1"])
@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "Via", "X-Real-IP"]
)
def test_metrics_and_readiness_are_hidden_behind_any_proxy(fake, proxies, header):
    api = Stack(fake.link, GREED_TRUSTED_PROXIES=proxies, GREED_PATH_PREFIX="/dice").api
    for value in ("127.0.0.1", "", "unknown"):
        assert monitoring_statuses(api, {header: value}) == {404}
    assert api.get("/healthz", headers={header: "127.0.0.1"}).status_code == 200
    assert monitoring_statuses(api) == {200}


def test_metrics_are_hidden_behind_a_proxy_that_only_speaks_http_1_0(fake):
    reply = fake.app.test_client().get(
        "/metrics",
        environ_base={"REMOTE_ADDR": "127.0.0.1"},
        environ_overrides={"SERVER_PROTOCOL": "HTTP/1.0"},
    )
    assert reply.status_code == 404


@pytest.mark.parametrize(
    ("addresses", "status"),
    [
        (["::1", "172.18.0.5", "100.64.0.9", "fd00::5", "::ffff:10.0.0.1", ""], 200),
        (["93.184.216.34", "2a00:1::1", "::ffff:93.184.216.34"], 404),
    ],
)
def test_a_node_shows_its_metrics_only_to_a_private_address(fake, addresses, status):
    for address in addresses:
        assert monitoring_statuses(fake.client(address)) == {status}, address


def test_a_listed_monitor_may_be_public_or_behind_the_proxy(fake):
    stack = Stack(fake.link, GREED_MONITORS="93.184.216.34, 2a00:1::/32", GREED_TRUSTED_PROXIES="1")
    assert monitoring_statuses(stack.client("2a00:1::1")) == {200}
    assert monitoring_statuses(stack.api, {"X-Forwarded-For": "93.184.216.34"}) == {200}
    assert monitoring_statuses(stack.api, {"X-Forwarded-For": "93.184.216.34, 10.0.0.1"}) == {404}
    with pytest.raises(SetupError, match=r"GREED_MONITORS must be.*'prometheus' is not"):
        read_settings({"GREED_MONITORS": "10.0.0.0/8,prometheus"})


def test_a_bad_prefix_is_named():
    with pytest.raises(SetupError, match="GREED_PATH_PREFIX must be"):
        read_settings({"GREED_PATH_PREFIX": "https://example.com/dice"})


@pytest.mark.parametrize("page", ["/", "/docs", "/docs/", "/docs/index.html"])
def test_a_pages_links_stay_under_the_prefix(fake, page):
    links = re.findall(r'(?:href|src)="([^"#]+)"', fake.api.get(page).text)
    assert links
    for link in links:
        path = urljoin(f"/dice{page}", link)
        assert path.startswith("/dice/")
        assert fake.api.get(path.removeprefix("/dice")).status_code == 200


def test_every_reply_tells_caches_not_to_reuse_it_unasked(fake):
    table = fake.api.create(ADA, BOB)
    tails = ["", "/events", "/log", "/hint", "/review", "/nope"]
    paths = ["/", "/docs", "/openapi.json", "/v1/games", "/v1/rules", "/healthz", "/metrics"]
    replies = [*map(table.get, tails), *map(fake.api.get, paths), table.move("roll")]
    for reply in replies:
        assert reply.headers["Cache-Control"].startswith(("no-store", "no-cache")), reply.url
