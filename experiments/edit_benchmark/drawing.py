"""Random edits to one card. Each comes as a ladder of ever larger ones, of which the truth picks a rung."""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from simulate.framework.reporting.items import ACTION, MONSTER, Item
from simulate.planning.items import items_of
from simulate.planning.setups import Setup
from simulate.reviewing.fixes import NOT_A_STRENGTH
from simulate.rules.amounts import amounts_of, values_in, with_amount

Settings = dict[str, Any]

UP, DOWN = (1.3, 1.6, 2, 2.5, 3, 4, 6, 9), (0.8, 0.65, 0.5, 0.35, 0.2, 0)
CHANCES = (" roll_at_least=6", " roll_at_least=5", " roll_at_least=4", " roll_at_least=3", "")
EFFECTS, NOT_A_SIZE = ("effects", "abilities", "minus", "plus"), (*NOT_A_STRENGTH, "uses")


class Ladder(NamedTuple):
    item: Item
    rungs: list[Settings]
    partner: Item | None = None  # beside which it is strong
    bot: str = ""  # that was written to use it


class Cards:
    def __init__(self, game: str, luck: random.Random) -> None:
        plan = Setup(game, {}).plan()
        self.game, self.luck, self.values = game, luck, values_in(plan.rules.facts())
        self.items = [item for item in items_of(plan) if item.keys and item.kind != ACTION]
        self.held = [item for item in self.items if item.kind != MONSTER and not item.without_it.denied]

    def pick(self, wanted: Callable[[Item], bool]) -> Item:
        return self.luck.choice([item for item in self.items if wanted(item)])

    def cells(self, item: Item) -> Settings:
        own = {key: value for key, value in self.values.items() if item.owns(key)}
        return {key: value for key, value in own.items() if key.rpartition(".")[2] not in NOT_A_SIZE}

    def scaled(self, items: list[Item], factors: tuple[float, ...]) -> Ladder:
        item = self.luck.choice(items)
        numbers = [(k, v, p, a) for k, v in self.cells(item).items() for p, a in enumerate(amounts_of(v)) if a]
        if not numbers:
            return Ladder(item, [])
        key, value, place, now = self.luck.choice(numbers)
        amounts = dict.fromkeys(round(now * factor, 0 if isinstance(now, int) else 2) for factor in factors)
        return Ladder(item, [{key: with_amount(value, place, amount)} for amount in amounts if amount != now])

    def overpowered(self) -> Ladder:
        """Few of Antidote's own numbers decide a game, so there a card may gain steps instead."""
        if self.game == "antidote" and self.luck.random() < 0.5:
            item = self.pick(lambda item: str(self.values.get(f"{item.keys[0]}.effects")).startswith("play:"))
            return Ladder(item, self.added(item, (f"play: self steps {n}" for n in (10, 14, 18, 24, 32, 45))))
        return self.scaled(self.held, self.luck.choice((UP, UP, DOWN)))

    def harmless(self) -> Ladder:
        ladder = self.scaled(self.items, self.luck.choice((UP, DOWN)))
        return ladder._replace(rungs=ladder.rungs[:1])

    def dead(self) -> Ladder:
        """Its effects go, or else its damage and amounts."""
        item, settings = self.luck.choice(self.held), Settings()
        for key, value in self.cells(item).items():
            column = key.rpartition(".")[2]
            if column in EFFECTS and value:
                settings[key] = ""
            elif column == "damage" or (key.startswith("amounts.") and isinstance(value, int)):
                settings[key] = 0
            elif column == "rewards":
                settings[key] = ["nothing"] * len(value)
        return Ladder(item, [settings] if settings else [])

    def permanent(self) -> Item:
        return self.pick(lambda item: item.kind == "realm" or self.values.get(f"{item.keys[0]}.kind") == "permanent")

    def added(self, item: Item, effects: Iterator[str]) -> list[Settings]:
        key = f"{item.keys[0]}.effects"
        return [{key: f"{self.values[key]}; {effect}"} for effect in effects]

    def pair(self) -> Ladder:
        if self.game == "antidote":
            partner = self.pick(lambda item: item.name == "my_kingdom_for_a_boat")
            item = self.pick(lambda item: item != partner and self.values.get(f"{item.keys[0]}.uses") == 0)
            effects = (f"passive: self steps {steps} if=self.has_boat==1" for steps in (1, 2, 3, 4, 6))
        else:
            item = self.permanent()
            partner = self.pick(lambda each: each.kind in ("hero", "realm") and each.kind != item.kind)
            condition = f"if=self.{partner.kind}=={partner.name}"
            effects = (f"on_defeat: self level 1{chance} {condition}" for chance in CHANCES)
        return Ladder(item, self.added(item, effects), partner)

    def unknown_use(self) -> Ladder:
        if self.luck.random() < 0.6:
            item = self.permanent()
            effects = (f"on_run: self level {levels}{chance}" for levels in (2, 3) for chance in CHANCES[2:])
            return Ladder(item, self.added(item, effects), bot=f"coward.py:card={item.with_it.given}")
        item = self.pick(lambda item: item.kind == "hero")
        sides = {f"{item.keys[0]}.minus": -1, f"{item.keys[0]}.plus": 1}
        rungs = [{key: f"play: monster add_levels {sign * n}" for key, sign in sides.items()} for n in (3, 4, 5, 6)]
        return Ladder(item, rungs, bot="gambler.py")
