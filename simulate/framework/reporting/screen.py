"""A game as one seat sees it, in the game's own words: the table, a question with its options, and what happened.

A screen is handed that seat's view and never the game's record, so it has nothing hidden to show.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar

from simulate.engine.meanings import CARDS, SEATS
from simulate.engine.rows import Event
from simulate.framework.reporting.narration import Narrator, lasting
from simulate.framework.things import UNPLAYED
from simulate.rules.card_tables import Row
from simulate.rules.cell_kinds import cell_text
from simulate.rules.effect_clauses import Effects

CHOICE_OPENS, BRANCHES_PART = "picks one: ", "; or "  # in a card's sentences


def spoken(member: IntEnum) -> str:
    return member.name.lower().replace("_", " ")


def joined(parts: Iterable[object], nothing: str = "nothing") -> str:
    return ", ".join(str(part) for part in parts if part) or nothing


def facts(*parts: object) -> str:
    return "; ".join(str(part) for part in parts if part)


class Screen(ABC):
    """Each line makes sense alone, since a person is shown only those that have changed."""

    # By decision. `{0:card}` is its subject, and `{view.me.coins}` a field.
    questions: ClassVar[Mapping[str, str]] = {}
    # By decision: the words for the answers that mean the same whenever it is asked, such as 0 for no card.
    fixed_options: ClassVar[Mapping[str, Mapping[int, str]]] = {}

    def __init__(self, rules: Any, labels: Sequence[str]) -> None:
        self.rules, self.narrator = rules, Narrator({}, labels, self.namers())
        self.seats, self.decisions = self.narrator.seats, rules.kernel.decisions

    def namers(self) -> dict[str, Callable[[int], object]]:
        return {}

    @abstractmethod
    def table(self, view: Any) -> Iterator[str]:
        """What all see alike."""

    def rivals(self, view: Any) -> Iterator[str]:
        """What it sees of the other seats, if `table` leaves the seats out."""
        yield from ()

    @abstractmethod
    def own(self, view: Any) -> Iterator[str]:
        """The rest of what this seat sees."""

    def texts(self) -> dict[str, str]:
        """What each card does, by its name."""
        return {}

    def as_seen(self, event: Event, view: Any) -> Event | None:
        """With UNSEEN in place of what the seat does not see; or None."""
        return event

    def is_held_back(self, event: Event, view: Any) -> bool:
        """It happens at the same time as the seat's choice, which must not depend on it."""
        return False

    def question(self, view: Any) -> str:
        return self.narrator.format(self.questions[self.decisions[view.decision].name], view.subject, view=view)

    def options(self, view: Any) -> dict[int, str]:
        decision = self.decisions[view.decision]
        fixed = {0: "No", 1: "Yes"} if decision.answers is bool else {}
        fixed |= self.fixed_options.get(decision.name, {})
        texts = {option: fixed.get(option) or self.option(view, decision.name, option) for option in view.options}
        return {option: text if text[1:2].isdigit() else text[:1].upper() + text[1:] for option, text in texts.items()}

    def option(self, view: Any, name: str, option: int) -> str:
        decision = self.decisions[view.decision]
        if issubclass(decision.answers, IntEnum) and option in list(decision.answers):
            return spoken(decision.answers(option))
        return self.seats[option] if decision.options_are == SEATS else str(option)


class CardScreen(Screen):
    card_kinds: ClassVar[Sequence[str]] = (CARDS,)  # the kinds of thing that are numbered as cards are

    def namers(self) -> dict[str, Callable[[int], object]]:
        return {"card": self.name, "text": self.text}

    @cached_property
    def rows(self) -> dict[int, tuple[str, Row]]:
        by_name = {f"{table}.{row.id}": (table, row) for table, rows in self.rules.cards.items() for row in rows}
        things = self.rules.things(0, len(self.seats))[CARDS]
        return {number: by_name[thing.name] for number, thing in things.items() if thing.name in by_name}

    @cached_property
    def sentences(self) -> dict[str, dict[str, str]]:
        return dict(self.rules.card_sentences())

    def name(self, card: int) -> str:
        return str(self.rows[card][1]["name"]) if card in self.rows else ""

    def text(self, card: int) -> str:
        """Its name, its numbers, and what it does here, which may be less than is printed on it."""
        if card not in self.rows:
            return self.name(card) or "nothing"
        table, row = self.rows[card]
        cells = (
            column.replace("_", " ") + ("" if value is True else f" {cell_text(value).replace('_', ' ')}")
            for column, value in row.values.items()
            if value and column not in (*UNPLAYED, "copies") and not isinstance(value, Effects)
        )
        numbers, does = joined(cells, ""), self.sentences.get(table, {}).get(row.id) or row.values.get("text")
        return f"{row['name']}{f' ({numbers})' if numbers else ''}.{f' {does}' if does else ''}"

    def texts(self) -> dict[str, str]:
        return {self.name(card): self.text(card) for card in self.rows}

    def question(self, view: Any) -> str:
        shared = {"pick_effect": "Which option? {0:text}", "take_discard": "Which card do you take from the discards?"}
        template = shared.get(self.decisions[view.decision].name)
        return self.narrator.format(template, view.subject) if template else super().question(view)

    def option(self, view: Any, name: str, option: int) -> str:
        if name == "pick_effect":
            _, *choices = self.text(view.subject).split(CHOICE_OPENS)
            branches = choices[0].partition(". ")[0].split(BRANCHES_PART) if len(choices) == 1 else []
            return branches[option].removesuffix(".") if branches[option:] else f"option {option + 1} on the card"
        is_card = self.decisions[view.decision].options_are in self.card_kinds
        return self.text(option) if is_card else super().option(view, name, option)

    def lingering(self, table: Any, parts: Any, player: int) -> list[str]:
        """The effects that last on a player, and their counters."""
        effects = [f"{self.name(parts[e.part].card)}{lasting(e.turns)}" for e in table.lasting if e.on == player]
        return [*effects, *(f"{c.count} on {self.name(c.card)}" for c in table.counters if c.on == player and c.count)]
