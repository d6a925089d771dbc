"""Turn a unit's exported functions into one module of IR."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment, lookup_environment
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from simulate.engine.jit.compiler import functions, vectors  # noqa: F401  # importing it registers its operations
from simulate.engine.jit.compiler.fragments import Specialisation, link_in, make_internal
from simulate.engine.jit.compiler.library import Library
from simulate.engine.jit.compiler.primitives import INTERRUPT_FLAG
from simulate.engine.jit.compiler.record_types import value_type
from simulate.engine.jit.compiler.references import BYTE, at_offset, load
from simulate.engine.jit.exports import Export, ObjectCode, Pointer, Uncompilable, export_name

ADDRESS_PREFIX = "numba.dynamic.globals"  # of what stays in this process, such as a very large array


@dataclass(frozen=True)
class Linked:
    module: Any
    records: frozenset[str]
    holds_addresses: bool

    def completed(self, built: ObjectCode) -> ObjectCode:
        """With what the optimiser could not know."""
        environments = {name: found for name in built.environments if (found := lookup_environment(name))}
        portable = not self.holds_addresses and not any(environment.consts for environment in environments.values())
        return replace(built, records=self.records, environments=environments, portable=portable)


def build(exports: Sequence[Export], checked: bool, is_users: bool) -> Linked:
    with global_compiler_lock, functions.compiling(checked, library := Library(exports) if is_users else None):
        cpu_target.typing_context.refresh()
        context = cpu_target.target_context
        context.refresh()
        wrappers = context.create_module("unit")
        ir.GlobalVariable(wrappers, BYTE, INTERRUPT_FLAG).initializer = BYTE(0)
        bodies = [add_wrapper(context, wrappers, export, export_name(index)) for index, export in enumerate(exports)]
        module = llvm.parse_assembly(str(wrappers))
        public = {INTERRUPT_FLAG, *map(export_name, range(len(exports)))}
        fragments = link_in(module, [body.fragment for body in bodies])
        if library:
            library.save()
    make_internal(module, public)
    holds_addresses = any(symbol.name.startswith(ADDRESS_PREFIX) for symbol in module.global_variables)
    return Linked(module, frozenset().union(*(fragment.records for fragment in fragments)), holds_addresses)


def compile_body(export: Export) -> Specialisation:
    passed = [argument_type(argument) for argument in export.arguments[: export.passed]]
    try:
        body = functions.specialise(export.function, (*passed, *[types.int64] * export.amounts))
    except errors.TypingError as error:
        raise Uncompilable(export.function, error.msg) from None
    accepted = {int: types.Integer | types.Boolean, float: types.Number, None: types.NoneType}[export.returns]
    returned = body.signature.return_type
    if body.fragment.ever_returns and not isinstance(returned, accepted):
        found = "nothing on some path" if isinstance(returned, types.Optional | types.NoneType) else f"a {returned}"
        wanted = {int: "True, False or one of the options", float: "a number", None: "nothing"}[export.returns]
        place = f"{Path(export.function.__code__.co_filename).name}, line {export.function.__code__.co_firstlineno}"
        raise Uncompilable(export.function, f"{place}: it returns {found}, but must return {wanted}")
    return body


def argument_type(argument: Pointer | type[int]) -> Any:
    return value_type(argument.record, argument.writable) if isinstance(argument, Pointer) else types.int64


def add_wrapper(context: Any, module: Any, export: Export, name: str) -> Specialisation:
    """A function with the signature that callers expect, which hands the body what it asked for."""
    body, convention = compile_body(export), context.call_conv
    argument_types = [argument_type(argument) for argument in export.arguments]
    returns = types.float64 if export.returns is float else types.int64
    wrapper = ir.Function(module, convention.get_function_type(returns, argument_types), name)
    builder = ir.IRBuilder(wrapper.append_basic_block())
    given = convention.get_arguments(wrapper)
    amounts = [load(builder, at_offset(builder, given[-1], 4 * n), ctypes.c_int32) for n in range(export.amounts)]
    callee, sig = context.declare_function(module, body.descriptor), body.signature
    arguments = [*given[: export.passed], *amounts]
    status, result = convention.call_function(builder, callee, sig.return_type, sig.args, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    if sig.return_type == types.none:
        convention.return_value(builder, context.get_constant(returns, 0))
    else:
        convention.return_value(builder, context.cast(builder, result, sig.return_type, returns))
    return body


def with_runtime(stored: ObjectCode) -> ObjectCode:
    """Cached code that calls numba's runtime, ready to load."""
    with global_compiler_lock:
        rtsys.initialize(cpu_target.target_context)
    return replace(stored, environments={symbol: Environment({}) for symbol in stored.environments})
