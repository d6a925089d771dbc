"""Sets a scene of DrunkQuest in the game's words."""

from collections import defaultdict, deque
from importlib import import_module
from inspect import signature
from types import SimpleNamespace

from simulate.games.drunkquest import NO_CARD, Slot, Window
from simulate.games.drunkquest.kernel import dealing, hands, monsters, triggers
from simulate.games.drunkquest.kernel.vocabulary import Outcome
from tests.games.scripted import ScriptedTable, write_table

PLAIN = {
    "treasures": [{"id": "blank", "kind": "action"}],
    "monsters": [{"id": "plain", "drinks": 6, "treasures": 2}],
    "heroes": [],
    "realms": [],
}


def with_params(function, params):
    return lambda view: function(*(view, params)[: len(signature(function).parameters)])


class Scene(ScriptedTable):
    """`treasures`, `monsters`, `heroes` and `realms` add rows to the stand-in tables. Cards go by their ids.

    Hands are empty, and nobody has a Hero or a Realm. Each Treasure drawn is a "blank" Action and each monster a
    "plain" one of 6 drinks and 2 Treasures, unless `draws` and `reveals` say otherwise.
    All pass and fight, and lay nothing.
    """

    def __init__(self, monkeypatch, folder, players=3, set=None, seed=0, **tables):
        for table, rows in PLAIN.items():
            if rows := [*rows, *tables.pop(table, [])]:
                write_table(folder / f"{table}_additions.csv", rows)
        assert not tables
        super().__init__(
            monkeypatch, "drunkquest", players, rules=folder, set={"hand_size": 0, **(set or {})}, seed=seed
        )
        self.ids = ["", "hero", *(row.id for _, row in self.rules.numbered)]
        self.next_treasures, self.next_monsters, self.cards_for = deque(), deque(), defaultdict(deque)
        self.quiet = {"play_now": self._card_for_this_window}
        dealing.setup(self.game)
        self.table, self.players, self.tallies = self.game.table, list(self.game.table.players), self.game.tallies
        for player in self.players:
            player.hero = player.laid[Slot.REALM] = NO_CARD
        triggers.add_up_passives(self.game)
        monkeypatch.setattr(hands, "draw_and_reshuffle", lambda *_: self._next(self.next_treasures, "blank"))
        monkeypatch.setattr(monsters, "draw_and_reshuffle", lambda *_: self._next(self.next_monsters, "plain"))

    # Arranging

    def holds(self, seat, *cards):
        for card in cards:
            hands.put_in_hand(self.game, self.players[seat], self.ids.index(card))
        return self

    def has_laid(self, seat, *cards):
        """Permanents, or a Realm."""
        for card in cards:
            triggers.lay_permanent(self.game, self.players[seat], self.ids.index(card))
        return self

    def hero(self, seat, card):
        self.players[seat].hero = self.ids.index(card)
        return self

    def at_levels(self, *levels):
        for player, level in zip(self.players, levels, strict=True):
            player.level = level
        return self

    def draws(self, *cards):
        self.next_treasures.extend(cards)
        return self

    def reveals(self, *cards):
        self.next_monsters.extend(cards)
        return self

    def slots(self, seat, *cards):
        """What it does in its next slots: a card that it is given now, "hero", or "pass"."""
        self.holds(seat, *(card for card in cards if card not in ("hero", "pass")))
        return self.answers(seat, "use_slot", *cards)

    def plays(self, seat, card, window="after_reveal"):
        """An Instant or a Permanent, which it is given now, in the next such window."""
        self.cards_for[seat, Window[window.upper()]].append(self.ids.index(card))
        return self.holds(seat, card)

    def replies_with(self, seat, card, to):
        """A card that it is given now, the next time that another seat's card of that id can be answered."""

        def reply(view):
            if (
                self.ids[view.subject] == to
                and view.table.chain[-1].seat != seat
                and self.ids.index(card) in view.options
            ):
                return card
            self.replies[seat, "reply"].appendleft(reply)
            return NO_CARD

        return self.holds(seat, card).answers(seat, "reply", reply)

    def moves(self, seat, to, window="after_reveal"):
        return self.plays(seat, "move_monster", window).answers(seat, "move_monster", to)

    def aims(self, seat, card, at, window="after_reveal"):
        return self.plays(seat, card, window).answers(seat, "pick_player", at)

    def offers(self, seat, share, fee):
        return self.answers(seat, "offer_share", share).answers(seat, "name_fee", fee)

    def runs(self, seat):
        return self.answers(seat, "fight", False)

    def refuses(self, *seats):
        for seat in seats:
            self.answers(seat, "fight_boss", False)
        return self

    def played_by(self, seat, name, **params):
        """A built-in bot takes all of the seat's decisions in this turn and the next few."""
        bot = import_module(f"strategies.drunkquest.{name}").bot
        settled = SimpleNamespace(**bot.settle_params(params))
        for decision in self.rules.kernel.decisions:
            owner = bot
            while owner and decision.name not in owner.functions:
                owner = owner.base
            reply = with_params(owner.functions[decision.name], settled) if owner else decision.default
            self.answers(seat, decision.name, *[reply] * 500)
        return self

    # Looking

    def hand(self, seat):
        counts = self.game.hands[seat].counts
        return sorted(self.ids[card] for card in self.game.hands[seat].cards for _ in range(counts[card]))

    def laid(self, seat):
        return [self.ids[card] for card in self.players[seat].laid if card]

    def seats_asked(self, decision):
        """In order, each time that there was a real choice."""
        return [seat for seat, name, _ in self.asked if name == decision]

    def cards_offered(self, seat, decision):
        return [[self.ids[card] for card in options if card] for options in self.offered(seat, decision)]

    def tally(self, column):
        return [getattr(self.tallies[player.index], column) for player in self.players]

    @property
    def summary(self):
        return self.game.summary

    @property
    def outcome(self):
        return Outcome(self.summary.outcome).name.lower() if self.game.is_over else None

    @property
    def discards(self):
        return [self.ids[card] for card in self.table.discards]

    @property
    def drinks(self):
        return [player.drinks for player in self.players]

    @property
    def levels(self):
        return [player.level for player in self.players]

    @property
    def hand_sizes(self):
        return [player.hand_size for player in self.players]

    def option_for(self, word, decision, view):
        return NO_CARD if word == "pass" else self.ids.index(word)

    def _next(self, queued, usual):
        return self.ids.index(queued.popleft() if queued else usual)

    def _card_for_this_window(self, view):
        waiting = self.cards_for[view.seat, view.table.window]
        return waiting.popleft() if waiting and waiting[0] in view.options else NO_CARD
