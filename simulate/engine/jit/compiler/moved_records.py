"""A name for a record points at its place, where Python's would follow the record. These find the names that a
statement could leave pointing at another record."""

import ctypes
from collections.abc import Iterator
from functools import cache
from typing import Any

from numba.core import analysis, ir, types

from simulate.engine.jit.compiler.record_types import Ref
from simulate.engine.records import ctype_of, link_of

WRITES = (ir.SetAttr, ir.SetItem, ir.StaticSetItem)


def callee_of(statement: Any, typemap: Any) -> Any:
    is_call = isinstance(statement, ir.Assign) and getattr(statement.value, "op", None) == "call"
    return typemap[statement.value.func.name] if is_call else None


def replaced_by(statement: Any, typemap: Any, calltypes: Any) -> frozenset[Any]:
    """The kinds of record, array or stack that it may overwrite whole."""
    if isinstance(statement, WRITES):
        target, value = typemap[statement.target.name], typemap[statement.value.name]
        return frozenset([value.ctype] if isinstance(target, Ref) and isinstance(value, Ref) else [])
    callee = callee_of(statement, typemap)
    return callee.replaced(calltypes[statement.value]) if hasattr(callee, "replaced") else frozenset()


def replaced_in(blocks: Any, typemap: Any, calltypes: Any) -> frozenset[Any]:
    """Not by `append`: it fills a free place, and a caller would take any change to its own records for a move."""
    statements = (statement for block in blocks.values() for statement in block.body)
    moving = (each for each in statements if str(callee_of(each, typemap)) != "append()")
    return frozenset().union(*(replaced_by(statement, typemap, calltypes) for statement in moving))


@cache
def parts_of(ctype: Any) -> frozenset[Any]:
    """Itself, and all that lies within it."""
    inner = [ctype_of(hint) for hint in getattr(ctype, "_hints_", {}).values() if not link_of(hint)]
    inner += [ctype._type_] if issubclass(ctype, ctypes.Array) else []
    return frozenset([ctype]).union(*map(parts_of, inner))


def holds(kind: Any, parts: frozenset[Any]) -> bool:
    if isinstance(kind, types.BaseTuple):
        return any(holds(each, parts) for each in kind)
    inner = getattr(kind, "type", None) if isinstance(kind, types.Optional) else None
    inner = kind.dtype if isinstance(kind, types.List) else inner
    return holds(inner, parts) if inner else isinstance(kind, Ref) and kind.ctype in parts


def names_at_risk(blocks: Any, typemap: Any, calltypes: Any) -> Iterator[tuple[Any, list[str]]]:
    """Each statement that replaces records, with the names for such records that are still used after it."""
    graph, used = analysis.compute_cfg_from_blocks(blocks), analysis.compute_use_defs(blocks)
    on_entry = analysis.compute_live_map(graph, blocks, used.usemap, used.defmap)
    for label, block in blocks.items():
        live: set[str] = set().union(*(on_entry[following] for following, _ in graph.successors(label)))
        for statement in reversed(block.body):
            names = [variable.name for variable in statement.list_vars()]
            if isinstance(statement, ir.Assign):
                live.discard(statement.target.name)
                names.remove(statement.target.name)
            parts: frozenset[Any] = frozenset().union(*map(parts_of, replaced_by(statement, typemap, calltypes)))
            if at_risk := sorted(name for name in live if parts and holds(typemap[name], parts)):
                yield statement, at_risk
            live.update(names)
