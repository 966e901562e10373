"""What receivers get. The service's clock moves only when a test moves it."""

import io
import json
import socket
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack
from email.utils import formatdate

import certifi
import pytest
from structlog.testing import capture_logs

from greed.accounts.webhooks.store import LEASE_MS, Failure
from greed.backup.exports import InvalidExport, export_store, import_store
from greed_workers.webhooks import post
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, Client, ok
from tests.support.processes import Server, eventually
from tests.support.receiver import SECRET, Receiver, hang
from tests.support.stack import DAY, memory_link
from tests.webhooks.hooks import PATH, App, metrics, sending, stack_allowing


def trickle(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not request.server.closed.wait(0.05):
        request.wfile.write(b"z")


def flood(request):
    request.wfile.write(b"HTTP/1.1 102 Processing\r\n\r\n" * 2000)
    hang(request)


def endless_body(request):
    request.wfile.write(b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n\r\nand so on")
    hang(request)


def error_of(app):
    return eventually(lambda: app.webhook()["last_error"])


def test_each_notice_is_posted_in_order_and_signed(hooked, receiver, monkeypatch):
    with Receiver() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://{proxy.host}")
        monkeypatch.setenv("no_proxy", "")
        app = App(hooked, f"{receiver.url}?a=%20")
        with sending(hooked):
            ok(app.start_game().move("resign"))
            hooked.project()
            eventually(lambda: app.webhook()["delivered"] == 5)
    assert [received.body for received in receiver.attempts] == [
        {"type": notice["type"], "timestamp": notice["at"], "data": notice}
        for notice in app.notices()
    ]
    assert len({received.headers["webhook-id"] for received in receiver.attempts}) == 5
    assert {(it.path, it.headers["host"]) for it in receiver.attempts} == {
        ("/hook?a=%20", receiver.host)
    }
    assert not proxy.attempts


def test_a_failed_notice_holds_back_the_rest_and_is_retried_under_its_id(hooked, receiver):
    receiver.answer = lambda _: 500
    app = App(hooked, receiver.url)
    with sending(hooked), capture_logs() as logged:
        app.start_game()
        assert error_of(app) == "The receiver answered 500."
        app.start_game()
        assert app.webhook()["failing_since"] == app.notices()[0]["at"]
        assert metrics(hooked) == {
            "webhook_backlog": 6,
            "webhooks_failing": 1,
            "webhook_failures_total": 1,
        }
        receiver.answer = lambda _: 200
        hooked.clock.advance(1)
        eventually(lambda: app.webhook()["delivered"] == 6)
    assert [received.number for received in receiver.attempts] == [1, 1, 2, 3, 4, 5, 6]
    assert len({received.headers["webhook-id"] for received in receiver.attempts[:2]}) == 1
    assert (app.webhook()["failing_since"], app.webhook()["last_error"]) == (None, None)
    assert list(metrics(hooked).values()) == [0, 0, 1]
    assert app.id in str(logged)
    assert SECRET[6:] not in str(logged)
    assert receiver.url not in str(logged)


def test_retries_back_off_for_as_long_as_the_notice_is_kept(hooked):
    app, webhooks = App(hooked, "http://127.0.0.1:9/"), hooked.service.webhooks
    app.start_game()
    for seconds in (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600):
        webhooks.record(webhooks.take(app.id, "worker"), Failure("No."))
        hooked.clock.advance(0.74 * seconds)
        assert webhooks.take(app.id, "worker") is None
        hooked.clock.advance(0.26 * seconds)
    assert app.webhook()["failing_since"] == app.notices()[0]["at"]
    hooked.clock.advance(6 * DAY)
    app.start_game()
    assert webhooks.take(app.id, "worker").number == 1
    hooked.clock.advance(DAY)
    assert webhooks.take(app.id, "worker").number == 4
    hooked.clock.advance(6 * DAY)
    assert webhooks.take(app.id, "worker") is None
    assert not hooked.redis.keys("*webhooks_due")


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [
        (429, lambda: "120", 120),
        (503, lambda: formatdate(time.time() + 3600, usegmt=True), 3600),
        (503, lambda: time.asctime(time.gmtime(time.time() + 3600)), 3600),
        (429, lambda: "9" * 30, DAY),
        *((429, lambda it=it: it, 1) for it in ["0", "-5", "soon", "\xe9", formatdate(0)]),
    ],
)
def test_a_retry_waits_as_long_as_the_receiver_asks(fake, status, header, seconds):
    def answer(request):
        request.wfile.write(f"HTTP/1.1 {status} No\r\nRetry-After: {header()}\r\n\r\n".encode())

    stack = stack_allowing(fake.link)
    with Receiver(answer) as receiver, sending(stack):
        (app := App(stack, receiver.url)).start_game()
        assert error_of(app) == f"The receiver answered {status}."
    stack.clock.advance(early := seconds * (0.98 if seconds > 1 else 0.7))
    app.start_game()
    assert stack.service.webhooks.take(app.id, "worker") is None
    stack.clock.advance(seconds - early + 0.01)
    assert stack.service.webhooks.take(app.id, "worker").number == 1


def test_a_host_whose_first_address_drops_packets_is_reached_on_its_second(
    fake, receiver, monkeypatch
):
    """A listener whose backlog is full drops new connections' packets."""
    stack = stack_allowing(fake.link, hosts="localhost")
    with socket.create_server(("127.0.0.1", 0), backlog=1) as full, ExitStack() as waiting:

        def fill_backlog():
            for _ in range(20):
                waiting.enter_context(socket.create_connection(full.getsockname(), timeout=0.2))

        with pytest.raises(TimeoutError):
            fill_backlog()
        addresses = full.getsockname(), receiver.server_address
        found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", address) for address in addresses]
        app = App(stack, "http://localhost/hook")
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        with sending(stack):
            app.start_game()
            assert receiver.numbers(3) == [1, 2, 3]


def test_a_secret_that_was_stored_without_padding_still_signs_and_restores(fake, receiver):
    app = App(stack := stack_allowing(fake.link))
    stack.service.webhooks.set(app.id, receiver.url, SECRET.rstrip("="), None)
    app.start_game()
    import_store((moved := stack_allowing(memory_link())).service, exported(stack))
    with sending(moved):
        assert receiver.numbers(3) == [1, 2, 3]


def test_another_worker_takes_over_when_a_lease_ends(hooked):
    app, webhooks = App(hooked, "http://127.0.0.1:9/"), hooked.service.webhooks
    app.start_game()
    stalled = webhooks.take(app.id, "first")
    app.start_game()
    assert webhooks.take(app.id, "second") is None
    hooked.clock.advance(LEASE_MS / 1000)
    for number in (1, 2):
        delivery = webhooks.take(app.id, "second")
        assert delivery.number == number
        webhooks.record(delivery, None)
    webhooks.record(stalled, None)
    assert app.webhook()["delivered"] == 2

    late = webhooks.take(app.id, "second")
    app.unset()
    webhooks.record(late, Failure("No."))
    assert not hooked.redis.keys("*webhook*")


def test_410_turns_it_off_until_it_is_set_again(hooked, receiver):
    receiver.answer = lambda _: 410
    app = App(hooked, receiver.url)
    with sending(hooked):
        app.start_game()
        assert "the webhook is off" in error_of(app)
        app.start_game()
        assert not hooked.redis.keys("*webhooks_due")
        receiver.answer, receiver.secret = lambda _: 200, "whsec_" + "A" * 32
        ok(app.set(receiver.url, receiver.secret))
        assert receiver.numbers(6) == [1, 2, 3, 4, 5, 6]
    assert len(receiver.attempts) == 7


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: 307, "redirects are not followed"),
        (lambda _: None, "closed the connection"),
        (lambda request: request.wfile.writelines([b"private\r\n\r\n"]), "not valid HTTP"),
        (flood, "not valid HTTP"),
        (hang, "did not answer within 0.3 s"),
        (trickle, "did not answer within 0.3 s"),
    ],
)
def test_anything_but_a_2xx_is_a_failure_with_its_cause(fake, answer, cause):
    stack = stack_allowing(fake.link)
    with Receiver(answer) as receiver, sending(stack, timeout=0.3 if "0.3" in cause else 15):
        (app := App(stack, receiver.url)).start_game()
        assert cause in error_of(app)
        assert "private" not in error_of(app)
        eventually(lambda: receiver.attempts)
    assert (app.webhook()["delivered"], len(receiver.attempts)) == (0, 1)


