"""Every decision, and what a bot does if it does not override it. The `brawler` bot is these defaults."""

from simulate.engine.game import Decision
from simulate.engine.meanings import CARDS, PLAYERS
from simulate.engine.primitives import inlined, kernel, lowest_bit, members
from simulate.engine.records import Array
from simulate.engine.state import Handler
from simulate.engine.streams import below
from simulate.framework.kernel.decisions import effect_decisions
from simulate.games.catquest.kernel.bot_helpers import NUMBER, NUMBER_BITS, any_option, most_wounded, weakest
from simulate.games.catquest.kernel.components import CATS, NO_PLACE, PLACES_PER_CAT, TEAM_SIZE
from simulate.games.catquest.kernel.state import View
from simulate.games.catquest.kernel.vocabulary import Ask, Kind, Move, Stat

FIRST = Handler.LOWEST
OPTION_BITS = 10
LOOKS = 4  # how many cards it compares for each pick of its team


@kernel
def most_harmful(view: View) -> int:
    cards, best = view.rules.cards, view.options[0]
    attacks = cards[view.subject].attacks
    for place in view.options:
        best = place if cards[attacks[place]].harm > cards[attacks[best]].harm else best
    return best


@kernel
def most_damage(view: View) -> int:
    """Among equals, the cheapest."""
    best = -1 << 62
    for option in members(view.options.bits[0]):
        attack = view.rules.cards.items[view.hand.gear[option >> 3].attacks[option & 7]]
        bonus = view.table.cats[TEAM_SIZE * view.seat + (option >> 3)].stats[Stat.DAMAGE_BONUS]
        punch = attack.punch + (attack.damage > 0) * bonus  # an `if` is slower
        best = max(best, ((punch << 8) - attack.cost) << NUMBER_BITS | NUMBER - option)
    return NUMBER - (best & NUMBER)


@kernel
def least_hp(view: View) -> int:
    return weakest(view, view.options.bits[0])


@kernel
def most_aid(view: View) -> int:
    best, most = 0, -1e9
    for option in view.options:
        if view.attack_of(option).aid > most:
            best, most = option, view.attack_of(option).aid
    return best


@kernel
def neediest(view: View) -> int:
    return most_wounded(view, view.options.bits[0])


@kernel
def neediest_if_it_helps(view: View) -> int:
    if view.table.helps:
        return neediest(view)
    best = 0
    for number in view.options:
        best = max(best, view.table.cats[number].hp << NUMBER_BITS | number)
    return best & NUMBER if view.options.bits[0] & view.friends else least_hp(view)


@kernel
def best_item(view: View) -> int:
    best, most = 0, -1e9
    for item in view.options:
        if view.rules.cards[item].worth > most:
            best, most = item, view.rules.cards[item].worth
    return best


@kernel
def weakest_attack(view: View) -> int:
    best, least = NO_PLACE, 1e9
    for place in members(view.options.bits[0] & ~(1 << NO_PLACE)):
        attack = view.rules.cards.items[view.rules.cards.items[view.subject].attacks.items[place]]
        if max(attack.harm, attack.aid) < least:
            best, least = place, max(attack.harm, attack.aid)
    return best


@kernel
def a_strong_cat(view: View) -> int:
    return best_of_a_few(view, 0, len(view.rules.families), view.rules.family_ranks)


@kernel
def arms_and_armour(view: View) -> int:
    return best_of_a_few(view, 1, view.rules.item_count, view.rules.item_ranks)


@inlined
def best_of_a_few(view: View, first: int, count: int, ranks: Array[int]) -> int:
    """A look at a card that is no option is wasted, which is quicker than looking again."""
    best = -1
    for _ in range(LOOKS):
        option = first + below(view._coin, count)
        is_open = (option < 64 * view.options.words) & view.options.bits[option >> 6] >> (option & 63)
        ranked = ranks[option] << OPTION_BITS | option
        best = max(best, ranked | is_open - 1)  # -1 unless open; an `if` makes the pick half as slow again
    return best & (1 << OPTION_BITS) - 1 if best >= 0 else any_option(view, first, count)


@kernel
def foremost(view: View) -> int:
    """A shield costs a cat an attack, so it goes to the back."""
    slots = view.options.bits[0]
    if view.rules.cards.items[view.subject].kind == Kind.SHIELD and slots >> 3:
        return 3 + lowest_bit(slots >> 3)
    return lowest_bit(slots)


def an_attack(seat: int, option: int) -> dict[str, str]:
    slot, place = divmod(option, PLACES_PER_CAT)
    return {"cat": f"table.cats.{TEAM_SIZE * seat + slot}", "attack": f"hand.gear.{slot}.attacks.{place}"}


