"""The table as a whole: seats and factions, length, timeouts, runaway leaders, and the game's own concerns."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from simulate.analysis.findings import SMALLEST_GAP, Style, figures, listed, spell
from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.ratios import Pair
from simulate.analysis.rules_of_thumb import beside
from simulate.analysis.samples import Sample, sample_like
from simulate.analysis.standard import widened
from simulate.analysis.timeouts import TIMEOUT
from simulate.playing.batch_runner import no_games
from simulate.report.document import Grid, Section
from simulate.reviewing.arms import FRESH, Arm
from simulate.reviewing.findings import Excess, Finding
from simulate.reviewing.inquiry import Inquiry
from simulate.store.chunks import Chunk, Values

SEAT, FACTION, TIMEOUTS, RUNAWAY, DIFFICULTY, LENGTH, CONCERN = (
    *("seat", "faction", "timeouts", "runaway", "difficulty", "length", "concern"),
)
UNFAIR, FAIR = 2.0, 4.0  # points: an edge that is a problem, and one that must be ruled out
MOST_TIMEOUTS, MOST_DECIDED, EASIEST = 0.02, 0.8, 0.95
FEWEST_ROUNDS = 3  # for a game to have a halfway that is not its end
NOTABLE = 0.1  # of a length or an amount


class Figure(NamedTuple):
    kind: str
    title: str
    by_game: Callable[[Chunk], tuple[Values, Values]]  # each game's total, and how many seats or games that is of
    style: Style = "share"
    column: str = ""  # of `seats`, where groups are compared
    group: int = 0
    rule_of_thumb: float | None = None


def figures_in(inquiry: Inquiry, chunk: Chunk) -> Iterator[Figure]:
    """`chunk` has no games."""
    contest, seats, style = chunk.contest, chunk["seats"], inquiry.payoff.style

    def of_seats(column: str, label: str, group: int) -> Figure:
        def by_game(chunk: Chunk) -> tuple[Values, Values]:
            rows = chunk["seats"]
            mine = chunk.by_seat(rows.labelled(column, label) if rows.labels(column) else rows[column] == group)
            return (mine * chunk.by_seat(chunk.payoffs)).sum(axis=1), mine.sum(axis=1)

        return Figure(FACTION if column in contest.sides else SEAT, label, by_game, style, column, group)

    def each_game(values: Callable[[Chunk], Values]) -> Callable[[Chunk], tuple[Values, Values]]:
        return lambda chunk: (values(chunk).reshape(len(chunk.games), -1).mean(axis=1), np.ones(len(chunk.games)))

    def leaders_win(chunk: Chunk) -> tuple[Values, Values]:
        seats = chunk["seats"]
        is_long = seats.of_game("turns") >= FEWEST_ROUNDS * chunk.players if "turns" in chunk["games"] else True
        leads = chunk.by_seat((seats.of_game("halfway_leader") == seats["seat"]) & is_long)
        return (leads * chunk.by_seat(chunk.wins)).sum(axis=1), leads.sum(axis=1)

    if contest.is_cooperative or chunk.players == 1:
        yield Figure(DIFFICULTY, inquiry.payoff.name, each_game(lambda chunk: chunk.payoffs), style)
    else:
        column = "turn_position" if "turn_position" in seats else "seat"
        for place in range(chunk.players):
            yield of_seats(column, f"player {place + 1} in turn order", place)
    for column in contest.sides if not contest.is_cooperative else ():
        yield from (of_seats(column, label, 0) for label in seats.labels(column) or ())
    yield Figure(TIMEOUTS, "games that never finish", each_game(lambda c: c["games"].labelled("outcome", TIMEOUT)))
    if "halfway_leader" in chunk["games"] and contest.has_one_win and chunk.players > 1:
        yield Figure(RUNAWAY, "games won by whoever leads at halfway", leaders_win)
    if "turns" in chunk["games"]:
        yield Figure(LENGTH, "turns in a game", each_game(lambda chunk: chunk["games"]["turns"]), "number")
    for spread in inquiry.rules.spreads(chunk.players):
        kind = LENGTH if spread.rule_of_thumb else CONCERN
        amount = each_game(lambda c, s=spread: c[s.table][s.column] / s.per)  # type: ignore[misc]
        yield Figure(kind, spread.title, amount, "number", rule_of_thumb=spread.rule_of_thumb)
        for limit in spread.above[-1:]:
            tail = each_game(lambda c, s=spread, limit=limit: c[s.table][s.column] > limit * s.per)  # type: ignore[misc]
            yield Figure(CONCERN, f"players with more than {limit} {spread.name}", tail)


class Measured(NamedTuple):
    figure: Figure
    pair: Pair  # before the edit, and after it
    example: int  # the game in which it is highest

    def level(self, side: int = 1, confidence: float = CONFIDENCE) -> Estimate:
        ratio = self.pair.side(side)
        return ratio.share(confidence) if self.figure.style == "share" else ratio.mean(confidence)


class Table:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.arms, self.panel = inquiry, inquiry.arms, inquiry.panel
        empty = no_games(inquiry.setup.plan(seated=False))
        self.figures, seats = list(figures_in(inquiry, empty)), empty["seats"]
        labelled = [
            name for name in seats.columns if seats.labels(name) and name not in ("strategy", *empty.contest.sides)
        ]
        if labelled and inquiry.rules.definition.file:
            advice = "If players are dealt one of them, declare it as the game's factions."
            inquiry.limits.append(f"Win rates by these labels were not judged: {listed(labelled)}. {advice}")
        self.remarked: set[str] = set()
        self.by_bot: dict[str, list[Measured]] = {}

    def measure(self, bot: str, share: float) -> None:
        sides = [Arm(bot, is_before=True)] * bool(self.inquiry.edit) + [Arm(bot)]
        games = range(FRESH, FRESH + self.arms.afford([{arm: 1} for arm in sides], share, FRESH))
        pairs, examples = [Pair() for _ in self.figures], [(-np.inf, FRESH)] * len(self.figures)

        def read(*chunks: Chunk) -> list[tuple[list[float], float, int]]:
            found = ([np.stack(figure.by_game(chunk)) for chunk in chunks] for figure in self.figures)
            return [
                (Pair.sums_of(each[0], each[-1]), float(each[-1][0].max()), chunks[0].games[each[-1][0].argmax()])
                for each in found
            ]

        for part in self.arms.play_together(sides, games, read):
            for place, (sums, highest, game) in enumerate(part):
                pairs[place].merge(sums)
                examples[place] = max(examples[place], (highest, game), key=lambda each: each[0])
        every = zip(self.figures, pairs, examples, strict=True)
        self.by_bot[bot] = [Measured(figure, pair, game) for figure, pair, (_, game) in every if pair.is_complete]

    def review(self, share: float) -> None:
        self.inquiry.say("watching whole games")
        for bot in self.panel.members:
            self.measure(bot, share if bot == self.panel.judge else share / 8)
        measured = self.by_bot[self.panel.judge]
        found = [each for one in measured if (each := self.problem_in(one, widened(2 * len(measured))))]
        for kind in dict.fromkeys(each.kind for each in found):
            own = sorted((each for each in found if each.kind == kind), key=lambda each: -each.size)
            # Of two sides, one's loss only repeats the other's gain.
            is_many = kind == FACTION and sum(each.figure.kind == kind for each in measured) > 2
            self.inquiry.findings += own if is_many else own[:1]
        self.inquiry.sections.append(Section("The table as a whole", [self.grid()]))
        self.inquiry.figures = [
            {
                "figure": each.figure.title,
                "bot": bot,
                **each.level().named("value"),
                "before": each.level(0).value if self.inquiry.edit else None,
                "rule_of_thumb": each.figure.rule_of_thumb,
            }
            for bot, own in self.by_bot.items()
            for each in own
        ]

    def fair(self, one: Measured, side: int = 1) -> float:
        rivals = [each for each in self.by_bot[self.panel.judge] if each.figure.column == one.figure.column]
        return float(np.mean([each.pair.side(side).value for each in rivals]))

    def problem_in(self, one: Measured, confidence: float) -> Finding | None:
        """After an edit, only what that has clearly made worse."""
        inquiry, figure, bot, point = self.inquiry, one.figure, self.panel.judge, self.inquiry.standard.point
        level, wide, moved = one.level(), one.level(1, confidence), one.pair.mean_difference(confidence)
        shown, usual, sign, excess = spell(level, figure.style), 0.0, 1, None
        if figure.column:
            usual = self.fair(one)
            gap, sign = Sample(level.value - usual, one.pair.side(1).variance), 1 if level.value > usual else -1
            is_problem = inquiry.standard.is_clear(gap, confidence, UNFAIR)
            doubt = sample_like(one.pair.mean_difference()) if inquiry.edit else gap
            if not is_problem and not any(inquiry.standard.is_fine(each, FAIR) for each in (gap, doubt)):
                inquiry.open.append("the seats" if figure.kind == SEAT else figure.title)
            name = figure.title.capitalize() if figure.kind == SEAT else f"The {figure.column} {figure.title}"
            text = f"{name} {inquiry.payoff.gets(level)} when {bot} plays, where {inquiry.payoff.level(usual)} is fair"
            excess = Excess({Arm(bot, seat=figure.group): 1}, Sample(usual), gap) if figure.column == "seat" else None
        elif figure.kind == TIMEOUTS:
            is_problem, text = wide.low > MOST_TIMEOUTS, f"When {bot} plays, {shown} of games never finish"
        elif figure.kind == RUNAWAY:
            usual = 1 / self.arms.players
            is_problem = wide.low > usual + MOST_DECIDED * (1 - usual)
            text = f"The leader runs away: when {bot} plays, whoever leads at halfway wins {shown} of games"
        elif figure.kind == DIFFICULTY and figure.style == "share":
            usual, sign = 0.5, 1 if level.value > 0.5 else -1
            is_problem = wide.low > EASIEST or wide.high < 1 - EASIEST
            text = f"The game is too {'easy' if sign > 0 else 'hard'}: {bot} wins {shown} of games"
        else:
            usual = one.level(0).value
            is_problem = figure.kind == CONCERN and figure.style == "number" and moved.low > NOTABLE * usual > 0
            text = f"The edit raises the {figure.title} to {shown} when {bot} plays"
        was = f" It was {spell(one.level(0), figure.style)} before the edit." if inquiry.edit else ""
        least = point if figure.column else SMALLEST_GAP
        noticed = UNFAIR * least
        is_worse = min(sign * moved.low, sign * moved.high) > 0 and abs(moved.value) >= noticed
        if not is_problem or (inquiry.edit and not is_worse):
            self.remark_on(one, moved, f"{text}, much as before the edit." if is_problem else "")
            return None
        effect = Estimate(*(bound - usual for bound in level))
        size = 100 * effect.value / usual if figure.kind == CONCERN else abs(effect.value) / least
        further = inquiry.longer_review() if inquiry.setup.file else inquiry.command("run", bot)
        commands = further, inquiry.replay(bot, one.example)
        details = [f"{was} {self.opinions(figure)}".strip()]
        return Finding(figure.kind, [], f"{text}.", bot, effect, *commands, size, details, excess)

    def remark_on(self, one: Measured, moved: Estimate, old_problem: str) -> None:
        """Once for each kind of figure."""
        figure, before, told = one.figure, one.level(0), self.inquiry.told
        if figure.kind in self.remarked:
            return
        if old_problem:
            told.append(old_problem)
            self.remarked.add(figure.kind)
        elif figure.kind in (LENGTH, CONCERN, DIFFICULTY) and max(moved.low, -moved.high) > NOTABLE * before.value:
            levels = (figures(one.level(side), figure.style)[0] for side in (0, 1))
            change = "from {} to {}".format(*levels) + beside(figure.rule_of_thumb)
            told.append(f"When {self.panel.judge} plays, the edit moves the {figure.title} {change}.")
            self.remarked.add(figure.kind)

    def opinions(self, figure: Figure) -> str:
        others = ((bot, each) for bot, own in list(self.by_bot.items())[1:] for each in own if each.figure is figure)
        return " ".join(f"With {bot} it is {spell(each.level(), figure.style)}." for bot, each in others)

    def grid(self) -> Grid:
        def cell(bot: str, figure: Figure, side: int = 1) -> str:
            own = (each for each in self.by_bot[bot] if each.figure is figure)
            return next((spell(each.level(side), figure.style) for each in own), "")

        judge, payoff = self.panel.judge, self.inquiry.payoff
        columns = {f"{judge}, before the edit": (judge, 0)} if self.inquiry.edit else {}
        columns |= {bot: (bot, 1) for bot in self.by_bot}
        rows = [
            [
                (f"{payoff.name} of {figure.title}" if figure.column else figure.title).capitalize()
                + beside(figure.rule_of_thumb),
                *(cell(bot, figure, side) for bot, side in columns.values()),
            ]
            for figure in self.figures
        ]
        return Grid(["At a table of", *columns], [row for row in rows if any(row[1:])])
