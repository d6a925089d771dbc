"""Units: groups of functions that are compiled together and call each other through addresses.

A game's kernel, each group of its effects and each bot is a unit, so any mix of them runs with no further compile.
"""

import ctypes
import operator
import os
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import llvmlite.binding as llvm

from simulate.engine.jit import cache
from simulate.engine.jit.calls import PYTHON_FUNCTIONS, PYTHON_RAISED, held, prototype
from simulate.engine.jit.exports import OPAQUE, Export, ObjectCode, Pointer, export_name, target_machine
from simulate.engine.jit.fingerprints import fingerprint
from simulate.engine.jit.optimiser import optimise, start_optimising
from simulate.engine.jit.read_only import protect
from simulate.engine.jit.toolchain import require_supported_numba
from simulate.engine.primitives import address_of
from simulate.engine.sources import compiled_hash

T = TypeVar("T")
Notify = Callable[[str], None]


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "0") not in ("", "0")


class Unit:
    addresses: list[int]
    cached_as: str | None = None

    def may_read(self, record: type, field: str = "") -> bool:
        return True

    def set_interrupted(self, interrupted: bool) -> None:
        """While this is set, loops in users' compiled code raise KeyboardInterrupt."""


EVERYTHING = Unit()  # stands for a bot that may read all of its view: one that looks ahead, or is self-taught


class CompiledUnit(Unit):
    def __init__(self, built: ObjectCode, count: int, cached_as: str | None) -> None:
        self.built, self.cached_as = built, cached_as
        # This memory manager keeps a unit's code and data together. Over 2 GB apart, they would abort the process.
        self.engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine(), use_lmm=True)
        self.engine.add_object_file(llvm.ObjectFileRef.from_data(built.code))
        self.engine.finalize_object()
        self.addresses = [self.engine.get_function_address(export_name(index)) for index in range(count)]
        for symbol, environment in built.environments.items():
            ctypes.c_void_p.from_address(self.engine.get_global_value_address(symbol)).value = id(environment)
        self.flag = ctypes.c_bool.from_address(self.engine.get_global_value_address("interrupted"))

    def may_read(self, record: type, field: str = "") -> bool:
        # What numba compiles on its own, such as a lambda or an @njit helper, is not looked into.
        name = record.__name__
        return not self.built.records.isdisjoint([OPAQUE, f"{name}.{OPAQUE}", f"{name}.{field}" if field else name])

    def set_interrupted(self, interrupted: bool) -> None:
        self.flag.value = interrupted


class PythonUnit(Unit):
    """Functions that stay Python: callbacks from a compiled kernel, or plain calls from an uncompiled one."""

    def __init__(self, exports: Sequence[Export]) -> None:
        functions = [as_python(export) for export in exports]
        self.callbacks = [as_callback(*pair) for pair in zip(exports, functions, strict=True)]
        self.addresses = [ctypes.cast(callback, ctypes.c_void_p).value or 0 for callback in self.callbacks]
        PYTHON_FUNCTIONS.update(zip(self.addresses, functions, strict=True))


def as_python(export: Export) -> Callable[..., Any]:
    def convert(kind: Pointer | type[int], given: Any) -> Any:
        if not isinstance(kind, Pointer):
            return given
        record = kind.record.from_address(address_of(given))
        return record if kind.writable else protect(record)

    def call(*given: Any) -> Any:
        arguments = [convert(*pair) for pair in zip(export.arguments, given, strict=True)]
        result = export.function(*arguments[: export.passed], *(arguments[-1][n] for n in range(export.amounts)))
        if export.returns is not int:
            return result
        if type(result).__name__ != "bool" and not hasattr(result, "__index__"):  # numpy's bool is no index
            raise TypeError(f"it returned {result!r}, but must return True, False or one of the options")
        return max(-(1 << 63), min(operator.index(int(result)), (1 << 63) - 1))

    return call


