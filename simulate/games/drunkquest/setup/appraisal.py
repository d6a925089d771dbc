"""Rough worths of cards, in drinks, from which bots judge cards that nobody told them about."""

from collections.abc import Sequence

from simulate.games.drunkquest.effects.catalogue import CARD, LEVEL, USUAL_DRINKS, traits_of
from simulate.games.drunkquest.kernel.components import DIE, Card
from simulate.games.drunkquest.kernel.vocabulary import Kind, Moment
from simulate.rules.effect_clauses import Clause

USUAL_MONSTER = {"drinks": USUAL_DRINKS, "treasures": 2, "levels": 1}
TIMES_A_GAME = 3  # that a Permanent's effect acts
COUNTER = 5.0


def chance_of(clause: Clause) -> float:
    return float(DIE + 1 - clause.options.get("roll_at_least", 1)) / DIE


def worth_of(clause: Clause) -> float:
    """To its target, or for the monster to its holder."""
    traits, amount = traits_of(clause), clause.amount or 0
    return clause.share * (traits.worth(amount) + traits.to_holder(amount))


def appraise(card: Card, clauses: Sequence[tuple[Moment, Clause]]) -> None:
    """A Hero counts as the mean of its two results."""
    card.scale, card.sets_drinks, added = 1.0, -1, dict.fromkeys(USUAL_MONSTER, 0.0)
    for moment, clause in clauses:
        share = clause.share * chance_of(clause) / (2 if moment >= Moment.MINUS else 1)
        cost = clause.options.get("cost_drinks", 0) + CARD * clause.options.get("cost_cards", 0)
        worth = share * traits_of(clause).worth(clause.amount or 0)
        card.gift += (worth if clause.target in ("self", "all") else 0.0) - cost
        if clause.target != "self":
            card.harm -= worth
        is_sure = clause.target == "self" and not clause.options and clause.share == 1
        if clause.verb == "reduce_drinks" and is_sure and moment in (Moment.ON_FIGHT, Moment.ON_DRINK):
            card.relief += clause.amount or 0
        for name, usual in USUAL_MONSTER.items():
            added[name] += share * (clause.amount or 0) * {f"add_{name}": 1, "add_monster": usual}.get(clause.verb, 0)
        card.scale *= clause.amount**clause.share if clause.verb == "scale_drinks" else 1
        card.sets_drinks = clause.amount if clause.verb == "set_drinks" else card.sets_drinks
    verbs = {clause.verb for _, clause in clauses}
    card.drinks, card.treasures, card.levels = (round(amount) for amount in added.values())
    card.moves, card.removes_monster = "move" in verbs, "discard_monster" in verbs
    card.stops, card.copies = not verbs.isdisjoint(("cancel", "undo_move", "lock", "reflect")), "copy" in verbs
    on_a_monster = (
        abs(added["drinks"]) / 2 + abs(added["treasures"]) + LEVEL / 2 * abs(added["levels"]) + 4 * abs(card.scale - 1)
    )
    is_counter = card.moves or card.removes_monster or card.stops or card.copies
    times = TIMES_A_GAME if card.kind == Kind.PERMANENT else 1
    card.worth = times * (abs(card.harm) + max(card.gift, 0.5 if clauses else 0.0) + on_a_monster) + (
        COUNTER if is_counter else 0.0
    )
