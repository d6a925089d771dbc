from tests.games.citations import uncited_rules, uncited_scenarios


def test_every_numbered_rule_has_a_test_that_cites_it():
    assert uncited_rules("catquest", "C", at_least=33) == set()


def test_every_scenario_has_a_test():
    assert uncited_scenarios("catquest", at_least=11) == set()
