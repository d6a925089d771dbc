"""A name for a record points at its place, where Python's would follow the record. These find the names that a
statement could leave pointing at another record."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from numba.core import analysis, ir, types

from simulate.engine.jit.compiler.record_types import Ref
from simulate.engine.records import ctype_of, link_of

WRITES = (ir.SetAttr, ir.SetItem, ir.StaticSetItem)


def callee_of(statement: Any, typemap: Any) -> Any:
    is_call = isinstance(statement, ir.Assign) and getattr(statement.value, "op", None) == "call"
    return typemap[statement.value.func.name] if is_call else None


class Replaced(NamedTuple):
    """The kinds of record, array or stack that some code may overwrite whole."""

    moved: frozenset[Any] = frozenset()
    appended: frozenset[Any] = frozenset()  # in a free place, which matters only to the name of one that was removed


def replaced_by(statement: Any, typemap: Any, calltypes: Any) -> Replaced:
    if isinstance(statement, WRITES):
        target, value = typemap[statement.target.name], typemap[statement.value.name]
        return Replaced(frozenset([value.ctype] if isinstance(target, Ref) and isinstance(value, Ref) else []))
    callee = callee_of(statement, typemap)
    found: Replaced = (
        callee.replaced(calltypes[statement.value]) if hasattr(callee, "replaced") else None
    ) or Replaced()
    return Replaced(appended=found.moved) if str(callee) == "append()" else found


def replaced_in(blocks: Any, typemap: Any, calltypes: Any) -> Replaced:
    found = [replaced_by(statement, typemap, calltypes) for block in blocks.values() for statement in block.body]
    return Replaced(*(frozenset().union(*kinds) for kinds in zip(*found, strict=True)))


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


def reads_of(statement: Any) -> list[str]:
    names = [variable.name for variable in statement.list_vars()]
    if isinstance(statement, ir.Assign):
        names.remove(statement.target.name)
    return names


def with_later_uses(blocks: Any, uses: Callable[[Any], list[str]]) -> Iterator[tuple[Any, set[str]]]:
    """Each statement, with the names whose present value is used after it."""

    def walk(label: int) -> Iterator[tuple[Any, set[str]]]:
        live: set[str] = set().union(*(on_entry[following] for following, _ in graph.successors(label)))
        for statement in reversed(blocks[label].body):
            live = live - {statement.target.name} if isinstance(statement, ir.Assign) else live
            yield statement, live
            live = live | set(uses(statement))
        on_entry[label] = live

    graph, on_entry = analysis.compute_cfg_from_blocks(blocks), {label: set[str]() for label in blocks}
    before = None
    while before != on_entry:
        before = dict(on_entry)
        found = [pair for label in sorted(blocks, reverse=True) for pair in walk(label)]
    return iter(found)


def names_at_risk(blocks: Any, typemap: Any, calltypes: Any) -> Iterator[tuple[Any, list[str]]]:
    """Each statement that replaces records, with the names for such records that are still used after it."""

    def among(names: set[str], kinds: frozenset[Any]) -> set[str]:
        parts: frozenset[Any] = frozenset().union(*map(parts_of, kinds))
        return {name for name in names if parts and holds(typemap[name], parts)}

    steps = [(each, live, replaced_by(each, typemap, calltypes)) for each, live in with_later_uses(blocks, reads_of)]
    # Any other name would take a helper's change to its own record for a move.
    removable: set[str] = set().union(*(among(live, replaced.moved) for _, live, replaced in steps))
    for statement, live, replaced in steps:
        if at_risk := among(live, replaced.moved) | among(live & removable, replaced.appended):
            yield statement, sorted(at_risk)


def writes_after_storing(blocks: Any, typemap: Any) -> Iterator[tuple[Any, str]]:
    """Of a record that was taken out of a stack: the change would be lost."""
    statements = [statement for block in blocks.values() for statement in block.body]
    taken = {each.target.name for each in statements if str(callee_of(each, typemap)) in ("pop()", "pluck()")}

    def writes(statement: Any) -> list[str]:
        return [statement.target.name] if isinstance(statement, ir.SetAttr) else []

    for statement, changed_later in with_later_uses(blocks, writes) if taken else ():
        is_stored = isinstance(statement, WRITES) or str(callee_of(statement, typemap)) == "append()"
        stored = {statement.value.name} if isinstance(statement, WRITES) else set(reads_of(statement))
        for name in stored & taken & changed_later if is_stored else ():
            yield statement, name.partition(".")[0]
