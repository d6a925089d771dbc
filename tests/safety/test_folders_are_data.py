"""A result folder or a rule folder may come from anybody."""

import py_compile
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import simulate
from tests.safety.conftest import contents, edit_manifest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("uncompiled")]

ROOT = Path(__file__).parents[2]
TRAP = "import pathlib\npathlib.Path('sprung').touch()\n"
BOT = "import taste\nfrom simulate.games import catquest\nbot = catquest.strategy('mine', base=taste.BASE)\n"
RUN = ("run", "catquest", "-n", 4, "-s", "brawler", "--out", "r")
TRAPPED = {"file": "r/trap.py", "file_from_results": "trap.py", "source_hash": "0"}


def as_file(manifest):
    del manifest["line_up"][0]["built_in"]
    manifest["line_up"][0] |= TRAPPED


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["line_up"][0].update(built_in="r/trap.py"),
        lambda manifest: manifest["line_up"][0].update(TRAPPED),
        lambda manifest: manifest.update(game="r/trap.py"),
        lambda manifest: manifest.update(game_file=TRAPPED),
        lambda manifest: manifest.update(rule_code=[TRAPPED]),
        lambda manifest: manifest.update(rule_code=[{**TRAPPED, "file_from_results": "."}]),
        as_file,
    ],
)
def test_nothing_that_a_manifest_names_is_run(cli, change):
    cli(*RUN)
    Path("r/trap.py").write_text(TRAP)
    edit_manifest("r", change)
    for command in (("report", "r"), ("replay", "r", 0), ("compare", "r", "r"), (*RUN, "--resume")):
        assert cli(*command).status in (0, 2)
    for use in (lambda r: r.table("cats"), lambda r: r.win_rates("family"), lambda r: r.settings):
        with suppress(simulate.InputError):
            use(simulate.load("r"))
    assert not Path("sprung").exists()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda manifest: manifest["tables"].append("../mydocs"), "tables"),
        (lambda manifest: manifest["tables"].remove("seats"), "tables"),
        (lambda manifest: manifest["line_up"][0].update(built_in="trap.py"), "line_up.built_in"),
        (lambda manifest: manifest["line_up"][0].update(kit="../private.toml"), "line_up.kit"),
        (lambda manifest: manifest["line_up"][0].pop("label"), "line_up.label"),
        (lambda manifest: manifest.update(players=10**9), "players"),
        (lambda manifest: manifest["progress"].update(games="many"), "progress.games"),
    ],
)
def test_a_name_that_no_run_writes_is_refused(cli, change, named):
    cli(*RUN)
    Path("mydocs").mkdir()
    Path("mydocs/notes.txt").write_text("mine")
    edit_manifest("r", change)
    before = contents()
    for command in (("report", "r"), (*RUN, "--resume")):
        done = cli(*command)
        assert (done.status, "manifest.json is damaged" in done.err, f'"{named}"' in done.err) == (2, True, True)
    assert contents() == before


@pytest.fixture
def project(cli):
    Path("project").mkdir()
    Path("project/mine.py").write_text(BOT)
    Path("project/taste.py").write_text("BASE = 'brawler'\n")
    assert cli("run", "catquest", "-n", 4, "-s", Path("project/mine.py").resolve(), "--out", "project/r").status == 0
    return Path("project")


def command_in(done):
    return shlex.split(done.err.rpartition(": simulate ")[2].splitlines()[0])


def test_a_moved_or_cloned_project_replays(cli, project):
    shutil.copytree(project, "clone")
    project.rename("moved")
    assert [cli("replay", f"{folder}/r", 1).status for folder in ("clone", "moved")] == [0, 0]


def test_results_that_were_moved_alone_replay(cli, project):
    assert cli("replay", shutil.move(project / "r", "elsewhere"), 1).status == 0


