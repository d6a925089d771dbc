"""A card's effects as plain sentences, so that its designer sees how they were understood."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from simulate.framework.reporting.narration import counted
from simulate.rules.cell_kinds import cell_text
from simulate.rules.effect_clauses import Clause, Effects, Statement
from simulate.rules.effect_statements import EACH, is_for_each, owner_of
from simulate.rules.effect_terms import EXTREMES, Condition, Language, Term

COMPARISONS = {
    frozenset([-1]): "is less than",
    frozenset([-1, 0]): "is at most",
    frozenset([0]): "is",
    frozenset([0, 1]): "is at least",
    frozenset([1]): "is more than",
    frozenset([-1, 1]): "is not",
}
COUNT = "the number of "


@dataclass(frozen=True)
class Phrases:
    """A game's words for its effects. All targets are singular, as "each rival" is."""

    triggers: Mapping[str, str]
    targets: Mapping[str, str]
    # With {who}, {user}, {n}, a counted {n:card} and the options; a pair is for an amount above and below 0.
    words: Mapping[str, str | tuple[str, str]]
    options: Mapping[str, Callable[[Any], str]]  # for those that a word's phrase leaves out
    endings: Mapping[str, str]  # after "until they"
    whoever_is_hit: str
    absent: Mapping[str, str] = field(default_factory=dict)  # what stands in a phrase for an option that is not given
    special: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by word and target, in place of the usual


class Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return f"{value} {format_spec}{'' if value == '1' else 's'}" if format_spec else str(value).replace("_", " ")


