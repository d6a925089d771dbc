"""Every setting, with its range and meaning."""

from simulate.framework.definition import settings_in
from simulate.games.catquest.kernel.components import MOST_ITEMS, TEAM_SIZE, TOP_LEVEL
from simulate.rules.kinds import OneOf, Switch, Whole
from simulate.rules.settings import Setting

DAMAGE, TURNS = Whole(0, 9999), Whole(1, 99)
TIMED = ("burning", "poison", "confusion", "paralysis", "freezing", "asleep", "enchanting")

SCHEMA = [
    *settings_in(
        "game",
        variant=(OneOf(("standard",)), "There is only one."),
        teams=(OneOf(("build", "random")), "Where a team comes from if its strategy has no team= of its own."),
        kills_to_win=(Whole(1, TEAM_SIZE), "How many enemy cats must die."),
        fallback_damage=(DAMAGE, "What a cat out of energy deals."),
        max_turns=(Whole(1, 100_000), "After this many turns, of both players together, the game is a timeout."),
        first_player=(
            OneOf(("coin", "seat_0")),
            "With seat_0 the first strategy listed always starts; with coin they take turns.",
        ),
        attacks_per_turn=(OneOf(("one", "each_front_cat")), "How many cats attack in an attacking turn."),
        targeting=(OneOf(("any_front", "same_column")), "Which enemy cats a front cat can attack."),
        crit_mode=(OneOf(("times_1_5", "plus_half_point")), "What a critical hit adds."),
        rounding=(OneOf(("half_up", "down")), "How fractions are rounded."),
        status_clock=(OneOf(("owner_turns", "all_turns")), "In whose turns a status ticks and counts down."),
        confusion_clock=(
            OneOf(("two_attacks", "three_turns")),
            "Whether confusion lasts confusion.attacks or confusion.turns.",
        ),
        sleep_ends=(OneOf(("timer", "on_success")), "Whether a successful flip also wakes a sleeping cat."),
        status_reapply=(OneOf(("refresh", "ignore")), "What giving a cat the same status again does."),
        halve_status_damage=(Switch(), "Whether freezing and enchanting halve burning, poison and confusion."),
        halving_stacks=(Switch(), "Whether a frozen and enchanted cat takes a quarter."),
        fallback_when=(OneOf(("none_affordable", "zero_energy", "always")), "When the fallback attack is on offer."),
        energy_regen=(Whole(0, 99), "Energy that each cat regains at the start of its owner's turn."),
        levelup_energy=(OneOf(("refill", "keep_spent")), "A cat's energy after levelling."),
        levelup_hp_cap=(Switch(), "Whether HP after levelling stops at the new maximum."),
        levelup_cures=(Switch(), "Whether levelling ends all statuses."),
        rainbow_from=(OneOf(("top_level", "any_level")), "Which level a rainbow rare follows."),
        kill_count=(OneOf(("cumulative", "dead_now")), "Whether a revival undoes a kill."),
        captured_items=(OneOf(("to_supply", "trophy")), "Whether a dead cat's items can be used by its opponent."),
        revived_locked=(Switch(), "Whether a revived cat stays in the back line for good."),
        swap_diagonal=(Switch(), "Whether diagonal neighbours are touching."),
        item_limit=(Whole(0, MOST_ITEMS), "The most items that a team may bring."),
        max_level=(
            Whole(1, TOP_LEVEL),
            "The highest level that may be brought. A rainbow rare needs its whole family allowed.",
        ),
    ),
    *(Setting(f"{status}.turns", TURNS, "How long it lasts.", "statuses", status) for status in TIMED),
    *(Setting(f"{status}.damage", DAMAGE, "What it deals each time.", "statuses", status) for status in TIMED[:3]),
    Setting("confusion.attacks", TURNS, "For how many attempts it lasts.", "statuses", "confusion"),
    Setting(
        "asleep.catching_faces",
        Whole(0, 6),
        "A sleeper's attacker falls asleep on a roll up to this.",
        "statuses",
        "asleep",
    ),
    Setting("enchanting.bonus", DAMAGE, "Added to an enchanted cat's attacks.", "statuses", "enchanting"),
]
