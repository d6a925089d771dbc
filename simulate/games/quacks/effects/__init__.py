"""The built-in effects. Each module is compiled as one unit, when a rule set first needs it."""

from importlib import import_module

# Importing registers them, and this order is the order of the books and cards in listings.
for module in (
    "base_books",
    "base_appraisals",
    "base_cards",
    "expansion_books",
    "expansion_appraisals",
    "alchemist_cards",
    "witches",
    "essence",
    "patients",
):
    import_module(f"{__name__}.{module}")
