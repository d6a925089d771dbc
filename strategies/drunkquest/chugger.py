"""Shows whether capacity for drink beats card play."""

from ._schemer import schemer

bot = schemer.tuned(
    "chugger",
    "Never runs, steals monsters, and helps anybody for one Treasure.",
    fight_limit=999,
    thrift=0.0,
    steals=True,
    drinks_per_fee=999,
    helps_winners=True,
)
