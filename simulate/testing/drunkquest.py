"""Sets a scene of DrunkQuest in the game's words."""

from collections import deque
from types import ModuleType
from typing import Any, Self

from simulate.games.drunkquest import NO_CARD, Slot, Window
from simulate.games.drunkquest.kernel import dealing, hands, monsters, triggers
from simulate.games.drunkquest.kernel.state import Game
from simulate.games.drunkquest.kernel.vocabulary import Outcome
from simulate.planning.plans import Paths, make_rules
from simulate.testing.mistakes import SceneError, member, place_of
from simulate.testing.rows import Rows, free_id, ids_in, with_rows
from simulate.testing.scripted import Changes
from simulate.testing.stage import Stage
from simulate.testing.turns import Play, TurnTable

__tracebackhide__ = True

TABLES = ("treasures", "monsters", "heroes", "realms")


class Scene(TurnTable):
    """`treasures`, `monsters`, `heroes` and `realms` add rows to the tables. Cards go by their ids.

    Hands are empty, and nobody has a Hero or a Realm. Each Treasure drawn is a "blank" Action and each monster a
    "plain" one of 6 drinks and 2 Treasures, unless `draws` and `reveals` say otherwise.
    All pass and fight, and lay nothing.
    """

    game: Game
    advice = "Name a window in which it can act, or give an Action to slots(...) and an answer to replies_with(...)."

    def __init__(
        self,
        stage: Stage,
        players: int = 3,
        variant: str | None = None,
        set: Changes = None,
        rules: Paths = None,
        seed: int = 0,
        **tables: Rows,
    ) -> None:
        taken = ids_in("drunkquest", rules)
        blank, plain = free_id("blank", taken), free_id("plain", taken)
        fillers: dict[str, Rows] = {
            "treasures": [{"id": blank, "kind": "action"}],
            "monsters": [{"id": plain, "drinks": 6, "treasures": 2}],
        }
        sources, changes = with_rows(stage, rules, TABLES, fillers, tables), {"hand_size": 0, **(set or {})}
        super().__init__(stage, make_rules("drunkquest", variant, sources, changes), players, seed)
        self.ids = ["", "hero", *(row.id for _, row in self.rules.numbered)]
        self._tables = ["", "", *(table for table, _ in self.rules.numbered)]
        self.next_treasures, self.next_monsters = deque[int](), deque[int]()
        self.quiet = {"play_now": lambda view: self._card_for(view.table.window, view)}
        dealing.setup(self.game)
        self.table, self.players, self.tallies = self.game.table, list(self.game.table.players), self.game.tallies
        for player in self.players:
            player.hero = player.laid[Slot.REALM] = NO_CARD
        triggers.add_up_passives(self.game)
        self._draw_from(stage, hands, self.next_treasures, self._in(blank, "treasures"))
        self._draw_from(stage, monsters, self.next_monsters, self._in(plain, "monsters"))
        self.events.clear()

    # Arranging

    def holds(self, seat: int, *cards: str) -> Self:
        for card in cards:
            hands.put_in_hand(self.game, self.players[self._seat(seat)], self._in(card, "treasures"))
        return self

    def has_laid(self, seat: int, *cards: str) -> Self:
        """Permanents, or a Realm."""
        for card in cards:
            triggers.lay_permanent(self.game, self.players[self._seat(seat)], self._in(card, "treasures", "realms"))
        return self

    def hero(self, seat: int, card: str) -> Self:
        self.players[self._seat(seat)].hero = self._in(card, "heroes")
        return self

    def at_levels(self, *levels: int) -> Self:
        if len(levels) != len(self.players):
            raise SceneError(f"give at_levels one level for each of the {len(self.players)} seats.")
        for player, level in zip(self.players, levels, strict=True):
            player.level = level
        return self

    def draws(self, *cards: str) -> Self:
        self.next_treasures.extend(self._in(card, "treasures") for card in cards)
        return self

    def reveals(self, *cards: str) -> Self:
        self.next_monsters.extend(self._in(card, "monsters") for card in cards)
        return self

    def slots(self, seat: int, *cards: str) -> Self:
        """What it does in its next slots: a card that it is given now, "hero", or "pass"."""
        self.holds(seat, *(card for card in cards if card not in ("hero", "pass")))
        return self.answers(seat, "use_slot", *cards)

    def plays(self, seat: int, card: str, window: str = "after_reveal") -> Self:
        """An Instant or a Permanent, which it is given now, in the next turn's first such window."""
        return self._queue(seat, card, window, True)

    def tries(self, seat: int, card: str, window: str = "after_reveal") -> Self:
        """As `plays`, but in any later turn, or never."""
        return self._queue(seat, card, window, False)

    def replies_with(self, seat: int, card: str, to: str) -> Self:
        """A card that it is given now, the next time that another seat's card of that id can be answered."""
        self._card(to)

        def reply(view: Any) -> int | str:
            if (
                self.ids[view.subject] == to
                and view.table.chain[-1].seat != seat
                and self._in(card, "treasures") in view.options
            ):
                return card
            self.replies[seat, "reply"].appendleft(reply)
            return NO_CARD

        return self.holds(seat, card).answers(seat, "reply", reply)

    def moves(self, seat: int, to: int, window: str = "after_reveal") -> Self:
        return self.plays(seat, "move_monster", window).answers(seat, "move_monster", to)

    def aims(self, seat: int, card: str, at: int, window: str = "after_reveal") -> Self:
        """In place of `plays`, for a card with a chosen player."""
        return self.plays(seat, card, window).answers(seat, "pick_player", at)

    def offers(self, seat: int, share: int, fee: int) -> Self:
        return self.answers(seat, "offer_share", share).answers(seat, "name_fee", fee)

    def runs(self, seat: int) -> Self:
        return self.answers(seat, "fight", False)

    def refuses(self, *seats: int) -> Self:
        for seat in seats:
            self.answers(seat, "fight_boss", False)
        return self

    # Looking

    def hand(self, seat: int) -> list[str]:
        counts = self.game.hands[self._seat(seat)].counts
        return sorted(self.ids[card] for card in self.game.hands[seat].cards for _ in range(counts[card]))

    def laid(self, seat: int) -> list[str]:
        return [self.ids[card] for card in self.players[self._seat(seat)].laid if card]

    def seats_asked(self, decision: str) -> list[int]:
        """In order, each time that there was a real choice."""
        self._check(0, decision)
        return [seat for seat, name, _ in self.asked if name == decision]

    def cards_offered(self, seat: int, decision: str) -> list[list[str]]:
        return [[self.ids[card] for card in options if card] for options in self.offered(seat, decision)]

    def tally(self, column: str) -> list[int]:
        return [getattr(self.tallies[player.index], column) for player in self.players]

    @property
    def summary(self) -> Any:
        return self.game.summary

    @property
    def outcome(self) -> str | None:
        return Outcome(self.summary.outcome).name.lower() if self.game.is_over else None

    @property
    def discards(self) -> list[str]:
        return [self.ids[card] for card in self.table.discards]

    @property
    def drinks(self) -> list[int]:
        return [player.drinks for player in self.players]

    @property
    def levels(self) -> list[int]:
        return [player.level for player in self.players]

    @property
    def hand_sizes(self) -> list[int]:
        return [player.hand_size for player in self.players]

    def _in(self, card: str, *tables: str) -> int:
        """The number of a card that must be in one of these tables."""
        ids = [name if table in tables else "" for name, table in zip(self.ids, self._tables, strict=True)]
        if card in self.ids[2:] and card not in ids:
            found = self._tables[self.ids.index(card, 2)]
            raise SceneError(f'"{card}" is one of the {found}. Name one of the {" or ".join(tables)} here.')
        return place_of("card", card, ids)

    def _queue(self, seat: int, card: str, window: str, is_certain: bool) -> Self:
        play = Play(self._in(card, "treasures"), is_certain)
        self.waiting[self._seat(seat), member("window", window, list(Window))].append(play)
        return self.holds(seat, card)

    def _draw_from(self, stage: Stage, module: ModuleType, queued: deque[int], usual: int) -> None:
        stage.script(self.game, module, "draw_and_reshuffle", lambda *_: queued.popleft() if queued else usual)

    def _option_for(self, word: str, decision: str, view: Any) -> int:
        return NO_CARD if word == "pass" else super()._option_for(word, decision, view)

    def _word_for(self, option: int, decision: str, view: Any) -> str:
        return "pass" if option == NO_CARD else super()._word_for(option, decision, view)
