"""A card's effects as plain sentences, so that its designer sees how they were understood."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from simulate.framework.reporting.narration import counted
from simulate.rules.cell_kinds import cell_text
from simulate.rules.effect_clauses import Clause, Effects, Statement
from simulate.rules.effect_statements import EACH, is_for_each, owner_of
from simulate.rules.effect_terms import EXTREMES, Condition, Language, Term
from simulate.rules.effect_waits import END_OF_TURN, Wait, wait_of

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
    special: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by word, and target or option
    columns: Mapping[str, str] = field(default_factory=dict)  # in place of the trigger, for a card with several cells
    selves: Mapping[str, str] = field(default_factory=dict)  # by table: who `self` is there, if not the usual
    scopes: Collection[str] = ()  # the options that say where an effect applies, and so come first


def of_one(event: str) -> str:
    """What "they" do, as a single player does it."""
    verb, space, rest = event.partition(" ")
    return {"are": "is", "have": "has"}.get(verb, verb + ("es" if verb.endswith(("s", "ch")) else "s")) + space + rest


class Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return f"{value} {format_spec}{'' if value == '1' else 's'}" if format_spec else str(value).replace("_", " ")


@dataclass(frozen=True)
class Teller:
    phrases: Phrases
    language: Language
    own_phrases: Mapping[str, str]

    def sentences(self, effects: Effects, table: str = "", column: str = "") -> str:
        found, last = [], ""
        for statement in effects.statements:
            opening = self.phrases.columns.get(column) or self.opening(statement.first)
            names = dict(self.phrases.targets)  # each is changed once it has been named: "a rival" becomes "the rival"
            names["self"] = self.phrases.selves.get(table, names["self"])
            text, last = (f"{opening}: " if opening != last else "") + self.statement(statement, names), opening
            found.append(f"{text[:1].upper()}{text[1:]}.")
        if effects.unmodelled is not None:
            found.append(f"Not modelled: {effects.unmodelled.rstrip('.')}." if effects.unmodelled else "Not modelled.")
        return " ".join(found)

    def opening(self, first: Clause) -> str:
        if whose := first.options.get("whose"):
            return f"when {'an' if whose[0] in 'aeiou' else 'a'} {whose} {of_one(self.phrases.endings[first.trigger])}"
        return self.phrases.triggers[first.trigger]

    def waiting(self, wait: Wait, names: dict[str, str]) -> str:
        who, options = self.name(wait.bearer, names), wait.options
        names |= {wait.bearer: self.phrases.whoever_is_hit} if wait.bearer in self.language.groups else {}
        if delay := options.get("delay"):
            return f"when {who} starts their next turn" if delay == 1 else f"when {who} has started {delay} more turns"
        times = {0: "whenever", 1: "the next time that"}.get(
            options.get("times", 0), f"the next {options.get('times')} times that"
        )
        span = self.span(options, False, names)
        return f"{times} {who.replace('each ', 'any ')} {of_one(self.phrases.endings[wait.trigger])}" + (
            f" ({span})" if span else ""
        )

    def statement(self, statement: Statement, names: dict[str, str]) -> str:
        if wait := wait_of(statement, self.language):
            return f"{self.waiting(wait, names)}, {self.statement(wait.acting, names)}"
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
        joint = ", and then " if any("per" in clause.options for clause in clauses[1:]) else ", and "
        return (f"{' and '.join(tests)}, " if tests else "") + joint.join(self.clause(c, names) for c in clauses)

    def options(self, clause: Clause, names: Any) -> list[str]:
        return [self.phrases.options[name](value) for name, value in clause.options.items() if name in names]

    def clause(self, clause: Clause, names: dict[str, str]) -> str:
        options, amount, who = clause.options, clause.amount_text, self.name(clause.target, names)
        is_repeated = clause.dice and self.is_said(f"the roll of {clause.dice}", names)
        is_sum = clause.added or "less" in options or ("per" in options and clause.lasts and not clause.dice)
        is_named = (is_sum and not clause.dice) or is_repeated
        amount = "-" * clause.is_a_loss + "X" if is_named else amount
        if clause.verb in self.own_phrases:
            text = self.own_phrases[clause.verb]
            is_clear = "{target}" in text or clause.target == "self"
            text = text[:1].lower() + text[1:] + ("" if is_clear else " (on {target})")
            for name, value in {"amount": amount, "target": who, "user": names["self"]}.items():
                text = text.replace(f"{{{name}}}", value)
            template = ""
        else:
            keys = [key for name in (clause.target, *options) if (key := (clause.verb, name)) in self.phrases.special]
            phrase = self.phrases.special[keys[0]] if keys else self.phrases.words[clause.verb]
            is_negative = amount.startswith("-")
            template = phrase if isinstance(phrase, str) else phrase[is_negative]
            if is_negative and not isinstance(phrase, str):
                amount = amount[1:].translate(str.maketrans("+-", "-+"))
            values = {**self.phrases.absent, **{name: cell_text(value) for name, value in options.items()}}
            n = amount.replace("*", " \u00d7 ")
            text = Filler().format(template, **values, who=who, user=names["self"], n=n)
        skipped = (*self.language.chances, *self.language.costs, *self.language.limits, *self.phrases.scopes)
        own = [name for name in self.phrases.options if name not in skipped and f"{{{name}}}" not in template]
        span = self.span(options, clause.lasts and not clause.usage.is_modifier, names)
        text += self.per(clause, names) if "per" in options and not is_named else ""
        text = " ".join(filter(None, [text, *self.options(clause, own), span]))
        if is_named:
            text += f", where X is {self.sum(clause, names)}" + " when this starts" * clause.lasts
        bounds = [f"{name.replace('_', ' ')} {options[name]}" for name in ("at_least", "at_most") if name in options]
        text += f", but {' and '.join(bounds)}" if bounds else ""
        return ", ".join([*self.options(clause, self.phrases.scopes), text])

    def is_said(self, roll: str, names: dict[str, str]) -> bool:
        """The same dice are one roll throughout a statement, so a second mention must point back to the first."""
        was_said, names[roll] = roll in names, roll
        return was_said

    def sum(self, clause: Clause, names: dict[str, str]) -> str:
        """Without its sign, if it is a loss."""
        sign = -1 if clause.is_a_loss else 1
        times = "" if abs(clause.amount) == 1 else f"{cell_text(abs(clause.amount))} times "
        text = times + (f"that roll of {clause.dice}" if clause.dice else self.count(clause, names, bool(times)))
        if added := sign * (clause.plus or clause.added):
            is_taken_off = sign * clause.amount < 0
            text = f"{added} less {text}" if is_taken_off else f"{text} {'plus' if added > 0 else 'less'} {abs(added)}"
        return text + (f", times {self.count(clause, names, True)}" if clause.dice and "per" in clause.options else "")

    def count(self, clause: Clause, names: dict[str, str], is_a_factor: bool) -> str:
        text = self.term(clause.options["per"], clause, names)
        if "less" not in clause.options:
            return text
        text += f" less {self.term(clause.options['less'], clause, names)}"
        return f"({text})" if is_a_factor or clause.added else text

    def span(self, options: Mapping[str, Any], repeats: bool, names: dict[str, str]) -> str:
        turns, (who, _, until) = options.get("duration"), options.get("until", "").rpartition(".")
        theirs = f"their next {counted(turns, 'turn')}".replace("next 1 ", "next ") if turns else "their turns"
        time = f"for {counted(turns, 'turn')}" if turns else ""
        time = f"at the start of {'' if turns == 1 else 'each of '}{theirs}" if repeats else time
        if not until:
            return time
        event = self.phrases.endings.get(until, "")
        ending = (
            "this turn ends" if until == END_OF_TURN else f"{names[who]} {of_one(event)}" if who else f"they {event}"
        )
        return f"{time} {'or ' if turns else ''}until {ending}".strip()

    def per(self, clause: Clause, names: dict[str, str]) -> str:
        term, before = clause.options["per"], dict(names)
        text = self.term(
            Term(term.who, term.name, term.dice, plus=term.plus if term.divisor == 1 else 0), clause, names
        )
        is_factor = (term.dice and term.dice.lowest) or (term.plus and term.divisor > 1) or text.startswith("1 if ")
        if is_factor or "less" in clause.options:
            names.clear()  # as they were before that trial
            names |= before
            return f", times {self.count(clause, names, True)}"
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
            about = self.language.quantities[term.name].about.replace("{who}", "one").replace("{user}", names["self"])
            among = "them" if clause.target in self.language.groups else "all"
            text, noun = "the highest" if owner == "most" else "the lowest", about.removeprefix("one's ")
            text += f" among {among} of {about}" if noun == about else f" {noun} among {among}"
        elif term.dice and not term.dice.lowest:
            coins = counted(term.dice.number, "coin")
            if self.is_said(f"{owner} flips {coins}", names):
                coins = "that same coin" if term.dice.number == 1 else f"those same {coins}"
            text = f"{COUNT}heads on {coins}" + (f" flipped by {who}" if who else "")
        elif term.dice:
            is_said = self.is_said(f"{'the' if owner in ('', 'self') else owner} roll of {term.dice}", names)
            text = f"{who}'s {'same ' * is_said}roll" if who else "that roll" if is_said else "a roll"
            text += f" of {term.dice}"
        else:
            quantity = self.language.quantities[term.name]
            about = quantity.about.replace("that {who}", "{who}") if who.startswith("that ") else quantity.about
            text = about.replace("{who}", who).replace("{user}", names["self"]) + (
                "" if "{who}" in quantity.about or not who else f" of {who}"
            )
            text = f"1 if {text}, or else 0" if quantity.is_flag else text
        text += f" divided by {term.divisor}" if term.divisor > 1 else ""
        return text + (f" {'plus' if term.plus > 0 else 'less'} {abs(term.plus)}" if term.plus else "")

    def condition(self, condition: Condition, clause: Clause, names: dict[str, str]) -> str:
        left = self.term(condition.left, clause, names)
        if left.startswith("1 if ") and left.endswith(", or else 0") and condition.right in (Term(), Term(plus=1)):
            is_so = (1 if condition.right == Term() else 0) in condition.orders
            return f"{'if' if is_so else 'unless'} {left.removeprefix('1 if ').removesuffix(', or else 0')}"
        return f"if {left} {COMPARISONS[frozenset(condition.orders)]} {self.term(condition.right, clause, names)}"
