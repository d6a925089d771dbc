"""Every decision, and what a bot does if it does not override it: it passes, lays its Permanents and always fights."""

from simulate.engine.game import Decision
from simulate.engine.meanings import CARDS, SEATS
from simulate.engine.primitives import kernel
from simulate.engine.state import Handler
from simulate.engine.tabletop import has
from simulate.framework.kernel.decisions import effect_decisions
from simulate.games.drunkquest.kernel.bot_helpers import highest_level, rivals
from simulate.games.drunkquest.kernel.components import HIGH_ROLL, NO_CARD
from simulate.games.drunkquest.kernel.state import View
from simulate.games.drunkquest.kernel.vocabulary import Ask, Kind

NO, YES = Handler.LOWEST, Handler.HIGHEST


@kernel
def a_better_permanent(view: View) -> int:
    cards = view.rules.cards
    for number in view.options:
        if number != NO_CARD and cards[number].kind == Kind.PERMANENT:
            laid = view.me.laid[cards[number].slot]
            if laid == NO_CARD or cards[number].worth > cards[laid].worth:
                return number
    return NO_CARD


@kernel
def itself_or_the_leader(view: View) -> int:
    others = view.options.bits[0] & rivals(view)
    if view.table.helps or not others:
        return view.seat if view.seat in view.options else highest_level(view, others, -1)
    return highest_level(view, others)


@kernel
def itself_or_the_last(view: View) -> int:
    return view.seat if view.seat in view.options else highest_level(view, view.options.bits[0], -1)


@kernel
def by_worth(view: View, sign: float) -> int:
    best, most = NO_CARD, -1e9
    for card in view.options:
        if card != NO_CARD and sign * view.rules.cards[card].worth > most:
            best, most = card, sign * view.rules.cards[card].worth
    return best


@kernel
def the_least_useful(view: View) -> int:
    return by_worth(view, -1.0)


@kernel
def a_rivals_best(view: View) -> int:
    return by_worth(view, -1.0 if view.subject == view.seat else 1.0)


@kernel
def if_it_went_badly(view: View) -> bool:
    """A Hero's minus is what its player wants only on their own monster."""
    wants_high = view.subject == Kind.RUN or view.fight.holder != view.seat
    return (view.table.last_roll >= HIGH_ROLL) != wants_high


@kernel
def one_treasure(view: View) -> int:
    return has(view.options.bits[0], 1)


@kernel
def the_largest_share(view: View) -> int:
    best, most = view.seat, 0
    for seat in view.options:
        offer = view.table.players[seat]
        if seat != view.seat and 100 * offer.share - offer.fee > most:
            best, most = seat, 100 * offer.share - offer.fee
    return best


@kernel
def the_fullest_hand(view: View) -> int:
    best = view.options[0]
    for seat in view.options:
        best = seat if view.table.players[seat].hand_size > view.table.players[best].hand_size else best
    return best


DECISIONS = (
    Decision(
        Ask.USE_SLOT,
        "Which Action to play in its slot? 0 passes and draws, and 1 uses its Hero.",
        int,
        NO,
        "pass",
        options_are="plays",
    ),
    Decision(
        Ask.PLAY_NOW,
        "Which Instant or Permanent to play in `view.table.window`, or 0?",
        int,
        a_better_permanent,
        "a Permanent better than the one laid",
        options_are="treasures",
    ),
    Decision(
        Ask.ACTIVATE, "Which of its laid cards to activate in that window, or 0?", int, NO, "none", options_are=CARDS
    ),
    Decision(
        Ask.REPLY,
        "With which card to answer `view.table.chain[-1]`, or 0?",
        int,
        NO,
        "none",
        options_are="treasures",
        subject_is=CARDS,
    ),
    Decision(
        Ask.PICK_PLAYER,
        "Which seat is `view.card` aimed at?",
        int,
        itself_or_the_leader,
        "itself if the card helps, or else the leader",
        options_are=SEATS,
        subject_is=CARDS,
    ),
    Decision(
        Ask.MOVE_MONSTER,
        "To which seat does the monster go?",
        int,
        itself_or_the_last,
        "itself, or else the last",
        options_are=SEATS,
        subject_is=CARDS,
    ),
    Decision(Ask.USE_BENEFIT, "Use the free effect of its Permanent `view.card`?", bool, YES, "yes", subject_is=CARDS),
    Decision(Ask.PAY_FOR_BENEFIT, "Pay the cost of an effect of `view.card`?", bool, NO, "no", subject_is=CARDS),
    Decision(
        Ask.PICK_PERMANENT,
        "Which Permanent does seat `view.subject` lose?",
        int,
        a_rivals_best,
        "a rival's best, its own worst",
        options_are="treasures",
        subject_is=SEATS,
    ),
    Decision(Ask.DISCARD, "Which card to discard?", int, the_least_useful, "the least useful", options_are="treasures"),
    Decision(
        Ask.REROLL_DIE,
        "Roll again, after `view.table.last_roll`? `view.subject` is `Kind.RUN` or `Kind.HERO`.",
        bool,
        if_it_went_badly,
        "if it went badly",
    ),
    Decision(Ask.REQUEST_HELP, "How many drinks to ask a helper to take? 0 asks for none.", int, NO, "none"),
    Decision(
        Ask.OFFER_SHARE, "How many of the holder's drinks to offer to take? See `view.fight.request`.", int, NO, "none"
    ),
    Decision(Ask.NAME_FEE, "How many of the Treasures to charge for `view.me.share`?", int, one_treasure, "one"),
    Decision(
        Ask.ACCEPT_HELP,
        "Whose offer to accept? Its own seat means nobody's.",
        int,
        the_largest_share,
        "the largest share",
        options_are=SEATS,
    ),
    Decision(Ask.FIGHT, "Fight, rather than run?", bool, YES, "yes"),
    Decision(Ask.FIGHT_BOSS, "Fight the Boss, rather than lose a level?", bool, YES, "yes"),
    Decision(Ask.OFFER_TRADE, "Which card to offer in a trade, or 0?", int, NO, "none", options_are="treasures"),
    Decision(
        Ask.PICK_PARTNER,
        "To which seat to offer `view.card`?",
        int,
        the_fullest_hand,
        "the fullest hand",
        options_are=SEATS,
        subject_is=CARDS,
    ),
    Decision(
        Ask.ANSWER_TRADE,
        "Which card to give for `view.card`, or 0?",
        int,
        NO,
        "none",
        options_are="treasures",
        subject_is=CARDS,
    ),
    Decision(Ask.CLOSE_TRADE, "Take `view.card` in return?", bool, YES, "yes", subject_is=CARDS),
    *effect_decisions(Ask.PICK_EFFECT, Ask.TAKE_DISCARD),
)
