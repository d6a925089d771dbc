"""Sets a scene in the game's words, and plays it through the real kernel, uncompiled."""

from collections import Counter, defaultdict, deque

from simulate.engine.run.loop import seat_players
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.engine.state import Handler
from simulate.games import quacks
from simulate.games.quacks import Chip, Patient, Spend
from simulate.games.quacks.effects.reward_text import parse_chip, parse_reward
from simulate.games.quacks.kernel import bag, brewing, evaluation, gains, ranks, rounds
from simulate.games.quacks.kernel.chips import chip_name
from simulate.games.quacks.kernel.dealing import setup
from simulate.games.quacks.kernel.decisions import DECISIONS
from simulate.planning.plans import make_plan, make_rules

# A scene's players do nothing that the test did not ask for.
QUIET = {"buy": Chip.NONE, "spend_rubies": Spend.NOTHING}


def names(chips):
    return [chip_name(chip) for chip in chips]


class Scene:
    """Chips are written "white 2", "purple" or "green 4".

    Each seat draws the chips given to `draws` and then stops; a seat given none draws one white 1. The die shows a
    blank unless `rolls` says otherwise. Other decisions take their defaults unless `answers` says otherwise.
    """

    def __init__(
        self, monkeypatch, players=2, card=None, round=1, variant=None, set=None, rules=None, seed=0, patients=()
    ):
        """`patients` names each seat's, the last for all further seats; it switches the essence phase on."""
        self.scripts, self.replies, self.faces = defaultdict(deque), defaultdict(deque), deque()
        self.asked = []  # (seat, decision, options), for every real choice
        if patients:
            set = {"parts.essence": True, "fixed_patients": list(patients), "patients_on_offer": 8, **(set or {})}
            for seat in range(players):
                self.answers(seat, "pick_patient", Patient[patients[min(seat, len(patients) - 1)].upper()])
        self.rules = make_rules("quacks", variant, rules, set)
        bot = quacks.strategy("scripted", compiled=False)
        bot.decides_the_rest(lambda view: self._decide(view))
        self.worker = Worker(Match(make_plan(self.rules, [bot], players, seed, True), traced=True), 1)
        self.game = self.worker.state
        monkeypatch.setattr(bag, "blind_pick", self._pick)
        monkeypatch.setattr(gains, "die_face", lambda game, seat: self.faces.popleft() if self.faces else self.blank)
        self.blank = len(self.game.rules.die)
        self.game.rules.die.append(parse_reward("nothing"))
        self.card = card
        seat_players(self.game.engine, 0)
        setup(self.game)
        self.table, self.seats = self.game.table, list(self.game.seats)
        self.table.round = round - 1

    # Arranging

    def draws(self, seat, *chips):
        """Queue what comes out of the bag, drawn or looked at. Chips that the seat lacks are added to its bag."""
        self.scripts[seat].extend(map(parse_chip, chips))
        for chip, count in Counter(self.scripts[seat]).items():
            self.owns(seat, *[chip_name(chip)] * (count - self.seats[seat].bag.count(chip)))
        return self

    def owns(self, seat, *chips):
        """Add chips to a bag, leaving the supply alone."""
        for chip in map(parse_chip, chips):
            self.seats[seat].bag.append(chip)
            self.seats[seat].owned[chip] += 1
        return self

    def answers(self, seat, decision, *replies):
        """Queue replies to a decision: options, chip names, or functions of the view."""
        self.replies[seat, decision].extend(replies)
        return self

    def rolls(self, *faces):
        self.faces.extend(self.rules.settings["die"].index(face) for face in faces)
        return self

    # Playing

    def brew(self):
        """The round up to the bonus die: card, rats, pots and any essence phase."""
        self.game.deck.clear()
        if self.card:
            self.game.deck.append(self.rules.numbers[self.card])
        self.card = None
        rounds.start_round(self.game)
        brewing.brew(self.game)
        return self

    def evaluate(self):
        evaluation.evaluate(self.game)
        return self

    def close(self):
        rounds.close_round(self.game)
        return self

    def play(self):
        """A whole round. Pots are empty afterwards, but keep their position and white total."""
        return self.brew().evaluate().close()

    def finish(self):
        """The standings as they are; afterwards see `seat.tally` and `game.summary`."""
        ranks.standings(self.game)
        return self

    # Looking

    def pot(self, seat):
        """[(chip, space), ...]"""
        pot = self.seats[seat].pot
        return list(zip(names(pot.chips), pot.spaces, strict=False))

    def bag(self, seat):
        return Counter(names(self.seats[seat].bag))

    def offered(self, seat, decision):
        """The options of each time that the seat was asked this."""
        return [options for asked, name, options in self.asked if (asked, name) == (seat, decision)]

    def _pick(self, game, seat, among):
        chips, script = list(seat.bag)[:among], self.scripts[seat.index]
        if script:
            return chips.index(script.popleft())
        return chips.index(Chip.WHITE_1) if Chip.WHITE_1 in chips else 0

    def _decide(self, view):
        decision = next(decision for decision in DECISIONS if decision.ask == view.decision)
        self.asked.append((view.seat, decision.name, list(view.options)))
        if self.replies[view.seat, decision.name]:
            reply = self.replies[view.seat, decision.name].popleft()
            return reply(view) if callable(reply) else parse_chip(reply) if isinstance(reply, str) else reply
        if decision.name == "keep_drawing":
            return bool(self.scripts[view.seat])
        if decision.name in QUIET:
            return QUIET[decision.name]
        if isinstance(decision.default, Handler):
            return view.options[-1 if decision.default == Handler.HIGHEST else 0]
        return decision.default(view)
