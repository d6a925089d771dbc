"""What must hold among joined effects, and of those that last. Anything else would make no sense."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.effect_terms import EXTREMES, HIT, Language, Term
from simulate.rules.effect_waits import END_OF_TURN, SPAN, TIMING

MOST_CONDITIONS = 3
EACH = "each"


def owner_of(term: Term, clause: Clause, language: Language) -> str:
    """EACH for whoever the effect hits, or else a subject; "" for a quantity of the table."""
    is_the_game_s = term.who == "target" != clause.target and term.who in language.subjects
    if not term.who or is_the_game_s or term.who in EXTREMES:
        return term.who
    if term.who in (*HIT, clause.target):
        if clause.target not in language.players:
            raise ValueError(f'"{term}" needs an effect on a player. Say whose it is: {", ".join(language.subjects)}')
        return "self" if clause.target == "self" else EACH
    if term.who not in language.subjects:
        raise ValueError(f'"{term}" can be read only by an effect on "{term.who}"')
    return term.who


def gathered(clauses: Sequence[Clause], language: Language) -> Statement:
    """With all that concerns a branch on its first effect, and all that concerns the statement on the very first."""

    def moved_up(some: list[Clause], names: Collection[str]) -> list[Clause]:
        options = [(name, clause.options[name]) for clause in some for name in names if name in clause.options]
        for name, value in options:
            if dict(options)[name] != value:
                raise ValueError(f'"{name}" stands twice among effects that are joined')
        rest = [replace(clause, options={k: v for k, v in clause.options.items() if k not in names}) for clause in some]
        return [replace(rest[0], options={**rest[0].options, **dict(options)}), *rest[1:]]

    found = []
    for branch in Statement(tuple(clauses)).branches:
        first, *others = moved_up(branch, language.chances)
        for term in (term for clause in others for each in clause.conditions for term in (each.left, each.right)):
            if term.who in HIT and term.who not in language.subjects and len({clause.target for clause in branch}) > 1:
                raise ValueError(f'"{term}" could be about either target. Put the condition after the first effect')
        conditions = tuple(condition for clause in branch for condition in clause.conditions)
        found += [replace(first, conditions=conditions), *(replace(clause, conditions=()) for clause in others)]
    span = SPAN if any("whenever" in clause.options for clause in clauses) else ()
    return Statement(tuple(moved_up(found, ["chooser", *TIMING, *span, *language.costs, *language.limits])))


def is_for_each(statement: Statement, language: Language) -> bool:
    """Whether each of its targets may take another branch."""
    terms = ((t, clause) for clause in statement.clauses for each in clause.conditions for t in (each.left, each.right))
    return statement.target_chooses or any(owner_of(*pair, language) == EACH for pair in terms)


def check_statement(statement: Statement, language: Language) -> None:
    first, heads = statement.first, [branch[0] for branch in statement.branches]
    for clause in statement.clauses:
        check_lasting(clause, language)
        for term in clause.terms:
            owner_of(term, clause, language)
        if len(clause.conditions) > MOST_CONDITIONS:
            raise ValueError(f"an effect has at most {MOST_CONDITIONS} conditions")
        check_count(clause)
        check_bounds(clause)
    if {"or", "else"} <= {clause.joined for clause in heads}:
        raise ValueError('"or" and "else" cannot be mixed. Put a semicolon between them, each with its own if=')
    for head in heads[:-1] if not statement.is_choice else ():
        if not head.conditions and set(head.options).isdisjoint(language.chances):
            raise ValueError(f'"{head.verb}" always acts, so what follows "else" never would. Give it an if=')
    if "chooser" in first.options and not statement.is_choice:
        raise ValueError('"chooser" needs effects to choose from, with "or" between them')
    if statement.target_chooses and first.target not in language.players:
        raise ValueError(f'"{first.target}" cannot choose. With chooser=target, the first effect is on the chooser')
    if statement.is_choice and not set(first.options).isdisjoint(language.costs):
        raise ValueError('a cost is paid before the choice. Make it part of its option, with "and"')
    is_mixed = any(head.target != first.target for head in heads)
    if is_mixed and first.target in language.groups and is_for_each(statement, language):
        raise ValueError(f'each of "{first.target}" goes its own way, so every branch must start with that target')
    is_rolled = any(clause.dice or any(term.dice for term in clause.terms) for clause in statement.clauses)
    is_timed = any({"duration", "until"} & set(clause.options) for clause in statement.clauses)
    if first.trigger == "passive" and not statement.is_plain and (is_rolled or is_timed or statement.is_choice):
        raise ValueError('a "passive" effect is simply in force: it has no dice, choice, duration or until')


def check_count(clause: Clause) -> None:
    kind: Any = clause.usage.amount
    if "per" not in clause.options or clause.dice:
        return
    if clause.usage.is_scale and clause.amount != 1 and not clause.added:
        advice = f"For a half more for each, write 1+0.5*{clause.options['per']}"
        raise ValueError(f'"{clause.verb}" multiplies, so a count of none would leave nothing. {advice}')
    if clause.amount < 0 <= kind.low and clause.added <= 0:
        raise ValueError(f'the amount of "{clause.verb}" could never be above 0')


def check_bounds(clause: Clause) -> None:
    options, kind = clause.options, clause.usage.amount
    if "less" in options and "per" not in options:
        raise ValueError('"less" is taken off a count, as in 1 per=self.d6 less=each.d6')
    for name in ("at_most", "at_least"):
        if name in options and not (clause.dice or "per" in options):
            hint = ". For what the target must be left with, write leaving=" * ("leaving" in clause.usage.options)
            raise ValueError(f'"{name}" limits an amount that is rolled or counted{hint * (name == "at_least")}')
    if "at_least" in options:
        highest = min(options.get("at_most", 9999), abs(getattr(kind, "low" if clause.is_a_loss else "high", 0)))
        if options["at_least"] > highest:
            raise ValueError(f'"at_least" is above the most that the amount can be, {highest:g}')


def check_lasting(clause: Clause, language: Language) -> None:
    usage, until = clause.usage, clause.options.get("until")
    if not clause.lasts:
        return
    if clause.target not in language.players:
        raise ValueError(f'only an effect on a player can last, and this is on "{clause.target}"')
    if not usage.is_modifier and ("turn_start" not in usage.triggers or "duration" in usage.options):
        raise ValueError(f'"{clause.verb}" takes no "{"until" if until else "duration"}"')
    if not usage.is_modifier and until == END_OF_TURN:
        raise ValueError(f'"{clause.verb}" would act at the start of each turn, so it cannot end with this one')
    if not usage.is_modifier and until in ("turn_start", f"{clause.target}.turn_start"):
        raise ValueError(f'"{clause.verb}" would act at the start of each turn, so it cannot end there. Use duration=')
