"""What bots ask of a view: where to go, and what things are worth."""

from simulate.engine.primitives import inlined, kernel, members
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.games.antidote.kernel.components import BATTLE_DIE, DECKS, MEAN_ROLL, NO_CARD, SPACE_WORDS, STOP, Effect
from simulate.games.antidote.kernel.routes import FAR, STOP_BITS, chart_of, next_stop, tour_cost
from simulate.games.antidote.kernel.state import Pawn, View
from simulate.games.antidote.kernel.triggers import fits_monster
from simulate.games.antidote.kernel.vocabulary import Doing, Ground, Target, Variant, Verb

STRONG_LEVEL = 7
WORTH_A_JUMP = 12  # steps saved
LOW_MOVE = 3


@inlined
def distance(view: View, start: int, end: int) -> int:
    """In steps, a monster deck counting as `view.board.deck_cost` more."""
    return chart_of(view.rules, view.me).cost[end][start]


@inlined
def towards(view: View, goal: int) -> int:
    """The answer to `step` that takes the cheapest way there. At the goal, or at debris, it stops if it may.

    It also sets the heading, so that the bot is not asked again in this move until it is there or something changes.
    """
    best = chart_of(view.rules, view.me).way[goal][view.me.space]
    if has(view.options.bits[0], best):
        view.orders.heading = goal
        return best
    return STOP if has(view.options.bits[0], STOP) else least_harmful_step(view, goal)


@kernel
def least_harmful_step(view: View, goal: int) -> int:
    best = FAR
    for option in members(view.options.bits[0]):
        space = view.here.exits[option - 1]
        toll = 2 * view.board.deck_cost if view.board.spaces[space].kind == Ground.RED else 0
        best = min(best, distance(view, space, goal) + toll << STOP_BITS | option)
    return best & (1 << STOP_BITS) - 1


@kernel
def usual_goal(view: View) -> int:
    """The next space of the cheapest tour; or whoever has what it lacks (A29), or a way to open the hut (A21)."""
    wanted = view.wanted
    if wanted & ~view.table.taken or not (wanted or view.me.hut_shut):
        return next_stop(view.rules, view.me, wanted & ~view.table.taken)
    return nearest_holder(view, wanted) if wanted else way_to_open_the_hut(view)


@kernel
def nearest_holder(view: View, wanted: int) -> int:
    goal, least = view.board.hut, FAR
    for pawn in view.table.pawns:
        if pawn.held & wanted and distance(view, view.me.space, pawn.space) < least:
            goal, least = pawn.space, distance(view, view.me.space, pawn.space)
    return goal


@kernel
def way_to_open_the_hut(view: View) -> int:
    """A monster; or with none left, out of town and back by another entrance."""
    board, best = view.board, FAR * FAR
    for deck in range(DECKS):
        for red in (board.reds[deck], board.spaces[board.reds[deck]].across):
            if view.table.decks[deck].monsters and red != view.me.space:
                best = min(best, way_home_via(view, red) * FAR + red)
    for number in range(0 if view.table.monsters_left else len(board.spaces)):
        space = board.spaces[number]
        if not space.in_town if view.here.in_town else space.kind == Ground.ENTRANCE and number != view.me.left_by:
            best = min(best, way_home_via(view, number) * FAR + number)
    return best % FAR if best < FAR * FAR else board.hut


@kernel
def way_home_via(view: View, space: int) -> int:
    return distance(view, view.me.space, space) + distance(view, space, view.board.hut)


@kernel
def nearest_to_winning(view: View) -> int:
    """The living rival with the least to go, or NOBODY."""
    best, found = FAR, NOBODY
    for index in members(view.table.living & ~(1 << view.seat)):
        if view.table.pawns[index].to_go < best:
            best, found = view.table.pawns[index].to_go, index
    return found


@kernel
def wanted_by(view: View, pawn: Pawn) -> int:
    """As far as this seat knows."""
    return view.wanted if pawn.index == view.seat else pawn.recipe & ~pawn.held & ~view.table.delivered


@kernel
def is_friend(view: View, seat: int) -> bool:
    return seat == view.seat or view.rules.variant == Variant.COOPERATIVE


