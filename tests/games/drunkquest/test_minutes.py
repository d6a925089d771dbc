"""D31: the rulebook's 15 minutes for three players, and 10 for each more, stand wherever minutes are reported."""

import simulate


def test_a_comparison_has_each_sides():
    study = simulate.compare("drunkquest", games=60, vary={"players": [3, 6]}, only="est_minutes")
    row = study.summary()["differences"][-1]
    assert (row["first_rule_of_thumb"], row["second_rule_of_thumb"]) == (15, 45)
    assert "est minutes (the rulebook says 15 and 45)" in repr(study)


def test_a_sweep_has_each_points():
    study = simulate.sweep("drunkquest", games=60, vary={"players": [3, 5]}, only="est_minutes")
    assert study.table().dropna(subset="rule_of_thumb").rule_of_thumb.tolist() == [15, 35]
    assert "the rulebook says 15 with 3 players, 35 with 5 players" in repr(study)


def test_a_check_has_it(cli, tmp_path):
    check = 'game = "drunkquest"\n[[check]]\nname = "length"\nmetric = "mean(est_minutes)"\nat_most = 5\n'
    (tmp_path / "length.toml").write_text(check)
    assert "(the rulebook says 25)" in cli("check", "length.toml", "-n", 4000).out
