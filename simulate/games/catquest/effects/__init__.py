"""The effect words. Importing a module registers its words, and each module is compiled when a card needs it."""

from simulate.games.catquest.effects import immediate, modifiers
from simulate.games.catquest.effects.catalogue import verb

__all__ = ["immediate", "modifiers", "verb"]
