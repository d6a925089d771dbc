"""The columns of the card tables and of the board."""

from dataclasses import replace

from simulate.engine.tables import words
from simulate.framework.kernel.cards import MOST_EFFECTS
from simulate.games.antidote.effects import verb
from simulate.games.antidote.effects.catalogue import BY_POSITION, PLAYERS, TRIGGERS, traits_of
from simulate.games.antidote.kernel.components import (
    BOSS_LEVEL,
    LOWEST_LEVEL,
    MOST_DROPS,
    MOST_IN_A_PILE,
    MOST_LINKS,
    MOST_MONSTERS,
    MOST_ROWS,
    MOST_SPACES,
)
from simulate.games.antidote.kernel.vocabulary import Ground, Target
from simulate.rules.card_tables import Field, TableShape
from simulate.rules.cell_kinds import Count, Identifier, Several, YesOrNo
from simulate.rules.effect_clauses import Clause, Effects
from simulate.rules.effect_terms import Language
from simulate.rules.effect_text import EffectText
from simulate.rules.kinds import OneOf

LEVEL = Count(LOWEST_LEVEL, BOSS_LEVEL)
IN_A_FIGHT = ("reveal", "battle_roll", "on_miss", "on_defeat")
OPTIONS = {
    "duration": Count(1, 999),
    "min_level": LEVEL,
    "max_level": LEVEL,
    "to": OneOf(tuple(words(Ground).values())),
    "leaving": Count(1, 999),
    "pick": OneOf(("owner", "top")),
}
PICKS = {"discard_meddling": "owner", "take_discard": "top"}
LANGUAGE = Language(
    verb.quantities,
    subjects=("self", "rival", *BY_POSITION),
    players=PLAYERS,
    groups=("all_rivals", "all"),
    endings=[trigger for trigger in TRIGGERS if trigger not in ("play", "passive", "on_gain", "on_expire")],
    onlookers=("rival",),
    public_events=[trigger for trigger in TRIGGERS if trigger not in ("play", "passive", "on_gain")],
)


def check_clause(clause: Clause) -> None:
    low, high = clause.options.get("min_level"), clause.options.get("max_level")
    if clause.options.get("pick", PICKS.get(clause.verb)) != PICKS.get(clause.verb):
        raise ValueError(f'"{clause.verb}" takes only pick={PICKS[clause.verb]}')
    if "leaving" in clause.options and clause.amount >= 0 and clause.added >= 0 and clause.plus >= 0:
        raise ValueError('"leaving" limits a loss, so the amount must be negative')
    if low and high and low > high:
        raise ValueError("min_level is above max_level")
    if clause.trigger == "passive" and (clause.target not in ("self", "monster") or "duration" in clause.options):
        raise ValueError('a "passive" effect is on "self" or "monster", and has no duration')
    if clause.trigger == "passive" and any(term.who == "rival" for term in clause.terms):
        raise ValueError('a "passive" effect has no "rival"')
    if (clause.trigger, clause.verb) == ("passive", "boat") and (clause.conditions or clause.joined):
        raise ValueError('a passive "boat" always holds. For a condition, write turn_start: self boat if=...')
    is_about_fights = clause.verb not in ("steps", "set_steps", "boat")
    may_face_a_monster = clause.trigger in (*IN_A_FIGHT, "play") or (clause.trigger == "passive" and is_about_fights)
    if clause.target == "monster" and (not may_face_a_monster or clause.trigger == "on_defeat"):
        raise ValueError(f'there is no monster to change on "{clause.trigger}"')
    if (low or high) and not may_face_a_monster and not (traits_of(clause).needs and is_about_fights):
        raise ValueError("min_level and max_level need a monster, and this effect meets none")


def check_unheld(clause: Clause) -> None:
    """Of a card that no player keeps in play."""
    check_clause(clause)
    if clause.verb == "discard_this":
        raise ValueError('"discard_this" is only for Loot and Drops')


def effects(*triggers: str, is_held: bool = False) -> Field:
    targets, levels = list(words(Target).values()), ("min_level", "max_level")
    check, language = (check_clause, LANGUAGE) if is_held else (check_unheld, replace(LANGUAGE, public_events=()))
    text = EffectText(TRIGGERS, targets, verb.usages, OPTIONS, levels, MOST_EFFECTS, triggers, check, language)
    return Field("effects", text, Effects())


MONSTER = (
    Field("level", LEVEL),
    Field("bonus_breaths", Count(0, 999), 0),
    Field("drop", Identifier(), ""),
    effects(*IN_A_FIGHT),
)
MEDDLING = (effects("play", "turn_start", "move_roll", "reveal", "duel_roll", "on_meddled", "on_expire"),)
ITEM = (Field("uses", Count(0, 99)), effects(*TRIGGERS, is_held=True))
SPACE = (
    Field("kind", OneOf(tuple(words(Ground).values())), "path"),
    Field("town", YesOrNo(), False),
    Field("links", Several(Identifier(), MOST_LINKS), ()),
    Field("deck", Identifier(), ""),
)

# In the order of `Kind`, and then the board.
SHAPES = (
    TableShape("meddling", "meddling", MEDDLING, MOST_ROWS, MOST_IN_A_PILE, in_box=18),
    TableShape("loot", "loot", ITEM, MOST_ROWS, MOST_IN_A_PILE, in_box=10),
    TableShape("drops", "drop", ITEM, MOST_ROWS, MOST_DROPS, in_box=8),
    TableShape("monsters", "monster", MONSTER, MOST_ROWS, MOST_MONSTERS, in_box=50),
    TableShape("board", "space", SPACE, MOST_SPACES),
)
CARD_TABLES = tuple(shape.name for shape in SHAPES[:-1])
