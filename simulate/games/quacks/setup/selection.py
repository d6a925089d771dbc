"""Which books, cards, witches, patients and chips a rule set can bring to the table."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from simulate.errors import InputError
from simulate.games.quacks.effects.catalogue import BUILT_IN, PLAIN_CARD, Behaviour
from simulate.games.quacks.effects.reward_text import parse_reward
from simulate.games.quacks.kernel.chips import COLOURED, Chip, Colour, colour_name
from simulate.games.quacks.kernel.components import MOST_BOOKS, MOST_EFFECTS
from simulate.games.quacks.kernel.vocabulary import Metal, Moment
from simulate.games.quacks.setup.settings import FOLLOW_SET, RANDOM, books_of
from simulate.games.quacks.setup.validation import chip_counts
from simulate.rules.settings import Settings

ADDED_RULES = ("overflow_bowl", "essence", "pennies")
BOX_OF_LABEL = dict.fromkeys("56", "herb_witch") | dict.fromkeys("abcd", "alchemist")


def box_of(book: Behaviour) -> str | None:
    return BOX_OF_LABEL.get(book.label) if book.name in BUILT_IN else None


class Selection:
    def __init__(self, behaviours: Mapping[str, Behaviour], settings: Settings) -> None:
        self.behaviours, self.settings = behaviours, settings
        self.books = {colour: self.books_for(colour) for colour in COLOURED}
        self.cards = [self.timed(card) for card in self.of_kind("card") if self.is_in_the_deck(card)]
        self.witches = {metal: self.witches_for(metal) for metal in Metal if settings["parts.pennies"]}
        self.guests = self.guest_witches()
        self.patients = self.patients_on_call() if settings["parts.essence"] else []
        self.supply = self.chips_in_the_boxes()
        groups = [*self.books.values(), self.cards, *self.witches.values(), self.guests, self.patients]
        groups.append([behaviours[name] for name in ADDED_RULES if settings[f"parts.{name}"]])
        # An effect's number in the kernel is its place here, from 1.
        self.effects = list({behaviour.name: behaviour for group in groups for behaviour in group}.values())
        self.numbers = {behaviour.name: number for number, behaviour in enumerate(self.effects, 1)}
        if len(self.effects) >= MOST_EFFECTS or max(map(len, self.books.values())) > MOST_BOOKS:
            raise InputError(f"at most {MOST_EFFECTS - 1} effects can be in play, and {MOST_BOOKS} books of one colour")

    def of_kind(self, kind: str) -> list[Behaviour]:
        return [behaviour for behaviour in self.behaviours.values() if behaviour.kind == kind]

    def books_for(self, colour: Colour) -> list[Behaviour]:
        """A book can be named whatever its box; `random` draws from the boxes in play, if they have any."""
        chosen, books = self.settings.get(f"books.{colour_name(colour)}", RANDOM), books_of(self.behaviours, colour)
        chosen = self.settings["book_set"] if chosen == FOLLOW_SET else chosen
        if chosen != RANDOM:
            return [book for book in books if book.label == str(chosen)]
        return self.boxed_books(colour)

    def boxed_books(self, colour: Colour) -> list[Behaviour]:
        books = books_of(self.behaviours, colour)
        return [book for book in books if self.settings.get(f"parts.{box_of(book)}_chips", True)] or books

    def is_in_the_deck(self, card: Behaviour) -> bool:
        has_parts = all(self.settings[f"parts.{part}"] for part in self.settings[f"{card.row}.needs"])
        return bool(has_parts and self.settings["fortune_cards"] and self.settings[f"{card.row}.copies"])

    def timed(self, card: Behaviour) -> Behaviour:
        """A card that only offers rewards waits for the rats to be counted if any of them uses rat tails (OP7)."""
        rewards = map(parse_reward, self.settings.get(f"{card.row}.rewards", ()))
        is_plain = card.triggers == BUILT_IN[PLAIN_CARD].triggers
        if is_plain and any(reward.rats < 0 or reward.points_per_rat for reward in rewards):
            return replace(card, triggers=[replace(trigger, moment=Moment.RATS) for trigger in card.triggers])
        return card

    def allowed_witches(self) -> list[Behaviour]:
        return [witch for witch in self.of_kind("witch") if witch.name not in self.settings["banned_witches"]]

    def witches_for(self, metal: Metal) -> list[Behaviour]:
        key = f"{metal.name.lower()}_witch"
        found = [w for w in self.allowed_witches() if w.metal == metal and self.settings[key] in (RANDOM, w.name)]
        if not found:
            raise self.settings.refuse(
                ["banned_witches", key], f"the bans leave no {metal.name.lower()} witch to play with"
            )
        return found

    def guest_witches(self) -> list[Behaviour]:
        """None if the bans leave only the three at the table."""
        is_invited = self.settings["parts.pennies"] and any(card.name == "visit_from_a_witch" for card in self.cards)
        return self.allowed_witches() if is_invited and len(self.allowed_witches()) > len(Metal) else []

    def patients_on_call(self) -> list[Behaviour]:
        fixed, banned = set(self.settings["fixed_patients"]), set(self.settings["banned_patients"])
        allowed = [patient for patient in self.of_kind("patient") if patient.name not in banned]
        if fixed & banned or not allowed:
            cause = f"{min(fixed & banned)} is both fixed and banned" if fixed & banned else "every patient is banned"
            raise self.settings.refuse(["banned_patients", "fixed_patients"], cause)
        if len(fixed) > (offered := self.settings["patients_on_offer"]):
            cause = f"{len(fixed)} patients are fixed, but patients_on_offer is {offered}"
            raise self.settings.refuse(["fixed_patients", "patients_on_offer"], cause)
        return [patient for patient in allowed if patient.name in fixed or len(fixed) < offered]

    def chips_in_the_boxes(self) -> dict[int, int]:
        """Locoweed comes with a locoweed book, from the book's own box too; without one there is none."""
        settings, books = self.settings, self.books[Colour.LOCOWEED]
        supply = Counter(chip_counts(settings, "supply"))
        if settings["parts.herb_witch_chips"]:
            supply.update(chip_counts(settings, "herb_witch_supply"))
        if settings["parts.orange_6"]:
            supply[Chip.ORANGE_6] = settings["herb_witch_supply.orange_6"]
        del supply[Chip.LOCOWEED]
        boxes = {box for box in BOX_OF_LABEL.values() if settings[f"parts.{box}_chips"]} | {
            box_of(book) for book in books
        }
        if books:
            supply[Chip.LOCOWEED] = sum(settings[f"{box}_supply.locoweed"] for box in boxes - {None} or ["herb_witch"])
        return dict(supply)
