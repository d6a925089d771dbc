"""Settings and card tables as the record that the kernel reads."""

from collections.abc import Iterator, Mapping, Sequence

from simulate.framework.packing import Flags, add_effect, bits, copy_settings
from simulate.games.drunkquest.effects import verb
from simulate.games.drunkquest.effects.catalogue import PLAYERS
from simulate.games.drunkquest.kernel.components import FIRST_TREASURE, UNLIMITED, Card, Rules
from simulate.games.drunkquest.kernel.vocabulary import Kind, Levels, Limit, Moment, Reset, Slot, Stage, Target, Trading
from simulate.games.drunkquest.setup.appraisal import appraise
from simulate.rules.card_tables import Row
from simulate.rules.effect_text import Clause
from simulate.rules.settings import Settings

Numbered = Sequence[tuple[str, Row]]  # each card with its table, from FIRST_TREASURE on

KIND_OF_TABLE = {"monsters": "monster", "heroes": "hero", "realms": "realm"}
FLAGS: Flags = {
    "floors_each_card": ("floor_when", "each_card"),
    "lock_holds": ("lock_rule", "lock_holds"),
    "wins_by_own_kill": ("win_by", "own_kill"),
}
ONLY = {"boss": {Stage.BOSS}, "non_boss": {Stage.MONSTER}}


def pack_numbers(rules: Rules, settings: Settings) -> None:
    copy_settings(rules, settings, FLAGS)
    rules.moved_level_to, rules.move_reset = (
        Levels[settings["moved_level_to"].upper()],
        Reset[settings["move_reset"].upper()],
    )
    rules.trading = Trading[settings["trading"].upper()]
    if settings["capacity_model"] != "uniform":
        capacity = settings["fixed_capacity"] if settings["capacity_model"] == "fixed" else UNLIMITED
        rules.least_capacity = rules.most_capacity = capacity


def clauses_of(row: Row) -> Iterator[tuple[Moment, Clause]]:
    for column, moment in (("minus", Moment.MINUS), ("plus", Moment.PLUS), ("effects", None)):
        for clause in row[column].clauses if column in row.values else ():
            # Its owner's own relief is optional, and is no helper's by right, so it waits for the fight.
            is_relief = (clause.trigger, clause.target, clause.verb) == ("passive", "self", "reduce_drinks")
            is_relief &= "boss" not in row.values or bool(set(clause.options) - {"only"})
            yield moment or (Moment.ON_FIGHT if is_relief else Moment[clause.trigger.upper()]), clause


def pack_cards(rules: Rules, cards: Numbered, settings: Settings, addresses: Mapping[str, int]) -> None:
    rules.cards.length = FIRST_TREASURE
    for number, (table, row) in enumerate(cards, FIRST_TREASURE):
        card = rules.cards.add()
        card.kind = Kind[KIND_OF_TABLE.get(table, row.values.get("kind", "")).upper()]
        card.slot = Slot[(row.values.get("slot") or "realm").upper()]
        for moment, clause in clauses_of(row):
            pack_effect(rules, card, number, moment, clause, addresses[clause.verb])
        appraise(card, list(clauses_of(row)))
        if table == "monsters":
            card.drinks, card.treasures, card.is_boss = row["drinks"], row["treasures"], row["boss"]
            card.levels = int(not card.is_boss) if row["levels"] is None else row["levels"]
        for _ in range(row.copies if table != "realms" or settings["realms"] != "off" else 0):
            getattr(rules, table).append(number)
    for number, (table, row) in enumerate(cards, FIRST_TREASURE):
        if table == "treasures":
            allow_playing(rules, number, row, cards)


def pack_effect(rules: Rules, card: Card, number: int, moment: Moment, clause: Clause, address: int) -> None:
    effect = add_effect(card.effects, number, clause, Target, address)
    effect.moment, options, traits = moment, clause.options, verb.traits(clause.verb)
    effect.what = 1 << Kind[options["what"].upper()] if "what" in options else 1 << Kind.RUN | 1 << Kind.HERO
    stages = set(ONLY.get(options.get("only", ""), Stage))
    if traits.needs_a_monster or clause.target in ("monster", "holder"):
        stages -= {Stage.NO_MONSTER, *([Stage.BOSS] if traits.spares_bosses else [])}
    effect.stages, effect.roll_at_least = bits(stages), options.get("roll_at_least", 0)
    effect.limit = Limit[options.get("limit", "per_circle" if moment == Moment.ACTIVATE else "none").upper()]
    effect.cost_drinks, effect.cost_cards = options.get("cost_drinks", 0), options.get("cost_cards", 0)
    effect.is_about_players = clause.target in PLAYERS and not traits.needs_a_monster
    card.moments |= 1 << moment
    card.aims |= (clause.target == "chosen") << moment
    if moment == Moment.PLAY:
        card.cost_drinks, card.cost_cards = card.cost_drinks + effect.cost_drinks, card.cost_cards + effect.cost_cards
        card.picks_destination |= (clause.verb, clause.target) == ("move", "monster")
    rules.has_card_costs |= card.cost_cards > 0
    rules.has_staged_passives |= moment == Moment.PASSIVE and (
        "only" in options or (card.kind != Kind.MONSTER and len(stages) < len(Stage))
    )


def allow_playing(rules: Rules, number: int, row: Row, cards: Numbered) -> None:
    """A card may be played if any of its effects could act. An Action always needs a monster."""
    card = rules.cards[number]
    for stage in Stage:
        acting = [effect for effect in card.effects if effect.stages >> stage & 1]
        if card.kind != Kind.PERMANENT and card.effects and not acting:
            continue
        by_itself = not acting or any(effect.target != Target.ANSWERED_CARD for effect in acting)
        if card.kind != Kind.INTERRUPT and by_itself:
            rules.playable[stage][card.kind].add(number)
            if card.kind != Kind.ACTION:
                rules.anytime[stage].add(number)
        for other, (table, answered) in enumerate(cards, FIRST_TREASURE):
            if row["answers"] and not names_of(table, answered, rules.hero_is_action).isdisjoint(row["answers"]):
                rules.cards[other].answered_by[stage].add(number)


def names_of(table: str, row: Row, hero_is_action: bool) -> set[str]:
    """By which a reply can name it. A Hero is answered before its roll, so not by its effects."""
    if table == "treasures":
        return {row["kind"], *(clause.verb for clause in row["effects"].clauses if clause.trigger == "play")}
    return {"hero", *(["action"] if hero_is_action else [])} if table == "heroes" else set()
