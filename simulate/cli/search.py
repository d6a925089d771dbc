"""The commands that search."""

import sys
from itertools import count
from pathlib import Path
from typing import Any

import click

import simulate
from simulate.cli.gate import STATUSES
from simulate.cli.options import Count, json_option, judging_options
from simulate.cli.studies import (
    learn_option,
    only_option,
    present,
    presenting_a_part,
    resume_option,
    run_study,
    study_options,
)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@only_option("A bot to search from, as for -s; parameters that you give stay fixed.  [default: all]")
@click.option("--budget", type=Count(), help="Games for each search.  [default: 400000]")
@click.option("--trials", type=int, help="Sets of parameters to try in each search.  [default: 100]")
@click.option(
    "--iterate",
    is_flag=False,
    flag_value=-1,
    type=int,
    metavar="[ROUNDS]",
    help="Let the winner join the table, and search again.  [default: two more rounds than players]",
)
@learn_option("In each search, also train a bot against the table for this long.")
@study_options
def exploit(game: str, iterate: int | None, **options: Any) -> None:
    """Search for the best reply to the table given with -s. -n fresh games then measure it."""
    run_study("exploit", game, iterate=True if iterate == -1 else iterate, **options)


@click.command()
@click.argument("file", metavar="CHECKFILE")
@click.option(
    "--vary", multiple=True, metavar="KEY=LOW..HIGH|A,B,C", help="A setting or a card's cell that may change."
)
@click.option("--trials", type=int, help="The most candidates to try.  [default: 40]")
@click.option("--retune", is_flag=True, default=None, help="Tune the bots afresh for each candidate.")
@click.option("--budget", type=Count(), help="With --retune: the games for each tuning.  [default: 40000]")
@learn_option("Retune by training each bot for this long.")
@judging_options("The most games for each candidate.  [default: the file's max_games, up to 100000]")
@click.option("--out", metavar="FILE.toml|FILE.csv|DIR", help="The rules file, a copy of the sheet, or a folder.")
@resume_option
@json_option
def tune(file: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Search for the smallest change that passes a check file, and write it as a rules file.

    It exits with 1 if nothing works, or 3 if some are undecided.
    """
    names = (f"{Path(file).stem}-fix{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    out = out or next(name for name in names if not Path(name).exists())
    with presenting_a_part(as_json):
        study = simulate.tune(file, out=out, progress=True, **options)
    present(study, as_json, None if out.lower().endswith((".toml", ".csv")) else out)
    sys.exit(STATUSES[study.summary()["verdict"]])
