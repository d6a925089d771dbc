"""Shows whether cards and help pay."""

from ._schemer import schemer

bot = schemer.tuned(
    "merchant",
    "Passes for cards, builds Permanents, trades, and sells help at 3 drinks a Treasure, never to a would-be winner.",
    greed=4.0,
    malice=0.0,
    thrift=0.2,
    drinks_per_fee=3,
    trades=True,
)
