"""What a unit offers to other units, and the machine code that comes of it."""

import json
import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Self

import llvmlite.binding as llvm

CANNOT = "numba cannot compile"
ENVIRONMENT_PREFIX = "_ZN08NumbaEnv"
OPAQUE = "*"  # among a unit's records, or a record's fields: it may touch any


@dataclass(frozen=True)
class Pointer:
    record: Any
    writable: bool


@dataclass(frozen=True)
class Export:
    """A function that is called through an address, with `arguments`.

    It receives the first `passed` of them, and then `amounts` items of the last argument, an array of ints.
    """

    function: Callable[..., Any]
    arguments: tuple[Pointer | type[int], ...]
    passed: int
    returns: type[int] | type[float] | None
    amounts: int = 0

    @property
    def identity(self) -> Hashable:
        """The same for a function whose file has been run again, as it is for each rule set of a study."""
        function, code = self.function, self.function.__code__
        is_plain = function.__module__.startswith("<") and not (function.__closure__ or function.__defaults__)
        layouts = [repr(getattr(getattr(kind, "record", kind), "_hints_", kind)) for kind in self.arguments]
        return (code, code.co_filename) if is_plain else function, *layouts


@dataclass(frozen=True)
class ObjectCode:
    code: bytes
    records: frozenset[str]  # the names of the record classes that it touches, and as Class.field of what it reads
    environments: dict[str, Any]  # by symbol: the Python objects through which `print` and lists find their constants
    needs_numba: bool  # its runtime, as lists and arrays do
    portable: bool = True  # it needs nothing of this process, so it may be cached

    def to_bytes(self) -> bytes:
        return (
            json.dumps([sorted(self.records), list(self.environments), self.needs_numba]).encode() + b"\n" + self.code
        )

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        """Its environments are yet to be made."""
        header, _, code = stored.partition(b"\n")
        records, symbols, needs_numba = json.loads(header)
        return cls(code, frozenset(records), dict.fromkeys(symbols), needs_numba)


class Uncompilable(Exception):
    def __init__(self, function: Callable[..., Any], reason: str) -> None:
        super().__init__(f"{function.__name__}: {reason}")
        self.function, self.reason = function, reason


def export_name(index: int) -> str:
    return f"export_{index}"


def processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every platform
        return llvm.get_host_cpu_name(), ""


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target, (name, features) = llvm.Target.from_triple(llvm.get_process_triple()), processor()
    if target.name.startswith("x86") and sys.platform == "linux":
        # Direct calls within a unit. The JIT's default model makes each one indirect, which predicts worse.
        return target.create_target_machine(name, features, opt=3, reloc="pic", codemodel="small", jit=True)
    reloc = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True)
