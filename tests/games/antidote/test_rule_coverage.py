from tests.games.citations import uncited_rules, uncited_scenarios


def test_every_numbered_rule_has_a_test_that_cites_it():
    assert uncited_rules("antidote", "A", at_least=29) == set()


def test_every_scenario_has_a_test():
    assert uncited_scenarios("antidote", at_least=11) == set()
