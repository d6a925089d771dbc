"""Write the parts of the manual that follow from the code, so that they cannot drift from it.

python docs/tools/generate.py

A page asks for a part with `<!-- generated: PART [GAME] -->`, and the part reaches to the next `<!-- end -->`.
"""

import inspect
import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

import click

import simulate
from simulate.cli.help import GROUPS, with_examples
from simulate.cli.main import cli
from simulate.framework.card_rules import CardRules
from simulate.framework.reporting.columns import SHARED_MEANINGS
from simulate.planning.plans import make_rules
from simulate.planning.setups import Options
from simulate.rules.kinds import as_toml

DOCS = Path(__file__).parent.parent
PART = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
FULLEST = {"quacks": {"variant": "all_in", "set": {"book_set": "random", "books.black": "random", "test_tubes": True}}}


def plain(text: object) -> str:
    """On one line, and with no mark that would start a tag or emphasis outside code."""
    parts = " ".join(str(text).split()).split("`")
    parts[::2] = [re.sub(r"([*\[\]])", r"\\\1", part).replace("<", "&lt;") for part in parts[::2]]
    return "`".join(parts)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headers, ["---"] * len(headers), *([plain(cell).replace("|", r"\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def commands() -> Iterator[str]:
    headings = {next(iter(names)): heading for heading, names in GROUPS.items()}
    for command, examples in with_examples(cli):
        is_inner = command not in cli.commands.values()
        yield from [f"## {headings[command.name]}"] if command.name in headings and not is_inner else []
        if isinstance(command, click.Group):
            continue
        name = " ".join(examples[0].split()[: 1 + is_inner])
        context = click.Context(command, info_name=f"simulate {name}")
        yield f"### {name}"
        yield from map(plain, (command.help or "").split("\n\n")[1:])
        yield "```sh\n" + "".join(f"simulate {example}\n" for example in examples) + "```"
        yield f"Usage: `simulate {name} {' '.join(command.collect_usage_pieces(context))}`"
        if options := list(
            filter(None, (it.get_help_record(context) for it in command.params if isinstance(it, click.Option)))
        ):
            yield table(("Option", "Meaning"), ((f"`{flags}`", meaning) for flags, meaning in options))


def signature(name: str, function: Callable[..., Any]) -> str:
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return f"{name}{found.replace(parameters=bare, return_annotation=found.empty)}"


def docstring(name: str, thing: object) -> list[str]:
    if not (text := inspect.getdoc(thing)):
        raise ValueError(f"{name} is public, so it needs a docstring")
    return [textwrap.fill(plain(paragraph), 120, break_on_hyphens=False) for paragraph in text.split("\n\n")]


def functions() -> Iterator[str]:
    for name in simulate.__all__:
        if inspect.isfunction(function := getattr(simulate, name)):
            yield from (f"### {name}", f"`{signature(f'simulate.{name}', function)}`", *docstring(name, function))


def classes() -> Iterator[str]:
    for name in simulate.__all__:
        if inspect.isclass(kind := getattr(simulate, name)):
            yield from (f"### The class {name}", *docstring(name, kind))
            for key, member in sorted(vars(kind).items()):
                if key[0] != "_" and hasattr(member, "__get__"):
                    yield f"#### {name}.{key}"
                    yield from [f"`{signature(key, member)}`"] if inspect.isfunction(member) else []
                    yield from docstring(f"{name}.{key}", member)


def options() -> Iterator[str]:
    flags = {each.name: each for each in cli.commands["run"].params if isinstance(each, click.Option)}
    unlike_the_option = {
        "strategies": "A bot or a list of bots. Each is a name, FILE.py or FILE.bot, as for `-s`, or a bot object.",
        "rules": "A rule file or folder, or a list of them; DIR@REF for those at a git commit.",
        "set": 'The settings to change, as a dict such as `{"rounds": 7}`.',
        "progress": "`True` shows a progress bar.",
    }
    rows = [
        (f"`{key}`", code(flags[key].opts[-1:]) if key in flags else "", unlike_the_option.get(key) or flags[key].help)
        for key in Options.__annotations__
    ]
    yield table(("Argument", "On the command line", "Meaning"), rows)


def settings(game: str) -> Iterator[str]:
    files = {key: setting.file for key, setting in make_rules(game, None, None, None).settings.schema.items()}
    listed = sorted(simulate.list_rules(game), key=lambda row: list(files.values()).index(files[row["key"]]))
    for file, own in groupby(listed, lambda row: files[row["key"]]):
        rows = [(f"`{row['key']}`", f"`{as_toml(row['value'])}`", row["allowed"], row["meaning"]) for row in own]
        yield from (f"## In {file}.toml", table(("Setting", "Default", "Takes", "Meaning"), rows))


def card_rules(game: str) -> CardRules:
    rules = make_rules(game, None, None, None)
    assert isinstance(rules, CardRules)
    return rules


def some_of(own: Collection[str], every: Collection[str]) -> str:
    missing = sorted(word for word in every if word not in own)
    return "any" if not missing else f"any but {code(missing)}" if len(missing) < len(own) else code(sorted(own))


def effect_words(game: str) -> Iterator[str]:
    words = card_rules(game).effect_words
    triggers = {trigger: None for usage in words.usages.values() for trigger in usage.triggers}
    targets = {target: None for usage in words.usages.values() for target in usage.targets}
    rows = []
    for name, usage in sorted(words.usages.items()):
        amount = usage.amount.allowed if usage.amount else ""
        amount += "" if usage.usual_amount is None else f"; {usage.usual_amount} if left out"
        aims = some_of(usage.targets, targets) + (f"; `{usage.usual_target}` if left out" if usage.usual_target else "")
        taken = dict.fromkeys((*usage.needs, *usage.options))
        own = ", ".join(f"`{option}`" + " (needed)" * (option in usage.needs) for option in taken)
        does = inspect.getdoc(words.word_exports[name].function)
        rows.append((f"`{name}`", does, amount, aims, some_of(usage.triggers, triggers), own))
    yield table(("Word", "What it does", "Amount", "Targets", "Triggers", "Options"), rows)


def quantities(game: str) -> Iterator[str]:
    rows = [
        (
            f"`{'self.' * each.is_of_one}{name}`",
            ("whether " * each.is_flag + each.about).replace("{who}", "this one").replace("{user}", "the card's user"),
        )
        for name, each in sorted(
            card_rules(game).effect_words.quantities.items(), key=lambda pair: not pair[1].is_of_one
        )
    ]
    yield table(("Quantity", "It is"), rows)


def columns(game: str) -> Iterator[str]:
    meanings, found = import_module(f"simulate.games.{game}.reporting.columns").MEANINGS, dict[str, dict[str, None]]()
    variants = next(each["variants"] for each in simulate.list_games() if each["name"] == game)
    for options in [FULLEST[game]] if game in FULLEST else [{"variant": variant} for variant in variants]:
        rules = make_rules(game, str(options["variant"]), None, options.get("set"))  # type: ignore[arg-type]
        for name, own in rules.tables(rules.player_counts[-1]).items():
            found.setdefault(name, {}).update(dict.fromkeys(column.name for column in own.columns))
    for name, names in found.items():
        known = {**SHARED_MEANINGS[""], **SHARED_MEANINGS.get(name, {}), **meanings.get(name, {})}
        yield from (f"## The table {name}", table(("Column", "Holds"), ((f"`{each}`", known[each]) for each in names)))


def bots(game: str) -> Iterator[str]:
    listing = simulate.list_strategies(game)
    for bot in listing["strategies"]:
        yield f"### {bot['name']}"
        yield plain(bot["about"]) + " It is the default." * (bot["name"] == listing["default"])
        rows = [(f"`{p['name']}`", f"`{p['default']}`", p["allowed"], p["about"]) for p in bot["params"]]
        yield from [table(("Parameter", "Default", "Takes", "Meaning"), rows)] if rows else []


def decisions(game: str) -> Iterator[str]:
    listing = simulate.list_strategies(game)["decisions"]
    rows = [(f"`{each['name']}`", each["question"], f"`{each['answer']}`", each["default"]) for each in listing]
    yield table(("Decision", "Question", "Answer", "Default"), rows)


PARTS: dict[str, Callable[..., Iterator[str]]] = {
    part.__name__: part
    for part in (commands, functions, classes, options, settings, effect_words, quantities, columns, bots, decisions)
}


def generated(page: str) -> str:
    def part(found: re.Match[str]) -> str:
        name, *arguments = found[2].split()
        return "\n\n".join([found[1].rstrip(), *PARTS[name](*arguments), found[3]])

    return PART.sub(part, page)


if __name__ == "__main__":
    for path in DOCS.rglob("*.md"):
        path.write_text(generated(path.read_text("utf-8")), "utf-8", newline="\n")
