"""The private Redis after a power cut, a full disk, a lost socket or a change of server."""

import re
import resource
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import psutil
import pytest
from redis import Redis

from greed.server.stores.data_folder import DataFolder
from greed.server.stores.private_redis import (
    private_redis,
    private_url,
    running_private_url,
)
from greed.settings import SetupError
from tests.faults.fleet import log_lines
from tests.support.client import ADA, BOB, Client, ok
from tests.support.needs import need
from tests.support.processes import Server, eventually

pytestmark = [pytest.mark.usefixtures("real_redis"), pytest.mark.processes]


@contextmanager
def started(folder):
    with private_redis(folder), Redis.from_url(private_url(folder)) as redis:
        yield redis


@pytest.fixture
def folder(tmp_path):
    with started(folder := DataFolder(tmp_path / "my data")) as redis:
        for name in "abc":
            redis.pipeline().set(name, name * 20).incr("writes").execute()
    return folder


def file_of(folder):
    [path] = folder.redis.rglob("*.incr.aof")
    return path


@pytest.mark.parametrize(
    "tail",
    [
        bytes(300),
        b"not a command\r\n",
        b"*3\r\n$3\r\nSET\r\n$1\r\na\r\n$20\r\ntorn" + bytes(18),
        b"*1\r\n$5\r\nMULTI\r\n*2\r\n$4\r\nINCR\r\n$6\r\nwrites\r\n*1\r\n$4\r\nEX" + bytes(4096),
    ],
    ids=["zeros", "rubbish", "a torn value", "a torn transaction"],
)
def test_a_damaged_tail_is_cut_and_a_copy_kept(folder, tail, capsys):
    file_of(folder).write_bytes(damaged := file_of(folder).read_bytes() + tail)
    with started(folder) as redis:
        assert redis.mget("a", "c", "writes") == [b"a" * 20, b"c" * 20, b"3"]
        redis.incr("writes")
    [copy] = folder.redis.glob("*.damaged")
    assert copy.read_bytes() == damaged
    assert str(copy) in capsys.readouterr().err
    with started(folder) as redis:
        assert redis.get("writes") == b"4"
    assert capsys.readouterr().err == ""


def test_a_transaction_cut_short_anywhere_never_comes_back(folder):
    """Left to itself, Redis keeps the start of it in the file, and runs it at a later restart."""
    sound = file_of(folder).read_bytes()
    torn = b"*1\r\n$5\r\nMULTI\r\n*2\r\n$4\r\nINCR\r\n$6\r\nwrites\r\n*1\r\n$4\r\nEXEC\r\n"
    for missing in (1, 4, 6, 10, 14):
        file_of(folder).write_bytes(sound + torn[:-missing])
        with started(folder) as redis:
            assert redis.pipeline().set("a", "new").incr("writes").execute() == [True, 4]
        with started(folder) as redis:
            assert redis.mget("a", "writes") == [b"new", b"4"]


def test_a_damaged_write_is_not_cut_if_a_single_command_follows(folder):
    damaged = file_of(folder).read_bytes() + bytes(9) + b"*2\r\n$4\r\nINCR\r\n$1\r\nn\r\n"
    file_of(folder).write_bytes(damaged)
    with pytest.raises(SetupError, match="check-aof --fix"), started(folder):
        pass
    assert file_of(folder).read_bytes() == damaged


@pytest.mark.parametrize("tail", [b"", bytes(300)], ids=["alone", "with a damaged tail"])
def test_damage_before_whole_writes_is_left_for_the_command_that_is_given(folder, tail):
    damaged = file_of(folder).read_bytes().replace(b"$1\r\nb\r\n", bytes(7)) + tail
    file_of(folder).write_bytes(damaged)
    with pytest.raises(SetupError, match="damaged") as raised, started(folder):
        pass
    assert file_of(folder).read_bytes() == damaged
    [command] = re.findall("`(.*)`", str(raised.value))
    subprocess.run(["sh", "-c", command], input=b"y\n", check=True, capture_output=True)
    with started(folder) as redis:
        assert redis.get("writes") == b"1"


@pytest.mark.parametrize("name", ["*.base.rdb", "*.manifest"])
def test_damage_to_its_other_files_is_named(folder, name):
    [path] = folder.redis.rglob(name)
    path.write_bytes(path.read_bytes()[:20] + bytes(30))
    with (
        pytest.raises(SetupError, match=r"damaged.* Move the folder away and import an export"),
        started(folder),
    ):
        pass


def test_it_does_not_start_empty_beside_files_that_lost_their_manifest(folder):
    written = file_of(folder).read_bytes()
    [manifest] = folder.redis.rglob("*.manifest")
    manifest.unlink()
    with pytest.raises(SetupError, match=r"manifest is missing"), started(folder):
        pass
    assert file_of(folder).read_bytes() == written
    file_of(folder).write_bytes(b"")  # As after a first start that was interrupted.
    with started(folder) as redis:
        assert redis.dbsize() == 0


def test_it_comes_back_when_the_temp_folder_is_cleaned_of_its_socket(tmp_path, monkeypatch):
    folder = DataFolder(tmp_path / ("long " * 20))
    with tempfile.TemporaryDirectory() as temp:
        monkeypatch.setattr(tempfile, "tempdir", temp)
        with private_redis(folder) as child:
            shutil.rmtree(temp)
            eventually(lambda: child.restart_if_dead() or running_private_url(folder))


def test_a_full_disk_is_named_once_and_play_resumes_when_there_is_room(tmp_path):
    """A limit on the size of files stands in for the disk, which only root could mount."""
    need(sys.platform == "linux", "only Linux can limit another process")
    with Server(tmp_path, "--workers", 0) as server, Client(server.url) as api:
        table = api.create(ADA, BOB)
        supervisor = psutil.Process(server.process.pid)
        [redis] = [child for child in supervisor.children() if "-server" in child.name()]
        usual = supervisor.rlimit(resource.RLIMIT_FSIZE)
        supervisor.rlimit(resource.RLIMIT_FSIZE, (500_000, usual[1]))
        redis.rlimit(resource.RLIMIT_FSIZE, (1, usual[1]))
        assert table.move("roll", key="k").status_code == 503
        eventually(lambda: "takes no more writes: File too large" in server.output())
        assert table.move("roll", key="k").status_code == 503

        supervisor.rlimit(resource.RLIMIT_FSIZE, usual)
        eventually(lambda: "restarting a child" in server.output())
        ok(table.move("roll", key="k"))
        said = [line["event"] for line in log_lines(server.output()) if "child" in line]
        assert said == ["cannot restart a child yet", "restarting a child"]
