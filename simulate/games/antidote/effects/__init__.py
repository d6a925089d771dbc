"""The effect words. Importing a module registers its words, and each module is compiled when a card needs it."""

from simulate.games.antidote.effects import fortunes, rolls_and_fights, whereabouts
from simulate.games.antidote.effects.catalogue import verb

__all__ = ["fortunes", "rolls_and_fights", "verb", "whereabouts"]
