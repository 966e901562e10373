"""Runs the SDK guide's commands as written, in a copy of the files that they need."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tests.docs.pages import DOCUMENTED_URL, Page
from tests.support.needs import need
from tests.support.processes import ROOT, environment

_BLOCKS = Page("docs/guides/sdk.md").blocks("sh")
_TOOLS = Path(sys.executable).parent


def need_node():
    need(shutil.which("node"), "node is not on PATH")
    need((ROOT / "node_modules" / "openapi-typescript").exists(), "run npm ci")


class Checkout:
    def __init__(self, folder):
        need(shutil.which("make"), "make is not on PATH")
        self.folder = folder
        shutil.copytree(ROOT / "openapi", folder / "openapi")
        for name in ("Makefile", "package.json"):
            shutil.copy(ROOT / name, folder)
        (folder / ".venv").symlink_to(_TOOLS.parent)
        (folder / "node_modules").symlink_to(ROOT / "node_modules")

    def attempt(self, words, url=DOCUMENTED_URL):
        """Run the one documented command that contains these words, and return its result."""
        return self._finish(_documented(words, url))

    def python(self, program, *arguments):
        """Runs a program that can import the SDK and the examples."""
        command = shlex.join([sys.executable, "-c", program, *arguments])
        return self._finish(f"PYTHONPATH=build/sdk-python:openapi/examples {command}")

    def run(self, words, url=DOCUMENTED_URL, options=""):
        """Run a documented command that must succeed, and return its output."""
        done = self._finish(_documented(words, url) + options)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def _finish(self, command):
        return subprocess.run(
            command, stdout=subprocess.PIPE, timeout=800, **self._options(command)
        )

    def _options(self, command):
        # Only someone outside the checkout has activated a virtual environment.
        activated = [str(_TOOLS)] * command.startswith("openapi-python-client")
        path = os.pathsep.join([*activated, os.environ["PATH"]])
        return {
            "shell": True,
            "cwd": self.folder,
            "env": environment(PATH=path, no_proxy="*"),
            "stderr": subprocess.STDOUT,
            "text": True,
        }


def _documented(words, url):
    [command] = [line for block in _BLOCKS for line in block.splitlines() if words in line]
    if command.startswith("make "):
        # The tools are installed, and a test must not install them again.
        command += " --old-file .venv/dev.stamp --old-file node_modules/.package-lock.json"
    return command.replace(DOCUMENTED_URL, url)
