"""manifest.json: everything that is constant over a run."""

import json
from pathlib import Path
from typing import Any

from simulate.errors import InputError

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
SHAPE = {
    "game": str,
    "title": str,
    "command": str,
    "version": str,
    "outcomes": list,
    "stand_ins": list,
    "caveats": list,
    "cards": dict,
    "rule_code": list,
    "seed": int,
    "players": int,
    "fixed_seats": bool,
    "line_up": list,
    "rules": dict,
    "tables": list,
    "source_hashes": dict,
    "progress": dict,
}

Manifest = dict[str, Any]


def write_manifest(folder: Path, manifest: Manifest) -> None:
    draft = folder / f".{FILE_NAME}.tmp"
    try:
        draft.write_text(json.dumps({"format_version": FORMAT_VERSION, **manifest}, indent=1) + "\n", encoding="utf-8")
        draft.replace(folder / FILE_NAME)
    finally:
        draft.unlink(missing_ok=True)


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    if not path.is_file():
        cause = f"it has no {FILE_NAME}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a result folder: {cause}")
    try:
        manifest = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {error}") from None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format_version"), int):
        raise InputError(f"{folder} is not a result folder: its {FILE_NAME} has no format_version")
    if manifest["format_version"] > FORMAT_VERSION:
        found = f"format {manifest['format_version']}, and this version reads up to {FORMAT_VERSION}"
        raise InputError(f"{folder} was written by a newer version: it has {found}")
    for key, kind in SHAPE.items():
        if not isinstance(manifest.get(key), kind):
            raise InputError(f'{path} is damaged: "{key}" is missing or of the wrong type')
    return manifest
