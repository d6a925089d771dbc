"""Where values come from: TOML files, `--set` options and Python mappings, each as flat dotted keys."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from simulate.errors import InputError
from simulate.files import drafts_in
from simulate.rules.text import decoded
from simulate.rules.toml_limits import DEEPEST, TOO_DEEP, refuse_deep_keys, refuse_large

MOST_LINES_IN_A_VALUE = 100
LONGEST_ASSIGNMENT = 5000
QUOTED = re.compile(r"'[^']*'|" r'"(?:[^"\\]|\\.)*"')
BACKSLASHES = 'between double quotes a backslash starts an escape, so write a path with forward slashes: "C:/my/rules"'
TOML_PLACE = re.compile(r"(.*) \(at (line \d+, column \d+|end of document)\)", re.DOTALL)


@dataclass(frozen=True)
class Layer:
    name: str
    values: Mapping[str, Any]
    text: str = field(default="", repr=False)
    is_default: bool = False
    prefix: str = ""  # the table of the file that holds these keys, with its dot
    notices: tuple[str, ...] = ()
    by_players: Mapping[str, Any] = field(default_factory=dict)  # its keys that hold only at one size of table

    def place(self, key: str) -> str:
        line = key_lines(self.text).get(self.prefix + key) or key_lines(self.text).get(key)
        return f"{self.name}, line {line}" if line else self.name


def flatten(table: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = prefix + str(name).strip().lower().replace("-", "_")
        if isinstance(value, Mapping):
            if key.count(".") >= DEEPEST:
                raise InputError(f"{key[:40]}...: {TOO_DEEP}")
            yield from flatten(value, f"{key}.")
        else:
            yield key, value.tolist() if hasattr(value, "tolist") else value


@lru_cache(maxsize=4)
def key_lines(text: str) -> dict[str, int]:
    """tomllib keeps no positions, so each statement is parsed alone, under the header of its table."""
    lines, found, header, start = text.split("\n"), dict[str, int](), "", 0
    while start < len(lines):
        is_header, length = lines[start].lstrip().startswith("["), 1
        for tried in range(1, MOST_LINES_IN_A_VALUE):
            try:
                parsed = tomllib.loads("\n".join(["" if is_header else header, *lines[start : start + tried]]))
            except tomllib.TOMLDecodeError as error:
                if str(error).endswith("end of document)"):
                    continue
                break
            for key, _ in flatten(parsed):
                found.setdefault(key, start + 1)
            header, length = lines[start] if is_header else header, tried
            break
        start += length
    return found


def read_toml(path: Path) -> Layer:
    text, notices = decoded(path)
    return replace(parse_toml(text, path), notices=notices)


def parse_toml(text: str, path: Path) -> Layer:
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    refuse_deep_keys(text, path)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: {TOO_DEEP}") from None
    except ValueError as error:
        found = TOML_PLACE.fullmatch(str(error))
        cause, place = (found[1], f", {found[2]}") if found else (str(error), "")
        hint = advice_for(cause, place, text)
        raise InputError(f"{path}{place}: this is not valid TOML: {cause.lower()}{hint}") from None
    refuse_large(document, path)
    pairs = list(flatten(document))
    for key in (key for key, times in Counter(key for key, _ in pairs).items() if times > 1):
        raise InputError(f"{path}: {key} is set twice")
    return Layer(str(path), dict(pairs), text)


def advice_for(cause: str, place: str, text: str) -> str:
    number = re.search(r"line (\d+)", place)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    if "Invalid value" in cause:
        return '; text needs "straight double quotes", and true and false are lower case'
    return f"; {BACKSLASHES}" if re.search(r'^[^#]*"[^"]*\\', line) else ""


def rule_files(path: Path, suffix: str) -> list[Path]:
    """A file, or the files in a folder. Hidden ones are editors' and operating systems' litter."""
    if not path.is_dir():
        return [path] if (path.suffix.lower() == ".py") == (suffix == ".py") else []
    files = (file for file in path.iterdir() if file.suffix.lower() == suffix and file.name[0] not in ".~")
    return sorted(files, key=lambda file: file.name)  # Windows' own order ignores case


def read_rules(path: Path, tables: Sequence[Path] = (), has_more: bool = False) -> list[Layer]:
    """`tables` are the files that the card reader takes. `has_more` says that the game reads yet others."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder")
    for draft in drafts_in(path):
        raise InputError(f"{path}: a command was killed while it wrote here; run it again, or delete {draft.name}")
    layers = [read_toml(file) for file in rule_files(path, ".toml") if file not in tables]
    if not layers and not tables and not has_more:
        raise InputError(f"{path}: the folder holds no .toml file or card table")
    seen: dict[str, Layer] = {}
    for layer in layers:
        for key, value in layer.values.items():
            if seen.setdefault(key, layer).values[key] != value:
                raise InputError(f"{layer.place(key)}: {key} has another value in {seen[key].place(key)}")
    return layers


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`key=value` options. A value is TOML, in which words may be bare."""
    values = {}
    for assignment in assignments:
        if len(assignment) > LONGEST_ASSIGNMENT:
            raise InputError(f"--set {assignment[:40]}...: it is longer than {LONGEST_ASSIGNMENT:,} characters")
        key, equals, text = assignment.partition("=")
        if not equals or not key.strip() or not text.strip():
            raise InputError(f"--set {assignment}: write it as key=value")
        values[key.strip()] = parse_value(text.strip())
    return values


def parse_value(text: str) -> Any:
    """All of the text as one TOML value, or else as it is: nothing in it is dropped as a comment."""
    if "#" not in QUOTED.sub("", text):
        with suppress(ValueError, TOMLKitError, RecursionError):
            return tomlkit.value(text).unwrap()
    if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
        return [parse_value(item.strip()) for item in text[1:-1].split(",") if item.strip()]
    return text
