"""Paths as they may be shown to other people: relative, and never by way of the user's home folder."""

import os
import re
from pathlib import Path

PathLike = str | os.PathLike[str]

# In an option's value, such as /bots/mine.py:team=/teams/mine.toml or rules=/old,/new.
ABSOLUTE = re.compile(r"(?:^|(?<=[=,]))(?:[A-Za-z]:)?[/\\](?:[^=]*?\.(?:py|toml)(?=[:,]|$)|[^=,]*)", re.IGNORECASE)


def relative(path: PathLike, start: PathLike = ".") -> str | None:
    """None if the way there would spell out the whole path, or the name of the home folder."""
    target, origin = Path(os.path.abspath(path)), Path(os.path.abspath(start))  # noqa: PTH100  # links stay as typed
    shared = next((folder for folder in (origin, *origin.parents) if target.is_relative_to(folder)), None)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  # Path.home() fails for a user who has none
    if shared is None or shared == shared.parent or (target.is_relative_to(home) and shared in home.parents):
        return None
    return Path(os.path.relpath(target, origin)).as_posix()


def portable(path: PathLike, parts: int = 1) -> str:
    """As seen from the current folder, or else its last few parts."""
    return relative(path) or Path(*Path(path).parts[1:][-parts:]).as_posix() if Path(path).is_absolute() else str(path)


def portable_text(value: str, parts: int = 1) -> str:
    """An option's value, with each path in it made portable."""
    return ABSOLUTE.sub(lambda found: portable(found[0], parts), value)
