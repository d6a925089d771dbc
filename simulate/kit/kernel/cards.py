"""The part of `g` that reads the sheets and sets off the cards' effects."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import inlined
from simulate.engine.records import Array, Stack
from simulate.engine.rows import note
from simulate.engine.tabletop import has
from simulate.framework.kernel.card_counters import change_counters, counters_on
from simulate.framework.kernel.cards import TURN_END
from simulate.kit.kernel.components import PASSIVE, TURN_START, EventKind, Resources
from simulate.kit.kernel.zones import ZoneState


class CardState(ZoneState):
    _resources: Resources

    @property
    def resources(self) -> Array[Array[int]]:
        """By seat and resource."""
        return self._resources.of

    @property
    def fired(self) -> Array[int]:
        return self._scratch.effects.fired

    @inlined
    def cards_of(self, sheet: int) -> Stack[int]:
        """Each kind once."""
        return self._cards.sheets[sheet]

    @inlined
    def copies(self, card: int) -> int:
        return self._cards.cards[card].copies

    def counters(self, seat: int, card: int) -> int:
        """Those that this seat has on that kind of card."""
        return counters_on(self._scratch.effects, self._scratch.effects.players[seat], card)

    def add_counters(self, seat: int, card: int, change: int) -> None:
        change_counters(self._scratch.effects, self._scratch.effects.players[seat], card, change)

    def has_effect(self, card: int, trigger: int) -> bool:
        return has(self._cards.cards[card].moments, trigger)

    def fire(self, seat: int, trigger: int, card: int) -> None:
        """The trigger has come for this seat and card."""
        self._trigger_comes(seat, trigger)
        self._fire(seat, trigger, card, 0)

    def fire_all(self, seat: int, trigger: int, zone: int) -> None:
        """For each card in the zone, from the bottom."""
        self._trigger_comes(seat, trigger)
        place = 0
        for card in self._zones[zone].cards:
            self._fire(seat, trigger, card, self._zones[zone].known_to[place])
            place += 1  # noqa: SIM113  # a stack's own loop follows changes to it, as a list's does

    @inlined
    def _trigger_comes(self, seat: int, trigger: int) -> None:
        if not (0 <= seat < self.players and 0 <= trigger < TURN_END and trigger != PASSIVE):
            raise ValueError("effects need a seat at the table, and then a trigger that game.trigger(...) returned")
        if trigger != TURN_START:  # the kit sees to that one, once a turn
            self._pass_moment(seat, trigger)

    @inlined
    def _pass_moment(self, seat: int, moment: int) -> None:
        if self._effect_table.lasting:
            effects = self._scratch.effects
            invoke(self._cards.entries.pass_moment, effects, effects.players[seat], moment)

    @inlined
    def _fire(self, seat: int, trigger: int, card: int, known_to: int) -> None:
        if self.has_effect(card, trigger):
            note(self.engine, EventKind.FIRES, seat, card, trigger, known_to)
            invoke(self._cards.entries.fire, self._scratch.effects, seat, card, trigger)

    def total(self, seat: int, modifier: int, zones: tuple[int, ...]) -> int:
        """For this seat: from the passive effects in every seat's zone, and from those that last on it."""
        data, total = self._cards, 0
        for entry in self._effect_table.lasting:
            total += entry.amount if entry.on == seat and has(data.parts[entry.part].modifiers, modifier) else 0
        for owner in range(self.players):
            for card in self._zones[zones[owner]].cards:
                if self.has_effect(card, PASSIVE):
                    total += invoke(data.entries.add_passives, self._scratch.effects, owner, card, seat, modifier)
        return total
