"""What Windows does differently. `.ci/windows` runs these under Wine; elsewhere, its faults are staged."""

import errno
import io
import json
import ntpath
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import simulate
from simulate import files, paths, shell
from simulate.cli.streams import PipeSafeStream
from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.user_code import run_file
from simulate.engine.sources import folder_hash, read_module
from simulate.planning.experiments import read_experiment
from simulate.rules.layers import rule_files
from tests import ROOT

on_windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows or Wine")
slow = pytest.mark.slow

SIMULATE = [sys.executable, "-m", "simulate"]
CHECK = 'game = "catquest"\nmax_games = 400\n[[check]]\nname = "{}"\nmetric = "win_rate"\nby = "seat"\nat_most = 0.99\n'
QUOTED = {
    "runs\\catquest-001": "runs\\catquest-001",
    "odds:risk=0.2": "odds:risk=0.2",
    "odds:risk=0.2,coin=1": '"odds:risk=0.2,coin=1"',
    "Ann's bots\\a & b.py": '"Ann\'s bots\\a & b.py"',
    "tiger_*": '"tiger_*"',
    "@home;(1)^<|>": '"@home;(1)^<|>"',
    "-1.5": '"-1.5"',
    "$(name)`n": '--% "$(name)`n"',
    'name="A & B"': '--% "name=""A & B"""',
    "my runs\\": '--% "my runs\\\\"',
    "a%PATH%b": '--% "a"%"PATH"%"b"',
    "": '--% ""',
}


@pytest.fixture
def as_windows(monkeypatch):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)


@pytest.mark.parametrize("word", QUOTED)
def test_a_word_is_quoted_for_powershell_and_cmd_alike(as_windows, word):
    assert shell.typed([word]) == QUOTED[word]


@on_windows
@pytest.mark.parametrize("word", QUOTED)
def test_cmd_hands_on_each_word_as_it_was(word):
    echo = "import json, sys; from simulate.shell import received; print(json.dumps(received(sys.argv[1:])))"
    line = shell.typed([sys.executable, "-c", echo, word, "last"])
    assert json.loads(subprocess.run(line, shell=True, capture_output=True, check=True).stdout) == [word, "last"]


@slow
def test_a_folder_holds_one_form_of_its_command_and_people_are_shown_their_own(as_windows, cli):
    done = cli("--%", "run", "catquest", "-n", 20, "-s", "evolver:danger=1, looks=2", "--out", "my runs")
    assert 'simulate report "my runs"' in done.out
    stored = json.loads(Path("my runs/manifest.json").read_text())["command"]
    assert "-s 'evolver:danger=1, looks=2'" in stored
    assert cli("report", "my runs").status == 0
    page = Path("my runs/report.md").read_text("utf-8")
    assert '-s "evolver:danger=1, looks=2"' in page
    assert 'simulate replay "my runs" ' in page


@slow
def test_wildcards_stand_for_files_only_where_files_are_meant(cli):
    Path("a.toml").write_text(CHECK.format("first"))
    Path("b.toml").write_text(CHECK.format("second"))
    assert len(cli("check", "*.toml", "--json").json["files"]) == 2
    assert "c*.toml" in cli("check", "c*.toml").err
    Path("tiger_notes.txt").touch()
    assert cli("impact", "catquest", "-n", 20, "--only", "tiger_*").status == 0


def held_for(monkeypatch, tries):
    replace, left = Path.replace, iter(range(tries))

    def held(draft, target):
        if next(left, None) is None:
            return replace(draft, target)
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "HELD_PAUSE", 0)


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    held_for(monkeypatch, 3)
    files.write_files(tmp_path, {"a.csv": "new"})
    assert (tmp_path / "a.csv").read_text() == "new"


