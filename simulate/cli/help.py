"""What `--help` says beyond each command's own words: the groups of commands, and an example of each."""

import inspect
from collections.abc import Iterator

import click

# By what a designer wants to do. The manual's page of commands runs these examples in this order.
GROUPS: dict[str, dict[str, list[str]]] = {
    "Find out whether a game or an edit is fair": {
        "review": ["review catquest --set cats.tiger_1.hp=90"],
        "run": ["run catquest -s brawler -s evolver --out duels"],
        "report": ["report duels"],
        "compare": ["compare quacks -n 20000 --set rounds=7"],
        "impact": ["impact quacks -n 5000 --only blue.1"],
        "sweep": ["sweep antidote -n 20000 --vary players=2..4"],
    },
    "Keep it fair, and mend it": {
        "check": ["check experiments/checks/catquest.toml --minutes 1"],
        "tune": ["tune experiments/drunkquest/fix.toml --out fix.toml"],
    },
    "See the game being played": {
        "play": ["play quacks -s odds -s learned"],
        "replay": ["replay duels 42"],
        "playtests": ["playtests drunkquest experiments/drunkquest/simulated_playtests.csv"],
        "export": ["export duels -n 100 --out duels.xlsx"],
    },
    "Learn how it is best played": {
        "tournament": ["tournament catquest --ladder 0"],
        "explain": ["explain catquest -s evolver -s brawler"],
        "exploit": ["exploit catquest -s brawler --only evolver"],
        "train": ["train catquest --from learned --set kills_to_win=3 --out short.bot"],
    },
    "Change the rules, or make your own": {
        "games": ["games"],
        "rules": ["rules antidote --out mybox"],
        "strategies": ["strategies quacks"],
        "new": ["new game mygame --like deck", "new strategy quacks mybot"],
        "bench": ["bench catquest -s brawler --seconds 0.5"],
    },
}
LONGEST_SUMMARY = 200


class Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(10), self.commands[name].short_help or "") for name in names])


def with_examples(group: click.Group) -> Iterator[tuple[click.Command, list[str]]]:
    """Each command, and each command within one."""
    for name, examples in (pair for commands in GROUPS.values() for pair in commands.items()):
        yield (command := group.commands[name]), examples
        for word, inner in getattr(command, "commands", {}).items():
            yield inner, [example for example in examples if example.split()[1] == word]


def open_with_examples(group: click.Group) -> None:
    for command, examples in with_examples(group):
        command.short_help = command.get_short_help_str(LONGEST_SUMMARY)
        lines = "".join(f"  simulate {example}\n" for example in examples)
        command.help = f"\b\nExample:\n{lines}\n{inspect.cleandoc(command.help or '')}"
