"""Settings: a game's schema, and the values that come of laying variant, files and options over its defaults."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simulate.errors import InputError, unknown
from simulate.rules.kinds import Kind
from simulate.rules.layers import Layer
from simulate.rules.table_settings import BY_SEAT, plain_key, seat_value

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

    def __init__(
        self,
        schema: Iterable[Setting],
        layers: Sequence[Layer],
        per_seat: Collection[str] = (),
        players: int | None = None,
    ) -> None:
        """`per_seat` are the keys that may differ by seat."""
        self.schema = {setting.key: setting for setting in schema}
        self.layers, self.per_seat, self.players = layers, per_seat, players
        for key in (key for layer in layers for key in layer.values):
            if (found := BY_SEAT.fullmatch(key)) and found[2] in per_seat:
                self.schema[key] = replace(self.schema[found[2]], key=key, meaning="For one seat.", section="")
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
        if (found := BY_SEAT.fullmatch(key)) and found[2] in self.schema:
            others = f"These can: {', '.join(self.per_seat)}" if self.per_seat else "See game.by_seat in the docs"
            return f'{layer.place(key)}: "{found[2]}" cannot differ by seat. {others}.'
        if inside := [known for known in self.schema if known.startswith(f"{key}.")]:
            return f'{layer.place(key)}: "{key}" is a group of settings, such as "{inside[0]}".'
        return f"{layer.place(key)}: {unknown('setting', key, self.schema)}"

    def refuse(self, keys: Sequence[str], cause: str) -> InputError:
        """An error about values that do not fit together, placed where one of them was last set."""
        layer, key = next((layer, key) for layer in reversed(self.layers) for key in keys if key in layer.values)
        return InputError(f"{layer.place(key)}: {key}: {cause}")

    def keys_of(self, key: str) -> list[str]:
        """It, and those that set it for one seat."""
        return [each for each in self.schema if plain_key(each) == key]

    def by_seat(self, key: str, seats: int) -> list[Any]:
        return [seat_value(self, key, seat, self.players) for seat in range(seats)]

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.schema)

    def __len__(self) -> int:
        return len(self.schema)
