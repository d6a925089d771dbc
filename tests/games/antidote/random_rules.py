"""Hypothesis strategies for Antidote rule sets."""

from dataclasses import dataclass
from random import Random

from hypothesis import strategies as st

from simulate.games.antidote.definition import mismatched_effects
from simulate.games.antidote.effects import verb
from simulate.games.antidote.setup.settings import SCHEMA, VARIANTS
from simulate.games.antidote.setup.table_columns import CARD_TABLES, SHAPES
from tests.games.random_rules import some_effects, switches_of, table_files, word_mixes

WORDS = sorted(verb.usages)
EFFECT_CELLS = {shape.name: shape.fields["effects"].kind for shape in SHAPES if shape.name in CARD_TABLES}
SWITCHES = switches_of(SCHEMA)
NUMBERS = {
    "start_breaths": st.integers(1, 120),
    "max_breaths": st.integers(1, 200),
    "coop_breaths": st.integers(1, 120),
    "recipe_size": st.integers(1, 10),
    "meddling_hand": st.lists(st.integers(0, 8) | st.just(40), min_size=5, max_size=5),
    "cash_breaths": st.integers(0, 10) | st.just(999),
    "duel_penalty": st.integers(0, 10) | st.just(999),
    "max_turns": st.integers(1, 300),
    "debris_turns": st.integers(0, 5) | st.just(1000),
}
# Rows of Meddling, Loot, Drops and monsters. A set of cards takes a second machine word at 64 kinds.
SIZES = [(1, 1, 1, 1), (4, 4, 3, 6), (10, 10, 8, 15), (70, 8, 8, 12), (30, 70, 50, 70)]


@dataclass(frozen=True)
class RuleSet:
    players: int
    settings: dict
    words: tuple = ()  # without any, the cards are the stand-ins
    sizes: tuple = SIZES[0]
    card_seed: int = 0

    @property
    def starting_breaths(self):
        return self.settings["coop_breaths" if self.settings["variant"] == "cooperative" else "start_breaths"]

    @property
    def cap(self):
        return self.settings.get("max_breaths", self.settings["start_breaths"])

    def files(self):
        return table_files(card_tables(Random(self.card_seed), self.words, self.sizes) if self.words else {})


def effects_for(luck, table, words):
    return some_effects(luck, EFFECT_CELLS[table], words, lambda read: mismatched_effects(table, {"effects": read}))


def card_tables(luck, words, sizes):
    tables = {
        table: [{"id": f"{table}_{number}", "effects": effects_for(luck, table, words)} for number in range(size)]
        for table, size in zip(CARD_TABLES, sizes, strict=True)
    }
    for row in tables["meddling"]:
        row["copies"] = luck.randint(1, 3)
    for row in tables["loot"] + tables["drops"]:
        row["uses"] = luck.choice([0, 0, 1, 1, 3])
    for row in tables["monsters"]:
        row |= {"copies": luck.randint(0, 7), "level": luck.randint(2, 10), "bonus_breaths": luck.choice([0, 0, 3])}
        row["drop"] = luck.choice(["", luck.choice(tables["drops"])["id"]])
        row["effects"] = luck.choice(["", row["effects"]])
    return tables


def switches():
    return st.fixed_dictionaries({"variant": st.sampled_from(VARIANTS), **SWITCHES})


@st.composite
def rule_sets(draw):
    settings = {"start_breaths": 50, "coop_breaths": 25, "max_turns": 1000} | draw(switches())
    settings |= draw(st.fixed_dictionaries({}, optional=NUMBERS))
    if "max_breaths" in settings:
        settings["max_breaths"] = max(settings[key] for key in ("max_breaths", "start_breaths", "coop_breaths"))
    else:
        settings["coop_breaths"] = min(settings["coop_breaths"], settings["start_breaths"])
    words = draw(word_mixes(WORDS))
    sizes, card_seed = draw(st.sampled_from(SIZES)), draw(st.integers(0, 2**32))
    return RuleSet(draw(st.integers(2, 6)), settings, words, sizes, card_seed)
