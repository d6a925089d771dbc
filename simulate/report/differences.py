"""Paired differences as sentences, charts and tables."""

from collections.abc import Iterator, Sequence

from simulate.analysis.comparison import Difference
from simulate.analysis.findings import figures, mirror_images, sentence
from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import SCORES, WINS
from simulate.analysis.same_games import UNTESTED
from simulate.report.document import Block, Chart, Grid, Section
from simulate.rules.differences import Change

MOST_MEANS_TOLD, MOST_CHANGES_TOLD = 6, 2
CLEAR = "A * marks a difference that holds with all of them tested together."


def sides_of(row: Difference) -> list[str]:
    """The first and the second, with as many decimals as their difference."""
    return [figures(side, row.styles[0], row.change)[0] for side in (row.first, row.second)]


def in_words(row: Difference) -> str:
    (first, second), (value, low, high) = sides_of(row), row.change
    verb, size = ("rises", row.change) if value > 0 else ("falls", Estimate(-value, -high, -low))
    amount, interval = figures(size, row.styles[0])
    return (
        f"the {row.title} {verb} from {first} to {second}, by {amount.replace('%', ' percentage points')} ({interval})"
    )


def by_importance(differences: Sequence[Difference]) -> list[Difference]:
    """Those that matter: who wins and how games end, and then the means that move most."""
    ranked = sorted((row for row in differences if row.matters), key=lambda row: -row.size)
    balance = [row for row in ranked if row.metric.kind != "mean"]
    for family in {(row.metric.kind, row.metric.by) for row in balance}:
        kin = [row for row in differences if (row.metric.kind, row.metric.by) == family]
        if sum(row.matters for row in kin) > 1:
            repeats = mirror_images({row: (row.first.value, row.second.value) for row in kin})
            balance = [row for row in balance if row not in repeats]
    return balance + [row for row in ranked if row.metric.kind == "mean"][:MOST_MEANS_TOLD]


def cause(changes: Sequence[Change]) -> str:
    """The opening of a sentence."""
    named = [f"{change.key} changed from {change.first} to {change.second}" for change in changes[:MOST_CHANGES_TOLD]]
    if len(changes) > MOST_CHANGES_TOLD:
        named[1:] = [f"{len(changes) - 1} more changes"]
    return f"with {' and '.join(named)}, " if changes else ""


def difference_findings(differences: Sequence[Difference], changes: Sequence[Change]) -> list[str]:
    return [
        sentence(("" if place else cause(changes)) + in_words(row))
        for place, row in enumerate(by_importance(differences))
    ]


def choice_findings(differences: Sequence[Difference], changes: Sequence[Change], seat: int) -> list[str]:
    """What another answer does for the seat that gives it, however little; and then the rest."""
    own = [row for row in differences if row.metric.is_payoff and (row.metric.by, row.group) == ("seat", seat)]
    rest = [sentence(in_words(row)) for row in by_importance(differences) if row not in own]
    return [sentence(cause(changes) + in_words(row)) for row in own] + rest if own else []


def untested(changes: Sequence[Change]) -> str:
    same = sentence(f"{cause(changes)}every game went just as before, so the change is untested")
    return f"{same} {UNTESTED}" if changes else "The two sides hold the very same games."


def no_difference(differences: Sequence[Difference], changes: Sequence[Change]) -> str:
    payoff = SCORES if any(row.metric.kind == SCORES.key for row in differences) else WINS
    rates = [row.change for row in differences if row.metric.is_payoff]
    widest = max((max(change.high, -change.low) for change in rates), default=0)
    nothing = sentence(f"{cause(changes)}nothing differs enough to matter")
    return f"{nothing} No {payoff.name} moves by more than {payoff.gap(widest)}."


def difference_grid(rows: Sequence[tuple[str, Difference]], first: str, second: str, points: str = "points") -> Grid:
    def cells(name: str, row: Difference) -> tuple[str, ...]:
        value, interval = figures(row.change, row.styles[1])
        return (
            name,
            *sides_of(row),
            value + (f" {points}" if row.metric.is_share else "") + (" *" if row.is_clear else ""),
            interval,
        )

    return Grid(("Figure", first, second, "Difference", "95% interval"), [cells(*row) for row in rows])


def difference_sections(differences: Sequence[Difference]) -> Iterator[Section]:
    balance = [row for row in differences if row.metric.kind != "mean" and (row.first.value or row.second.value)]
    payoff = SCORES if any(row.metric.kind == SCORES.key for row in balance) else WINS
    changes = {"change": {row.title: row.change for row in balance if row.styles[1] == payoff.change_style}}
    title = f"Changes in {'win rates and outcomes' if payoff is WINS else 'mean scores'}"
    unit, zero = f"second less first{payoff.in_points}", (0.0, "no change")
    blocks: list[Block] = [
        Chart("dots", title, unit, changes, payoff.change_style, reference=zero, has_table=False),
        difference_grid([(row.title, row) for row in balance], "First", "Second"),
        CLEAR,
    ]
    yield Section("Who wins", blocks)
    means = sorted((row for row in differences if row.metric.kind == "mean"), key=lambda row: -row.size)
    if means := [row for row in means if row.first.value or row.second.value]:
        yield Section("How the game goes", [difference_grid([(row.title, row) for row in means], "First", "Second")])
