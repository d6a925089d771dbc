"""Plain cards for the tests of the rules, so that none leans on a stand-in's figures."""

STATUSES = ("burning", "poison", "confusion", "paralysis", "freezing", "asleep", "enchanting")
BLOWS = (0, 5, 10, 15, 20, 25, 35)
UPGRADES = ["kit_2", "kit_3", "kit_4", "kit_rainbow"]


def cat(name, attacks="jab", hp=60, energy=10, **more):
    return {"id": name, "hp": hp, "energy": energy, "attacks": attacks, **more}


def kit(*items, upgrades=UPGRADES, **keys):
    """A cat with "jab" and "heavy", for a team. Its weapon replaces the one and its shield the other."""
    replaces = {"weapon_replaces": "jab"} if {"club", "spear"} & {*items} else {}
    replaces |= {"shield_replaces": "heavy"} if {"buckler", "targe"} & {*items} else {}
    return {"cat": "kit", "items": list(items), "upgrades": list(upgrades), **replaces, **keys}


PROPS = {
    "attacks": [
        *({"id": f"hit_{damage}", "cost": 0, "damage": damage} for damage in BLOWS),
        *({"id": status, "cost": 0, "effects": f"on_hit: target apply_status status={status}"} for status in STATUSES),
        {"id": "heavy", "cost": 3, "damage": 30},
        {"id": "heavier", "cost": 4, "damage": 40},
        {"id": "special", "cost": 1, "damage": 80, "once": "yes"},
        {"id": "swing", "cost": 2, "damage": 30},
        {"id": "thrust", "cost": 2, "damage": 35},
        {"id": "guard", "cost": 0, "effects": "on_use: self block_next"},
        {"id": "mend", "cost": 0, "effects": "on_use: target heal 25"},
        {"id": "scorch", "cost": 3, "damage": 10, "effects": "on_hit: target apply_status status=burning chance=coin"},
    ],
    "cats": [
        *(cat(f"hits_{damage}", f"hit_{damage}") for damage in BLOWS),
        *(cat(f"gives_{status}", status) for status in STATUSES),
        cat("kit_1", "jab heavy", 60, 6, family="kit", level=1),
        cat("kit_2", "jab heavy", 100, 10, family="kit", level=2),
        cat("kit_3", "jab heavy", 130, 12, family="kit", level=3),
        cat("kit_4", "jab heavy", 160, 14, family="kit", level=4),
        cat("kit_rainbow", "jab special", 190, 16, family="kit", rainbow="yes"),
        cat("costly", "heavy heavier"),
        cat("scorcher", "scorch"),
        cat("healer", "mend"),
        cat("giant", hp=500),
        cat("mender", abilities="turn_start: self heal 10"),
        cat("mirror", abilities="passive: self reflect 1"),
        cat("strong", abilities="passive: self damage_bonus 5"),
        cat("toxic", abilities="on_attacked: attacker apply_status status=poison"),
        cat("arsonist", abilities="turn_start: self apply_status status=burning uses=1"),
    ],
    "items": [
        {"id": "snack", "kind": "food", "effects": "on_eat: self heal 20"},
        {"id": "feast", "kind": "food", "effects": "on_eat: self heal 50"},
        {"id": "club", "kind": "weapon", "attack": "swing"},
        {"id": "spear", "kind": "weapon", "attack": "thrust", "equip_cost": 2},
        {"id": "buckler", "kind": "shield", "attack": "guard"},
        {"id": "targe", "kind": "shield", "attack": "hit_5", "effects": "on_equip: self block_next"},
        {"id": "vest", "kind": "armor", "equip_cost": 2, "effects": "passive: self reduce_damage 5"},
        {"id": "plate", "kind": "armor", "equip_cost": 3, "effects": "passive: self reduce_damage 10"},
        {"id": "elixir", "kind": "consumable", "effects": "on_use: dead_ally revive 0.5"},
        {"id": "torch", "kind": "consumable", "effects": "on_use: enemy_front apply_status status=burning"},
    ],
}
