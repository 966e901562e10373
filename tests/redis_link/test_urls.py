"""Every part of a URL is used or refused, for each kind of Redis."""

import shutil
import subprocess
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.urls import link_to, without_credentials
from tests.faults.stores import ask
from tests.support.needs import need
from tests.support.processes import RedisServer, eventually, free_port

PASSWORD = "hunter2+a@b"
USER = ("on", f">{PASSWORD}", "~*", "&*", "+@all")


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """One self-signed certificate, used by the authority, the servers and the client."""
    need(shutil.which("openssl"), "openssl is not on PATH")
    folder = tmp_path_factory.mktemp("a+b")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = "-subj /CN=greed -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(f"{request} {names}".split(), cwd=folder, check=True, capture_output=True)
    cert, key = folder / "cert.pem", folder / "key.pem"
    return {"ssl_ca_certs": cert, "ssl_certfile": cert, "ssl_keyfile": key}


@pytest.fixture(scope="module")
def guarded(real_redis, certificates, tmp_path_factory):
    """A URL for each kind. All want TLS, a client certificate, a user and a password."""
    folder = tmp_path_factory.mktemp("tls")
    cert, key = certificates["ssl_certfile"], certificates["ssl_keyfile"]
    tls = ["--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert]
    with ExitStack() as running:

        def start(name, *options):
            port = free_port()
            server = RedisServer(folder / name, *options, *tls, "--tls-port", port)
            return running.enter_context(server), f"127.0.0.1:{port}"

        single, single_at = start("single")
        bus = ["--cluster-port", free_port(), "--tls-cluster", "yes"]
        node, node_at = start("node", "--cluster-enabled", "yes", *bus)
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        (config := folder / "sentinel.conf").write_text(
            f"sentinel monitor greed {single_at.replace(':', ' ')} 1\n"
            f"sentinel auth-user greed ada\nsentinel auth-pass greed {PASSWORD}\n"
            "sentinel down-after-milliseconds greed 120000\n"
        )
        ask(single, "ACL", "SETUSER", "ada", *USER)
        sentinel, sentinel_at = start("sentinel", config, "--sentinel", "--tls-replication", "yes")
        eventually(lambda: b"cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        for server, user in [(single, "ada"), (node, "ada"), (sentinel, "watcher")]:
            ask(server, "ACL", "SETUSER", user, *USER)
            ask(server, "ACL", "SETUSER", "default", "off")
        ask(sentinel, "ACL", "SETUSER", "watcher", "-@all", "+sentinel|masters")
        login = "ada:hunter2+a%40b@"
        watcher = f"sentinel_username=watcher&sentinel_password={PASSWORD}&"
        yield {
            "single": f"rediss://{login}{single_at}/1?",
            "cluster": f"rediss+cluster://{login}{node_at}?",
            "sentinel": f"rediss+sentinel://{login}{sentinel_at}/greed/2?{watcher}",
        }


def write(url, options):
    with closing(link_to(url + urlencode(options, safe="/+"))) as link, link as redis:
        return redis.set("written", 1)


KINDS = pytest.mark.parametrize("kind", ["single", "cluster", "sentinel"])


@KINDS
def test_tls_with_a_client_certificate_and_passwords(guarded, certificates, kind):
    assert write(guarded[kind], certificates)
    assert "hunter2" not in without_credentials(guarded[kind])
    assert without_credentials(guarded[kind]).count("127.0.0.1") == 1


@KINDS
def test_a_server_that_cannot_be_trusted_is_refused(guarded, certificates, kind):
    with pytest.raises(StoreUnavailable) as raised:
        write(guarded[kind], certificates | {"ssl_ca_certs": ""})
    assert "CERTIFICATE_VERIFY_FAILED" in raised.value.cause
    assert "hunter2" not in raised.value.cause
    assert "<redis." not in raised.value.cause


@KINDS
def test_a_wrong_password_is_named_and_not_quoted(guarded, certificates, kind):
    with pytest.raises(StoreUnavailable) as raised:
        write(guarded[kind].replace("hunter2", "hunter3"), certificates)
    assert "invalid username-password pair" in raised.value.cause
    assert "hunter" not in raised.value.cause


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("redis://", {"host": "localhost", "port": 6379}),
        ("redis://:7000/2", {"host": "localhost", "port": 7000, "db": 2}),
        ("redis://[::1]:7000/?db=3", {"host": "::1", "port": 7000, "db": 3}),
        ("redis://ada:a+b@c%2F%3F%23%26%25@host", {"username": "ada", "password": "a+b@c/?#&%"}),
        ("redis://:a[b@host", {"password": "a[b"}),
        ("redis://host?password=a+b%25", {"password": "a+b%"}),
        ("redis://host?socket_timeout=9", {"socket_timeout": 9, "socket_connect_timeout": 1}),
        ("rediss://host?ssl_check_hostname=false", {"ssl_check_hostname": False}),
        ("unix://:pw@/my%20data/s?db=4", {"path": "/my data/s", "password": "pw", "db": 4}),
        ("redis+sentinel://ada:pw@s1,s2:1/greed/5", {"username": "ada", "db": 5}),
    ],
)
def test_each_part_of_a_url_reaches_the_client(url, expected):
    link = link_to(url)
    assert expected.items() <= link.connect().get_connection_kwargs().items()
    assert link.database == expected.get("db", 0)


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("localhost:6379", "must start with"),
        ("http://localhost", "must start with"),
        ("redis://:hunter2@localhost:port", "host:port"),
        ("redis://one,two", "host:port"),
        ("redis://a..b", "host:port"),
        ("redis://:hunter2/x@localhost", "not escaped"),
        ("redis://:hunter2#x@localhost", "not escaped"),
        ("redis://:12?hunter2@localhost", "not escaped"),
        ("redis://localhost/first", "database must be a number"),
        ("redis://localhost?colour=red", "does not apply, colour"),
        ("redis://localhost?decode_responses=True", "does not apply, decode_responses"),
        ("redis://localhost?sentinel_password=hunter2", "does not apply, sentinel_password"),
        ("redis://localhost?socket_timeout=-1", "socket_timeout has a value"),
        ("redis://localhost?ssl_cert_reqs=none", "needs TLS"),
        ("rediss://localhost?ssl_cert_reqs=no", "none, optional or required"),
        ("rediss+cluster://localhost?ssl_ca_certs=/nowhere", "'/nowhere', which does not exist"),
        ("rediss://localhost?ssl_keyfile=/", "needs ssl_certfile"),
        ("rediss://localhost?ssl_min_version=12", "must be 771"),
        ("redis+cluster://", "host:port"),
        ("redis+cluster://localhost:x", "host:port"),
        ("redis+cluster://localhost/1", "must be 0"),
        ("redis+cluster://localhost?colour=red", "does not apply, colour"),
        ("redis+sentinel://localhost:26379", "must look like"),
        ("redis+sentinel://localhost/greed?colour=red", "does not apply, colour"),
        ("redis+sentinel://localhost/greed?sentinel_password=a&hunter2", "write / \\? # &"),
        ("unix://", "must look like"),
        ("unix://:a/hunter2@/redis.sock", "not escaped"),
        ("redis://localhost?socket_timeout=hunter2", "Invalid value for 'socket_timeout'"),
        ("redis+cluster://localhost?health_check_interval=1", "does not apply, health_check"),
    ],
)
def test_a_bad_url_is_refused_without_quoting_its_password(url, why):
    with pytest.raises(ValueError, match=rf"^its? .*{why}") as error:
        link_to(url)
    assert "hunter2" not in str(error.value)
