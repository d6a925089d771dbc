"""The built-in books and cards. Each module is compiled as one unit, when a rule set first needs it."""

from simulate.games.quacks.effects import base_appraisals, base_books, base_cards

__all__ = ["base_appraisals", "base_books", "base_cards"]
