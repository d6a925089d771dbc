"""A user's game as a person at the table sees it. All of it follows from what the game declares."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from simulate.engine.meanings import CARDS, SEATS, Kind, kind_named_by
from simulate.engine.rows import CHOICE, Event
from simulate.engine.state import NOBODY
from simulate.engine.tables import words
from simulate.engine.tabletop import has
from simulate.errors import InputError
from simulate.framework.kernel.cards import Step
from simulate.framework.reporting.narration import UNSEEN, counted
from simulate.framework.reporting.screen import CardScreen, facts, joined
from simulate.kit.kernel.components import EventKind, Zone
from simulate.kit.kernel.fields import FACTIONS, NO_CARD, RESOURCES, TEAMS, Empty
from simulate.kit.record_words import RecordWords
from simulate.kit.story import tallied

SUBJECT = "the card `view.subject`"  # in the kit's own questions
ABOUT_A_CARD = tuple(step for step in Step if step != Step.ROLLS_OWN)


class OwnScreen(CardScreen):
    def __init__(self, rules: Any, labels: Sequence[str]) -> None:
        super().__init__(rules, labels)
        self.game, self.names = rules.game, cache(self.names_of)
        self.words = RecordWords(self.names, rules.board.data._columns if rules.board else 0)
        self.just_seen: dict[int, int] = {}  # by viewer: the card that was last moved or shown, if it saw that
        self.unseen_cards: dict[int, set[int]] = {}  # by viewer: those that last acted from where it does not see

    def names_of(self, kind: Kind) -> Mapping[int, str]:
        if kind == SEATS:
            return {seat: f"seat {seat}" for seat in range(len(self.seats))}
        if kind == CARDS or (kind == FACTIONS and self.rules.factions.items() <= self.rules.ids.items()):
            return {card: self.name(card) for card in self.rows}
        things = self.rules.things(0, len(self.seats)).get(kind, {})
        names = {number: thing.name for number, thing in things.items()} if isinstance(kind, str) else words(kind)
        return {number: name.replace("_", " ") for number, name in names.items()}

    @cached_property
    def has_secrets(self) -> bool:
        """Declared ones, or any that it keeps in a variable."""
        game, everybody = self.game, (1 << len(self.seats)) - 1
        is_hidden = any(zone.seen_by & everybody != everybody for zone in game.zone_list)
        is_hidden |= bool(game.team_rules and game.team_rules.is_hidden)
        if is_hidden or game.parts["hand"] is not Empty or game.parts["secret"] is not Empty:
            return True
        try:
            self.rules.check_lookahead()
        except InputError:
            return True
        return False

    def zones(self, view: Any) -> Iterator[tuple[str, Zone]]:
        for declared, zone in zip(self.game.zone_list, getattr(view, "_zones", ()), strict=True):
            if declared.owner < view.players and zone.cards:
                owner = "The" if declared.owner == NOBODY else f"Seat {declared.owner}'s"
                yield f"{owner} {declared.name.replace('_', ' ')}", zone

    def known(self, zone: Zone, seats: int) -> list[str]:
        """The cards that all these seats know, from the top. A pile that they only partly know is told by place."""
        cards = [card if zone.known_to[place] & seats == seats else NO_CARD for place, card in enumerate(zone.cards)]
        if zone.seen_by:
            return sorted(self.name(card) or str(card) for card in cards if card)
        return [
            f"{self.name(card) or card} (place {depth} from the top)"
            for depth, card in enumerate(cards[::-1], 1)
            if card
        ]

    def contents(self, zone: Zone, seats: int) -> str:
        known = self.known(zone, seats)
        if zone.seen_by & seats == seats:
            return tallied(known)
        return counted(len(zone.cards), "card") + (f"; known: {tallied(known)}" if known else "")

    def table(self, view: Any) -> Iterator[str]:
        yield from (f"{name.capitalize()}: {text}".replace(" \n", "\n") for name, text in self.words.fields(view.table))
        for seat, who in enumerate(self.seats):
            effects = self.lingering(view._effect_table, view._cards.parts, seat)
            if state := facts(
                self.game.faction_rules and self.names(FACTIONS).get(view.factions[seat]),
                *(f"{view.resources[seat][number]} {name}" for number, name in self.names(RESOURCES).items()),
                view.is_out(seat) and "out",
                view.is_protected(seat) and "protected",
                effects and f"under {joined(effects)}",
            ):
                yield f"{who}: {state}."
        yield from (f"{title}: {self.contents(zone, (1 << view.players) - 1)}." for title, zone in self.zones(view))

    def own(self, view: Any) -> Iterator[str]:
        who, everybody = self.seats[view.seat], (1 << view.players) - 1
        yield from (f"{who}, {name}: {text}" for name, text in self.words.fields(view.hand))
        if self.game.team_rules:
            teams = ((seat, view.team_of(seat)) for seat in range(view.players))
            known = (f"seat {seat}: {self.names(TEAMS).get(team, team)}" for seat, team in teams if team != NOBODY)
            yield f"{who} knows these teams. {joined(known).capitalize()}."
        for title, zone in self.zones(view):
            if self.known(zone, 1 << view.seat) != self.known(zone, everybody):
                yield f"{title}, as seat {view.seat} sees it: {self.contents(zone, 1 << view.seat)}."

    def as_seen(self, event: Event, view: Any) -> Event | None:
        """What `tell` says is for replays, and may give a secret away."""
        unseen = self.unseen_cards.setdefault(view.seat, set())
        match event.kind:
            case EventKind.LINE:
                return None if self.has_secrets else event
            case EventKind.MOVE | EventKind.SHOWN:
                is_seen = (
                    has(event.seat, view.seat) if event.kind == EventKind.MOVE else event.seat in (NOBODY, view.seat)
                )
                self.just_seen[view.seat] = event.first if is_seen else UNSEEN
                return event if is_seen else event._replace(first=UNSEEN)
            case EventKind.TURN:
                self.just_seen[view.seat] = UNSEEN
            case EventKind.FIRES:
                is_seen = has(event.third, view.seat) or self.just_seen.get(view.seat) == event.first
                (unseen.discard if is_seen or not self.has_secrets else unseen.add)(event.first)
                return None if event.first in unseen else event
            case EventKind.ANSWERED if event.seat != view.seat:
                return event._replace(kind=CHOICE, second=UNSEEN)
            case kind if kind == CHOICE:
                return None
        return None if event.kind in ABOUT_A_CARD and event.first in unseen else event

    def question(self, view: Any) -> str:
        decision = self.decisions[view.decision]
        if decision.name == "pick_effect" and self.game.has_effects:
            return super().question(view)
        if decision.subject_is == CARDS and view.subject:
            return f"{decision.question.replace(SUBJECT, 'this card')} {self.text(view.subject)}"
        if has(view._counts_down, view.decision):
            return f"{decision.question}{f' You pick {view.subject} more.' * (view.subject > 1)}"
        about = self.names(decision.subject_is).get(view.subject, view.subject)
        return str(decision.question) + f" ({about})" * bool(about)

    def option(self, view: Any, name: str, option: int) -> str:
        kind = kind_named_by(self.decisions[view.decision].answers)
        if name == "pick_effect" and self.game.has_effects:
            return super().option(view, name, option)
        if option == NO_CARD and (kind == CARDS or has(view._may_decline, view.decision)):
            return "none"
        if kind == CARDS:
            return self.text(option) if option in self.rows else str(option)
        return (
            self.seats[option] if kind == SEATS and self.seats[option:] else self.names(kind).get(option, str(option))
        )