def a_worn_item(seat: int, option: int) -> dict[str, str]:
    slot, kind = divmod(option, PLACES_PER_CAT)
    return {"item": f"hand.gear.{slot}.items.{kind}"}


def two_cats(seat: int, option: int) -> dict[str, str]:
    slots = zip(("first", "second"), divmod(option, PLACES_PER_CAT), strict=True)
    return {role: f"table.cats.{TEAM_SIZE * seat + slot}" for role, slot in slots}


def a_levelled_cat(seat: int, option: int) -> dict[str, str]:
    return (
        {"cat": f"table.cats.{option % CATS}", "gear": f"hand.gear.{option % TEAM_SIZE}"} if option < 2 * CATS else {}
    )


def a_member(seat: int, option: int) -> dict[str, str]:
    return {"member": f"hand.team.members.{option}"}


DECISIONS = (
    Decision(Ask.PICK_MOVE, "Which kind of move to make?", Move, FIRST, "attack; pass if it cannot"),
    Decision(
        Ask.PICK_ATTACK,
        "Which front cat attacks with what? See `view.cat_of(option)` and `view.attack_of(option)`.",
        int,
        most_damage,
        "the most damage",
        options_are=an_attack,
    ),
    Decision(
        Ask.PICK_TARGET,
        "Which enemy cat does the attack `view.subject` hit?",
        int,
        least_hp,
        "the one with the least HP",
        options_are=PLAYERS,
        subject_is=an_attack,
    ),
    Decision(
        Ask.PICK_SUPPORT,
        "Which back cat uses what on its own side? Options as for `pick_attack`.",
        int,
        most_aid,
        "the most helpful",
        options_are=an_attack,
    ),
    Decision(
        Ask.PICK_FRIEND,
        "Which of its cats does that go to?",
        int,
        neediest,
        "the most wounded",
        options_are=PLAYERS,
        subject_is=an_attack,
    ),
    Decision(
        Ask.PICK_SWAP,
        "Which two cats change places? Answer 8 times one's slot plus the higher slot.",
        int,
        FIRST,
        "the first pair",
        options_are=two_cats,
    ),
    Decision(
        Ask.PICK_ITEM, "Which card of its supply to put on, or to use?", int, best_item, "the best", options_are="items"
    ),
    Decision(
        Ask.PICK_BEARER,
        "Which cat puts on, or uses, the item `view.subject`?",
        int,
        neediest,
        "the most wounded",
        options_are=PLAYERS,
        subject_is="items",
    ),
    Decision(
        Ask.PICK_REPLACED,
        "Which attack of the cat card `view.subject` does the weapon or shield replace? 4 puts it away.",
        int,
        weakest_attack,
        "the weakest",
        subject_is="cats",
    ),
    Decision(
        Ask.PICK_REMOVAL,
        "What to take off? Answer 8 times the cat's slot plus the item's `Kind`.",
        int,
        FIRST,
        "the first",
        options_are=a_worn_item,
    ),
    Decision(Ask.PICK_EATER, "Which cat eats?", int, neediest, "the most wounded", options_are=PLAYERS),
    Decision(
        Ask.PICK_LEVEL_UP,
        "Which cat levels up? Add 12 for its rainbow rare.",
        int,
        FIRST,
        "the first",
        options_are=a_levelled_cat,
    ),
    Decision(
        Ask.PICK_AFFECTED,
        "Which cat does an effect of the card `view.subject` go to?",
        int,
        neediest_if_it_helps,
        "a good one to the most wounded",
        options_are=PLAYERS,
        subject_is=CARDS,
    ),
    Decision(
        Ask.DRAFT_CAT,
        "Which family takes position `view.subject` in its team?",
        int,
        a_strong_cat,
        "the strongest of a few at random",
        options_are="families",
    ),
    Decision(Ask.BRING_UPGRADE, "Bring the cat card `view.subject`?", bool, FIRST, "no", subject_is="cats"),
    Decision(
        Ask.DRAFT_ITEM,
        "Which item to bring next, or 0 for no more?",
        int,
        arms_and_armour,
        "of a few at random, the best that needs no turn",
        options_are="items",
    ),
    Decision(
        Ask.DRAFT_BEARER,
        "Which slot starts with the item `view.subject`? 6 is the supply.",
        int,
        foremost,
        "the foremost",
        options_are=a_member,
        subject_is="items",
    ),
    Decision(
        Ask.PICK_STAKE, "How many cards to stake? It changes nothing in play.", int, FIRST, "none", is_learned=False
    ),
    *effect_decisions(Ask.PICK_EFFECT, Ask.TAKE_DISCARD),
    Decision(
        Ask.PICK_COPIED,
        "Which attack of the cat card `view.subject` to copy, by its place?",
        int,
        most_harmful,
        "the most harmful",
        subject_is="cats",
    ),
)
