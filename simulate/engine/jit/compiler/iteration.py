"""Compiled `for` loops over arrays, stacks, option sets and the bits of a word."""

import ctypes
from typing import Any

from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import register_model

from simulate.engine.containers import CheckedStack
from simulate.engine.jit.compiler import functions
from simulate.engine.jit.compiler.record_types import Cursor, IterableRef
from simulate.engine.jit.compiler.references import WORD, at_offset, field_place, item_place, item_pointer, load
from simulate.engine.records import Stack


class BitCursor(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


class Counter(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("counting", types.int64)


@register_model(Cursor)
@register_model(Counter)
@register_model(BitCursor)
class CursorModel(models.StructModel):
    def __init__(self, manager: Any, cursor: Any) -> None:
        fields = [("source", types.voidptr), ("place", types.EphemeralPointer(types.int64))]
        super().__init__(manager, cursor, [*fields, ("end", types.int64), ("step", types.int64)])


def start_cursor(context: Any, builder: Any, cursor_type: Any, place: Any) -> Any:
    cursor = context.make_helper(builder, cursor_type)
    cursor.place = cgutils.alloca_once(builder, WORD)
    builder.store(place, cursor.place)
    return cursor


@lower_builtin("getiter", IterableRef)
def iterate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    ctype, cursor = sig.args[0].ctype, start_cursor(context, builder, sig.return_type, WORD(0))
    cursor.source = arguments[0]
    if issubclass(ctype, Stack):
        cursor.end = load(builder, arguments[0], ctypes.c_int32, field_place(ctype, "length"))
        cursor.source = at_offset(builder, arguments[0], ctype.items.offset)
    elif issubclass(ctype, ctypes.Array):
        cursor.end = WORD(ctype._length_)
    return cursor._getvalue()


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.UNTRACKED)
def next_item(context: Any, builder: Any, sig: Any, arguments: Any, result: Any) -> None:
    source, cursor = sig.args[0].source, context.make_helper(builder, sig.args[0], arguments[0])
    place = builder.load(cursor.place)
    if hasattr(source.ctype, "next_member"):
        seek = functions.specialise(source.ctype.next_member, (source, types.int64))
        place = seek.call(context, builder, [cursor.source, place])
        result.set_valid(builder.icmp_signed(">=", place, WORD(0)))
        result.yield_(place)
    else:
        array = source.ctype._hints_["items"] if issubclass(source.ctype, Stack) else source.ctype
        end = cursor.end
        if issubclass(source.ctype, CheckedStack):  # as a list does, it heeds what the loop itself adds or removes
            stack = at_offset(builder, cursor.source, -source.ctype.items.offset)
            end = load(builder, stack, ctypes.c_int32, field_place(source.ctype, "length"))
        valid = builder.icmp_signed("<", place, end)
        result.set_valid(valid)
        with builder.if_then(valid):
            item = item_pointer(builder, array, cursor.source, place)
            result.yield_(load(builder, item, array._type_, item_place(array)))
    builder.store(builder.add(place, WORD(1), flags=["nsw"]), cursor.place)


@lower_builtin("iternext", BitCursor)
@iternext_impl(RefType.UNTRACKED)
def next_bit(context: Any, builder: Any, sig: Any, arguments: Any, result: Any) -> None:
    cursor = context.make_helper(builder, sig.args[0], arguments[0])
    word = builder.load(cursor.place)
    result.set_valid(builder.icmp_unsigned("!=", word, WORD(0)))
    result.yield_(builder.cttz(word, cgutils.false_bit))
    builder.store(builder.and_(word, builder.sub(word, WORD(1))), cursor.place)


@lower_builtin("iternext", Counter)
@iternext_impl(RefType.UNTRACKED)
def next_number(context: Any, builder: Any, sig: Any, arguments: Any, result: Any) -> None:
    cursor = context.make_helper(builder, sig.args[0], arguments[0])
    number, end, step = builder.load(cursor.place), cursor.end, cursor.step
    rising, falling = (builder.icmp_signed(sign, number, end) for sign in "<>")
    result.set_valid(builder.select(builder.icmp_signed(">", step, WORD(0)), rising, falling))
    result.yield_(number)
    builder.store(builder.add(number, step, flags=["nsw"]), cursor.place)
