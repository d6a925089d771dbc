"""Shows whether Loot and Drops pay."""

from ._adventurer import adventurer

bot = adventurer.tuned(
    "treasure_hunter",
    "Goes up to 10 steps out of its way for Loot, and stays to fight for a Drop while it has over 20 breaths.",
    loot_detour=10,
    retreat_from=9,
    drop_above=20,
)
