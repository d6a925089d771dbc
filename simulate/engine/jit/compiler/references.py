"""Records in compiled code: a bare pointer whose fields are loads and stores at fixed offsets.

Compared with numpy records this makes far less code, reads every whole number as int64, so that no function is compiled
once per width, and lets the type say whether the holder may write.
"""

import ctypes
import operator
from typing import Any, get_args

from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.core.datamodel import models
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import register_model

from simulate.engine.containers import limits_of, too_wide
from simulate.engine.jit.compiler import functions
from simulate.engine.jit.compiler.fragments import is_users_code
from simulate.engine.jit.compiler.markers import is_function
from simulate.engine.jit.compiler.record_types import FLOATS, IterableRef, RawInt, Ref, is_array, value_type
from simulate.engine.records import ctype_of, link_of
from simulate.errors import unknown

BYTE, WORD = ir.IntType(8), ir.IntType(64)


register_model(Ref)(models.OpaqueModel)
register_model(IterableRef)(models.OpaqueModel)


def at_offset(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(pointer, [WORD(offset) if isinstance(offset, int) else offset], inbounds=True)


def machine_type(ctype: Any) -> Any:
    floats = {ctypes.c_double: ir.DoubleType(), ctypes.c_float: ir.FloatType()}
    return floats.get(ctype) or ir.IntType(8 * ctypes.sizeof(ctype))


def mark_place(builder: Any, access: Any, place: str | None) -> None:
    """Tell LLVM that accesses to different places never overlap, so that a store does not force every reload."""
    if place:
        module = builder.module
        kind = module.add_metadata([place, module.add_metadata(["records"]), WORD(0)])
        access.set_metadata("tbaa", module.add_metadata([kind, kind, WORD(0)]))


def field_place(record: Any, name: str) -> str:
    declared_in = [base for base in record.__mro__ if name in getattr(base, "_hints_", ())][-1]
    return f"{declared_in.__name__}.{name}"


def item_place(array: Any) -> str | None:
    return None if array._type_ is RawInt else f"items of {array._type_.__name__}"


def load(builder: Any, pointer: Any, ctype: Any, place: str | None = None) -> Any:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return pointer
    value = builder.load(builder.bitcast(pointer, machine_type(ctype).as_pointer()))
    mark_place(builder, value, place)
    if ctype is ctypes.c_bool:
        value.set_metadata("range", builder.module.add_metadata([BYTE(0), BYTE(2)]))
        return builder.trunc(value, ir.IntType(1))
    if ctype in FLOATS:
        return builder.fpext(value, ir.DoubleType())
    return (builder.zext if ctype is ctypes.c_uint8 else builder.sext)(value, WORD)


def store(builder: Any, pointer: Any, ctype: Any, value: Any, place: str | None = None) -> None:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        cgutils.raw_memmove(builder, pointer, value, WORD(ctypes.sizeof(ctype)), 1)
        return
    narrow = builder.fptrunc if ctype in FLOATS else builder.zext if ctype is ctypes.c_bool else builder.trunc
    value = narrow(value, machine_type(ctype))
    mark_place(builder, builder.store(value, builder.bitcast(pointer, value.type.as_pointer())), place)


def check_index(context: Any, builder: Any, index: Any, length: int) -> None:
    if functions.CHECKED.get():
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, WORD(length))):
            context.call_conv.return_user_exc(builder, IndexError, ("array index out of range",))


def check_fits(context: Any, builder: Any, value: Any, ctype: Any, what: str) -> None:
    if ctype in (ctypes.c_uint8, ctypes.c_int16, ctypes.c_int32):
        limits = limits_of(ctype)
        outside = builder.icmp_unsigned(">=", builder.sub(value, WORD(limits.start)), WORD(len(limits)))
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(builder, OverflowError, (too_wide(ctype, what),))


def item_pointer(builder: Any, array: Any, pointer: Any, index: Any) -> Any:
    return at_offset(builder, pointer, builder.mul(index, WORD(ctypes.sizeof(array._type_)), flags=["nsw"]))


