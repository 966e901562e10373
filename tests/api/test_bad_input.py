"""Bad input gets a clear refusal, and changes nothing."""

import json

import pytest

from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal

JSON = {"Content-Type": "application/json"}


def human(name, **more):
    return {"players": [{"kind": "human", "name": name, **more}, BOB]}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"players": None}, "players"),
        ({"players": [ADA]}, "players"),
        ({"players": [AI] * 9}, "players"),
        ({"players": "ab"}, "players"),
        ({"players": [ADA, None]}, "players.1"),
        ({"players": [ADA, 3]}, "players.1"),
        ({"players": [ADA, {"kind": "robot"}]}, "players.1.kind"),
        ({"players": [ADA, {"kind": "human"}]}, "players.1.name"),
        ({"players": [ADA, {"kind": "human", "name": "\uff21DA"}]}, "players.1.name"),
        ({"players": [ADA, {"kind": "ai", "level": "hard"}]}, "players.1.level"),
        ({"players": [ADA, {"kind": "ai", "ref": "x"}]}, "players.1.ref"),
        ({"players": [ADA, {"kind": "open", "name": "x"}]}, "players.1.name"),
        *[(human(blank), "players.0.name") for blank in "\u3164\ufe0f\u2800"],
        *[(human(f"Bob{blank}"), "players.1.name") for blank in "\u3164\ufe0f\u034f\u200d"],
        (human("Ada", level="easy"), "players.0.level"),
        (human("Ada", ref="x" * 101), "players.0.ref"),
        (human("Ada", ref="\udc00"), "players.0.ref"),
        *[
            (human(name), "players.0.name")
            for name in ("", "  ", "x" * 41, "a\x1b[2J", "a\nb", "\ud800", "a\u202eb", "\u200b", 7)
        ],
        *[({"turn_seconds": n}, "turn_seconds") for n in ("3", 3.7, 3.0, True, 1, 604801, 10**30)],
        *[({"rules": {"target": n}}, "rules.target") for n in (450, 525, 20050, "5000", [])],
        ({"rules": {"minimum_bank": -50}}, "rules.minimum_bank"),
        ({"rules": {"spare_dice": 1}}, "rules.spare_dice"),
        ({"rules": {"goal": 1}}, "rules.goal"),
        ({"rules": []}, "rules"),
        ({"public": "true"}, "public"),
        ({"colour": None}, "colour"),
        ({"\ud800\x1b": 1}, "\\ud800\\x1b"),
        ({"seed": "\ud800"}, "seed"),
        ({"seed": "x", "public": True}, "seed"),
        ({"seed": "", "players": [ADA, OPEN]}, "seed"),
    ],
    ids=ascii,
)
def test_a_bad_field_is_refused_by_name(fake, body, field):
    content = json.dumps({"players": [ADA, BOB], **body})
    reply = fake.api.post("/v1/games", content=content, headers=JSON)
    assert refusal(reply) == (422, "invalid_request")
    assert list(reply.json()["errors"]) == [field]
    assert field in reply.json()["detail"]
    assert fake.dump() == {}


BAD_BODIES = [
    (b'{"a": ', 400, "cut off"),
    (b"{'a': 1}", 400, "line 1 column 2"),
    (b"[" * 30_000, 400, ""),  # Too deep or cut off, depending on the version of Python.
    (b'{"a":' * 900 + b"1" + b"}" * 900, (400, 422), ""),
    (b'{"a": NaN}', 400, "NaN"),
    (b'{"a": -Infinity}', 400, "Infinity"),
    (b'{"a": ' + b"9" * 5000 + b"}", 400, "5000 digits"),
    (b'{"a": 1, "a": 2}', 400, "twice"),
    (b'{"a": "\xff"}', 400, "can't decode byte 0xff in position 7"),
    (b'{"\xed\xa0\x80": 1}', 422, ""),
    (b'{"\\ud800": "\\ud800"}', 422, ""),
    (b'{"_schema": 1}', 422, ""),
    (b'{"expected_version": 1e999}', 422, ""),
    (b"[1]", 422, ""),
    (b'"text"', 422, ""),
]


