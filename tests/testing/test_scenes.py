"""The published fixture, used as a designer would."""

import gc
import subprocess
import sys
import weakref
from types import ModuleType

import pytest

from simulate.engine.tabletop import roll_die
from simulate.testing import SceneError, scene  # noqa: F401
from simulate.testing.drunkquest import Scene
from simulate.testing.rows import write_table
from simulate.testing.stage import Stage
from tests import ROOT
from tests.manual.pages import examples_in

ROUND = {"id": "round", "kind": "instant", "effects": "play: all drink 2"}


def test_the_examples_in_the_docs_pass(tmp_path):
    sheet, test, mend = (example.code for example in examples_in("docs/how-to/test-your-cards.md") if example.file)
    wrong, right = (line[1:] for line in mend.splitlines())
    others = [example.code for example in examples_in("docs/reference/scenes.md") if example.language == "py"]
    (tmp_path / "mycards").mkdir()
    (tmp_path / "mycards/treasures_additions.csv").write_text(sheet.replace(wrong, right), "utf-8")
    (tmp_path / "test_cards.py").write_text(test, "utf-8")
    (tmp_path / "test_others.py").write_text("\n".join(others), "utf-8")
    command = [sys.executable, "-m", "pytest", "--basetemp", str(tmp_path / "temp")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout


@pytest.fixture
def box(tmp_path, monkeypatch):
    """Writes whole tables into `mybox`, in the current folder."""

    def write(**tables):
        (tmp_path / "mybox").mkdir()
        for name, rows in tables.items():
            write_table(tmp_path / "mybox" / f"{name}.csv", rows)
        return "mybox"

    monkeypatch.chdir(tmp_path)
    return write


def test_a_whole_drunkquest_box_that_has_a_plain_monster_of_its_own(scene, box):
    rules = box(treasures=[ROUND], monsters=[{"id": "plain", "drinks": 9, "treasures": 1}])
    assert scene("drunkquest", rules=rules).plays(1, "round").turn().drinks == [2 + 6, 2, 2]
    assert scene("drunkquest", rules=rules, set={"monsters.plain.drinks": 4}).reveals("plain").turn().drinks[0] == 4


def test_a_whole_antidote_table_without_the_bog_toad(scene, box):
    table = scene("antidote", rules=box(monsters=[{"id": "ogre", "level": 7, "copies": 50}]))
    assert table.levels(0) == [2] * 5
    assert table.deck(0, "ogre").levels(0) == [7]


def test_a_whole_catquest_box_that_has_a_jab_of_its_own(scene, box):
    cats, attacks = [{"id": "tom", "hp": 9, "energy": 4, "attacks": "jab"}], [{"id": "jab", "cost": 1, "damage": 7}]
    rules = box(cats=cats, attacks=attacks, items=[{"id": "fish", "kind": "food"}])
    assert scene("catquest", rules=rules, teams={0: "tom"}).attack(0, "jab", 6, 1).hp(6) == [60 - 7]


def test_python_effects(scene):
    table = scene("quacks", rules=ROOT / "experiments/house_rules", card="harvest").draws(0, "orange", "orange")
    assert table.brew().seats[0].score == 2


def test_two_scenes_keep_their_own_dice_and_cards(scene):
    first, second = scene("drunkquest"), scene("drunkquest").reveals("shandy_sprite")
    assert (first.runs(0).turn(6).drinks[0], second.turn().drinks[0]) == (0, 2)


def test_shared_kernel_modules_roll_the_scripted_dice(scene, monkeypatch):
    module = ModuleType("simulate.framework.kernel.made_up")
    module.roll_die = roll_die
    monkeypatch.setitem(sys.modules, module.__name__, module)
    table = scene("antidote").rolls(77)
    assert module.roll_die(table.game.engine.seat_states[1].dice, 100) == 77


def test_the_story_has_what_happened_after_the_scene_was_set(scene):
    table = scene("drunkquest", treasures=[{**ROUND, "name": "My Round"}])
    assert table.story() == []
    assert any("My Round" in line for line in table.plays(1, "round").turn().story())
    assert scene("antidote").turn(1).story()
    assert scene("catquest").idles(0).story()
    assert scene("quacks").play().story()


@pytest.mark.parametrize(
    ("game", "act", "message"),
    [
        ("drunkqest", id, 'unknown game "drunkqest". Did you mean "drunkquest"'),
        ("drunkquest", lambda t: t.holds(0, "splsh"), 'unknown card "splsh". Did you mean "splash"'),
        ("drunkquest", lambda t: t.reveals("splash"), "is one of the treasures"),
        ("drunkquest", lambda t: t.holds(3, "splash"), "there is no seat 3"),
        ("drunkquest", lambda t: t.answers(0, "fihgt", False), 'Did you mean "fight"'),
        ("drunkquest", lambda t: t.plays(0, "splash", "after_revel"), 'Did you mean "after_reveal"'),
        ("drunkquest", lambda t: t.plays(1, "splash").turn(), 'seat 1 never played "splash".*slots'),
        ("drunkquest", lambda t: t.runs(0).turn(), "a d6 is rolled, and no face is left"),
        ("drunkquest", lambda t: t.runs(0).turn(7), "cannot show 7"),
        ("drunkquest", lambda t: t.turn(3), "1 of the dice that you gave were not rolled"),
        ("drunkquest", lambda t: t.holds(1, "splash").answers(1, "use_slot", "top_up").turn(), "from: pass, splash"),
        ("antidote", lambda t: t.at(0, "r1").walks(0, "r9").turn(1), 'step with "r9" now. Choose from: .*r2'),
        ("antidote", lambda t: t.plays(0, "fallen_debris").turn(1), "never played.*holds"),
        ("catquest", lambda t: t.attack(0, "maul_1", 6, 1), "can use are: jab"),
        ("quacks", lambda t: t.draws(0, "whit 2"), 'Did you mean "white 2"'),
        ("quacks", lambda t: t.rolls(*["1 ruby"] * 3).play(), "were not rolled"),
    ],
)
def test_a_mistake_says_what_to_do(scene, game, act, message):
    with pytest.raises(SceneError, match=message):
        act(scene(game))


@pytest.mark.parametrize("game", ["antidote", "catquest", "drunkquest", "quacks"])
def test_an_unknown_table_is_refused(scene, game):
    with pytest.raises(SceneError, match='unknown table "spells"'):
        scene(game, spells=[{"id": "zap"}])


def test_a_scene_is_freed_when_its_test_is_over(tmp_path):
    with Stage(tmp_path) as stage:
        left = weakref.ref(Scene(stage))
    del stage
    gc.collect()
    assert left() is None
