"""A bot's parameters as a space to search: each runs from -1 to 1, with its starting value at 0."""

import math
from collections.abc import Mapping
from typing import Any

import optuna

from simulate.engine.params import Param, Value

CURVE = 2  # small steps are tried more often than large ones
FINEST = 200  # a range is taken as even near 0, over at least this fraction of it
DIGITS = 3


def choices_of(param: Param) -> list[Value] | None:
    return list(param.choices) if param.choices else [False, True] if param.kind is bool else None


def suggest(trial: optuna.Trial, params: Mapping[str, Param]) -> dict[str, Any]:
    return {
        key: trial.suggest_categorical(key, choices)
        if (choices := choices_of(param))
        else trial.suggest_float(key, -1, 1)
        for key, param in params.items()
    }


def value_at(param: Param, start: Value, place: Any) -> Value:
    """Steps are in proportion, so that a limit of 20 in a range up to 9999 is tried at 15 as well as at 500."""
    if choices_of(param):
        return param.parse(place)
    low, high, middle = float(param.low or 0), float(param.high or 0), float(start)
    unit = max(abs(middle), (high - low) / FINEST, 1e-9)
    centre, end = math.asinh(middle / unit), math.asinh((high if place > 0 else low) / unit)
    value = unit * math.sinh(centre + (end - centre) * abs(place) ** CURVE)
    return param.parse(min(max(round(value) if param.kind is int else float(f"{value:.{DIGITS}g}"), low), high))


def middle_of(places: list[dict[str, Any]]) -> dict[str, Any]:
    """The mean of several good points is often better than any of them, since their luck cancels."""

    def middle(values: list[Any]) -> Any:
        if not isinstance(values[0], float):
            return max(values, key=values.count)
        mean = sum(math.copysign(abs(value) ** CURVE, value) for value in values) / len(values)
        return math.copysign(abs(mean) ** (1 / CURVE), mean)

    return {key: middle([place[key] for place in places]) for key in places[0]}
