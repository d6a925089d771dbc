"""Every setting, with its range and meaning."""

from simulate.framework.definition import settings_in
from simulate.rules.kinds import OneOf, Switch, Whole

CAPACITY, SECONDS = Whole(0, 99_999), Whole(0, 600)

SCHEMA = settings_in(
    "game",
    variant=(OneOf(("standard",)), "The variant of the game. There is only one."),
    win_level=(Whole(2, 99), "The level that wins."),
    start_level=(Whole(0, 98), "Everybody's level at the start."),
    hand_size=(Whole(0, 50), "How many Treasures each player is dealt."),
    hand_limit=(Whole(0, 99), "The most cards in a hand."),
    max_reveals=(Whole(1, 10_000), "After this many monsters, Bosses included, the game is a timeout."),
    drinks_per_beer=(Whole(1, 999), "How many drinks make one beer, for the figures in beers."),
    moved_level_to=(OneOf(("holder", "revealer", "nobody")), "Who gets the levels of a moved monster."),
    move_reset=(
        OneOf(("retrigger", "retarget", "clear_all")),
        "What moving a monster resets. With retrigger its ability fires again, with retarget only its ongoing "
        "effects follow it, and with clear_all the changes to its numbers go too.",
    ),
    min_level=(Whole(0, 1), "The lowest level."),
    floor_when=(
        OneOf(("each_card", "at_close")),
        "Whether a monster's totals below 0 are raised to 0 after each card, or only when the Circle closes.",
    ),
    hero_is_action=(Switch(), "Whether effects that answer, tax or forbid Actions apply to Heroes too."),
    instants_after_close=(Switch(), "Whether Instants may be played between the closing slot and the holder's choice."),
    lock_rule=(OneOf(("last_wins", "lock_holds")), "Whether a later Move beats a Lock."),
    trading=(
        OneOf(("neither_in_combat", "not_both", "off")),
        "Whether two players may trade only if neither is in combat, unless both are, or never.",
    ),
    boss_refuser_paid=(Switch(), "Whether a player who refuses a Boss still gets its Treasures."),
    baited_boss_social=(Switch(), "Whether a Boss that a card draws makes everyone fight."),
    win_by=(
        OneOf(("any_level", "own_kill")),
        "With own_kill, only defeating a monster as its holder can win, and other gains stop one level short.",
    ),
    helper_permanents=(Switch(), "Whether a helper's Permanents and Realm reduce its share."),
    realms=(OneOf(("passive", "off")), "Whether Realms are dealt."),
    capacity_model=(
        OneOf(("none", "fixed", "uniform")),
        "How many drinks a player can take before vomiting and going out: any number, a fixed one, or a random one.",
    ),
    fixed_capacity=(CAPACITY, "With capacity_model fixed, a player is out above this many drinks."),
    least_capacity=(CAPACITY, "With capacity_model uniform, the least capacity that a player can have."),
    most_capacity=(CAPACITY, "With capacity_model uniform, the greatest capacity that a player can have."),
    reveal_seconds=(SECONDS, "The seconds that each monster revealed adds to the estimated length."),
    slot_seconds=(SECONDS, "The seconds that each slot adds to the estimated length."),
    card_seconds=(SECONDS, "The seconds that each Instant or Interrupt adds to the estimated length."),
    negotiation_seconds=(SECONDS, "The seconds that each request for help or offer to trade adds to the length."),
    drink_seconds=(
        Whole(0, 60),
        "The seconds that each drink adds to the length. When players drink together, only the largest share counts.",
    ),
)
ONLY_WITH = {
    "fixed_capacity": ("capacity_model", "fixed"),
    "least_capacity": ("capacity_model", "uniform"),
    "most_capacity": ("capacity_model", "uniform"),
}
