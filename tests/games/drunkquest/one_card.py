"""Scenes around one made-up card, "trick". Without it, seat 0 drinks 6 for a level, and hands end as 4, 1 and 1."""

BOSS = {"id": "boss", "drinks": 10, "treasures": 1, "boss": "yes"}
CARRIERS = {
    "action": ("treasures", {"kind": "action"}),
    "instant": ("treasures", {"kind": "instant"}),
    "interrupt": ("treasures", {"kind": "interrupt", "answers": "action instant permanent hero"}),
    "permanent": ("treasures", {"kind": "permanent", "slot": "ring"}),
    "realm": ("realms", {}),
    "monster": ("monsters", {"drinks": 6, "treasures": 2}),
    "boss": ("monsters", {"drinks": 6, "treasures": 2, "boss": "yes"}),
}


def with_card(scene, carrier, effects, **options):
    """There is also a "boss" to reveal, of 10 drinks and 1 Treasure."""
    table, row = CARRIERS[carrier]
    options["monsters"] = [BOSS, *options.get("monsters", [])]
    options[table] = [row | {"id": "trick", "effects": effects}, *options.get(table, [])]
    return scene(**options)


def treasure(name, kind, effects):
    return CARRIERS[kind][1] | {"id": name, "effects": effects}


def action(scene, effects, seat=1, **options):
    return with_card(scene, "action", effects, **options).slots(seat, "trick")


def instant(scene, effects, seat=1, window="after_reveal", **options):
    return with_card(scene, "instant", effects, **options).plays(seat, "trick", window)


def laid(scene, effects, seat=0, carrier="permanent", **options):
    return with_card(scene, carrier, effects, **options).has_laid(seat, "trick")


def monster(scene, effects, **options):
    return with_card(scene, "monster", effects, **options).reveals("trick")


def answered(scene, effects, reply, **options):
    """Seat 1 plays an Instant with these effects, and seat 2 answers with an Interrupt."""
    played = instant(scene, effects, treasures=[treasure("retort", "interrupt", reply)], **options)
    return played.replies_with(2, "retort", "trick")


def aims(played, seat, card, at):
    return played.plays(seat, card).answers(seat, "pick_player", at)


def moves(played, seat, to, window="after_reveal"):
    return played.plays(seat, "move_monster", window).answers(seat, "move_monster", to)


def runs(played, seat=0):
    return played.answers(seat, "fight", False)


def helps(played, helper, holder, share=2):
    """For one Treasure."""
    return played.answers(holder, "request_help", share).answers(helper, "offer_share", share)


def whenever_it_can(view):
    return view.options[-1]