def test_a_connection_that_fails_is_explained(fake, receiver):
    stack = stack_allowing(fake.link)
    plain = App(stack, receiver.url.replace("http", "https"))
    with socket.socket() as not_listening, sending(stack):
        not_listening.bind(("127.0.0.1", 0))
        closed = App(stack, f"http://127.0.0.1:{not_listening.getsockname()[1]}/")
        for app, cause in ((closed, "could not be made"), (plain, "serves HTTPS")):
            app.start_game()
            assert cause in error_of(app)


def test_the_body_of_a_reply_is_not_waited_for(fake):
    stack = stack_allowing(fake.link)
    with Receiver(endless_body) as receiver, sending(stack):
        (app := App(stack, receiver.url)).start_game()
        eventually(lambda: app.webhook()["delivered"] == 3)


def test_the_list_is_checked_again_at_each_delivery(fake, receiver):
    (app := App(stack_allowing(fake.link), receiver.url)).start_game()
    with sending(stack_allowing(fake.link, hosts="")):
        assert "GREED_WEBHOOK_HOSTS" in error_of(app)
    assert not receiver.attempts


def exported(stack):
    export_store(stack.service, out := io.BytesIO(), pytest.fail)
    out.seek(0)
    return out


def test_a_webhook_goes_on_after_an_import_and_a_rebuild_sends_nothing_again(hooked, receiver):
    receiver.answer = lambda _: 200 if len(receiver.attempts) != 3 else 410
    app, behind = App(hooked, receiver.url), App(hooked)
    with sending(hooked):
        app.start_game()
        error_of(app)
    behind.start_game()
    ok(behind.set(f"{receiver.url}/behind", after=1))

    moved = stack_allowing(memory_link())
    assert import_store(moved.service, exported(hooked)).accounts == 2
    for each in (app, behind):
        assert App(moved, key=each.key).webhook() == each.webhook()
    with sending(moved):
        moved.project()
        eventually(lambda: not moved.redis.keys("*webhooks_due"))
        assert receiver.numbers() == [1, 2, 2, 3]
        import_store(moved.service, exported(hooked))
        moved.service.rebuilder.rebuild()
        moved.project()
        assert not moved.redis.keys("*webhooks_due")
        ok(App(moved, key=app.key).set(receiver.url))
        assert receiver.numbers(5) == [1, 2, 2, 3, 3]
    refused, again = receiver.attempts[2], receiver.attempts[-1]
    assert refused.headers["webhook-id"] == again.headers["webhook-id"]


