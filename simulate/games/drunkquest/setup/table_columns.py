"""The columns of the card tables, and what must hold within a row."""

from collections.abc import Iterator
from dataclasses import replace

from simulate.engine.tables import words
from simulate.framework.kernel.cards import MOST_EFFECTS
from simulate.games.drunkquest.effects import verb
from simulate.games.drunkquest.effects.catalogue import ONE_PLAYER, PLAYERS, TARGETS, TRIGGERS
from simulate.games.drunkquest.kernel.components import (
    DIE,
    MOST_COPIES,
    MOST_DRINKS,
    MOST_ROWS,
    MOST_TREASURES,
)
from simulate.games.drunkquest.kernel.vocabulary import Kind, Slot
from simulate.rules.card_tables import Field, Row, TableShape
from simulate.rules.cell_kinds import Count, Several, YesOrNo
from simulate.rules.effect_clauses import Clause, Effects
from simulate.rules.effect_terms import Language
from simulate.rules.effect_text import OF_AN_AMOUNT, EffectText
from simulate.rules.kinds import Name, OneOf

KINDS = tuple(words(Kind).values())
TREASURE_KINDS, ANSWERABLE = KINDS[: Kind.HERO], KINDS[: Kind.RUN]
COSTS = ("cost_drinks", "cost_cards")
OPTIONS = {
    "what": OneOf(KINDS[: Kind.REALM]),
    "cost_drinks": Count(1, 99),
    "cost_cards": Count(1, 9),
    "limit": OneOf(("per_circle", "per_game")),
    "only": OneOf(("boss", "non_boss")),
    "roll_at_least": Count(2, DIE),
    "pick": OneOf(("owner", "random", "top")),
    "to": OneOf(("left", "right")),
}
PICKS = {"destroy_permanent": "owner", "discard": "random", "take_discard": "top"}
OF_A_MONSTER = (
    "on_reveal",
    "passive",
    "on_action",
    "on_pass",
    "on_fight",
    "on_drink",
    "on_defeat",
    "on_run",
    "on_failed_run",
)
LANGUAGE = Language(
    verb.quantities,
    subjects=ONE_PLAYER,
    players=PLAYERS,
    groups=("others", "all"),
    endings=TRIGGERS[TRIGGERS.index("on_reveal") :],
    chances=("only", "roll_at_least"),
    costs=COSTS,
    limits=("limit",),
    onlookers=("rival",),
    public_events=[trigger for trigger in TRIGGERS[TRIGGERS.index("on_reveal") :] if trigger != "on_rival_level_up"],
)


def check_clause(clause: Clause) -> None:
    if clause.verb in ("roll_bonus", "reroll") and clause.options.get("what", "run") not in ("run", "hero"):
        raise ValueError(f'"{clause.verb}" is for what=run or what=hero')
    if clause.options.get("pick", PICKS.get(clause.verb)) != PICKS.get(clause.verb):
        raise ValueError(f'"{clause.verb}" takes only pick={PICKS[clause.verb]}')
    is_self_fed = any(term.name == "monster.drinks" for term in clause.terms)
    if (clause.trigger, clause.verb) == ("passive", "add_drinks") and is_self_fed:
        raise ValueError('a passive "add_drinks" cannot depend on the drinks that it changes')
    is_constant = clause.trigger == "passive" and (clause.target, clause.verb) != ("self", "reduce_drinks")
    if is_constant and (
        set(clause.options) - {"what", "only", *OF_AN_AMOUNT}
        or clause.target in ("chosen", "actor", "leader", "last_place", "holder_left", "holder_right")
    ):
        raise ValueError('a "passive" effect always acts, on a fixed target: it has no cost, limit, roll or choice')
    if (clause.trigger, clause.verb) == ("on_targeted", "immune") and clause.target != "self":
        raise ValueError('on "on_targeted", "immune" is for "self"')
    owners = {term.who or term.name.partition(".")[0] for term in clause.terms}
    if clause.trigger == "passive" and owners & {"chosen", "actor"}:
        raise ValueError('a "passive" effect has no "chosen" or "actor"')
    if clause.lasts and "only" in clause.options:
        raise ValueError('"only" cannot go with an effect that lasts')
    if clause.trigger == "turn_start" and (
        {clause.target, *owners} & {"monster", "holder", "holder_left", "holder_right"} or "only" in clause.options
    ):
        raise ValueError('there is no monster on "turn_start"')


def effects(column: str, *triggers: str, is_held: bool = False) -> Field:
    common = (*COSTS, *LANGUAGE.limits, *LANGUAGE.chances)
    language = LANGUAGE if is_held else replace(LANGUAGE, public_events=())
    return Field(
        column,
        EffectText(TRIGGERS, TARGETS, verb.usages, OPTIONS, common, MOST_EFFECTS, triggers, check_clause, language),
        Effects(),
    )


MONSTER = (
    Field("drinks", Count(0, MOST_DRINKS)),
    Field("treasures", Count(0, MOST_TREASURES)),
    Field("levels", Count(0, 9), None),
    Field("boss", YesOrNo(), False),
    effects("effects", *OF_A_MONSTER),
)
TREASURE = (
    Field("kind", OneOf(TREASURE_KINDS)),
    Field("slot", OneOf(tuple(words(Slot).values())[: Slot.REALM]), ""),
    Field("answers", Several(Name((*ANSWERABLE, *verb.usages), "card kind or effect"), 12), ()),
    effects("effects", *TRIGGERS, is_held=True),
)

# In the order in which cards are numbered.
SHAPES = (
    TableShape("treasures", "treasure", TREASURE, MOST_ROWS, MOST_COPIES, in_box=118),
    TableShape("monsters", "monster", MONSTER, MOST_ROWS, MOST_COPIES, in_box=66),
    TableShape("heroes", "hero", (effects("minus", "play"), effects("plus", "play")), MOST_ROWS, MOST_COPIES),
    TableShape("realms", "realm", (effects("effects", *TRIGGERS[1:], is_held=True),), MOST_ROWS, MOST_COPIES),
)


def row_faults(table: str, row: Row) -> Iterator[tuple[str, str]]:
    """Each with its column."""
    columns = ("minus", "plus") if table == "heroes" else ("effects",)
    kind, answers = row.values.get("kind"), row.values.get("answers")
    for column in columns:
        for clause in row[column].clauses:
            if clause.target == "answered_card" and not answers:
                yield column, f'"{clause.verb}" needs a card that answers others: fill in the column "answers"'
            if clause.verb == "discard_this" and kind != "permanent":
                yield column, '"discard_this" is only for a Permanent'
            if table == "heroes" and set(clause.options) & set(COSTS):
                yield column, 'a Hero\'s result has no cost; use "self drink" or "self discard"'
            if kind and kind != "permanent" and clause.trigger != "play":
                yield column, f'only a Permanent waits for "{clause.trigger}"'
    if table == "monsters" and row["boss"] and row["levels"]:
        yield "levels", 'a Boss awards no level, unless an effect such as "on_reveal: monster add_levels 1" adds one'
    if kind and (kind == "permanent") != bool(row["slot"]):
        yield (
            "slot",
            "a Permanent needs its slot: weapon, helmet, ring or shoes"
            if kind == "permanent"
            else "only a Permanent has a slot",
        )
    if kind == "interrupt" and not answers:
        yield "answers", "an Interrupt must name the card kinds or effects that it answers"
    if kind in ("action", "permanent") and answers:
        yield "answers", "only an Interrupt or an Instant answers other cards"