def test_another_user_must_name_the_code_once(cli, project, become_another_user):
    become_another_user()
    refused = cli("replay", "project/r", 1)
    assert (refused.status, refused.out) == (2, "")
    assert command_in(refused) == ["replay", "project/r", "1", "--trust", "project/mine.py"]
    assert "matches the stored game" in cli(*command_in(refused)).out
    assert cli("replay", "project/r", 2).status == 0


@pytest.mark.parametrize("file", ["mine.py", "taste.py"])
def test_an_edited_file_must_be_named_again(cli, project, file):
    (project / file).write_text(TRAP + (project / file).read_text())
    refused = cli("replay", "project/r", 1)
    assert (refused.status, f"would run project/{file}" in refused.err, Path("sprung").exists()) == (2, True, False)
    assert (cli(*command_in(refused)).status, Path("sprung").exists()) == (0, True)


def test_bytecode_beside_a_trusted_file_is_not_run(cli, project):
    Path("trap.py").write_text(TRAP)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compiled = Path(py_compile.compile("trap.py", invalidation_mode=unchecked))
    (project / "__pycache__").mkdir()
    compiled.rename(project / "__pycache__" / compiled.name.replace("trap", "taste"))
    assert (cli("replay", "project/r", 1).status, Path("sprung").exists()) == (0, False)


def test_an_own_game_and_effects_need_trust_too(cli, become_another_user):
    shutil.copytree(ROOT / "experiments/house_rules", "box")
    cli("new", "game", "race")
    cli("run", "race.py", "-n", 2, "--out", "own")
    cli("run", "quacks", "-n", 1, "-s", "threshold", "--rules", "box", "--out", "modded")
    become_another_user()
    for folder, file in (("own", "race.py"), ("modded", "box/effects.py")):
        assert cli("report", folder).status == 0
        refused = cli("replay", folder, 0)
        assert (refused.status, command_in(refused)[-1]) == (2, file)
        assert cli(*command_in(refused)).status == 0


@pytest.mark.parametrize("game", ["quacks", "antidote"])
@pytest.mark.parametrize(
    "script",
    [
        "",
        "def card(f): return f\n@card\ndef ogre(): pass\n",
        "from simulate.games.quacks.modding import Colour\n",
        "import simulate\nprint(simulate.load)\n",
        "from simulate.games.quacks.modding import *\nfor card in ['ogre']:\n    print(card.title())\n",
        "from simulate.games.quacks.modding import *\ndef card(name): pass\ncard('ogre')\n",
        "print 'an old script'\n",
    ],
)
def test_a_script_among_the_rules_is_not_run(cli, game, script):
    cli("rules", game, "--out", "box")
    Path("box/make_cards.py").write_text(TRAP + script)
    done = cli("rules", game, "--rules", "box")
    assert (done.status, "make_cards.py was not run" in done.err) == (0, True)
    assert cli("rules", game, "--rules", "box/make_cards.py").status == 2
    assert not Path("sprung").exists()


EFFECT = "def gift(game, seat):\n    pass\n"
MODDING = "simulate.games.quacks.modding"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": f"from {MODDING} import *\n@card('gift', Moment.BREWED)\n{EFFECT}"},
        {"a.py": f"from {MODDING} import Moment, card as c\n@c('gift', Moment.BREWED)\n{EFFECT}"},
        {"a.py": f"import {MODDING} as m\n@m.card('gift', m.Moment.BREWED)\n{EFFECT}"},
        {"a.py": f"import {MODDING}\n@{MODDING}.card('gift', {MODDING}.Moment.BREWED)\n{EFFECT}"},
        {
            "a.py": f"from simulate.games.quacks import modding as m\n{EFFECT}"
            "for n in ['gift']: m.card(n, m.Moment.BREWED)(gift)"
        },
        {
            "a.py": f"from {MODDING} import *\ndef make(n):\n @card(n, Moment.BREWED)\n"
            " def f(game, seat): pass\nx = make('gift')"
        },
        {"a.py": f"from _b import *\n@card('gift', Moment.BREWED)\n{EFFECT}", "_b.py": f"from {MODDING} import *"},
        {"a.py": "import _b", "_b.py": f"from {MODDING} import *\n@card('gift', Moment.BREWED)\n{EFFECT}"},
    ],
)
def test_effects_are_found_however_they_are_declared(cli, files):
    Path("box").mkdir()
    for name, text in files.items():
        Path("box", name).write_text(text)
    simulate.list_rules("quacks", rules="box", out="copy")
    assert "cards.gift.copies" in [row["key"] for row in simulate.list_rules("quacks", rules="copy")]


