"""Scenes round one made-up card, set as a designer would set them."""

PICK = "pick_effect"


def drunkquest(scene, kind, effects, **options):
    """With the Treasure "trick". Without it, seat 0 drinks 6 for a level, and hands end as 4, 1 and 1."""
    card = {"id": "trick", "kind": kind, "slot": "ring" * (kind == "permanent"), "effects": effects}
    return scene("drunkquest", treasures=[card, *options.pop("treasures", [])], **options)


def action(scene, effects, **options):
    return drunkquest(scene, "action", effects, **options).slots(1, "trick")


def instant(scene, effects, at=None, **options):
    """Seat 1 plays it on seat 0's reveal."""
    table = drunkquest(scene, "instant", effects, **options)
    return table.plays(1, "trick") if at is None else table.aims(1, "trick", at)


def meddling(scene, effects, **options):
    """Seat 0 plays it as its turn starts. All have 50 breaths, and a turn costs its player one."""
    table = scene("antidote", meddling=[{"id": "trick", "effects": effects}], **options)
    return table.holds(0, "trick").plays(0, "trick")


def loot(scene, effects, **options):
    return scene("antidote", loot=[{"id": "trick", "uses": 0, "effects": effects}], **options).holds(0, "trick")


def meets_a_wolf(table):
    """Seat 0's first step is onto a monster of level 6."""
    return table.at(0, "r4").deck(0, "grey_wolf").walks(0, "r5")


def attack(scene, effects, damage=20, **options):
    """Cat 0 has "trick" beside "jab". All cats have 60 HP, and a roll of 1 is a plain hit."""
    cats = [{"id": "hero", "hp": 60, "energy": 10, "attacks": "trick jab"}, *options.pop("cats", [])]
    attacks = [{"id": "trick", "cost": 2, "damage": damage, "effects": effects}]
    return scene("catquest", cats=cats, attacks=attacks, teams={0: "hero", **options.pop("teams", {})}, **options)


def food(scene, effects):
    """Cat 0 carries it."""
    return scene(
        "catquest", items=[{"id": "trick", "kind": "food", "effects": effects}], teams={0: {"items": ["trick"]}}
    )
