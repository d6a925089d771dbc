"""Settings that hold only at one size of table, as `players_2.KEY`, or for one seat, as `seat_0.KEY`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from simulate.rules.layers import Layer

BY_PLAYERS = re.compile(r"players_(\d{1,3})\.(.+)")
BY_SEAT = re.compile(r"(?:seat_(0|[1-9]\d{0,2})|last_seat)\.(.+)")


def for_players(layers: Sequence[Layer], players: int | None) -> Iterator[Layer]:
    """One source's layers without their `players_N` keys; and then those that hold, in layers of their own."""
    start = f"players_{players}."
    for layer in layers:
        yield replace(layer, values={k: v for k, v in layer.values.items() if not BY_PLAYERS.fullmatch(k)})
    for layer in layers:
        if aside := {key: value for key, value in layer.values.items() if BY_PLAYERS.fullmatch(key)}:
            held = {key.removeprefix(start): value for key, value in aside.items() if key.startswith(start)}
            yield replace(layer, values=held, prefix=layer.prefix + start, notices=(), by_players=aside)


def standing_by_players(layers: Sequence[Layer]) -> dict[str, Any]:
    """The `players_N` keys that no later layer has overridden for all sizes."""
    found: dict[str, Any] = {}
    for layer in layers:
        found = {k: v for k, v in found.items() if k.partition(".")[2] not in layer.values} | dict(layer.by_players)
    return found


def plain_key(key: str) -> str:
    """Without its size of table and its seat."""
    for pattern in (BY_PLAYERS, BY_SEAT):
        key = found[2] if (found := pattern.fullmatch(key)) else key
    return key


def seat_value(settings: Mapping[str, Any], key: str, seat: int, players: int | None) -> Any:
    keys = [f"seat_{seat}.{key}", *([f"last_seat.{key}"] if seat + 1 == players else []), key]
    return next(settings[each] for each in keys if each in settings)
