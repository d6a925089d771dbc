"""Paths as they may be shown to other people: relative, and never by way of the user's home folder."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

PathLike = str | os.PathLike[str]
T = TypeVar("T")

MOST_PARTS = 5

# In an option's value, such as /bots/mine.py:team=/teams/mine.toml or rules=/old,/new.
ABSOLUTE = re.compile(r"(?:^|(?<=[=,]))(?:[A-Za-z]:)?[/\\](?:[^=]*?\.(?:py|toml|bot)(?=[:,]|$)|[^=,]*)", re.IGNORECASE)


def relative(path: PathLike, start: PathLike = ".") -> str | None:
    """None if the way there would spell out the whole path, or the name of the home folder."""
    target, origin = Path(os.path.abspath(path)), Path(os.path.abspath(start))  # noqa: PTH100  # links stay as typed
    shared = next((folder for folder in (origin, *origin.parents) if target.is_relative_to(folder)), None)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  # Path.home() fails for a user who has none
    if shared is None or shared == shared.parent or (target.is_relative_to(home) and shared in home.parents):
        return None
    return route(target, origin)


def route(path: PathLike, start: PathLike) -> str:
    """From `start`, with forward slashes. To another drive there is no way but the whole path."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:
        return Path(os.path.abspath(path)).as_posix()  # noqa: PTH100  # links stay as typed


def portable(path: PathLike, start: PathLike = ".", parts: int = 1) -> str:
    """As seen from `start`, or else its last few parts."""
    if not Path(path).root:  # to Windows, /home/ann is not absolute
        return str(path)
    return relative(path, start) or Path(*Path(path).parts[1:][-parts:]).as_posix()


def portable_forms(values: Iterable[str], start: PathLike = ".") -> dict[str, str]:
    """For each absolute path in these options' values, a portable one that tells it from the others."""
    paths = {found for value in values for found in ABSOLUTE.findall(value) if Path(found).name}
    attempts = [{path: portable(path, start, parts) for path in paths} for parts in range(1, MOST_PARTS)]
    return next((each for each in attempts if len(set(each.values())) == len(paths)), attempts[0])


def replaced(value: T, texts: Mapping[str, str]) -> T:
    """A copy with those texts replaced in every string, however deep it lies."""
    lower = {old.lower(): new for old, new in texts.items()}  # a title may have changed the case
    pattern = re.compile("|".join(map(re.escape, sorted(texts, key=len, reverse=True))), re.IGNORECASE)

    def copy(part: Any) -> Any:
        if isinstance(part, str):
            return pattern.sub(lambda found: texts.get(found[0]) or lower[found[0].lower()], part)
        if isinstance(part, Mapping):
            return {copy(key): copy(each) for key, each in part.items()}
        if isinstance(part, list | tuple):
            return part._make(map(copy, part)) if hasattr(part, "_make") else type(part)(map(copy, part))
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{field.name: copy(getattr(part, field.name)) for field in fields(part)})
        return part

    return copy(value) if texts else value


def shareable(values: list[str]) -> list[str]:
    return replaced(values, portable_forms(values))
