"""Which cards a check judges: monsters when it asks for them, and never one with an unmodelled part."""

from pathlib import Path

import pytest

import simulate
from simulate.errors import InputError
from simulate.gate.verdicts import check_runs

BLANK = 'set.heroes.mage.plus = "unmodelled: swaps seats"'
IMPACT = 'metric = "impact"\n'


@pytest.fixture
def write(shared_build, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def write(check, top=""):
        Path("gate.toml").write_text(f'game = "drunkquest"\nstrategies = ["party"]\n{top}\n[[check]]\n{check}\n')
        return "gate.toml"

    return write


def groups(file):
    return {figure.group for figure in check_runs(file, {})[0].figures}


def test_monsters_are_judged_only_when_asked_for(write):
    monsters = groups(write(f'{IMPACT}at_most = 0.1\nonly = ["monster"]'))
    assert len(monsters) == 24
    for which in ("", 'except = ["hero"]', 'only = ["*"]', 'only = ["b*"]'):
        assert not groups(write(f"{IMPACT}at_most = 0.1\n{which}")) & monsters
    assert groups(write(f'{IMPACT}at_most = 0.1\nonly = ["rum_ogre", "mage"]')) == {"rum_ogre", "mage"}
    spared = groups(write(f'{IMPACT}at_most = 0.1\nonly = ["monster"]\nexcept = ["b*"]'))
    assert monsters - spared == {"brandy_orc", "barrel_baron"}


@pytest.mark.parametrize("metric", [IMPACT, 'metric = "win_rate"\nby = "hero"\n'])
@pytest.mark.parametrize(("limit", "verdict"), [("at_most = 0.9", "pass"), ("at_least = 0.9", "fail")])
def test_an_unmodelled_card_neither_passes_nor_fails(write, metric, limit, verdict):
    verdicts = simulate.check(write(f'{metric}{limit}\nonly = ["mage", "bard"]', BLANK))
    (check,) = verdicts.summary()["files"][0]["checks"]
    assert [(row["group"], row["verdict"]) for row in check["figures"]] == [("bard", verdict)]
    assert check["untested"] == [{"group": "mage", "cause": "unmodelled: swaps seats"}]
    assert all("since they are untested" in text for text in (str(verdicts), verdicts.markdown(), verdicts.junit()))


@pytest.mark.parametrize("limit", ["at_most = 0.9", "max_shift = 0.5"])
def test_a_check_of_nothing_but_unmodelled_cards_does_not_pass(write, limit):
    file = write(f'{IMPACT}{limit}\nonly = ["mage"]', BLANK)
    simulate.update_baseline(file)
    verdicts = simulate.check(file)
    assert verdicts.verdict == "inconclusive"
    assert "mage (unmodelled: swaps seats)" in verdicts.junit()
    with pytest.raises(InputError, match="no change can pass"):
        simulate.tune(file, vary="hand_size=4,6")


@pytest.mark.slow
def test_the_starter_guards_monsters_apart_and_sets_no_band_by_an_unmodelled_card(write):
    change = {"heroes.mage.minus": "play: self level 4; unmodelled"}
    file = simulate.new_check("drunkquest", "new.toml", strategies="party", games=200, set=change)
    judged = {name: each.groups for name, each in check_runs(file, {})[0].estimators.items()}
    assert [name for name, own in judged.items() if "rum_ogre" in own] == ["no monster is broken"]
    assert "mage (" not in file.read_text("utf-8")
