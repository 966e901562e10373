"""The package installed outside the checkout. Only its dependencies are borrowed from here."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.client import ADA, Client, ok
from tests.support.needs import need
from tests.support.processes import ROOT, Server


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    need(shutil.which("git") and (ROOT / ".git").exists(), "this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
@pytest.mark.toolchain
def test_an_installed_copy_serves_a_whole_game_and_its_pages(source, tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    python = venv / "bin" / "python"
    [packages] = venv.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, source(tmp_path))
    assert run(python, "-I", "-c", "import greed; print(greed.__file__)").startswith(str(venv))

    with Server(tmp_path / "away", command=[venv / "bin" / "greed"]) as server:
        api = Client(server.url)
        table = api.create(ADA, {"kind": "ai"}, {"kind": "ai"}, rules={"target": 1000})
        assert ok(table.get("/hint"))["exact"]
        assert table.play_out()["reason"] == "highest_score"
        for page in ("/", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.json", "/readyz"):
            assert api.get(page).status_code == 200


@pytest.mark.processes
@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], {"httpx", "marshmallow", "msgspec", "numpy", "redis", "rich"}),
        (["replay", "tests/fixtures/log-1.json"], {"httpx", "marshmallow", "numpy", "redis"}),
        (["card"], {"flask", "httpx", "redis"}),
        (["play", "--help"], {"flask", "numpy", "redis"}),
    ],
)
def test_a_quick_command_imports_no_library_that_it_does_not_use(arguments, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "greed", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & unneeded
