"""Effect text as the numbers in a game's record."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, TypeVar

from simulate.engine.records import Stack
from simulate.framework.effect_words import Addresses, EffectWords
from simulate.framework.kernel import cards
from simulate.framework.kernel.cards import (
    BEARER,
    FIRST_PART,
    NO_SUBJECT,
    PICKED,
    TURN_END,
    CardEffect,
    Clock,
    Lasts,
    Wording,
)
from simulate.framework.packing import bits
from simulate.framework.rough_worths import typical_clause
from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.effect_statements import EACH, is_for_each, owner_of
from simulate.rules.effect_terms import Condition, Language, Term
from simulate.rules.effect_waits import END_OF_TURN, Wait, wait_of

E = TypeVar("E", bound=CardEffect)

ONE = Term(plus=1)
SUBJECTS = {"": NO_SUBJECT, EACH: cards.EACH, "most": cards.MOST, "least": cards.LEAST}


def stored(amount: float, clause: Clause) -> int:
    """A scale or a share is held in hundredths."""
    return round(100 * amount) if isinstance(clause.amount, float) else int(amount)


@dataclass(frozen=True)
class EffectPacker:
    rules: Any  # the game's record of them
    words: EffectWords[Any]
    language: Language
    addresses: Addresses
    numbers: Mapping[int, int]  # by a clause's identity: under which its firings are counted
    labels: Callable[[str], Mapping[str, int]]
    targets: type[IntEnum]
    moments: type[IntEnum]
    picked: tuple[str, ...]  # the subjects that somebody must first pick
    kept: Mapping[str, int] = field(default_factory=dict)  # in a statement that waits: the targets that it remembers

    def add(
        self, effects: Stack[E], card: int, statement: Statement, worth_of: Callable[[Clause], float], usual: int = 0
    ) -> tuple[E, list[tuple[E, Clause]]]:
        """The card's new effect; and its parts, or for a plain one itself, for the game to add its own fields to.

        `usual` is the amount of a clause that gives none. A statement that waits starts with a part that does `none`
        to its bearer, and its other clauses come back with the trigger that they wait for.
        """
        effect = effects.add()
        if statement.is_plain:
            self.fill(effect, card, len(effects) - 1, statement.first, usual)
            return effect, [(effect, statement.first)]
        effect.address, effect.card, effect.place = self.addresses.act, card, len(effects) - 1
        effect.target, effect.first_part = self.targets["SELF"], len(self.rules.parts)
        if wait := wait_of(statement, self.language):
            outset = Clause(statement.first.trigger, wait.bearer, "none", usage=self.words.usages["none"])
            parts = self.add_parts(card, Statement((outset,)), lambda _: 0.0, usual)
            kept = self.word_the_wait(self.rules.wordings[effect.first_part], wait)
            pairs = zip(wait.acting.clauses, statement.clauses, strict=True)
            numbers = {id(acting): self.numbers.get(id(written), 0) for acting, written in pairs}
            parts += replace(self, kept=kept, numbers=numbers).add_parts(card, wait.acting, worth_of, usual)
        else:
            parts = self.add_parts(card, statement, worth_of, usual)
        effect.parts = len(parts)
        return effect, parts

    def add_parts(
        self, card: int, statement: Statement, worth_of: Callable[[Clause], float], usual: int
    ) -> list[tuple[Any, Clause]]:
        parts, first = [], len(self.rules.parts)
        for branch in statement.branches:
            for clause in branch:
                part, wording = self.rules.parts.add(), self.rules.wordings.add()
                self.fill(part, card, FIRST_PART + len(self.rules.parts) - 1, clause, usual)
                self.word(wording, clause, part.amount, self.costs(statement, branch) if clause is branch[0] else [])
                wording.branch_size, wording.worth = len(branch), typical_worth(clause, self.language, worth_of)
                parts.append((part, clause))
        head, heads = self.rules.wordings[first], [branch[0].target for branch in statement.branches]
        head.is_choice, head.shares_target = statement.is_choice, statement.target_chooses or heads.count(heads[0]) > 1
        goes_apart = is_for_each(statement, self.language) and head.shares_target and len(set(heads)) == 1
        head.is_for_each, head.size = statement.target_chooses if statement.is_choice else goes_apart, len(parts)
        return parts

    def word_the_wait(self, wording: Wording, wait: Wait) -> dict[str, int]:
        """Returns the targets that are found now and remembered."""
        wording.lasts = Lasts.DELAYED if "delay" in wait.options else Lasts.WAITING
        wording.turns = wait.options.get("delay") or wait.options.get("duration", 0)
        wording.awaited, wording.times = self.moments[wait.trigger.upper()], wait.options.get("times", 0)
        self.word_the_ending(wording, wait.options)
        picked = next((who for who in self.picked if who != wait.bearer and wait.acting.mentions(who)), "")
        wording.remembers = self.targets[picked.upper()] if picked else -1
        return {who: role for who, role in ((wait.bearer, BEARER), (picked, PICKED)) if who not in ("", "self")}

    def word_the_ending(self, wording: Wording, options: Mapping[str, Any]) -> None:
        who, _, until = options.get("until", "").rpartition(".")
        wording.clock = Clock.ANYBODY if until == END_OF_TURN else Clock.USER if who else Clock.TARGET
        wording.until = TURN_END if until == END_OF_TURN else self.moments[until.upper()] if until else -1

    def fill(self, effect: CardEffect, card: int, place: int, clause: Clause, usual: int) -> None:
        effect.address, effect.card, effect.place = self.addresses.words[clause.verb], card, place
        effect.target, effect.number = self.targets[clause.target.upper()], self.numbers.get(id(clause), 0)
        effect.amount = usual if clause.amount is None else stored(clause.amount, clause)

    def costs(self, statement: Statement, branch: list[Clause]) -> list[Condition]:
        """Whoever makes a choice does not get off by giving up what they lack."""
        chooser, owed = statement.first.target if statement.target_chooses else "self", Counter[str]()
        for clause in (clause for clause in branch if statement.is_choice and clause.target == chooser):
            taken, amount = self.words.takes[clause.verb], 1 if clause.amount is None else clause.amount
            amount *= -1 if getattr(clause.usage.amount, "low", 0) < 0 else 1
            if taken and amount > 0 and not clause.lasts:
                owed[taken] += 1 if clause.dice or "per" in clause.options else amount
        who = "each" if branch[0].target == chooser else chooser
        return [Condition(Term(who, taken), ">=", Term(plus=amount)) for taken, amount in owed.items()]

    def word(self, wording: Wording, clause: Clause, amount: int, costs: list[Condition]) -> None:
        options, usage = clause.options, clause.usage
        self.term(wording.roll, Term(dice=clause.dice) if clause.dice else ONE, clause)
        self.term(wording.per, options.get("per", ONE), clause)
        self.term(wording.less, options.get("less", Term()), clause)
        wording.floor = stored(options.get("at_least", 0), clause)
        wording.floor *= -1 if wording.floor and clause.is_a_loss else 1
        wording.plus, wording.lowest, wording.highest = stored(clause.plus, clause), amount, amount
        wording.added = stored(clause.added, clause)
        if kind := usage.amount:
            low, high, cap = getattr(kind, "low", 0), getattr(kind, "high", 0), options.get("at_most", 1e9)
            wording.lowest, wording.highest = stored(max(low, -cap), clause), stored(min(high, cap), clause)
        if clause.lasts:
            stays = Lasts.LINGERING if "duration" in usage.options else Lasts.IN_FORCE
            wording.lasts = stays if usage.is_modifier else Lasts.REPEATING
            wording.turns = options.get("duration", 0) if wording.lasts != Lasts.LINGERING else 0
        wording.awaited = self.moments["TURN_START"] if wording.lasts == Lasts.REPEATING else -1
        wording.aim = self.kept.get(clause.target, 0)
        self.word_the_ending(wording, options)
        for condition in (*clause.conditions, *costs):
            test, terms = wording.tests.add(), (condition.left, condition.right)
            self.term(test.left, condition.left, clause)
            self.term(test.right, condition.right, clause, condition.left)
            owners = {owner_of(term, clause, self.language) for term in terms}
            test.orders, test.is_rolled = bits(1 + order for order in condition.orders), any(t.dice for t in terms)
            test.is_for_each, test.needs_a_pick = (
                EACH in owners,
                not owners.isdisjoint(set(self.picked) - set(self.kept)),
            )

    def term(self, record: cards.Term, term: Term, clause: Clause, compared_with: Term = ONE) -> None:
        owner = owner_of(term, clause, self.language)
        special = {**SUBJECTS, **self.kept}
        record.subject = special[owner] if owner in special else self.targets[owner.upper()]
        record.is_of_the_group = clause.target in self.language.groups
        record.address, record.divisor, record.plus = (
            self.addresses.quantities.get(term.name, 0),
            term.divisor,
            term.plus,
        )
        record.dice, record.faces, record.lowest_face = term.dice or (0, 0, 0)
        if term.label:
            record.plus = self.labels(self.language.quantities[compared_with.name].labels)[term.label]


def typical_worth(clause: Clause, language: Language, worth_of: Callable[[Clause], float]) -> float:
    return worth_of(typical_clause(clause, language))
