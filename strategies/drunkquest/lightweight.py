"""Shows what the game is like for somebody who would rather not."""

from ._schemer import schemer

bot = schemer.tuned(
    "lightweight",
    "Shrinks its own monsters, seeks help, and runs when over its limit.",
    fight_limit=6,
    thrift=1.0,
    malice=0.0,
)
