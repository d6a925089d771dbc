"""Made-up cards with round numbers, so that the tests do not depend on the stand-ins' figures."""

from simulate.testing.rows import write_table


def monster(name, drinks=6, treasures=2, effects="", **cells):
    return {"id": name, "drinks": drinks, "treasures": treasures, "effects": effects, **cells}


def treasure(name, kind, effects="", **cells):
    return {"id": name, "kind": kind, "effects": effects, **cells}


PROPS = {
    "monsters": [
        *(monster(f"drinks_{drinks}", drinks) for drinks in (*range(26), 500)),
        monster("rich", 9, 3),
        monster("boss", 10, 2, boss="yes"),
        monster("big_boss", 16, 2, boss="yes"),
        monster("toaster", effects="on_reveal: holder drink 1"),
        monster("sticky", effects="passive: holder roll_bonus -1 what=run"),
    ],
    "treasures": [
        treasure("minus_5", "action", "play: monster add_drinks -5"),
        treasure("halve", "action", "play: monster scale_drinks 0.5"),
        treasure("tenfold", "action", "play: monster scale_drinks 10"),
        treasure("one_more_treasure", "action", "play: monster add_treasures 1"),
        treasure("one_more_level", "action", "play: monster add_levels 1"),
        treasure("ruin", "action", "play: monster add_drinks -9; monster add_treasures -9; monster add_levels -9"),
        treasure("mute", "action", "play: monster mute_ability"),
        treasure("swap", "action", "play: monster replace_monster"),
        treasure("promotion", "instant", "play: self level 1"),
        treasure("round", "instant", "play: all drink 3"),
        treasure("draw_2", "instant", "play: self draw 2"),
        treasure("veto", "instant", "play: answered_card cancel", answers="instant"),
        treasure("no_actions", "interrupt", "play: answered_card cancel", answers="action"),
        treasure("no_permanents", "interrupt", "play: answered_card cancel", answers="permanent"),
        *(treasure(slot, "permanent", slot=slot) for slot in ("weapon", "helmet", "ring", "shoes")),
        treasure("fast_shoes", "permanent", "passive: self roll_bonus 1 what=run", slot="shoes"),
    ],
    "heroes": [{"id": "champion", "minus": "play: monster add_drinks -2", "plus": "play: monster add_drinks 3"}],
}


def plain_box(folder, monsters=(), treasures=(), realms=()):
    """Card files with no Heroes, and unless given, no Realms, 6-drink monsters and Treasures that do nothing."""
    write_table(folder / "monsters.csv", monsters or [monster("plain", copies=66)])
    write_table(folder / "treasures.csv", treasures or [treasure("blank", "action", copies=118)])
    (folder / "heroes.csv").write_text("id,minus,plus\n", encoding="utf-8")
    (folder / "realms.csv").write_text("id,effects\n", encoding="utf-8")
    if realms:
        write_table(folder / "realms.csv", realms)
    return folder
