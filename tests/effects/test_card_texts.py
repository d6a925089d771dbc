"""Cards in the style of each box, written with no Python. Each test's name is its card's text."""

import pytest

from tests.effects.made_up import PICK, action, attack, drunkquest, food, instant, loot, meddling, meets_a_wolf

# DrunkQuest


@pytest.mark.parametrize(("heroes", "drinks"), [(("mage", "thief"), 5 + 3), (("thief", "mage"), 5)])
def test_it_has_3_more_drinks_against_the_mage(scene, heroes, drinks):
    effects = "on_reveal: monster add_drinks 3 if=holder.hero==mage"
    table = scene("drunkquest", monsters=[{"id": "null_ogre", "drinks": 5, "treasures": 1, "effects": effects}])
    assert table.hero(0, heroes[0]).hero(1, heroes[1]).reveals("null_ogre").turn().drinks == [drinks, 0, 0]


def test_add_1_drink_for_each_level_that_the_monster_s_holder_has(scene):
    assert action(scene, "monster add_drinks 1 per=holder.level").at_levels(4, 2, 3).turn().drinks == [6 + 4, 0, 0]


@pytest.mark.parametrize("players", [3, 5])
def test_add_1_drink_for_each_player(scene, players):
    assert action(scene, "monster add_drinks 1 per=players", players=players).turn().drinks[0] == 6 + players


@pytest.mark.parametrize(("pick", "drinks"), [(0, 6 + 3), (1, 6 - 3)])
def test_choose_one_add_3_drinks_or_take_3_off(scene, pick, drinks):
    table = action(scene, "monster add_drinks 3 or monster add_drinks -3").answers(1, PICK, pick).turn()
    assert (table.drinks, table.seats_asked(PICK)) == ([drinks, 0, 0], [1])


@pytest.mark.parametrize("face", [1, 6])
def test_roll_a_die_and_add_that_many_drinks(scene, face):
    table = action(scene, "monster add_drinks d6").turn(face)
    assert (table.drinks, table.dice) == ([6 + face, 0, 0], [6])


@pytest.mark.parametrize(("levels", "drawn"), [((3, 1, 2), 2), ((3, 2, 2), 2), ((3, 2, 1), 0)])
def test_if_you_are_in_last_place_draw_2(scene, levels, drawn):
    assert instant(scene, "self draw 2 if=self.last").at_levels(*levels).turn().hand_sizes == [4, 1 + drawn, 1]


@pytest.mark.parametrize(("pick", "drinks", "hand"), [(0, 3, ["blank", "splash"]), (1, 0, ["blank"])])
def test_a_player_of_your_choice_must_drink_3_or_discard_a_card_they_pick(scene, pick, drinks, hand):
    table = instant(scene, "chosen drink 3 or chosen discard 1 chooser=target", at=2).holds(2, "splash")
    table.answers(2, PICK, pick).turn()
    assert (table.drinks, table.hand(2), table.seats_asked(PICK)) == ([6, 0, drinks], hand, [2])


def test_a_player_drinks_1_at_the_start_of_each_of_their_next_three_turns(scene):
    """Each of seat 2's turns also brings a monster of 6."""
    table = instant(scene, "chosen drink 1 duration=3", at=2, set={"win_level": 20})
    assert [table.turn().drinks[2] for _ in range(12)] == [0, 0, 7, 7, 7, 14, 14, 14, 21, 21, 21, 27]


def test_a_rival_s_hand_limit_is_2_lower_until_they_defeat_a_monster(scene):
    """Seat 2 holds 7 cards. It runs from its first monster, and defeats the second."""
    table = instant(scene, "chosen hand_limit -2 until=on_defeat", at=2).holds(2, *["splash"] * 7)
    assert [table.turn().hand_sizes[2], table.turn().hand_sizes[2]] == [5, 5]
    assert table.runs(2).turn(6).turn().hand_sizes == [7, 7, 5]
    assert table.turn(seat=2).hand_sizes[2] == 7


@pytest.mark.parametrize(("face", "drinks"), [(4, [6, 0, 3]), (3, [6, 3, 0])])
def test_roll_on_4_or_more_a_player_of_your_choice_drinks_3_and_otherwise_you_do(scene, face, drinks):
    assert instant(scene, "chosen drink 3 if=d6>=4 else self drink 3", at=2).turn(face).drinks == drinks


def test_take_a_card_from_the_discard_pile(scene):
    table = drunkquest(scene, "instant", "self take_discard 1").slots(1, "splash").slots(2, "top_up")
    table.plays(1, "trick", "after_rewards").answers(1, "take_discard", "top_up").turn()
    assert (table.hand(1), table.discards) == (["top_up"], ["splash", "trick"])


@pytest.mark.parametrize(("printed", "drinks"), [(7, 7), (8, 8 - 3)])
def test_drink_3_fewer_against_monsters_of_8_drinks_or_more(scene, printed, drinks):
    ogre = {"id": "ogre", "drinks": printed, "treasures": 1}
    table = drunkquest(scene, "permanent", "on_fight: self reduce_drinks 3 if=monster.drinks>=8", monsters=[ogre])
    assert table.has_laid(0, "trick").reveals("ogre").turn().drinks == [drinks, 0, 0]


