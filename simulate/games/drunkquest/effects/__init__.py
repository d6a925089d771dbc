"""The effect words. Importing a module registers its words, and each module is compiled by itself."""

from simulate.games.drunkquest.effects import on_cards, on_monsters, on_players, quantities
from simulate.games.drunkquest.effects.catalogue import verb

__all__ = ["on_cards", "on_monsters", "on_players", "quantities", "verb"]