@pytest.mark.parametrize(
    "path",
    ["/v1/games", "/v1/score", "/v1/advice", "/v1/strategy", "/v1/replays"]
    + [f"{{}}/{action}" for action in ("join", "roll", "set-aside", "bank", "resign")],
)
def test_no_body_gives_a_500_or_changes_anything(fake, path):
    table = fake.api.create(ADA, BOB)
    before, path = fake.dump(), path.format(table.path)
    token = {"Authorization": f"Bearer {table.tokens[0]}"}
    for body, status, cause in BAD_BODIES:
        reply = fake.api.post(path, content=body, headers=JSON | token)
        assert reply.status_code in (status if isinstance(status, tuple) else [status]), body[:30]
        assert cause in reply.json()["detail"]
    for kind in ("text/plain", "application/x-www-form-urlencoded"):
        reply = fake.api.post(path, content=b"{}", headers={"Content-Type": kind} | token)
        assert refusal(reply) == (415, "unsupported_media_type")
    huge = b" " * (2**25 if "replays" in path else 2**16 + 1)
    assert refusal(fake.api.post(path, content=huge, headers=JSON | token)) == (413, "too_large")
    assert fake.dump() == before


@pytest.mark.parametrize(
    "body",
    [
        {"set_aside": [0, 0]},
        {"set_aside": [6]},
        {"set_aside": [-1]},
        {"set_aside": ["0"]},
        {"set_aside": [False]},
        {"set_aside": 0},
        {"set_aside": [0] * 7},
        {"nonce": "x" * 65},
        {"nonce": "a\n"},
        {"expected_version": "4"},
        {"seat": 8},
        {"player": 1},
    ],
    ids=str,
)
def test_a_bad_move_is_refused_by_name(fake, body):
    table = fake.api.create(ADA, BOB, seed="greed")
    table.move("roll")
    headers = {"Authorization": f"Bearer {table.tokens[0]}"}
    reply = fake.api.post(f"{table.path}/roll", json=body, headers=headers)
    assert refusal(reply) == (422, "invalid_request")
    assert [path.partition(".")[0] for path in reply.json()["errors"]] == list(body)


def test_null_means_absent(fake):
    nulls = dict.fromkeys(["turn_seconds", "public", "seed"])
    table = fake.api.create(
        ADA | {"ref": None}, AI | {"name": None}, rules={"target": None}, **nulls
    )
    assert ok(table.move("roll", set_aside=None, nonce=None, expected_version=None))["events"]


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("{}?wait=31", "wait"),
        ("{}?wait=nan", "wait"),
        ("{}?wait=1&wait=2", "wait"),
        ("{}?wait=1&version=1", "wait"),
        ("{}?version=0", "version"),
        ("{}?version=%D9%A1", "version"),
        ("{}?version=" + "9" * 5000, "version"),
        ("{}?token=x", "token"),
        ("{}/log?after=1", "after"),
        ("{}/events?after=-1", "after"),
        ("{}/events?limit=0", "limit"),
        ("{}/stream?after=1.5", "after"),
        ("/v1/games?status=open", "status"),
        ("/v1/games?cursor=%ff%00", "cursor"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_query_is_refused_by_name(fake, url, field):
    reply = fake.api.get(url.format(fake.api.create(ADA, BOB).path))
    assert list(reply.json()["errors"]) == [field]


@pytest.mark.parametrize("game_id", ["0" * 32, "nope", "%00", "*", "%7B1%7D", "0" * 32 + "%0A"])
def test_an_unknown_game(fake, game_id):
    for tail in ("", "/events", "/log", "/stream", "/hint", "/review"):
        assert refusal(fake.api.get(f"/v1/games/{game_id}{tail}")) == (404, "game_not_found")


def test_routing_errors_and_faults_are_problems_too(fake, monkeypatch):
    assert refusal(fake.api.get("/v2/games")) == (404, "not_found")
    assert refusal(fake.api.get("/web/%2e%2e/settings.py")) == (404, "not_found")
    wrong = fake.api.delete("/v1/games")
    assert refusal(wrong) == (405, "method_not_allowed")
    assert wrong.headers["Allow"] == "GET, HEAD, OPTIONS, POST"
    monkeypatch.setattr(fake.service.queries, "log", lambda _: {}["internals"])
    fault = fake.api.create(ADA, BOB).get("/log")
    assert refusal(fault) == (500, "internal_error")
    assert "internals" not in fault.text


@pytest.mark.parametrize(
    "header",
    [
        "If-Modified-Since",
        "If-Unmodified-Since",
        "If-Range",
        "If-Match",
        "If-None-Match",
        "Range",
        "Host",
        "Cookie",
        "Accept",
    ],
)
def test_no_header_upsets_a_page_or_a_game(fake, header):
    for path in ("/", "/docs", fake.api.create(ADA, BOB).path):
        for value in ("Mon, 01 Jan " + "9" * 20 + " 00:00:00 GMT", '"x"', "bytes=99999999-"):
            reply = fake.api.get(path, headers={header: value})
            assert reply.status_code in ((200, 400) if header == "Host" else (200,))
