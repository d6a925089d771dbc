"""Write settings as commented TOML files, which read back to the same values."""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import tomlkit

from simulate.rules.kinds import as_toml
from simulate.rules.settings import Setting, Settings
from simulate.rules.table_settings import standing_by_players

Drivers = Mapping[str, Collection[str]]

WIDTH = 116
HEADER = "# Edit any value and pass this file, or its folder, to --rules. A key that you delete keeps its default."


def render_files(settings: Settings, drivers: Drivers) -> dict[str, str]:
    """Text by file name. A key with `drivers` is commented out, so that changing those settings still changes it."""
    files: dict[str, dict[str, list[Setting]]] = defaultdict(lambda: defaultdict(list, {"": []}))
    for setting in settings.schema.values():
        files[setting.file][setting.section].append(setting)
    lines = {name: list(render_sections(sections, settings, drivers)) for name, sections in files.items()}
    for key, value in standing_by_players(settings.layers).items():
        lines.setdefault("players", []).extend(assignment(dotted(key), value))
    return {f"{name}.toml": "\n".join([HEADER, *own, ""]) for name, own in lines.items()}


def render_sections(sections: dict[str, list[Setting]], settings: Settings, drivers: Drivers) -> Iterator[str]:
    for section, members in sections.items():
        if section:
            yield from ("", f"[{dotted(section)}]")
        for before, setting in zip([None, *members], members, strict=False):
            follows = setting.key in drivers
            meaning = "" if before and before.meaning == setting.meaning else f"{setting.meaning} "
            comment = f"{meaning}({setting.kind.allowed})" + (
                f" Follows {', '.join(drivers.get(setting.key, ()))} unless set." if follows else ""
            )
            yield from [] if section else [""]
            yield from textwrap.wrap(comment, WIDTH, initial_indent="# ", subsequent_indent="# ")
            key = dotted(setting.key.removeprefix(f"{section}."))
            yield from (("# " if follows else "") + line for line in assignment(key, settings[setting.key]))


def dotted(key: str) -> str:
    return tomlkit.key(key.split(".")).as_string()


def assignment(key: str, value: Any) -> list[str]:
    line = f"{key} = {as_toml(value)}"
    if len(line) <= WIDTH or not isinstance(value, list):
        return [line]
    per_line, array = 1 if isinstance(value[0], str) else 18, tomlkit.array()
    for start in range(0, len(value), per_line):
        array.add_line(*value[start : start + per_line])
    array.add_line(indent="")
    return f"{key} = {array.as_string()}".split("\n")
