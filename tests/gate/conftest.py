import json
import os
import subprocess
from pathlib import Path

import pytest

import simulate
from simulate.rules.kinds import as_toml

GAME = Path(__file__).parents[2] / "experiments" / "own_games" / "known_odds.py"


@pytest.fixture
def gate(shared_build, monkeypatch, tmp_path):
    """Writes a check file for the game of known odds."""
    monkeypatch.chdir(tmp_path)

    def write(*checks, top="", name="gate.toml"):
        tables = "".join(f"[[check]]\n{check}\n" for check in checks)
        Path(name).write_text(f"game = {as_toml(str(GAME))}\n{top}\n{tables}", "utf-8")
        return name

    return write


def summary(file="gate.toml", **options):
    return simulate.check(file, **options).summary()["files"][0]


def rows(found, verdict):
    return [row for check in found["checks"] for row in check["figures"] if row["verdict"] == verdict]


def rewrite(file, old, new):
    assert old in Path(file).read_text()
    Path(file).write_text(Path(file).read_text().replace(old, new))


def as_of_an_earlier_version(baseline):
    stored = json.loads(baseline.read_text())
    baseline.write_text(json.dumps(stored | {"simulate": {"version": "0.1.9", "engine": "0", "game": "0"}}))


@pytest.fixture
def git(monkeypatch):
    """Runs git in the current folder, with no settings but these."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def run(*words):
        who = "-c", "user.name=test", "-c", "user.email=test@example.com"
        return subprocess.run(["git", *who, *words], check=True, capture_output=True, text=True).stdout

    def commit(tag):
        run("init", "-q")
        run("add", "-A")
        run("commit", "-q", "--allow-empty", "-m", tag)
        run("tag", tag)

    run.commit = commit
    return run
