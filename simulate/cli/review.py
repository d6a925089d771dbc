"""The command that reviews a game or an edit."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from simulate.cli.options import Count, json_option, machine_options, rule_options, seed_option, table_options
from simulate.cli.studies import only_option, resume_option, run_study


@click.command()
@click.argument("game", metavar="GAME|EXPERIMENT.toml")
@click.option(
    "--against",
    metavar="FILE|DIR",
    help="The game before the edit: rule files, a run, a baseline or an earlier review.",
)
@click.option(
    "--minutes", type=float, help="Work that takes about this long on two cores.  [default: 5; 1 for an edit]"
)
@click.option("-n", "--games", type=Count(), help="A budget in games, in place of --minutes.")
@only_option("A card or a kind to spend the budget on.")
@table_options
@rule_options
@seed_option
@machine_options
@click.option("--title", help="Your own title for the report.")
@click.option("--remarks", help="Your own words, for the top of the report.")
@click.option("--out", metavar="DIR", help="A new or empty folder for the report.  [default: a new one under runs/]")
@resume_option
@json_option
def review(game: str, out: str | None, **options: Any) -> None:
    """Say whether a game is balanced; or with --set, --rules or --against, what that edit did.

    It exits with 0 whatever it finds. Bots that you name with -s join its panel.
    """
    from simulate.store.folders import next_free_folder

    is_named = out is not None or options["resume"]
    with nullcontext(out) if is_named else next_free_folder(f"{Path(game).stem.lower()}-review") as folder:
        run_study("review", game, out=folder, **options)