def test_a_file_that_stays_open_is_named_and_kept(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("old")
    held_for(monkeypatch, 10**6)
    with pytest.raises(simulate.InputError, match=r"a\.csv is open in another program"):
        files.write_files(tmp_path, {"a.csv": "new"}, files.always)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@on_windows
def test_a_real_reader_is_waited_for(tmp_path):
    (file := tmp_path / "a.csv").write_text("old")
    with file.open() as reader:
        with pytest.raises(simulate.InputError, match=r"a\.csv is open in another program"):
            files.write_files(tmp_path, {"a.csv": "new"}, files.always)
        threading.Timer(0.3, reader.close).start()
        files.write_files(tmp_path, {"a.csv": "new"}, files.always)
    assert file.read_text() == "new"
    threading.Timer(0.3, file.open().close).start()
    files.remove_file(file)
    assert not file.exists()


@slow
def test_a_run_leaves_no_lock_or_draft(cli):
    assert cli("run", "catquest", "-n", 20, "--out", "r").status == 0
    assert cli("run", "catquest", "-n", 40, "--out", "r", "--resume").status == 0
    assert {file.name for file in Path("r").iterdir()} == {"games", "seats", "manifest.json"}


def test_the_way_to_another_drive_is_the_whole_path(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "path", ntpath)
        found = paths.route("D:/box/rules", "C:/checks"), paths.route("C:/box/rules", "C:/checks")
    assert [way.replace("\\", "/") for way in found] == ["D:/box/rules", "../box/rules"]


@on_windows
def test_a_starter_check_finds_its_bot_on_another_drive(cli, tmp_path):
    if tmp_path.drive == ROOT.drive:
        pytest.skip("needs the source and the temporary folder on different drives")
    bot = ROOT / "tests/fixtures/release_0_1/catquest/mine.py"
    assert cli("check", "--init", "catquest", "gate.toml", "-s", bot, "-n", 40).status == 0
    assert bot.as_posix() in Path("gate.toml").read_text("utf-8")
    assert json.loads(cli("check", "gate.toml", "-n", 40, "--json").out)["files"][0]["changed"] == []


def test_a_path_from_linux_is_not_shown_whole():
    assert paths.shareable(["/project/bots/mine.py"]) == ["mine.py"]


def test_windows_word_for_a_closed_pipe_is_understood(tmp_path):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed((tmp_path / "out").open("wb")) as closed:
        assert PipeSafeStream(closed).write("lost") == 4


@on_windows
def test_a_command_outlasts_its_reader():
    with subprocess.Popen([*SIMULATE, "rules", "catquest"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(("chosen", "expected"), [(None, "кот ±".encode()), ("cp1252", b"??? \xb1")])
def test_a_pipe_gets_utf_8_unless_the_user_chose_otherwise(as_windows, monkeypatch, chosen, expected):
    monkeypatch.setenv("PYTHONIOENCODING", chosen) if chosen else monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    print("кот ±", end="", file=PipeSafeStream(pipe), flush=True)
    assert pipe.buffer.getvalue() == expected


@on_windows
def test_a_printed_command_runs_as_it_came_through_a_pipe(tmp_path):
    def output(command, **options):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, **options).stdout.decode()

    told = output([*SIMULATE, "run", "catquest", "-n", "20", "--out", "кот & $5"])
    output(f"{shell.typed(SIMULATE)} {told.rpartition(': simulate ')[2].strip()}", shell=True)
    assert (tmp_path / "кот & $5" / "report.html").is_file()


def hashes_of(folder, line_end, numbers=b"\0\n"):
    folder.mkdir()
    code = "import pathlib, helper\nfor n in 'ab': (pathlib.Path(__file__).parent / n).read_bytes()\n"
    for name, text in {"bot.py": code, "helper.py": "x = 1\n", "a": "cost\n3\n"}.items():
        (folder / name).write_text(text, newline=line_end)
    (folder / "b").write_bytes(numbers)
    return run_file(folder / "bot.py")[1], folder_hash(folder), data_of([folder / "bot.py"])


def test_line_ends_change_no_hash_of_text(tmp_path):
    plain = hashes_of(tmp_path / "linux", "\n")
    assert hashes_of(tmp_path / "windows", "\r\n") == plain
    assert hashes_of(tmp_path / "binary", "\n", b"\0\r\n")[2]["b"] != plain[2]["b"]


def test_a_class_is_not_hashed_as_the_module_of_its_name():
    imported = read_module("simulate.registry")[1]
    assert ("simulate.kit" in imported, "simulate.kit.Game" in imported) == (True, False)


def test_rule_files_come_in_one_order(tmp_path):
    for name in ("a.toml", "B.toml"):
        (tmp_path / name).touch()
    assert [file.name for file in rule_files(tmp_path, ".toml")] == ["B.toml", "a.toml"]


@pytest.mark.parametrize(
    "line",
    [
        r'rules = "C:\new\table"',
        r'rules = ["box", "my\rules"]',
        r'rules = "C:\Users\ann"',
        r'rules = "my\cards"',
        r'rules = "box\"',
        r'strategies = ["bots\fast.py"]',
        r'vary.rules = ["box\before"]',
    ],
)
def test_a_backslash_between_double_quotes_is_refused_with_its_fix(cli, line):
    Path("a.toml").write_text(f'game = "catquest"\n{line}\n')
    done = cli("sweep", "a.toml")
    assert done.status == 2
    assert ("a.toml, line 2" in done.err, "forward slashes" in done.err) == (True, True)


def test_a_path_with_real_backslashes_is_read_on_every_system(tmp_path):
    lines = ['game = "catquest"', r'about = "a\nb"', r"rules = 'my\new'", r'strategies = ["bots\\fast.py"]']
    (tmp_path / "a.toml").write_text("\n".join(lines))
    values = read_experiment(tmp_path / "a.toml", "run").values
    assert (values["about"], *values["rules"], *values["strategies"]) == ("a\nb", "my/new", "bots/fast.py")
