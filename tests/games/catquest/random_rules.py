"""Hypothesis strategies for Cat Quest rule sets."""

from dataclasses import dataclass
from random import Random

from hypothesis import strategies as st

from simulate.games.catquest.effects import verb
from simulate.games.catquest.setup.collection import item_faults
from simulate.games.catquest.setup.settings import SCHEMA
from simulate.games.catquest.setup.table_columns import ITEM_KINDS, SHAPES, Chance
from tests.games.random_rules import some_effects, some_value, switches_of, table_files, word_mixes

WORDS = sorted(verb.usages)
EFFECT_COLUMNS = {"cats": "abilities", "attacks": "effects", "items": "effects"}
EFFECT_CELLS = {shape.name: shape.fields[EFFECT_COLUMNS[shape.name]].kind for shape in SHAPES}
SWITCHES = switches_of(SCHEMA)
NUMBERS = {
    entry.key: st.integers(entry.kind.low, min(entry.kind.high, 30)) | st.just(min(entry.kind.high, 9999))
    for entry in SCHEMA
    if entry.key not in ("variant", *SWITCHES)
} | {"max_turns": st.integers(1, 400)}
# Families, attacks and items. A set of them takes a second machine word at 64.
SIZES = [(1, 1, 1), (3, 4, 5), (8, 12, 12), (12, 20, 70), (70, 30, 10)]
BIGGEST_SIZES = (70, 70, 130)


@dataclass(frozen=True)
class RuleSet:
    settings: dict
    words: tuple = ()  # without any, the cards are the stand-ins
    sizes: tuple = SIZES[0]
    card_seed: int = 0

    def tables(self):
        return card_tables(Random(self.card_seed), self.words, self.sizes) if self.words else {}

    def line_up(self, bots):
        """Fixed seats take two strategies at most."""
        if self.settings.get("first_player") == "seat_0":
            return Random(self.card_seed).sample(bots, min(len(bots), 2))
        return bots

    def files(self):
        return table_files(self.tables())


def value(luck, kind):
    if isinstance(kind, Chance):
        return luck.choice(["coin", "6", "2-6", "1/3/5"])
    return some_value(luck, kind, (-10, 40) if getattr(kind, "high", 0) > 99 else (-4, 5))


def number(luck, low, usual, high):
    return luck.choice([low, high]) if luck.random() < 0.1 else luck.randint(low, usual)


def some_family(luck, name, attacks, words):
    levels = [{"level": level, "rainbow": "no"} for level in range(1, luck.choice([1, 1, 2, 3, 4]) + 1)]
    levels += [{"level": 1, "rainbow": "yes"}] * (luck.random() < 0.3)
    for place, row in enumerate(levels):
        known = luck.sample(attacks, min(luck.randint(0, 4), len(attacks)))
        yield row | {
            "id": f"{name}_{place}",
            "family": name,
            "hp": number(luck, 1, 120, 9999),
            "energy": number(luck, 0, 12, 999),
            "attacks": " ".join(attack["id"] for attack in known),
            "abilities": some_effects(luck, EFFECT_CELLS["cats"], words, value=value) * (luck.random() < 0.7),
        }


def some_attack(luck, name, words):
    return {
        "id": name,
        "cost": number(luck, 0, 4, 99),
        "damage": number(luck, 0, 60, 9999) * (luck.random() < 0.8),
        "once": "yes" if luck.random() < 0.15 else "no",
        "effects": some_effects(luck, EFFECT_CELLS["attacks"], words, value=value),
    }


def some_item(luck, name, attacks, words):
    kind = luck.choice(ITEM_KINDS)
    is_armed = kind == "weapon" or (kind == "shield" and luck.random() < 0.7)
    row = {"id": name, "kind": kind, "attack": luck.choice(attacks)["id"] * is_armed}
    row["equip_cost"] = number(luck, 0, 3, 99) * (kind != "consumable")
    effects = some_effects(luck, EFFECT_CELLS["items"], words, lambda read: item_faults(row | {"effects": read}), value)
    return row | {"effects": effects}


def card_tables(luck, words, sizes):
    attacks = [some_attack(luck, f"attack_{n}", words) for n in range(sizes[1])]
    return {
        "cats": [row for n in range(sizes[0]) for row in some_family(luck, f"family_{n}", attacks, words)],
        "attacks": attacks,
        "items": [some_item(luck, f"item_{n}", attacks, words) for n in range(sizes[2])],
    }


def switches():
    return st.fixed_dictionaries(SWITCHES)


@st.composite
def rule_sets(draw):
    numbers = draw(st.lists(st.sampled_from(sorted(NUMBERS)), max_size=8, unique=True))
    settings = {"item_limit": draw(st.sampled_from([6, 20, 60]))} | draw(switches())
    settings |= {key: draw(NUMBERS[key]) for key in numbers}
    return RuleSet(settings, draw(word_mixes(WORDS)), draw(st.sampled_from(SIZES)), draw(st.integers(0, 2**32)))
