"""The commands that list things and write files to start from."""

from pathlib import Path
from typing import Any

import click

import simulate
from simulate import shell
from simulate.cli.options import json_option, players_option, print_json, rule_options
from simulate.rules.kinds import as_toml


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the games."""
    from simulate.report.terminal import show, table

    listing = simulate.list_games()
    if as_json:
        print_json({"games": listing})
        return
    rows = [
        (
            g["name"],
            "-".join(map(str, sorted({g["fewest_players"], g["most_players"]}))),
            ", ".join(g["variants"]),
            f"{g['title']}. {g['about']}",
        )
        for g in listing
    ]
    show(table(("Game", "Players", "Variants", "About"), rows))


@click.command()
@click.argument("game")
@json_option
def strategies(game: str, as_json: bool) -> None:
    """List a game's bots, and the decisions that yours can override."""
    from simulate.report.terminal import show, table

    listing = simulate.list_strategies(game)
    if as_json:
        print_json(listing)
        return
    bots = []
    for bot in listing["strategies"]:
        params = [f"  {p['name']}={p['default']}: {p['about']} ({p['allowed']})" for p in bot["params"]]
        bots.append(
            (
                bot["name"] + ("\n(default)" if bot["name"] == listing["default"] else ""),
                "\n".join([bot["about"], *params]),
            )
        )
    decisions = [(d["name"], d["question"], d["answer"], d["default"]) for d in listing["decisions"]]
    show(table(("Bot", "How it plays"), bots), table(("Decision", "Question", "Answer", "Default"), decisions))


@click.command()
@click.argument("game")
@players_option
@rule_options
@click.option("--out", metavar="DIR", help="Write the rules as commented, editable files to a new or empty folder.")
@json_option
def rules(game: str, as_json: bool, **options: Any) -> None:
    """Validate a game's rules, and list every setting and what each card does."""
    from simulate.report.terminal import show, table

    settings = simulate.list_rules(game, **options)
    cards = simulate.list_cards(game, **{key: options[key] for key in ("variant", "rules", "set")})
    if as_json:
        print_json({"settings": settings, "cards": cards})
    elif options["out"] is not None:
        written = f"{len(settings)} settings" + " and the card tables" * any(Path(options["out"]).glob("*.csv"))
        click.echo(f"Wrote {written} to {options['out']}. Edit them, and pass the folder to --rules.")
    else:
        rows = [(s["key"], as_toml(s["value"]), s["allowed"], s["meaning"]) for s in settings]
        effects = [table(("Table", "Card", "What it does"), (list(card.values()) for card in cards))] if cards else []
        show(table(("Setting", "Value", "Range", "Meaning"), rows), *effects)


@click.group()
def new() -> None:
    """Write a file to start from."""


@new.command()
@click.argument("game")
@click.argument("name")
def strategy(game: str, name: str) -> None:
    """Write a small working bot to NAME.py."""
    path = simulate.new_strategy(game, name)
    click.echo(f"Wrote {path}. Try it: {shell.typed(['simulate', 'run', game, '-s', str(path)])}")


@new.command("game")
@click.argument("name")
@click.option(
    "--like",
    default="race",
    metavar="race|deck|draft|coop|teams|grid",
    help="The template to start from.  [default: race]",
)
def new_game(name: str, like: str) -> None:
    """Write a small working game to NAME.py, and its cards beside it."""
    path = simulate.new_game(name, like)
    click.echo(f"Wrote {path}. Try it: simulate run {shell.typed([str(path)])}")
