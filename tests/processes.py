"""Processes that a test watches, signals and always ends, and the rows that they leave."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from simulate.store.reader import StoredRun
from tests.command import Finished

PATIENCE = 300  # seconds, which leaves room to compile a game on a busy machine


class Process:
    def __init__(self, command, logs, cwd, variables):
        self.files = logs / "out", logs / "err"
        with self.files[0].open("wb") as out, self.files[1].open("wb") as err:
            self.popen = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                cwd=cwd,
                env=os.environ | variables,
            )

    @property
    def out(self):
        return self.files[0].read_text("utf-8", "replace")

    @property
    def err(self):
        return self.files[1].read_text("utf-8", "replace")

    def finish(self):
        return Finished(self.popen.wait(PATIENCE), self.out, self.err)

    def stop(self, signal):
        self.popen.send_signal(signal)
        return self.finish()


@contextmanager
def python(*arguments, cwd=None, **variables):
    with tempfile.TemporaryDirectory() as logs:
        process = Process([sys.executable, *arguments], Path(logs), cwd, variables)
        try:
            yield process
        finally:
            process.popen.kill()
            process.popen.wait()


# A shell's background job inherits an ignored Ctrl-C, and would pass that on.
MAIN = "import signal; signal.signal(2, signal.default_int_handler); from simulate.cli.main import main; main()"


def started(*arguments, before="pass", **options):
    """The `simulate` command, after the Python statements in `before`."""
    return python("-c", f"{before}\n{MAIN}", *arguments, **options)


def wait_until(condition, process):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert process.popen.poll() is None or condition(), f"it ended first: {process.err}"
        assert time.monotonic() < deadline, process.err
        time.sleep(0.005)
    return found


def chunk_files(folder, table="games"):
    return sorted(Path(folder, table).glob("*.parquet"))


def assert_same_rows(folder, expected):
    ours, theirs = StoredRun(Path(folder)), StoredRun(Path(expected))
    assert ours.is_complete
    assert ours.manifest["tables"] == theirs.manifest["tables"]
    for table in theirs.manifest["tables"]:
        assert ours.read(table).equals(theirs.read(table)), table
        # Nothing else lies there for another reader to pick up.
        assert {file.name for file in Path(folder, table).iterdir()} == {file.name for file in chunk_files(folder)}
