"""Random settings and effect text for any game, made from its schema and vocabulary, so nothing is forgotten."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from hypothesis import strategies as st

from simulate.rules.cell_kinds import Decimal
from simulate.rules.effect_clauses import Clause
from simulate.rules.effect_statements import MOST_CONDITIONS
from simulate.rules.effect_terms import EXTREMES, HIT
from simulate.rules.effect_waits import END_OF_TURN, TIMING
from simulate.rules.kinds import OneOf, Switch
from simulate.testing.rows import write_table

DICE = ["d2", "d2", "d6", "2d4", "d6+1", "d3-1", "10*d6", "0.5*d4", "20d100"]
COMPARISONS = ["<", "<=", "==", "!=", ">=", ">"]
JOINTS = [[], [], [], ["and"], ["or"], ["else"], ["or", "or"], ["and", "or", "and"], ["else", "and", "else"]]
SHARED_OPTIONS = {"per", "less", "at_most", "at_least", "chooser", "duration", "until", *TIMING}
FORMS = {
    *SHARED_OPTIONS,
    *COMPARISONS,
    "and",
    "or",
    "else",
    "dice",
    "if",
    "unless",
    "flag",
    "label",
    "another's ending",
}
# Every random box has these.
LABELS = {
    "hero": "heroes_0",
    "realm": "realms_0",
    "monster": "monsters_0",
    "family": "family_0",
    "kind of space": "path",
}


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


def some_term(luck, language):
    name = luck.choice([name for name, quantity in language.quantities.items() if not quantity.labels])
    who = luck.choice([*HIT, *HIT, "self", "self", *EXTREMES, *language.subjects]) + "."
    if luck.random() < 0.15:
        return who * (luck.random() < 0.5) + luck.choice(["d6", "2d4", "3heads"])
    return who * language.quantities[name].is_of_one + name + luck.choice(["", "", "", "/3", "+1", "/2-1"])


def some_condition(luck, language):
    name, test = luck.choice(list(language.quantities)), luck.choice(["if", "if", "unless"])
    if kind := language.quantities[name].labels:
        who = luck.choice([*HIT, *language.subjects]) + "."
        return f"{test}={who * language.quantities[name].is_of_one}{name}{luck.choice(['==', '!='])}{LABELS[kind]}"
    right = some_term(luck, language) if luck.random() < 0.2 else luck.randint(0, 5)
    return f"{test}={some_term(luck, language)}" + f"{luck.choice(COMPARISONS)}{right}" * (luck.random() < 0.7)


def some_ending(luck, language):
    return END_OF_TURN if luck.random() < 0.2 else luck.choice(["", "self."]) + luck.choice(language.endings)


def some_timing(luck, cell, trigger, target):
    """The trigger to write for a statement whose words fit `trigger`, and the options that say when it acts."""
    language, form = cell.language, luck.random()
    if form < 0.25 and trigger in language.endings:
        who = luck.choice(["self", "self", target, luck.choice(list(language.players))])
        spans = ["", "", "times=1", "times=2", "duration=2", f"until={some_ending(luck, language)}"]
        return luck.choice(cell.triggers_here), f" whenever={who}.{trigger} {luck.choice(spans)}"
    if form < 0.45 and trigger in language.public_events:
        return trigger, f" whose={luck.choice(language.onlookers)}"
    return trigger, f" delay={luck.randint(1, 3)}" * (form > 0.88)


def some_clause(luck, cell, word, trigger, target, value, often):
    """Without its trigger. `often` is the chance of each way to be rolled, counted, conditional or lasting."""
    usage, language = cell.usages[word], cell.language
    options = [*usage.needs, *(name for name in cell.common_options if luck.random() < 0.15)]
    options += [name for name in usage.options if luck.random() < 0.4]
    values = {name: value(luck, cell.options[name]) for name in options}
    amount, more = value(luck, usage.amount) if usage.amount else None, []
    if usage.amount and luck.random() < 2 * often:
        sign, per = luck.choice(["", "", "-"]), f"per={some_term(luck, language)}"
        amount, more = luck.choice([(sign + luck.choice(DICE), []), (amount, [per]), (luck.choice(DICE), [per])])
        if luck.random() < 0.2:
            amount, more = f"{luck.randint(1, 5)}-{some_term(luck, language)}", []
        more += [f"at_most={luck.randint(1, 9)}"] * (luck.random() < 0.3)
        more += [f"at_least={luck.randint(1, 3)}"] * (luck.random() < 0.3)
        more += [f"less={some_term(luck, language)}"] * (per in more and luck.random() < 0.4)
    more += [some_condition(luck, language) for _ in range(MOST_CONDITIONS) if luck.random() < often]
    more += [f"duration={luck.choice([1, 2, 3, 99])}"] * ("duration" not in values and luck.random() < often)
    more += [f"until={some_ending(luck, language)}"] * (luck.random() < often)
    target = target if target in usage.targets and luck.random() < 0.6 else luck.choice(usage.targets)
    return " ".join([str(Clause(trigger, target, word, amount, values)).partition(": ")[2], *more])


def some_statement(luck, cell, words, value, is_plain):
    """It is empty if this cell has no use for the word that it starts with."""
    first = luck.choice(words)
    triggers = [trigger for trigger in cell.usages[first].triggers if trigger in cell.triggers_here]
    triggers += [] if is_plain else [each for each in cell.usages[first].triggers if each in cell.language.endings]
    if not triggers:
        return ""
    trigger, target = luck.choice(triggers), luck.choice(cell.usages[first].targets)
    trigger = "passive" if "passive" in triggers and luck.random() < 0.3 else trigger  # most tries at one are refused
    fitting = [word for word in words if trigger in cell.usages[word].triggers]
    written, timing = some_timing(luck, cell, trigger, target) if not is_plain or luck.random() < 0.2 else (trigger, "")
    text = f"{written}: {some_clause(luck, cell, first, trigger, target, value, 0 if is_plain else 0.2)}{timing}"
    for joint in [] if is_plain else luck.choice(JOINTS):
        text += f" {some_condition(luck, cell.language)}" * (joint == "else")
        text += f" {joint} {some_clause(luck, cell, luck.choice(fitting), trigger, target, value, 0.1)}"
    return text + " chooser=target" * (" or " in text and luck.random() < 0.4)


def is_valid(cell, text, faults):
    try:
        return not list(faults(cell.read(text)))
    except ValueError:
        return False


def some_effects(luck, cell, words, faults=lambda effects: (), value=some_value):
    """Text that this `EffectText` cell accepts, and in which the game finds no `faults`."""
    statements = []
    for _ in range(luck.choice([1, 1, 1, 2, 3, cell.most])):
        is_plain = luck.random() < 0.6
        for _ in range(10):
            text = some_statement(luck, cell, words, value, is_plain)
            if text and is_valid(cell, text, faults) and is_valid(cell, "; ".join([*statements, text]), faults):
                statements.append(text)
                break
    return "; ".join(statements)


def forms_in(clauses):
    """Which of `FORMS` these use."""
    found = {clause.joined for clause in clauses} | {name for clause in clauses for name in clause.options}
    found |= {"dice" for clause in clauses if clause.dice}
    found |= {"another's ending" for clause in clauses if "self." in clause.options.get("until", "")}
    for condition in (condition for clause in clauses for condition in clause.conditions):
        found |= {"unless" if condition.is_reversed else "if", condition.comparison or "flag"}
        found |= {"label"} if condition.right.label else set()
    return found & FORMS
