"""The worked scenarios of the rules, with the default switches."""


def test_scenario_6_hitting_a_sleeper_and_rolling_2_leaves_both_asleep(scene):
    played = scene().suffers(6, "asleep").attack(0, "jab", 6, 1, 2)
    assert (played.hp(6), played.statuses(0), played.statuses(6)) == ([40], ["asleep"], ["asleep"])
