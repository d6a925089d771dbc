"""Run the `simulate` command, in this process or in a new one."""

import json
import subprocess
import sys
from typing import NamedTuple

import pytest

from simulate.cli.main import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def in_new_process(*arguments, **options):
    done = subprocess.run(
        [sys.executable, "-m", "simulate", *map(str, arguments)], capture_output=True, text=True, **options
    )
    return Finished(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["simulate", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main()
        return Finished(exit.value.code, *capsys.readouterr())

    return call
