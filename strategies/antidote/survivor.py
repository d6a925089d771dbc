"""Shows what cashing is worth against meddling."""

from ._adventurer import adventurer

bot = adventurer.tuned(
    "survivor",
    "Saves its Meddling to cash at the last moment, retreats from level 8 and up, and never duels.",
    meddle_within=0,
    retreat_from=8,
    duel_above=9999,
)
