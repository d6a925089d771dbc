"""Settings and card tables as the record that the kernel reads."""

from collections.abc import Sequence

from simulate.engine.records import Array
from simulate.framework.effect_packing import EffectPacker
from simulate.framework.kernel.cards import UNTIL_IT_ENDS
from simulate.framework.packing import Flags, bits, copy_settings
from simulate.framework.rough_worths import typical_clause, typical_clauses
from simulate.games.catquest.effects.catalogue import traits_of
from simulate.games.catquest.kernel.components import COLUMNS, OVERHEARD, RAINBOW, TEAM_SIZE, WHOLE, Card, Effect, Rules
from simulate.games.catquest.kernel.vocabulary import Fallback, Kind, Moment, Stat, Status, When
from simulate.games.catquest.setup.appraisal import appraise_attack, appraise_cat, appraise_item, chance_of, worth_of
from simulate.games.catquest.setup.collection import Collection, family_of, level_of, top_level
from simulate.rules.card_tables import Row
from simulate.rules.effect_clauses import Clause, Statement
from simulate.rules.settings import Settings

FLAGS: Flags = {
    "each_front_cat": ("attacks_per_turn", "each_front_cat"),
    "same_column": ("targeting", "same_column"),
    "crit_is_half_a_point": ("crit_mode", "plus_half_point"),
    "rounds_down": ("rounding", "down"),
    "counts_all_turns": ("status_clock", "all_turns"),
    "confusion_by_turns": ("confusion_clock", "three_turns"),
    "wakes_on_success": ("sleep_ends", "on_success"),
    "ignores_reapplying": ("status_reapply", "ignore"),
    "levelling_refills": ("levelup_energy", "refill"),
    "rainbow_from_any": ("rainbow_from", "any_level"),
    "revival_undoes_kill": ("kill_count", "dead_now"),
    "keeps_trophies": ("captured_items", "trophy"),
}
BEFORE_THE_BLOW = {"on_use": Moment.AIMING, "on_attacked": Moment.BRACING}
HARMFUL = (1 << Status.ENCHANTING) - 1