@kernel
def cost_from(view: View, pawn: Pawn, space: int) -> int:
    """What this pawn would have to go after landing there."""
    there = view.board.spaces[space]
    collected = (there.kind == Ground.INGREDIENT and there.number != pawn.last_ingredient) << (there.number & 15)
    return tour_cost(view.rules, pawn, space, wanted_by(view, pawn) & ~collected)


@kernel
def burden(view: View, pawn: Pawn, ingredient: int) -> int:
    """The steps that having to fetch it adds to this pawn's tour."""
    wanted, bit = wanted_by(view, pawn), 1 << ingredient
    return tour_cost(view.rules, pawn, pawn.space, wanted | bit) - tour_cost(
        view.rules, pawn, pawn.space, wanted & ~bit
    )


@kernel
def deck_price(view: View, deck: int) -> int:
    """The steps that crossing it is expected to cost, by what this seat knows of its top monster."""
    if view.table.decks[deck].monsters == 0:
        return 0
    if view.hand.peeked[deck] == NO_CARD:
        return view.board.deck_cost
    monster = view.rules.cards[view.hand.peeked[deck]]
    return max(int(MEAN_ROLL * (BATTLE_DIE / (BATTLE_DIE + 1 - monster.level) - monster.bonus_breaths) + 0.5), 0)


@kernel
def nearest_deck(view: View, decks: int) -> int:
    """Of this set, the one least out of the way to its goal."""
    goal, best = usual_goal(view), FAR
    for deck in members(decks):
        red = view.board.reds[deck]
        best = min(best, (2 * distance(view, view.me.space, red) + distance(view, red, goal)) * DECKS + deck)
    return best % DECKS


@kernel
def shortfall(view: View, pawn: Pawn) -> int:
    """By how much the die that this pawn has just rolled is too low."""
    if not pawn.doing & Doing.STRIKING:
        return LOW_MOVE + 1 - pawn.move.face
    if pawn.facing == NOBODY:
        return view.table.fight.level - pawn.strike.total if pawn.strike.face < BATTLE_DIE else 0
    return view.table.pawns[pawn.facing].strike.total + (pawn.index == view.table.mover) - pawn.strike.total


@kernel
def helps_now(view: View, card: int, moment: int) -> bool:
    """Whether this is a good time for what one of its own cards does at that moment."""
    level = view.rules.cards[view.table.fight.monster].level
    for whole in view.rules.cards[card].effects:
        for place in range(max(whole.parts, 1)):
            effect = view.rules.parts[whole.first_part + place] if whole.parts else whole
            if has(effect.moments, moment) and fits_monster(view.table, effect, level) and is_timely(view, effect):
                return True
    return False


@kernel
def is_timely(view: View, effect: Effect) -> bool:
    me, fight, verb = view.me, view.table.fight, effect.verb
    is_rolling = me.doing & Doing.ROLLED != 0
    if effect.target in (Target.RIVAL, Target.ALL_RIVALS) or effect.target >= Target.SPACE:
        return effect.worth < 0 and not (is_rolling and me.facing != NOBODY and shortfall(view, me) <= 0)
    if effect.worth <= 0 or (effect.target == Target.MONSTER and fight.fighter != me.index):
        return False
    if verb == Verb.BREATHS:
        return me.breaths + effect.amount <= view.rules.max_breaths or me.breaths <= MEAN_ROLL
    if verb == Verb.REROLL and is_rolling:
        return shortfall(view, me) > 0
    if verb == Verb.ROLL_BONUS and is_rolling and me.doing & Doing.STRIKING:
        return 0 < shortfall(view, me) <= effect.amount
    if verb in (Verb.AUTO_DEFEAT, Verb.BYPASS, Verb.MONSTER_LEVEL) and fight.fighter == me.index:
        return fight.level >= STRONG_LEVEL or view.wanted == 0
    return best_jump(view, effect.to) >= WORTH_A_JUMP if verb == Verb.TELEPORT else True


@kernel
def best_jump(view: View, ground: int) -> int:
    """The most steps that landing on a space of this kind would save."""
    least = FAR
    for word in range(SPACE_WORDS):
        for bit in members(view.board.of_kind[ground][word]):
            least = min(least, cost_from(view, view.me, 64 * word + bit))
    return tour_cost(view.rules, view.me, view.me.space, view.wanted) - least
