"""Files as users saved them under format 1. Later versions must open them, so never write them afresh."""

import io
import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import simulate
from tests import ROOT

STORED = (ROOT / "tests") / "fixtures/format_1"


@pytest.fixture(autouse=True)
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "copy"))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


def values(game, rules):
    return {row["key"]: row["value"] for row in simulate.list_rules(game, rules=rules)}


def test_a_result_folder():
    results = simulate.load("results")
    assert [len(results.table(name)) for name in ("games", "seats", "cats")] == [36, 72, 432]
    assert results.games["turns"].sum() == 728
    assert results.win_rates()["strategy"].tolist() == ["brawler", "evolver:team=team.toml"]
    assert results.seats.equals(pd.read_parquet("results/seats"))
    results.report().save("report")
    assert "36 games" in Path("report/report.md").read_text("utf-8")
    Path("team.toml").unlink()
    assert results.replay(35).matches


def test_quacks_rules_and_effects():
    assert values("quacks", "quacks_rules")["prices.blue.echo"] == [5, 9, 16]
    played = simulate.run("quacks", games=1, strategies=["threshold"], rules="quacks_rules")
    assert [Path(entry["file"]).name for entry in played.manifest["rule_code"]] == ["effects.py"]


@pytest.mark.parametrize("file", ["monsters.csv", "box.xlsx"])
def test_a_card_table(file):
    simulate.list_rules("antidote", rules=file, out="written")
    monsters = pd.read_csv("written/monsters.csv", keep_default_na=False)[["id", "copies", "level", "effects"]]
    assert monsters.to_numpy().tolist() == [["newt", 20, 3, ""], ["ogre", 10, 8, "reveal: self breaths -2"]]


def test_a_team_and_a_bot():
    seats = simulate.run("catquest", games=2, strategies=["bot.py:hungry_below=30,team=team.toml"]).seats
    assert set(zip(seats["cat_1"], seats["cat_6"], strict=True)) == {("tiger", "frost")}


def test_an_own_game():
    assert simulate.run("race.py", games=20).seats["falls"].sum() > 0


def test_an_experiment():
    simulate.experiment("experiment.toml").save("study")
    report = Path("study/report.md").read_text("utf-8")
    assert "A shorter race" in report
    assert "length" in report


def test_a_check_file_and_its_baseline():
    simulate.assert_balanced("check.toml")
    with pytest.raises(AssertionError, match="the length holds"):
        simulate.assert_balanced("check.toml", set={"length": 14})


def test_no_fixture_holds_an_absolute_path():
    for file in STORED.rglob("*.json"):
        assert not re.search(r'[" =](/\w|[A-Z]:\\)', json.dumps(json.loads(file.read_bytes()))), file


def test_a_trained_bot():
    """It had found the best plan, which scores 20."""
    seats = simulate.run(ROOT / "tests/own_games/shop.py", games=5, strategies="shop.bot").seats
    assert seats["score"].tolist() == [20] * 10


def test_a_saved_game(monkeypatch):
    """It was left in turn 9, with a person in seat 1 and bots that leave standing orders."""
    before = json.loads(Path("saved_game/choices.json").read_text())["choices"]
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert not simulate.play("saved_game", advisor="racer")["is_over"]
    after = json.loads(Path("saved_game/choices.json").read_text())["choices"]
    assert after[: len(before)] == before and len(after) > len(before)
