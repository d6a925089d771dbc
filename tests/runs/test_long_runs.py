import json
import shlex
import shutil
import signal
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import simulate
from simulate.analysis.win_rates import WinCounts
from simulate.store.folders import chunks_in
from simulate.store.reader import read_file
from tests.processes import assert_same_rows, chunk_files, started, wait_until

pytestmark = pytest.mark.slow

LINE_UP = ("catquest", "-s", "brawler", "-s", "evolver", "--seed", 5)
PLAIN = (*LINE_UP, "-n", 4000, "--detail", "cats")
PRECISE = (*LINE_UP, "--precision", 0.02)

# The process hangs at the n-th rename of a chunk's file, so that a signal always finds it in the same place.
STALL = """
import itertools, pathlib, time
replace, count = pathlib.Path.replace, itertools.count(1)
def stalling(draft, path):
    if str(path).endswith(".parquet") and next(count) == {}:
        pathlib.Path("stalled").touch()
        while True:
            time.sleep(0.01)
    return replace(draft, path)
pathlib.Path.replace = stalling
"""
# From the fourth chunk on, the kernel refuses to let a file grow past 1,500 bytes.
FILL_UP = """
import itertools, resource
from simulate.store.writer import ResultWriter
write_chunk, count = ResultWriter.write_chunk, itertools.count(1)
def filling(*arguments):
    if next(count) == 4:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, resource.RLIM_INFINITY))
    write_chunk(*arguments)
ResultWriter.write_chunk = filling
"""


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder, line_up = tmp_path_factory.mktemp("unbroken"), {"strategies": ["brawler", "evolver"], "seed": 5}
    simulate.run("catquest", games=4000, detail="cats", out=folder / "plain", **line_up)
    simulate.run("catquest", precision=0.02, out=folder / "precise", **line_up)
    return {PLAIN: folder / "plain", PRECISE: folder / "precise"}


@pytest.fixture
def finished_run(cli, unbroken):
    return shutil.copytree(unbroken[PLAIN], Path("out"))


def stalled(options, rename):
    return started("run", *options, "--out", "out", "--jobs", 1, before=STALL.format(rename))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def resume(cli, *options):
    done = cli("run", *options, "--out", "out", "--resume", "--json")
    assert done.json["complete"]
    return done


def assert_partial(games):
    with pytest.warns(UserWarning, match=f"partial run: {games:,} of"):
        results = simulate.load("out")
    assert len(results.games) == games
    assert not results.summary()["complete"]
    assert "a partial run" in repr(results)


def test_ctrl_c_keeps_the_finished_chunks_and_says_how_to_go_on(cli, unbroken):
    with stalled(PLAIN, 11) as process:
        wait_until(Path("stalled").exists, process)
        done = process.stop(signal.SIGINT)
    assert done.status == 130
    assert "Traceback" not in done.err
    assert_partial(1500)
    assert "partial run: 1,500 of 4,000" in cli("report", "out").out
    assert "partial run" in Path("out/report.md").read_text("utf-8")
    kept = {file: file.stat().st_mtime_ns for file in chunk_files("out")}
    assert cli(*shlex.split(done.err.partition("To go on: simulate ")[2].splitlines()[0])).status == 0
    assert_same_rows("out", unbroken[PLAIN])
    assert {file: file.stat().st_mtime_ns for file in kept} == kept


@pytest.mark.parametrize(
    ("options", "rename", "sent", "status"),
    [
        (PLAIN, 1, signal.SIGKILL, -9),
        (PLAIN, 9, signal.SIGKILL, -9),
        (PRECISE, 14, signal.SIGKILL, -9),
        (PRECISE, 12, signal.SIGTERM, 130),
    ],
    ids=["first_chunk", "between_tables", "precision", "time_limit"],
)
def test_a_killed_run_is_resumed(cli, unbroken, options, rename, sent, status):
    with stalled(options, rename) as process:
        wait_until(Path("stalled").exists, process)
        assert process.stop(sent).status == status
    summary = resume(cli, *LINE_UP).json  # the folder remembers -n, --precision and --detail
    assert_same_rows("out", unbroken[options])
    assert summary["strategies"] == simulate.load(unbroken[options]).summary()["strategies"]


def test_a_full_disk_loses_only_the_chunk_under_way(cli, unbroken):
    with started("run", *PLAIN, "--out", "out", "--jobs", 1, before=FILL_UP) as process:
        done = process.finish()
    assert done.status == 4
    assert done.err.splitlines()[-1] == "Error: out: cannot write the results: File too large"
    assert not list(Path("out").glob(".*"))
    assert_partial(1500)
    resume(cli, *PLAIN)
    assert_same_rows("out", unbroken[PLAIN])


