"""Settings and card tables as the record that the kernel reads."""

from collections.abc import Sequence

from simulate.framework.effect_packing import EffectPacker
from simulate.framework.kernel.cards import UNTIL_IT_ENDS
from simulate.framework.packing import Flags, bits, copy_settings
from simulate.framework.rough_worths import typical_clause, typical_clauses
from simulate.games.antidote.effects.catalogue import RIVALS, traits_of
from simulate.games.antidote.kernel.components import (
    BOSS_LEVEL,
    BY_A_LONE_MOVER,
    BY_OTHERS,
    BY_THE_MOVER,
    DECKS,
    LOWEST_LEVEL,
    OVERHEARD,
    PASSIVE,
    Card,
    Effect,
    Rules,
)
from simulate.games.antidote.kernel.vocabulary import Ground, Kind, Moment, Variant, Verb
from simulate.rules.card_tables import Row
from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.settings import Settings

WINDOWS = tuple(Moment)[: Moment.ARRIVAL + 1]
BEFORE_PAYING = {"move_roll": Moment.MOVE_COST, "battle_roll": Moment.BATTLE_COST, "duel_roll": Moment.DUEL_COST}
WITHOUT_MEDDLING = (Variant.KID_FRIENDLY, Variant.COOPERATIVE)
# For a card's rough worth: how often a lasting one acts in what is left of a game.
EACH_TURN, NOW_AND_THEN = 15, 4
FLAGS: Flags = {
    "moves_exactly": ("movement", "exact"),
    "collects_on_entering": ("collect_on", "enter"),
    "last_roll_counts": ("last_breath", "roll_counts"),
    "defender_pays": ("duel_roll_cost", "both"),
    "buries_after_retreat": ("retreat_monster", "to_bottom"),
    "loots_all": ("body_loot", "all"),
    "worsens_at_random": ("worsens_pick", "random"),
}


def pack_numbers(rules: Rules, settings: Settings) -> None:
    rules.variant = variant = Variant[settings["variant"].upper()]
    copy_settings(rules, settings, FLAGS)
    if variant == Variant.COOPERATIVE:
        rules.start_breaths = settings["coop_breaths"]
        rules.start_breaths_by_seat[:] = [rules.start_breaths] * len(rules.start_breaths_by_seat)
    rules.max_breaths = settings["start_breaths" if settings["max_breaths"] == "start" else "max_breaths"]
    rules.hand_sizes[2:] = settings["meddling_hand"]
    rules.challenger_pays = settings["duel_roll_cost"] != "none"
    rules.idle_may_pass = variant == Variant.COOPERATIVE and settings["coop_idle"] == "may_pass"
    rules.needs_hut = variant != Variant.AROUND_THE_WORLD or settings["world_needs_hut"]
    rules.is_blind = variant == Variant.FLIP_FLOP and settings["flip_recipe"] == "blind"


def pack_cards(rules: Rules, cards: Sequence[tuple[Kind, Row]], packer: EffectPacker) -> None:
    numbers = {row.id: number for number, (_, row) in enumerate(cards, 1)}
    piles = {Kind.LOOT: rules.loot, Kind.DROP: rules.drops}
    piles |= {Kind.MEDDLING: rules.meddling} if rules.variant not in WITHOUT_MEDDLING else {}
    rules.cards.add()  # NO_CARD
    for number, (kind, row) in enumerate(cards, 1):
        card, clauses = rules.cards.add(), row["effects"].clauses
        card.kind, card.uses, card.level = kind, row.values.get("uses", 1), row.values.get("level", 0)
        card.bonus_breaths, card.drop = row.values.get("bonus_breaths", 0), numbers.get(row.values.get("drop", ""), 0)
        for statement in row["effects"].statements:
            pack_statement(rules, number, statement, clauses, packer)
        card.is_timed = kind == Kind.MEDDLING and any(clause.trigger != "play" for clause in clauses)
        allow_playing(rules, number, clauses)
        for _ in range(row.copies if kind in piles else 0):
            piles[kind].append(number)


def pack_statement(
    rules: Rules, number: int, statement: Statement, clauses: Sequence[Clause], packer: EffectPacker
) -> None:
    card = rules.cards[number]
    effect, parts = packer.add(card.effects, number, statement, worth_of)
    effect.verb = Verb.OTHER
    for place, (part, clause) in enumerate(parts):
        is_put_off = statement.waits and place > 0
        moments: list[int] = [Moment[clause.trigger.upper()]] if is_put_off else moments_of(clause, card.kind, clauses)
        if "whose" in statement.first.options and not is_put_off:
            rules.overheard |= bits(moments)
            moments = [moment + OVERHEARD for moment in moments]
        pack_effect(part, clause, moments)
        part.worth = worth_of(clause if statement.is_plain else typical_clause(clause, packer.language))
        effect.moments |= 0 if is_put_off else part.moments
        card.is_boat |= (clause.trigger, clause.verb) == ("passive", "boat")
    card.moments |= effect.moments
    if statement.mentions("rival") and "whose" not in statement.first.options:
        card.aims_at_rival |= effect.moments
    for clause in typical_clauses(statement, packer.language, worth_of, lambda _: 1.0):
        sum_up(card, clause)