def as_callback(export: Export, function: Callable[..., Any]) -> Any:
    result_type: Any = ctypes.c_double if export.returns is float else ctypes.c_int64

    def callback(result: int, exception: int, *arguments: int) -> int:
        try:
            result_type.from_address(result).value = function(*arguments) or 0
        except BaseException as error:  # ctypes would print it and carry on with garbage
            held.error = error
            return PYTHON_RAISED
        return 0

    return prototype(len(export.arguments))(callback)


class UnfinishedUnit(Unit):
    def __init__(self, count: int, finish: Callable[[], Unit]) -> None:
        self.addresses, self.finish = [0] * count, finish


@dataclass(frozen=True)
class Background:
    processes: ExitStack
    units: dict[str, UnfinishedUnit] = field(default_factory=dict)


def quiet(message: str) -> None:
    pass


_loaded: dict[str, Unit] = {}


@dataclass(frozen=True)
class Build:
    """How units are made. Users' code always has its array indexes checked; built-in code only if `checked`."""

    notify: Notify = quiet
    compiled: bool = field(default_factory=lambda: not is_set("NUMBA_DISABLE_JIT"))
    checked: bool = field(default_factory=lambda: is_set("NUMBA_BOUNDSCHECK"))
    users_units: dict[Hashable, Unit] = field(default_factory=dict)  # so that a study loads each only once
    compiles_users_code: bool = True
    tried: dict[Hashable, Callable[[], None]] = field(default_factory=dict)  # and tries it only once
    background: Background | None = None

    def together(self, load: Callable[["Build"], T]) -> T:
        """The built-in units that `load` asks for are compiled on several cores. If any had to be, it is called
        again: the first time, their addresses are 0."""
        with ExitStack() as processes:
            loaded = load(replace(self, background=(background := Background(processes))))
            for name, unit in background.units.items():
                _loaded[name] = unit.finish()
        return load(self) if background.units else loaded

    def unit(self, title: str, exports: Sequence[Export], sources: str | None) -> Unit:
        """`sources` hashes what the exports can reach beyond their own modules' imports. Users' code has None."""
        if not self.compiled or (sources is None and not self.compiles_users_code):
            return PythonUnit(exports)
        if sources is None:
            key = tuple(export.identity for export in exports)
            if key not in self.users_units:
                name = (found := fingerprint(exports)) and cache.file_name("Users", found)
                self.users_units[key] = self.load(title, exports, name, is_users=True)
            return self.users_units[key]
        listing = " ".join(f"{export.function.__qualname__}/{export.amounts}" for export in exports)
        records = [kind.record for export in exports for kind in export.arguments if isinstance(kind, Pointer)]
        own = compiled_hash(*(part.__module__ for part in (*records, *(export.function for export in exports))))
        name = cache.file_name("".join(filter(str.isalnum, title.title())), f"{own} {sources} {listing} {self.checked}")
        unit = _loaded.get(name) or (self.background and self.background.units.get(name))
        unit = unit or self.load(f"{title} (first run only)", exports, name, is_users=False)
        if self.background and isinstance(unit, UnfinishedUnit):
            return self.background.units.setdefault(name, unit)
        return _loaded.setdefault(name, unit)

    def load(self, title: str, exports: Sequence[Export], name: str | None, is_users: bool) -> Unit:
        if name and (stored := cache.read(name)):
            built = ObjectCode.from_bytes(stored)
            return CompiledUnit(compiler().with_runtime(built) if built.needs_numba else built, len(exports), name)
        require_supported_numba()
        self.notify(f"Compiling {title}")
        linked = compiler().build(exports, self.checked or is_users, is_users)

        def stored_unit(code: ObjectCode) -> Unit:
            if (built := linked.completed(code)).portable and name:
                cache.write(name, built.to_bytes())
            return CompiledUnit(built, len(exports), name)

        if is_users or not self.background:
            return stored_unit(optimise(linked.module))
        wait = start_optimising(linked.module, self.background.processes)
        return UnfinishedUnit(len(exports), lambda: stored_unit(wait()))


def compiler() -> Any:
    from simulate.engine.jit.compiler import link  # numba is slow to import, and a warm run does without it

    return link
