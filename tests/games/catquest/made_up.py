"""Scenes round a made-up card, for the tests of the effect vocabulary. A roll of 1 is a plain hit."""

from simulate.games.catquest import PLACES_PER_CAT, Move

TRINKETS = [{"id": "snack", "kind": "food"}, {"id": "vest", "kind": "armor"}]


def with_abilities(scene, abilities, teams=None, **options):
    """`abilities` has those of some cats, by number. They are plain otherwise, and can level up to the same card."""
    rows, teams = [], dict(teams or {})
    for cat, text in abilities.items():
        card = {"family": f"hero_{cat}", "hp": 60, "energy": 10, "attacks": "jab", "abilities": text}
        rows += [{"id": f"hero_{cat}_{level}", "level": level, **card} for level in (1, 2)]
        teams[cat] = {"cat": f"hero_{cat}", "upgrades": [f"hero_{cat}_2"], **teams.get(cat, {})}
    return scene(cats=rows, teams=teams, items=[*TRINKETS, *options.pop("items", [])], **options)


def with_attack(scene, effects, damage=20, **options):
    """Cats 0, 1 and 3 have "trick", which costs 1, beside "jab"."""
    return scene(
        cats=[{"id": "hero", "hp": 60, "energy": 10, "attacks": "jab trick"}],
        attacks=[{"id": "trick", "cost": 1, "damage": damage, "effects": effects}],
        items=TRINKETS,
        teams=dict.fromkeys((0, 1, 3), "hero") | options.pop("teams", {}),
        **options,
    )


def with_potion(scene, effects, **options):
    """Seat 0 has the consumable "potion"."""
    potion = {"id": "potion", "kind": "consumable", "effects": effects}
    return with_abilities(scene, options.pop("abilities", {}), items=[potion], supplies=(["potion"], []), **options)


def drinks(played, cat, *faces, **answers):
    return played.move(0, Move.USE_ITEM, *faces, pick_bearer=cat, **answers)


def swaps(played, first, second, *faces):
    return played.move(first // 6, Move.SWAP, *faces, pick_swap=first % 6 * PLACES_PER_CAT + second % 6)


def waits(played, seat, *faces):
    """A turn in which its last two cats only change places."""
    return swaps(played, 6 * seat + 4, 6 * seat + 5, *faces)


def kills(played, cat, victim):
    return played.has(victim, hp=1).attack(cat, "jab", victim, 1)


def dealt(played, cat, target, *faces, attack="jab"):
    """What the target, healed first, loses to one attack."""
    return 60 - played.has(target, hp=60).attack(cat, attack, target, *(faces or [1])).cats[target].hp


def wounded(played):
    return {cat.number for cat in played.cats if cat.hp < cat.max_hp}
