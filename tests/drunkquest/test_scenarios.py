"""The worked scenarios of the rules, with the default switches."""


def test_scenario_3_a_fizzled_fizzle_leaves_boozeblood_standing(scene):
    played = (
        scene()
        .slots(1, "boozeblood")
        .replies_with(0, "fizzle", "boozeblood")
        .replies_with(2, "fizzle", "fizzle")
        .turn()
    )
    assert (played.drinks, played.discards) == ([10, 0, 0], ["boozeblood", "fizzle", "fizzle"])
