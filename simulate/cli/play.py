"""The commands that play games."""

import io
import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

import click

import simulate
from simulate import shell
from simulate.cli.options import (
    Count,
    json_option,
    play_options,
    position_options,
    print_json,
    rule_options,
    seats_option,
    seed_option,
    table_options,
)
from simulate.cli.studies import run_study

trust_option = click.option(
    "--trust", multiple=True, metavar="FILE.py", help="Let the folder run this file of code. Repeatable."
)


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@play_options
@position_options
@click.option("--detail", multiple=True, metavar="TABLE", help="Also write a further table, such as rounds.")
@click.option("--out", metavar="DIR", help="A new or empty folder for the results.  [default: runs/GAME-NNN]")
@click.option("--resume", is_flag=True, help="Take up the run in --out where it stopped, or extend it to a larger -n.")
@json_option
def run(game: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Let bots play many games, store them, and print who wins. An experiment file may name a study instead."""
    from simulate.planning.experiments import is_experiment, read_experiment, study_in
    from simulate.report.progress import notify
    from simulate.report.terminal import show, summary_blocks
    from simulate.store.folders import next_free_folder

    named = out is not None or options["resume"]
    with nullcontext(out) if named else next_free_folder(Path(game).stem.lower()) as folder:
        if is_experiment(game) and (study := study_in(game)) != "run":
            if options.pop("detail"):
                raise click.UsageError(f"--detail is for plain runs, and {game} holds a study")
            run_study(study, game, as_json=as_json, out=folder, **options)
            return
        if is_experiment(game) and read_experiment(Path(game), "run").study == "check":
            notify(f"This plays the games of {game}, and judges none of its checks. For that, use simulate check.")
        summary = simulate.run(game, out=folder, progress=True, **options).summary()
    if as_json:
        print_json(summary)
    else:
        show(
            *summary_blocks(summary),
            f"The results are in {folder}. For findings and figures: simulate report {shell.typed([str(folder)])}",
        )


@click.command()
@click.argument("game", metavar="GAME|DIR")
@click.option("--seat", type=int, multiple=True, help="A seat for a person, counted from 0. Repeatable.  [default: 0]")
@table_options
@rule_options
@click.option("--seed", type=int, help="The same seed gives the same luck.  [default: any; or 0, if input is piped]")
@click.option("--advisor", metavar="BOT", help="The bot that gives hints.  [default: the game's self-taught one]")
@click.option("--out", metavar="DIR", help="A new or empty folder to save the game in.  [default: runs/GAME-NNN]")
@click.option("--resume", is_flag=True, help="Go on with the game in --out.")
@trust_option
@json_option
def play(game: str, as_json: bool, **options: Any) -> None:
    """Play a game yourself, against bots; or go on with a saved one. Each line of input is an option's number."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray key is then only a bad answer
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        standing = simulate.play(game, **options)
    if as_json:
        print_json(standing)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("folder", metavar="DIR|GAME|EXPERIMENT.toml")
@click.argument("game_number", type=Count(), default=0)
@table_options
@rule_options
@seed_option
@seats_option
@click.option(
    "--item", multiple=True, metavar="NAME", help="Give this card to one seat, as `impact` does. Twice for a pair."
)
@click.option("--without", is_flag=True, help="With --item: play the same game, but with that seat doing without it.")
@position_options
@click.option("--choices", is_flag=True, help="List the game's choices by number, in place of the story.")
@trust_option
def replay(folder: str, game_number: int, choices: bool, **options: Any) -> None:
    """Tell one game, move by move. Games are numbered from 0. The options are for a game that is not stored."""
    try:
        told = simulate.replay(folder, game_number, **options)
    except simulate.GameError as error:
        click.echo(error.story)
        raise
    click.echo("\n".join(told.choices) if choices else told)
    if not told.matches:
        raise simulate.SimulateError(f"game {game_number} no longer comes out as it is stored in {folder}")


@click.command()
@click.argument("game", required=False)
@table_options
@rule_options
@click.option("--seconds", type=float, default=2.0, show_default=True, help="About how long each measurement lasts.")
@json_option
def bench(as_json: bool, **options: Any) -> None:
    """Measure games per CPU second for each game and bot, and thread scaling."""
    from simulate.report.terminal import show, table

    measured = simulate.bench(**options)
    if as_json:
        print_json(measured)
        return
    speeds = [(row["game"], row["strategy"], f"{row['games_per_cpu_second']:,.0f}") for row in measured["speeds"]]
    threads = [
        (
            row["game"],
            row["jobs"],
            f"{row['games_per_second']:,.0f}",
            f"{row['busy_cores']:.2f}",
            f"{row['cpu_per_game']:.2f}",
        )
        for row in measured["threads"]
    ]
    show(
        table(("Game", "Bot in every seat", "Games per CPU second"), speeds, numeric_from=2),
        table(("Game", "Threads", "Games per second", "Busy cores", "CPU per game, against one thread"), threads, 1),
    )
