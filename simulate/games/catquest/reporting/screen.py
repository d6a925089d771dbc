"""Cat Quest as a person at the table sees it."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from simulate.engine.meanings import CARDS, PLAYERS
from simulate.engine.primitives import members
from simulate.engine.rows import Event
from simulate.framework.reporting.narration import UNSEEN, counted, lasting
from simulate.framework.reporting.screen import CardScreen, facts, joined, spoken
from simulate.games.catquest.kernel.components import CATS, NO_CARD, NO_PLACE, PLACES_PER_CAT, RAINBOW, TEAM_SIZE
from simulate.games.catquest.kernel.drafting import TO_THE_SUPPLY
from simulate.games.catquest.kernel.state import Cat, View
from simulate.games.catquest.kernel.vocabulary import EventKind, Move, Position, Status
from simulate.games.catquest.reporting.story import cat_name


class CatQuestScreen(CardScreen):
    card_kinds = (CARDS, "items")
    questions: ClassVar = {
        "pick_move": "Which move do you make?",
        "pick_attack": "Which cat attacks, and with what?",
        "pick_target": "Which cat does it hit?",
        "pick_support": "Which cat of your back row helps, and with what?",
        "pick_friend": "Which of your cats does it help?",
        "pick_swap": "Which two cats change places?",
        "pick_item": "Which item?",
        "pick_bearer": "Which cat gets {0:card}?",
        "pick_replaced": "Which attack of {0:card} does the weapon or shield replace?",
        "pick_removal": "Which item do you take off?",
        "pick_eater": "Which cat eats?",
        "pick_level_up": "Which cat levels up?",
        "pick_affected": "Which cat does this card act on? {0:text}",
        "draft_cat": "Which cat starts {0:position}?",
        "bring_upgrade": "Bring this card, to level up to? {0:text}",
        "draft_item": "Which item do you bring?",
        "draft_bearer": "Which cat starts with {0:card}?",
        "pick_stake": "How many cards do you stake?",
        "pick_copied": "Which attack of {0:card} do you copy?",
    }
    fixed_options: ClassVar = {
        "pick_move": {
            Move.SUPPORT: "Help a friend, from the back row",
            Move.SWAP: "Let two cats change places",
            Move.EQUIP: "Put an item on",
            Move.UNEQUIP: "Take an item off",
            Move.USE_ITEM: "Use an item",
        },
        "pick_replaced": {NO_PLACE: "None: put it away"},
        "draft_item": {NO_CARD: "No more"},
        "draft_bearer": {TO_THE_SUPPLY: "None: keep it in hand"},
    }

    def namers(self) -> dict[str, Callable[[int], object]]:
        return super().namers() | {"position": lambda position: spoken(Position(position))}

    def text(self, card: int) -> str:
        """With the attacks that it brings."""
        table, row = self.rows.get(card, ("", None))
        if row is None or table == "attacks":
            return super().text(card)
        ids, does = row.values.get("attacks") or [row.values.get("attack")], self.sentences.get(table, {}).get(row.id)
        attacks = (self.text(self.rules.collection.numbers["attacks", each]) for each in ids if each)
        own = f"{row['name']} (with {row['hp']} HP and {row['energy']} energy)." if table == "cats" else ""
        return " ".join(filter(None, [*([own, does] if own else [super().text(card)]), *attacks]))

    def called(self, cat: Cat) -> str:
        return cat_name(self.name(cat.card), cat.number)

    def state(self, view: View, cat: Cat) -> str:
        effects = [spoken(Status(status)) for status in members(cat.statuses)]
        effects += [f"{self.name(each.card)}{lasting(each.turns)}" for each in cat.modifiers]
        effects += self.lingering(view.table, view.rules.parts, cat.number)
        return f"{self.called(cat)}: " + facts(
            spoken(Position(cat.position)),
            f"{cat.hp} of {cat.max_hp} HP" if cat.hp else "dead",
            cat.hp and f"{cat.energy} energy",
            any(cat.shown) and f"has {joined(map(self.name, cat.shown))}",
            cat.blocks and f"blocks {counted(cat.blocks, 'hit')}",
            effects and f"under {joined(effects)}",
        )

    def attack(self, view: View, card: int) -> str:
        is_fallback = card == view.rules.fallback
        return f"the fallback attack (damage {view.rules.cards[card].damage})." if is_fallback else self.text(card)

    def table(self, view: View) -> Iterator[str]:
        for seat, line in enumerate(view.table.lines if view.table.living else ()):
            yield f"{self.seats[seat]} has {view.table.kills[seat]} of {counted(view.rules.kills_to_win, 'kill')}."
            yield from (f"  {self.state(view, view.table.cats[number])}." for number in line)

    def own(self, view: View) -> Iterator[str]:
        who, hand, families = self.seats[view.seat], view.hand, view.rules.families
        if not view.table.living:
            team = (self.name(families[member.family].cards[1]) for member in hand.team.members)
            yield f"{who}, team so far: {joined(team, 'nobody')}."
            return
        cats = [view.table.cats[TEAM_SIZE * view.seat + slot] for slot in range(TEAM_SIZE)]
        levels = (
            families[view.rules.cards[cat.card].family].cards[level]
            for cat in cats
            for level in members(hand.gear[cat.slot].upgrades)
        )
        yield f"{who}, in hand: {joined(map(self.name, [*hand.supply, *levels]))}."
        for cat in cats:
            if unseen := [item for item in hand.gear[cat.slot].items if item and item not in cat.shown]:
                yield f"{self.called(cat)} has, face down: {joined(map(self.name, unseen))}."

    def as_seen(self, event: Event, view: View) -> Event | None:
        """An item is secret until it is used, unless it is evident."""
        if event.seat == view.seat:
            return event
        if event.kind in (EventKind.EQUIP, EventKind.UNEQUIP, EventKind.DESTROY, EventKind.REPLACES):
            if view.rules.cards[event.second].is_evident:
                return event
            return None if event.kind == EventKind.REPLACES else event._replace(second=UNSEEN)
        return None if event.kind == EventKind.BRINGS else event

    def option(self, view: View, name: str, option: int) -> str:
        cards, families, (slot, place) = view.rules.cards, view.rules.families, divmod(option, PLACES_PER_CAT)
        match name:
            case "pick_attack" | "pick_support":
                cat, attack = view.cat_of(option), self.attack(view, view.hand.gear[slot].attacks[place])
                return f"{self.called(cat)}, with {cat.energy} energy, uses {attack}"
            case "pick_swap":
                return f"{self.called(view.cat_of(option))} and {self.called(view.cat_of(place * PLACES_PER_CAT))}"
            case "pick_removal":
                return f"{self.name(view.hand.gear[slot].items[place])}, from {self.called(view.cat_of(option))}"
            case "pick_replaced" | "pick_copied":
                return self.attack(view, cards[view.subject].attacks[option])
            case "pick_level_up":
                cat = view.table.cats[option % CATS]
                level = RAINBOW if option >= CATS else cards[cat.card].level + 1
                return f"{self.called(cat)}, to {self.text(families[cards[cat.card].family].cards[level])}"
            case "draft_cat":
                return self.text(families[option].cards[1])
            case "draft_bearer":
                return self.name(families[view.hand.team.members[option].family].cards[1])
        is_cat = self.decisions[view.decision].options_are == PLAYERS
        return self.state(view, view.table.cats[option]) if is_cat else super().option(view, name, option)
