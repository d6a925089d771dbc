"""Runs a command in a process that is killed, or whose disk fills, at its n-th change to the folder."""

import errno
import multiprocessing
import os
import resource
import signal
import sys
from itertools import count
from pathlib import Path

from simulate.cli.main import main
from simulate.report import pages
from tests.quick_means import shorten_waits

CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir")
WAYS = ("kill", "kill in mid-write", "failed call", "full disk")
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__, "simulate.gate.starter", "simulate.gate.tune", "simulate.runs.results"])


def run_command(folder, command, stop_at, way, changes):
    def watch(event, arguments):
        is_change = event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if not (
            is_change and isinstance(arguments[0], str | Path) and Path(arguments[0]).absolute().is_relative_to(folder)
        ):
            return
        changes.value = next(numbers)
        if changes.value != stop_at:
            return
        if way == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if way == "failed call":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN if way == "full disk" else signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    os.chdir(folder)
    if "race.py" in command or "gate.toml" in command:
        shorten_waits()
    pages.as_svg = lambda chart: f"<svg>{chart.grid}</svg>"  # drawing would take most of the time
    numbers, sys.argv = count(1), ["simulate", *command]
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    sys.addaudithook(watch)
    main()


def stopped(folder, command, stop_at=None, way=None):
    """The exit status, and how many changes it began."""
    changes = PROCESSES.Value("i", 0, lock=False)
    process = PROCESSES.Process(target=run_command, args=(folder, command.split(), stop_at, way, changes))
    process.start()
    process.join()
    return process.exitcode, changes.value
