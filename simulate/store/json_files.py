"""Reading the JSON files that we store, which may come from anybody."""

import json
from pathlib import Path
from typing import Any

from simulate.errors import InputError

LARGEST_MANIFEST, LARGEST_STUDY = 100_000_000, 1_000_000_000
DEEPEST = 32


def read_json(path: Path, largest: int) -> Any:
    """Raises OSError or ValueError if it is unreadable."""
    if path.stat().st_size > largest:
        raise InputError(f"{path}: the file is larger than {largest:,} bytes")
    if not path.is_file():  # a pipe or a device has no size, and may have no end
        raise ValueError("it is not a plain file")
    too_deep = InputError(f"{path}: its lists or objects are nested more than {DEEPEST} deep")
    try:
        found = json.loads(path.read_bytes())
    except RecursionError:
        raise too_deep from None
    level = [found] if isinstance(found, dict | list) else []
    for _ in range(DEEPEST):
        inside = (each for part in level for each in (part.values() if isinstance(part, dict) else part))
        level = [each for each in inside if isinstance(each, dict | list)]
    if level:
        raise too_deep
    return found
