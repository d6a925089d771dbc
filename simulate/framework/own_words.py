"""The two decorators by which a rules folder adds an effect word or a quantity to a card game."""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, overload

from simulate.errors import InputError
from simulate.framework.effect_words import EffectWords
from simulate.rules.cell_kinds import Count
from simulate.rules.effect_clauses import Usage
from simulate.rules.effect_terms import LARGEST_NUMBER

F = TypeVar("F", bound=Callable[..., Any])

NAME = re.compile(
    r"(?!(and|or|else|otherwise|if|unless|per|until|whenever|each|most|least|heads|unmodell?ed|d\d+)$)[a-z][a-z0-9_]{0,59}"
)


class OwnWords:
    def __init__(
        self, words: EffectWords[Any], usage: Usage, traits: Callable[..., Any], taken: tuple[str, ...]
    ) -> None:
        """`usage` has the triggers and targets of users' words, and `taken` the names of all triggers and targets."""
        self.words, self.usage, self.traits, self.taken = words, usage, traits, taken

    def register(self) -> EffectWords[Any]:
        """Outside a rules folder, as when a test imports the file, a copy that nobody uses."""
        with self.words.extended() as spare:
            pass
        return self.words.being_extended.get() or spare

    def register_for(self, function: Callable[..., Any], counts: tuple[int, ...], shape: str) -> EffectWords[Any]:
        words, name = self.register(), function.__name__
        if not NAME.fullmatch(name) or name in (*words.usages, *words.quantities, *self.taken):
            raise InputError(f'"{name}" needs another name: one in lower case, that effects do not use yet')
        if len(inspect.signature(function).parameters) not in counts:
            raise InputError(f"{name} must take {shape}")
        if not function.__doc__:
            raise InputError(f"{name} needs a docstring that says what it does, for lists and reports")
        return words

    @overload
    def effect(self, function: F, /) -> F: ...
    @overload
    def effect(self, /, *, amount: tuple[int, int] | None = None, worth: float = 0.0) -> Callable[[F], F]: ...
    def effect(self, function: Any = None, /, *, amount: tuple[int, int] | None = None, worth: float = 0.0) -> Any:
        """Makes a function of (game, user, target, amount) the effect word that it is named after.

        `amount` is its lowest and highest, if it has one. `worth` is to its target, for each point of the amount.
        """
        is_range = isinstance(amount, tuple) and len(amount) == 2 and all(type(end) is int for end in amount)
        if amount is not None and not (is_range and -LARGEST_NUMBER <= amount[0] <= amount[1] <= LARGEST_NUMBER):
            raise InputError(f"amount must be (LOWEST, HIGHEST), whole numbers within ±{LARGEST_NUMBER:,}")
        if not isinstance(worth, int | float):
            raise InputError("worth must be a number")

        def register(function: F) -> F:
            shape = (
                "(game, user, target, amount)" if amount else "(game, user, target); for an amount, give amount=(1, 9)"
            )
            words = self.register_for(function, (4, 5) if amount else (1, 2, 3, 5), shape)
            usage = replace(self.usage, amount=Count(*amount) if amount else None)
            words(usage, self.traits(lambda points: worth * (points if amount else 1)))(function)
            words.own_phrases[function.__name__] = " ".join((function.__doc__ or "").split()).rstrip(".")
            return function

        return register if function is None else register(function)

    @overload
    def quantity(self, function: F, /) -> F: ...
    @overload
    def quantity(self, /, *, usual: float = 1.0) -> Callable[[F], F]: ...
    def quantity(self, function: Any = None, /, *, usual: float = 1.0) -> Any:
        """Makes a function of (game) or (game, player) the quantity that it is named after. `usual` guides bots."""
        if not isinstance(usual, int | float):
            raise InputError("usual must be a number")

        def register(function: F) -> F:
            return self.register_for(function, (1, 2, 3), "(game), (game, player) or (game, player, card)").quantity(
                usual
            )(function)

        return register if function is None else register(function)
