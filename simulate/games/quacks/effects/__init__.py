"""The built-in effects. Each module is compiled as one unit, when a rule set first needs it."""

# Importing registers them, and this order is the order of the books and cards in listings.
# ruff: noqa: F401
# isort: off
from simulate.games.quacks.effects import base_books
from simulate.games.quacks.effects import base_appraisals
from simulate.games.quacks.effects import base_cards
from simulate.games.quacks.effects import expansion_books
from simulate.games.quacks.effects import expansion_appraisals
from simulate.games.quacks.effects import alchemist_cards
from simulate.games.quacks.effects import witches
from simulate.games.quacks.effects import essence
from simulate.games.quacks.effects import patients
