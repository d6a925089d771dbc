"""The commands that answer balance questions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

import simulate
from simulate.cli.options import F, json_option, judging_options, play_options, position_options, print_json, stacked

resume_option = click.option("--resume", is_flag=True, help="Take up the study in --out where it was stopped.")
output_options = stacked(
    click.option("--out", metavar="DIR", help="Also write a report, and the tables as CSV, to a new or empty folder."),
    resume_option,
    json_option,
)
study_options = stacked(play_options, position_options, output_options)
vary_option = click.option(
    "--vary", multiple=True, metavar="KEY=LOW..HIGH|A,B,C", help="A setting, BOT.PARAMETER, players, variant or rules."
)


def only_option(what: str) -> Callable[[F], F]:
    return click.option("--only", multiple=True, metavar="NAME", help=f"{what} Repeatable.")


def learn_option(what: str) -> Callable[[F], F]:
    return click.option("--learn", type=float, metavar="MINUTES", help=what)


def present(study: "simulate.Study", as_json: bool, out: object) -> None:
    from simulate.report.terminal import document_blocks, show

    if as_json:
        print_json(study.summary())
    else:
        show(
            *document_blocks(study._document),
            *([f"The report is in {out}: open report.html"] if out is not None else []),
        )


@contextmanager
def presenting_a_part(as_json: bool) -> Iterator[None]:
    """Of a study that is interrupted."""
    from simulate.report.study import Interrupted

    try:
        yield
    except Interrupted as stopped:
        present(stopped.study, as_json, stopped.folder)
        raise


def run_study(name: str, *sources: str | None, as_json: bool, **options: Any) -> None:
    with presenting_a_part(as_json):
        present(getattr(simulate, name)(*sources, progress=True, **options), as_json, options["out"])


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--out", metavar="DIR", help="Where to write the report.  [default: the result folder]")
@json_option
def report(folder: str, out: str | None, as_json: bool) -> None:
    """Write report.html and report.md for a result folder, and print its findings."""
    present(simulate.write_report(folder, out=out), as_json, out or folder)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml|DIR")
@click.argument("second", required=False)
@vary_option
@only_option("A column whose mean to compare; the default is all.")
@study_options
def compare(game: str, second: str | None, **options: Any) -> None:
    """Play two rule sets on the same seeds.

    The first is the game as it stands, and the second has your --set, --rules or --variant. Or give --vary KEY=A,B; or
    two experiment files; or two result folders.
    """
    run_study("compare", game, second, **options)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@vary_option
@only_option("An item, a kind such as book, or a pattern such as 'blue*'.")
@study_options
def impact(game: str, **options: Any) -> None:
    """Rank cards, pieces and actions by what they cause.

    -n counts for each arm of each item: -n 10000 gives about one point either way, in minutes.

    --vary charts the worth of the cards that differ, across values or across versions such as rules=DIR@v1,DIR.
    """
    run_study("impact", game, **options)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@vary_option
@click.option("--rulings", is_flag=True, default=None, help="Try the other reading of each ruling, in place of --vary.")
@only_option("A column whose mean to show; with --rulings, an open point.")
@study_options
def sweep(game: str, **options: Any) -> None:
    """Play one or two settings over a grid. -n counts for each point."""
    run_study("sweep", game, **options)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@only_option("A bot to keep.")
@click.option(
    "--ladder",
    type=int,
    metavar="GAMES",
    help="Games for each lookahead bot on the skill ladder; 0 for none.  [default: -n / 500]",
)
@learn_option("Train a bot for this long, as the ladder's last rung.")
@study_options
def tournament(game: str, **options: Any) -> None:
    """Play all bots against each other: a ranking, a matrix and the equilibrium mix."""
    run_study("tournament", game, **options)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@study_options
def explain(game: str, **options: Any) -> None:
    """Show where the gap between two bots comes from. Name them with -s."""
    run_study("explain", game, **options)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@click.argument("sheet")
@judging_options("The games for each bot at each table size.  [default: 4000]")
@output_options
def playtests(game: str, sheet: str, **options: Any) -> None:
    """Set a record of real games beside the simulation.

    SHEET is a CSV or .xlsx file with a row for each player, and any of seat, character, score, winner, minutes and
    drinks. -s names the bots that people may resemble; the default is all.
    """
    run_study("playtests", game, sheet, **options)