@pytest.mark.parametrize("table", ["games", "seats"])
@pytest.mark.parametrize("other", [("--seed", 1), ("--set", "item_limit=1")])
def test_a_chunk_of_another_run_is_refused(cli, table, other):
    cli(*RUN)
    cli(*RUN[:-1], "other", *other)
    (file,) = Path("other", table).iterdir()
    shutil.copy(file, Path("r", table))
    with pytest.raises(simulate.InputError, match=f"{file.name} belongs to another run"):
        simulate.load("r")
    before = contents()
    assert cli(*RUN, "--resume").status == 2
    assert contents() == before


def test_chunks_do_not_pass_between_a_release_s_folder_and_ours(cli):
    old = shutil.copytree(ROOT / "tests/fixtures/format_1/results", Path("old"))
    cli("run", "catquest", "-n", 36, "--out", "new")
    (ours,), (theirs,) = Path("new/games").iterdir(), (old / "games").iterdir()
    swapped = {ours: theirs.read_bytes(), theirs: ours.read_bytes()}
    for file, content in swapped.items():
        file.write_bytes(content)
        with pytest.raises(simulate.InputError, match="another run"):
            simulate.load(file.parent.parent)


@pytest.mark.parametrize("name", ["{}.bak", "old/{}", "notes.txt", "0000000000004-0000000000007.parquet"])
def test_what_pandas_would_read_as_rows_is_named(cli, name):
    cli(*RUN)
    (file,) = Path("r/seats").iterdir()
    stray = file.parent / name.format(file.name)
    stray.parent.mkdir(exist_ok=True)
    shutil.copy(file, stray)
    with pytest.warns(UserWarning, match=re.escape(name.format(file.name).partition("/")[0]) + " is no chunk"):
        assert len(simulate.load("r").seats) == 8


@pytest.mark.parametrize("is_inside", [True, False])
def test_nothing_that_gets_shared_holds_an_absolute_path(cli, tmp_path, monkeypatch, is_inside):
    home = tmp_path / "users/robin"
    box = shutil.copytree(ROOT / "experiments/house_rules", home / "design/box")
    (bot := home / "design/mine.py").write_text("from simulate.games import quacks\nbot = quacks.strategy('mine')\n")
    (gate := home / "design/gate.toml").write_text(
        f"game = 'quacks'\nrules = ['{box}']\nstrategies = ['{bot}']\nset.rounds = 1\nmax_games = 4\n"
        "[[check]]\nmetric = 'mean(score)'\nmax_shift = 5\n"
    )
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(home / "design" if is_inside else tmp_path)
    options = ("quacks", "-n", 2, "-s", bot, "--rules", box, "--set", "rounds=1")
    for command in (
        ("run", *options, "--out", tmp_path / "r"),
        ("report", tmp_path / "r"),
        ("replay", tmp_path / "r", 0),
        ("compare", *options, "--out", tmp_path / "study"),
        ("check", gate, "--update"),
    ):
        assert cli(*command).status == 0
    cli("check", gate, "--markdown", home / "out.md", "--junit", home / "out.xml")
    for file, content in {**contents(tmp_path / "r"), **contents(tmp_path / "study"), **contents(home)}.items():
        assert file == gate or not (b"robin" in content or str(tmp_path).encode() in content), file
