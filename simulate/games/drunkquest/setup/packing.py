"""Settings and card tables as the record that the kernel reads."""

from collections.abc import Iterator, Sequence

from simulate.framework.effect_packing import EffectPacker
from simulate.framework.packing import Flags, bits, copy_settings
from simulate.framework.rough_worths import typical_clauses
from simulate.games.drunkquest.effects.catalogue import PLAYERS, traits_of
from simulate.games.drunkquest.kernel.components import FIRST_TREASURE, OVERHEARD, UNLIMITED, Card, Effect, Rules
from simulate.games.drunkquest.kernel.vocabulary import Kind, Levels, Limit, Moment, Reset, Slot, Stage, Target, Trading
from simulate.games.drunkquest.setup.appraisal import appraise, chance_of, worth_of
from simulate.rules.card_tables import Row
from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.effect_text import OF_AN_AMOUNT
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


def statements_of(row: Row) -> Iterator[tuple[Moment, Statement]]:
    for column, moment in (("minus", Moment.MINUS), ("plus", Moment.PLUS), ("effects", None)):
        for statement in row[column].statements if column in row.values else ():
            # Its owner's own relief is optional, and is no helper's by right, so it waits for the fight.
            kinds = {(clause.trigger, clause.target, clause.verb) for clause in statement.clauses}
            is_relief = kinds == {("passive", "self", "reduce_drinks")}
            is_relief &= "boss" not in row.values or bool(set(statement.first.options) - {"only", *OF_AN_AMOUNT})
            yield moment or (Moment.ON_FIGHT if is_relief else Moment[statement.first.trigger.upper()]), statement


def pack_cards(rules: Rules, cards: Numbered, settings: Settings, packer: EffectPacker) -> None:
    rules.cards.length = FIRST_TREASURE
    for number, (table, row) in enumerate(cards, FIRST_TREASURE):
        card = rules.cards.add()
        card.kind = Kind[KIND_OF_TABLE.get(table, row.values.get("kind", "")).upper()]
        card.slot = Slot[(row.values.get("slot") or "realm").upper()]
        typical = []
        for moment, statement in statements_of(row):
            pack_statement(rules, number, moment, statement, packer)
            typical += [(moment, each) for each in typical_clauses(statement, packer.language, worth_of, chance_of)]
        appraise(card, typical)
        if table == "monsters":
            card.drinks, card.treasures, card.is_boss = row["drinks"], row["treasures"], row["boss"]
            card.levels = int(not card.is_boss) if row["levels"] is None else row["levels"]
        for _ in range(row.copies if table != "realms" or settings["realms"] != "off" else 0):
            getattr(rules, table).append(number)
    for number, (table, row) in enumerate(cards, FIRST_TREASURE):
        if table == "treasures":
            allow_playing(rules, number, row, cards)


def pack_statement(rules: Rules, number: int, moment: Moment, statement: Statement, packer: EffectPacker) -> None:
    card, options = rules.cards[number], statement.first.options
    effect, parts = packer.add(card.effects, number, statement, worth_of)
    for part, clause in parts:
        pack_effect(rules, card, part, moment, clause)
        effect.stages |= parts[0][0].stages if statement.waits else part.stages
        is_moved = (clause.verb, clause.target) == ("move", "monster") and not statement.waits
        card.picks_destination |= moment == Moment.PLAY and is_moved
    if all(clause.target == "answered_card" for clause in statement.clauses):
        effect.target = Target.ANSWERED_CARD
    effect.moment = moment + OVERHEARD * ("whose" in options)
    effect.limit = Limit[options.get("limit", "per_circle" if moment == Moment.ACTIVATE else "none").upper()]
    effect.cost_drinks, effect.cost_cards = options.get("cost_drinks", 0), options.get("cost_cards", 0)
    card.moments |= ("whose" not in options) << moment
    rules.overheard |= ("whose" in options) << moment
    card.aims |= statement.mentions("chosen") << moment
    if moment == Moment.PLAY:
        card.cost_drinks, card.cost_cards = card.cost_drinks + effect.cost_drinks, card.cost_cards + effect.cost_cards
    endings = (clause.options.get("until", "") for clause in statement.clauses)
    awaited = (statement.first.trigger, options.get("whenever", ""), *endings)
    rules.heeds_levels |= any(word.endswith("level_up") for word in awaited)
    rules.has_card_costs |= card.cost_cards > 0
    rules.has_varying_passives |= moment == Moment.PASSIVE and not statement.is_plain
    rules.has_staged_passives |= rules.has_varying_passives


def pack_effect(rules: Rules, card: Card, effect: Effect, moment: Moment, clause: Clause) -> None:
    options, traits = clause.options, traits_of(clause)
    effect.moment = Moment.PASSIVE if clause.lasts and clause.usage.is_modifier else moment
    effect.what = 1 << Kind[options["what"].upper()] if "what" in options else 1 << Kind.RUN | 1 << Kind.HERO
    stages = set(ONLY.get(options.get("only", ""), Stage))
    if traits.needs_a_monster or (clause.target.startswith(("monster", "holder")) and not clause.lasts):
        stages -= {Stage.NO_MONSTER, *([Stage.BOSS] if traits.spares_bosses else [])}
    effect.stages, effect.roll_at_least = bits(stages), options.get("roll_at_least", 0)
    effect.is_about_players = clause.target in PLAYERS and not traits.needs_a_monster
    effect.has_pick, effect.goes_right = "pick" in options, options.get("to") == "right"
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
