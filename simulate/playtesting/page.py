"""The comparison as sentences, tables and a chart."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simulate.analysis.findings import listed, percent, sentence
from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.rules_of_thumb import beside
from simulate.framework.reporting.narration import counted
from simulate.playtesting.agreement import Agreement, Compared
from simulate.playtesting.columns import DRINKS, MINUTES, SCORE
from simulate.playtesting.figures import TEAMS_WIN_RATE
from simulate.playtesting.power import POWER, Power, power_of
from simulate.report.document import Block, Chart, Grid, Section

FALSE_ALARMS = round(1 - CONFIDENCE, 9)
Row = Mapping[str, Any]


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2 if abs(value) < 10 else 1) + 0:,g}"


def level(row: Compared, value: float) -> str:
    return f"{abs(value):.0%}" if row.figure.is_share else number(value)


def usual_range(row: Compared) -> str:
    return f"{level(row, row.usual.low)} to {level(row, row.usual.high)}"


def gap(row: Compared, size: float) -> str:
    return f"{100 * size:.2g} percentage points" if row.figure.is_share else number(float(f"{size:.2g}"))


def chance(p_value: float) -> str:
    return "below 0.0001" if p_value < 0.0001 else f"{p_value:.2g}"


class Page:
    def __init__(self, agreement: Agreement, games: int, lengths: Sequence[Row], unit: str) -> None:
        """`unit` is what the game's length is counted in: a turn or a round."""
        self.agreement, self.games, self.lengths, self.unit = agreement, games, lengths, unit
        self.best, self.compared, self.so_many = agreement.best, agreement.compared, counted(games, "game")
        self.disagreements = sorted((row for row in self.compared if row.disagrees), key=lambda row: row.p_value)
        # For each column: its first figure, or the seat or character that has played most.
        telling: dict[str, Compared] = {}
        for row in sorted((row for row in self.compared if row.deviation), key=lambda row: -row.games):
            if row.figure.group or row.figure.column in (SCORE, MINUTES, DRINKS) or row.figure.title == TEAMS_WIN_RATE:
                telling.setdefault(row.figure.column, row)
        self.powers = [power_of(row, agreement.level, games) for row in self.compared if row in telling.values()]

    def findings(self) -> Iterator[str]:
        if not self.compared:
            yield "The model has no figure to set beside this sheet, so it shows neither a bot nor a disagreement."
        else:
            yield self.resemblance()
            yield from map(self.difference, self.disagreements)
            yield self.verdict()
            yield from (self.difference(row) for row in self.compared if row.explained_by)
        yield from self.length()
        told = [each for each in self.powers if each.compared.figure.column not in (MINUTES, DRINKS)]
        yield from map(self.limit, told or self.powers)

    def resemblance(self) -> str:
        alike, others = self.agreement.alike, len(self.agreement.resemblances) - 1
        if not others:
            return f"The table was compared with {self.best} alone."
        if self.disagreements:  # what tells bots apart takes it that one of them is right
            like = f", or as near to {listed(alike)}" * bool(alike)
            return f"No bot fits the table in every figure. It is nearest to {self.best}{like}."
        if len(alike) == others:
            return f"The table is nearest to {self.best}, but {self.so_many} cannot tell that from any other bot."
        rest = f"cannot tell that from {listed(alike)}" if alike else "can tell that from every other bot"
        return f"The table most resembles {self.best}; {self.so_many} {rest}."

    def difference(self, row: Compared) -> str:
        found = f"the {row.figure.title} is {level(row, row.recorded)} at the table"
        usual = f"{level(row, row.usual.value)} with {self.best}"
        told = f"{found} and {usual}, for which {counted(row.games, 'game')} would usually give {usual_range(row)}"
        if row.explained_by:
            return f"{sentence(told)} That is no disagreement, since it is within chance for {row.explained_by}."
        return f"The table and the model disagree: {told}."

    def verdict(self) -> str:
        figures = counted(len(self.compared), "figure")
        rate = "If people played just like one of these bots, "
        rate += f"at most {percent(FALSE_ALARMS)} of sheets would show a disagreement."
        if self.disagreements:
            return f"They disagree beyond chance in {len(self.disagreements)} of {figures}. {rate}"
        return f"The table and the model agree within chance, in {figures}. {rate}"

    def length(self) -> Iterator[str]:
        def at_size(row: Row) -> str:
            took = f"{number(row['recorded'])} minutes with {counted(row['players'], 'player')}"
            if row["simulated"] is not None:
                return f"{took}, against {number(row['simulated'])} for {self.best}{beside(row['rule_of_thumb'])}"
            pace = f", or {number(row['minutes_a_turn'])} for each {self.unit} that {self.best} plays"
            return took + pace * bool(row["turns"])

        if self.lengths:
            has_none = " The model has no minutes to compare them with." * (self.lengths[0]["simulated"] is None)
            yield f"At the table, a game took {'; '.join(map(at_size, self.lengths))}.{has_none}"

    def limit(self, power: Power) -> str:
        row = power.compared
        subject = f"an advantage for {row.figure.group}" if row.figure.group else f"a gap in the {row.figure.title}"
        smaller = f"One of {gap(row, power.smaller_gap)} would take about {power.games_needed:,} games."
        if math.isnan(power.gap):
            return f"{self.so_many} could not have shown {subject}, however large. {smaller}"
        least = f"only if it were {gap(row, power.gap)} or more"
        return f"{self.so_many} could be expected to show {subject} {least}. {smaller}"

    def sections(self) -> Iterator[Section]:
        if self.compared:
            yield Section("Which bot people most resemble", self.bots())
            yield Section(f"The table beside {self.best}", self.figures())
        if self.lengths:
            yield Section("Minutes", [self.length_grid()])
        if self.powers:
            rows = [
                (
                    row.figure.title,
                    row.games,
                    "none" if math.isnan(size) else gap(row, size),
                    gap(row, smaller),
                    f"{needed:,}",
                )
                for row, size, smaller, needed in self.powers
            ]
            headers = "Figure", "Games", "Least gap", "A smaller gap", "Games for that"
            note = f"A gap of that size from the figure of {self.best} shows in {percent(POWER)} of sheets, "
            note += "unless another bot would account for it."
            yield Section(f"What {self.so_many} can show", [Grid(headers, rows), note])

    def bots(self) -> list[Block]:
        rows = [
            (
                each.bot,
                number(each.log_likelihood),
                "the best" if each.bot == self.best else "yes" if each.is_told_apart else "no",
            )
            for each in self.agreement.resemblances
        ]
        headers = "A table of", "Log likelihood, less the best", "Told from the best"
        note = "If people play like one of these bots, it is the best or cannot be told from it, 19 times in 20."
        return [Grid(headers, rows), note]

    def figures(self) -> list[Block]:
        rows = [
            (
                row.figure.title,
                row.games,
                level(row, row.recorded) + " *" * row.disagrees,
                level(row, row.usual.value),
                usual_range(row),
                chance(row.p_value),
            )
            for row in self.compared
        ]
        note = (
            "Each game is set beside simulated games of its size. So few games give a figure in the usual range "
            "19 times in 20. A * marks a disagreement that holds with all the figures tested together."
        )
        blocks: list[Block] = [Grid(("Figure", "Games", "Table", self.best, "Usual range", "p"), rows), note]
        if shares := [row for row in self.compared if row.figure.is_share]:
            series = {
                f"{self.best}, with the usual range": {row.figure.title: row.usual for row in shares},
                "the table": {row.figure.title: Estimate(*[row.recorded] * 3) for row in shares},
            }
            blocks.append(Chart("dots", "Who wins", "share of games", series, "share", has_table=False))
        return blocks

    def length_grid(self) -> Grid:
        titles = {
            "simulated": self.best,
            "rule_of_thumb": "Rulebook",
            "minutes_a_turn": f"Minutes a simulated {self.unit}",
        }
        shown = {key: title for key, title in titles.items() if self.lengths[0][key] is not None}
        rows = [
            (
                row["players"],
                row["games"],
                number(row["recorded"]),
                f"{number(row['low'])} to {number(row['high'])}" if row["games"] > 1 else "",
                *(number(row[key]) for key in shown),
            )
            for row in self.lengths
        ]
        return Grid(("Players", "Games", "Table", "95% interval", *shown.values()), rows)

    def tables(self) -> dict[str, Sequence[Row]]:
        def names(row: Compared) -> dict[str, Any]:
            return {"figure": row.figure.title, "column": row.figure.column, "games": row.games, "bot": self.best}

        return {
            "figures": [
                names(row)
                | {"recorded": row.recorded, **row.usual.named("simulated", "usual_")}
                | {"p_value": row.p_value, "disagrees": row.disagrees}
                for row in self.compared
            ],
            "resemblance": [each._asdict() for each in self.agreement.resemblances],
            "power": [
                {**names(each.compared), **dict(zip(Power._fields[1:], each[1:], strict=True))} for each in self.powers
            ],
            "minutes": self.lengths,
        }

    def verdicts(self) -> dict[str, Any]:
        return {
            "recorded_games": self.games,
            "best_bot": self.best if self.compared else None,
            "alike": self.agreement.alike,
            "disagrees": bool(self.disagreements),
            "false_alarm_rate": FALSE_ALARMS,
        }
