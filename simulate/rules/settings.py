"""Settings: a game's schema, and the values that come of laying variant, files and options over its defaults."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simulate.errors import InputError, unknown
from simulate.rules.kinds import Kind
from simulate.rules.layers import Layer

MOST_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class Setting:
    key: str
    kind: Kind
    meaning: str
    file: str  # which of the written files holds it
    section: str = ""  # the leading part of its key that is written as a [table]


class Settings(Mapping[str, Any]):
    """Validated values by dotted key. Later layers win."""

    def __init__(self, schema: Iterable[Setting], layers: Sequence[Layer]) -> None:
        self.schema = {setting.key: setting for setting in schema}
        self.layers = layers
        self._values: dict[str, Any] = {}
        problems: list[tuple[Layer, str, ValueError | None]] = []
        for layer in layers:
            for key, value in layer.values.items():
                try:
                    self._values[key] = self.schema[key].kind.read(value)
                except KeyError:
                    problems.append((layer, key, None))
                except ValueError as error:
                    problems.append((layer, key, error))
        if problems:
            more = [f"...and {len(problems) - MOST_PROBLEMS_SHOWN} more"] if len(problems) > MOST_PROBLEMS_SHOWN else []
            raise InputError("\n".join([self._explain(*problem) for problem in problems[:MOST_PROBLEMS_SHOWN]] + more))
        missing = [setting for key, setting in self.schema.items() if key not in self._values]
        if missing:
            raise InputError("\n".join(f"the rules need {s.key}: {s.kind.allowed}" for s in missing))

    def _explain(self, layer: Layer, key: str, error: ValueError | None) -> str:
        if error:
            return f"{layer.place(key)}: {key}: {error}"
        if inside := [known for known in self.schema if known.startswith(f"{key}.")]:
            return f'{layer.place(key)}: "{key}" is a group of settings, such as "{inside[0]}".'
        return f"{layer.place(key)}: {unknown('setting', key, self.schema)}"

    def refuse(self, keys: Sequence[str], cause: str) -> InputError:
        """An error about values that do not fit together, placed where one of them was last set."""
        layer, key = next((layer, key) for layer in reversed(self.layers) for key in keys if key in layer.values)
        return InputError(f"{layer.place(key)}: {key}: {cause}")

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.schema)

    def __len__(self) -> int:
        return len(self.schema)
