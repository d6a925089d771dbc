"""Recorded choices as they are stored: in choices.json for a game that people play, and in the manifest of a run that
starts from a position. Each is a line: the seat, the decision, the answer, and any standing orders."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from simulate.engine.game import Kernel
from simulate.engine.run.starting import Choice, RecordedSeat, Start
from simulate.engine.state import MOST_SEATS
from simulate.engine.view import MOST_OPTIONS
from simulate.errors import InputError, SimulateError
from simulate.files import put_files
from simulate.store.json_files import LARGEST_MANIFEST, read_json
from simulate.store.json_schema import faults

FORMAT_VERSION = 1
FILE_NAME = "choices.json"

LINES = [re.compile(r"[0-7] \w{1,100} [0-9]{1,4}( -?[0-9]{1,10}){0,16}")]
LOADOUT = (re.compile(r"\w{1,100}"), dict)
START = {
    "seed": range(2**63),
    "game": range(2**63),
    "seats": [{"loadout": (*LOADOUT, None), "is_self_taught": bool}],
    "choices": LINES,
    "turn": range(-1, 2**31),
    "seen_by": range(MOST_SEATS),
    "answer": range(-1, MOST_OPTIONS),
    "about": str,
    "taken": str,
}
PARTING = {"choice": int, "turn": int, "seat": int, "text": str, "command": str}
SHAPE = {"format_version": int, "choices": LINES, "partings?": [PARTING]}


def as_lines(choices: Iterable[Choice], kernel: Kernel) -> list[str]:
    names = [decision.name for decision in kernel.decisions]
    return [" ".join(map(str, (each.seat, names[each.decision], each.answer, *each.orders))) for each in choices]


def from_lines(lines: Iterable[str], kernel: Kernel, place: Path) -> list[Choice]:
    numbers, found = {decision.name: int(decision.ask) for decision in kernel.decisions}, []
    for seat, name, answer, *orders in map(str.split, lines):
        if name not in numbers:
            raise InputError(f'{place}: it records the decision "{name}", which {kernel.name} no longer has')
        found.append(Choice(int(seat), numbers[name], int(answer), tuple(map(int, orders))))
    return found


def start_facts(start: Start, kernel: Kernel) -> dict[str, Any]:
    seats = [recorded._asdict() for recorded in start.seats]
    return vars(start) | {"seats": seats, "choices": as_lines(start.choices, kernel)}


def stored_start(facts: Mapping[str, Any], kernel: Kernel, place: Path) -> Start:
    seats = [RecordedSeat(each["loadout"], each["is_self_taught"]) for each in facts["seats"]]
    own: dict[str, Any] = {"seats": seats, "choices": from_lines(facts["choices"], kernel, place)}
    return Start(**{key: facts[key] for key in START} | own)


def write_choices(folder: Path, choices: Iterable[Choice], kernel: Kernel, **more: Any) -> None:
    stored = {"format_version": FORMAT_VERSION, **more, "choices": as_lines(choices, kernel)}
    try:
        put_files(folder, {FILE_NAME: json.dumps(stored) + "\n"})
    except OSError as error:
        raise SimulateError(f"{folder}: cannot save the game: {error.strerror or error}") from None


def read_choices(folder: Path) -> dict[str, Any]:
    path = folder / FILE_NAME
    try:
        stored: dict[str, Any] = read_json(path, LARGEST_MANIFEST)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {error}") from None
    if (
        isinstance(stored, dict)
        and isinstance(version := stored.get("format_version"), int)
        and version > FORMAT_VERSION
    ):
        found = f"format {version}, and this version reads up to {FORMAT_VERSION}"
        raise InputError(f"{path} was written by a newer version: it has {found}")
    for fault in faults(stored, SHAPE):
        raise InputError(f"{path} is damaged: {fault}")
    return stored
