"""Options that several commands share."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from simulate.rules.layers import parse_assignments

F = TypeVar("F", bound=Callable[..., Any])


class Count(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A whole number as people type large ones: 1000000, 1_000_000 or 1e6. The library checks its range."""

    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return int(value)
        except ValueError:
            if re.fullmatch(r"\d+(\.\d+)?[eE]\d\d?", value) and float(value).is_integer():
                return int(float(value))
        self.fail(f"{value} is not a whole number such as 1000, 1_000_000 or 1e6", param, ctx)


def stacked(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


rule_options = stacked(
    click.option("--variant", help="A variant of the game."),
    click.option(
        "--rules",
        multiple=True,
        metavar="FILE|DIR",
        help="Rule files, whole or only the changed keys; DIR@REF for those at a git commit. Repeatable.",
    ),
    click.option(
        "--set",
        multiple=True,
        metavar="KEY=VALUE",
        callback=lambda context, option, given: parse_assignments(given or ()),
        help="Change one setting. Repeatable.",
    ),
)
players_option = click.option(
    "-p", "--players", type=int, help="Seats at the table.  [default: the game's usual number]"
)
table_options = stacked(
    players_option,
    click.option(
        "-s",
        "--strategy",
        "strategies",
        multiple=True,
        metavar="NAME|FILE[:k=v,k=v]",
        help="A bot: a name, FILE.py or FILE.bot. Repeatable.",
    ),
)
seed_option = click.option("--seed", type=int, help="The same seed gives the same games.  [default: 0]")
seats_option = click.option(
    "--fixed-seats", is_flag=True, default=None, help="Seat the bots as listed, rather than in every seating."
)
machine_options = stacked(
    click.option("--jobs", type=int, help="How many threads to play on.  [default: every usable CPU]"),
    click.option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://127.0.0.1:8786."),
)


def judging_options(games: str = "How many games to play.  [default: 100000]") -> Callable[[F], F]:
    count = click.option("-n", "--games", type=Count(), help=games)
    return stacked(count, table_options, rule_options, seed_option, machine_options, seats_option)


play_options = stacked(
    judging_options(),
    click.option(
        "--precision",
        type=float,
        metavar="HALF_WIDTH",
        help="Stop once every win rate is known to within this, such as 0.002, or at the number of games.",
    ),
)
position_options = stacked(
    click.option("--start", metavar="DIR[:GAME]", help="Begin every game at a position of this stored or played game."),
    click.option("--turn", type=int, help="With --start: the position is the start of this turn."),
    click.option(
        "--seen-by", type=int, metavar="SEAT", help="With --turn: what this seat had not seen is dealt afresh."
    ),
    click.option(
        "--choice", type=int, help="With --start: the position is this choice, as replay --choices numbers it."
    ),
    click.option("--option", type=int, help="With --choice: the option to take.  [default: the one that was taken]"),
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))