def moments_of(clause: Clause, kind: int, clauses: Sequence[Clause]) -> list[int]:
    """All that a card does on a roll comes before the roll is paid for, if it makes that roll free."""
    if kind == Kind.MEDDLING:
        return [Moment.PLAY]
    if clause.trigger == "passive":
        return [moment + PASSIVE for moment in traits_of(clause).lingers]
    is_early = any(other.verb == "free_roll" and other.trigger == clause.trigger for other in clauses)
    return [
        BEFORE_PAYING[clause.trigger]
        if is_early and clause.trigger in BEFORE_PAYING
        else Moment[clause.trigger.upper()]
    ]


def pack_effect(effect: Effect, clause: Clause, moments: Sequence[int]) -> None:
    traits, options = traits_of(clause), clause.options
    effect.verb, effect.duration = (
        Verb.__members__.get(clause.verb.upper(), Verb.OTHER),
        options.get("duration", UNTIL_IT_ENDS if clause.lasts else 0),
    )
    effect.min_level = options.get("min_level", LOWEST_LEVEL if "max_level" in options else 0)
    effect.max_level, effect.to = options.get("max_level", BOSS_LEVEL), Ground[options.get("to", "path").upper()]
    effect.leaving, effect.has_pick = options.get("leaving", 0), "pick" in options
    effect.moments, effect.needs, effect.lingers = bits(moments), traits.needs, bits(traits.lingers)


def worth_of(clause: Clause) -> float:
    """To its target."""
    traits = traits_of(clause)
    turns = max(clause.options.get("duration", 0), 1) if traits.needs else 1
    worth = clause.share * traits.worth(clause.amount or 0) * turns
    return -worth if traits.is_steered and clause.target in RIVALS else worth


def sum_up(card: Card, clause: Clause) -> None:
    worth = worth_of(clause)
    is_hostile = clause.target not in ("self", "deck") and worth < 0
    is_steered_for_all = clause.target == "all" and traits_of(clause).is_steered
    card.stops_a_win |= (is_hostile or is_steered_for_all) and traits_of(clause).stops_a_win
    if is_hostile:
        card.harm -= worth
    is_each_turn = clause.trigger in ("play", "turn_start", "move_roll") or clause.verb in (
        "steps",
        "free_roll",
        "boat",
    )
    is_lasting = card.uses == 0 or clause.trigger == "passive"
    times = (EACH_TURN if is_each_turn else NOW_AND_THEN) if is_lasting else card.uses
    card.worth += times * (-worth if is_hostile else worth)


def allow_playing(rules: Rules, number: int, clauses: Sequence[Clause]) -> None:
    """Around the world, a card that could only add an ingredient or shut a needless hut can only be cashed (A26)."""
    card, void = rules.cards[number], ["add_ingredient"] + ([] if rules.needs_hut else ["shut_hut"])
    played = [clause for clause in clauses if card.kind == Kind.MEDDLING or clause.trigger == "play"]
    if rules.variant == Variant.AROUND_THE_WORLD:
        played = [clause for clause in played if clause.verb not in void]
    if not played:
        return
    windows: Sequence[Moment] = [Moment[played[0].trigger.upper()]] if card.is_timed else WINDOWS
    if not card.is_timed and all(clause.target == "monster" and "whenever" not in clause.options for clause in played):
        windows = [Moment.REVEAL]
    card.windows, standings = bits(windows), [BY_OTHERS]
    if not (card.is_timed and (card.aims_at_rival or windows[0] not in WINDOWS)):
        needs_rivals = all(clause.target in ("rival", "all_rivals") for clause in played)
        standings += [BY_THE_MOVER] + ([] if needs_rivals else [BY_A_LONE_MOVER])
    for standing in standings:
        for window in windows:
            rules.playable[standing][window].add(number)


def pack_decks(rules: Rules, cards: Sequence[tuple[Kind, Row]], boss_deal: str) -> None:
    """The places that A2's deal gives. The cards among them are shuffled for each game."""
    monsters = [n for n, (kind, row) in enumerate(cards, 1) if kind == Kind.MONSTER for _ in range(row.copies)]
    monsters.sort(key=lambda number: -rules.cards[number].level)
    bosses = sum(rules.cards[number].level == BOSS_LEVEL for number in monsters)
    upper_half = len(monsters) if boss_deal == "uniform" else bosses + (len(monsters) - bosses) // 2
    for deck in range(DECKS):
        for dealt in range(deck, len(monsters), DECKS)[:: -1 if boss_deal == "on_top" else 1]:
            slot = rules.decks[deck].add()
            slot.card, slot.may_be_boss = monsters[dealt], dealt < upper_half
