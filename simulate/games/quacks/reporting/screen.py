"""Quacks as a person at the table sees it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from simulate.engine.primitives import members
from simulate.engine.rows import Event
from simulate.framework.reporting.narration import counted
from simulate.framework.reporting.screen import Screen, facts, joined, spoken
from simulate.games.quacks.kernel.chips import Chip, chip_name, colour_of
from simulate.games.quacks.kernel.components import NO_PATIENT, Reward
from simulate.games.quacks.kernel.state import Seat, Shown, View
from simulate.games.quacks.kernel.vocabulary import Ask, Metal, Patient, Phase, Spend, Waiting

GAINS = {
    "points": ("point", "points"),
    "rubies": ("ruby", "rubies"),
    "droplets": ("droplet move", "droplet moves"),
    "rolls": ("roll of the die", "rolls of the die"),
    "rats": ("rat space", "rat spaces"),
    "points_per_rat": ("point for each rat tail", "points for each rat tail"),
    "pennies": ("witch penny", "witch pennies"),
    "refills": ("refill of the flask", "refills of the flask"),
    "essence": ("essence", "essence"),
    "coins": ("coin", "coins"),
    "draws": ("safe draw", "safe draws"),
    "picks": ("chip to look at", "chips to look at"),
}
AMOUNT = re.compile(r"`(\w+)`( (?:more )?\w+)?")  # in an effect's docstring, with the noun after it
COUNTED = ("chips", "more chips", "more coins", "rolls", "rubies", "times")
UNITS = {"times": ("time", "times"), **{key: GAINS[key] for key in ("points", "rubies", "essence", "coins")}}
ASIDE = {
    "waiting": "waiting",
    "bowl": "in the overflow bowl",
    "held": "held",
    "hand": "in hand",
    "spread": "laid out",
    "openers": "kept to open the pot",
}


def tallied(chips: Iterable[int]) -> str:
    counts = sorted(Counter(chips).items())
    return joined(chip_name(chip) + f" \u00d7{count}" * (count > 1) for chip, count in counts)


def reward_text(reward: Reward) -> str:
    amounts = ((getattr(reward, field), names) for field, names in GAINS.items())
    parts = [f"{'get' if n > 0 else 'pay'} {counted(abs(n), *names)}" for n, names in amounts if n]
    if reward.spaces:
        parts.append(
            f"the chip moves {counted(abs(reward.spaces), 'space')} {'further' if reward.spaces > 0 else 'less'}"
        )
    parts += [f"give up {chip_name(chip)}" for chip in reward.gives_up]
    parts += [f"get {' or '.join(map(chip_name, members(chips)))}" for chips in reward.chips]
    parts += [f"trade a 1-chip of the pot for a {reward.swap}-chip"] * bool(reward.swap)
    parts += [f"the whites count {reward.room} less"] * bool(reward.room)
    return joined([*parts, reward.spares and "take no penalty for the explosion"])


def holdings(seat: Seat | Shown) -> str:
    pennies = seat.pennies and f"witch pennies: {joined(spoken(Metal(metal)) for metal in members(seat.pennies))}"
    patient = seat.patient != NO_PATIENT and f"treating {spoken(Patient(seat.patient))}, with {seat.essence} essence"
    rubies, flask = counted(seat.rubies, "ruby", "rubies"), f"flask {'full' if seat.flask else 'empty'}"
    return facts(counted(seat.score, "point"), rubies, f"droplet on {seat.droplet}", flask, pennies, patient)


class QuacksScreen(Screen):
    questions: ClassVar = {
        "keep_drawing": "Draw another chip?",
        "use_flask": "Send {0:chip} back to the bag with your flask?",
        "use_effect": "Use the effect of {0:chip}?",
        "place_chip": "Which chip goes into your pot, with its effect?",
        "place_extra_chip": "Which chip goes into your pot, with no effect and no risk?",
        "return_white": "Send {0:chip} back to the bag for free?",
        "brew_again": "Bag everything and brew afresh?",
        "waiting_red": "What becomes of the waiting {0:chip}?",
        "recall_red": "Put {0:chip}, kept from an earlier round, back in your bag?",
        "take_points": "Your pot exploded. Do you take its points or its coins?",
        "buy": "What do you buy? You have {view.me.coins:#coin}.",
        "spend_rubies": "What do you buy with rubies? You have {view.me.rubies}.",
        "use_tube": "Which droplet do you move?",
        "gain_chip": "Which chip do you take?",
        "pick_offer": "What do you take{view.table.cause:from}?",
        "keep_chip": "Which chip do you keep, to open your next pot?",
        "return_chip": "Which chip goes from your pot back to your bag?",
        "call_witch": "Call this witch?",
        "pick_penny": "Which witch penny?",
        "pick_gift": "What does your left neighbour get{view.table.cause:from}?",
        "pick_patient": "Which patient do you treat?",
        "pick_essence": "On which space of the essence track do you settle?",
    }
    fixed_options: ClassVar = {
        "keep_drawing": {0: "Stop", 1: "Draw"},
        "take_points": {0: "The coins", 1: "The points"},
        "use_tube": {0: "The pot's", 1: "The test tubes'"},
        "return_chip": {0: "None"},
        "waiting_red": {Waiting.KEEP: "Let it wait", Waiting.BAG: "Bag it", Waiting.PLACE: "Place it"},
    }

    def namers(self) -> dict[str, Callable[[int], object]]:
        return {"chip": chip_name, "from": lambda cause: f" from {self.rules.titles()[cause]}" if cause else ""}

    def text(self, effect: int) -> str:
        """Of a book, card, witch or patient, with today's amounts in place of their names."""
        behaviour, settings = self.rules.chosen.effects[effect - 1], self.rules.settings

        def amount(found: re.Match[str]) -> str:
            name, following = found[1], found[2] or ""
            value = settings.get(f"{behaviour.row}.{name}", settings.get(name, name))
            if isinstance(value, list):
                return f"{name} ({'; '.join(map(str, value))}){following}"
            if following.strip() in COUNTED:
                return f"{value}{following.replace('rubies', 'ruby').removesuffix('s') if value == 1 else following}"
            return (counted(value, *UNITS[name]) if name in UNITS else str(value)) + following

        text = f"{self.rules.titles()[effect]}. {AMOUNT.sub(amount, behaviour.about)}"
        if behaviour.kind == "patient":
            track, start = (settings[f"{behaviour.row}.{key}"] for key in ("essence", "starts_with"))
            return f"{text} It starts with {start}. From space 1 on, its essence track pays: {'; '.join(track)}."
        return text

    def texts(self) -> dict[str, str]:
        return {title: self.text(effect) for effect, title in enumerate(self.rules.titles()) if effect}

    def table(self, view: View) -> Iterator[str]:
        table, titles = view.table, self.rules.titles()
        yield f"Round {table.round} of {view.rules.rounds}. Books: {joined(titles[book] for book in table.books)}."
        if any(table.witches):
            yield f"Witches: {joined(titles[witch] for witch in table.witches)}."
        if table.card and table.phase != Phase.EVALUATION:
            yield f"Fortune card: {self.text(table.card)}"

    def rivals(self, view: View) -> Iterator[str]:
        for seat, rival in enumerate(view.table.players):
            state = "exploded" if rival.exploded else "still drawing" if rival.brewing else "stopped"
            pot = f"pot on space {rival.position}, whites {rival.white_total}, {state}"
            if seat != view.seat and view.table.round and view.table.phase != Phase.CARD:
                yield f"{self.seats[seat]}: {facts(holdings(rival), pot)}."

    def own(self, view: View) -> Iterator[str]:
        me, who, pot = view.me, self.seats[view.seat], view.me.pot
        yield f"{who}: {facts(holdings(me), view.rules.test_tubes and f'test tube {me.tube}')}."
        if pot.chips:
            space = view.rules.track[pot.scoring_space]
            pays = joined([counted(space.coins, "coin"), counted(space.points, "point"), space.ruby and "a ruby"])
            whites = f"whites {pot.white_total} of {pot.limit}{', exploded' * pot.exploded}"
            yield f"{who}, pot: {joined(map(chip_name, pot.chips))}; {whites}; its scoring space pays {pays}."
        yield f"{who}, bag: {tallied(me.bag)}."
        yield from (f"{who}, {words}: {tallied(getattr(me, key))}." for key, words in ASIDE.items() if getattr(me, key))

    def is_held_back(self, event: Event, view: View) -> bool:
        """Rivals' pots are seen between draws (OP20)."""
        return event.seat != view.seat and view.table.phase == Phase.BREWING and view.decision != Ask.KEEP_DRAWING

    def question(self, view: View) -> str:
        about = view.table.witches[view.subject] if view.decision == Ask.CALL_WITCH else 0
        about = view.table.books[colour_of(view.subject)] if view.decision == Ask.USE_EFFECT else about
        return super().question(view) + (f" {self.text(about)}" if about else "")

    def option(self, view: View, name: str, option: int) -> str:
        if name in ("pick_offer", "pick_gift", "pick_essence"):
            return f"space {option}: " * (name == "pick_essence") + reward_text(view.me.offers[option])
        if name == "return_chip":
            return f"{chip_name(view.me.pot.chips[option - 1])}, on space {view.me.pot.spaces[option - 1]}"
        if name == "pick_patient":
            return self.text(view.rules.charts[option].effect)
        if name == "spend_rubies" and option != Spend.NOTHING:
            what, price = {
                Spend.FLASK: ("a refill of the flask", view.me.flask_price),
                Spend.DROPLET: ("a droplet move", view.me.droplet_price),
                Spend.POINT: ("a point", view.rules.rubies_per_point),
            }[Spend(option)]
            return f"{what}, for {price}"
        if self.decisions[view.decision].answers is Chip and option == Chip.NONE:
            return "nothing"
        if name in ("buy", "gain_chip") and (book := view.table.books[colour_of(option)]):
            is_first = option == min(chip for chip in view.options if colour_of(chip) == colour_of(option))
            cost = f", for {view.table.prices[option]}" * (name == "buy")
            return chip_name(option) + cost + f". {self.text(book)}" * is_first
        return super().option(view, name, option)
