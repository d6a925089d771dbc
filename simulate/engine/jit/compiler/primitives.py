"""The compiled spellings of `simulate.engine.primitives`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.core.imputils import lower_builtin
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, infer_global

from simulate.engine import primitives
from simulate.engine.jit import calls
from simulate.engine.jit.compiler.fragments import call_and_propagate
from simulate.engine.jit.compiler.functions import CHECKED
from simulate.engine.jit.compiler.iteration import BitCursor, Counter, start_cursor
from simulate.engine.jit.compiler.markers import counting, nothing, stop_if_interrupted
from simulate.engine.jit.compiler.record_types import RawInt, Ref, value_type
from simulate.engine.jit.compiler.references import BYTE, WORD, check_index, item_pointer, store
from simulate.engine.jit.exports import processor
from simulate.engine.jit.read_only import protect
from simulate.engine.primitives import READ_ONLY

INTERRUPT_FLAG = "interrupted"
BYTES = ir.VectorType(BYTE, primitives.LINE)
PARALLEL_DEPOSIT = "llvm.x86.bmi.pdep.64"

Lowering = Callable[[Any, Any, Any, Any], Any]


def primitive(function: Any, returns: Any, writes: bool = False) -> Callable[[Lowering], Lowering]:
    """Register the code for a function of records and whole numbers. `returns` is a type, or makes one."""

    class Template(AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            if writes and not getattr(arguments[0], "writable", False):
                raise errors.TypingError(READ_ONLY)
            widened = [given if isinstance(given, Ref) or function is nothing else types.int64 for given in arguments]
            return signature(returns if isinstance(returns, types.Type) else returns(*widened), *widened)

    infer_global(function)(Template)
    register: Callable[[Lowering], Lowering] = lower_builtin(function, types.VarArg(types.Any))
    return register


@primitive(primitives.checks_bounds, types.boolean)
def checks_bounds(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return cgutils.true_bit if CHECKED.get() else cgutils.false_bit


@primitive(primitives.wrap, types.int64)
def wrap(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    """numba promises LLVM that signed arithmetic never overflows, which lets it fold a random draw to a constant."""
    for step in (step for block in builder.function.blocks for step in block.instructions):
        step.flags = [flag for flag in step.flags if flag != "nsw"]
    return arguments[0]


@primitive(primitives.shift_down, types.int64)
def shift_down(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.lshr(*arguments)


@primitive(primitives.lowest_bit, types.int64)
def lowest_bit(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], cgutils.false_bit)


@primitive(primitives.highest_bit, types.int64)
def highest_bit(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.sub(WORD(63), builder.ctlz(arguments[0], cgutils.false_bit))


@primitive(primitives.bit_count, types.int64)
def bit_count(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


@primitive(primitives.nth_bit, types.int64)
def nth_bit(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    """With no loop over the bits, which would end in a mispredicted branch."""
    (word, index), place = arguments, WORD(0)
    if "+bmi2" in processor()[1]:
        deposit = cgutils.get_or_insert_function(builder.module, ir.FunctionType(WORD, [WORD] * 2), PARALLEL_DEPOSIT)
        return builder.cttz(builder.call(deposit, [builder.shl(WORD(1), index), word]), cgutils.false_bit)
    for width in (32, 16, 8, 4, 2, 1):
        below = builder.ctpop(builder.and_(builder.lshr(word, place), WORD((1 << width) - 1)))
        is_above = builder.icmp_unsigned(">=", index, below)
        index = builder.select(is_above, builder.sub(index, below), index)
        place = builder.select(is_above, builder.add(place, WORD(width)), place)
    return place


@primitive(primitives.members, BitCursor())
def members(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return start_cursor(context, builder, sig.return_type, arguments[0])._getvalue()


@primitive(counting, Counter())
def count(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    start, stop, step = (*([WORD(0)] if len(arguments) == 1 else []), *arguments, WORD(1))[:3]
    cursor = start_cursor(context, builder, sig.return_type, start)
    cursor.end, cursor.step = stop, step
    return cursor._getvalue()


@primitive(primitives.clear, types.none, writes=True)
@primitive(primitives.clear_start, types.none, writes=True)
def clear(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    size = arguments[1] if len(arguments) > 1 else WORD(ctypes.sizeof(sig.args[0].ctype))
    cgutils.memset(builder, arguments[0], size, 0)
    return context.get_dummy_value()


@primitive(primitives.copy_into, types.none, writes=True)
def copy_into(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    target, source = sig.args[0].ctype, sig.args[2].ctype
    check_index(context, builder, arguments[1], max(target._length_ - source._length_ + 1, 0))
    store(builder, item_pointer(builder, target, arguments[0], arguments[1]), source, arguments[2])
    return context.get_dummy_value()


@primitive(primitives.as_ints, lambda ref: value_type(RawInt * (ctypes.sizeof(ref.ctype) // 4), False))
def as_ints(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return arguments[0]


@primitive(primitives.store_int, types.none)
def store_int(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    address, index, value = arguments
    cell = builder.gep(builder.inttoptr(address, ir.IntType(32).as_pointer()), [index])
    store(builder, cell, ctypes.c_int32, value, "cell")
    return context.get_dummy_value()


@primitive(primitives.load_int, types.int64)
def load_int(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.sext(builder.load(builder.inttoptr(arguments[0], ir.IntType(32).as_pointer()), align=1), WORD)


@primitive(primitives.load_float, types.float64)
def load_float(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.load(builder.inttoptr(arguments[0], ir.DoubleType().as_pointer()))


@primitive(primitives.copy_bytes, types.none)
def copy_bytes(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    target, source = (builder.inttoptr(address, BYTE.as_pointer()) for address in arguments[:2])
    cgutils.raw_memcpy(builder, target, source, arguments[2], 1)
    return context.get_dummy_value()


@primitive(primitives.bytes_below, types.int64)
def bytes_below(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    limit = builder.insert_element(BYTES(None), builder.trunc(arguments[1], BYTE), WORD(0))
    limits = builder.shuffle_vector(limit, limit, ir.VectorType(ir.IntType(32), primitives.LINE)(None))
    line = builder.load(builder.bitcast(arguments[0], BYTES.as_pointer()), align=1)
    return builder.bitcast(builder.icmp_unsigned("<", line, limits), WORD)


@primitive(primitives.copy_line, types.int64)
def copy_line(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    target, source = (builder.inttoptr(at, BYTES.as_pointer()) for at in arguments)
    old, new = builder.load(target, align=1), builder.load(source, align=1)
    builder.store(new, target, align=1)
    return builder.bitcast(builder.icmp_unsigned("!=", old, new), WORD)


@primitive(calls.invoke, types.int64)
@primitive(calls.invoke_float, types.float64)
def invoke(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    """Call in numba's own convention, so that the callee's exception travels up intact."""
    convention, passed = context.call_conv, sig.args[1:]
    function = builder.inttoptr(arguments[0], convention.get_function_type(sig.return_type, passed).as_pointer())
    return call_and_propagate(context, builder, function, signature(sig.return_type, *passed), arguments[1:], True)


@primitive(nothing, types.none)
def skip(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return context.get_dummy_value()


@primitive(stop_if_interrupted, types.none)
def poll(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    module = builder.module  # the unit defines the flag when it is linked
    flag = module.globals.get(INTERRUPT_FLAG) or ir.GlobalVariable(module, BYTE, INTERRUPT_FLAG)
    raised = builder.load_atomic(flag, "monotonic", 1)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned("!=", raised, BYTE(0))):
        context.call_conv.return_user_exc(builder, KeyboardInterrupt)
    return context.get_dummy_value()


@primitive(protect, lambda ref: value_type(ref.ctype, False))
def without_writes(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return arguments[0]
