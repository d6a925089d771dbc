"""Effects register themselves, and kernels reach them by address: nobody writes a ladder over all cards.

Each built-in module of effects is one unit, compiled when a rule set first needs anything in it.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from simulate.engine.jit.exports import Export, Pointer, Uncompilable
from simulate.engine.jit.units import Build, Unit
from simulate.engine.sources import is_built_in
from simulate.errors import InputError

MOST_AMOUNTS = 8


def export_effect(
    function: Callable[..., Any], offered: Mapping[str, Pointer | type[int]], returns: type[float] | None
) -> Export:
    """An effect takes the first few of the `offered` arguments. Its other parameters are amounts from its data row."""
    names, leading = list(inspect.signature(function).parameters), list(offered)[:-1]
    passed = next((n for n, (a, b) in enumerate(zip([*names, ""], [*leading, "-"], strict=False)) if a != b), 0)
    if not passed or set(names[passed:]) & set(leading) or len(names) - passed > MOST_AMOUNTS:
        shape = f"({', '.join(leading)}) or the first few of them, and then at most {MOST_AMOUNTS} amounts"
        raise InputError(f"{function.__name__} must take {shape}")
    return Export(function, tuple(offered.values()), passed, returns, len(names) - passed)


def amount_names(export: Export) -> list[str]:
    return list(inspect.signature(export.function).parameters)[export.passed :]


def link_effects(
    needed: Iterable[Export], registered: Iterable[Export], build: Build, noun: str = "effect"
) -> tuple[dict[Export, int], list[Unit]]:
    """The address of each needed effect, and the units that must be kept alive for them."""
    wanted = set(needed)
    by_module: dict[str, list[Export]] = defaultdict(list)
    for export in dict.fromkeys(registered):
        if is_built_in(export.function) or export in wanted:
            by_module[export.function.__module__].append(export)
    addresses: dict[Export, int] = {}
    units = []
    for module, exports in by_module.items():
        if wanted.isdisjoint(exports):
            continue
        built_in = is_built_in(exports[0].function)
        title = "the " + module.rpartition(".")[2].replace("_", " ") if built_in else f"the effects in {module}"
        try:
            units.append(build.unit(title, exports, "" if built_in else None))
        except Uncompilable as error:
            raise InputError(f"{noun} {error}") from None
        addresses.update(zip(exports, units[-1].addresses, strict=True))
    return addresses, units
