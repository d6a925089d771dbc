"""Statements that do not act at once: they wait for an event with `whenever=`, or some turns with `delay=`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from simulate.errors import unknown
from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.effect_terms import Language

END_OF_TURN = "end_of_turn"  # as an ending: that of the present turn, whoever's it is
TIMING = ("whenever", "delay", "times", "whose")  # options of a whole statement
SPAN = ("duration", "until")


class Wait(NamedTuple):
    bearer: str  # the target whose event or turns it waits for
    trigger: str
    options: Mapping[str, Any]  # those that are about the waiting
    acting: Statement  # what happens then, under that trigger


def wait_of(statement: Statement, language: Language) -> Wait | None:
    first = statement.first
    if not statement.waits:
        return None
    own = ("whenever", "times", *SPAN) if "whenever" in first.options else ("delay",)
    target = first.target if first.target in language.players else "self"
    bearer, _, trigger = first.options.get("whenever", f"{target}.turn_start").partition(".")
    rest = {name: value for name, value in first.options.items() if name not in (*own, "whose")}
    clauses = (replace(clause, trigger=trigger) for clause in (replace(first, options=rest), *statement.clauses[1:]))
    return Wait(bearer, trigger, {k: v for k, v in first.options.items() if k in own}, Statement(tuple(clauses)))


def read_event(text: str, language: Language) -> str:
    who, dot, trigger = text.rpartition(".")
    if trigger not in language.endings:
        raise ValueError(unknown("trigger to wait for", trigger, language.endings))
    if not dot:
        raise ValueError(f'say whose "{trigger}", as in self.{trigger}')
    if who not in language.players:
        raise ValueError(unknown("player", who, language.players))
    return text


def read_ending(text: str, language: Language) -> str:
    if text.removeprefix("self.") not in language.endings and text != END_OF_TURN:
        if "." in text and not text.startswith("self."):
            raise ValueError("write the trigger alone for the target's, or self.TRIGGER for that of the card's player")
        raise ValueError(unknown("ending", text.removeprefix("self."), [*language.endings, END_OF_TURN]))
    return text


def check_timing(statement: Statement, language: Language) -> None:
    first, wait = statement.first, wait_of(statement, language)
    if "times" in first.options and "whenever" not in first.options:
        raise ValueError('"times" says how often an effect with whenever= acts')
    if "whose" in first.options:
        if not language.public_events:
            raise ValueError('"whose" is only for a card that a player keeps in play')
        if first.trigger not in language.public_events:
            raise ValueError(f'"whose" goes with these triggers: {", ".join(language.public_events)}')
        for clause in () if wait else statement.clauses:
            check_bystander(clause)
    if wait is None:
        return
    if first.trigger == "passive":
        raise ValueError('a "passive" effect is simply in force, and waits for nothing')
    if "delay" in first.options and "whenever" in first.options:
        raise ValueError('an effect waits either for "delay" or for "whenever"')
    if wait.options.get("until") in (wait.trigger, f"{wait.bearer}.{wait.trigger}"):
        raise ValueError(f'it would end on "{wait.trigger}" before it could act. For the next time only, write times=1')
    for clause in wait.acting.clauses if wait.bearer != "self" else ():
        check_bystander(clause)


def check_bystander(clause: Clause) -> None:
    """Some words, such as `cancel`, only change an event of the player's own."""
    if clause.target == "self" and "turn_start" not in clause.usage.triggers:
        raise ValueError(f'"{clause.verb}" is only for an event of its own player')
