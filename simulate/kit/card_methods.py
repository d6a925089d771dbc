"""Declaring a game's sheets, zones and effects."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from simulate.engine.records import Record
from simulate.engine.state import NOBODY
from simulate.errors import InputError, unknown
from simulate.framework.kernel.cards import TURN_END
from simulate.kit.declared import Declared, Sheet, ZoneRules, checked_name, new_name
from simulate.kit.kernel.components import (
    EVERYBODY,
    MOST_MODIFIERS,
    MOST_RESOURCES,
    MOST_SHEETS,
    MOST_WORDS,
    MOST_ZONES,
    NO_ZONE,
)
from simulate.kit.kernel.fields import Effects, Empty
from simulate.kit.sheets import columns_of
from simulate.kit.vocabulary import Vocabulary
from simulate.rules.cell_kinds import Identifier

F = TypeVar("F", bound=Callable[..., Any])


class CardMethods(Declared):
    def __init__(self) -> None:
        super().__init__()
        self.vocabulary = Vocabulary()

    def sheet(
        self,
        name: str,
        card: type[Record],
        /,
        *,
        columns: Iterable[str] | None = None,
        trigger: int | None = None,
        handed_to: tuple[int, ...] | None = None,
    ) -> int:
        """A table of cards beside the game's file. Each field of `card`, or each of `columns`, is a column."""
        self.require_open()
        new_name(name, "sheet", [sheet.name for sheet in self.sheets], MOST_SHEETS)
        known = columns_of(card)
        if self.card_record not in (Empty, card):
            raise InputError("all sheets share one record; give each its own part of it with columns=[...]")
        own = tuple(known if columns is None else columns)
        for column in (column for column in own if column not in known):
            raise InputError(unknown("field", column, known))
        if sum(card._hints_[column] == Effects for column in own) > 1:
            raise InputError("a sheet has one column of effects; each effect in it names its trigger")
        if not (handed_to is None or isinstance(handed_to, tuple)):
            raise InputError("handed_to takes what game.zones(...) returned")
        self.card_record, home = card, Path(sys._getframe(1).f_code.co_filename)
        self.sheets.append(Sheet(name, own, home, trigger, handed_to[0] if handed_to else None))
        return len(self.sheets) - 1

    def card(self, name: str) -> int:
        """The number of a card that the code must know, by its id. It stays the same when the sheet is edited."""
        try:
            word = Identifier().read(name)
        except ValueError as error:
            raise InputError(str(error)) from None
        if word not in self.named_cards:
            if "kernel" in vars(self):
                raise InputError(f'name "{name}" above the first bot, or give the bot a kit.CardParam("{word}")')
            self.named_cards.append(word)
        return self.named_cards.index(word) + 1

    def cards(self, *names: str) -> tuple[int, ...]:
        return tuple(map(self.card, names))

    def zone(self, name: str, *, seen_by: Literal["all", "nobody"], refilled_from: int | None = None) -> int:
        """A place for cards that the table shares. `refilled_from` is shuffled into it when it runs out."""
        sights = {"all": EVERYBODY, "nobody": 0}
        return self.add_zone(name, NOBODY, sights, seen_by, refilled_from)

    def zones(
        self,
        name: str,
        *,
        seen_by: Literal["all", "owner", "others", "nobody"],
        refilled_from: tuple[int, ...] | None = None,
    ) -> tuple[int, ...]:
        """One for each seat."""
        if not (refilled_from is None or isinstance(refilled_from, tuple)):
            raise InputError("refilled_from takes what game.zones(...) returned")
        found = []
        for seat in range(self.player_counts[-1]):
            sights = {"all": EVERYBODY, "owner": 1 << seat, "others": EVERYBODY ^ 1 << seat, "nobody": 0}
            found.append(self.add_zone(name, seat, sights, seen_by, refilled_from[seat] if refilled_from else None))
        return tuple(found)

    def add_zone(self, name: str, owner: int, sights: dict[str, int], seen_by: str, refilled_from: int | None) -> int:
        self.require_open()
        new_name(name, "zone", [zone.name if owner <= 0 else "" for zone in self.zone_list], MOST_ZONES)
        if seen_by not in sights:
            raise InputError(unknown("seen_by", str(seen_by), sights))
        if refilled_from is not None and refilled_from not in range(len(self.zone_list)):
            raise InputError("refilled_from takes what game.zone(...) returned")
        refill = NO_ZONE if refilled_from is None else refilled_from
        self.zone_list.append(ZoneRules(name, owner, sights[seen_by], refill))
        return len(self.zone_list) - 1

    def trigger(self, name: str, phrase: str = "") -> int:
        """A moment at which cards act, to pass to `g.fire`. An effect that names none has the first."""
        self.require_open()
        if name != "turn_start":
            new_name(name, "trigger", self.vocabulary.names, sys.maxsize)
            new_name(name, "trigger", self.vocabulary.moments, TURN_END)
        return self.vocabulary.add_trigger(name, phrase or f"on {name.removeprefix('on_').replace('_', ' ')}")

    def resource(self, name: str, *, worth: float = 1.0) -> int:
        """Something that each seat has a number of, for all to see. It is an effect word and a quantity too."""
        self.require_open()
        self.vocabulary.add_resource(
            new_name(name, "resource", self.resources, MOST_RESOURCES), len(self.resources), worth
        )
        self.resources.append(name)
        return len(self.resources) - 1

    def modifier(self, name: str, about: str, *, amount: tuple[int, int] = (-99, 99), worth: float = 1.0) -> int:
        """An effect word that stays in force, to pass to `g.total`."""
        self.require_open()
        new_name(name, "modifier", self.vocabulary.modifiers, MOST_MODIFIERS)
        return self.vocabulary.add_modifier(checked_name(name, "a modifier"), about, amount, worth)

    def word(self, name: str) -> int:
        """The number of an effect word that has been declared, for a bot's `view.amount`."""
        if name not in self.vocabulary.words.usages:
            raise InputError(unknown("effect", name, self.vocabulary.words.usages))
        if name not in self.named_words:
            self.require_open()
            self.named_words.append(new_name(name, "word", self.named_words, MOST_WORDS))
        return self.named_words.index(name)

    @overload
    def effect(self, function: F, /) -> F: ...
    @overload
    def effect(self, /, *, amount: tuple[int, int] | None = None, worth: float = 0.0) -> Callable[[F], F]: ...
    def effect(self, function: Any = None, /, *, amount: tuple[int, int] | None = None, worth: float = 0.0) -> Any:
        """Makes a function of (g, user, target, amount) the effect word that it is named after."""
        self.require_open()
        register = self.vocabulary.effect(amount=amount, worth=worth)
        return register if function is None else register(function)

    @overload
    def quantity(self, function: F, /) -> F: ...
    @overload
    def quantity(self, /, *, usual: float = 1.0) -> Callable[[F], F]: ...
    def quantity(self, function: Any = None, /, *, usual: float = 1.0) -> Any:
        """Makes a function of (g) or (g, seat) something that effects can count and compare."""
        self.require_open()
        register = self.vocabulary.quantity(usual=usual)
        return register if function is None else register(function)
