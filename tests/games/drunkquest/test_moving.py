"""Moving a monster, and what answers a Move (D10, D15, D27-D29)."""

import pytest


@pytest.mark.parametrize(
    ("move_reset", "drinks"), [("retrigger", [1, 0, 1 + 10]), ("retarget", [1, 0, 10]), ("clear_all", [1, 0, 1 + 6])]
)
def test_d10_what_a_move_resets(table, move_reset, drinks):
    played = table(move_reset=move_reset).reveals("toaster").slots(1, "boozeblood").moves(2, 2, "after_close")
    assert played.turn().drinks == drinks


@pytest.mark.parametrize("move_reset", ["retrigger", "retarget", "clear_all"])
def test_d10_an_ongoing_ability_follows_the_monster(table, move_reset):
    played = table(move_reset=move_reset).at_levels(3, 3, 3).reveals("sticky").moves(1, to=1).runs(1)
    assert played.turn(4).levels == [3, 2, 3]


def test_d10_clear_all_restores_the_printed_numbers_of_every_monster_in_the_fight(table):
    played = table(move_reset="clear_all").reveals("drinks_4", "boss").slots(0, "brew_bait").slots(1, "ruin")
    played.moves(2, 2, "after_close").turn()
    assert (played.drinks, played.levels, played.hand_sizes[2]) == ([0, 0, 14], [1, 1, 3], 1 + 4)


@pytest.mark.parametrize(("move_reset", "drinks"), [("retrigger", 6), ("clear_all", 7)])
def test_d10_only_clear_all_ends_muting(table, move_reset, drinks):
    played = table(move_reset=move_reset).reveals("toaster").slots(1, "mute").moves(2, 2, "after_close")
    assert played.turn().drinks[2] == drinks


@pytest.mark.parametrize(("lock_rule", "drinks"), [("last_wins", [0, 6, 0]), ("lock_holds", [6, 0, 0])])
def test_d15_whether_a_later_move_beats_a_lock(table, lock_rule, drinks):
    played = table(lock_rule=lock_rule).plays(0, "lock_monster").moves(1, 1, "after_close").turn()
    assert (played.drinks, played.discards) == (drinks, ["lock_monster", "move_monster"])


@pytest.mark.parametrize("lock_rule", ["last_wins", "lock_holds"])
def test_d15_a_lock_in_reply_stops_that_move(table, lock_rule):
    played = table(lock_rule=lock_rule).moves(1, to=1).replies_with(0, "lock_monster", "move_monster")
    assert played.turn().drinks == [6, 0, 0]


def test_d15_a_lock_goes_with_its_monster(table):
    played = table(lock_rule="lock_holds").plays(0, "lock_monster").turn()
    assert played.moves(2, to=2).turn().drinks == [6, 0, 6]


def test_d15_the_later_of_two_moves_prevails(table):
    played = table().moves(1, to=1).moves(2, 2, "after_close").turn()
    assert (played.drinks, played.summary.moves) == ([0, 0, 6], 2)


@pytest.mark.parametrize(("to", "levels"), [("holder", [1, 1, 2]), ("revealer", [2, 1, 1]), ("nobody", [1, 1, 1])])
def test_d8_d27_who_levels_from_a_moved_monster(table, to, levels):
    played = table(moved_level_to=to).moves(2, to=2).turn()
    assert (played.levels, played.drinks, played.hand_sizes, played.table.mover) == (levels, [0, 0, 6], [2, 1, 3], 1)


@pytest.mark.parametrize("to", ["holder", "revealer", "nobody"])
def test_d27_a_monster_that_stays_levels_its_revealer(table, to):
    assert table(moved_level_to=to).turn().levels == [2, 1, 1]


def test_d28_porcelain_gods_own_player_directs_the_copy_after_the_original(table):
    played = table(4).moves(1, to=1).replies_with(2, "porcelain_god", "move_monster").answers(2, "move_monster", 3)
    assert (played.turn().drinks, played.offered(2, "move_monster")) == ([0, 0, 0, 6], [[0, 2, 3]])


def test_d28_a_fizzled_porcelain_god_leaves_the_original_move(table):
    played = table().moves(1, to=1).replies_with(2, "porcelain_god", "move_monster")
    assert played.replies_with(0, "fizzle", "porcelain_god").turn().drinks == [0, 6, 0]


def test_d29_after_a_shield_the_move_never_happened_so_nothing_resets(table):
    played = table(move_reset="clear_all").reveals("toaster").slots(1, "boozeblood").moves(2, 2, "after_close")
    played.replies_with(0, "shield", "move_monster").turn()
    assert (played.drinks, played.summary.moves) == ([1 + 10, 0, 0], 0)


def test_d29_shield_returns_it_to_the_last_holder_rather_than_the_revealer(table):
    played = table().moves(1, to=1).moves(2, 2, "after_close").holds(1, "shield")
    assert played.answers(1, "reply", "pass", "shield").turn().drinks == [0, 6, 0]


def test_d29_a_fizzled_shield_lets_the_move_through(table):
    played = table().moves(1, to=1).replies_with(0, "shield", "move_monster").replies_with(2, "fizzle", "shield")
    assert played.turn().drinks == [0, 6, 0]
