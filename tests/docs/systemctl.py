"""Stands in for systemctl: runs a unit's own commands as processes, with no user or sandbox.

The variable MACHINE names the folder that stands for `/`.
"""

import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

MACHINE = Path(os.environ["MACHINE"])


def values(unit, key):
    lines = (MACHINE / f"etc/systemd/system/{unit}.service").read_text().splitlines()
    return [line.partition("=")[2] for line in lines if line.startswith(f"{key}=")]


def start(unit):
    for name in " ".join(values(unit, "StateDirectory")).split():
        (MACHINE / "var/lib" / name).mkdir(parents=True, exist_ok=True)
    settings = values(unit, "Environment")
    for name in values(unit, "EnvironmentFile"):
        with suppress(FileNotFoundError):
            settings += Path(name.removeprefix("-")).read_text().splitlines()
    options = {
        "env": os.environ | dict(each.split("=", 1) for each in settings),
        "cwd": [MACHINE, *values(unit, "WorkingDirectory")][-1],
    }
    with (MACHINE / f"{unit}.log").open("a") as log:
        for line in values(unit, "ExecStart"):
            words = shlex.split(line.replace("$$", "$").replace("%%", "%"))
            process = subprocess.Popen(words, stdout=log, stderr=log, **options)
            if values(unit, "Type") != ["oneshot"]:
                (MACHINE / f"{unit}.pid").write_text(str(process.pid))
            elif process.wait():
                sys.exit(f"{unit} failed.")


def stop(unit):
    with suppress(FileNotFoundError, psutil.NoSuchProcess):
        pid = (path := MACHINE / f"{unit}.pid").read_text()
        path.unlink()
        process = psutil.Process(int(pid))
        process.terminate()
        while process.status() != psutil.STATUS_ZOMBIE:  # Nothing may be there to reap it.
            with suppress(psutil.TimeoutExpired):
                process.wait(0.05)


if __name__ == "__main__":
    verb, *units = (word for word in sys.argv[1:] if word != "--now")
    steps = {"enable": [start], "start": [start], "stop": [stop], "restart": [stop, start]}[verb]
    for unit in units:
        if unit.endswith(".timer"):
            assert (MACHINE / "etc/systemd/system" / unit).exists()
        else:
            for step in steps:
                step(unit)
