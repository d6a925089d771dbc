"""Sets a scene of Quest for the Antidote in the game's words."""

from collections.abc import Iterable
from typing import Any, Self

from simulate.engine.primitives import members
from simulate.games.antidote import INGREDIENTS, NO_CARD, NOWHERE, STOP, Kind, Moment
from simulate.games.antidote.kernel import dealing, decks, hands, inventory, losing_breaths, places
from simulate.games.antidote.kernel.state import Game
from simulate.planning.plans import Paths, make_rules
from simulate.testing.mistakes import member, place_of
from simulate.testing.rows import Rows, free_id, ids_in, with_rows
from simulate.testing.scripted import Changes, Reply
from simulate.testing.stage import Stage
from simulate.testing.turns import Play, TurnTable

__tracebackhide__ = True

TABLES = ("monsters", "meddling", "loot", "drops", "board")
WINDOWS = [moment for moment in Moment if moment < Moment.PLAY]


def bits(ingredients: Iterable[int]) -> int:
    return sum(1 << ingredient for ingredient in ingredients)


class Scene(TurnTable):
    """Spaces and cards go by their ids. Ingredient k is at ring space 10k, and deck k between 10k+5 and 10k+6.

    Unless `dealt`, nobody holds Meddling, the corners are bare, all need ingredients 0 to 3, and every monster is a
    level 2 bog toad, or a "plain" one if the rules have no such toad. A pawn walks only where `walks` says.
    """

    game: Game
    advice = "Check that the seat holds(...) it, and name a moment at which it can act."

    def __init__(
        self,
        stage: Stage,
        players: int = 2,
        variant: str | None = None,
        set: Changes = None,
        rules: Paths = None,
        seed: int = 0,
        dealt: bool = False,
        **tables: Rows,
    ) -> None:
        taken = ids_in("antidote", rules)
        has_toad = not rules or "bog_toad" in (taken or ())
        self._usual = "bog_toad" if has_toad else free_id("plain", taken)
        filler = {"monsters": [] if has_toad else [{"id": self._usual, "level": 2, "copies": 0}]}
        sources = with_rows(stage, rules, TABLES, tables, filler)
        super().__init__(stage, make_rules("antidote", variant, sources, set), players, seed)
        self.spaces: list[str] = [row.id for row in self.rules.cards["board"]]
        self.ids = ["", *(row.id for _, row in self.rules.numbered)]
        self.quiet = {"step": STOP, "play_card": lambda view: self._card_for(view.table.moment, view)}
        dealing.setup(self.game)
        self.table, self.pawns, self.tallies = self.game.table, list(self.game.table.pawns), self.game.tallies
        if not dealt:
            self._wipe()

    def _wipe(self) -> None:
        for pawn in self.pawns:
            self.game.hands[pawn.index].meddling.clear()
            hands.recompute_stats(self.game, pawn)
            if self.rules.settings["variant"] not in ("cooperative", "around_the_world"):
                self.needs(pawn.index, 0, 1, 2, 3)
        if self.rules.settings["variant"] == "winner_take_all":
            self.table.unique = bits((0, 1, 2, 3))
        for corner in range(4):
            self.game.corners[corner] = self.table.corners[corner] = NO_CARD
        for number in range(10):
            self.deck(number, *[self._usual] * 5)
        self.events.clear()

    # Arranging

    def at(self, seat: int, space: str, breaths: int | None = None) -> Self:
        places.set_down(self.game, self.pawns[self._seat(seat)], self._space(space))
        return self if breaths is None else self.breathes(seat, breaths)

    def breathes(self, seat: int, breaths: int) -> Self:
        for pawn in self.pawns if self.rules.contest.is_cooperative else [self.pawns[self._seat(seat)]]:
            pawn.breaths = breaths
        return self

    def needs(self, seat: int, *ingredients: int) -> Self:
        recipe, is_hidden = bits(ingredients), self.rules.settings["variant"] == "flip_flop"
        self.game.recipes[self._seat(seat)], self.game.hands[seat].recipe = (
            recipe,
            0 if self.game.rules.is_blind else recipe,
        )
        self.pawns[seat].recipe, self.pawns[seat].recipe_size = 0 if is_hidden else recipe, len(ingredients)
        return self

    def carries(self, seat: int, *ingredients: int) -> Self:
        for ingredient in ingredients:
            inventory.add_ingredient_to_hand(self.game, self.pawns[self._seat(seat)], ingredient)
        self.game.has_claim = False
        return self

    def holds(self, seat: int, *cards: str) -> Self:
        """Meddling, Loot or Drops. An `on_gain` effect acts at once."""
        for card in map(self._card, cards):
            if self.game.rules.cards[card].kind == Kind.MEDDLING:
                hands.add_meddling(self.game, self.pawns[self._seat(seat)], card)
            else:
                inventory.gain_item(self.game, self.pawns[self._seat(seat)], card, self.game.rules.cards[card].uses)
        return self

    def deck(self, number: int, *monsters: str) -> Self:
        """Replace a deck, top first."""
        deck = self.game.decks[number]
        self.table.monsters_left += len(monsters) - len(deck)
        deck.clear()
        for monster in reversed(monsters):
            slot = deck.add()
            slot.card, slot.seen_by, slot.may_be_boss = self._card(monster), 0, True
        decks.show_top(self.game, number)
        return self

    def no_monsters(self) -> Self:
        for number in range(10):
            self.deck(number)
        return self

    def corner(self, number: int, card: str) -> Self:
        """Face up. Corner 0 is at a4."""
        self.game.corners[number] = self.table.corners[number] = self._card(card)
        return self

    def expired(self, seat: int) -> Self:
        self.pawns[self._seat(seat)].breaths = 0
        losing_breaths.leave_a_body(self.game, self.pawns[self._seat(seat)])
        return self

    def walks(self, seat: int, *spaces: Reply) -> Self:
        """A step with only one way to go, such as a retreat, is not asked: leave it out."""
        return self.answers(seat, "step", *spaces)

    def plays(self, seat: int, card: str, moment: str = "turn_start") -> Self:
        """A card that it holds, in the next turn's first window of this moment in which the card is on offer."""
        return self._queue(seat, card, moment, True)

    def tries(self, seat: int, card: str, moment: str = "turn_start") -> Self:
        """As `plays`, but in any later turn, or never."""
        return self._queue(seat, card, moment, False)

    # Looking

    def space(self, seat: int) -> str:
        return self.spaces[self.pawns[self._seat(seat)].space]

    def held(self, seat: int) -> list[int]:
        return list(members(self.pawns[self._seat(seat)].held))

    def recipe(self, seat: int) -> list[int]:
        return list(members(self.game.recipes[seat]))

    def hand(self, seat: int) -> list[str]:
        """Meddling, and then Loot and Drops."""
        cards = [*self.game.hands[seat].meddling, *(item.card for item in self.pawns[self._seat(seat)].items)]
        return [self.ids[card] for card in cards]

    def monsters(self, number: int) -> list[str]:
        """A deck, top first."""
        return [self.ids[slot.card] for slot in self.game.decks[number]][::-1]

    def levels(self, number: int) -> list[int]:
        """A deck, top first."""
        return [self.game.rules.cards[slot.card].level for slot in self.game.decks[number]][::-1]

    def face_up(self, number: int) -> str | None:
        """The monster that all can see on a deck, or None."""
        return self.ids[self.table.decks[number].top] or None

    @property
    def debris(self) -> str | None:
        return None if self.table.debris == NOWHERE else self.spaces[self.table.debris]

    @property
    def alive(self) -> list[bool]:
        return [pawn.alive for pawn in self.pawns]

    @property
    def breaths(self) -> list[int]:
        return [pawn.breaths for pawn in self.pawns]

    @property
    def winner(self) -> int | None:
        return self.game.summary.winner if self.game.summary.winner >= 0 else None

    def _queue(self, seat: int, card: str, moment: str, is_certain: bool) -> Self:
        self.waiting[self._seat(seat), member("moment", moment, WINDOWS)].append(Play(self._card(card), is_certain))
        return self

    def _space(self, space: str) -> int:
        return place_of("space", space, self.spaces)

    def _option_for(self, word: str, decision: str, view: Any) -> int:
        if decision == "step":
            if self._space(word) not in list(view.here.exits):
                raise self._not_on_offer(word, decision, view)
            return list(view.here.exits).index(self._space(word)) + 1
        if decision in ("pick_space", "place_debris"):
            return self._space(word)
        return self._card(word) + INGREDIENTS * (decision == "pick_prize")

    def _word_for(self, option: int, decision: str, view: Any) -> str:
        if decision == "step":
            return f"{STOP} to stop" if option == STOP else self.spaces[int(view.here.exits[option - 1])]
        if decision in ("pick_space", "place_debris"):
            return self.spaces[option]
        if decision == "pick_prize":
            return self.ids[option - INGREDIENTS] if option >= INGREDIENTS else str(option)
        return super()._word_for(option, decision, view)