@pytest.mark.parametrize(("card", "drinks"), [("splash", 6 + 1), ("top_up", 6 + 2 - 3)])
def test_drink_3_fewer_as_a_passive_sees_the_drinks_that_were_added(scene, card, drinks):
    table = drunkquest(scene, "permanent", "passive: self reduce_drinks 3 if=monster.drinks>=8")
    assert table.has_laid(0, "trick").slots(1, card).turn().drinks == [drinks, 0, 0]


# Antidote


@pytest.mark.parametrize(("held", "left"), [((), 50), ((0, 1, 2), 50 - 2 * 3)])
def test_a_rival_loses_2_breaths_for_each_ingredient_that_they_hold(scene, held, left):
    table = meddling(scene, "rival breaths -2 per=rival.ingredients").carries(0, 3).carries(1, *held)
    assert table.turn(1).breaths == [49, left]


@pytest.mark.parametrize(("rival", "breaths"), [(1, [49, 50 - 6, 50]), (2, [49, 50, 50])])
def test_a_rival_loses_6_breaths_if_they_are_in_the_lead(scene, rival, breaths):
    table = meddling(scene, "rival breaths -6 if=rival.first", players=3).carries(1, 0, 1, 2)
    assert table.answers(0, "pick_rival", rival).turn(1).breaths == breaths


def test_who_is_in_the_lead_follows_what_the_same_card_has_just_done(scene):
    table = meddling(scene, "rival steal_ingredient 2; leader breaths -6").carries(1, 0, 1)
    assert table.turn(1).breaths == [49 - 6, 50]


@pytest.mark.parametrize(("pick", "left", "faces"), [(0, 50 - 5 - 1, [1]), (1, 50, [])])
def test_a_rival_loses_5_breaths_or_misses_a_turn_they_pick(scene, pick, left, faces):
    table = meddling(scene, "rival breaths -5 or rival skip_turn chooser=target").answers(1, PICK, pick)
    assert (table.turn(1).turn(*faces).breaths, table.offered(1, PICK)) == ([49, left], [[0, 1]])


def test_a_rival_loses_a_breath_on_each_of_their_next_four_turns(scene):
    table = meddling(scene, "rival breaths -1 duration=4")
    assert [table.turn(1).breaths[1] for _ in range(10)] == [50, 48, 48, 46, 46, 44, 44, 42, 42, 41]


@pytest.mark.parametrize(("breaths", "faces"), [(12, [4]), (13, [4, 4])])
def test_while_you_have_10_breaths_or_fewer_add_2_to_your_battle_rolls(scene, breaths, faces):
    """The move and each roll cost a breath, so a 4 beats the wolf's 6 once they have brought it down to 10."""
    table = loot(scene, "battle_roll: self roll_bonus 2 if=self.breaths<=10").breathes(0, breaths)
    assert (meets_a_wolf(table).turn(1, *faces).monsters(0), table.breaths[0]) == ([], 10)


# Cat Quest


@pytest.mark.parametrize("dead", [(), (4, 5)])
def test_10_more_damage_for_each_of_your_cats_that_has_died(scene, dead):
    table = attack(scene, "on_use: self damage_bonus 10 per=self.dead_allies").loses(*dead, 11)
    assert table.attack(0, "trick", 6, 1).hp(6) == [60 - 20 - 10 * len(dead)]
    assert table.attack(0, "jab", 7, 1).hp(7) == [60 - 20]


@pytest.mark.parametrize(("burning", "damage"), [(6, 2 * 20), (7, 20)])
def test_double_damage_to_a_burning_cat(scene, burning, damage):
    table = attack(scene, "on_use: self damage_scale 2 if=target.burning").suffers(burning, "burning")
    assert table.attack(0, "trick", 6, 1).hp(6) == [60 - damage]


@pytest.mark.parametrize("face", [1, 5])
def test_roll_a_die_and_do_ten_times_that_in_damage(scene, face):
    table = attack(scene, "on_use: self damage_bonus 10*d6", damage=0)
    assert table.attack(0, "trick", 6, face, 1).hp(6) == [60 - 10 * face]


@pytest.mark.parametrize(("pick", "hp", "statuses"), [(0, 10 + 40, ["confusion", "enchanting"]), (1, 10, [])])
def test_choose_one_heal_40_or_end_all_of_this_cat_s_statuses(scene, pick, hp, statuses):
    """Alone, `cure` leaves the one status that does no harm."""
    table = food(scene, "on_eat: self heal 40 or self cure and self cure status=enchanting")
    table.has(0, hp=10).suffers(0, "confusion", "enchanting").answers(0, PICK, pick).eat(0)
    assert (table.hp(0), table.statuses(0)) == ([hp], statuses)
