"""Each page's examples are followed in order, as a reader would, but at small sizes. CONTRIBUTING.md has the forms."""

import io
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import simulate
from simulate.learning import budget
from simulate.planning.setups import Setup
from simulate.report import pages
from tests import ROOT
from tests.manual.pages import PAGES, examples_in
from tests.quick_means import shorten_waits

pytestmark = pytest.mark.slow

RUN = ("sh", "python")
MOST_GAMES, WITH_LOOKAHEAD = 120, 2
MINUTE = budget.MINUTE / 400
JUDGING = ("check", "tune")  # with few games, they may give any verdict


@pytest.fixture
def small(monkeypatch):
    """Everything is played, but little of it."""
    for name in simulate.__all__:
        getattr(simulate, name)
    for module in [module for name, module in sys.modules.items() if name.startswith("simulate.")]:
        if vars(module).get("MINUTE") is not None:
            monkeypatch.setattr(module, "MINUTE", MINUTE)
    games, get = Setup.games.fget, Setup.get

    def few_games(setup):
        if sys.argv[1:2] == ["bench"]:  # it plays until its time is up
            return games(setup)
        return min(games(setup), WITH_LOOKAHEAD if "lookahead" in str(setup.get("strategies")) else MOST_GAMES)

    def little(setup, key, default=None):
        most, value = {"budget": 400, "trials": 2, "ladder": 0, "max_games": 2000}.get(key), get(setup, key, default)
        most = MOST_GAMES if key == "games" and sys.argv[1:2] == ["playtests"] else most
        return value if most is None else most if value is None else min(value, most)

    monkeypatch.setattr(Setup, "games", property(few_games))
    monkeypatch.setattr(Setup, "get", little)
    monkeypatch.setattr(pages, "as_svg", lambda chart: "<svg/>")  # drawing would take most of the time
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n1\n"))
    shorten_waits(monkeypatch.setattr)


def edit(file, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] in f"{sign} ") for sign in "-+")
    text = file.read_text("utf-8")
    assert text.count(old) == 1, f"{file} must hold this once: {old}"
    file.write_text(text.replace(old, new), "utf-8")


def follow(line, cli, monkeypatch):
    program, *words = shlex.split(line, comments=True)
    if program == "simulate":
        done = cli(*words)
        allowed = (2,) if line.endswith("# refused") else (0, 1, 3) if words[0] in JUDGING else (0,)
        assert done.status in allowed and (done.out or done.err), f"{line}\n{done.err}"
    else:
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
        for role in ("AUTHOR", "COMMITTER"):
            monkeypatch.setenv(f"GIT_{role}_NAME", "a designer")
            monkeypatch.setenv(f"GIT_{role}_EMAIL", "designer@example.org")
        done = subprocess.run(line, shell=True, capture_output=True, text=True)
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if any(it.language in RUN for it in examples_in(page))])
def test_a_reader_can_follow_the_page(page, cli, small, monkeypatch, capsys):
    if "experiments/" in PAGES[page]:
        shutil.copytree(ROOT / "experiments", "experiments", ignore=shutil.ignore_patterns("__pycache__"))
    names = {"__name__": "__main__"}
    for language, code, file in examples_in(page):
        if file and language == "diff":
            edit(Path(file), code)
        elif file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            with Path(file).open("a" if f"to `{file}`:\n\n```{language}\n{code}" in PAGES[page] else "w") as opened:
                opened.write(code)
        elif language == "python":
            exec(code, names)
        elif language == "sh":
            for line in filter(str.strip, code.replace("\\\n", " ").splitlines()):
                follow(line, cli, monkeypatch)
