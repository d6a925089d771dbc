"""Planted faults in a game whose odds are known exactly."""

import re
import shlex
from pathlib import Path

import pytest

import simulate
from simulate.playing.batch_runner import BatchRunner
from tests.charms import GAME, edit_sheet, reading, worth
from tests.reviewing.conftest import GAMES, holds, problems, review

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("charms")]


def test_a_fair_game_is_balanced_and_its_folder_judges_a_later_edit_of_the_sheet():
    found = review(out="first")
    assert (found["verdict"], found["findings"]) == ("balanced", [])
    assert {row["tier"] for row in found["cards"] if row["kind"] != "action"} == {"in_line"}
    assert {row["bot"] for row in found["cards"]} == {"learned", "careful", "random"}

    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 8")
    found = review(against="first")
    assert problems(found) == [("too_strong", "twig")]
    assert holds(found["findings"][0], worth(8) - worth(2))
    assert found["findings"][0]["fix"] == reading("twig", "score: self points 2")


def test_a_whole_review_finds_each_planted_fault_and_calls_no_idle_card_fine():
    edit_sheet("Pebble,1,score: points 2", "Pebble,1,score: points 9")
    edit_sheet("Acorn,1,score: points 2", "Acorn,1,score: points 2; score: points 5 if=self.shells>=1")
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 2\nStone,1,score: points -1\nBell,1,rain: points 9")
    found = review(games=2 * GAMES)
    by_kind = {each["kind"]: each for each in found["findings"]}
    assert sorted(problems(found)) == [("pair", "shell", "acorn"), ("too_strong", "pebble"), ("too_weak", "stone")]
    assert holds(by_kind["too_strong"], worth(9) - worth(2))
    assert holds(by_kind["too_weak"], -worth(1) - worth(2))
    assert holds(by_kind["pair"], worth(9) - 2 * worth(2))
    assert by_kind["untested"]["items"] == ["bell"]
    assert (found["verdict"], len(found["sentences"]) <= 7) == ("problems", True)


def test_a_use_that_no_script_knows_is_found_and_the_bots_are_said_to_disagree():
    found = review(set=reading("twig", "score: points 2; dare: points 11"), games=None, minutes=0.2)
    assert [(each["kind"], each["bot"]) for each in found["findings"]] == [
        ("too_strong", "learned"),
        ("bots_disagree", "learned"),
    ]
    assert holds(found["findings"][0], worth(2 + 11 - 3) - worth(2))
    assert "more often for dare (1.0 times a game" in " ".join(found["sentences"])


@pytest.mark.parametrize(
    ("effects", "verdict", "kinds"),
    [
        ("score: points 1; score: points 1", "balanced", []),
        ("score: points 2; rain: points 9", "undecided", ["untested"]),
        ("score: none", "problems", ["too_weak"]),
        ("score: points 2; score: points 6 if=self.shells>=1", "problems", ["pair"]),
    ],
)
def test_an_edit_gets_the_verdict_that_the_odds_give(effects, verdict, kinds):
    found = review(set=reading("twig", effects))
    assert (found["verdict"], [each["kind"] for each in found["findings"]]) == (verdict, kinds)
    assert found["sentences"][0].startswith("After the edit, Twig reads")


def test_an_edit_that_mends_a_card_is_no_problem():
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 9")
    assert review(set=reading("twig", "score: points 2"))["verdict"] == "balanced"


def test_bots_that_both_see_a_card_gain_much_do_not_disagree():
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points -6")
    found = review(set=reading("twig", "score: points -1; dare: points 6"), games=None, minutes=0.2)
    assert (found["verdict"], found["findings"]) == ("balanced", [])


def test_a_seat_s_edge_is_found_and_mended():
    found = review(set={"seat_0.bonus": 3})
    (seat,) = found["findings"]
    assert (seat["kind"], abs(seat["effect"]) == pytest.approx(worth(3), abs=0.02)) == ("seat", True)
    assert seat["fix"] in ({"seat_0.bonus": 0}, {"seat_1.bonus": 3})


def test_a_move_that_nobody_can_do_without_dominates():
    assert ("dominant", "dare") in problems(review(set={"toll": -15}))


def test_a_change_of_name_plays_no_game():
    found = review(set={"cards.twig.name": "Branch"})
    assert (found["verdict"], found["games"]) == ("balanced", 0)


