"""Shows whether aggression pays."""

from ._adventurer import adventurer

bot = adventurer.tuned(
    "bully",
    "Chases whoever carries what it needs, duels while it has over 6 breaths, and meddles early.",
    chase_within=8,
    duel_above=6,
    meddle_within=999,
    reserve=-99,
    ambushes=False,
)
