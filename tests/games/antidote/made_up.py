"""Scenes round a made-up card, for the tests of the effect vocabulary."""


def with_loot(scene, effects, uses=0, **options):
    """Seat 0 holds the Loot `charm`."""
    return scene(loot=[{"id": "charm", "uses": uses, "effects": effects}], **options).holds(0, "charm")


def with_meddling(scene, effects, holder=0, **options):
    """The holder has the Meddling `trick`."""
    return scene(meddling=[{"id": "trick", "effects": effects}], **options).holds(holder, "trick")


def playing(scene, effects, holder=0, moment="turn_start", **options):
    """The holder plays the Meddling `trick` at its first chance in such a window."""
    return with_meddling(scene, effects, holder, **options).plays(holder, "trick", moment)


def with_monster(scene, effects, **options):
    """The monster `beast` is of level 6."""
    return scene(monsters=[{"id": "beast", "level": 6, "effects": effects}], **options)


def before(played, monster, seat=0):
    """The seat's first step will meet this monster, which lies on a bog toad."""
    return played.at(seat, "r4").deck(0, monster, "bog_toad").walks(seat, "r5")


def challenging(played, space="n1"):
    """Seat 0 opens its turn with a duel for seat 1's ingredient 0, so the two d10s come before the d6."""
    return played.at(0, space).at(1, space).carries(1, 0).answers(0, "duel", 1)


def reach(played, seat, *faces):
    """The steps that the seat has in a turn with these dice."""
    return played.turn(*faces, seat=seat).pawns[seat].steps_left


def spaces_offered(played, seat, decision):
    (options,) = played.offered(seat, decision)
    return {played.spaces[space] for space in options}


def loot(name, effects, uses=0):
    """For a scene: one more Loot card."""
    return {"loot": [{"id": name, "name": name, "copies": 1, "uses": uses, "effects": effects}]}