def test_a_run_stopped_between_two_looks_is_partial(cli, unbroken, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(WinCounts, "widest", interrupt)
        assert cli("run", *PRECISE, "--out", "out").status == 130
    assert_partial(1000)
    resume(cli, *PRECISE)
    assert_same_rows("out", unbroken[PRECISE])


def test_while_a_run_writes_readers_see_whole_chunks_and_writers_are_refused(cli):
    with stalled(PLAIN, 7) as process:
        wait_until(Path("stalled").exists, process)
        assert list(Path("out").glob(".simulate-draft-*"))
        assert [pq.read_table(f"out/{table}").num_rows for table in ("games", "seats")] == [1000, 2000]
        assert_partial(1000)
        before = contents(Path("out"))
        for more in ([], ["--resume"]):
            done = cli("run", *PLAIN, "--out", "out", *more)
            assert (done.status, done.err) == (2, "Error: another run is writing to out\n")
        assert contents(Path("out")) == before


def test_a_finished_run_is_extended(cli, unbroken):
    resume(cli, *LINE_UP, "-n", 777, "--detail", "cats")  # where there is no run yet, it starts one
    assert resume(cli, *LINE_UP, "-n", 4000).json["games"] == 4000
    assert_same_rows("out", unbroken[PLAIN])


def test_a_precision_is_sharpened(cli, unbroken):
    assert resume(cli, *LINE_UP, "--precision", 0.028).json["games"] < resume(cli, *PRECISE).json["games"]
    assert_same_rows("out", unbroken[PRECISE])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((*PLAIN, "--seed", 6), "seed"),
        ((*PLAIN, "--set", "item_limit=1"), "item_limit"),
        ((*PLAIN, "-s", "hexer"), "hexer"),
        ((*PLAIN, "--fixed-seats"), "fixed_seats"),
        ((*PLAIN, "-n", 3000), "cannot be shortened"),
        (("quacks",), "different games"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_games_are_refused_and_nothing_is_lost(cli, finished_run, options, said):
    before = contents(finished_run)
    done = cli("run", *options, "--out", "out", "--resume")
    assert done.status == 2
    assert said in done.err
    assert contents(finished_run) == before


def test_an_edited_bot_or_another_table_is_refused(cli):
    bot = Path("mine.py")
    bot.write_text('from simulate.games import catquest\nbot = catquest.strategy("mine", base="brawler")\n')
    resume(cli, "catquest", "-s", bot, "-n", 10)
    again = ("run", "catquest", "-s", bot, "-n", 20, "--out", "out", "--resume")
    assert "tables: " in cli(*again, "--detail", "cats").err
    bot.write_text(bot.read_text().replace("brawler", "evolver"))
    assert "the code of mine.py" in cli(*again).err
    assert len(simulate.load("out").games) == 10


def test_a_folder_of_other_files_is_not_taken_up(cli):
    Path("out").mkdir()
    Path("out/notes.txt").write_text("mine")
    assert cli("run", *PLAIN, "--out", "out", "--resume").status == 2
    assert contents(Path("out")) == {Path("out/notes.txt"): b"mine"}


def flip(file, place=None):
    data = bytearray(file.read_bytes())
    data[len(data) // 2 if place is None else place] ^= 1
    file.write_bytes(data)


def truncate(file):
    file.write_bytes(file.read_bytes()[:-100])


def swap(file):
    shutil.copy(min(file.parent.iterdir()), file)


@pytest.mark.parametrize("table", ["games", "seats", "cats"])
@pytest.mark.parametrize("harm", [flip, truncate, swap, Path.unlink], ids=lambda harm: harm.__name__)
def test_a_harmed_chunk_is_named_and_played_again(cli, unbroken, finished_run, table, harm):
    file = chunk_files("out", table)[2]
    harm(file)
    named = "games 1000 to 1499 is missing" if (table, harm) == ("games", Path.unlink) else f"{table}/{file.name} is"
    with pytest.raises(simulate.InputError, match=named):
        simulate.load("out").table(table)
    resume(cli, *PLAIN)
    assert_same_rows("out", unbroken[PLAIN])


def test_no_changed_byte_passes_for_other_rows(cli):
    folder = simulate.run("catquest", games=20, out="out").folder
    (file,), (games,) = chunk_files(folder), chunks_in(folder / "games")
    manifest = simulate.load(folder).manifest
    sound, refused = read_file(folder, manifest, "games", games), 0
    for place in (places := range(0, file.stat().st_size, 3)):
        flip(file, place)
        try:
            assert read_file(folder, manifest, "games", games).equals(sound), place
        except simulate.InputError:
            refused += 1
        flip(file, place)
    assert refused > 0.9 * len(places)


@pytest.mark.parametrize(
    "command", [("report", "out"), ("replay", "out", 0), ("run", *PLAIN, "--out", "out", "--resume")]
)
def test_a_newer_format_is_refused(cli, finished_run, command):
    manifest = finished_run / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 2}))
    before, done = contents(finished_run), cli(*command)
    assert done.status == 2
    assert "written by a newer version: it has format 2" in done.err
    assert contents(finished_run) == before


def test_a_refused_resume_leaves_even_a_damaged_chunk_alone(cli, finished_run):
    min((finished_run / "seats").iterdir()).write_bytes(b"damaged")
    before = contents(finished_run)
    assert cli("run", *LINE_UP, "-n", 500, "--out", "out", "--resume").status == 2
    assert contents(finished_run) == before


def test_resuming_a_finished_run_keeps_its_speed_and_its_detail(cli, finished_run):
    speed = simulate.load("out").summary()["games_per_second"]
    assert resume(cli, *LINE_UP).json["games_per_second"] == speed
    assert "--detail cats" in simulate.load("out").manifest["command"]


def test_a_stray_copy_and_a_lost_games_file_are_named(cli, finished_run):
    shutil.copy(min((finished_run / "seats").iterdir()), finished_run / "seats" / "copy.parquet")
    with pytest.warns(UserWarning, match="copy.parquet is no chunk"):
        simulate.load("out")
    (lost := min((finished_run / "games").iterdir())).unlink()
    notices = resume(cli, *PLAIN).err
    assert ("copy.parquet" in notices, f"{lost} is missing" in notices) == (True, True)
