"""Effects that wait for an event or some turns, end on another player's clock, or act on another player's event."""

import pytest

import simulate
from simulate.games.catquest import Move
from tests.effects.made_up import attack, drunkquest, food, instant, loot, meddling, meets_a_wolf


def told(table):
    return "\n".join(table.story())


def ability(scene, abilities, **options):
    """Cat 0 has it."""
    cats = [{"id": "able", "hp": 60, "energy": 10, "attacks": "jab", "abilities": abilities}]
    return scene("catquest", cats=cats, teams={0: "able"}, **options)


def test_a_drinking_buddy_drinks_along_until_the_turn_ends(scene):
    table = drunkquest(scene, "instant", "chosen drink self.about_to_drink whenever=self.on_drink until=end_of_turn")
    assert table.aims(0, "trick", 2).turn().drinks == [6, 0, 6]
    assert table.turn(seat=0).drinks == [12, 0, 6]


def test_the_end_of_the_turn_is_that_of_whoever_is_moving(scene):
    table = instant(scene, "self drink 1 whenever=self.on_pass until=end_of_turn")
    assert table.turn().turn().drinks == [6, 1 + 6, 0]


def test_an_effect_acts_only_so_many_times(scene):
    table = instant(scene, "chosen drink 1 whenever=chosen.on_pass times=3", at=2)
    assert [table.turn(seat=0).drinks[2] for _ in range(4)] == [1, 2, 3, 3]


def test_each_of_a_group_bears_it_alone_and_conditions_are_looked_at_when_it_acts(scene):
    table = instant(scene, "others drink 2 if=each.level==2 whenever=others.on_defeat")
    assert table.turn().drinks == [6 + 2, 0, 0]
    assert table.turn(seat=0).drinks == [8 + 6, 0, 0]


def test_waiting_counts_the_bearers_turns(scene):
    table = meddling(scene, "rival breaths -2 whenever=rival.move_roll duration=2")
    assert [table.turn(1).turn(1).breaths[1] for _ in range(3)] == [50 - 3, 50 - 6, 50 - 7]


def test_a_picked_rival_is_remembered(scene):
    table = meddling(scene, "rival breaths -5 whenever=self.on_defeat", players=3).answers(0, "pick_rival", 2)
    assert meets_a_wolf(table).turn(1, 9).breaths[1:] == [50, 45]


def test_a_rival_can_cancel_a_card_that_would_wait(scene):
    ward = {"id": "ward", "uses": 1, "effects": "on_meddled: self cancel"}
    table = meddling(scene, "rival breaths -5 whenever=self.on_defeat", loot=[ward]).holds(1, "ward")
    assert meets_a_wolf(table).turn(1, 9).breaths[1] == 50


def test_an_immune_player_is_spared_a_card_that_would_wait(scene):
    realm = {"id": "haven", "effects": "passive: self immune"}
    table = instant(scene, "chosen drink 3 whenever=self.on_pass", at=2, realms=[realm]).has_laid(2, "haven")
    assert table.turn().drinks == [6, 0, 0]


def test_a_bonus_that_waits_for_a_run_counts_for_its_roll(scene):
    table = drunkquest(scene, "instant", "self roll_bonus 3 whenever=self.on_run times=1").at_levels(3, 1, 1)
    assert table.plays(0, "trick").runs(0).turn(1).levels[0] == 3


def test_a_meal_makes_the_next_attack_burn(scene):
    table = food(scene, "on_eat: target apply_status status=burning whenever=self.on_hit times=1")
    table.eat(0).attack(0, "jab", 6, 1).attack(0, "jab", 7, 1)
    assert (table.statuses(6), table.statuses(7)) == (["burning"], [])


def test_what_an_attack_starts_waits_for_a_later_attack(scene):
    table = attack(scene, "on_use: self damage_bonus 15 whenever=self.on_use times=1").attack(0, "trick", 6, 1)
    assert table.attack(0, "jab", 7, 1).attack(0, "jab", 8, 1).hp(6, 7, 8) == [40, 25, 40]
    table = attack(scene, "target damage 5 whenever=self.on_hit").attack(0, "trick", 6, 1)
    assert table.attack(0, "jab", 7, 1).hp(6, 7) == [40, 35]


