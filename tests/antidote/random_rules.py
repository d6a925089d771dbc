"""Hypothesis strategies for Antidote rule sets, made from the schema and the vocabulary, so nothing is forgotten."""

import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from simulate.games.antidote.effects import verb
from simulate.games.antidote.rule_set import mismatched_effects
from simulate.games.antidote.schema import SCHEMA, VARIANTS
from simulate.games.antidote.shapes import CARD_TABLES, OPTIONS, SHAPES
from simulate.rules.effect_text import Clause
from simulate.rules.kinds import OneOf, Switch
from tests.scripted import write_table

WORDS = sorted(verb.usages)
EFFECT_CELLS = {shape.name: shape.fields["effects"].kind for shape in SHAPES if shape.name in CARD_TABLES}
SWITCHES = {
    entry.key: st.sampled_from(entry.kind.choices) if isinstance(entry.kind, OneOf) else st.booleans()
    for entry in SCHEMA
    if isinstance(entry.kind, OneOf | Switch) and entry.key != "variant"
}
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

    @contextmanager
    def files(self):
        """What to pass as `rules`."""
        with tempfile.TemporaryDirectory() as folder:
            tables = card_tables(Random(self.card_seed), self.words, self.sizes) if self.words else {}
            yield [write_table(Path(folder) / f"{name}.csv", rows) for name, rows in tables.items()]


def some_value(luck, kind):
    """Mostly small, and now and then at a limit."""
    if isinstance(kind, OneOf):
        return luck.choice(kind.choices)
    if luck.random() < 0.15:
        return luck.choice([kind.low, kind.high])
    return luck.randint(max(kind.low, -6), min(kind.high, 10))


def some_clause(luck, word, trigger):
    usage = verb.usages[word]
    options = [name for name in (*usage.options, "min_level", "max_level") if luck.random() < 0.15]
    amount = some_value(luck, usage.amount) if usage.amount else None
    values = {name: some_value(luck, OPTIONS[name]) for name in (*usage.needs, *options)}
    return str(Clause(trigger, luck.choice(usage.targets), word, amount, values))


def is_valid(table, text):
    try:
        return not list(mismatched_effects(table, {"effects": EFFECT_CELLS[table].read(text)}))
    except ValueError:
        return False


def some_effects(luck, table, words):
    clauses, wanted = [], luck.choice([1, 1, 1, 2, 3, 6])
    for _ in range(10 * wanted):
        word = luck.choice(words)
        clause = some_clause(luck, word, luck.choice(verb.usages[word].triggers))
        if len(clauses) < wanted and is_valid(table, "; ".join([*clauses, clause])):
            clauses.append(clause)
    return "; ".join(clauses)


def card_tables(luck, words, sizes):
    tables = {
        table: [{"id": f"{table}_{number}", "effects": some_effects(luck, table, words)} for number in range(size)]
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
    """A few words make cards that answer each other often; all of them make the widest mix."""
    settings = {"start_breaths": 50, "coop_breaths": 25, "max_turns": 1000} | draw(switches())
    settings |= draw(st.fixed_dictionaries({}, optional=NUMBERS))
    if "max_breaths" in settings:
        settings["max_breaths"] = max(settings[key] for key in ("max_breaths", "start_breaths", "coop_breaths"))
    else:
        settings["coop_breaths"] = min(settings["coop_breaths"], settings["start_breaths"])
    few = st.lists(st.sampled_from(WORDS), min_size=2, max_size=6, unique=True)
    words = draw(st.one_of(st.just(WORDS), few, few, st.just([])))
    sizes, card_seed = draw(st.sampled_from(SIZES)), draw(st.integers(0, 2**32))
    return RuleSet(draw(st.integers(2, 6)), settings, tuple(words), sizes, card_seed)
