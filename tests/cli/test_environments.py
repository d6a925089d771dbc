import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import simulate
from simulate.engine.jit import cache
from simulate.engine.run.cpus import usable_cpus
from tests import ROOT
from tests.command import in_new_process
from tests.processes import assert_same_rows, python, started

pytestmark = pytest.mark.slow

PIG = ROOT / "experiments/own_games/pig.py"
# A built-in unit that compiles in a moment goes through the cache as a game's kernel does.
SMALL_UNIT = """
from simulate.engine.jit.exports import Export
from simulate.engine.jit.calls import call
from simulate.engine.streams import mix
from simulate.engine.jit.units import Build
unit = Build(print).unit("a small unit", [Export(mix, (int,), 1, int)], "sources")
assert call(unit.addresses[0], (7,)) == mix(7)
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_nothing_needs_a_home_or_writes_to_the_install(tmp_path):
    """Permissions do not bind root, so every such folder lies under a file, and the install is a copy to compare."""
    Path("file").touch()
    nowhere, site = str(tmp_path / "file/home"), tmp_path / "site"
    for source, target in (("simulate", "simulate"), ("strategies", "simulate/strategies")):
        shutil.copytree(ROOT / source, site / target, ignore=shutil.ignore_patterns("__pycache__"))
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "SIMULATE_CACHE_DIR"], nowhere)
    places |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    installed = set(site.rglob("*"))
    first = f"{SMALL_UNIT}\nimport simulate\nassert simulate.__file__.startswith({str(site)!r})\n"
    first += "import os\nos.environ['NUMBA_DISABLE_JIT'] = '1'\n"
    first += f"simulate.run({str(PIG)!r}, games=50, out='out', strategies=['random'])"
    with started("report", "out", before=first, **places) as process:
        done = process.finish()
    assert (done.status, done.err) == (0, "")
    assert Path("out/report.html").exists()
    assert set(site.rglob("*")) == installed


def test_two_first_runs_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMULATE_CACHE_DIR", str(tmp_path / "cache"))
    plain = f"{SMALL_UNIT}\nimport os\nos.environ['NUMBA_DISABLE_JIT'] = '1'"
    command = ("run", PIG, "-n", 50, "--json")
    with started(*command, before=plain) as one, started(*command, before=plain) as other:
        for done in (one.finish(), other.finish()):
            assert done.status == 0, done.err
    assert sorted(folder.name for folder in Path("runs").iterdir()) == ["pig-001", "pig-002"]
    assert_same_rows("runs/pig-001", "runs/pig-002")
    (kept,) = (tmp_path / "cache").iterdir()
    assert cache.read(kept.name)


def test_spaces_and_accents(cli, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    folder = Path("mes jeux d'été [1]")
    game, bot, out = folder / "race.py", folder / "rusé.py", folder / "résultats à voir"
    for command in (
        ("new", "game", folder / "race"),
        ("new", "strategy", game, bot),
        ("rules", game, "--out", folder / "règles"),
        ("run", game, "-n", 20, "-s", bot, "--rules", folder / "règles", "--out", out),
        ("run", game, "-n", 30, "-s", bot, "--rules", folder / "règles", "--out", out, "--resume"),
    ):
        done = cli(*command)
        assert done.status == 0, done.err
    moved = folder.rename("déplacé ici") / out.name
    assert set(simulate.load(moved).seats["strategy"]) == {str(bot)}
    narrow = in_new_process("replay", moved, 25, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert narrow.status == 0, narrow.err
    assert "moves" in narrow.out


def run_with(arguments, **streams):
    command = [sys.executable, "-m", "simulate", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, text=True, **streams)


@pytest.mark.parametrize(
    ("arguments", "status", "encoding"),
    [
        (("rules", "quacks"), 0, "utf-8"),
        (("run", PIG, "-n", 20, "--json"), 0, "ascii"),
        (("check", "fails.toml", "-n", 1000, "--set", "goal=4"), 1, "utf-8"),
        (("run", "no_such_game"), 2, "ascii"),
    ],
)
def test_a_reader_that_has_gone_leaves_the_status_alone(arguments, status, encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    check = '[[check]]\nname = "short"\nmetric = "mean(turns)"\nat_most = 0.5\n'
    Path("fails.toml").write_text(f"game = {json.dumps(str(PIG))}\n{check}")
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert run_with(arguments, stdout=pipe, stderr=pipe).returncode == status


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Linux only")
def test_output_to_a_full_disk_is_a_failure():
    with Path("/dev/full").open("w") as full:
        done = run_with(("rules", PIG), stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 4
    (message,) = done.stderr.splitlines()
    assert "No space left" in message


def test_no_terminal():
    done = run_with(("run", PIG, "-n", 20), stdin=subprocess.DEVNULL, capture_output=True, start_new_session=True)
    assert done.returncode == 0
    assert "Win rate" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


def test_no_streams_at_all():
    assert run_with(("run", PIG, "-n", 20), preexec_fn=lambda: os.closerange(0, 3)).returncode == 0
    assert len(simulate.load("runs/pig-001").games) == 20


V1 = "4:memory:/job\n3:cpu,cpuacct:/job\n2:cpuset:/other"


def v1(group, quota):
    return {f"{group}/cpu.cfs_quota_us": quota, f"{group}/cpu.cfs_period_us": 100_000}


@pytest.mark.parametrize(
    ("groups", "files", "cpus"),
    [
        (None, {}, 16),
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/a/b", {"a/b/cpu.max": "800000 100000", "a/cpu.max": "200000 100000", "c/cpu.max": "1 100"}, 2),
        ("0::/seen/from/outside", {"cpu.max": "400000 100000"}, 4),
        ("0::/\nrubbish", {"cpu.max": "rubbish"}, 16),
        (V1, v1("cpu,cpuacct/job", 300_000), 3),
        (V1, v1("cpu,cpuacct/job", -1), 16),
        (V1, v1("cpu,cpuacct", 200_000), 2),
        (V1, v1("cpuset/other", 200_000), 16),
    ],
)
def test_usable_cpus(tmp_path, monkeypatch, groups, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: set(range(16)), raising=False)
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (tree | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_cpus(tmp_path) == cpus


# Leaves only gaps of one page, 3 GB apart, as a long session might.
SCATTER = """
import ctypes, gc, mmap, simulate
from simulate.engine.jit import units
simulate.run("catquest", games=10)
kept = dict(units._loaded)
units._loaded.clear()
gc.collect()
libc = ctypes.CDLL(None)
libc.mmap.restype = ctypes.c_void_p
def reserve(size):
    return libc.mmap(None, ctypes.c_size_t(size), 0, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, ctypes.c_long(0))
blocks = [reserve(3 << 30) for _ in range(200)]
for size in (1 << 24, 1 << 20, 1 << 16, mmap.PAGESIZE):
    while blocks[-1] < reserve(size) < 1 << 63:
        pass
for block in blocks:
    libc.munmap(ctypes.c_void_p(block + mmap.PAGESIZE), ctypes.c_size_t(mmap.PAGESIZE))
print(simulate.run("catquest", games=100).summary()["games"])
"""


def test_compiled_code_loads_into_scattered_memory():
    with python("-c", SCATTER) as process:
        done = process.finish()
    assert (done.status, done.out) == (0, "100\n"), done.err
