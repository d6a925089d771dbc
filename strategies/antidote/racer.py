"""The straightforward way to play."""

from ._adventurer import adventurer

bot = adventurer.tuned(
    "racer", "Takes the cheapest expected tour, always fights, and meddles with whoever is nearest to winning."
)
