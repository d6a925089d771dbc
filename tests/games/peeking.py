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
        whole, field = memoryview(self.worker.state).cast("B"), getattr(rules.kernel.state, "rules", None)
        start, stop = (field.offset, field.offset + field.size) if field else (0, 0)
        self.rules, self.parts = whole[start:stop], (whole[:start], whole[stop:])
        self.others = [Match(Plan(rules, [bot], players)) for bot in bots]

    def play(self, games):
        """The rules are too large to copy at each choice, so they are compared once, and never put back."""
        rules = bytes(self.rules)
        for game in range(games):
            self.worker.trace(game)
        self.leaks += ["the rules have changed"] * (bytes(self.rules) != rules)
        return self

    def save(self):
        return [bytes(part) for part in self.parts]

    def restore(self, saved):
        for part, content in zip(self.parts, saved, strict=True):
            part[:] = content

    def look(self, view):
        saved, answers = self.save(), []
        for match in self.others:
            player = match.line_up.players[0]
            if (handler := player.own_handlers[view.decision]) > max(Handler):
                answers.append(call(handler, (view, player.params, Memory())))
                self.restore(saved)  # its coin, and any standing orders
        return [bytes(record) for record in (view, *linked(view)) if not self.is_rules(record)], answers

    def is_rules(self, record):
        return len(self.rules) and ctypes.addressof(record) == ctypes.addressof(self.worker.state.rules)

    def decide(self, view):
        state, engine = self.worker.state, self.worker.engine
        self.choices += 1
        saved, before, coin = self.save(), self.look(view), view._coin.state
        engine.game_key += self.choices
        open_streams(engine)
        view._coin.state = coin
        call(self.match.redeal, (state, view.seat))
        if self.look(view) != before or any(overlaps(record, engine) for record in linked(view)):
            self.leaks.append((engine.game_number, view.decision))
        self.restore(saved)
        return view.random_option()
