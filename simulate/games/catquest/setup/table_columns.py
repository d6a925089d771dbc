"""The columns of the card tables."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from simulate.engine.tables import words
from simulate.framework.kernel.cards import MOST_EFFECTS
from simulate.games.catquest.effects import verb
from simulate.games.catquest.effects.catalogue import DYING, EVENTS, TARGETS, TRIGGERS
from simulate.games.catquest.kernel.components import HELD, MOST_ATTACKS, MOST_ROWS, TOP_LEVEL
from simulate.games.catquest.kernel.vocabulary import Kind, Status, When
from simulate.rules import kinds
from simulate.rules.card_tables import Field, TableShape
from simulate.rules.cell_kinds import Count, Identifier, Several, YesOrNo
from simulate.rules.effect_clauses import Clause, Effects
from simulate.rules.effect_statements import owner_of
from simulate.rules.effect_terms import Language
from simulate.rules.effect_text import EffectText
from simulate.rules.kinds import OneOf

ITEM_KINDS = tuple(words(Kind).values())[: HELD + 1]


@dataclass(frozen=True)
class Chance(kinds.Kind):
    @property
    def allowed(self) -> str:
        return '"coin", or faces of the die such as 6, 5-6 or 1/3/5'

    def read(self, value: Any) -> str | tuple[int, ...]:
        if value == "coin":
            return "coin"
        if not re.fullmatch(r"[1-6](-[1-6])?([/,][1-6](-[1-6])?)*", value):
            raise self.refusal(value)
        faces = {face for part in re.split("[/,]", value) for face in range(int(part[0]), int(part[-1]) + 1)}
        if not faces:
            raise self.refusal(value)
        return tuple(sorted(faces))


@dataclass(frozen=True)
class ItemKind(OneOf):
    def read(self, value: Any) -> str | int:
        return super().read("armor" if kinds.spelling(value) == "armour" else value)


OPTIONS = {
    "chance": Chance(),
    "status": OneOf(tuple(words(Status).values())),
    "duration": Count(1, 99),
    "uses": Count(1, 99),
    "leaving": Count(1, 9999),
    "when": OneOf(tuple(words(When).values())[1:]),
}
LANGUAGE = Language(
    verb.quantities,
    subjects=("self", "target", "attacker"),
    players=TARGETS,
    groups=("all_allies", "adjacent", "enemy_front", "enemy_back", "all_enemies", "beside_target"),
    endings=tuple(trigger for trigger in TRIGGERS if trigger not in ("passive", "on_death")),
    chances=("chance", "when"),
    limits=("uses",),
    onlookers=("ally", "enemy"),
    public_events=tuple(trigger for trigger in EVENTS if trigger != "turn_start"),
)
IN_AN_ATTACK = ("passive", "on_use", "on_hit", "on_crit", "on_attacked", "on_kill", "on_death")


def check_clause(clause: Clause) -> None:
    trigger, target, options = clause.trigger, clause.target, clause.options
    if trigger == "passive" and (set(options) & {"chance", "duration", "uses"} or target in ("ally", "enemy")):
        raise ValueError('a "passive" effect always acts: it has no chance, duration or uses, and picks no ally')
    is_overheard = "whose" in options
    is_a_blow = is_overheard and trigger in ("on_use", "on_hit", "on_crit", "on_attacked")  # between two other cats
    if target.endswith("target") and trigger not in ("on_use", "on_hit", "on_crit") and not is_a_blow:
        raise ValueError(f'there is no living "target" on "{trigger}"')
    if target == "attacker" and trigger not in ("on_attacked", "on_death") and not is_a_blow:
        raise ValueError(f'there is no "attacker" on "{trigger}"')
    if clause.verb == "copy_attack" and (is_overheard or trigger != "on_use"):
        raise ValueError('"copy_attack" is only for an attack of its own cat')
    if trigger == DYING and target != "self":
        raise ValueError(f'on "{DYING}", an effect is on "self"')
    if (target, clause.verb) == ("dead_ally", "none"):
        raise ValueError("nothing can wait for a dead cat. Write whenever=self.turn_start times=1")
    owners = {owner_of(term, clause, LANGUAGE) for term in clause.terms}
    if owners & {"target", "attacker"} and trigger not in IN_AN_ATTACK:
        raise ValueError(f'there is no attack on "{trigger}", and so no "target" or "attacker" to look at')
    if options.get("when") == "target_has_status" and (clause.joined or clause.dice or clause.lasts or owners):
        raise ValueError("in place of when=target_has_status, write if=target.statuses here")
    if clause.verb == "cost_change" and trigger == "passive" and "target" in owners:
        raise ValueError("an attack's cost is known before its target")
    if clause.verb == "revive" and clause.lasts:
        raise ValueError('"revive" cannot last')
    if (
        target == "self"
        and (trigger == "on_death" and not is_overheard) != (clause.verb == "revive")
        and clause.verb != "none"
    ):
        raise ValueError('"revive" is the one effect on "self" that goes with "on_death", and only with that')
    if (
        clause.verb in ("immune", "cannot_attack", "taunt")
        and trigger != "passive"
        and not {"duration", "until"} & set(options)
    ):
        raise ValueError(f'"{clause.verb}" needs a duration, unless it is passive')
    if clause.verb == "cost_change" and options.get("when") == "target_has_status" and trigger == "passive":
        raise ValueError("an attack's cost is known before its target")


def check_no_item(clause: Clause) -> None:
    check_clause(clause)
    if clause.verb == "discard_this":
        raise ValueError('"discard_this" is only for an item that a cat bears')


def effects(column: str, *triggers: str, check: Callable[[Clause], None] = check_no_item) -> Field:
    language = LANGUAGE if "passive" in triggers else replace(LANGUAGE, public_events=())
    common = ("chance", "uses", "when")
    return Field(
        column,
        EffectText(TRIGGERS, TARGETS, verb.usages, OPTIONS, common, MOST_EFFECTS, triggers, check, language),
        Effects(),
    )


CAT = (
    Field("family", Identifier(), ""),
    Field("level", Count(1, TOP_LEVEL + 1), 1),
    Field("rainbow", YesOrNo(), False),
    Field("hp", Count(1, 9999)),
    Field("energy", Count(0, 999)),
    Field("attacks", Several(Identifier(), MOST_ATTACKS), ()),
    effects("abilities", *TRIGGERS),
)
ATTACK = (
    Field("cost", Count(0, 99), also_called=("energy_cost", "energy")),
    Field("damage", Count(0, 9999), 0),
    Field("once", YesOrNo(), False),
    effects("effects", "on_hit", "on_use", "on_crit", "on_kill"),
)
ITEM = (
    Field("kind", ItemKind(ITEM_KINDS)),
    Field("equip_cost", Count(0, 99), 0, also_called=("cost", "price", "energy_cost")),
    Field("attack", Identifier(), ""),
    effects("effects", *TRIGGERS, check=check_clause),
)

# In the order in which cards are numbered.
SHAPES = (
    TableShape("items", "item", ITEM, MOST_ROWS),
    TableShape("cats", "cat", CAT, MOST_ROWS),
    TableShape("attacks", "attack", ATTACK, MOST_ROWS),
)
