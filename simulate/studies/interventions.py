"""One item's effect: the same games are played with it and without it, for one seat at a time."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.ratios import Pair
from simulate.api.planning import configured
from simulate.api.setups import Setup
from simulate.engine.match import Plan
from simulate.engine.treatments import UNTREATED
from simulate.errors import InputError, unknown
from simulate.games.items import Item
from simulate.rules.kinds import spelling
from simulate.store.chunks import Values
from simulate.studies.lab import Lab

MOST_SHARED_GAMES = 2_000_000


def items_of(plan: Plan) -> list[Item]:
    """A name that two kinds share is told apart by its kind."""
    items = configured(plan).items()
    uses = Counter(item.name for item in items)
    return [replace(item, name=f"{spelling(item.kind)}.{item.name}") if uses[item.name] > 1 else item for item in items]


def matching(items: Sequence[Item], patterns: Iterable[str]) -> list[Item]:
    """By name, title or kind, with * as a wildcard. `blue` is every name that starts with `blue.` or `blue_`."""

    def fits(item: Item, word: str) -> bool:
        names = (item.name, spelling(item.title), spelling(item.kind), item.kind.split()[-1])
        return word in names or any(fnmatchcase(name, word) or f"{name}s" == word for name in names)

    found = set[str]()
    for given in patterns:
        for text in [given] if any(fits(item, spelling(given)) for item in items) else given.split(","):
            word = spelling(text)
            names = [item.name for item in items if fits(item, word)]
            names = names or [item.name for item in items if item.name.startswith((f"{word}.", f"{word}_"))]
            if not names:
                known = {name: None for item in items for name in (item.name, spelling(item.kind))}
                kinds = ", ".join(sorted({spelling(item.kind) for item in items}))
                raise InputError(f"{unknown('item', text.strip(), known)} The kinds in these rules are: {kinds}.")
            found.update(names)
    return [item for item in items if item.name in found]


class Trials:
    """Plays items' two arms. Many items share an arm, which is then played once."""

    def __init__(self, lab: Lab, setup: Setup) -> None:
        self.lab, self.setup = lab, setup
        self._plans: dict[Hashable, Plan] = {}
        self._shared: dict[Hashable, Values] = {}

    def context(self, item: Item, more: Mapping[str, Any] | None = None) -> tuple[Hashable, Plan]:
        """The plan with the item in play, and a key for it."""
        settings = {**item.settings, **(more or {})}
        key = repr(settings), item.drops_kits
        if key in self._plans:
            return key, self._plans[key]
        plan = self.setup.with_settings(settings).plan()
        if item.drops_kits:
            plan = replace(plan, contestants=[replace(entry, kit=None) for entry in plan.contestants])
        return key, plan if more else self._plans.setdefault(key, plan)

    def trial(self, item: Item, more: Mapping[str, Any] | None = None) -> "Trial":
        return Trial(self, item, *self.context(item, more))

    def wins(self, plan: Plan, games: range, shared_as: Hashable | None) -> Values:
        """Of the treated seat, game by game."""
        if (shared_as, games) in self._shared:
            return self._shared[shared_as, games]
        chunk = self.lab.play(self.lab.match(plan), games)
        wins: Values = chunk.by_seat(chunk.wins)[np.arange(len(games)), np.array(games) % chunk.players]
        if shared_as is not None and games.stop <= MOST_SHARED_GAMES:
            self._shared[shared_as, games] = wins
        return wins


class Trial:
    def __init__(self, trials: Trials, item: Item, context: Hashable, plan: Plan) -> None:
        self.trials, self.item, self.context, self.pair = trials, item, context, Pair()
        self.plans = [replace(plan, treatment=treatment) for treatment in (item.without_it, item.with_it)]
        self.telling: dict[bool, int] = {}  # a game that it turned into a win, and one into a loss

    def play(self, games: range) -> None:
        arms = []
        for plan in self.plans:
            is_common = plan.treatment is not None and (plan.treatment == UNTREATED or plan.treatment.given < 0)
            key = (self.context, plan.treatment) if is_common else None
            arms.append(self.trials.wins(plan, games, key))
        self.pair.add(*(np.stack([wins, np.ones(len(wins))]) for wins in arms))
        for helped, turned in ((True, arms[1] > arms[0]), (False, arms[1] < arms[0])):
            if turned.any():
                self.telling.setdefault(helped, games[int(turned.argmax())])

    def effect(self, confidence: float = CONFIDENCE) -> Estimate:
        return self.pair.difference(confidence, step=1.0)

    def half_width(self) -> float:
        return self.effect().half_width

    @property
    def changed_nothing(self) -> bool:
        return not self.telling
