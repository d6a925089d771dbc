"""A user's game's effect language: its triggers, words, modifiers and quantities."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from typing import Any

from simulate.engine.jit.exports import Export, Pointer, Uncompilable
from simulate.engine.jit.units import Build, Unit
from simulate.engine.records import Record
from simulate.engine.tables import words
from simulate.errors import InputError
from simulate.framework.effect_words import EffectWords, WordTraits
from simulate.framework.kernel.card_counters import MOST_COUNTERS
from simulate.framework.kernel.cards import MOST_EFFECTS
from simulate.framework.own_words import OwnWords
from simulate.framework.reporting.sentences import Phrases
from simulate.kit.kernel.components import Effect, EffectGame, Player, Target
from simulate.rules.cell_kinds import Count
from simulate.rules.effect_clauses import Clause, Usage
from simulate.rules.effect_terms import Language
from simulate.rules.effect_text import EffectText

TARGETS = tuple(words(Target).values())
TARGET_PHRASES = (
    "its player",
    "a chosen rival",
    "the player to the left",
    "the player to the right",
    "each other player",
    "each player",
)
USUAL_WORDS: dict[str, str | tuple[str, str]] = {
    "none": "nothing happens",
    "add_counters": ("{who} puts {n:counter} on this card", "{who} takes {n:counter} off this card"),
}


class Words(EffectWords[WordTraits]):
    state: type[Record]  # of the game, once that is known

    def link_words(self, exports: list[Export], build: Build, noun: str) -> tuple[dict[Export, int], list[Unit]]:
        """They take `g` and seats, where the shared code has records of its own."""
        own = [
            replace(each, arguments=(Pointer(self.state, each.returns is None), *[int] * (2 if each.returns else 4)))
            for each in exports
        ]
        try:
            unit = build.unit(f"the {'effects' if noun == 'effect' else 'quantities'}", own, None)
        except Uncompilable as error:
            raise InputError(f"{noun} {error}") from None
        return dict(zip(exports, unit.addresses, strict=True)), [unit]

    def compile_own(self, build: Build) -> None:
        for noun, exports in (("effect", self.word_exports), ("quantity", self.quantity_exports)):
            if exports:
                self.link_words(list(exports.values()), build, noun)


class Vocabulary(OwnWords):
    words: Words

    def __init__(self) -> None:
        self.moments = ["turn_start", "passive"]
        self.events = ["turn_start"]  # the words' usages refer to these two lists, so triggers may be declared later
        self.triggers: dict[str, str] = {}  # those that the game has, with their phrases
        self.modifiers: list[str] = []
        self.word_phrases = dict(USUAL_WORDS)
        usage = Usage(self.events, TARGETS, usual_target="self")
        super().__init__(
            Words(EffectGame, Player, Effect), usage, WordTraits, (*TARGETS, *self.moments, *USUAL_WORDS, "counters")
        )

    def register(self) -> Words:
        return self.words

    @property
    def names(self) -> list[str]:
        return [*self.taken, *self.words.usages, *self.words.quantities]

    def add_trigger(self, name: str, phrase: str) -> int:
        if name not in self.moments:
            self.moments.append(name)
            self.events.append(name)
        self.triggers[name], self.taken = phrase, (*self.taken, name)
        return self.moments.index(name)

    def add_modifier(self, name: str, phrase: str, amount: tuple[int, int], worth: float) -> int:
        self.effect(amount=amount, worth=worth)(named(lambda g, user, target, amount: None, name, phrase))
        usage = self.words.usages[name]
        self.words.usages[name] = replace(usage, triggers=self.moments)
        self.modifiers.append(name)
        return len(self.modifiers) - 1

    def add_resource(self, name: str, number: int, worth: float) -> None:
        def gain(g: Any, user: int, target: int, amount: int) -> None:
            g.resources[target][number] = max(g.resources[target][number] + amount, 0)

        def count(g: Any, seat: int) -> int:
            return g.resources[seat][number]  # type: ignore[no-any-return]

        noun = name.replace("_", " ")
        self.effect(amount=(-9999, 9999), worth=worth)(named(gain, name, noun))
        self.words.quantity()(named(count, name, f"{{who}}'s {noun}"))
        del self.words.own_phrases[name]
        amount = f"{{n:{noun[:-1]}}}" if noun.endswith("s") and not noun.endswith(("ss", "ies")) else f"{{n}} {noun}"
        self.words.takes[name], self.word_phrases[name] = (
            name,
            (f"{{who}} gains {amount}", f"{{who}} loses {amount}"),
        )

    def add_usual(self, score: Callable[[Any, int], int], zones: dict[str, tuple[int, bool]]) -> None:
        """What every game has, unless it uses the name. `zones` has their numbers, and whether each is a seat's."""
        quantities = [
            named(lambda g: g.players, "players", "The number of players"),
            named(lambda g: g.turn, "turn", "The turn's number"),
            named(lambda g, seat: score(g, seat), "score", "{who}'s score"),
            named(
                lambda g, seat, card: g.counters(seat, card), "counters", "The number of {who}'s counters on this card"
            ),
            *(size_of(name, *zone) for name, zone in zones.items()),
        ]
        for function in (each for each in quantities if each.__name__ not in self.names or each.__name__ == "counters"):
            self.words.quantity()(function)
        self.words(self.usage, WordTraits())(named(lambda g: None, "none", ""))
        counters = replace(self.usage, amount=Count(-MOST_COUNTERS, MOST_COUNTERS), usual_amount=1)
        self.words(counters, WordTraits(), "counters")(
            named(lambda g, u, seat, n, card: g.add_counters(seat, card, n), "add_counters", "")
        )

    @property
    def language(self) -> Language:
        endings = [name for name in self.events if name in self.triggers or name == "turn_start"]
        return Language(self.words.quantities, TARGETS[: Target.OTHERS], TARGETS, TARGETS[Target.OTHERS :], endings)

    def effect_text(self, usual: int | None) -> EffectText:
        first = [self.moments[usual]] if usual is not None else []
        here = tuple(dict.fromkeys([*first, *self.triggers, *(["passive"] if self.modifiers else [])]))
        return EffectText(self.moments, TARGETS, self.words.usages, {}, (), MOST_EFFECTS, here, check, self.language)

    @property
    def phrases(self) -> Phrases:
        endings = {name: f"come to \u201c{name.replace('_', ' ')}\u201d" for name in self.moments}
        targets = dict(zip(TARGETS, TARGET_PHRASES, strict=True))
        triggers = {"passive": "while in play", **self.triggers}
        return Phrases(
            triggers, targets, self.word_phrases, {}, {**endings, "turn_start": "start a turn"}, "that player"
        )

    @property
    def moment_enum(self) -> Any:
        return IntEnum("Moment", [name.upper() for name in self.moments], start=0)


def named(function: Callable[..., Any], name: str, about: str) -> Callable[..., Any]:
    function.__name__, function.__doc__ = name, about
    return function


def size_of(name: str, zone: int, is_per_seat: bool) -> Callable[..., int]:
    noun = name.replace("_", " ")
    if is_per_seat:
        return named(lambda g, seat: g.size(zone + seat), name, f"The number of cards in {{who}}'s {noun}")
    return named(lambda g: g.size(zone), name, f"The number of cards in the {noun}")


def check(clause: Clause) -> None:
    if clause.usage.is_modifier and clause.trigger != "passive" and not clause.lasts:
        raise ValueError(f'"{clause.verb}" stays in force: put "passive:" before it, or give it a duration= or until=')
    if clause.trigger == "passive" and "chosen" in (clause.target, *(term.who for term in clause.terms)):
        raise ValueError('a "passive" effect is simply in force, so nobody is "chosen"')
