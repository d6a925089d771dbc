"""Hypothesis strategies for DrunkQuest rule sets."""

from dataclasses import dataclass, replace
from random import Random

from hypothesis import strategies as st

from simulate.games.drunkquest.effects import verb
from simulate.games.drunkquest.setup.settings import SCHEMA
from simulate.games.drunkquest.setup.table_columns import ANSWERABLE, SHAPES, TREASURE_KINDS, row_faults
from simulate.rules.effect_clauses import Effects
from tests.games.random_rules import some_effects, switches_of, table_files, word_mixes

WORDS = sorted(verb.usages)
EFFECT_COLUMNS = {"treasures": ["effects"], "monsters": ["effects"], "heroes": ["minus", "plus"], "realms": ["effects"]}
EFFECT_CELLS = {shape.name: shape.fields[EFFECT_COLUMNS[shape.name][0]].kind for shape in SHAPES}
SLOTS = ["weapon", "helmet", "ring", "shoes"]
SWITCHES = switches_of(SCHEMA)
# Kinds of Treasure, monster, Hero and Realm. A set of cards takes a second machine word at 64.
SIZES = [(1, 1, 1, 1), (3, 2, 2, 2), (12, 6, 6, 6), (30, 12, 8, 8), (70, 20, 8, 8)]
BIGGEST_SIZES = (240, 70, 20, 20)


class Draft(dict):
    """A row as `row_faults` reads one."""

    @property
    def values(self):
        return self


@dataclass(frozen=True)
class RuleSet:
    settings: dict
    players: int = 4
    words: tuple = ()  # without any, the cards are the stand-ins
    sizes: tuple = SIZES[0]
    most_copies: int = 1
    card_seed: int = 0

    def tables(self):
        return card_tables(Random(self.card_seed), self.words, self.sizes, self.most_copies) if self.words else {}

    def files(self):
        return table_files(self.tables())

    def stopping_by(self, reveals):
        return replace(self, settings=self.settings | {"max_reveals": min(reveals, self.settings["max_reveals"])})


def effects_for(luck, table, row, words):
    def faults(effects):
        return row_faults(table, Draft(row | dict.fromkeys(EFFECT_COLUMNS[table], Effects()) | {column: effects}))

    column, cell = EFFECT_COLUMNS[table][0], EFFECT_CELLS[table]
    if row.get("kind", "permanent") != "permanent" or table == "heroes":
        cell = replace(cell, triggers_here=("play",))  # or most tries would be wasted
    return some_effects(luck, cell, words, faults)


def number(luck, usual, high):
    return luck.choice([0, high]) if luck.random() < 0.1 else luck.randint(0, usual)


def some_treasure(luck, words):
    kind = luck.choice(TREASURE_KINDS)
    replies = kind == "interrupt" or (kind == "instant" and luck.random() < 0.4)
    answers = {*luck.sample(ANSWERABLE, luck.randint(1, 4)), luck.choice(words)}
    row = {"kind": kind, "slot": luck.choice(SLOTS) * (kind == "permanent")}
    row["answers"] = " ".join(sorted(answers)) * replies
    return row | {"effects": effects_for(luck, "treasures", row, words)}


def some_monster(luck, words):
    is_boss = luck.random() < 0.2
    effects = effects_for(luck, "monsters", {"boss": False}, words)
    return {
        "drinks": number(luck, 12, 999),
        "treasures": number(luck, 3, 60),
        "levels": 0 if is_boss else luck.choice([1, 1, 1, 1, 0, 2, 9]),
        "boss": "yes" if is_boss else "no",
        "effects": effects * (luck.random() < 0.8),
    }


def some_hero(luck, words):
    return {column: effects_for(luck, "heroes", {}, words) for column in EFFECT_COLUMNS["heroes"]}


def some_realm(luck, words):
    return {"effects": effects_for(luck, "realms", {}, words)}


def card_tables(luck, words, sizes, most_copies):
    """Any card may be left out of the box, except the first monster."""
    makers = {"treasures": some_treasure, "monsters": some_monster, "heroes": some_hero, "realms": some_realm}

    def copies(table, place):
        return 0 if (table, place) != ("monsters", 0) and luck.random() < 0.05 else luck.randint(1, most_copies)

    return {
        table: [{"id": f"{table}_{n}", "copies": copies(table, n)} | make(luck, words) for n in range(size)]
        for (table, make), size in zip(makers.items(), sizes, strict=True)
    }


@st.composite
def numbers(draw):
    lowest, least_capacity = draw(st.integers(0, 1)), draw(st.sampled_from([48, 0, 10]))
    start = lowest + draw(st.sampled_from([0, 0, 3]))
    return {
        "min_level": lowest,
        "start_level": start,
        "win_level": draw(st.sampled_from([6, 6, start + 2, 20, 99])),
        "hand_size": draw(st.sampled_from([5, 5, 0, 12, 50])),
        "hand_limit": draw(st.sampled_from([7, 7, 0, 2, 99])),
        "max_reveals": draw(st.sampled_from([60, 60, 1, 10, 500])),
        "fixed_capacity": draw(st.sampled_from([96, 0, 15])),
        "least_capacity": least_capacity,
        "most_capacity": least_capacity + draw(st.sampled_from([96, 0, 20])),
    }


def rule_sets():
    return st.builds(
        RuleSet,
        st.builds(dict.__or__, st.fixed_dictionaries(SWITCHES), numbers()),
        st.integers(3, 6),
        word_mixes(WORDS),
        st.sampled_from(SIZES),
        st.sampled_from([1, 4]),
        st.integers(0, 2**32),
    )