def pack_numbers(rules: Rules, settings: Settings) -> None:
    copy_settings(rules, settings, FLAGS)
    rules.fallback_when = Fallback[settings["fallback_when"].upper()]
    rules.enchanting_bonus, rules.sleep_faces = settings["enchanting.bonus"], settings["asleep.catching_faces"]
    for status in Status:
        rules.status_turns[status] = settings[f"{status.name.lower()}.turns"]
        rules.status_damage[status] = settings.get(f"{status.name.lower()}.damage", 0)
    if not rules.confusion_by_turns:
        rules.status_turns[Status.CONFUSION] = settings["confusion.attacks"]
    rules.plain[Stat.DAMAGE_SCALE] = rules.plain[Stat.SCALE_TAKEN] = WHOLE
    for first in range(TEAM_SIZE):
        for second in range(TEAM_SIZE):
            across, along = abs(first % COLUMNS - second % COLUMNS), abs(first // COLUMNS - second // COLUMNS)
            touches = across + along == 1 or (settings["swap_diagonal"] and across == along == 1)
            rules.touching[first] |= touches << second


def pack_cards(rules: Rules, collection: Collection, settings: Settings, packer: EffectPacker) -> None:
    rules.cards.length = len(collection.rows) + 2  # with NO_CARD and the fallback
    rules.fallback, rules.item_count = len(collection.rows) + 1, len(collection.tables["items"])
    fallback = rules.cards[rules.fallback]
    fallback.kind, fallback.damage = Kind.ATTACK, settings["fallback_damage"]
    fallback.strikes = fallback.damage > 0
    appraise_attack(fallback, ())
    for number, (table, row) in reversed(
        list(enumerate(collection.rows, 1))
    ):  # attacks first: the others refer to them
        card = rules.cards[number]
        statements = row["abilities" if table == "cats" else "effects"].statements
        for statement in statements:
            pack_statement(rules, number, statement, packer, row.values.get("kind") == "consumable")
        typical = [
            clause for each in statements for clause in typical_clauses(each, packer.language, worth_of, chance_of)
        ]
        {"attacks": pack_attack, "cats": pack_cat, "items": pack_item}[table](rules, card, row, collection, typical)
    for number, levels in enumerate(collection.families.values()):
        family = rules.families.add()
        family.top_level = top_level(levels)
        for level, cat in levels.items():
            family.cards[level] = collection.numbers["cats", cat.id]
            is_allowed = (family.top_level if level == RAINBOW else level) <= settings["max_level"]
            family.upgrades |= (level > 1 and is_allowed) << level
        rules.every_family.add(number)
    for item in range(1, rules.item_count + 1):
        rules.every_item.add(item)
    rank(rules.family_ranks, [rules.cards[family.cards[1]].worth for family in rules.families])
    rank(rules.item_ranks, [rules.cards[item].idle_worth for item in range(rules.item_count + 1)])


def rank(ranks: Array[int], worths: Sequence[float]) -> None:
    for place, number in enumerate(sorted(range(len(worths)), key=worths.__getitem__)):
        ranks[number] = place


def pack_statement(rules: Rules, number: int, statement: Statement, packer: EffectPacker, is_consumable: bool) -> None:
    """All of it comes before the blow, if any of it changes the blow."""
    card, trigger = rules.cards[number], statement.first.trigger
    effect, parts = packer.add(card.effects, number, statement, worth_of, usual=1)
    changes_the_blow = any(traits_of(clause).changes_the_blow for clause in statement.clauses)
    moment = moment_of(trigger, changes_the_blow and not (is_consumable or statement.waits))
    whose = statement.first.options.get("whose")
    effect.moment = moment + OVERHEARD * (None, "ally", "enemy").index(whose)
    effect.uses = statement.first.options.get("uses", 0)
    card.moments |= (not whose) << moment
    rules.overheard |= bool(whose) << moment
    is_situational = "when" in statement.first.options or not statement.is_plain
    for part, clause in parts:
        pack_effect(part, clause)
        part.moment = effect.moment
        part.worth = worth_of(clause if statement.is_plain else typical_clause(clause, packer.language))
        is_bonus = (clause.trigger, clause.target, clause.verb) == ("on_use", "self", "damage_bonus")
        card.copies |= clause.verb == "copy_attack"
        rules.has_attack_limits |= clause.verb in ("cannot_attack", "taunt")
        card.strikes |= is_bonus and not statement.waits and bool(clause.dice or "per" in clause.options)
        if trigger == "passive":
            card.is_aura |= clause.target != "self"
            rules.has_hostile_auras |= "enem" in clause.target
            card.is_situational |= is_situational
            rules.has_varying_costs |= clause.verb == "cost_change" and (clause.target != "self" or is_situational)
    if statement.waits:
        (outset, _), (part, clause) = parts[:2]
        outset.worth, rules.wordings[effect.first_part].awaited = (
            part.worth,
            moment_of(clause.trigger, changes_the_blow),
        )


def moment_of(trigger: str, is_early: bool) -> Moment:
    return BEFORE_THE_BLOW[trigger] if is_early and trigger in BEFORE_THE_BLOW else Moment[trigger.upper()]


def pack_effect(effect: Effect, clause: Clause) -> None:
    options = clause.options
    effect.when = When[options.get("when", "always").upper()]
    effect.stat = Stat.__members__.get(clause.verb.upper(), -1)
    effect.statuses = 1 << Status[options["status"].upper()] if "status" in options else HARMFUL
    effect.duration = options.get("duration", UNTIL_IT_ENDS if clause.lasts else 0)
    effect.leaving = options.get("leaving", 0)
    effect.heals, effect.cures = clause.verb == "heal", clause.verb == "cure"
    effect.is_coin, effect.raises_the_dead = options.get("chance") == "coin", clause.verb == "revive"
    effect.faces = 0 if effect.is_coin else bits(options.get("chance", ()))


def pack_attack(rules: Rules, card: Card, row: Row, collection: Collection, typical: Sequence[Clause]) -> None:
    card.kind, card.cost, card.damage, card.once = Kind.ATTACK, row["cost"], row["damage"], row["once"]
    card.strikes |= card.damage > 0
    appraise_attack(card, typical)


def pack_cat(rules: Rules, card: Card, row: Row, collection: Collection, typical: Sequence[Clause]) -> None:
    card.kind, card.family, card.level = Kind.CAT, list(collection.families).index(family_of(row)), level_of(row)
    card.hp, card.energy = row["hp"], row["energy"]
    for attack in (collection.numbers["attacks", name] for name in row["attacks"]):
        card.attacks.append(attack)
        rules.cards[attack].is_rainbow_move |= row["rainbow"] and rules.cards[attack].once
    appraise_cat(rules, card, typical)


def pack_item(rules: Rules, card: Card, row: Row, collection: Collection, typical: Sequence[Clause]) -> None:
    clauses = row["effects"].clauses
    card.kind, card.cost = Kind[row["kind"].upper()], row["equip_cost"]
    card.attack = collection.numbers.get(("attacks", row["attack"]), 0)
    acts_at_once = any(clause.trigger in ("passive", "on_equip") for clause in clauses)
    card.is_evident = acts_at_once or card.kind == Kind.ARMOR or card.cost > 0
    card.needs_the_dead = bool(clauses) and all(clause.target == "dead_ally" for clause in clauses)
    card.needs_a_user = any(clause.target != "dead_ally" or clause.options or clause.conditions for clause in clauses)
    appraise_item(rules, card, typical)
