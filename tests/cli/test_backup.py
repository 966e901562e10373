import json
import signal
import socket
import stat
import subprocess

import pytest

from tests.support.client import ADA, BOB, Client, ok
from tests.support.format_1 import EXPORTED_AGAIN
from tests.support.processes import GREED, ROOT, Server, environment, greed

pytestmark = pytest.mark.processes

EXPORT = (ROOT / "tests" / "fixtures" / "export-1.jsonl").read_bytes()


def test_live_games_move_between_stores_and_their_tokens_work(redis_url, tmp_path):
    file = tmp_path / "games.jsonl"
    with Server(tmp_path / "old", "--workers", 0) as old:
        table = Client(old.url).create(ADA, BOB, seed="greed")
        table.move("roll")
        done = greed("export", file, GREED_DATA_DIR=old.folder / "data")
    assert (done.returncode, done.stderr) == (0, "Exported 1 game.\n")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert greed("export", GREED_DATA_DIR=old.folder / "data").stdout == file.read_text()

    assert greed("import", file, GREED_REDIS_URL=redis_url).stderr.startswith("Imported 1 game;")
    with Server(tmp_path / "new", "--workers", 0, GREED_REDIS_URL=redis_url) as new:
        table.api = Client(new.url)
        assert ok(table.move("bank", set_aside=[4]))["game"]["players"][0]["score"] == 100
    again = greed("import", file, GREED_REDIS_URL=redis_url)
    assert (again.returncode, again.stderr) == (0, "Imported 0 games; 1 already there.\n")


def test_a_data_folder_imports_and_exports_through_pipes(real_redis, tmp_path):
    settings = {"GREED_DATA_DIR": tmp_path / "data"}
    assert "holds no games" in greed("export", **settings).stderr
    cut = greed("import", stdin=EXPORT[:-9], **settings)
    assert (cut.returncode, "Nothing was imported" in cut.stderr) == (1, True)
    assert greed("import", stdin=EXPORT, **settings).returncode == 0

    with (redirected := tmp_path / "out.jsonl").open("wb") as out:
        subprocess.run([*GREED, "export"], stdout=out, env=environment(**settings), check=True)
    assert redirected.read_bytes() == EXPORTED_AGAIN
    assert stat.S_IMODE(redirected.stat().st_mode) == 0o600
    assert "--force" in greed("export", redirected, **settings).stderr
    assert greed("export", redirected, "--force", **settings).returncode == 0
    assert "No such file" in greed("import", tmp_path / "missing", **settings).stderr
    assert "Cannot write" in greed("export", tmp_path / "no" / "x", **settings).stderr


def test_an_export_that_cannot_reach_the_games_leaves_the_last_backup_alone(tmp_path):
    (backup := tmp_path / "backup.jsonl").write_bytes(EXPORT)
    assert "holds no games" in greed("export", backup, "--force", GREED_DATA_DIR=tmp_path).stderr
    done = greed("export", backup, "--force", GREED_REDIS_URL=f"unix://{tmp_path}/none.sock")
    assert (done.returncode, "Cannot reach" in done.stderr) == (1, True)
    assert backup.read_bytes() == EXPORT


@pytest.mark.parametrize(
    "endless",
    ["cat /dev/zero", "yes", f"echo '{{'; yes {'x' * 999}"],
    ids=["one line", "many lines", "one object"],
)
def test_endless_input_is_refused_in_one_line(redis_url, endless):
    with subprocess.Popen(["sh", "-c", endless], stdout=subprocess.PIPE) as source:
        done = subprocess.run(
            [*GREED, "import"],
            stdin=source.stdout,
            env=environment(GREED_REDIS_URL=redis_url),
            capture_output=True,
            timeout=60,
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"Nothing was imported. Line " in done.stderr


@pytest.mark.processes
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_an_export_that_is_stopped_leaves_no_file(tmp_path, stop):
    """The export waits for a Redis that never answers."""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        settings = environment(GREED_REDIS_URL=f"redis://127.0.0.1:{silent.getsockname()[1]}")
        command = [*GREED, "export", tmp_path / "games.jsonl"]
        with (
            subprocess.Popen(command, env=settings, stderr=subprocess.PIPE) as export,
            silent.accept()[0],
        ):
            assert len(list(tmp_path.iterdir())) == 1
            export.send_signal(stop)
            assert export.wait(60) != 0
    assert list(tmp_path.iterdir()) == []


def test_only_takes_an_id_however_it_was_pasted(redis_url):
    game_id = json.loads(EXPORT.splitlines()[1])["events"][0]["game_id"]
    given = {"stdin": EXPORT, "GREED_REDIS_URL": redis_url}
    done = greed("import", "--only", game_id, "--only", "nope", **given)
    assert (done.returncode, "no game or account with the id 'nope'" in done.stderr) == (1, True)
    done = greed("import", "--only", f" {game_id.upper()}", **given)
    assert done.stderr == "Imported 1 game; 0 already there.\n"


def test_a_bad_line_is_named_and_the_rest_can_be_imported(redis_url):
    lines = EXPORT.splitlines()
    first_id = json.loads(lines[1])["events"][0]["game_id"]
    lines[2] = lines[2][:100]
    given = {"stdin": b"\n".join(lines), "GREED_REDIS_URL": redis_url}
    done = greed("import", **given)
    assert (done.returncode, "Nothing was imported. Line 3" in done.stderr) == (1, True)
    assert "--skip-damaged" in done.stderr
    done = greed("import", "--only", first_id, **given)
    assert (done.returncode, "Line 3" in done.stderr) == (0, True)
    done = greed("import", "--skip-damaged", **given)
    assert (done.returncode, "Line 3" in done.stderr) == (1, True)
    assert "Imported 2 games; 1 already there." in done.stderr


def test_an_empty_store_does_not_replace_a_backup(redis_url, tmp_path):
    (backup := tmp_path / "backup.jsonl").write_bytes(EXPORT)
    done = greed("export", backup, "--force", GREED_REDIS_URL=redis_url)
    assert (done.returncode, "The store is empty" in done.stderr) == (1, True)
    assert (list(tmp_path.glob("*backup*")), backup.read_bytes()) == ([backup], EXPORT)
    backup.unlink()
    for _ in ("a new file", "an empty export"):
        assert greed("export", backup, "--force", GREED_REDIS_URL=redis_url).returncode == 0
