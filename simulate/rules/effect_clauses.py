"""A card's effects, as read from its cell."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from simulate.rules.cell_kinds import cell_text
from simulate.rules.effect_terms import Condition, Dice, Term
from simulate.rules.kinds import Kind


@dataclass(frozen=True)
class Usage:
    """How an effect word may be used. Any other use would do nothing, and is refused."""

    triggers: Collection[str]
    targets: Collection[str]
    amount: Kind | None = None
    usual_amount: Any = None  # without one, the amount must be given
    options: Collection[str] = ()
    needs: Collection[str] = ()  # options that must be given
    usual_target: str = ""  # without one, it must be named if there are several
    is_scale: bool = False  # its amount multiplies something
    traits: Any = None  # the game's own, from its register of words

    @property
    def is_modifier(self) -> bool:
        """It can stay in force, where other words happen once."""
        return "passive" in self.triggers


@dataclass(frozen=True)
class Clause:
    trigger: str
    target: str
    verb: str
    amount: Any = None  # with dice, what their sum is multiplied by
    options: Mapping[str, Any] = field(default_factory=dict)
    dice: Dice | None = None
    plus: int = 0  # after the dice
    added: int = 0  # after the count, as in 3-self.cards
    conditions: tuple[Condition, ...] = ()  # on the first of a branch, for all of it
    joined: str = ""  # to the clause before it: "and", "or" or "else"
    share: float = 1.0  # in a rough worth: how many times it counts
    usage: Usage = field(default=Usage((), ()), compare=False, repr=False)

    def __str__(self) -> str:
        shown = sorted(pair for pair in self.options.items() if not (self.added and pair[0] == "per"))
        options = [f"{name}={cell_text(value).replace(' ', '/')}" for name, value in shown]
        words = [
            self.joined or f"{self.trigger}:",
            self.target,
            self.verb,
            f"{cell_text(self.amount)}*{self.options['per']}{self.added:+}" if self.added else self.amount_text,
            *options,
            *self.conditions,
        ]
        return " ".join(filter(None, map(str, words)))

    @property
    def amount_text(self) -> str:
        if not self.dice:
            return cell_text(self.amount)
        times = f"*{cell_text(abs(self.amount))}" if abs(self.amount) != 1 else ""
        return f"{'-' if self.amount < 0 else ''}{self.dice}{times}{f'{self.plus:+}' if self.plus else ''}"

    @property
    def is_a_loss(self) -> bool:
        """Its rolled or counted amount goes down from 0, so that `at_least` is the least that is lost."""
        return bool(self.amount < 0 and self.added <= 0 and self.plus <= 0)

    @property
    def terms(self) -> Iterator[Term]:
        yield from (self.options[name] for name in ("per", "less") if name in self.options)
        yield from (term for condition in self.conditions for term in (condition.left, condition.right))

    @property
    def lasts(self) -> bool:
        """Beyond what its word sees to by itself. With `whenever`, it is the waiting that lasts."""
        if "whenever" in self.options:
            return False
        return "until" in self.options or ("duration" in self.options and "duration" not in self.usage.options)


@dataclass(frozen=True)
class Statement:
    """All between two semicolons: one effect, or several that are joined."""

    clauses: tuple[Clause, ...]

    @property
    def first(self) -> Clause:
        return self.clauses[0]

    @property
    def branches(self) -> list[list[Clause]]:
        """Of which one acts."""
        found: list[list[Clause]] = []
        for clause in self.clauses:
            found += [] if clause.joined == "and" else [[]]
            found[-1].append(clause)
        return found

    @property
    def is_choice(self) -> bool:
        return any(clause.joined == "or" for clause in self.clauses)

    @property
    def target_chooses(self) -> bool:
        return self.first.options.get("chooser") == "target"

    @property
    def waits(self) -> bool:
        return "whenever" in self.first.options or "delay" in self.first.options

    @property
    def is_plain(self) -> bool:
        """One word with a fixed amount, which a kernel carries out directly."""
        first = self.first
        return not (self.clauses[1:] or first.dice or first.lasts or self.waits or any(first.terms))

    def mentions(self, who: str) -> bool:
        if self.first.options.get("whenever", "").partition(".")[0] == who:
            return True
        return any(who == clause.target or any(term.who == who for term in clause.terms) for clause in self.clauses)


@dataclass(frozen=True)
class Effects:
    clauses: tuple[Clause, ...] = ()
    unmodelled: str | None = None  # what the card does that the vocabulary cannot say

    def __str__(self) -> str:
        rest = [] if self.unmodelled is None else [f"unmodelled: {self.unmodelled}".removesuffix(": ")]
        return "; ".join([*(" ".join(map(str, statement.clauses)) for statement in self.statements), *rest])

    @property
    def statements(self) -> list[Statement]:
        starts = [place for place, clause in enumerate(self.clauses) if not clause.joined]
        return [Statement(self.clauses[start:stop]) for start, stop in zip(starts, [*starts[1:], None], strict=False)]
