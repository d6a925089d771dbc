"""Checks that a seat's view, and so its choice, does not depend on what the seat cannot know."""

import ctypes

from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.jit.calls import call
from simulate.engine.records import link_of
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.worker import Worker
from simulate.engine.state import Handler, Memory, open_streams


def linked(record):
    """Every record that a bot can read through a view."""
    for name, hint in record._hints_.items():
        if link_of(hint) and not name.startswith("_"):
            yield getattr(record, name)


def overlaps(first, second):
    start, other = ctypes.addressof(first), ctypes.addressof(second)
    return start < other + ctypes.sizeof(second) and other < start + ctypes.sizeof(first)


class Spy:
    """Plays at random. At each choice it deals the hidden things and all coming luck afresh, and looks again."""

    def __init__(self, rules, players, bots=()):
        self.leaks, self.choices = [], 0
        spy = Strategy(rules.kernel, "spy", "", {}, compiled=False)
        spy.decides_the_rest(lambda view: self.decide(view._record))
        self.match = Match(Plan(rules, [Contestant("spy", spy, {})], players), traced=True)
        self.worker = Worker(self.match, 1)
        self.others = [Match(Plan(rules, [bot], players)) for bot in bots]

    def play(self, games):
        for game in range(games):
            self.worker.trace(game)
        return self

    def look(self, view):
        state, answers = self.worker.state, []
        saved = bytes(state)
        for match in self.others:
            player = match.line_up.players[0]
            if (handler := player.own_handlers[view.decision]) > max(Handler):
                answers.append(call(handler, (view, player.params, Memory())))
                ctypes.memmove(ctypes.addressof(state), saved, len(saved))  # its coin, and any standing orders
        return [bytes(record) for record in (view, *linked(view))], answers

    def decide(self, view):
        state, engine = self.worker.state, self.worker.engine
        self.choices += 1
        saved, before, coin = bytes(state), self.look(view), view._coin.state
        engine.game_key += self.choices
        open_streams(engine)
        view._coin.state = coin
        call(self.match.redeal, (state, view.seat))
        if self.look(view) != before or any(overlaps(record, engine) for record in linked(view)):
            self.leaks.append((engine.game_number, view.decision))
        ctypes.memmove(ctypes.addressof(state), saved, len(saved))
        return view.random_option()
