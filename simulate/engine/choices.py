"""The decision call. Every choice in every game passes through here."""

from simulate.engine.host import ANY_SUBJECT, NOBODY, OWN_SEAT, Handler, Host, Player, Restriction
from simulate.engine.primitives import highest_bit, inlined, invoke, kernel, lowest_bit, rarely, wrap
from simulate.engine.rows import CHOICE, note
from simulate.engine.view import Options, View

NO_OR_YES = 0b11


class IllegalChoice(Exception):
    pass


@inlined
def choose(host: Host, seat: int, decision: int, options: int, subject: int) -> int:
    """Ask a seat to pick one of the numbers below 64 whose bits are set in `options`. There must be one."""
    chair = host.chairs.items[seat]
    handler = chair.player.handlers[decision]
    if handler == Handler.HIGHEST:
        return highest_bit(options)
    if handler == Handler.LOWEST or options & wrap(options - 1) == 0:
        return lowest_bit(options)
    view = chair.sight
    view.decision, view.subject, view.options.words = decision, subject, 1
    view.options.bits[0] = options
    if handler == Handler.SUPERVISED:
        return supervise(host, seat)
    host.asked = seat
    answer = invoke(handler, view, chair.player.params, chair.memory)
    if answer >> 6 or not options >> answer & 1:
        refuse(host, answer)
    host.asked = NOBODY
    return answer


@inlined
def confirm(host: Host, seat: int, decision: int, subject: int) -> bool:
    return choose(host, seat, decision, NO_OR_YES, subject) == 1


@inlined
def always_declines(host: Host, seat: int, decision: int) -> bool:
    """Lets a hot path skip working out a choice whose answer will be the lowest option anyway."""
    return host.chairs.items[seat].player.handlers[decision] == Handler.LOWEST


@inlined
def always_accepts(host: Host, seat: int, decision: int) -> bool:
    """Lets a hot path do without a branch on whether there is anything to ask."""
    return host.chairs.items[seat].player.handlers[decision] == Handler.HIGHEST


@kernel
def start_options(host: Host, seat: int) -> Options:
    """For options that may reach 64: `add` each to the returned set, then call `choose_added`."""
    options = host.chairs[seat].sight.options
    options.clear()
    return options


@inlined
def choose_added(host: Host, seat: int, decision: int, subject: int) -> int:
    view = host.chairs[seat].sight
    if view.options.words == 1:
        return choose(host, seat, decision, view.options.bits[0], subject)
    if len(view.options) == 1:
        return view.options[0]
    view.decision, view.subject = decision, subject
    return supervise(host, seat)


@rarely
def supervise(host: Host, seat: int) -> int:
    """The general path: apply the seat's bans and forced picks, ask, check, and trace."""
    chair = host.chairs[seat]
    view, handler = chair.sight, chair.player.own_handlers[chair.sight.decision]
    restrict(view, chair.player)
    if handler == Handler.LOWEST or len(view.options) == 1:
        answer = view.options[0]
    elif handler == Handler.HIGHEST:
        answer = view.options[-1]
    else:
        host.asked = seat
        answer = invoke(handler, view, chair.player.params, chair.memory)
        if answer not in view.options:
            if not is_banned(view, chair.player, answer):
                refuse(host, answer)
            answer = view.options[0]
        host.asked = NOBODY
    if chair.player.rollouts and len(view.options) > 1:
        answer = invoke(host.lookahead.after_choice, host, host.lookahead.record, seat, answer)
    if host.observer.record and len(view.options) > 1:
        invoke(host.observer.after_choice, host, host.observer.record, seat, answer)
    note(host, CHOICE, seat, view.decision, view.subject, answer)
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
def refuse(host: Host, answer: int) -> None:
    host.answer = answer
    raise IllegalChoice