def test_a_rebuild_keeps_what_is_still_to_be_sent(hooked, receiver):
    App(hooked, receiver.url).start_game()
    hooked.service.rebuilder.rebuild()
    with sending(hooked):
        assert receiver.numbers(3) == [1, 2, 3]


@pytest.mark.parametrize("damage", [{"url": "no"}, {"secret": SECRET[1:]}, {"delivered": 1}])
def test_an_export_with_a_damaged_webhook_is_refused(fake, damage):
    App(stack := stack_allowing(fake.link), "http://127.0.0.1:9/")
    lines = [json.loads(line) for line in exported(stack).getvalue().splitlines()]
    lines[1]["webhook"] |= damage
    with pytest.raises(InvalidExport, match=f"Line 2: webhook.{next(iter(damage))}") as raised:
        import_store(stack.service, io.BytesIO("\n".join(map(json.dumps, lines)).encode()))
    assert SECRET[6:] not in str(raised.value)


def test_with_no_webhook_the_sender_falls_silent(fake, monkeypatch):
    """It waits to be woken, and asks Redis only once a minute in case it has missed a message."""
    waits = []
    with sending(fake) as sender:
        pass
    wait = threading.Event.wait

    def noted(event, timeout=None):
        here = threading.current_thread() is threading.main_thread()
        return waits.append(timeout) if here and timeout else wait(event, timeout)

    monkeypatch.setattr(threading.Event, "wait", noted)
    for _ in range(6):
        sender.sweep()
    assert waits[-2:] == [60, 60]


