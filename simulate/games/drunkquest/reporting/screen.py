"""DrunkQuest as a person at the table sees it."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from simulate.engine.meanings import CARDS
from simulate.engine.rows import Event
from simulate.engine.state import NOBODY
from simulate.framework.reporting.narration import UNSEEN, counted
from simulate.framework.reporting.screen import CardScreen, facts, joined
from simulate.games.drunkquest.kernel.components import NO_CARD, UNLIMITED, USE_HERO
from simulate.games.drunkquest.kernel.state import View
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Kind, Window

WINDOWS = {
    Window.AFTER_REVEAL: "now that the monster is revealed",
    Window.AFTER_SLOT: "before the Circle goes on",
    Window.AFTER_CLOSE: "before the fight",
    Window.AFTER_REWARDS: "before the turn ends",
    Window.DRAWN: "from those just drawn",
    Window.OVER_LIMIT: "before you discard down to the limit",
}
# The events that name cards in a hand: the details that do, and the one that names a second seat which sees them.
PRIVATE = {
    EventKind.DRAW: (("first",), ""),
    EventKind.RECEIVE: (("first",), ""),
    EventKind.STEAL: (("first",), "second"),
    EventKind.GIVE: (("first",), "second"),
    EventKind.NO_TRADE: (("first",), "second"),
    EventKind.TRADE: (("first", "second"), "third"),
}
OPTIONAL_CARDS = ("play_now", "activate", "reply", "offer_trade", "answer_trade")


class DrunkQuestScreen(CardScreen):
    card_kinds = (CARDS, "treasures", "plays")
    questions: ClassVar = {
        "use_slot": "It is your turn in the Circle. What do you play?",
        "play_now": "Play an Instant or a Permanent {view.table.window:window}?",
        "activate": "Activate one of your cards {view.table.window:window}?",
        "reply": "Answer this card? {0:text}",
        "pick_player": "At whom do you aim {0:card}?",
        "move_monster": "To whom does the monster go?",
        "use_benefit": "Use this card? {0:text}",
        "pay_for_benefit": "Pay to use this card? {0:text}",
        "pick_permanent": "Which Permanent does {0:seat} lose?",
        "discard": "Which card do you give up?",
        "reroll_die": "You rolled {view.table.last_roll} {0:roll}. Roll again?",
        "request_help": "How many of the {view.fight.drinks:#drink} do you ask a helper to take?",
        "offer_share": "You are asked to take {view.fight.request:#drink}. How many do you offer to take?",
        "name_fee": "How many Treasures do you charge for taking {view.me.share:#drink}?",
        "accept_help": "Whose offer do you accept?",
        "fight": "Do you fight, for {view.fight.drinks:#drink}, or run?",
        "fight_boss": "Do you fight the Boss, for {view.fight.drinks:#drink}, or lose a level?",
        "offer_trade": "Offer a card in a trade?",
        "pick_partner": "To whom do you offer {0:card}?",
        "answer_trade": "What do you give for this card? {0:text}",
        "close_trade": "Take this card in return? {0:text}",
    }
    fixed_options: ClassVar = {
        **{name: {NO_CARD: "No"} for name in OPTIONAL_CARDS},
        "use_slot": {NO_CARD: "Pass, and draw"},
        "fight": {0: "Run", 1: "Fight"},
        "fight_boss": {0: "Lose a level", 1: "Fight"},
    }

    def namers(self) -> dict[str, Callable[[int], object]]:
        return super().namers() | {
            "window": lambda window: WINDOWS[Window(window)],
            "roll": lambda kind: "to run" if kind == Kind.RUN else "for your Hero",
        }

    def table(self, view: View) -> Iterator[str]:
        fight = view.fight
        for player in view.table.players:
            effects = self.lingering(view.table, view.rules.parts, player.index)
            state = facts(
                f"level {player.level}" if player.is_in else "out",
                counted(player.drinks, "drink"),
                f"{counted(player.hand_size, 'card')} in hand",
                f"has {joined(map(self.name, [player.hero, *player.laid]))}",
                effects and f"under {joined(effects)}",
            )
            yield f"{self.seats[player.index]}: {state}."
        if fight.monsters and fight.holder != NOBODY:
            totals = [
                counted(fight.drinks, "drink"),
                counted(fight.treasures, "Treasure"),
                counted(fight.levels, "level"),
            ]
            yield f"The monster is before {self.seats[fight.holder]}: {joined(totals)}{', locked' * fight.is_locked}."
            yield from (f"In the fight: {self.text(card)}" for card in fight.monsters)

    def own(self, view: View) -> Iterator[str]:
        who, hand = self.seats[view.seat], view.hand
        yield f"{who}, in hand: {joined(self.name(card) for card in hand.cards for _ in range(hand.counts[card]))}."
        if hand.capacity < UNLIMITED:
            yield f"{who} can take {counted(hand.capacity, 'drink')}."

    def as_seen(self, event: Event, view: View) -> Event | None:
        cards, partner = PRIVATE[EventKind(event.kind)] if event.kind in PRIVATE else ((), "")
        is_seen = view.seat in (event.seat, partner and getattr(event, partner))
        return event if is_seen else event._replace(**dict.fromkeys(cards, UNSEEN))  # type: ignore[arg-type]

    def option(self, view: View, name: str, option: int) -> str:
        if name == "use_slot" and option == USE_HERO:
            return f"Your Hero, {self.text(view.me.hero)}"
        if name == "accept_help":
            offer = view.table.players[option]
            terms = f"takes {counted(offer.share, 'drink')} for {counted(offer.fee, 'Treasure')}"
            return "nobody's" if option == view.seat else f"{self.seats[option]}, who {terms}"
        return super().option(view, name, option)
