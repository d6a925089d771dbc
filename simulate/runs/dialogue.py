"""People at the keyboard: one game, followed from its start, in which they are asked for their seats' choices."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from simulate.engine.rows import Event
from simulate.engine.run.match import Plan
from simulate.engine.run.starting import Choice, set_orders
from simulate.engine.run.worker import Played, Worker
from simulate.errors import InputError, unknown
from simulate.planning.positions import briefly
from simulate.planning.recordings import Asked, Recorder
from simulate.runs.partings import Advice

KEYS = {
    "undo": "take your last answer back",
    "hint": "what the self-taught bot would do",
    "table": "show all that you can see",
    "card": "with a name: what that card does",
    "pass": "decline this, and every further offer of a card in this turn",
    "save": "the game is saved after every answer; this says where",
    "quit": "stop, and go on later",
}
MOST_TEXTS = 12
CLEAR_SCROLLBACK = "\033[3J"


class Restart(Exception):
    """With only so many of the choices. Luck is the same, so the game comes back to that point."""

    def __init__(self, kept: int, wants_advisor: bool = False) -> None:
        self.kept, self.wants_advisor = kept, wants_advisor


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


class Person:
    """What one seat has been told."""

    def __init__(self) -> None:
        self.heard, self.held_back = 0, list[Event]()
        self.lines, self.round = list[str](), -1  # of the table, when it was last shown
        self.passes_in = -1  # a turn
        self.thoughts = 0  # how many choices its advisor has thought about


class Dialogue(Recorder):
    def __init__(
        self, plan: Plan, earlier: Sequence[Choice], advisor: str | None, save: Callable[[Sequence[Choice]], str]
    ) -> None:
        """Bots are asked again for the `earlier` choices, so that they remember them. `save` says how to go on."""
        super().__init__(plan, 0)
        self.earlier, self.advisor, self.save, self.screen = earlier, advisor, save, self.new_screen()
        self.people = {seat: Person() for seat, entry in enumerate(plan.contestants) if entry.is_person}
        self.advice: list[Advice] = []
        self.at_keyboard: int | None = None
        self.owes_a_hint, self.passed = False, set[int]()  # the choices that `pass` answered unasked
        self.played: Played | None = None

    def before_game(self, worker: Worker) -> None:
        """An advisor's standing orders go into a spare record, so that its person is still asked."""
        name = self.plan.rules.kernel.orders
        self.spare_orders = {seat: type(getattr(worker.views[seat], name))() for seat in self.people if name}
        for seat, orders in self.spare_orders.items():
            setattr(worker.views[seat], name, orders)

    def decide(self, worker: Worker, seat: int, answer: int) -> int:
        view, place, kernel = worker.views[seat], len(self.choices), self.plan.rules.kernel
        if seat in self.people:
            self.advice.append(self.advice_on(worker, seat, answer))
        if place < len(self.earlier):
            choice = self.earlier[place]
            if choice[:2] != (seat, view.decision) or choice.answer not in view.options:
                raise InputError(f"in turn {worker.engine.turn}, the saved choices no longer fit the game")
            if choice.orders:
                set_orders(getattr(view, kernel.orders), choice.orders)
            if seat in self.people:
                self.news(view)
            answer = choice.answer
        elif seat in self.people:
            answer = self.ask(view, self.advice[-1])
        if (notes := worker.memories[seat].notes).decision == view.decision:
            notes.answer = answer  # a self-taught bot remembers what was done, and not what it proposed
        return answer

    def after_game(self, worker: Worker, played: Played) -> None:
        super().after_game(worker, played)
        self.played = played
        if self.at_keyboard is not None or not self.earlier:
            view = worker.views[min(self.people) if self.at_keyboard is None else self.at_keyboard]
            say(self.news(view, is_over=True))
            self.show_table(view, worker.engine.turn, is_whole=True)

    def advice_on(self, worker: Worker, seat: int, answer: int) -> Advice:
        view, notes, person = worker.views[seat], worker.memories[seat].notes, self.people[seat]
        asked = Asked(worker.engine.turn, seat, self.screen.question(view), self.screen.options(view))
        chances: dict[int, float] = {}
        if worker.workspace and notes.choices > person.thoughts and notes.decision == view.decision:
            chances = dict(zip(asked.options, worker.workspace.space.activations.chances, strict=False))
        person.thoughts = notes.choices
        return Advice(len(self.choices), asked, chances, max(chances, key=chances.__getitem__, default=answer))

    def news(self, view: Any, is_over: bool = False) -> list[str]:
        person, screen = self.people[view.seat], self.screen
        events, person.heard = [*person.held_back, *self.events[person.heard :]], len(self.events)
        waits = [not is_over and screen.is_held_back(event, view) for event in events]
        person.held_back = [event for event, is_held in zip(events, waits, strict=True) if is_held]
        seen = (screen.as_seen(event, view) for event, is_held in zip(events, waits, strict=True) if not is_held)
        return list(self.plan.rules.narrate([event for event in seen if event], self.names))

    def show_table(self, view: Any, turn: int, is_whole: bool = False) -> None:
        """Once a round it is shown whole, and in between only what has changed."""
        person, screen = self.people[view.seat], self.screen
        lines = [*screen.table(view), *screen.rivals(view), *screen.own(view)]
        now = (turn - 1) // self.plan.rules.turns_per_round(self.plan.players)
        if new := [line for line in lines if is_whole or now != person.round or line not in person.lines]:
            say(["", *(f"| {part}" for line in new for part in line.splitlines())])
        person.lines, person.round = lines, now

    def ask(self, view: Any, advice: Advice) -> int:
        asked, person = advice.asked, self.people[view.seat]
        answers, can_wait = list(asked.options), self.screen.decisions[view.decision].can_wait
        self.passed.discard(advice.choice)
        if can_wait and person.passes_in == asked.turn:
            self.passed.add(advice.choice)
            return answers[0]
        how_to_go_on = self.save(self.choices)
        self.hand_over_keyboard(view.seat)
        say(self.news(view))
        self.show_table(view, asked.turn)
        question = [f"\n{self.screen.seats[view.seat]}: {asked.question}"]
        question += [f"{number:3}. {text}" for number, text in enumerate(asked.options.values(), 1)]
        say(question)
        if self.owes_a_hint:
            self.hint(advice)
        numbered = {str(number): answer for number, answer in enumerate(answers, 1)}
        while True:
            word, _, rest = input("> ").strip().lower().partition(" ")
            if word in numbered and not rest:
                say([] if sys.stdin.isatty() else [briefly(asked, numbered[word])])
                return numbered[word]
            match next((key for key in KEYS if word in (key, key[0])), None):
                case "undo":
                    self.undo()
                case "hint":
                    self.hint(advice)
                case "table":
                    self.show_table(view, asked.turn, True)
                    say(question)
                case "card":
                    say(self.texts(rest.strip()))
                case "pass" if can_wait:
                    person.passes_in = asked.turn
                    return answers[0]
                case "save":
                    say([how_to_go_on])
                case "quit":
                    raise EOFError
                case _:
                    say([f"Type a number from 1 to {len(answers)}, or one of these, or its first letter:"])
                    say(f"  {key:6} {about}" for key, about in KEYS.items() if can_wait or key != "pass")

    def hand_over_keyboard(self, seat: int) -> None:
        if len(self.people) > 1 and seat != self.at_keyboard and sys.stdin.isatty():
            click.clear()
            click.echo(CLEAR_SCROLLBACK, nl=False)
            input(f"Pass the keyboard to seat {seat}, and then press Enter. ")
            self.people[seat].round = -2
        self.at_keyboard = seat

    def undo(self) -> None:
        if typed := [each.choice for each in self.advice[:-1] if each.choice not in self.passed]:
            say(["Taken back."])
            raise Restart(typed[-1])
        say(["There is nothing to take back."])

    def hint(self, advice: Advice) -> None:
        if self.advisor is None:
            raise Restart(advice.choice, wants_advisor=True)
        self.owes_a_hint, number = False, list(advice.asked.options).index(advice.answer) + 1
        odds = f" It is {advice.chances[advice.answer]:.0%} sure." if advice.chances else ""
        say([f"The bot {self.advisor} would take {number}: {briefly(advice.asked, advice.answer)}.{odds}"])

    def texts(self, name: str) -> list[str]:
        texts = self.screen.texts()
        found = [text for title, text in texts.items() if name and name in title.lower()]
        return found[:MOST_TEXTS] or [unknown("card", name, texts) if name else "Give a name too, as in: card dragon"]
