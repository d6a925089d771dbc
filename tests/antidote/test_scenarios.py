"""The worked scenarios of the rules, with the default switches."""


def test_scenario_1_a_fight_on_the_first_step_leaves_three_and_the_far_red_space_starts_none(scene):
    steps_left = []
    played = scene().at(0, "r4").deck(0, "grey_wolf", "bog_toad")
    played.walks(0, "r5", lambda view: steps_left.append(view.me.steps_left) or "r6", "r7").turn(4, 3, 6)
    assert (played.breaths[0], steps_left, played.space(0), len(played.game.decks[0])) == (47, [3], "r7", 1)
