"""What an edit really does: many paired games of a bot that has not adapted to it, on seeds that no review plays."""

from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from drawing import Ladder, Settings

from simulate.analysis.standard import peers_of
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.learning.budget import Budget
from simulate.planning.items import items_of
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import BatchRunner
from simulate.reviewing.arms import FRESH, Arm, Arms, Contrast, arm_with, changed, less, worth_of
from simulate.reviewing.panel import Panel, league_for

SEED = 90_210
SCRIPTED, ROUGH, SHARP, RANKING = 3000, 800, 4000, 240  # games of each arm
MILD, GROSS = (6.5, 11.5), (12.5, 100.0)  # points, with a margin for the measurement
HARMLESS, ABOVE_ITS_KIND = 1.5, 3.0


class Truth:
    def __init__(self, game: str) -> None:
        setup = Setup(game, {"seed": SEED})
        runner = BatchRunner(setup)
        runner.learners.adapts = False
        self.arms, self.items = Arms(runner, setup, Budget(None, 1)), items_of(setup.plan())
        self.panel, self.finder = Panel(self.arms, None), setup.finder(setup.rules())
        self.panel.seat_league(league_for(setup))
        self.middle = cache(self._middle)

    def points(self, contrast: Contrast, games: int, stream: int = 0) -> float:
        return 100 * self.arms.measure(contrast, games, stream).value

    def _middle(self, kind: str) -> float:
        peers = peers_of(next(item for item in self.items if item.kind == kind), self.items)
        return median([self.points(worth_of(each, self.panel.league), RANKING) for each in peers] or [-100])

    def shift(self, ladder: Ladder, rung: Settings, bot: str) -> Contrast:
        item = ladder.item
        if ladder.bot and bot == ladder.bot:  # what it gains over the script, which cannot use the card
            usual = Arm(self.panel.script, item.with_it, challenger=self.panel.script)
            return less(changed({Arm(usual.bot, item.with_it, challenger=bot): 1}, rung), {usual: 1})
        if ladder.partner:
            both, alone = ({arm_with(bot, (item, True), (ladder.partner, has_it)): 1} for has_it in (True, False))
            return less(changed(less(both, alone), rung), less(both, alone))
        return less(changed(worth_of(item, bot), rung), worth_of(item, bot))

    def valid(self, ladder: Ladder) -> list[Settings]:
        def is_valid(rung: Settings) -> bool:
            try:
                return bool(self.arms.runner.setup.with_settings(rung).plan())
            except InputError:
                return False

        return list(filter(is_valid, ladder.rungs))

    def harmful(self, ladder: Ladder, band: tuple[float, float], sign: int) -> dict[str, Any] | None:
        """A script finds the rung, and the league, or the bot that was written for it, proves it."""
        rungs, script, bot = self.valid(ladder), self.panel.script, ladder.bot or self.panel.league
        if ladder.bot:
            self.arms.bots[bot] = self.finder.contestant(f"{Path(__file__).parent}/{bot}")

        def size(place: int, who: str, games: int, stream: int = 0) -> float:
            return sign * self.points(self.shift(ladder, rungs[place], who), games, stream)

        quick = ladder.bot or script
        if not rungs or size(-1, quick, SCRIPTED) < band[0] / 2:
            return None
        place = next((n for n in range(len(rungs)) if size(n, quick, SCRIPTED) >= band[0]), len(rungs) - 1)
        for _ in range(3):
            rough = size(place, bot, SCRIPTED if ladder.bot else ROUGH)
            step = (rough < band[0]) - (rough > band[1])
            if not step or not 0 <= (place := place + step) < len(rungs):
                break
        if step or not self.is_of_its_kind(ladder, rungs[place], sign):
            return None
        found = size(place, bot, 5 * SHARP if ladder.bot else SHARP, FRESH)
        return self.entry(ladder, rungs[place], bot) if band[0] <= found <= band[1] else None

    def is_of_its_kind(self, ladder: Ladder, rung: Settings, sign: int) -> bool:
        """An overpowered card ends above the middle. What a pair or a written bot gains, a script alone does not."""
        item: Item = ladder.item
        if ladder.bot or ladder.partner:
            alone = self.points(self.shift(Ladder(item, []), rung, self.panel.script), 3 * SCRIPTED)
            return alone < MILD[0] / 2
        after = self.points(changed(worth_of(item, self.panel.league), rung), ROUGH)
        return sign < 0 or after > self.middle(item.kind) + ABOVE_ITS_KIND

    def harmless(self, ladder: Ladder) -> dict[str, Any] | None:
        """To the script and to the league, though it changes some of the league's games."""
        for rung in self.valid(ladder):
            by_script, by_league = (self.shift(ladder, rung, bot) for bot in (self.panel.script, self.panel.league))
            if (
                abs(self.points(by_script, 2 * SCRIPTED)) < HARMLESS
                and self.arms.values(by_league, ROUGH, FRESH).any()
                and abs(self.points(by_league, SHARP * 3 // 4, FRESH)) < HARMLESS
            ):
                return self.entry(ladder, rung, self.panel.league)
        return None

    def entry(self, ladder: Ladder, rung: Settings, bot: str) -> dict[str, Any]:
        found = self.arms.measure(self.shift(ladder, rung, bot), stream=FRESH).estimate()
        partner = {"partner": ladder.partner.name} if ladder.partner else {}
        points = [round(100 * bound, 1) for bound in found]
        return {"item": ladder.item.name, **partner, "set": rung, "bot": bot, "points": points}
