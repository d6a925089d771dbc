"""The effect words. Importing a module registers its words, and each module is compiled by itself."""

from simulate.games.catquest.effects import immediate, modifiers, quantities
from simulate.games.catquest.effects.catalogue import verb

__all__ = ["immediate", "modifiers", "quantities", "verb"]
