"""The IR of the built-in functions that users' code calls, kept in the cache. After an edit, numba then goes through
the user's own functions alone."""

import io
import pickle
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import llvmlite.binding as llvm
from numba.core import funcdesc, types, typing
from numba.core.runtime import rtsys

from simulate.engine.jit import cache
from simulate.engine.jit.compiler.fragments import Fragment, Specialisation, behind, link_in, make_internal
from simulate.engine.jit.compiler.record_types import Ref, value_type
from simulate.engine.jit.exports import Export
from simulate.engine.jit.fingerprints import fingerprint_of_records
from simulate.engine.sources import compiled_hash

PLAIN_TYPES = types.Number | types.Boolean | types.NoneType | types.BaseTuple
NOTED = ("records", "replaced", "ever_returns", "may_raise")  # of a fragment
hash_of_module = lru_cache(compiled_hash)


def key_of(function: Any, argument_types: tuple[Any, ...]) -> Hashable:
    place = function.__qualname__, function.__code__.co_firstlineno
    return function.__module__, hash_of_module(function.__module__), *place, argument_types


class Library:
    """There is one for each layout of the records that a unit is handed."""

    def __init__(self, exports: Sequence[Export]) -> None:
        found, self.layouts = fingerprint_of_records(exports)
        self.name = found and cache.file_name("Library", found)
        self.functions: dict[Hashable, Specialisation] = {}
        self.whole, self.has_grown = Fragment("library"), False
        if self.name and (stored := cache.read(self.name)):
            bitcode, entries = Reader(stored, self.layouts).load()
            self.whole.add_llvm_module(llvm.parse_bitcode(bitcode))
            for number, (key, returns, notes) in enumerate(entries):
                self.functions[key] = self.stored_function(f"library_{number}", returns, key[-1], notes)

    def stored_function(self, name: str, returns: Any, arguments: Any, notes: dict[str, Any]) -> Specialisation:
        fragment = Fragment(name)
        fragment.add_linking_library(self.whole)
        for note, value in notes.items():
            setattr(fragment, note, value)
        descriptor = funcdesc.ExternalFunctionDescriptor(name, returns, arguments)
        return Specialisation(typing.signature(returns, *arguments), descriptor, fragment, None).registered(True)

    def find(self, function: Any, argument_types: tuple[Any, ...]) -> Specialisation | None:
        return self.functions.get(key_of(function, argument_types))

    def add(self, function: Any, made: Specialisation) -> None:
        """Not one that calls numba's own code, whose names hold only in this process."""
        key = key_of(function, made.signature.args)
        if all(isinstance(each, Fragment) or each is rtsys.library for each in behind([made.fragment])):
            with suppress(pickle.PicklingError):
                self.pickled(entry_of(key, made))
                self.functions[key], self.has_grown = made, True

    def pickled(self, content: Any) -> bytes:
        Writer(file := io.BytesIO(), self.layouts).dump(content)
        return file.getvalue()

    def save(self) -> None:
        if not (self.name and self.has_grown):
            return
        module, names = llvm.parse_assembly(""), [f"library_{number}" for number in range(len(self.functions))]
        link_in(module, [made.fragment for made in self.functions.values()])
        for name, made in zip(names, self.functions.values(), strict=True):
            module.get_function(made.descriptor.mangled_name).name = name
        make_internal(module, set(names))
        entries = [entry_of(*pair) for pair in self.functions.items()]
        cache.write(self.name, self.pickled((module.as_bitcode(), entries)))


def entry_of(key: Hashable, made: Specialisation) -> tuple[Hashable, Any, dict[str, Any]]:
    records = frozenset().union(*(getattr(each, "records", ()) for each in behind([made.fragment])))
    notes = {name: getattr(made.fragment, name) for name in NOTED}
    return key, made.signature.return_type, notes | {"records": records}


class Writer(pickle.Pickler):
    """A record's class may be made at run time, so it goes by its place among the layouts."""

    def __init__(self, file: io.BytesIO, layouts: list[Any]) -> None:
        super().__init__(file)
        self.places = {layout: place for place, layout in enumerate(layouts)}

    def persistent_id(self, thing: Any) -> tuple[int, bool | None] | None:
        if isinstance(thing, Ref) and thing.ctype in self.places:
            return self.places[thing.ctype], thing.writable
        if isinstance(thing, type) and thing in self.places:
            return self.places[thing], None
        if isinstance(thing, types.Type) and not isinstance(thing, PLAIN_TYPES):
            raise pickle.PicklingError
        return None


class Reader(pickle.Unpickler):
    def __init__(self, stored: bytes, layouts: list[Any]) -> None:
        super().__init__(io.BytesIO(stored))
        self.layouts = layouts

    def persistent_load(self, identity: tuple[int, bool | None]) -> Any:
        place, writable = identity
        return self.layouts[place] if writable is None else value_type(self.layouts[place], writable)
