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
        variant=(OneOf(("standard",)), "The variant of the game. There is only one."),
        teams=(
            OneOf(("build", "random")),
            "Whether a bot with no team= of its own builds its team, or gets a random one.",
        ),
        kills_to_win=(Whole(1, TEAM_SIZE), "How many enemy cats a player must kill to win."),
        fallback_damage=(DAMAGE, "The damage of the fallback attack, which a cat that is out of energy makes."),
        max_turns=(Whole(1, 100_000), "After this many turns, of both players together, the game is a timeout."),
        first_player=(
            OneOf(("coin", "seat_0")),
            "With seat_0 the first strategy listed always starts; with coin they take turns.",
        ),
        attacks_per_turn=(OneOf(("one", "each_front_cat")), "How many cats attack in an attacking turn."),
        targeting=(OneOf(("any_front", "same_column")), "Which enemy cats a front cat can attack."),
        crit_mode=(
            OneOf(("times_1_5", "plus_half_point")),
            "Whether a critical hit adds half as much damage again, or half a point.",
        ),
        rounding=(OneOf(("half_up", "down")), "How fractions of a point are rounded."),
        status_clock=(
            OneOf(("owner_turns", "all_turns")),
            "Whether a status acts and counts down only in its owner's turns, or in all.",
        ),
        confusion_clock=(
            OneOf(("two_attacks", "three_turns")),
            "Whether confusion lasts for a number of attacks (confusion.attacks) or of turns (confusion.turns).",
        ),
        sleep_ends=(
            OneOf(("timer", "on_success")),
            "With on_success, a sleeping cat that wins its coin flip also wakes up.",
        ),
        status_reapply=(
            OneOf(("refresh", "ignore")),
            "Whether giving a cat a status that it has restarts its time, or does nothing.",
        ),
        halve_status_damage=(Switch(), "Whether freezing and enchanting halve burning, poison and confusion."),
        halving_stacks=(Switch(), "Whether a cat that is both frozen and enchanted takes a quarter of the damage."),
        fallback_when=(
            OneOf(("none_affordable", "zero_energy", "always")),
            "When a cat may make the fallback attack: if it can afford no other, only at no energy, or always.",
        ),
        energy_regen=(Whole(0, 99), "Energy that each cat regains at the start of its owner's turn."),
        levelup_energy=(
            OneOf(("refill", "keep_spent")),
            "Whether a cat that levels up has all of its new card's energy, or that less what it has spent.",
        ),
        levelup_hp_cap=(Switch(), "Whether HP after levelling stops at the new maximum."),
        levelup_cures=(Switch(), "Whether levelling ends all statuses."),
        rainbow_from=(
            OneOf(("top_level", "any_level")),
            "Whether a rainbow rare follows only its family's highest card, or any.",
        ),
        kill_count=(OneOf(("cumulative", "dead_now")), "With dead_now, reviving a cat undoes the opponent's kill."),
        captured_items=(
            OneOf(("to_supply", "trophy")),
            "Whether the opponent may use a dead cat's items, or only keeps them.",
        ),
        revived_locked=(Switch(), "Whether a revived cat stays in the back line for good."),
        swap_diagonal=(Switch(), "Whether diagonal neighbours are touching."),
        item_limit=(Whole(0, MOST_ITEMS), "The most items that a team may bring."),
        max_level=(
            Whole(1, TOP_LEVEL),
            "The highest level that may be brought. A rainbow rare needs its whole family allowed.",
        ),
    ),
    *(Setting(f"{status}.turns", TURNS, "How many turns the status lasts.", "statuses", status) for status in TIMED),
    *(
        Setting(f"{status}.damage", DAMAGE, "The damage that the status deals each time.", "statuses", status)
        for status in TIMED[:3]
    ),
    Setting("confusion.attacks", TURNS, "For how many attempts to attack confusion lasts.", "statuses", "confusion"),
    Setting(
        "asleep.catching_faces",
        Whole(0, 6),
        "A cat that attacks a sleeping enemy falls asleep on a roll of this or less.",
        "statuses",
        "asleep",
    ),
    Setting(
        "enchanting.bonus", DAMAGE, "The damage that an enchanted cat adds to its attacks.", "statuses", "enchanting"
    ),
]
