"""The gate on edits whose truth is known: see tests/own_games/charms.py."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import simulate
from tests import ROOT
from tests.charms import GAME, edit_sheet, reading, worth
from tests.gate.conftest import as_of_an_earlier_version, rewrite, rows, summary

pytestmark = pytest.mark.usefixtures("charms")

BASELINE = Path("gate.baseline.json")
SEATS = 'name = "seats"\nmetric = "win_rate"\nby = "seat"\nbetween = [0.45, 0.55]'
DRIFT = 'name = "drift"\nmetric = "win_rate"\nby = "seat"\nmax_shift = 0.04'
CARDS = 'name = "cards"\nmetric = "impact"\nexcept = ["action"]\nbetween = [-0.1, 0.45]'
EDITED = f"{CARDS}\nmax_shift_if_edited = 0.06\nin_pairs = true"
MOVES = 'name = "moves"\nmetric = "impact"\nonly = ["action"]\nat_most = 0.3'


def gate(*checks, top='strategies = ["careful"]'):
    Path("gate.toml").write_text(f'game = "{GAME}"\n{top}\n' + "".join(f"[[check]]\n{check}\n" for check in checks))
    return simulate.update_baseline("gate.toml")


def test_an_edited_card_is_judged_first_on_paired_games_and_its_failure_spares_the_others():
    gate(SEATS, MOVES, EDITED)
    found = summary(set=reading("twig", "score: points 5"))
    (row,) = rows(found, "fail")
    assert (row["group"], row["caused_by"]) == ("twig", ["cards.twig.effects"])
    assert row["shift_low"] <= worth(5) - worth(2) <= row["shift_high"]
    assert [(check["verdict"], check["is_skipped"]) for check in found["checks"][:2]] == [
        ("pass", False),
        ("inconclusive", True),
    ]
    assert set(found["checks"][2]["not_played"]) == {"pebble", "shell", "feather", "acorn"}
    assert summary(set=reading("twig", "score: points 3"))["verdict"] == "pass"  # by 4.4 points


def test_a_file_with_no_limit_for_edited_cards_keeps_its_own():
    gate(CARDS)
    assert summary(set=reading("twig", "score: points 5"))["verdict"] == "pass"


@pytest.mark.parametrize("check", [SEATS, CARDS, EDITED])
def test_an_effect_that_never_fires_is_no_pass(check):
    gate(check)
    verdicts = simulate.check("gate.toml", set=reading("twig", "score: points 2; rain: points 9"))
    assert verdicts.verdict == "inconclusive"
    assert all("never fired" in text for text in (repr(verdicts), verdicts.markdown(), verdicts.junit()))


@pytest.mark.parametrize(("check", "verdict"), [(CARDS, "inconclusive"), (EDITED.replace("0.06", "0.2"), "fail")])
def test_a_card_made_dead_is_no_pass_however_little_it_was_worth(check, verdict):
    gate(check)
    verdicts = simulate.check("gate.toml", set=reading("twig", ""))
    assert (verdicts.verdict, "no effect left" in repr(verdicts)) == (verdict, True)


def test_a_card_that_is_too_strong_only_beside_another_fails(cli):
    gate(EDITED)
    (row,) = rows(summary(set=reading("acorn", "score: points 2; score: points 6 if=self.shells>=1")), "fail")
    assert (row["group"], row["partner"]) == ("acorn", "shell")
    assert row["shift_low"] <= worth(10) - worth(4) <= row["shift_high"]
    assert cli(*shlex.split(row["replay"])[1:]).status == 0


def test_the_starter_s_own_bot_learns_a_use_that_no_script_knows(cli):
    assert "gate.bot" in cli("check", "--init", GAME, "gate.toml", "--minutes", 0.1).out
    assert Path("gate.bot").read_bytes() == Path("charms.league.bot").read_bytes()
    Path("charms.league.bot").unlink()
    rewrite("gate.toml", "adapt = 0.5", "adapt = 0.03")
    (row,) = rows(summary(set=reading("twig", "score: points 2; dare: points 12")), "fail")
    assert (row["group"], row["is_adapted"]) == ("twig", True)
    assert 0.04 < row["shift_low"] <= worth(2 + 12 - 3) - worth(2)
    reviewed = cli(*shlex.split(row["replay"])[1:], "-n", 50_000, "--json").json
    assert [each["items"] for each in reviewed["findings"] if each["kind"] == "too_strong"] == [["twig"]]


def test_a_card_that_the_self_taught_bot_leaves_unused_is_judged_by_a_script():
    """Daring costs more than it brings, and the script dares all the same."""
    rewrite(GAME, "return False", "return True")
    rewrite(GAME, "kit.Param(3,", "kit.Param(15,")
    simulate.train(GAME, out="gate.bot", games=40_000)
    gate(EDITED, top='strategies = ["gate.bot"]\nadapt = 0.002')
    found = summary(set=reading("twig", "score: points 2; dare: points 6"))
    (row,) = rows(found, "fail")
    assert row["script"] == "careful"
    assert row["shift_low"] <= worth(8) - worth(2) <= row["shift_high"]


def test_a_failure_says_which_of_several_edits_caused_it():
    gate(DRIFT)
    edits = {**reading("twig", "score: points 3"), "toll": 4, "seat_1.bonus": 3, **reading("shell", "score: points 1")}
    verdicts = simulate.check("gate.toml", set=edits)
    assert {tuple(row["caused_by"]) for row in rows(verdicts.summary()["files"][0], "fail")} == {("seat_1.bonus",)}
    assert "Of the 4 edits, it is caused by: seat_1.bonus." in repr(verdicts)


def test_an_upgrade_is_named_and_the_edit_is_not_blamed():
    gate(DRIFT)
    as_of_an_earlier_version(BASELINE)
    stored = json.loads(BASELINE.read_text())
    stored["checks"]["drift"]["figures"]["0"] |= {"value": 0.6, "low": 0.59, "high": 0.61}  # as that version played
    BASELINE.write_text(json.dumps(stored))
    verdicts = simulate.check("gate.toml", set={"toll": 4})
    assert [row["caused_by"] for row in rows(verdicts.summary()["files"][0], "fail")] == [["the upgrade"]]
    assert "upgrade of simulate from 0.1.9 to" in repr(verdicts)
    assert "not by your edits" in repr(verdicts)


def test_pairing_needs_far_fewer_games_than_a_stored_figure():
    gate(DRIFT.replace("0.04", "0.02"))
    paired = summary(set={"toll": 4})
    as_of_an_earlier_version(BASELINE)
    stored = summary(set={"toll": 4})
    assert (paired["verdict"], stored["verdict"]) == ("pass", "pass")
    assert 5 * paired["games"] < stored["games"]
    assert "[was 50." in repr(simulate.check("gate.toml", set={"toll": 4})).replace("was 49.", "was 50.")


def test_after_an_upgrade_an_unpaired_edit_to_code_is_not_blamed_alone():
    gate(DRIFT)
    as_of_an_earlier_version(BASELINE)
    rewrite(GAME, "+= 40 +", "+= 40 + 3 * seat +")
    assert "either by the upgrade of simulate from 0.1.9" in repr(simulate.check("gate.toml"))


def test_a_card_is_the_same_card_under_a_new_name_and_none_with_no_copies():
    gate(EDITED)
    assert summary(set={"cards.twig.copies": 0})["verdict"] == "pass"
    edit_sheet("Pebble,1,score: points 2", "Stone,1,score: points 5")
    (row,) = rows(summary(set={"toll": 4}), "fail")
    assert (row["group"], row["caused_by"]) == ("stone", ["cards.stone.effects"])


COSMETIC = [
    (GAME, "Each seat rolls a d20 once", "Every seat rolls a d20"),
    (GAME, "def finished(g):", "def finished(g):\n    # One turn each.\n"),
    ("charms_cards.csv", "Twig,", "Branch,"),
]


@pytest.mark.parametrize("change", COSMETIC)
def test_what_cannot_affect_play_gets_the_baseline_s_verdict_with_no_game(change):
    gate(SEATS, DRIFT, EDITED)
    rewrite(*change)
    found = summary()
    assert (found["verdict"], found["games"]) == ("pass", 0)
    rewrite("gate.toml", "[0.45, 0.55]", "[0.52, 0.55]")
    assert summary()["verdict"] == "fail"


def test_and_the_last_verdict_after_an_edit_that_was_not_accepted():
    gate(EDITED)
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 6")
    first = summary()
    rewrite(*COSMETIC[0])
    again = summary()
    assert (first["verdict"], again["verdict"], first["games"] > 0, again["games"]) == ("fail", "fail", True, 0)
    edit_sheet("points 6", "points 3")
    assert summary()["verdict"] == "pass"


def test_a_file_that_the_code_imports_from_elsewhere_counts_as_code(monkeypatch):
    Path("library").mkdir()
    Path("library/charm_helpers.py").write_text("def unused():\n    return 1\n")
    monkeypatch.syspath_prepend("library")
    rewrite(GAME, "from simulate import kit", "import charm_helpers\nfrom simulate import kit")
    gate(SEATS)
    rewrite("library/charm_helpers.py", "return 1", "return 2")
    found = summary()
    assert [change["key"] for change in found["changed"]] == ["the code in charm_helpers.py (unused)"]
    assert found["games"] > 0


def test_a_budget_stops_the_check_and_one_command_with_its_cost_finishes_it(cli):
    gate(EDITED.replace("0.06", "0.047"))
    edit = "cards.twig.effects=score: points 3"  # by 4.4 points
    short = cli("check", "gate.toml", "--set", edit, "--minutes", 0.005)
    (command,) = (line for line in short.out.splitlines() if line.strip().startswith("simulate check"))
    assert (short.status, "under a minute" in short.out) == (3, True)
    assert cli("check", "gate.toml", "--set", edit, "--minutes", 0.005).out == short.out
    words = shlex.split(command)
    assert float(words[words.index("--minutes") + 1]) > 0.005
    assert cli("check", "gate.toml", "--set", edit, "--minutes", 1).status == 0


def test_an_update_says_what_moved_and_rewrites_no_other_figure(cli):
    gate(DRIFT, EDITED)
    before = BASELINE.read_text().splitlines()
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 6")
    assert cli("check", "gate.toml").status == 1
    done = cli("check", "gate.toml", "--update")
    assert all(
        part in done.out for part in ("1 moved, 6 left alone", "effect of twig", "points 2 -> score: self points 6")
    )
    assert ["twig" in line for line in BASELINE.read_text().splitlines() if line not in before] == [True, True]
    assert cli("check", "gate.toml").status == 0


def test_an_update_of_one_check_accepts_nothing_for_the_others():
    other = DRIFT.replace('"drift"', '"other"')
    gate(DRIFT, other)
    rewrite("gate.toml", "strategies", 'set."seat_1.bonus" = 3\nstrategies')
    simulate.update_baseline("gate.toml", only="drift")
    assert [check["verdict"] for check in summary()["checks"]] == ["pass", "fail"]
    simulate.update_baseline("gate.toml", only="other")
    assert summary()["verdict"] == "pass"


def test_nor_does_it_excuse_an_effect_that_never_fires():
    gate(SEATS, CARDS)
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 2; rain: points 9")
    simulate.update_baseline("gate.toml", only="seats")
    assert [row["cause"] for row in rows(summary(), "inconclusive")] == ["unused"]


def test_a_break_even_price_is_held_to_a_band():
    for file in (ROOT / "tests/own_games").glob("stall*.*"):
        shutil.copy(file, ".")
    Path("gate.toml").write_text('game = "stall.py"\n[[check]]\nmetric = "break_even"\nbetween = [4.5, 7.5]\n')
    for points, verdict in ((6, "pass"), (9, "fail"), (3, "fail")):
        (row,) = rows(summary(set={"cards.lamp.points": points}), verdict)
        assert row["low"] <= points <= row["high"]


def test_impact_charts_a_card_s_worth_across_values(tmp_path):
    study = simulate.impact(GAME, vary="cards.twig.effects.1=1,4,8", games=20_000, out=tmp_path / "out")
    table = study.table()
    assert table["name"].tolist() == ["twig"] * 3
    for row, points in zip(table.itertuples(), (1, 4, 8), strict=True):
        assert abs(row.effect - worth(points)) < row.high - row.low
        assert abs(row.shift - worth(points) + worth(1)) <= row.shift_high - row.shift_low
    assert len(list((tmp_path / "out/figures").iterdir())) == 1
    with pytest.raises(simulate.InputError, match="--only"):
        simulate.impact(GAME, vary="toll=1,2")
