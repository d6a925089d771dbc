"""The gate waits for thousands of games before it bounds a mean. Tests of other things, in plain Python, need not."""

from simulate.gate import columns


def shorten_waits(set_attribute=setattr):
    for name in ("USUAL_GAMES", "GAMES_OF_ZEROS", "FEWEST_GAMES", "FEWEST_ALIKE"):
        set_attribute(columns, name, 500)
