"""Every setting, with its range and meaning."""

from simulate.framework.definition import settings_in
from simulate.rules.kinds import OneOf, Switch, Whole

CAPACITY, SECONDS = Whole(0, 99_999), Whole(0, 600)

SCHEMA = settings_in(
    "game",
    variant=(OneOf(("standard",)), "There is only one."),
    win_level=(Whole(2, 99), "The level that wins."),
    start_level=(Whole(0, 98), "Everybody's level at the start."),
    hand_size=(Whole(0, 50), "Treasures dealt to each player."),
    hand_limit=(Whole(0, 99), "The most cards in a hand."),
    max_reveals=(Whole(1, 10_000), "After this many monsters, Bosses included, the game is a timeout."),
    drinks_per_beer=(Whole(1, 999), "For the figures in beers."),
    moved_level_to=(OneOf(("holder", "revealer", "nobody")), "Who gets the levels of a moved monster."),
    move_reset=(OneOf(("retrigger", "retarget", "clear_all")), "What moving a monster resets."),
    min_level=(Whole(0, 1), "The lowest level."),
    floor_when=(OneOf(("each_card", "at_close")), "When a monster's totals are raised to 0."),
    hero_is_action=(Switch(), "Whether what answers, taxes or forbids Actions does so to Heroes."),
    instants_after_close=(Switch(), "Whether Instants may be played between the closing slot and the holder's choice."),
    lock_rule=(OneOf(("last_wins", "lock_holds")), "Whether a later Move beats a Lock."),
    trading=(OneOf(("neither_in_combat", "not_both", "off")), "Who may trade."),
    boss_refuser_paid=(Switch(), "Whether a player who refuses a Boss still gets its Treasures."),
    baited_boss_social=(Switch(), "Whether a Boss that a card draws makes everyone fight."),
    win_by=(OneOf(("any_level", "own_kill")), "With own_kill, other gains stop one level short."),
    helper_permanents=(Switch(), "Whether a helper's Permanents and Realm reduce its share."),
    realms=(OneOf(("passive", "off")), "Whether Realms are dealt."),
    capacity_model=(OneOf(("none", "fixed", "uniform")), "When a player vomits and is out."),
    fixed_capacity=(CAPACITY, "With fixed, a player is out above this many drinks."),
    least_capacity=(CAPACITY, "With uniform, the least capacity."),
    most_capacity=(CAPACITY, "With uniform, the greatest."),
    reveal_seconds=(SECONDS, "For the estimated length: each monster revealed."),
    slot_seconds=(SECONDS, "Each slot."),
    card_seconds=(SECONDS, "Each Instant or Interrupt."),
    negotiation_seconds=(SECONDS, "Each request for help or offer to trade."),
    drink_seconds=(Whole(0, 60), "Each drink; of those who drink together, only the largest share."),
)
ONLY_WITH = {
    "fixed_capacity": ("capacity_model", "fixed"),
    "least_capacity": ("capacity_model", "uniform"),
    "most_capacity": ("capacity_model", "uniform"),
}
