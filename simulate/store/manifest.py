"""manifest.json: everything that is constant over a run."""

import json
import re
from pathlib import Path
from typing import Any

from simulate import shell
from simulate.engine.state import MOST_PLAYERS, MOST_SEATS
from simulate.errors import InputError
from simulate.files import put_files
from simulate.paths import shareable
from simulate.store.choice_files import LOADOUT, START
from simulate.store.json_files import LARGEST_MANIFEST, read_json
from simulate.store.json_schema import ANY_KEY, HASH, NAME, PYTHON_FILE, faults

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
ALWAYS_WRITTEN = ("games", "seats")
FIRED_KEY = "simulate.fired"  # in the footer of each file of `games`: a count for each of the manifest's effects
COUNT = range(2**63)
CODE = {"file": PYTHON_FILE, "file_from_results?": PYTHON_FILE, "source_hash": HASH}
BOT_FILE = re.compile(r"[^\0]+\.(py|bot)", re.IGNORECASE)
BOT = {
    "label": str,
    "name": str,
    "about?": str,
    "params": {ANY_KEY: (str, int, float)},
    "built_in?": re.compile(r"(?!.*\.py\s*$)[^/\\]+", re.IGNORECASE),
    "file?": BOT_FILE,
    "file_from_results?": BOT_FILE,
    "source_hash?": HASH,
    "kit?": LOADOUT,
    "advisor?": str,
}
SPREAD = {
    "name": str,
    "table": re.compile("games|seats"),
    "column": NAME,
    "per": range(1, 2**31),
    "above": [(int, float)],
    "rule_of_thumb": (int, float, None),
}
SHAPE = {
    "game": NAME,
    "title": str,
    "command": str,
    "version": str,
    "run_id?": HASH,
    "outcomes": [str],
    "stand_ins": [str],
    "caveats": [str],
    "unmodelled?": {ANY_KEY: int},
    "untested?": {ANY_KEY: {ANY_KEY: str}},
    "card_texts?": {ANY_KEY: {ANY_KEY: str}},
    "card_sentences?": {ANY_KEY: {ANY_KEY: str}},
    "effects?": [{"table": str, "card": str, "effect": str, "is_edited": bool}],
    "spreads?": [SPREAD],
    "changed?": [[str]],
    "cards": {ANY_KEY: [{ANY_KEY: str}]},
    "rule_code": [CODE],
    "game_file?": CODE,
    "data_files?": {ANY_KEY: HASH},
    "toolchain?": {ANY_KEY: str},
    "seed": COUNT,
    "players": range(1, MOST_SEATS + 1),
    "fixed_seats": bool,
    "line_up": [BOT],
    "start?": START,
    "rules": {"variant": str},
    "tables": [NAME],
    "source_hashes": dict,
    "progress": {
        "games": COUNT,
        "asked_for?": (int, float, None),
        "precision?": (float, None),
        "games_per_second?": (int, float, None),
    },
}

Manifest = dict[str, Any]


def write_manifest(folder: Path, manifest: Manifest) -> None:
    put_files(folder, {FILE_NAME: json.dumps({"format_version": FORMAT_VERSION, **manifest}, indent=1) + "\n"})


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    if not path.is_file():
        cause = f"it has no {FILE_NAME}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a result folder: {cause}")
    try:
        manifest = read_json(path, LARGEST_MANIFEST)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {error}") from None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format_version"), int):
        raise InputError(f"{folder} is not a result folder: its {FILE_NAME} has no format_version")
    if manifest["format_version"] > FORMAT_VERSION:
        found = f"format {manifest['format_version']}, and this version reads up to {FORMAT_VERSION}"
        raise InputError(f"{folder} was written by a newer version: it has {found}")
    for fault in faults(manifest, SHAPE):
        raise InputError(f"{path} is damaged: {fault}")
    if not (manifest["line_up"] and set(ALWAYS_WRITTEN) <= set(manifest["tables"])):
        raise InputError(f'{path} is damaged: "line_up" or "tables" is incomplete')
    if len(manifest["line_up"]) > MOST_PLAYERS:
        raise InputError(f'{path} is damaged: "line_up" has more than {MOST_PLAYERS} entries')
    manifest["command"] = shell.stored(shareable(shell.words_of(manifest["command"])))  # version 0.1 kept whole paths
    return manifest


def people_in(manifest: Manifest) -> list[int]:
    """The seats that people took. Such a game has an entry for each seat."""
    return [seat for seat, entry in enumerate(manifest["line_up"]) if entry.get("person")]