def hook(api, url):
    holder = Holder(api)
    ok(api.put(PATH, json={"url": url, "secret": SECRET}, headers=holder.auth))
    return holder


@pytest.mark.processes
def test_many_stuck_receivers_hold_up_no_other_account_and_no_ai(tmp_path, receiver):
    settings = {"GREED_WEBHOOK_HOSTS": "127.0.0.1", "GREED_LOG_LEVEL": "debug"}
    with (
        Receiver(hang) as hanging,
        Receiver(trickle) as trickling,
        Server(tmp_path, **settings) as server,
        Client(server.url) as api,
    ):
        stuck = [hook(api, each.url) for each in (hanging, trickling) for _ in range(50)]
        for holder in stuck:
            holder.create(ADA, AI)
        eventually(lambda: len(hanging.attempts) + len(trickling.attempts) == len(stuck))
        table = hook(api, receiver.url).create(AI, ADA)
        assert receiver.numbers(2) == [1, 2]
        assert table.game()["turn"]["seat"] == 1
        assert "greed_webhook_failures_total 0.0" in api.get("/metrics").text  # All are still held.
        assert SECRET[6:] not in server.output() + str(table.events())


@pytest.fixture
def self_signed(tmp_path):
    """A certificate for localhost, and a server's context that presents it."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return certificate, tls


@pytest.mark.processes
@pytest.mark.parametrize(
    ("system_has_some", "setting", "trusted"),
    [(False, None, True), (True, None, False), (False, "SSL_CERT_FILE", False)],
)
def test_certifi_is_trusted_only_where_openssl_has_no_authorities(
    fake, self_signed, monkeypatch, request, system_has_some, setting, trusted
):
    """python.org's build for macOS reports no file and no folder of certificates."""
    certificate, tls = self_signed
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    if setting:
        monkeypatch.setenv(setting, "missing.pem")
    cafile = "cert.pem" if system_has_some else None
    paths = ssl.get_default_verify_paths()._replace(cafile=cafile, capath=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setattr(certifi, "where", lambda: str(certificate))
    post._tls_context.cache_clear()
    request.addfinalizer(post._tls_context.cache_clear)
    stack = stack_allowing(fake.link, hosts="localhost")
    with Receiver(tls=tls) as receiver, sending(stack):
        (app := App(stack, receiver.url.replace("127.0.0.1", "localhost"))).start_game()
        assert receiver.numbers(3) == [1, 2, 3] if trusted else "not trusted" in error_of(app)


@pytest.mark.processes
def test_https_needs_a_trusted_certificate_for_the_host(tmp_path, self_signed):
    certificate, tls = self_signed
    settings = {"GREED_WEBHOOK_HOSTS": "127.0.0.1,localhost", "SSL_CERT_FILE": certificate}
    with (
        Receiver(tls=tls) as receiver,
        Server(tmp_path, **settings) as server,
        Client(server.url) as api,
    ):
        (misnamed := hook(api, receiver.url)).create(ADA, AI)
        assert "certificate" in eventually(lambda: ok(misnamed.get("/webhook"))["last_error"])
        hook(api, receiver.url.replace("127.0.0.1", "LocalHost.")).create(ADA, AI)
        assert receiver.numbers(2) == [1, 2]
