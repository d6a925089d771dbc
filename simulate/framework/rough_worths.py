"""Rolled, counted, conditional and lasting effects as the plain ones that they amount to, for bots to judge."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import prod

from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.effect_terms import Language, Term, chance_of
from simulate.rules.effect_waits import wait_of

UNKNOWN_CHANCE = 0.5
USUAL_TURNS, MOST_IN_FORCE = 3, 2  # until something happens; that a modifier counts for
SPENT = ("per", "less", "at_most", "at_least", "until", "chooser")


def usual_value(term: Term, language: Language) -> float:
    usual = term.dice.mean if term.dice else language.quantities[term.name].usual
    return usual / term.divisor + term.plus


def typical_clause(clause: Clause, language: Language) -> Clause:
    """With its mean amount, and in `share` the times that it acts. Whether it acts at all is its branch's matter."""
    options, amount, kind = clause.options, clause.amount, clause.usage.amount
    if clause.dice or "per" in options:
        amount = amount * (clause.dice.mean if clause.dice else 1) + clause.plus
        count = usual_value(options["per"], language) if "per" in options else 1
        amount *= max(count - usual_value(options["less"], language), 1) if "less" in options else count
        amount += clause.added
        if floor := options.get("at_least"):
            amount = min(amount, -floor) if clause.is_a_loss else max(amount, floor)
        cap = options.get("at_most", 1e9)
        amount = max(min(amount, getattr(kind, "high", 0), cap), getattr(kind, "low", 0), -cap)
        amount = amount if isinstance(clause.amount, float) else round(amount)
    turns = options.get("duration", USUAL_TURNS) if clause.lasts else 1
    dropped = (*SPENT, *language.chances, *(["duration"] if clause.lasts else []))
    kept = {name: value for name, value in options.items() if name not in dropped}
    share = min(turns, MOST_IN_FORCE) if clause.usage.is_modifier else turns
    return replace(
        clause, amount=amount, options=kept, dice=None, plus=0, added=0, conditions=(), joined="", share=share
    )


def typical_clauses(
    statement: Statement, language: Language, worth_of: Callable[[Clause], float], own_chance: Callable[[Clause], float]
) -> Iterator[Clause]:
    """Of a choice, its player takes the branch that does most and its target the one that does least."""
    if statement.is_plain:
        yield statement.first
        return
    if wait := wait_of(statement, language):
        times = 1 if "delay" in wait.options else min(wait.options.get(n, USUAL_TURNS) for n in ("times", "duration"))
        for clause in typical_clauses(wait.acting, language, worth_of, own_chance):
            yield replace(clause, trigger=statement.first.trigger, share=clause.share * times)
        return
    branches, left = statement.branches, 1.0
    if statement.is_choice:
        sizes = [sum(abs(worth_of(typical_clause(clause, language))) for clause in branch) for branch in branches]
        branches = [branches[sizes.index((min if statement.target_chooses else max)(sizes))]]
    for branch in branches:
        chance = own_chance(branch[0]) * prod(
            chance_of(each, language) or UNKNOWN_CHANCE for each in branch[0].conditions
        )
        for clause in (typical_clause(clause, language) for clause in branch):
            yield replace(clause, share=clause.share * left * chance)
        left *= 1 - chance
