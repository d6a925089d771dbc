"""The decision call. Every choice in every game passes through here."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import highest_bit, inlined, kernel, lowest_bit, rarely, wrap
from simulate.engine.rows import CHOICE, note
from simulate.engine.state import ANY_SUBJECT, NO_ANSWER, NOBODY, OWN_SEAT, EngineState, Handler, Player, Restriction
from simulate.engine.view import Options, View

NO_OR_YES = 0b11


class IllegalChoice(Exception):
    pass


@inlined
def choose(engine: EngineState, seat: int, decision: int, options: int, subject: int) -> int:
    """Ask a seat to pick one of the numbers below 64 whose bits are set in `options`. There must be one."""
    seat_state = engine.seat_states.items[seat]
    handler = seat_state.player.handlers[decision]
    if handler == Handler.HIGHEST:
        return highest_bit(options)
    if handler == Handler.LOWEST or options & wrap(options - 1) == 0:
        return lowest_bit(options)
    view = seat_state.seat_view
    view.decision, view.subject, view.options.words = decision, subject, 1
    view.options.bits[0] = options
    if handler == Handler.SUPERVISED:
        return supervise(engine, seat)
    engine.asked = seat
    answer = invoke(handler, view, seat_state.player.params, seat_state.memory)
    if answer >> 6 or not options >> answer & 1:
        refuse(engine, answer)
    engine.asked = NOBODY
    return answer


@inlined
def confirm(engine: EngineState, seat: int, decision: int, subject: int) -> bool:
    return choose(engine, seat, decision, NO_OR_YES, subject) == 1


@inlined
def always_declines(engine: EngineState, seat: int, decision: int) -> bool:
    """Lets a hot path skip working out a choice whose answer will be the lowest option anyway."""
    return engine.seat_states.items[seat].player.handlers[decision] == Handler.LOWEST


@inlined
def always_accepts(engine: EngineState, seat: int, decision: int) -> bool:
    """Lets a hot path do without a branch on whether there is anything to ask."""
    return engine.seat_states.items[seat].player.handlers[decision] == Handler.HIGHEST


@inlined
def is_self_taught(engine: EngineState, seat: int) -> bool:
    return engine.seat_states.items[seat].player.is_self_taught


@inlined
def is_person(engine: EngineState, seat: int) -> bool:
    return engine.seat_states.items[seat].player.is_person


@kernel
def is_routine(engine: EngineState, seat: int) -> bool:
    """Of the choice that the seat has been asked."""
    seat_state = engine.seat_states[seat]
    test = engine.line_up.routine_tests[seat_state.seat_view.decision]
    return test != 0 and invoke(test, seat_state.seat_view, seat_state.player.params, seat_state.memory) == 1


@kernel
def start_options(engine: EngineState, seat: int) -> Options:
    """For options that may reach 64: `add` each to the returned set, then call `choose_added`."""
    options = engine.seat_states[seat].seat_view.options
    options.clear()
    return options


@inlined
def choose_added(engine: EngineState, seat: int, decision: int, subject: int) -> int:
    view = engine.seat_states[seat].seat_view
    if view.options.words == 1:
        return choose(engine, seat, decision, view.options.bits[0], subject)
    if len(view.options) == 1:
        return view.options[0]
    view.decision, view.subject = decision, subject
    return supervise(engine, seat)


@rarely
def supervise(engine: EngineState, seat: int) -> int:
    """The general path, for a choice that is repeated, restricted, reconsidered or watched."""
    view, answer = engine.seat_states[seat].seat_view, NO_ANSWER
    if engine.seat_states[seat].player.is_recorded:
        answer = invoke(engine.start.after_choice, engine, engine.start.record, seat)
    if answer == NO_ANSWER:
        answer = ask_player(engine, seat)
    if engine.observer.record:
        answer = invoke(engine.observer.after_choice, engine, engine.observer.record, seat, answer)
    note(engine, CHOICE, seat, view.decision, view.subject, answer)
    return answer


@inlined
def ask_player(engine: EngineState, seat: int) -> int:
    seat_state = engine.seat_states[seat]
    view, handler = seat_state.seat_view, seat_state.player.own_handlers[seat_state.seat_view.decision]
    restrict(view, seat_state.player)
    if handler == Handler.LOWEST or len(view.options) == 1:
        answer = view.options[0]
    elif handler == Handler.HIGHEST:
        answer = view.options[-1]
    else:
        engine.asked = seat
        answer = invoke(handler, view, seat_state.player.params, seat_state.memory)
        if answer not in view.options:
            if not is_banned(view, seat_state.player, answer):
                refuse(engine, answer)
            answer = view.options[0]
        engine.asked = NOBODY
    if seat_state.player.policy and len(view.options) > 1:
        answer = invoke(
            engine.trained.after_choice, engine, engine.trained.record, seat_state.player.policy, seat, answer
        )
    if seat_state.player.rollouts and len(view.options) > 1:
        answer = invoke(engine.lookahead.after_choice, engine, engine.lookahead.record, seat, answer)
    return answer


@kernel
def restrict(view: View, player: Player) -> None:
    """The first forced option that is legal becomes the only one. A ban gives way if it would leave none."""
    for rule in player.restrictions:
        option = view.seat if rule.option == OWN_SEAT else rule.option
        if applies(rule, view) and option in view.options:
            if rule.forced:
                view.options.clear()
                view.options.add(option)
            elif len(view.options) > 1:
                view.options.discard(option)


@kernel
def applies(rule: Restriction, view: View) -> bool:
    return rule.decision == view.decision and rule.subject in (ANY_SUBJECT, view.subject)


@kernel
def is_banned(view: View, player: Player, answer: int) -> bool:
    """A bot that works out for itself what is legal may pick what it is forbidden. That is no fault of its own."""
    found = False
    for rule in player.restrictions:
        found |= applies(rule, view) and rule.option == answer
    return found


@rarely
def refuse(engine: EngineState, answer: int) -> None:
    engine.answer = answer
    raise IllegalChoice
