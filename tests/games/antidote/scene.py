"""Sets a scene of Quest for the Antidote in the game's words."""

from collections import defaultdict, deque

from simulate.engine.primitives import members
from simulate.engine.run.loop import seat_players
from simulate.games.antidote import INGREDIENTS, NO_CARD, NOWHERE, STOP, Kind, Moment
from simulate.games.antidote.kernel import dealing, decks, hands, inventory, losing_breaths, places
from tests.games.scripted import ScriptedTable, write_table


def bits(ingredients):
    return sum(1 << ingredient for ingredient in ingredients)


def loot(name, effects, uses=0):
    """For `cards`: one more Loot card."""
    return {"loot": [{"id": name, "name": name, "copies": 1, "uses": uses, "effects": effects}]}


class Scene(ScriptedTable):
    """Spaces and cards go by their ids. Ingredient k is at ring space 10k, and deck k between 10k+5 and 10k+6.

    Unless `dealt`, nobody holds Meddling, the corners are bare, all need ingredients 0 to 3, and every monster is a
    level 2 bog toad. A pawn walks only where `walks` says. `cards` adds rows to the tables, as {"loot": [row, ...]}.
    """

    def __init__(self, monkeypatch, folder, players=2, cards=None, dealt=False, rules=None, **options):
        for table, rows in (cards or {}).items():
            write_table(folder / f"{table}_additions.csv", rows)
        super().__init__(
            monkeypatch, "antidote", players, rules=[*[rules] * bool(rules), *[folder] * bool(cards)], **options
        )
        self.spaces = [row.id for row in self.rules.cards["board"]]
        self.cards = ["", *(row.id for _, row in self.rules.numbered)]
        self.plays_in = defaultdict(deque)
        self.quiet = {"step": STOP, "play_card": self._card_for_this_window}
        dealing.setup(self.game)
        self.table, self.pawns, self.tallies = self.game.table, list(self.game.table.pawns), self.game.tallies
        if not dealt:
            self._wipe()

    def _wipe(self):
        for pawn in self.pawns:
            self.game.hands[pawn.index].meddling.clear()
            hands.recompute_stats(self.game, pawn)
            if self.rules.settings["variant"] not in ("cooperative", "around_the_world"):
                self.needs(pawn.index, 0, 1, 2, 3)
        if self.rules.settings["variant"] == "winner_take_all":
            self.table.unique = bits((0, 1, 2, 3))
        self.game.corners[:] = self.table.corners[:] = [NO_CARD] * 4
        for number in range(10):
            self.deck(number, *["bog_toad"] * 5)

    # Arranging

    def deals(self, count):
        """This table as the real setup leaves it, for each of that many games."""
        for number in range(count):
            seat_players(self.game.engine, number)
            dealing.setup(self.game)
            yield self

    def afresh(self):
        """As it was first set, which is much quicker than a new scene."""
        for queue in (self.replies, self.plays_in, self.faces, self.asked, self.dice):
            queue.clear()
        dealing.setup(self.game)
        self._wipe()
        return self

    def at(self, seat, space, breaths=None):
        places.set_down(self.game, self.pawns[seat], self.spaces.index(space))
        return self if breaths is None else self.breathes(seat, breaths)

    def breathes(self, seat, breaths):
        for pawn in self.pawns if self.rules.is_cooperative else [self.pawns[seat]]:
            pawn.breaths = breaths
        return self

    def needs(self, seat, *ingredients):
        recipe, is_hidden = bits(ingredients), self.rules.settings["variant"] == "flip_flop"
        self.game.recipes[seat], self.game.hands[seat].recipe = recipe, 0 if self.game.rules.is_blind else recipe
        self.pawns[seat].recipe, self.pawns[seat].recipe_size = 0 if is_hidden else recipe, len(ingredients)
        return self

    def carries(self, seat, *ingredients):
        for ingredient in ingredients:
            inventory.add_ingredient_to_hand(self.game, self.pawns[seat], ingredient)
        self.game.has_claim = False
        return self

    def holds(self, seat, *cards):
        """Meddling, Loot or Drops. An `on_gain` effect acts at once."""
        for card in map(self.cards.index, cards):
            if self.game.rules.cards[card].kind == Kind.MEDDLING:
                hands.add_meddling(self.game, self.pawns[seat], card)
            else:
                inventory.gain_item(self.game, self.pawns[seat], card, self.game.rules.cards[card].uses)
        return self

    def deck(self, number, *monsters):
        """Replace a deck, top first."""
        deck = self.game.decks[number]
        self.table.monsters_left += len(monsters) - len(deck)
        deck.clear()
        for monster in reversed(monsters):
            slot = deck.add()
            slot.card, slot.seen_by, slot.may_be_boss = self.cards.index(monster), 0, True
        decks.show_top(self.game, number)
        return self

    def no_monsters(self):
        for number in range(10):
            self.deck(number)
        return self

    def corner(self, number, card):
        """Face up. Corner 0 is at a4."""
        self.game.corners[number] = self.table.corners[number] = self.cards.index(card)
        return self

    def expired(self, seat):
        self.pawns[seat].breaths = 0
        losing_breaths.leave_a_body(self.game, self.pawns[seat])
        return self

    def walks(self, seat, *spaces):
        """A step with only one way to go, such as a retreat, is not asked: leave it out."""
        return self.answers(seat, "step", *spaces)

    def plays(self, seat, card, moment="turn_start"):
        """In the next window of this moment in which the card is on offer."""
        self.plays_in[seat, Moment[moment.upper()]].append(self.cards.index(card))
        return self

    # Looking

    def space(self, seat):
        return self.spaces[self.pawns[seat].space]

    def held(self, seat):
        return list(members(self.pawns[seat].held))

    def recipe(self, seat):
        return list(members(self.game.recipes[seat]))

    def hand(self, seat):
        """Meddling, and then Loot and Drops."""
        cards = [*self.game.hands[seat].meddling, *(item.card for item in self.pawns[seat].items)]
        return [self.cards[card] for card in cards]

    def monsters(self, number):
        """A deck, top first."""
        return [self.cards[slot.card] for slot in self.game.decks[number]][::-1]

    def levels(self, number):
        """A deck, top first."""
        return [self.game.rules.cards[slot.card].level for slot in self.game.decks[number]][::-1]

    def face_up(self, number):
        """The monster that all can see on a deck, or None."""
        return self.cards[self.table.decks[number].top] or None

    @property
    def debris(self):
        return None if self.table.debris == NOWHERE else self.spaces[self.table.debris]

    @property
    def alive(self):
        return [pawn.alive for pawn in self.pawns]

    @property
    def breaths(self):
        return [pawn.breaths for pawn in self.pawns]

    @property
    def winner(self):
        return self.game.summary.winner if self.game.summary.winner >= 0 else None

    def ways(self, view):
        """The answers to `step` on offer, as spaces and "stop"."""
        return {"stop" if option == STOP else self.spaces[view.here.exits[option - 1]] for option in view.options}

    def looks_around(self, seat):
        """Stop at the next `step`. The set that it returns is then filled with the ways on offer."""
        seen = set()
        self.walks(seat, lambda view: seen.update(self.ways(view)) or STOP)
        return seen

    def option_for(self, word, decision, view):
        if decision == "step":
            return list(view.here.exits).index(self.spaces.index(word)) + 1
        if decision in ("pick_space", "place_debris"):
            return self.spaces.index(word)
        return self.cards.index(word) + INGREDIENTS * (decision == "pick_prize")

    def _card_for_this_window(self, view):
        waiting = self.plays_in[view.seat, view.table.moment]
        return waiting.popleft() if waiting and waiting[0] in view.options else NO_CARD
