"""Setting a webhook. No worker runs here, so nothing connects to any of these URLs."""

import base64

import pytest

from greed.accounts.webhooks.urls import allowed_url
from greed.rules.refusals import InvalidRequest
from greed.settings import SetupError, read_settings
from tests.support.client import ok, refusal
from tests.support.receiver import SECRET
from tests.support.stack import DAY
from tests.webhooks.hooks import PATH, App, stack_allowing

URL = "http://127.0.0.1:9/hook"
LIST = " Bot.Example.com., *.example.org\nports.example.net:8443,localhost:9000 [::1] 192.0.2.1,"
HOSTS = read_settings({"GREED_WEBHOOK_HOSTS": LIST}).webhook_hosts


@pytest.mark.parametrize(
    ("url", "host_header", "port", "path"),
    [
        ("https://bot.example.com", "bot.example.com", 443, "/"),
        ("HTTPS://BOT.example.COM./Hook?A=%20", "bot.example.com", 443, "/Hook?A=%20"),
        (
            "https://bot.example.com:444?to=@other.test",
            "bot.example.com:444",
            444,
            "/?to=@other.test",
        ),
        ("https://a.b.example.org//other.test", "a.b.example.org", 443, "//other.test"),
        ("https://ports.example.net.:08443/", "ports.example.net:8443", 8443, "/"),
        ("http://localhost:9000/", "localhost:9000", 9000, "/"),
        ("http://[0:0:0:0:0:0:0:1]/", "[::1]", 80, "/"),
        ("https://192.0.2.1/", "192.0.2.1", 443, "/"),
    ],
)
def test_a_listed_url_is_connected_to_as_it_was_checked(url, host_header, port, path):
    checked = allowed_url(url, HOSTS)
    assert (checked.authority, checked.port, checked.path) == (host_header, port, path)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://other.test/", "not on the list"),
        ("https://bot.example.com.other.test/", "not on the list"),
        ("https://a.bot.example.com/", "not on the list"),
        ("https://example.org/", "not on the list"),
        ("https://notexample.org/", "not on the list"),
        ("https://other.test/.example.org", "not on the list"),
        ("https://other.test?.example.org", "not on the list"),
        ("https://ports.example.net/", "not on the list"),
        ("http://localhost:9001/", "not on the list"),
        ("http://127.0.0.1:9000/", "not on the list"),
        ("http://bot.example.com/", "unless the host is on loopback"),
        ("http://localhost.example.org/", "unless the host is on loopback"),
        ("http://192.0.2.1/", "unless the host is on loopback"),
        ("https://bot.example.com@other.test/", "user name"),
        ("https://user:word@bot.example.com/", "user name"),
        ("https://other.test\\@bot.example.com/", "user name"),
        ("https://other.test#.example.org", "fragment"),
        ("ftp://bot.example.com/", "https://"),
        ("bot.example.com", "https://"),
        ("", "https://"),
        ("https://other.test\\.example.org/", "valid host"),
        ("https://other.test%2f.example.org/", "valid host"),
        ("https://bot.example.com../", "valid host"),
        ("https://.example.org/", "valid host"),
        (f"https://{'a' * 64}.example.org/", "valid host"),
        ("https://bot.example.com:0/", "valid host"),
        ("https://bot.example.com:65536/", "valid host"),
        ("https://192.0.513/", "valid host"),
        ("https://192.0.2.01/", "valid host"),
        ("http://[::1%25lo]/", "valid host"),
        ("https://bot\N{IDEOGRAPHIC FULL STOP}example.com/", "ASCII"),
        ("https://bot.example.com/a b", "ASCII"),
        ("https://bot.example.com/\r\nHost:other.test", "ASCII"),
        ("https://bot.example.com/" + "a" * 2000, "at most 2000"),
    ],
    ids=lambda text: text[:45],
)
def test_any_other_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(InvalidRequest, match=f"{cause}.*GREED_WEBHOOK_HOSTS"):
        allowed_url(url, HOSTS)


