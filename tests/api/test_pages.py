"""Caching and compression, and the cookie that keeps the web table's account."""

import re

import pytest

from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.stack import Stack

GZIP, PLAIN = {"Accept-Encoding": "gzip"}, {"Accept-Encoding": "identity"}
COPY = "/web/account/copy"


def is_compressed(reply):
    return "Content-Encoding" in reply.headers


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_the_tables_files_are_compressed_and_cached_for_good(fake, encoding):
    links = re.findall(r'"(web/[^"]+\.(?:js|css))"', fake.api.get("/").text)
    assert len(links) >= 2
    for link in links:
        plain = fake.api.get(link, headers=PLAIN)
        reply = fake.api.get(link, headers={"Accept-Encoding": encoding})
        assert reply.content == plain.content
        assert reply.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert "Accept-Encoding" in reply.headers["Vary"]
        if len(plain.content) > 1400:
            assert reply.headers["Content-Encoding"] == encoding


@pytest.mark.parametrize("path", ["/", "/client.js", "/web/manifest.webmanifest"])
def test_a_file_with_a_fixed_name_is_checked_each_time_by_its_content(fake, path):
    first = fake.api.get(path, headers=GZIP)
    assert first.headers["Cache-Control"] == "no-cache"
    again = fake.api.get(path, headers=GZIP | {"If-None-Match": first.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert fake.api.get(path, headers={"If-None-Match": 'W/"older"'}).content == first.content


def test_a_missing_file_is_not_cached(fake):
    reply = fake.api.get("/web/chunk-AAAAAAAA.js")
    assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize("origins", ["*", "https://table.example"])
def test_any_origin_may_import_the_client(fake, origins):
    api = Stack(fake.link, GREED_CORS_ORIGINS=origins).api
    reply = api.get("/client.js", headers={"Origin": "https://other.example"})
    assert reply.headers.get_list("Access-Control-Allow-Origin") == ["*"]
    assert reply.headers["Content-Type"].startswith("text/javascript")


def test_the_manifests_icons_exist(fake):
    icons = ok(fake.api.get("/web/manifest.webmanifest"))["icons"]
    assert {icon["sizes"] for icon in icons} >= {"192x192", "512x512"}
    for icon in icons:
        assert fake.api.get(f"/web/{icon['src']}").headers["Content-Type"] == icon["type"]


def test_large_replies_are_compressed_but_not_streams_or_credentials(fake):
    players = [{"kind": "human", "name": str(seat) * 40} for seat in range(8)]
    created = fake.api.post("/v1/games", json={"players": players}, headers=GZIP)
    assert len(created.content) > 1400
    assert not is_compressed(created)

    table = fake.api.create(ADA, AI, rules={"target": 3000})
    table.play_out(fake.work)
    log = fake.api.get(f"{table.path}/log", headers=GZIP)
    assert int(log.headers["Content-Length"]) < len(log.content) / 3
    assert log.content == fake.api.get(f"{table.path}/log", headers=PLAIN).content
    assert not is_compressed(fake.api.get(f"{table.path}/stream", headers=GZIP))
    explained = fake.api.post("/v1/rules/explain", json={"rules": {"preset": "farkle"}})
    assert is_compressed(explained)


def test_a_large_games_etag_is_the_same_for_a_client_that_accepts_gzip(fake):
    table = fake.api.create(*[{"kind": "human", "name": str(seat) * 40} for seat in range(8)])
    game = fake.api.get(table.path, headers=GZIP)
    etag = game.headers["ETag"]
    assert len(game.content) > 1400
    assert etag == fake.api.get(table.path, headers=PLAIN).headers["ETag"]
    assert fake.api.get(table.path, headers=GZIP | {"If-None-Match": etag}).status_code == 304
    headers = GZIP | {"If-Match": etag, "Authorization": f"Bearer {table.tokens[0]}"}
    ok(fake.api.post(f"{table.path}/roll", headers=headers))


def keep(api, https=False):
    made = ok(api.post("/v1/accounts", json={"name": "Zoë; 😀"}))
    account = {"id": made["account"]["id"], "name": made["account"]["name"], "key": made["key"]}
    reply = api.put(COPY, json={"account": account, "https": https})
    cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
    return account, {"Cookie": cookie}, set(attributes)


def test_the_cookie_gives_the_account_back_to_the_table_alone(fake):
    account, cookie, attributes = keep(fake.api)
    assert {"HttpOnly", "SameSite=Strict", "Max-Age=34560000"} < attributes
    assert not [each for each in attributes if each.startswith(("Path", "Domain", "Secure"))]
    assert "Secure" in keep(fake.api, https=True)[2]

    reply = fake.api.get(COPY, headers=cookie | {"Origin": "https://other.example"})
    assert reply.json() == account
    assert "Access-Control-Allow-Credentials" not in reply.headers
    assert "no-store" in reply.headers["Cache-Control"]
    assert refusal(fake.api.get("/v1/account", headers=cookie)) == (401, "token_required")
    created = ok(fake.api.post("/v1/games", json={"players": [ADA, BOB]}, headers=cookie))
    assert "host" not in created["game"]


@pytest.mark.parametrize("value", ["", "%%%", "AAA", "e30=", "_w=="])
def test_a_damaged_cookie_holds_no_account(fake, value):
    assert fake.api.get(COPY, headers={"Cookie": f"greed_account={value}"}).json() is None


@pytest.mark.parametrize("body", [b"", b"{}", b"\xff", b'{"account": 1, "https": true}'])
def test_only_an_account_is_kept(fake, body):
    reply = fake.api.put(COPY, content=body)
    assert refusal(reply) == (422, "invalid_request")
    assert "Set-Cookie" not in reply.headers
