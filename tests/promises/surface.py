"""Everything that a program can lean on, a line each. It uses only what every release has, so any of them can run it.

python -m tests.promises.surface VERSION    # at a release: stores what its docs show, as surface/VERSION.txt
"""

import inspect
import json
import re
import sys
import tempfile
import typing
from contextlib import chdir
from enum import Enum
from importlib import import_module
from pathlib import Path

import click

import simulate
from simulate.cli.main import cli

GAMES = ("quacks", "antidote", "catquest", "drunkquest")
DETAILS = {"quacks": "rounds", "antidote": "cards", "catquest": "cats", "drunkquest": "cards"}
MODULES = ("simulate", "simulate.kit", "simulate.testing")
MODULES += tuple(f"simulate.games.{game}{part}" for game in GAMES for part in ("", ".modding"))
GATE = "game = 'catquest'\nmax_games = 4000\n[[check]]\nmetric = 'mean(games.turns)'\nat_most = 9\nmax_shift = 50\n"
STORED = Path(__file__).with_name("surface")


def arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_KEYWORD:
            options = typing.get_args(each.annotation)
            yield from (f"{name}({key}=)" for key in (options[0].__annotations__ if options else ["*"]))
            yield from (f"{name}({key} is optional)" for each in options for key in each.__optional_keys__)
        elif each.name != "self":
            if each.kind is not each.KEYWORD_ONLY:
                yield f"{name}(argument {place})"
            if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
                yield f"{name}({each.name}=)"
            if each.default is not each.empty:
                yield f"{name}({each.name} is optional)"


def public(owner):
    return [name for name in {*dir(owner), *getattr(owner, "__annotations__", ())} if not name.startswith("_")]


def fields(record, path, seen=()):
    """Of a view, and of all that it leads to. Lists and links are looked through."""
    for inner in typing.get_args(record)[:1]:
        yield from fields(inner, path, seen)
    if isinstance(record, type) and hasattr(record, "_hints_") and record not in seen:
        for name in (name for name in public(record) if not name.startswith("from_")):
            yield f"{path}.{name}"
            yield from fields(record._hints_.get(name), f"{path}.{name}", (*seen, record))


def names():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if isinstance(value, type) and issubclass(value, Enum):
                yield from (f"{path}.{member}" for member in value.__members__)
            elif hasattr(value, "_hints_"):
                yield from fields(value, path)
            elif isinstance(value, type) and not issubclass(value, Exception):
                yield from arguments(path, value) if name in ("Game", "Param") else ()
                for member in public(value):
                    yield f"{path}.{member}"
                    method = getattr(value, member, None)
                    yield from arguments(f"{path}.{member}", method) if inspect.isfunction(method) else ()
            elif callable(value) and not isinstance(value, type) and not typing.get_args(value):
                yield from arguments(path, value)


def commands(command=cli, path="simulate"):
    yield path
    for option in command.params:
        yield from (f"{path} {flag}" for flag in option.opts if isinstance(option, click.Option))
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from () if key in ("rules", "cards", "params", "bots", "fix") else keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, path)


def contents_of(game):
    listing = simulate.list_strategies(game)
    yield from keys(listing, "json strategies")
    yield from (f"{game} decision {row['name']} answers {row['answer']}" for row in listing["decisions"])
    for bot in listing["strategies"]:
        yield f"{game} bot {bot['name']}"
        yield from (f"{game} bot {bot['name']}:{param['name']}" for param in bot["params"])
    for variant in next(row["variants"] for row in simulate.list_games() if row["name"] == game):
        yield f"{game} variant {variant}"
        yield from (f"{game} setting {row['key']}" for row in simulate.list_rules(game, variant=variant))
    fullest = "all_in" if game == "quacks" else None
    results = simulate.run(game, games=4, variant=fullest, strategies="random", detail=DETAILS[game])
    yield from keys(results.summary(), "json run")
    yield from keys(results.manifest, "manifest")
    for table in results.manifest["tables"]:
        yield from (f"{game} column {table}.{column}" for column in results.table(table))
    for table, rows in results.manifest["cards"].items():
        yield from (f"{game} card column {table}.{column}" for column in rows[0])


def own_game():
    game = import_module("simulate.kit").Game("race")
    for step in ("play_turn(g, seat): pass", "finished(g): return True", "score(g, seat): return 0"):
        exec(f"@game.defines\ndef {step}", {"game": game})
    yield from (line for line in fields(game.kernel.state, "own g") if line.count(".") == 1)
    yield from fields(game.kernel.view, "own view")
    for method in ("roll", "draw", "confirm", "choose", "choose_at_once"):
        yield from arguments(f"own g.{method}", getattr(game.kernel.state, method))


def json_keys():
    small, two = {"games": 40}, ["brawler", "evolver"]
    Path("gate.toml").write_text(GATE)
    simulate.update_baseline("gate.toml")
    outputs = {
        "report": simulate.run("catquest", **small).report(),
        "compare": simulate.compare("catquest", set={"item_limit": 1}, **small),
        "impact": simulate.impact("catquest", only="swap", **small),
        "sweep": simulate.sweep("catquest", vary="item_limit=1,2", **small),
        "rulings": simulate.sweep("catquest", rulings=True, only="rounding", strategies=two, **small),
        "tournament": simulate.tournament("catquest", strategies=two, **small),
        "explain": simulate.explain("catquest", strategies=two, **small),
        "exploit": simulate.exploit("catquest", only="brawler", budget=100, **small),
        "tune": simulate.tune("gate.toml", vary="kills_to_win=1,4"),
        "check": simulate.check("gate.toml"),
    }
    for name, output in outputs.items():
        yield from keys(json.loads(json.dumps(output.summary())), f"json {name}")
    yield from keys(simulate.list_games(), "json games")
    yield from keys(simulate.list_rules("catquest"), "json rules")
    yield from keys(simulate.bench("catquest", strategies="brawler", seconds=0.001), "json bench")


def surface():
    """Python's names, and the rest."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return {*names(), *own_game()}, {*commands(), *json_keys(), *(x for game in GAMES for x in contents_of(game))}


def documented(docs):
    """A Python name counts if the user docs use each of its words. The rest is all on show, by a command."""
    pages = [page for page in docs.rglob("*.md") if page.name != "architecture.md"]
    code = re.findall(r"```.*?```|`[^`]*`", "".join(page.read_text("utf-8") for page in pages), re.DOTALL)
    words = {*re.findall(r"\w+", " ".join(code)), "own", "View", "argument", "is", "optional", *map(str, range(9))}
    words.discard("host")  # an option of Dask's
    python, rest = surface()
    return rest | {line for line in python if set(re.findall(r"\w+", line)) <= words}


if __name__ == "__main__":
    STORED.mkdir(exist_ok=True)
    (STORED / f"{sys.argv[1]}.txt").write_text("\n".join(sorted(documented(Path("docs")))) + "\n", encoding="utf-8")
