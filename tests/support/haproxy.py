"""A real HAProxy with the shipped configuration, in front of one node on loopback."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import ROOT, eventually, free_port

HAPROXY = shutil.which("haproxy", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
NO_HAPROXY = "haproxy is not on PATH"


@contextmanager
def haproxy(folder, node_port, changes=None):
    """Yield the proxy's port. `changes` maps text of the configuration to its replacement."""
    port, config = free_port(), (ROOT / "deploy" / "haproxy.cfg").read_text()
    config = re.sub(r"server-template .*", f"server node 127.0.0.1:{node_port}", config)
    config = re.sub(r"\nresolvers .*\n( .*\n)+", "", config)
    for old, new in {"0.0.0.0:8000": f"127.0.0.1:{port}", **(changes or {})}.items():
        assert old in config
        config = config.replace(old, new)
    (path := Path(folder) / f"haproxy-{port}.cfg").write_text(config)

    def listening():
        assert process.poll() is None, "HAProxy stopped."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([HAPROXY, "-f", path]) as process:
        try:
            eventually(listening)
            yield port
        finally:
            process.terminate()