@dataclass(frozen=True)
class Teller:
    phrases: Phrases
    language: Language
    own_phrases: Mapping[str, str]

    def sentences(self, effects: Effects) -> str:
        found, trigger = [], ""
        for statement in effects.statements:
            opening = (
                self.phrases.triggers[statement.first.trigger] + ": " if statement.first.trigger != trigger else ""
            )
            text, trigger = opening + self.statement(statement), statement.first.trigger
            found.append(f"{text[:1].upper()}{text[1:]}.")
        if effects.unmodelled is not None:
            found.append(f"Not modelled: {effects.unmodelled.rstrip('.')}." if effects.unmodelled else "Not modelled.")
        return " ".join(found)

    def statement(self, statement: Statement) -> str:
        names = dict(self.phrases.targets)  # each is changed once it has been named: "a rival" becomes "the rival"
        first, picks = statement.first, ""
        if statement.is_choice:
            picks = f"{self.name(first.target if statement.target_chooses else 'self', names)} picks one: "
            names |= (
                {first.target: self.phrases.whoever_is_hit}
                if statement.target_chooses and first.target in self.language.groups
                else {}
            )
        text = picks + ("; or " if picks else "; otherwise ").join(self.branch(b, names) for b in statement.branches)
        terms = self.options(first, (*self.language.costs, *self.language.limits))
        return text + (f" ({', '.join(terms)})" if terms else "")

    def name(self, target: str, names: dict[str, str]) -> str:
        name = names.get(target, "")
        names[target] = re.sub(r"^an? ", "the ", name)
        return name

    def branch(self, clauses: list[Clause], names: dict[str, str]) -> str:
        """Conditions come first, unless they are about each of several."""
        first, chances = clauses[0], self.options(clauses[0], self.language.chances)
        if first.target in self.language.groups and is_for_each(Statement(tuple(clauses)), self.language):
            effects = ", and ".join(self.clause(clause, names) for clause in clauses)
            tests = [*(self.condition(each, first, names) for each in first.conditions), *chances]
            return effects + (f", {' and '.join(tests)}" if tests else "")
        tests = [*(self.condition(each, first, names) for each in first.conditions), *chances]
        return (f"{' and '.join(tests)}, " if tests else "") + ", and ".join(self.clause(c, names) for c in clauses)

    def options(self, clause: Clause, names: Any) -> list[str]:
        return [self.phrases.options[name](value) for name, value in clause.options.items() if name in names]

    def clause(self, clause: Clause, names: dict[str, str]) -> str:
        options, amount, who = clause.options, clause.amount_text, self.name(clause.target, names)
        amount = "X" if clause.added else amount
        if clause.verb in self.own_phrases:
            text = self.own_phrases[clause.verb]
            text = text[:1].lower() + text[1:] + ("" if "{target}" in text else " (on {target})")
            for name, value in {"amount": amount, "target": who, "user": names["self"]}.items():
                text = text.replace(f"{{{name}}}", value)
            template = ""
        else:
            phrase = self.phrases.special.get((clause.verb, clause.target), self.phrases.words[clause.verb])
            is_negative = amount.startswith("-")
            template = phrase if isinstance(phrase, str) else phrase[is_negative]
            if is_negative and not isinstance(phrase, str):
                amount = amount[1:].translate(str.maketrans("+-", "-+"))
            values = {**self.phrases.absent, **{name: cell_text(value) for name, value in options.items()}}
            n = amount.replace("*", " \u00d7 ")
            text = Filler().format(template, **values, who=who, user=names["self"], n=n)
        if clause.added:
            text += f", where X is {self.sum(clause, names)}"
        elif "per" in options:
            text += self.per(options["per"], clause, names)
        text += f", but at most {options['at_most']}" if "at_most" in options else ""
        skipped = (*self.language.chances, *self.language.costs, *self.language.limits)
        own = [name for name in self.phrases.options if name not in skipped and f"{{{name}}}" not in template]
        return " ".join([text, *self.options(clause, own), *self.lasting(clause)])

    def sum(self, clause: Clause, names: dict[str, str]) -> str:
        times = "" if abs(clause.amount) == 1 else f"{cell_text(abs(clause.amount))} times "
        count = times + self.term(clause.options["per"], clause, names)
        if clause.amount < 0:
            return f"{clause.added} less {count}"
        return f"{count} {'plus' if clause.added > 0 else 'less'} {abs(clause.added)}"

    def lasting(self, clause: Clause) -> list[str]:
        turns, until = clause.options.get("duration"), clause.options.get("until")
        repeats = clause.lasts and not clause.usage.is_modifier
        span = f"their next {counted(turns, 'turn')}".replace("next 1 ", "next ") if turns else "their turns"
        time = (
            f"at the start of {'' if turns == 1 else 'each of '}{span}"
            if repeats
            else turns and f"for {counted(turns, 'turn')}"
        )
        return [
            *([time] if time else []),
            *([f"{'or ' if turns else ''}until they {self.phrases.endings[until]}"] if until else []),
        ]

    def per(self, term: Term, clause: Clause, names: dict[str, str]) -> str:
        text = self.term(
            Term(term.who, term.name, term.dice, plus=term.plus if term.divisor == 1 else 0), clause, names
        )
        if (term.dice and term.dice.lowest) or (term.plus and term.divisor > 1) or text.startswith("1 if "):
            return f", times {self.term(term, clause, names)}"
        each = f"every {term.divisor}" if term.divisor > 1 else "each"
        return (
            f" for {each} of the {text.removeprefix(COUNT)}"
            if text.startswith(COUNT) and not term.plus
            else f" for {each} point{'s' * (term.divisor > 1)} of {text}"
        )

    def term(self, term: Term, clause: Clause, names: dict[str, str]) -> str:
        if term.is_constant:
            return str(term).replace("_", " ")
        owner = owner_of(term, clause, self.language)
        owner = clause.target if owner == EACH else owner
        who = self.phrases.whoever_is_hit if owner in self.language.groups else self.name(owner, names)
        if owner in EXTREMES:
            about = self.language.quantities[term.name].about.replace("{who}", "one")
            among = "them" if clause.target in self.language.groups else "all"
            text = f"the {'highest' if owner == 'most' else 'lowest'} among {among} of {about}"
        elif term.dice and not term.dice.lowest:
            text = f"{COUNT}heads on {counted(term.dice.number, 'coin')}" + (f" that {who} flips" if who else "")
        elif term.dice:
            text = f"{who}'s roll of {term.dice}" if who else f"a roll of {term.dice}"
        else:
            quantity = self.language.quantities[term.name]
            text = quantity.about.replace("{who}", who) + ("" if "{who}" in quantity.about or not who else f" of {who}")
            text = f"1 if {text}, or else 0" if quantity.is_flag else text
        text += f" divided by {term.divisor}" if term.divisor > 1 else ""
        return text + (f" {'plus' if term.plus > 0 else 'less'} {abs(term.plus)}" if term.plus else "")

    def condition(self, condition: Condition, clause: Clause, names: dict[str, str]) -> str:
        left = self.term(condition.left, clause, names)
        if left.startswith("1 if ") and left.endswith(", or else 0") and condition.right in (Term(), Term(plus=1)):
            is_so = (1 if condition.right == Term() else 0) in condition.orders
            return f"{'if' if is_so else 'unless'} {left.removeprefix('1 if ').removesuffix(', or else 0')}"
        return f"if {left} {COMPARISONS[frozenset(condition.orders)]} {self.term(condition.right, clause, names)}"