def test_a_potion_can_save_a_cat_later(scene):
    potion = {"id": "angel", "kind": "consumable", "effects": "on_use: self survive 25 whenever=self.on_dying times=1"}
    table = scene("catquest", items=[potion], supplies=(["angel"], []))
    table.move(0, Move.USE_ITEM, pick_item="angel", pick_bearer=1)
    assert (table.loses(1).hp(1), table.loses(1).hp(1)) == ([25], [0])


def test_a_delayed_blow_lands_once_on_the_cat_that_was_attacked(scene):
    table = attack(scene, "on_use: target damage 25 delay=3", damage=0).attack(0, "trick", 6)
    assert [table.idles(1).hp(6)[0] for _ in range(4)] == [60, 60, 35, 35]
    assert "is on plain (1a) for 3 turns" in told(table)
    assert "acts, for plain (1a)." in told(table)


def test_what_is_delayed_may_then_last(scene):
    table = meddling(scene, "rival breaths -4 delay=1 duration=2")
    assert [table.turn(1).turn(1).breaths[1] for _ in range(4)] == [49, 44, 39, 38]


def test_an_effect_can_end_on_its_players_clock(scene):
    """Seat 2 plays it in seat 0's turn, so seat 1 still gains by it."""
    table = drunkquest(scene, "instant", "all reduce_drinks 2 until=self.turn_start").plays(2, "trick")
    assert table.turn().turn().turn().turn().drinks == [4 + 6, 4, 6]


def test_monsters_are_weaker_until_a_players_next_turn(scene):
    table = drunkquest(scene, "instant", "monster add_drinks -2 whenever=all.on_reveal until=self.turn_start")
    assert table.plays(2, "trick").turn().turn().turn().drinks == [6, 4, 6]


def test_what_waits_for_a_dead_cat_ends_with_the_turn(scene):
    table = attack(scene, "target damage_bonus -5 until=self.on_eat").attack(0, "trick", 6, 1)
    assert table.attack(6, "jab", 1, 1).loses(0).idles(1).attack(6, "jab", 2, 1).hp(1, 2) == [45, 40]


@pytest.mark.parametrize(("holder", "breaths"), [(1, [19, 21]), (0, [19, 20])])
def test_a_card_acts_when_a_rival_collects_and_not_when_its_holder_does(scene, holder, breaths):
    table = scene("antidote", loot=[{"id": "pouch", "uses": 0, "effects": "on_collect: self breaths 1 whose=rival"}])
    table.holds(holder, "pouch").breathes(0, 20).breathes(1, 20).needs(0, 1)
    assert table.at(0, "r11").walks(0, "foxglove").turn(1).breaths == breaths


def test_the_rival_is_the_one_whose_event_it_is(scene):
    table = loot(scene, "move_roll: rival breaths -3 if=rival.roll==2 whose=rival", players=3)
    assert table.turn(2).turn(1).turn(2).breaths == [49, 49, 46]


def test_a_permanent_acts_on_each_rivals_pass(scene):
    table = drunkquest(scene, "permanent", "on_pass: actor drink 1 whose=rival").has_laid(1, "trick")
    assert table.turn().drinks == [6 + 2, 0, 1]


@pytest.mark.parametrize(("whose", "dead", "hp"), [("ally", 1, 30), ("ally", 7, 40), ("enemy", 7, 30)])
def test_a_cat_grows_stronger_with_each_death(scene, whose, dead, hp):
    table = ability(
        scene, f"on_death: self add_counters whose={whose}; passive: self damage_bonus 10 per=self.counters"
    )
    assert table.loses(dead).attack(0, "jab", 6, 1).hp(6) == [hp]


def test_a_cat_strikes_back_for_a_friend(scene):
    table = ability(scene, "on_attacked: attacker damage 5 whose=ally")
    assert table.attack(6, "jab", 1, 1).attack(7, "jab", 0, 1).hp(6, 7) == [55, 60]


@pytest.mark.parametrize("effects", ["on_hit: target damage 5 if=self.has_eaten", "self pierce if=self.has_eaten"])
def test_a_food_cannot_wait_for_its_own_eating(scene, effects):
    with pytest.raises(simulate.InputError, match="gone once it is eaten"):
        food(scene, effects)