@pytest.mark.parametrize(
    "entry",
    [
        "*",
        "*.",
        "*example.com",
        "a.*.com",
        "*.0.2.1",
        "*.192.0.2.1",
        "https://a.com",
        "a.com/",
        "::1",
    ],
)
def test_a_wrong_entry_in_the_list_is_named(entry):
    with pytest.raises(SetupError, match="GREED_WEBHOOK_HOSTS") as raised:
        read_settings({"GREED_WEBHOOK_HOSTS": f"example.com,{entry}"})
    assert f"'{entry}'" in str(raised.value)


def test_with_no_list_there_are_no_webhooks(fake):
    app = App(fake)
    assert refusal(reply := app.set(URL)) == (422, "invalid_request")
    assert "GREED_WEBHOOK_HOSTS" in reply.json()["errors"]["url"][0]
    assert refusal(app.get("/webhook")) == (404, "not_found")


def test_a_secret_is_24_to_64_bytes_and_is_never_quoted(fake):
    app = App(stack_allowing(fake.link))
    short, least, most, long = (base64.b64encode(b"s" * n).decode() for n in (23, 24, 64, 65))
    for good in (least, most, f"{least}\r\n"):
        assert least not in str(ok(app.set(URL, f"whsec_{good}")))
    for bad in (least, f"whsec_{short}", f"whsec_{long}", f"whsec_{least}!", f"whsec_{least}é"):
        assert (reply := app.set(URL, bad)).json()["errors"].keys() == {"secret"}
        assert short[:20] not in reply.text


@pytest.mark.parametrize("ending", ["cw", "cw=", "cw===", "cx==", "cw==cw==", "-_8="])
def test_a_secret_that_a_strict_decoder_would_refuse_is_refused(fake, ending):
    app, start = App(stack_allowing(fake.link)), "whsec_" + "c3Nz" * 8
    assert app.set(URL, start + ending).json()["errors"].keys() == {"secret"}
    ok(app.set(URL, f"{start}cw=="))


def test_a_new_webhook_starts_at_the_latest_notice_and_a_replaced_one_keeps_its_place(hooked):
    app = App(hooked)
    app.start_game()
    fresh = {"url": URL, "delivered": 3, "failing_since": None, "last_error": None}
    assert ok(app.set(URL)) == app.webhook() == fresh
    app.start_game()
    assert ok(app.set(f"{URL}2")) == app.webhook() == fresh | {"url": f"{URL}2"}
    assert ok(app.set(URL, after=0))["delivered"] == app.webhook()["delivered"] == 0

    assert refusal(app.set(URL, after=7)) == (410, "cursor_expired")
    assert refusal(app.set(URL, after=10**30)) == (410, "cursor_expired")
    assert refusal(app.set(URL, after=-1)) == (422, "invalid_request")
    hooked.clock.advance(8 * DAY)
    assert app.set(URL, after=2).json()["next_after"] == 6
    assert app.webhook()["delivered"] == 0


def test_a_webhook_belongs_to_its_key(hooked):
    app, other = App(hooked, URL), App(hooked)
    assert refusal(other.get("/webhook")) == (404, "not_found")
    assert other.unset().status_code == 204
    forged = App(hooked, key=app.key[:-32] + other.key[-32:])
    for reply in (forged.get("/webhook"), forged.set(URL), forged.unset(), app.api.get(PATH)):
        assert reply.status_code == 401
    assert app.webhook()["url"] == URL


@pytest.mark.parametrize("remove", [App.unset, App.delete])
def test_the_secret_and_the_timer_go_with_the_webhook_or_the_account(hooked, remove):
    app = App(hooked, URL)
    app.start_game()
    assert sum(SECRET in str(value) for value in hooked.dump().values()) == 1
    assert remove(app).status_code == 204
    assert SECRET not in str(hooked.dump())
    assert not hooked.redis.keys("*webhook*")


def test_the_secret_goes_with_an_account_that_never_plays(hooked):
    App(hooked, URL)
    hooked.clock.advance(31 * DAY)
    assert hooked.service.accounts.drop_unused() == 1
    assert SECRET not in str(hooked.dump())
