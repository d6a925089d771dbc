"""The functions that the engine calls, made from a user's steps."""

from collections.abc import Callable
from typing import Any

from simulate.engine.jit.read_only import protect
from simulate.engine.primitives import bit_count, clear, inlined, kernel
from simulate.engine.rows import note
from simulate.engine.state import MOST_GIVEN, NOBODY
from simulate.engine.tabletop import has, left_of, note_leader
from simulate.framework.kernel.cards import TURN_END
from simulate.kit.declared import Declared, Factions
from simulate.kit.kernel.components import TURN_START, EventKind
from simulate.kit.standings import nothing_to_do, standings_for

Step = Callable[[Any, int], None]


@kernel
def nothing_for_seat(g: Any, seat: int) -> None:
    pass


def in_turn(*wanted: tuple[object, Step]) -> Step:
    """Those whose condition holds, so that a game compiles only what it uses."""
    steps = [step for condition, step in wanted if condition]
    if len(steps) < 2:
        return steps[0] if steps else nothing_for_seat
    first, rest = steps[0], in_turn(*((True, step) for step in steps[1:]))

    @inlined
    def both(g: Any, seat: int) -> None:
        first(g, seat)
        rest(g, seat)

    return both


@kernel
def note_turn_position(g: Any, seat: int) -> None:
    if not has(g._placed, seat):
        g.tallies[seat].turn_position = bit_count(g._placed)
        g._placed |= 1 << seat


@inlined
def settle_next_seat(g: Any) -> None:
    if not 0 <= g.next_seat < g.players:
        raise ValueError("next_seat must be a seat at the table")
    if has(g._effect_table.out, g.next_seat):
        g.next_seat = left_of(g.next_seat, g._seats_left())


@kernel
def empty_zones(g: Any, seat: int) -> None:
    g._empty_zones()


@kernel
def clear_effects(g: Any, seat: int) -> None:
    clear(g._resources)
    clear(g._effect_table)
    g._scratch.effects.depth = g._scratch.effects.rolls.length = 0


@kernel
def clear_teams(g: Any, seat: int) -> None:
    clear(g._sides.teams)
    clear(g._sides.shown_to)
    clear(g._known_teams)


@kernel
def note_known_teams(g: Any, seat: int) -> None:
    g._note_known_teams()


def factions_step(factions: Factions) -> Step:
    decision, may_repeat = factions.decision, factions.may_repeat

    @kernel
    def hand_out_factions(g: Any, seat: int) -> None:
        g._hand_out_factions(decision, may_repeat)

    return hand_out_factions


@kernel
def note_owed_cards(g: Any, first: int) -> None:
    for seat in range(g.players):
        for place, card in enumerate(g.engine.seat_states[seat].player.given):
            g._owed |= g._cards.cards[card].is_dealt << seat * MOST_GIVEN + place


@kernel
def hand_over(g: Any, first: int) -> None:
    for seat in range(g.players):
        for place, card in enumerate(g.engine.seat_states[seat].player.given):
            if g._cards.cards[card].is_handed:
                g.add(card, g._cards.cards[card].handed_to + seat)
                g._favoured |= 1 << seat * MOST_GIVEN + place


@kernel
def start_turn(g: Any, seat: int) -> None:
    g._pass_moment(seat, TURN_START)


@kernel
def end_turn(g: Any, seat: int) -> None:
    g._pass_moment(seat, TURN_END)


@kernel
def redeal_zones(g: Any, seat: int) -> None:
    g._redeal_zones(seat)


@kernel
def redeal_teams(g: Any, seat: int) -> None:
    g._redeal_teams(seat)


@kernel
def never(g: Any) -> bool:
    return False


def engine_functions(game: Declared, picks_first: bool) -> dict[str, Callable[..., Any]]:
    own, has_effects = game.functions, game.has_effects
    own_setup: Callable[[Any], None] = own.get("setup", nothing_to_do)
    own_turn, own_score = own["play_turn"], own["score"]
    own_finished: Callable[[Any], bool] = own.get("finished", never)
    prepare = in_turn(
        (game.zone_list, empty_zones),
        (game.zone_list and game.sheets, note_owed_cards),
        (has_effects or game.resources, clear_effects),
        (game.team_rules, clear_teams),
        *([(True, factions_step(game.faction_rules))] if game.faction_rules else []),
    )
    after_setup = in_turn((game.zone_list and game.sheets, hand_over))
    before_turn = in_turn(
        (picks_first, note_turn_position), (game.team_rules, note_known_teams), (has_effects, start_turn)
    )
    after_turn = in_turn((has_effects, end_turn))
    deal_afresh = in_turn(
        (game.zone_list, redeal_zones), (game.team_rules, redeal_teams), (True, own.get("redeal", nothing_for_seat))
    )

    @kernel
    def score(g: Any, seat: int) -> int:
        """It is asked many times, so a change that it made would count many times."""
        return own_score(protect(g), seat)  # type: ignore[no-any-return]

    @kernel
    def setup(g: Any) -> None:
        clear(g.table)
        clear(g.secret)
        clear(g.hands)
        clear(g._lead)
        g.tallies, g.tally, g.rules = g._blank_tallies, g._blank_tally, g._settings
        g._unanswered = g._moved = g._placed = g._favoured = g._owed = g._ending = 0
        g._effect_table.out = g._effect_table.protected = g._history.choices.length = 0
        g._withdraw_offers()
        g.players, g.turn, g.next_seat = len(g.engine.seat_states), 0, 0
        prepare(g, 0)
        own_setup(g)
        after_setup(g, 0)
        settle_next_seat(g)
        g._first_seat = g.next_seat

    @kernel
    def play_turn(g: Any) -> None:
        g.turn = g.engine.turn
        mover = g.next_seat
        g.next_seat = mover + 1 if mover + 1 < g.players else 0
        note(g.engine, EventKind.TURN, mover, g.turn, 0, 0)
        before_turn(g, mover)
        own_turn(g, mover)
        after_turn(g, mover)
        settle_next_seat(g)
        g._moved |= 1 << mover
        if g.next_seat == g._first_seat or (g.next_seat != mover and has(g._moved, g.next_seat)):
            g._moved = 0
            note_leader(g._lead, sole_leader(g))

    @kernel
    def sole_leader(g: Any) -> int:
        leader, best = 0, score(g, 0)
        for seat in range(1, g.players):
            points = score(g, seat)
            leader, best = seat if points > best else NOBODY if points == best else leader, max(best, points)
        return leader

    @kernel
    def finished(g: Any) -> bool:
        g._is_over = bool(own_finished(g)) or g._ending != 0
        return bool(g._is_over or g.turn >= g.rules.max_turns)

    @kernel
    def redeal(g: Any, seat: int) -> None:
        if g._unanswered:
            g._unanswered = g._seats_left()
        deal_afresh(g, seat)

    standings = standings_for(game, score, in_turn((picks_first, note_turn_position)))
    ends = {"finished": finished, "standings": standings, "progress": own_score}
    return {"setup": setup, "play_turn": play_turn, "redeal": redeal, **ends}
