"""Shows whether the table can stop a leader."""

from ._schemer import schemer

bot = schemer.tuned(
    "saboteur",
    "Inflates the leader's fights, and saves its counters and Moves for a winning attempt.",
    malice=1.0,
    drinks_per_fee=2,
)
