"""No command deletes or overwrites what it did not write."""

import shlex
import shutil
from pathlib import Path

import pytest

import simulate
from simulate.engine.run.match import Match
from simulate.store.locks import holding
from tests.processes import assert_same_rows, started
from tests.safety.conftest import contents

pytestmark = pytest.mark.slow

RUN = ("run", "catquest", "-n", 600, "-s", "brawler", "--out", "r")
COMPARE = ("compare", "catquest", "-n", 100, "--set", "item_limit=1", "--only", "score")
GATE = "game = 'catquest'\n[[check]]\nmetric = 'share(timeout)'\nat_most = 0.5\n"


def on_a_full_disk(*command, room):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    with started(*command, before=limit) as process:
        return process.finish()


@pytest.fixture
def no_play(monkeypatch):
    monkeypatch.setattr(Match, "__init__", lambda *_, **__: pytest.fail("a match was set up"))


def test_a_resume_keeps_sound_files_until_their_replacements_are_written(cli):
    cli(*RUN, "--detail", "cats")
    shutil.copytree("r", "unbroken")
    shutil.rmtree("r/cats")
    before = contents("r")
    assert on_a_full_disk(*RUN, "--resume", room=2000).status == 4
    assert contents("r") == before
    assert cli(*RUN, "--resume").status == 0
    assert_same_rows("r", "unbroken")


def test_rules_on_a_full_disk_leave_no_folder(cli):
    assert on_a_full_disk("rules", "catquest", "--out", "half", room=1024).status == 4
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("link", [".report.html.tmp", "report.html", "figures", "seats", ".simulate-lock"])
def test_nothing_is_written_through_a_link(cli, link):
    cli(*RUN)
    Path("outside").mkdir()
    Path("outside/file").write_text("mine")
    shutil.rmtree(Path("r", link), ignore_errors=True)
    Path("r", link).symlink_to("../outside/file" if "." in link else "../outside")
    cli("report", "r")
    cli(*RUN, "--resume")
    assert contents("outside") == {Path("outside/file"): b"mine"}
    assert Path("r", link).is_symlink()


def test_a_report_replaces_only_its_own_files(cli):
    cli(*RUN)
    Path("docs/figures").mkdir(parents=True)
    for name in ("report.md", "figures/01-art.svg"):
        Path("docs", name).write_text("mine")
    before, refused = contents("docs"), cli("report", "r", "--out", "docs")
    assert (refused.status, "docs/report.md" in refused.err, contents("docs")) == (2, True, before)
    Path("docs/report.md").unlink()
    assert cli("report", "r", "--out", "docs").status == 0
    stale = shutil.copy("docs/figures/01-win-rate-by-seat.svg", Path("docs/figures/99-earlier.svg"))
    assert cli("report", "r", "--out", "docs").status == 0
    assert (Path("docs/figures/01-art.svg").read_text(), stale.exists()) == ("mine", False)
    Path("docs/report.md").write_text(Path("docs/report.md").read_text().replace("## Findings", "## My findings"))
    assert cli("report", "r", "--out", "docs").status == 2


def test_a_study_is_saved_again_but_not_over_an_edited_table_or_by_a_report(cli):
    study = simulate.compare("catquest", games=100, set={"item_limit": 1}, only="score", out="study")
    study.save("study")
    cli(*RUN)
    assert "holds a study" in cli("report", "r", "--out", "study").err
    Path("study/changed.csv").write_text("my sums")
    with pytest.raises(simulate.InputError, match=r"changed\.csv"):
        study.save("study")


def test_a_second_study_in_one_folder_is_refused(cli, no_play):
    with holding(Path("out")):
        assert cli(*COMPARE, "--out", "out").err == "Error: another run is writing to out\n"


@pytest.mark.parametrize(
    "command",
    [
        (*COMPARE, "--out", "file/out"),
        ("tune", "gate.toml", "--vary", "item_limit=1..2", "--out", "file/fix.toml"),
        ("check", "gate.toml", "--junit", "file/out.xml"),
        ("check", "gate.toml", "--markdown", "file/out.md"),
        ("check", "gate.toml", "--markdown", "file"),
        ("check", "--init", "catquest", "file/new.toml"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_playing(cli, no_play, command):
    Path("file").write_text("mine")
    Path("gate.toml").write_text(GATE)
    before, done = contents(), cli(*command)
    assert (done.status, "Error: file" in done.err, contents()) == (2, True, before)


@pytest.mark.parametrize("slip", [("--set", "no_such=1"), ("--set", "unfinished"), ("-n", "many"), ("--no-such",)])
def test_a_refused_check_withdraws_the_last_verdicts(cli, slip):
    Path("gate.toml").write_text(GATE)
    command = ("check", "gate.toml", "--markdown", "out.md", "--junit", "out.xml")
    assert cli(*command).status == 0
    assert cli(*command, *slip).status == 2
    assert Path("out.md").read_text().startswith("## Balance gate: not judged")
    assert 'errors="1"' in Path("out.xml").read_text()
    assert (cli(*command).status, Path("out.md").read_text().startswith("## Balance gate: pass")) == (0, True)


FAILING = """from simulate.games import catquest
from simulate.games.catquest import Param
bot = catquest.strategy("mine", base="brawler", compiled=False, odds=Param(300, 1, 1000))
@bot.decides
def pick_target(view, params):
    return view.options[0 if view.random_below(params.odds) else 99]
"""


@pytest.mark.parametrize(
    "command",
    [
        ("run", "-s", "evolver", "-s", "hexer"),
        ("compare", "--vary", "item_limit=1,2"),
        ("sweep", "--vary", "mine.odds=200,400"),
        ("impact", "--only", "tiger_1", "-s", "evolver"),
        ("impact", "--only", "swap", "-s", "evolver"),
        ("tournament", "-s", "evolver"),
        ("exploit", "--only", "evolver", "--budget", 2000),
    ],
    ids=lambda command: command[0],
)
def test_a_bot_s_error_gives_the_command_that_replays_it(cli, monkeypatch, command):
    monkeypatch.setattr("simulate.studies.untreated_games.MOST_OBSERVED", 0)
    Path("mine.py").write_text(FAILING)
    failed = cli(command[0], "catquest", "-n", 500, "--seed", 3, "-s", "mine.py", *command[1:])
    cause, _, replay = failed.err.partition(". To replay it: simulate ")
    again = cli(*shlex.split(replay))
    assert (failed.status, again.status, again.out.startswith("Game ")) == (4, 4, True)
    assert again.err.strip().partition(", game ")[2] == cause.rpartition(", game ")[2]


def test_verdicts_that_were_edited_are_kept(cli):
    Path("gate.toml").write_text(GATE)
    cli("check", "gate.toml", "--markdown", "out.md")
    Path("out.md").write_text(Path("out.md").read_text() + "My notes")
    Path("guide.md").write_text("## Balance gate: how we use it\n")
    before = contents()
    assert [cli("check", "gate.toml", "--markdown", name).status for name in ("out.md", "guide.md")] == [2, 2]
    assert contents() == before


def test_a_report_with_no_checksum_is_kept_beside_the_new_one(cli):
    cli(*RUN)
    Path("r/report.md").write_text(old := "My notes. Played by simulate 0.1.0 with seed 0.")
    assert (cli("report", "r").status, Path("r/report-0.1.md").read_text()) == (0, old)
