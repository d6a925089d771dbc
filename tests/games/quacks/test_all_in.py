import pytest

import simulate
from simulate.engine.bots.strategy import Contestant
from simulate.engine.bots.treatments import ItemOption, Treatment
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.framework.bots import built_in_bot
from simulate.games.quacks.effects.catalogue import BUILT_IN
from simulate.games.quacks.kernel.interface import KERNEL
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind
from simulate.games.quacks.reporting.story import Story
from simulate.planning.plans import make_plan, make_rules

RANDOM_BOOKS = {"book_set": "random", "books.black": "random", "test_tubes": True}


def test_every_book_card_witch_and_patient_takes_effect_and_every_event_is_told():
    rules = make_rules("quacks", "all_in", None, RANDOM_BOOKS)
    worker = Worker(Match(make_plan(rules, ["casual", "casual:nerve=0.6", "random"], 5, 0, False), traced=True), 1)
    story = Story(rules.settings, rules.titles(), "abcde")
    idle = {behaviour.name for behaviour in rules.behaviours.values()} - {"orange.base"}
    untold = set(EventKind) - {EventKind.LEFT_OUT}  # only a study leaves a seat out
    assert len(idle) == 39 + 44 + 12 + 8 + 3  # books with an effect, cards, witches, patients, added rules

    def acts(event):
        return event.kind == EventKind.WITCH or story.phrase(event)

    for game in range(400):
        events = [event for event in worker.trace(game) if event.kind >= 0]
        assert list(story.lines(events))
        for event in events:
            untold.discard(event.kind)
            if event.third and event.kind not in (EventKind.PATIENT, EventKind.PATIENT_OFFERED) and acts(event):
                idle.discard(rules.chosen.effects[event.third - 1].name)
        if not idle and not untold:
            break
    assert (idle, untold) == (set(), set())


@pytest.fixture(scope="module")
def seats():
    results = simulate.run(
        "quacks",
        variant="all_in",
        players=5,
        games=6000,
        set=RANDOM_BOOKS,
        strategies=["odds", "expectimax", "specialist"],
    )
    return results.seats.merge(results.games, on="game")


@pytest.mark.parametrize("bot", ["odds", "expectimax", "specialist"])
def test_thinking_bots_use_every_book_witch_and_patient(seats, bot):
    own = seats[seats.strategy == bot]
    fewest = 0 if bot == "specialist" else 0.02  # it spends most of its coins on one colour
    for colour in ("green", "blue", "red", "yellow", "purple", "black", "locoweed"):
        assert own.groupby(f"book_{colour}", observed=False)[f"bought_{colour}"].mean().min() > fewest
    for metal in ("silver", "copper", "gold"):
        assert (own[f"called_{metal}"] > 0).groupby(own[f"witch_{metal}"], observed=False).mean().min() > 0.02
    assert own.patient.value_counts(normalize=True).min() > 0.01
    spent = own.groupby("patient").essence_spent.mean()
    assert set(spent.index[spent > 5]) == {"carrot_nose", "wing_ears", "witchs_hump", "forgetfulness"}


def test_every_built_in_book_has_an_appraisal():
    assert [name for name, book in BUILT_IN.items() if book.kind == "book" and not book.appraisal] == ["orange.base"]


def test_calling_witches_beats_keeping_the_pennies():
    thrifty = Contestant(
        "thrifty", built_in_bot(KERNEL, "odds"), {}, treatment=Treatment((ItemOption(Ask.CALL_WITCH, True),))
    )
    rates = simulate.run("quacks", variant="herb_witches", games=2000, strategies=["odds", thrifty]).win_rates()
    assert rates.low[0] > 0.3


def test_results_flag_vampirism_only_when_it_can_be_played():
    def stand_ins(**changes):
        return simulate.run("quacks", variant="all_in", games=1, set=changes).summary()["stand_ins"]

    assert "Vampirism" in stand_ins()[0]
    assert stand_ins(banned_patients=["vampirism"]) == []


def test_written_base_rules_still_follow_a_variant(tmp_path):
    simulate.list_rules("quacks", out=tmp_path)
    assert simulate.list_rules("quacks", rules=tmp_path, variant="all_in") == simulate.list_rules(
        "quacks", variant="all_in"
    )


@pytest.mark.parametrize(
    ("changes", "caveat"),
    [
        ({"silver_witch": "six_chips"}, "silver_witch was changed, but parts.pennies is off."),
        ({"fixed_patients": ["ear_worm"]}, "fixed_patients was changed, but parts.essence is off."),
        ({"books.locoweed": "a"}, "Locoweed book A only adds essence, and parts.essence is off."),
    ],
)
def test_a_setting_for_a_part_that_is_off_is_pointed_out(changes, caveat):
    assert make_rules("quacks", None, None, changes).caveats() == [caveat]


def test_bots_choose_the_hump_by_what_it_sells():
    def share(rewards):
        patients = {"fixed_patients": ["witchs_hump", "vampirism"], "patients_on_offer": 2}
        changes = {**patients, "patient.witchs_hump.rewards": [rewards] * 4}
        seats = simulate.run("quacks", variant="alchemists", games=50, set=changes, strategies="odds:whim=0").seats
        return (seats.patient == "witchs_hump").mean()

    assert (share("nothing"), share("9 vp")) == (0, 1)
