"""Rough worths of cards, in HP, from which bots judge cards that nobody told them about."""

from collections.abc import Sequence

from simulate.framework.packing import bits
from simulate.games.catquest.effects.catalogue import traits_of
from simulate.games.catquest.kernel.components import DIE, Card, Rules
from simulate.games.catquest.kernel.vocabulary import Kind, Status
from simulate.rules.effect_clauses import Clause

STATUS_WORTH = {
    "burning": -35,
    "poison": -18,
    "confusion": -12,
    "paralysis": -16,
    "freezing": -8,
    "asleep": -8,
    "enchanting": 25,
}
ENEMIES = {"enemy_front": 3, "enemy_back": 1, "all_enemies": 4, "attacker": 1, "enemy": 1}  # how many count
FRIENDS = {"self": 1, "ally": 1, "dead_ally": 1, "behind_self": 1, "adjacent": 1.5, "all_allies": 2}
BLOWS = 3  # that a cat deals, or takes, in its life
ONCE = ("on_eat", "on_equip", "on_level_up", "on_dying", "on_death", "on_kill", "on_crit")


def chance_of(clause: Clause) -> float:
    chance = clause.options.get("chance", range(DIE))
    return (0.5 if chance == "coin" else len(chance) / DIE) * (0.5 if "when" in clause.options else 1)


def worth_of(clause: Clause) -> float:
    """To its target."""
    share = clause.share * chance_of(clause)
    if clause.verb == "apply_status":
        return share * STATUS_WORTH[clause.options["status"]]
    return float(share * traits_of(clause).worth(clause.amount or 0) * min(clause.options.get("duration", 1), 2))


def gain(clause: Clause) -> float:
    """To the effect's own side, `target` being an enemy."""
    return worth_of(clause) * (FRIENDS.get(clause.target) or -ENEMIES.get(clause.target, 1))


def lifetime_gain(clauses: Sequence[Clause]) -> float:
    return sum(gain(c) * min(c.options.get("uses", BLOWS), 1 if c.trigger in ONCE else BLOWS) for c in clauses)


def appraise_attack(card: Card, clauses: Sequence[Clause]) -> None:
    sure = [clause for clause in clauses if clause.trigger in ("on_use", "on_hit")]
    aimed = [clause for clause in sure if clause.target == "target"]
    extra_hits = sum(
        c.share * c.amount
        for c in sure
        if (c.verb, c.target, c.trigger) == ("extra_hits", "self", "on_use") and not c.options
    )
    card.punch = round(card.damage * (1 + extra_hits))
    besides = sum(gain(clause) for clause in sure if clause not in aimed and clause.verb != "extra_hits")
    if card.strikes and not card.damage:  # all its damage is worked out
        card.punch = round(sum(gain(clause) for clause in sure if clause.verb == "damage_bonus"))
        besides -= card.punch
    card.aid = sum(map(worth_of, aimed)) - card.punch + besides
    card.harm = card.punch - sum(map(worth_of, aimed)) + besides
    card.inflicts = bits(Status[c.options["status"].upper()] for c in aimed if c.verb == "apply_status")
    card.heals = sum(clause.amount for clause in aimed if clause.verb == "heal")
    card.is_kindly = not card.strikes and card.aid > 0 and all(worth_of(clause) >= 0 for clause in aimed)


def appraise_cat(rules: Rules, card: Card, clauses: Sequence[Clause]) -> None:
    attacks = [rules.cards[number] for number in card.attacks]
    repeated = [attack for attack in attacks if not attack.once and attack.cost <= card.energy]
    card.best_damage = max((attack.punch for attack in repeated), default=0)
    card.heals = max((attack.heals for attack in attacks), default=0)
    card.worth = card.hp + BLOWS * card.best_damage + lifetime_gain(clauses)
    for attack in attacks:
        card.inflicts |= attack.inflicts


def appraise_item(rules: Rules, card: Card, clauses: Sequence[Clause]) -> None:
    card.best_damage = rules.cards[card.attack].punch
    card.heals = sum(clause.amount for clause in clauses if clause.verb == "heal")
    if card.kind == Kind.CONSUMABLE:
        card.worth = sum(map(gain, clauses))
        return
    card.worth = lifetime_gain(clauses) + card.best_damage - 2 * card.cost
    card.idle_worth = card.worth - lifetime_gain([clause for clause in clauses if clause.trigger == "on_eat"])
