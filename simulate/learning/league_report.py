"""A league, as sentences, charts and tables."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simulate import shell
from simulate.analysis.findings import listed, percent
from simulate.analysis.intervals import Estimate
from simulate.engine.game import RuleSet
from simulate.framework.trained.league import League
from simulate.learning.league_play import LeaguePlay
from simulate.learning.measuring import Habits
from simulate.paths import portable_forms
from simulate.planning.items import items_of
from simulate.planning.plans import describe
from simulate.planning.setups import Setup
from simulate.report.document import Block, Chart, Command, Document, Grid, Section
from simulate.report.provenance import provenance, subtitle, warnings_in
from simulate.report.study import Study

OFTEN, HARDLY = 0.2, 0.02  # times in a game
MOST_PICKS = 6
NOT_PERFECT = "This is not perfect play: longer training, or an attacker with more time, may find a better plan."


def plan_of(habits: Habits, rules: RuleSet) -> Iterator[str]:
    """A sentence for each decision that comes up often, the one with the most options first."""
    names = rules.option_names()
    learned = (each for each in rules.kernel.decisions if each.is_learned)
    for decision in sorted(learned, key=lambda each: -len(names.get(each.ask, ()))):
        counts = {about: times for (ask, about), times in habits.options.items() if ask == decision.ask}
        title = decision.name.replace("_", " ").capitalize()
        if decision.answers is bool and counts and counts[-1][0] >= OFTEN:
            yield f"{title}: yes at {counts[-1][1] / counts[-1][0]:.0%} of {counts[-1][0]:.1f} chances."
        elif decision.answers is not bool:
            picks = sorted(((taken, names[decision.ask][about]) for about, (_, taken) in counts.items()), reverse=True)
            if sum(taken for taken, _ in picks) >= OFTEN:
                usual = [pick for pick in picks if pick[0] >= min(OFTEN, picks[0][0] / 2)]
                words = (f"{name} {taken:.{1 + (taken < OFTEN)}f}" for taken, name in usual)
                yield f"{title}: {listed(words, MOST_PICKS)}."


class LeagueReport:
    def __init__(self, play: LeaguePlay) -> None:
        self.play, self.standings, self.payoff, self.plan = (
            play,
            play.standings,
            play.standings.payoff,
            play.trainer.main.plan,
        )
        self.numbers = {member: number for number, member in enumerate(self.standings.shares, 1)}
        self.yardstick = " and ".join(dict.fromkeys(bot.label for bot in play.yardstick))
        self.curve = {games: self.payoff.estimate(ratio) for games, ratio in play.curve.items()}
        self.attacks = {origin: self.payoff.estimate(pair.side(1)) for origin, pair in play.attacks.items()}

    def member_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "member": number,
                "share": self.standings.shares[member],
                "origin": member.origin,
                "plan": " ".join(plan_of(self.play.habits[member], self.plan.rules))
                if member in self.play.habits
                else "",
            }
            for member, number in self.numbers.items()
        ]

    def meetings(self) -> dict[tuple[int, int], Estimate]:
        results = self.standings.results.items()
        found = {
            (self.numbers[a], self.numbers[b]): r
            for (a, b), r in results
            if a in self.numbers and b in self.numbers and a is not b
        }
        return {pair: self.payoff.estimate(found[pair]) for pair in sorted(found)}

    def unused_rows(self) -> list[dict[str, Any]]:
        counts = [self.play.habits[member].items for member in self.numbers if member in self.play.habits]
        return [
            {"item": item.name, "title": item.title, "offered": offered, "was_favoured": item in self.play.favourites}
            for item in items_of(self.plan)
            if counts and item.name in counts[0] and item not in self.standings.forbidden
            if (offered := max(each[item.name][0] for each in counts))
            if all(each[item.name][1] <= HARDLY * min(each[item.name][0], 1) for each in counts)
        ]

    def findings(self) -> Iterator[str]:
        rows = self.member_rows()
        if self.curve:
            yield f"At a table of {self.yardstick}, the league {self.payoff.gets(list(self.curve.values())[-1])}."
        if self.play.has_fallen_back:
            yield "The bot that it started from beat all that was trained, and is kept. More minutes may do better."
        for verb, items in {"favour": self.standings.favoured, "do without": self.standings.forbidden}.items():
            yield from [f"Every member and attacker has to {verb}: {listed(i.title for i in items)}."] if items else ()
        if rows[1:]:
            mix = (f"member {row['member']}, {row['origin']}, {percent(round(row['share'], 2))}" for row in rows)
            yield f"No one member is best, so each plays its share of the games: {'; '.join(mix)}."
        elif rows:
            yield f"The best member, {rows[0]['origin']}, plays every game."
        if unused := self.unused_rows():
            yield f"No member uses: {listed((row['title'] for row in unused), 12)}. That does not show them to be weak."
        for origin, rate in self.attacks.items():
            theirs = self.payoff.level(self.play.attacks[origin].side(0).value)
            result = f"{origin} {self.payoff.gets(rate)}, and each other seat {theirs}"
            yield f"After a short training against the league, {result}."
        yield NOT_PERFECT

    def sections(self) -> Iterator[Section]:
        name, style = self.payoff.name, self.payoff.style
        if self.curve:
            chart = Chart("lines", f"At a table of {self.yardstick}", name, {name: self.curve}, style, "games played")
            yield Section("The learning curve", [chart])
        blocks: list[Block] = [
            f"Member {row['member']}, {row['origin']}, plays {row['share']:.0%} of the games. {row['plan']}"
            for row in self.member_rows()
        ]
        yield Section(
            "The members", [*blocks, "The number after an option is how often the member picks it in a game."]
        )
        if meetings := self.meetings():
            cells = {
                f"member {a}": {f"member {b}": rate for (own, b), rate in meetings.items() if own == a}
                for a, _ in meetings
            }
            yield Section(
                "Who beats whom",
                [Chart("heat", "One member at a table of another", name, cells, style, "the table", "the member")],
            )
        if trials := [(trial.origin, f"{trial.gain:+.0f}") for trial in self.play.trials]:
            note = (
                "A gain is in points of win rate, or their equal in score, over the league as it then was. It is rough."
            )
            yield Section("The challengers", [Grid(("A member", "Its gain"), trials), note])

    def tables(self) -> dict[str, Any]:
        key = self.payoff.key
        return {
            "members": self.member_rows(),
            "curve": [{"games": games, **rate.named(key)} for games, rate in self.curve.items()],
            "meetings": [{"member": a, "table": b, **rate.named(key)} for (a, b), rate in self.meetings().items()],
            "challengers": [trial._asdict() for trial in self.play.trials],
            "unused": self.unused_rows(),
            "attackers": [
                {"attacker": origin, **rate.named(key), "others": self.play.attacks[origin].side(0).value}
                for origin, rate in self.attacks.items()
            ],
        }


def league_study(setup: Setup, play: LeaguePlay, league: League, file: Path, is_complete: bool) -> Study:
    report, games = LeagueReport(play), play.budget.games
    facts = describe(report.plan, league.command) | {"seed": setup.seed}
    stopped = [] if is_complete else [f"Training was stopped after {games:,} games. The file holds the best so far."]
    seating = Section("The bot", ["To seat it:", Command(shell.typed(["-s", str(file)]))])
    document = Document(
        f"A self-taught bot: {facts['title']}",
        subtitle(facts, f"{games:,} games"),
        list(report.findings()),
        "",
        [*stopped, *warnings_in(facts)],
        [*report.sections(), seating, provenance(facts)],
    )
    private = portable_forms([*setup.words("train"), str(file)])
    return Study("train", document, facts, games, report.tables(), private, complete=is_complete, file=str(file))
