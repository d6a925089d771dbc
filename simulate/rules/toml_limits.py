"""How large a TOML file's contents may be, so that no later step is slow over them."""

import re
from pathlib import Path
from typing import Any

from simulate.errors import InputError

DEEPEST, MOST_VALUES, LONGEST_KEY = 32, 20_000, 500
TOO_DEEP = f"its lists or tables are nested too deeply: the most is {DEEPEST} levels"
KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{KEY_PART}){{{DEEPEST}}}", re.MULTILINE)


def refuse_deep_keys(text: str, path: Path) -> None:
    """Before it is parsed: tomllib takes minutes over a key with very many dots."""
    if found := DEEP_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{path}, line {line}: {TOO_DEEP}")


def refuse_large(document: dict[str, Any], path: Path) -> None:
    values = 0
    waiting: list[tuple[str, Any, int]] = [("", document, 1)]
    while waiting:
        key, part, depth = waiting.pop()
        if len(key) > LONGEST_KEY:
            raise InputError(f"{path}: the key {key[:40]}... is longer than {LONGEST_KEY} characters")
        if not isinstance(part, dict | list):
            continue
        if depth > DEEPEST:
            raise InputError(f"{path}: {key[:40]}: {TOO_DEEP}")
        if (values := values + len(part)) > MOST_VALUES:
            raise InputError(f"{path}: it holds more than {MOST_VALUES:,} values, counting each item of a list")
        if isinstance(part, dict):
            waiting += [(f"{key}.{name}" if key else name, each, depth + 1) for name, each in part.items()]
        else:
            waiting += [(key, each, depth + 1) for each in part]
