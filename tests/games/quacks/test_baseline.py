"""Against the output of experiments/baseline/quacks.c, stored so that the tests need no C compiler.

Made by `./baseline 4000000 9 WHITE...`; experiments/baseline/compare.py repeats the comparison live.
"""

import json
from pathlib import Path

import pytest

import simulate

BASELINE = json.loads(Path(__file__).with_name("baseline.json").read_text())


@pytest.mark.parametrize("whites", BASELINE)
def test_threshold_bots_agree_with_the_c_baseline(whites):
    bots = [f"threshold:white={white}" for white in whites.split()]
    options = {"players": len(bots), "strategies": bots, "fixed_seats": True, "set": {"fortune_cards": False}}
    by_seat = simulate.run("quacks", games=200_000, **options).seats.groupby("seat")
    for column, key in (("score", "score"), ("explosions",) * 2, ("draws",) * 2, ("win_share", "win_rate")):
        for mean, error, theirs in zip(by_seat[column].mean(), by_seat[column].sem(), BASELINE[whites], strict=True):
            assert mean == pytest.approx(theirs[key], abs=4 * error + 1e-4), column
