"""Other tables, variants, rulings and edits, for a bot that must play under more than one set of rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.card_rules import CardRules
from simulate.framework.definition import ConfiguredRules
from simulate.framework.things import UNPLAYED
from simulate.planning.plans import configured
from simulate.planning.setups import Setup
from simulate.rules.effect_clauses import Effects

RULE_SETS = 24
EDITED, MOST_EDITS = 0.15, 24  # the share of the numbers that one rule set changes
LARGEST_EDIT = 0.5  # of a number, either way
FLIPPED = 0.15  # the share of the open points
FEW_AT_ONCE = 3
UNEDITED = ("copies", "level", "deck")  # other rows depend on these


def nudged(number: Any, luck: np.random.Generator) -> Any:
    change = luck.choice((-1, 1)) * luck.uniform(0, LARGEST_EDIT) * abs(number)
    return (
        round(number + change, 2)
        if isinstance(number, float)
        else int(number + np.copysign(np.ceil(abs(change)), change))
    )


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and value != 0


def edit_of(value: Any, luck: np.random.Generator) -> Any:
    """None if it has no number."""
    if isinstance(value, Effects) and (places := [n for n, each in enumerate(value.clauses) if is_number(each.amount)]):
        clauses, place = list(value.clauses), luck.choice(places)
        clauses[place] = replace(clauses[place], amount=nudged(clauses[place].amount, luck))
        return str(replace(value, clauses=tuple(clauses)))
    if isinstance(value, list) and 0 < len(value) <= FEW_AT_ONCE and all(map(is_number, value)):
        return [nudged(each, luck) for each in value]
    return nudged(value, luck) if is_number(value) else None


def random_edits(rules: ConfiguredRules, luck: np.random.Generator) -> dict[str, Any]:
    values = {key: value for key, value in rules.settings.items() if not key.startswith("max_")}
    for table, rows in rules.cards.items() if isinstance(rules, CardRules) else ():
        cells = ((row, column) for row in rows for column in row.values if column not in (*UNPLAYED, *UNEDITED))
        values |= {f"{table}.{row.id}.{column}": row[column] for row, column in cells}
    edits = [(key, edit) for key, value in values.items() if (edit := edit_of(value, luck)) is not None]
    count = min(round(EDITED * len(edits)) + 1, MOST_EDITS)
    return dict(edits[place] for place in luck.permutation(len(edits))[:count])


def with_valid(setup: Setup, changes: list[dict[str, Any]]) -> Setup:
    """With as many of them as the rules accept."""
    with suppress(InputError):
        changed = setup.with_settings({key: value for each in changes for key, value in each.items()})
        changed.plan()
        return changed
    half = len(changes) // 2
    return with_valid(with_valid(setup, changes[:half]), changes[half:]) if half else setup


def other_rules(setup: Setup, plan: Plan) -> Iterator[Plan]:
    """The first few are the variants as they are. Each of the rest brings in some of what a study would."""
    luck, rules = np.random.default_rng(plan.seed), configured(plan)
    variants = [rules.settings["variant"], *(name for name in rules.variants() if name != rules.settings["variant"])]
    for number, variant in enumerate(islice(cycle(variants), 1, RULE_SETS + len(variants)), 1):
        changed = with_valid(setup, [{"variant": variant}])
        if number >= len(variants):
            rules = changed.rules()
            sizes, studied = (
                rules.player_counts,
                list({repr(item.settings): item.settings for item in rules.items()}.values()),
            )
            changes = [{"players": sizes[number % len(sizes)]}]
            changes += [dict(studied[place]) for place in luck.permutation(len(studied))[: len(studied) // 4 + 1]]
            changes += [{each.key: each.value} for each in rules.rulings() if luck.random() < FLIPPED]
            changes += [{key: value} for key, value in random_edits(rules, luck).items()]
            changed = with_valid(changed, changes)
        yield changed.plan()
