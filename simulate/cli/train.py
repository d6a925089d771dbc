"""The command that trains a bot."""

from typing import Any

import click

import simulate
from simulate.cli.options import Count, json_option, players_option, rule_options, seed_option
from simulate.cli.studies import present, presenting_a_part


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@click.option("--out", required=True, metavar="FILE.bot", help="The new file to write.")
@click.option(
    "--from",
    "from_",
    metavar="BOT",
    help="A trained bot to adapt, a scripted one to start from, or random for none.  [default: the best scripted bot]",
)
@click.option(
    "-s",
    "--strategy",
    "strategies",
    multiple=True,
    metavar="BOT",
    help="A rival to beat, in place of self-play. Repeatable.",
)
@click.option("--favour", multiple=True, metavar="ITEM", help="A card or an action that the bot must take. Repeatable.")
@click.option(
    "--forbid", multiple=True, metavar="ITEM", help="A card or an action that the bot must do without. Repeatable."
)
@click.option(
    "--minutes", type=float, help="Work that takes about this long on two cores.  [default: 2, or 0.5 to adapt]"
)
@click.option("-n", "--games", type=Count(), help="A budget in games, in place of --minutes.")
@click.option(
    "--across-rules", is_flag=True, default=None, help="Also train on other table sizes, variants and random edits."
)
@players_option
@rule_options
@seed_option
@click.option("--jobs", type=int, help="How many threads to play on.  [default: every usable CPU]")
@click.option("--report", metavar="DIR", help="Also write the report, and its tables as CSV, to a new or empty folder.")
@json_option
def train(game: str, as_json: bool, **options: Any) -> None:
    """Train a league of self-taught bots, which -s FILE.bot then seats."""
    with presenting_a_part(as_json):
        present(simulate.train(game, progress=True, **options), as_json, options["report"])
