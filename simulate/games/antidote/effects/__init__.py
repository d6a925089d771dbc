"""The effect words. Importing a module registers its words, and each module is compiled by itself."""

from simulate.games.antidote.effects import gains_and_losses, moves_and_routes, quantities, rolls_and_fights
from simulate.games.antidote.effects.catalogue import verb

__all__ = ["gains_and_losses", "moves_and_routes", "quantities", "rolls_and_fights", "verb"]
