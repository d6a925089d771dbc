"""What version 0.1.0 wrote, for every game. Later versions must open and use it, so never write these files afresh."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import simulate
from simulate.registry import GAMES
from tests import ROOT

pytestmark = pytest.mark.slow

EDITS = {
    "quacks": ("rounds", 7),
    "antidote": ("start_breaths", 55),
    "catquest": ("item_limit", 4),
    "drunkquest": ("win_level", 5),
}
HARMFUL = {
    "quacks": {"set": {"rounds": 5}},
    "antidote": {"strategies": "racer"},
    "catquest": {"set": {"kills_to_win": 1}},
    "drunkquest": {"set": {"win_level": 8}},
}
FOLDERS = [
    *((game, "results", ["mine.py"]) for game in GAMES),
    ("own", "results", ["race.py", "mine.py"]),
    ("quacks", "modded", ["effects/effects.py"]),
]


@pytest.fixture
def enter(tmp_path, monkeypatch):
    return lambda name: monkeypatch.chdir(shutil.copytree(ROOT / "tests/fixtures/release_0_1" / name, tmp_path / name))


@pytest.mark.parametrize(("project", "folder", "code"), FOLDERS)
def test_a_result_folder_loads_reports_and_replays(enter, monkeypatch, project, folder, code):
    enter(project)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    results = simulate.load(folder)
    for table in results.manifest["tables"]:
        assert results.table(table).equals(pd.read_parquet(f"{folder}/{table}"))
    simulate.write_report(folder)
    page = Path(folder, "report.md").read_text("utf-8")
    assert (f"{len(results.games)} games" in page, "/project/" in page) == (True, False)
    for game in range(0, len(results.games), 5):
        assert results.replay(game, trust=code).differences == []


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_folder_reads_as_it_was_played(enter, game):
    enter(game)
    stored = simulate.load("results").manifest
    today = simulate.run(game, games=1, rules="rules", strategies="random").manifest
    assert today["rules"].items() >= stored["rules"].items()
    assert (today["cards"], today["rules"][EDITS[game][0]]) == (stored["cards"], EDITS[game][1])


@pytest.mark.parametrize("game", GAMES)
def test_a_check_file_judges_against_its_baseline(enter, game):
    enter(game)
    verdicts = simulate.check("check.toml")
    assert (verdicts.verdict, verdicts.summary()["files"][0]["changed"]) == ("pass", [])
    assert simulate.check("check.toml", **HARMFUL[game]).verdict == "fail"


def test_a_setting_that_is_newer_than_the_baseline_is_a_change_once_it_is_set(enter):
    enter("quacks")
    changed = simulate.check("check.toml", set={"rulings.bonus_rats_score": False}).summary()["files"][0]["changed"]
    assert [change["key"] for change in changed] == ["rulings.bonus_rats_score"]


@pytest.mark.parametrize("change", ["parameter", "column"])
def test_a_replay_passes_over_nothing_that_it_does_not_know(enter, monkeypatch, change):
    enter("own")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    if change == "column":
        Path("race.py").write_text(Path("race.py").read_text().replace("falls", "tumbles"))
        assert "falls was" in simulate.replay("results", 0, trust=["race.py", "mine.py"]).differences[0]
        return
    manifest = json.loads(Path("results/manifest.json").read_text())
    manifest["line_up"][0]["params"]["nerve"] = 3
    Path("results/manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(simulate.InputError, match='the parameter "nerve"'):
        simulate.replay("results", 0, trust=["race.py", "mine.py"])


def test_a_game_whose_bot_has_since_been_mended_names_that_bot(enter):
    enter("antidote")
    replay = simulate.replay("exact", 3)
    assert not replay.matches
    assert "bot treasure_hunter" in replay.verdict
