"""Users' code as machine code that means what Python means, or stops with its line."""

import ctypes
from functools import cached_property
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, errors, ir, lowering, typed_passes, types
from numba.core.compiler_machinery import register_pass

from simulate.engine.containers import too_wide
from simulate.engine.jit.compiler.arithmetic import CHECKS, TO_WHOLE, WORD, check_whole
from simulate.engine.jit.compiler.moved_records import WRITES, names_at_risk, writes_after_storing
from simulate.engine.jit.compiler.record_types import Ref
from simulate.engine.jit.compiler.unassigned import Assignments

MOVED = (
    "{} is used after this line, which moves or replaces such records, and would no longer be the same one. Read its "
    "fields first, or look it up again. To swap two records, copy one into a spare field"
)
COPIED = '"{}" is changed after it was stored elsewhere, which keeps a copy. Change it first, or change the one stored'


class CheckedLower(lowering.Lower):
    def stop_if(self, condition: Any, kind: type[Exception], cause: str) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.return_exception(kind, (cause,), self.loc)

    def load_as(self, variable: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def checked_result(self, operation: Any, expr: Any, operands: Any) -> Any:
        signature = self.fndesc.calltypes[expr]
        are_whole = all(isinstance(kind, types.Integer | types.Boolean) for kind in signature.args)
        if operation in CHECKS and are_whole and signature.return_type in (types.int64, types.UniTuple(types.int64, 2)):
            return CHECKS[operation](self.builder, self.stop_if, *(self.load_as(v, types.int64) for v in operands))
        return None

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        result = self.checked_result(op, expr, [expr.lhs, expr.rhs])
        if result is None:
            return super().lower_binop(resty, expr, op)
        return self.context.cast(self.builder, result, types.int64, resty)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op == "unary":
            self.checked_result(expr.fn, expr, [expr.value])
        return super().lower_expr(resty, expr)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        callee = self.typeof(expr.func.name)
        function = getattr(callee, "typing_key", None) if isinstance(callee, types.Function) else None
        if any(function is each for each in CHECKS):
            self.checked_result(function, expr, expr.args)
        is_whole = any(function is each for each in TO_WHOLE) and len(expr.args) == 1
        if is_whole and isinstance(self.typeof(expr.args[0].name), types.Float):
            check_whole(self.builder, self.stop_if, self.load_as(expr.args[0], types.float64))
        return super().lower_call(resty, expr)

    @cached_property
    def at_risk(self) -> dict[int, list[str]]:
        for statement, name in writes_after_storing(self.blocks, self.fndesc.typemap):
            raise errors.TypingError(COPIED.format(name), loc=statement.loc)
        found = names_at_risk(self.blocks, self.fndesc.typemap, self.fndesc.calltypes)
        return {id(statement): names for statement, names in found}

    @cached_property
    def assignments(self) -> Assignments:
        return Assignments(self.builder)

    def lower_inst(self, inst: Any) -> None:
        for name, is_unassigned in () if self.generator_info else self.assignments.unassigned_in(inst):
            self.stop_if(is_unassigned, UnboundLocalError, f'the variable "{name}" has no value yet')
        self.assignments.note(inst)
        if isinstance(inst, WRITES) and isinstance(self.typeof(inst.value.name), types.Integer):
            self.check_narrow_write(inst)
        watched = [
            (name, *self.copy_aside(kind, place))
            for name in self.at_risk.get(id(inst), ())
            for kind, place in self.records_in(self.typeof(name), self.loadvar(name))
        ]
        super().lower_inst(inst)
        for name, place, copy, size in watched:
            compare = llvm.FunctionType(cgutils.int32_t, [cgutils.voidptr_t, cgutils.voidptr_t, WORD])
            memcmp = cgutils.get_or_insert_function(self.module, compare, "memcmp")
            differs = cgutils.is_not_null(self.builder, self.builder.call(memcmp, [place, copy, size]))
            shown = name.partition(".")[0]
            self.stop_if(differs, ValueError, MOVED.format(f'"{shown}"' if shown.isidentifier() else "a record"))

    def records_in(self, kind: Any, value: Any) -> list[tuple[Ref, Any]]:
        if isinstance(kind, types.BaseTuple):
            items = zip(kind, cgutils.unpack_tuple(self.builder, value, len(kind)), strict=True)
            return [record for item in items for record in self.records_in(*item)]
        if isinstance(kind, types.Optional):
            optional = self.context.make_helper(self.builder, kind, value)
            return self.records_in(kind.type, optional.data)
        if isinstance(kind, types.List) and not isinstance(kind.dtype, types.Number | types.Boolean):
            raise errors.TypingError(MOVED.format("a list of records"), loc=self.loc)
        return [(kind, value)] if isinstance(kind, Ref) else []

    def copy_aside(self, kind: Ref, place: Any) -> tuple[Any, Any, Any]:
        """A name that has no value yet is compared over no bytes."""
        size = ctypes.sizeof(kind.ctype)
        copy = self.builder.bitcast(cgutils.alloca_once(self.builder, llvm.ArrayType(cgutils.int8_t, size)), place.type)
        count = self.builder.select(cgutils.is_null(self.builder, place), WORD(0), WORD(size))
        cgutils.raw_memcpy(self.builder, copy, place, count, 1)
        return place, copy, count

    def check_narrow_write(self, write: Any) -> None:
        """Into a bool field, or a numpy array of small numbers: numba would cut the value before we store it."""
        target, value = self.typeof(write.target.name), self.load_as(write.value, types.int64)
        kind = target.dtype if isinstance(target, types.Array) else self.fndesc.calltypes[write].args[-1]
        if isinstance(target, Ref) and kind == types.boolean:
            what = f"the field {write.attr}" if isinstance(write, ir.SetAttr) else "an item of an array or stack"
            self.stop_if(self.builder.icmp_unsigned(">", value, WORD(1)), OverflowError, too_wide(ctypes.c_bool, what))
        elif isinstance(target, types.Array) and isinstance(kind, types.Integer) and kind.bitwidth < 64:
            kept = self.context.cast(self.builder, self.load_as(write.value, kind), kind, types.int64)
            self.stop_if(self.builder.icmp_signed("!=", kept, value), OverflowError, f"it does not fit in an {kind}")


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(typed_passes.NativeLowering):
    _name = "checked_lowering"

    @property
    def lowering_class(self) -> Any:
        return CheckedLower
