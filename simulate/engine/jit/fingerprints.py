"""A hash of all that goes into users' compiled code, under which it is cached.

Files would not do: a global may come from a sheet, the environment or a notebook's cell. So the functions themselves
are walked, with every value that they name. Code that names a value of any other kind has no hash, and is not cached.
"""

import ctypes
import dis
import inspect
from collections.abc import Iterator, Sequence
from enum import Enum, EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args, get_origin

import numpy as np

from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.records import link_of
from simulate.engine.sources import compiled_hash, digest, is_built_in

PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
VERSIONED = ("builtins", "math", "cmath", "operator", "_operator", "numpy", "numba", "ctypes")  # by the toolchain


class UnknownValue(Exception):
    pass


def fingerprint(exports: Sequence[Export]) -> str | None:
    walk = Walk()
    try:
        for export in exports:
            kinds = [(kind.record, kind.writable) if isinstance(kind, Pointer) else kind for kind in export.arguments]
            walk.add((export.function, kinds, export.passed, export.returns, export.amounts))
    except (UnknownValue, RecursionError):
        return None
    return walk.digest()


def fingerprint_of_records(exports: Sequence[Export]) -> tuple[str | None, list[type]]:
    """Of the records that they are handed. Also the layouts in those, in an order that goes with the hash."""
    walk, kinds = Walk(), (kind for export in exports for kind in export.arguments)
    try:
        walk.add(list(dict.fromkeys(kind.record for kind in kinds if isinstance(kind, Pointer))))
    except (UnknownValue, RecursionError):
        return None, []
    return walk.digest(), [thing for thing in walk.seen if isinstance(thing, type)]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        yield from codes_in(constant) if isinstance(constant, CodeType) else ()


def is_versioned(module: object) -> bool:
    return str(module).partition(".")[0] in VERSIONED


class Walk:
    def __init__(self) -> None:
        self.parts: list[str | bytes] = []
        self.our_modules: set[str] = set()
        self.seen: dict[object, int] = {}

    def digest(self) -> str:
        return digest([*self.parts, compiled_hash(*self.our_modules)])

    def is_new(self, thing: object) -> bool:
        is_new = thing not in self.seen
        self.parts.append(f"#{self.seen.setdefault(thing, len(self.seen))}")
        return is_new

    def add(self, value: Any, attributes: tuple[str, ...] = ()) -> None:
        """`attributes` are those that may be read from a module."""
        self.parts.append(type(value).__name__)
        if type(value) in PLAIN:
            self.parts.append(hex(value) if type(value) is int else ascii(value))
        elif isinstance(value, Enum):
            self.add((value.name, value.value))
        elif isinstance(value, tuple | list | set | frozenset):
            self.parts.append(f"{len(value)} {getattr(value, '_fields', '')}")
            for item in value:
                self.add(item, attributes)
        elif isinstance(value, np.ndarray | np.generic | np.dtype):
            self.add_numbers(value)
        elif isinstance(value, ModuleType):
            self.add_module(value, attributes)
        elif isinstance(value, FunctionType) and not is_versioned(value.__module__):
            self.add_function(value)
        elif isinstance(value, EnumMeta):
            self.add(list[Any](value.__members__.items()))
        elif isinstance(value, type) and issubclass(value, ctypes.Structure | ctypes.Array):
            self.add_layout(value)
        elif (
            isinstance(value, np.ufunc)
            or (callable(value) and is_versioned(getattr(value, "__module__", "")))
            or (isinstance(value, type) and issubclass(value, Exception) and is_built_in(value))
        ):
            self.add_by_name(value)
        else:
            raise UnknownValue

    def add_by_name(self, value: Any) -> None:
        if not hasattr(value, "__name__"):
            raise UnknownValue
        self.parts.append(f"{getattr(value, '__module__', '')}.{value.__name__}")

    def add_numbers(self, numbers: Any) -> None:
        array = np.zeros(0, numbers) if isinstance(numbers, np.dtype) else np.asarray(numbers)
        if array.dtype.hasobject:
            raise UnknownValue
        self.parts += [f"{array.dtype!r} {array.shape} {array.strides}", array.tobytes()]

    def add_module(self, module: ModuleType, attributes: tuple[str, ...]) -> None:
        self.parts.append(module.__name__)
        if not is_versioned(module.__name__) and self.is_new((module, attributes)):
            for name in (name for name in attributes if hasattr(module, name)):
                self.add((name, getattr(module, name)), attributes)

    def add_function(self, function: FunctionType) -> None:
        if not self.is_new(function):
            return
        codes = list(codes_in(function.__code__))
        attributes = tuple(name for code in codes for name in code.co_names)
        self.add((function.__module__, function.__qualname__, list(vars(function).items())))
        self.add([cell.cell_contents for cell in function.__closure__ or ()], attributes)
        if is_built_in(function) and function.__globals__["__name__"] == function.__module__:
            self.our_modules.add(function.__module__)
            return
        self.add((function.__defaults__, list((function.__kwdefaults__ or {}).items())))
        self.add([(name, hint is int, hint is float) for name, hint in inspect.get_annotations(function).items()])
        for code in codes:
            # The file and the lines are in its error messages.
            self.add((code.co_filename, code.co_firstlineno, code.co_linetable, code.co_code, code.co_exceptiontable))
            self.add((code.co_names, code.co_varnames, code.co_argcount, code.co_kwonlyargcount, code.co_flags))
            self.add([constant for constant in code.co_consts if not isinstance(constant, CodeType)])
            for name in (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"):
                self.add([function.__globals__[name]] if name in function.__globals__ else [], attributes)

    def add_layout(self, kind: Any) -> None:
        if not self.is_new(kind):
            return
        self.parts.append(f"{kind.__name__} {ctypes.sizeof(kind)} {hasattr(kind, 'is_checked')}")
        if issubclass(kind, ctypes.Array):
            self.add(kind._type_)
            return
        for owner in (owner for owner in kind.__mro__ if owner.__module__ not in ("builtins", "_ctypes", "typing")):
            self.add((owner.__name__, vars(owner).get("_fields_", ())))
            for name, member in vars(owner).items():
                method = member.fget if isinstance(member, property) else member
                self.add((name, method) if isinstance(method, FunctionType) else ())
        for hint in getattr(kind, "_hints_", {}).values():
            if get_origin(hint) and (link := link_of(hint)):
                self.add((get_args(hint)[0], link.writable))
