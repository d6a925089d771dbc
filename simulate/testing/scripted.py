"""A table whose dice and answers a test dictates. It plays through the real kernel, uncompiled."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import Any, Self

from simulate.engine.bots.strategy import Strategy
from simulate.engine.game import Decision
from simulate.engine.run.loop import open_game
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.engine.state import Handler
from simulate.framework.definition import ConfiguredRules
from simulate.planning.plans import make_plan
from simulate.testing.mistakes import SceneError, place_of
from simulate.testing.stage import Stage

__tracebackhide__ = True

Reply = int | str | Callable[[Any], int | str]
Changes = Mapping[str, Any] | None


class ScriptedTable:
    """Each seat answers as `answers` says, or else as `quiet` does, or else by the decision's default."""

    def __init__(self, stage: Stage, rules: ConfiguredRules, players: int, seed: int) -> None:
        self.replies: defaultdict[tuple[int, str], deque[Reply]] = defaultdict(deque)
        self.quiet: dict[str, Reply] = {}  # by decision
        self.faces: deque[int] = deque()
        self.asked: list[tuple[int, str, list[int]]] = []  # seat, decision and options, for every real choice
        self.dice: list[int] = []  # the number of sides of each die rolled
        self.ids: list[str] = []  # by card number
        self.rules: Any = rules
        bot = Strategy(rules.kernel, "scripted", "", {}, compiled=False)
        bot.decides_the_rest(lambda view: self._decide(view))
        self.worker = Worker(Match(make_plan(rules, [bot], players, seed, True), traced=True), 1)
        self.game = self.worker.state
        self.events = stage.listen(self.game)
        stage.script_dice(self.game, rules.kernel.name, self._roll)
        open_game(self.game.engine, 0)

    def answers(self, seat: int, decision: str, *replies: Reply) -> Self:
        """Queue replies to a decision: options, ids, or functions of the view. Only a real choice is asked."""
        self._check(seat, decision)
        self.replies[seat, decision].extend(replies)
        return self

    def finish(self) -> Self:
        """The standings as they are; afterwards see the tallies and `game.summary`."""
        self.rules.kernel.standings(self.game)
        return self

    def offered(self, seat: int, decision: str) -> list[list[int]]:
        """The options of each time that the seat was asked this."""
        self._check(seat, decision)
        return [options for asked, name, options in self.asked if (asked, name) == (seat, decision)]

    def story(self) -> list[str]:
        """What has happened since the scene was set, in the words of `replay`."""
        return list(self.rules.narrate(self.events, ["scripted"] * len(self.worker.views)))

    def _card(self, card: str) -> int:
        return place_of("card", card, self.ids)

    def _option_for(self, word: str, decision: str, view: Any) -> int:
        """An id may stand in several tables, so one that is on offer goes first."""
        return next((n for n, name in enumerate(self.ids) if name == word and n in view.options), self._card(word))

    def _seat(self, seat: int) -> int:
        if seat not in range(len(self.worker.views)):
            raise SceneError(f"there is no seat {seat}. Choose from 0 to {len(self.worker.views) - 1}.")
        return seat

    def _check(self, seat: int, decision: str) -> None:
        self._seat(seat)
        place_of("decision", decision, [each.name for each in self.rules.kernel.decisions])

    def _mistake(self, message: str) -> SceneError:
        """For one that shows only in play."""
        error = SceneError(message)
        if lines := self.story():
            error.add_note("\n".join(["The story so far:", *lines]))
        return error

    def _check_dice_are_used(self) -> None:
        if self.faces:
            raise self._mistake(f"{len(self.faces)} of the dice that you gave were not rolled. Leave the last out.")

    def _roll(self, stream: Any, sides: int) -> int:
        if not self.faces:
            raise self._mistake(
                f"a d{sides} is rolled, and no face is left for it. Add one to turn(...) or rolls(...)."
            )
        if self.faces[0] not in range(1, sides + 1):
            raise self._mistake(f"the next die is a d{sides}, which cannot show {self.faces[0]!r}. Check their order.")
        self.dice.append(sides)
        return self.faces.popleft()

    def _decide(self, view: Any) -> int:
        decision: Decision = next(each for each in self.rules.kernel.decisions if each.ask == view.decision)
        self.asked.append((view.seat, decision.name, list(view.options)))
        queued = self.replies[view.seat, decision.name]
        reply = queued.popleft() if queued else self.quiet.get(decision.name, decision.default)
        if isinstance(reply, Handler):
            return int(view.options[-1 if reply == Handler.HIGHEST else 0])
        answer = reply(view) if callable(reply) else reply
        option = self._option_for(answer, decision.name, view) if isinstance(answer, str) else answer
        if option not in view.options:
            raise self._not_on_offer(answer, decision.name, view)
        return option

    def _not_on_offer(self, answer: int | str, name: str, view: Any) -> SceneError:
        if isinstance(answer, str):
            given, legal = f'"{answer}"', [self._word_for(option, name, view) for option in view.options]
        else:
            decision = next(each for each in self.rules.kernel.decisions if each.name == name)
            given, legal = decision.describe(answer), list(map(decision.describe, view.options))
        return self._mistake(
            f"seat {view.seat} cannot answer {name} with {given} now. Choose from: {', '.join(legal)}."
        )

    def _word_for(self, option: int, decision: str, view: Any) -> str:
        return (self.ids[option] if option < len(self.ids) else "") or str(option)
