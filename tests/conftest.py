import gc
import multiprocessing.process
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest
import structlog
from hypothesis import settings

# The `greed` command does the same before NumPy loads. More threads would round differently.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from greed.redis_link.urls import link_to
from tests.support.needs import MARK_OF_FIXTURE, MARKS, PACKAGE_AND_MARK_OF_PATH, STORES, need
from tests.support.processes import DURABLE, NO_REDIS, REDIS_PROGRAM, RedisServer, Server
from tests.support.stack import Stack, memory_link

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# structlog's default draws each traceback with Rich, which takes seconds.
structlog.configure(
    processors=[structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
)

TESTS = Path(__file__).parent

collect_ignore = [
    path for path, (package, _) in PACKAGE_AND_MARK_OF_PATH.items() if not find_spec(package)
]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


def pytest_configure():
    # A shell starts a background job with SIGINT ignored, and child processes inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not find_spec("lupa"):
        raise pytest.UsageError(
            "The tests need lupa, which has no wheel for Python 3.15. Use Python 3.11 to 3.14, "
            f"or build it with a C compiler: {sys.executable} -m pip install lupa"
        )


def pytest_report_header():
    if collect_ignore:
        return f"not collected, for lack of a package: {', '.join(collect_ignore)}"
    return None


def pytest_itemcollected(item):
    for fixture, mark in MARK_OF_FIXTURE.items():
        if fixture in item.fixturenames:
            item.add_marker(mark)
    for path, (_, mark) in PACKAGE_AND_MARK_OF_PATH.items():
        if item.path.is_relative_to(TESTS / path):
            item.add_marker(mark)


def pytest_collection_finish():
    gc.freeze()  # The garbage collector would go through all the collected tests again and again.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Fail an unmarked test that starts a process, so that `make test` goes on needing nothing."""

    def refuse(*_, **__):
        pytest.fail(f"This test starts a process. Give it one of the marks {sorted(MARKS)}.")

    with pytest.MonkeyPatch.context() as patch:
        if not any(mark.name in MARKS for mark in item.iter_markers()):
            patch.setattr(subprocess.Popen, "__init__", refuse)
            patch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
        return (yield)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips allows none.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def real_redis():
    """Skip the test if there is no redis-server."""
    need(REDIS_PROGRAM, NO_REDIS)


@pytest.fixture(scope="session")
def shared_redis(real_redis, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), *DURABLE) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    """An empty real Redis."""
    shared_redis.client.flushall()
    return shared_redis.url


@pytest.fixture(params=STORES)
def stack(request):
    """The service on each kind of store in turn."""
    real = request.param == "redis"
    yield from _stack(link_to(request.getfixturevalue("redis_url")) if real else memory_link())


@pytest.fixture
def fake():
    """The service on fakeredis alone, for what does not depend on the store."""
    yield from _stack(memory_link())


def _stack(link):
    built = Stack(link)
    yield built
    built.service.feed.close()
    link.close()


@pytest.fixture(scope="session")
def server(real_redis, tmp_path_factory):
    """A real `greed serve`, on a private Redis."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client
