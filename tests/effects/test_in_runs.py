"""Effects in whole games: their firings, their choices, and what an edit compiles."""

import simulate
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match
from simulate.planning.plans import make_plan, make_rules

NEVER = "self draw 1 if=self.level>50"
CHOICE = "chosen drink 3 or chosen discard 1 chooser=target"


def realms(effects):
    """Every Realm does this."""
    ids = [row.id for row in make_rules("drunkquest", None, None, None).cards["realms"]]
    return {f"realms.{name}.effects": effects for name in ids}


def fired(summary, table):
    return sum(row["fired"] for row in summary["firings"] if row["table"] == table)


def test_what_fires_at_the_start_of_every_turn_is_counted_once_a_turn_on_any_number_of_threads():
    for jobs in (1, 2):
        results = simulate.run("drunkquest", games=3000, set=realms("turn_start: self drink 1"), jobs=jobs)
        assert fired(results.summary(), "realms") == results.table("games")["turns"].sum()


def test_an_edit_that_cannot_fire_is_named_by_runs_and_studies():
    edit = {"treasures.thirst_quencher.effects": NEVER}
    assert any("Never fired" in line and "thirst_quencher" in line for line in caveats(games=200, set=edit))
    assert not any("Never fired" in line for line in caveats(games=200))
    assert "Never fired" in str(simulate.compare("drunkquest", games=200, set=edit).summary())


def caveats(**options):
    return simulate.run("drunkquest", **options).summary()["caveats"]


def test_a_choice_is_told_in_a_replay(cli):
    simulate.run("drunkquest", games=1, set=realms(f"turn_start: {CHOICE}"), out="run")
    assert "picks option" in cli("replay", "run", 0).out


def test_lookahead_leaves_a_choice_that_its_base_gets_wrong():
    """Rough worths count a draw of many cards above a level, though only levels win."""
    settings = realms("turn_start: self draw 9 or self level 1") | {"hand_limit": 0}
    results = simulate.run("drunkquest", games=40, players=3, set=settings, strategies=["lookahead", "saboteur"])
    counts = {row["effect"]: 0 for row in results.summary()["firings"]}
    for row in results.summary()["firings"]:
        counts[row["effect"]] += row["fired"] * (row["table"] == "realms")
    assert counts["or self level 1"] > 0
    usual = simulate.run("drunkquest", games=40, players=3, set=settings).summary()["firings"]
    assert not any(row["fired"] for row in usual if row["effect"] == "or self level 1")


def test_editing_a_sheet_compiles_nothing():
    def load(settings, notify):
        Match(make_plan(make_rules("drunkquest", None, None, settings), [], 4, 0, False), Build(notify))

    notices = []
    load({}, lambda message: None)
    load(realms(f"turn_start: {CHOICE}; self drink d6 per=self.cards duration=2"), notices.append)
    assert notices == []
