"""Experiment files: a command's options, kept as TOML."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simulate.errors import InputError, unknown
from simulate.paths import PathLike
from simulate.rules.kinds import Kind, ListOf, Number, OneOf, Switch, Verbatim, Whole
from simulate.rules.layers import BACKSLASHES, Layer, read_toml
from simulate.rules.problems import Problems

FORMAT_VERSION = 1
MOST_GAMES, MOST_JOBS = 10**12, 1024
PRECISION, MINUTES = Number(0.00001, 0.5), Number(0.001, 100_000)
TEXTS = ListOf(Verbatim(), 0, 1000)

# A key that ends in a dot is a table, whose own keys are checked later.
SHARED: dict[str, Kind | None] = {
    "format_version": Whole(1, 10**6),
    "title": Verbatim(),
    "about": Verbatim(),
    "game": Verbatim(),
    "games": Whole(1, MOST_GAMES),
    "players": Whole(1, 99),
    "strategies": TEXTS,
    "variant": Verbatim(),
    "rules": TEXTS,
    "set.": None,
    "seed": Whole(0, 2**63 - 1),
    "jobs": Whole(1, MOST_JOBS),
    "fixed_seats": Switch(),
    "precision": PRECISION,
}
VARY: dict[str, Kind | None] = {"vary": TEXTS, "vary.": None}
OWN: dict[str, dict[str, Kind | None]] = {
    "run": {"detail": TEXTS},
    "compare": {**VARY, "only": TEXTS, "change.": None},
    "impact": {**VARY, "only": TEXTS},
    "sweep": {**VARY, "only": TEXTS, "rulings": Switch()},
    "tournament": {"only": TEXTS, "ladder": Whole(0, 10**6), "learn": MINUTES},
    "explain": {},
    "exploit": {
        "only": TEXTS,
        "budget": Whole(100, MOST_GAMES),
        "trials": Whole(1, 10_000),
        "iterate": Whole(1, 30),
        "learn": MINUTES,
    },
    "review": {"against": Verbatim(), "minutes": MINUTES, "only": TEXTS, "remarks": Verbatim()},
    "check": {
        "max_games": Whole(1, MOST_GAMES),
        "minutes": MINUTES,
        "adapt": MINUTES,
        "check": None,
        **VARY,
        "trials": Whole(1, 10_000),
    },
}
PATH_KEYS = re.compile(r"(?:(?:vary|change)\.)?(?:game|rules|strategies)|vary|against")


def is_experiment(source: object) -> bool:
    return str(source).lower().endswith(".toml")


@dataclass(frozen=True)
class Experiment:
    path: Path
    layer: Layer
    study: str
    values: Mapping[str, Any]  # a table's keys are gathered under its name

    def settings(self, table: str) -> Layer:
        variant = {"variant": self.values["variant"]} if table == "set" and "variant" in self.values else {}
        return replace(self.layer, values={**self.values.get(table, {}), **variant}, prefix=f"{table}.")


def read_experiment(path: Path, command: str) -> Experiment:
    return experiment_in(read_toml(path), path, command)


def experiment_in(layer: Layer, path: Path, command: str) -> Experiment:
    """A file that names no study is one for `command`."""
    problems, values = Problems(), dict[str, Any]()
    if isinstance(version := layer.values.get("format_version"), int) and version > FORMAT_VERSION:
        raise InputError(f"{path} has format {version}, and this version of simulate reads up to {FORMAT_VERSION}")
    has_checks = any(key.partition(".")[0] == "check" for key in layer.values)
    try:
        study = str(
            OneOf(tuple(OWN)).read(
                layer.values.get("study", "check" if has_checks else command if command in OWN else "run")
            )
        )
    except ValueError as error:
        raise InputError(f"{layer.place('study')}: study: {error}") from None
    keys = {**SHARED, "study": Verbatim(), **OWN[study]}
    for key, value in layer.values.items():
        table, dot, inner = key.partition(".")
        if PATH_KEYS.fullmatch(key):
            for text in escaped_paths(value, layer.text):
                problems.add(layer.place(key), f"{key}: {text} is not read as it is written: {BACKSLASHES}")
            value = with_forward_slashes(value)
        if dot and f"{table}." in keys:
            values.setdefault(table, {})[inner] = value
        elif key not in keys:
            problems.add(layer.place(key), misplaced(table, study, keys))
        else:
            try:
                values[key] = kind.read(value) if (kind := keys[key]) else value
            except ValueError as error:
                problems.add(layer.place(key), f"{key}: {error}")
    if "game" not in layer.values and not problems:
        problems.add(str(path), 'it names no game; start it with a line such as game = "quacks". Rules go to --rules')
    problems.refuse_any()
    return Experiment(path, layer, study, values)


def escaped_paths(value: Any, source: str) -> Iterator[str]:
    """As written. "C:\\new" is valid TOML, and holds a line break."""
    if isinstance(value, list):
        yield from (text for each in value for text in escaped_paths(each, source))
    elif isinstance(value, str) and re.search(r"[\b\t\n\f\r]", value):
        written = json.dumps(value, ensure_ascii=False)
        yield from [written] if written in source else []


def with_forward_slashes(value: Any) -> Any:
    """So that a file from Windows finds its paths, and labels its bots, alike on every system."""
    if isinstance(value, list):
        return list(map(with_forward_slashes, value))
    return value.replace("\\", "/") if isinstance(value, str) else value


def misplaced(key: str, study: str, keys: Mapping[str, Any]) -> str:
    if f"{key}." in keys:
        return f"{key} is a table: write [{key}] on a line of its own, and then a line for each key"
    if key == "check" == study:
        return "write [[check]] with double brackets, once for each check"
    if key in keys:
        return f"{key} takes a value, and is no table"
    if others := [name for name, own in OWN.items() if key in own or f"{key}." in own]:
        return f'{key} is not for {study}; it goes with study = "{others[0]}"'
    return f"{unknown('key', key, dict.fromkeys(name.rstrip('.') for name in keys))} A game's settings go under [set]."


def study_in(file: PathLike) -> str:
    """A check file is played as a plain run here; `check` judges it."""
    study = read_experiment(Path(file), "run").study
    return "run" if study == "check" else study
