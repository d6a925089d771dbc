"""Every command that writes is stopped at random points. SIMULATE_STOPS sets how many for each, in each way."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

from tests.processes import assert_same_rows
from tests.safety.stopping import WAYS, stopped

pytestmark = pytest.mark.slow

STOPS = int(os.environ.get("SIMULATE_STOPS", "1"))
GATE = "game = 'race.py'\nmax_games = 2000\nset.length = 12\n"
GATE += "[[check]]\nmetric = 'mean(turns)'\nat_most = 5\nmax_shift = 20\n"
PLAYED = "run catquest -n 600 --jobs 1 --detail cats --out r"
COMMANDS = [
    "run catquest -n 600 --jobs 1 --out new",
    "run catquest -n 1100 --jobs 1 --out r --resume",
    "run catquest --jobs 1 --out harmed --resume",
    "report r",
    "report r --out docs",
    "export r --out new",
    "export r --out empty",
    "export r -n 20 --out new.xlsx",
    "compare r harmed --only score --out new",
    "compare catquest -n 50 --set item_limit=1 --only score --out new",
    "impact catquest -n 50 --only swap --out empty",
    "sweep catquest -n 50 --vary item_limit=1,2 --only score --out new",
    "tournament catquest -n 50 --only brawler,evolver --out new",
    "explain catquest -n 50 -s brawler -s evolver --out new",
    "exploit catquest -n 50 --only brawler --budget 100 --out new",
    "tune gate.toml --vary length=1,12 --out fix.toml",
    "tune gate.toml --vary length=1,12 --out new",
    "check gate.toml --set length=1 --junit out.xml --markdown out.md",
    "check gate.toml --update --seed 1",
    "check --init race.py -n 200 --set length=2",
    "rules catquest --out new",
    "rules catquest --out empty",
    "new game other",
    "new strategy race.py mine",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "gate.toml").write_text(GATE)
    for command in (
        PLAYED,
        PLAYED.replace("out r", "out harmed"),
        "report r",
        "new game race",
        "check gate.toml --update",
    ):
        assert stopped(folder, command)[0] == 0
    assert stopped(folder, "check gate.toml --junit out.xml --markdown out.md")[0] == 1
    shutil.rmtree(folder / "harmed/cats")
    for name in ("empty", "docs/figures"):
        (folder / name).mkdir(parents=True)
    for name in ("notes.txt", "docs/figures/01-art.svg", "r/notes.txt"):
        (folder / name).write_text("mine")
    return folder


def files_in(folder):
    """Without what is hidden, and what says only how far a command has got."""
    found = {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    for name, content in list(found.items()):
        if any(part.startswith(".simulate-") for part in name.parts):
            del found[name]
        elif name.name == "manifest.json":
            found[name] = json.loads(content) | {"progress": None}
    return found


@pytest.mark.parametrize("command", COMMANDS)
def test_what_was_there_stays_whole_and_the_command_then_succeeds(project, tmp_path, command):
    before, luck = files_in(project), random.Random(command)
    status, changes = stopped(unbroken := shutil.copytree(project, tmp_path / "unbroken"), command)
    after, statuses = files_in(unbroken), []
    assert (status, after != before or command == "report r") == (0, True)
    for number, way in enumerate(WAYS * STOPS):
        folder, stop_at = shutil.copytree(project, tmp_path / str(number)), luck.randint(1, changes)
        statuses.append(stopped(folder, command, stop_at, way)[0])
        left = files_in(folder)
        assert set(before) <= set(left), (way, stop_at)
        for name, content in left.items():
            is_withdrawn = name.stem == "out" and b"not judged" in content
            is_journal = name.name.endswith("progress.json") and json.loads(content)
            assert is_withdrawn or is_journal or content in (before.get(name), after.get(name)), (way, stop_at, name)
        if left != after or "--resume" in command or not all(map(is_complete, folder.glob("*/manifest.json"))):
            assert stopped(folder, command)[0] == 0, (way, stop_at)
        ended = files_in(folder)
        if command.startswith("run"):  # its files may be cut at other games
            out = command.partition("--out ")[2].split()[0]
            assert_same_rows(folder / out, unbroken / out)
        else:
            assert ended == after, (way, stop_at)
    assert any(statuses)


def is_complete(manifest: Path):
    return json.loads(manifest.read_text())["progress"]["complete"]