def test_the_command_exits_with_0_and_every_command_in_it_runs(cli):
    title = ["--title", "<b>Charms</b>", "--remarks", "For <i>you</i>"]
    found = cli("review", GAME, "--set", "cards.twig.effects=score: points 8", "-n", 60_000, *title, "--json").json
    (finding,) = found["findings"]
    assert {"kind", "items", "text", "bot", "effect", "low", "high", "command", "fix"} <= set(finding)
    assert "Twig" in cli(*shlex.split(finding["replay"])[1:]).out
    (further,) = cli(*shlex.split(finding["command"])[1:], "-n", 1900, "--json").json["items"]
    assert holds(further, worth(8))
    page = Path("runs/charms-review-001/report.html").read_text("utf-8")
    assert "&lt;b&gt;Charms" in page and "<i>" not in page
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


def test_one_seed_gives_one_answer_on_any_threads_and_after_a_stop(monkeypatch):
    options = {"set": reading("twig", "score: points 8"), "games": 60_000}
    whole, play = review(**options, jobs=1, out="whole"), BatchRunner.play

    def stopping(runner, *arguments, **more):
        if runner.games > whole["games"] // 2:
            raise KeyboardInterrupt
        return play(runner, *arguments, **more)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stopped:
        patch.setattr(BatchRunner, "play", stopping)
        review(**options, jobs=2, out="parts")
    part = stopped.value.study.summary()
    assert (part["complete"], part["verdict"] != "balanced") == (False, True)
    resumed = review(**options, jobs=2, out="parts", resume=True)
    assert [resumed[key] for key in ("cards", "figures", "games")] == [
        whole[key] for key in ("cards", "figures", "games")
    ]


def test_the_first_review_trains_a_league_and_keeps_it(monkeypatch):
    monkeypatch.setattr("simulate.reviewing.panel.LEAGUE_MINUTES", 0.01)
    (league := Path("charms.league.bot")).unlink()
    review(games=5000)
    kept = league.read_bytes()
    review(games=5000, set={"toll": 4})
    assert league.read_bytes() == kept


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--against", "absent"], "absent: there is no such file"),
        (["--against", "broken.json"], "broken.json is damaged"),
        (["--minutes", "1", "-n", "5000"], "not both"),
        (["--minutes", "0"], "minutes"),
        (["--only", "twog"], "twig"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, options, cause):
    Path("broken.json").write_text('{"game": "charms"}')
    done = cli("review", GAME, *options)
    assert (done.status, cause in done.err, Path("runs").exists()) == (2, True, False)


def test_impact_sets_a_card_beside_its_kind_and_leads_with_the_edit():
    edit_sheet("Pebble,1,score: points 2", "Pebble,1,score: points 9")
    study = simulate.impact(GAME, only="twig,pebble,shell", set=reading("twig", "score: points 3"), games=8000)
    assert ["Twig" in study.findings[0], "Pebble" in study.findings[1], len(study.findings)] == [True, True, 2]
    gaps = study.table().set_index("name").gap.to_dict()
    assert gaps == pytest.approx({"pebble": worth(9) - worth(2), "twig": worth(3) - worth(2), "shell": 0}, abs=0.04)


def test_compare_says_what_an_edit_did_to_a_card_that_no_seat_s_win_rate_shows():
    study = simulate.compare(GAME, set=reading("twig", "score: points 8"), games=4000)
    assert "Twig" in study.findings[0] and "above the middle" in study.findings[0]
    assert holds(study.summary()["items"][0], worth(8))


def test_a_sheet_without_ids_can_rename_and_lose_a_card():
    simulate.run(GAME, games=10, out="first")
    edit_sheet("Twig,", "Branch,")
    found = review(against="first")
    assert (found["games"], found["sentences"][0]) == (0, "After the edit, Twig is called Branch.")
    edit_sheet("Pebble,1,score: points 2\n", "")
    assert "Pebble, which is gone, was worth +" in " ".join(review(against="first", games=60_000)["sentences"])


def test_an_edited_card_is_judged_whatever_only_names():
    assert problems(review(set=reading("twig", "score: points 8"), only="shell")) == [("too_strong", "twig")]


def test_mending_a_card_is_no_problem_where_the_middle_card_is_worth_nothing():
    edit_sheet("score: points 2", "score: points 1; score: points -1")
    edit_sheet("Twig,1,score: points 1;", "Twig,1,score: points 7;")
    assert problems(review(set=reading("twig", "score: points 1; score: points -1"))) == []
