"""Reads a page of the manual and runs its code, so that the tests run what the reader sees.

- A block with `title="FILE"` is saved as that file. Blocks with the same title are joined.
- The `sh` blocks run in order as one script, which stops at the first failure.
- Each `text` block must appear in the script's output, in order. `...` stands for any text.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.processes import ROOT, environment

DOCUMENTED_URL = "http://127.0.0.1:8000"
_BLOCK = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', re.S | re.M)
_HEADING = re.compile(r"^(#+) (.*)\n", re.M)
_TOOLS = Path(sys.executable).parent


class Page:
    def __init__(self, path, text=None):
        self.path = ROOT / path
        self.text = self.path.read_text(encoding="utf-8") if text is None else text

    @property
    def prose(self):
        """The text, with every block of code replaced by as many spaces."""
        return _BLOCK.sub(lambda block: " " * len(block[0]), self.text)

    @property
    def headings(self):
        return [title for _, title in _HEADING.findall(self.prose)]

    def section(self, title):
        """Return the part of the page between this heading and the next one."""
        [start] = [found.end() for found in _HEADING.finditer(self.prose) if found[2] == title]
        end = _HEADING.search(self.prose, start)
        return Page(self.path, self.text[start : end and end.start()])

    def blocks(self, language):
        return [code for kind, _, code in _BLOCK.findall(self.text) if kind == language]

    def save_files(self, folder):
        files = {}
        for _, name, code in _BLOCK.findall(self.text):
            if name:
                files[name] = files.get(name, "") + code
        for name, code in files.items():
            (folder / name).write_text(code, encoding="utf-8")

    def run(self, folder, url=DOCUMENTED_URL, *, script=None, typed="", changes=None, **settings):
        """Run the page in `folder` against the server at `url`, and return its output.

        `script` replaces the page's commands, `typed` is their input, `changes` maps text in them
        to its replacement, and `settings` are environment variables.
        """
        options = self._prepare(folder, url, script, changes, settings)
        done = subprocess.run(
            **options, input=typed, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=200
        )
        assert done.returncode == 0, done.stdout
        unread = done.stdout
        for shown in self.blocks("text"):
            found = re.search(".*?".join(map(re.escape, shown.strip().split("..."))), unread, re.S)
            assert found, f"{self.path.name} shows:\n{shown}\nbut the output was:\n{unread}"
            unread = unread[found.end() :]
        return done.stdout

    @contextmanager
    def started(self, folder, url=DOCUMENTED_URL, *, script=None, changes=None, **settings):
        """Like `run`, for commands that keep running. They are stopped when the block ends."""
        options = self._prepare(folder, url, script, changes, settings)
        # The shell must outlive the signal, so that waiting for it waits for its command.
        options["args"][-1] = f"trap : TERM\n{options['args'][-1]}\nexit"
        with subprocess.Popen(**options, start_new_session=True) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)

    def _prepare(self, folder, url, script, changes, settings):
        Page(self.path, self.text.replace(DOCUMENTED_URL, url)).save_files(folder)
        script = (script or "".join(self.blocks("sh"))).replace(DOCUMENTED_URL, url)
        assert script, "There are no commands to run."
        for old, new in (changes or {}).items():
            assert old in script
            script = script.replace(old, str(new))
        if not (folder / ".venv").exists():
            (folder / ".venv").symlink_to(_TOOLS.parent)
        defaults = {
            "PATH": f"{_TOOLS}{os.pathsep}{os.environ['PATH']}",
            "GREED_DATA_DIR": folder / "data",
            "GREED_KEYS_DIR": folder / "keys",
            "no_proxy": "*",
        }
        return {
            "args": ["bash", "-e", "-o", "pipefail", "-c", script],
            "cwd": folder,
            "env": environment(**defaults | settings),
            "text": True,
        }