@infer_getattr
class Fields(AttributeTemplate):
    key = Ref

    def generic_resolve(self, ref: Ref, name: str) -> Any:
        hints = getattr(ref.ctype, "_hints_", {})
        if name in hints:
            link = link_of(hints[name])
            if link:
                return value_type(get_args(hints[name])[0], link.writable)
            return value_type(ctype_of(hints[name]), ref.writable)
        member = getattr(ref.ctype, name, None)
        if isinstance(member, property):
            return functions.specialise(member.fget, (ref,)).signature.return_type
        if is_function(member):
            return functions.Function(member, ref)
        properties = [key for key in dir(ref.ctype) if isinstance(getattr(ref.ctype, key, None), property)]
        public = [key for key in [*hints, *properties] if not key.startswith("_")]
        raise errors.TypingError(f"{ref} has an {unknown('field', name, public)}".replace("an unknown", "no", 1))


@lower_getattr_generic(Ref)
def read_field(context: Any, builder: Any, ref: Ref, pointer: Any, name: str) -> Any:
    member = getattr(ref.ctype, name)
    if isinstance(member, property):
        return functions.specialise(member.fget, (ref,)).call(context, builder, [pointer])
    if is_function(member):
        return pointer
    field, hint = at_offset(builder, pointer, member.offset), ref.ctype._hints_[name]
    if link_of(hint):
        target = builder.load(builder.bitcast(field, cgutils.voidptr_t.as_pointer()))
        mark_place(builder, target, field_place(ref.ctype, name))
        return target
    return load(builder, field, ctype_of(hint), field_place(ref.ctype, name))


@lower_setattr_generic(Ref)
def write_field(context: Any, builder: Any, sig: Any, arguments: Any, name: str) -> None:
    ctype, (pointer, value) = sig.args[0].ctype, arguments
    field, hint = at_offset(builder, pointer, getattr(ctype, name).offset), ctype._hints_[name]
    value = builder.ptrtoint(value, WORD) if link_of(hint) else value
    if is_users_code(context):
        check_fits(context, builder, value, ctype_of(hint), f"the field {name}")
    store(builder, field, ctype_of(hint), value, field_place(ctype, name))


# Operators on a record are its Python methods; those on an array are built in.
METHODS = {len: "__len__", operator.getitem: "__getitem__", operator.contains: "__contains__"}


def is_whole(number: Any) -> bool:
    return isinstance(number, types.Integer | types.Boolean)


@infer_global(len)
@infer_global(operator.getitem)
@infer_global(operator.setitem)
@infer_global(operator.contains)
class Operators(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        ref = arguments[0]
        if not isinstance(ref, IterableRef) or not all(map(is_whole, arguments[1:2])):
            return None
        if not is_array(ref):
            method = getattr(ref.ctype, METHODS.get(self.key, ""), None)
            return method and functions.specialise(method, (ref, types.int64)[: len(arguments)]).signature
        if self.key is operator.setitem:
            value = arguments[2] if isinstance(arguments[2], Ref) else ref.item_type
            if isinstance(ref.item_type, Ref) and getattr(value, "ctype", None) is not ref.item_type.ctype:
                return None
            return signature(types.none, ref, types.int64, value)
        if self.key is operator.getitem:
            return signature(ref.item_type, ref, types.int64)
        return signature(types.int64, ref) if self.key is len else None


def lower_operator(operation: Any, *argument_types: Any) -> None:
    @lower_builtin(operation, Ref, *argument_types)
    def lower(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        ctype = sig.args[0].ctype
        if not is_array(sig.args[0]):
            return functions.specialise(getattr(ctype, METHODS[operation]), sig.args).call(context, builder, arguments)
        if operation is len:
            return WORD(ctype._length_)
        check_index(context, builder, arguments[1], ctype._length_)
        item = item_pointer(builder, ctype, arguments[0], arguments[1])
        if operation is operator.getitem:
            return load(builder, item, ctype._type_, item_place(ctype))
        if is_users_code(context) or hasattr(ctype, "is_checked"):
            check_fits(context, builder, arguments[2], ctype._type_, "an item of an array or stack")
        store(builder, item, ctype._type_, arguments[2], item_place(ctype))
        return context.get_dummy_value()


lower_operator(len)
lower_operator(operator.getitem, types.Integer)
lower_operator(operator.contains, types.Integer)
lower_operator(operator.setitem, types.Integer, types.Any)


@infer_global(bool)
@infer_global(operator.not_)
class Truth(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(types.boolean, *arguments) if isinstance(arguments[0], IterableRef) else None


@lower_builtin(bool, IterableRef)
def has_items(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    length = context.get_function(len, signature(types.int64, *sig.args))(builder, arguments)
    return builder.icmp_signed("!=", length, WORD(0))


@lower_builtin(operator.not_, IterableRef)
def is_empty(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.not_(has_items(context, builder, sig, arguments))
