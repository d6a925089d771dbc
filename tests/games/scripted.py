"""A table whose dice and answers a test dictates. It plays through the real kernel, uncompiled."""

import csv
import sys
import tempfile
from collections import defaultdict, deque
from pathlib import Path

from simulate.engine.bots.strategy import Strategy
from simulate.engine.run.loop import seat_players
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.engine.state import Handler
from simulate.planning.plans import make_plan, make_rules


def write_table(path, rows):
    """Rows are dicts; the header is all their keys."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def scene_maker(scene, monkeypatch, folder):
    return lambda **options: scene(monkeypatch, Path(tempfile.mkdtemp(dir=folder)), **options)


class ScriptedTable:
    """Each seat answers as `answers` says, or else as `quiet` does, or else by the decision's default."""

    quiet = {}  # noqa: RUF012  # by decision: an option, or a function of the view

    def __init__(self, monkeypatch, game, players, variant=None, set=None, rules=None, seed=0):
        self.replies, self.faces = defaultdict(deque), deque()
        self.asked = []  # (seat, decision, options), for every real choice
        self.dice = []  # the number of sides of each die rolled
        self.rules = make_rules(game, variant, rules, set)
        bot = Strategy(self.rules.kernel, "scripted", "", {}, compiled=False)
        bot.decides_the_rest(lambda view: self._decide(view))
        self.worker = Worker(Match(make_plan(self.rules, [self.enter(bot)], players, seed, True), traced=True), 1)
        self.game = self.worker.state
        for name, module in list(sys.modules.items()):
            if name.startswith(f"simulate.games.{game}.") and hasattr(module, "roll_die"):
                monkeypatch.setattr(module, "roll_die", self._roll)
        seat_players(self.game.engine, 0)

    def enter(self, bot):
        return bot

    def answers(self, seat, decision, *replies):
        """Queue replies to a decision: options, words that `option_for` knows, or functions of the view."""
        self.replies[seat, decision].extend(replies)
        return self

    def rolls(self, *faces):
        """Queue what the dice show, whoever rolls them. A roll beyond these fails the test."""
        self.faces.extend(faces)
        return self

    def turn(self, *faces, seat=None):
        """One turn with these dice, all of which must be used: the next player's, or else this seat's."""
        self.game.table.mover = self.game.table.mover if seat is None else seat
        self.rules.kernel.play_turn(self.rolls(*faces).game)
        assert not self.faces, "some dice were not rolled"
        return self

    def finish(self):
        """The standings as they are; afterwards see `tallies` and `game.summary`."""
        self.rules.kernel.standings(self.game)
        return self

    def offered(self, seat, decision):
        """The options of each time that the seat was asked this."""
        return [options for asked, name, options in self.asked if (asked, name) == (seat, decision)]

    def option_for(self, word, decision, view):
        raise NotImplementedError

    def _roll(self, stream, faces):
        assert self.faces, f"the scene has no face for this d{faces}"
        assert 1 <= self.faces[0] <= faces
        self.dice.append(faces)
        return self.faces.popleft()

    def _decide(self, view):
        decision = next(decision for decision in self.rules.kernel.decisions if decision.ask == view.decision)
        self.asked.append((view.seat, decision.name, list(view.options)))
        queued = self.replies[view.seat, decision.name]
        reply = queued.popleft() if queued else self.quiet.get(decision.name, decision.default)
        if isinstance(reply, Handler):
            return view.options[-1 if reply == Handler.HIGHEST else 0]
        reply = reply(view) if callable(reply) else reply
        return self.option_for(reply, decision.name, view) if isinstance(reply, str) else reply
