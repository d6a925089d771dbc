"""Random settings and effect text for any game, made from its schema and vocabulary, so nothing is forgotten."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from hypothesis import strategies as st

from simulate.rules.cell_kinds import Decimal
from simulate.rules.effect_clauses import Clause
from simulate.rules.kinds import OneOf, Switch
from simulate.testing.rows import write_table


def switches_of(schema):
    """A strategy for each setting that is a choice of words, or yes or no."""
    return {
        entry.key: st.sampled_from(entry.kind.choices) if isinstance(entry.kind, OneOf) else st.booleans()
        for entry in schema
        if isinstance(entry.kind, OneOf | Switch) and entry.key != "variant"
    }


def word_mixes(words):
    """A few words make cards that answer each other often, and all the widest mix. None means the stand-in cards."""
    few = st.lists(st.sampled_from(words), min_size=2, max_size=6, unique=True)
    return st.one_of(st.just(words), few, few, st.just([])).map(tuple)


@contextmanager
def table_files(tables):
    """What to pass as `rules`."""
    with tempfile.TemporaryDirectory() as folder:
        yield [write_table(Path(folder) / f"{name}.csv", rows) for name, rows in tables.items()]


def some_value(luck, kind, usual=(-6, 10)):
    """Mostly in the usual range, and now and then at a limit."""
    if isinstance(kind, OneOf):
        return luck.choice(kind.choices)
    if luck.random() < 0.15:
        return luck.choice([kind.low, kind.high])
    if isinstance(kind, Decimal):
        return round(luck.uniform(kind.low, min(kind.high, 2)), 2)
    return luck.randint(max(kind.low, usual[0]), min(kind.high, usual[1]))


def some_clause(luck, cell, word, value):
    usage = cell.usages[word]
    trigger = luck.choice(usage.triggers)
    options = [name for name in (*usage.options, *cell.common_options) if luck.random() < 0.15]
    amount = value(luck, usage.amount) if usage.amount else None
    values = {name: value(luck, cell.options[name]) for name in (*usage.needs, *options)}
    return str(Clause(trigger, luck.choice(usage.targets), word, amount, values))


def is_valid(cell, text, faults):
    try:
        return not list(faults(cell.read(text)))
    except ValueError:
        return False


def some_effects(luck, cell, words, faults=lambda effects: (), value=some_value):
    """Text that this `EffectText` cell accepts, and in which the game finds no `faults`."""
    clauses, wanted = [], luck.choice([1, 1, 1, 2, 3, cell.most])
    for _ in range(10 * wanted):
        clause = some_clause(luck, cell, luck.choice(words), value)
        if len(clauses) < wanted and is_valid(cell, "; ".join([*clauses, clause]), faults):
            clauses.append(clause)
    return "; ".join(clauses)
