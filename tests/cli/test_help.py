"""`--help`, and what the shell completes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from simulate.cli.help import GROUPS
from simulate.cli.main import cli as commands

EVERY_COMMAND = [[name] for name in commands.commands] + [["new", "game"], ["new", "strategy"], []]


@pytest.mark.parametrize("words", EVERY_COMMAND, ids=" ".join)
def test_each_help_opens_with_an_example_of_that_command(cli, words):
    usage, example = cli(*words, "--help").out.split("\n\n")[:2]
    assert usage.startswith("Usage:")
    assert example.split()[: 2 + len(words)] == ["Example:", "simulate", *words]


def test_the_top_help_has_every_command_once_under_a_heading(cli):
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(commands.commands)
    assert "Keep it fair, and mend it:\n  check " in cli("--help").out


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("rep", ["plain,replay", "plain,report"]),
        ("run qu", ["plain,quacks"]),
        ("run quacks --fix", ["plain,--fixed-seats"]),
        ("run quacks -s ex", ["plain,expectimax"]),
        ("run antidote --variant fl", ["plain,flip_flop"]),
        ("compare catquest --set kills", ["plain,kills_to_win"]),
        ("new game mine --like dr", ["plain,draft"]),
        ("report ru", ["file,ru"]),
        ("run mine.py -s b", ["file,b"]),
    ],
)
def test_completions(cli, monkeypatch, line, offered):
    Path("mine.py").write_text("open('ran', 'w')")
    words = {"_SIMULATE_COMPLETE": "bash_complete", "COMP_WORDS": f"simulate {line}", "COMP_CWORD": len(line.split())}
    for name, value in words.items():
        monkeypatch.setenv(name, str(value))
    assert (cli().out.split(), Path("ran").exists()) == (offered, False)


@pytest.mark.slow
def test_bash_completes_with_the_documented_line():
    script = 'eval "$(_SIMULATE_COMPLETE=bash_source simulate)"; COMP_WORDS=(simulate run cat); COMP_CWORD=2; '
    script += '_simulate_completion simulate; echo "${COMPREPLY[@]}"'
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.stdout == "catquest\n", done.stderr
