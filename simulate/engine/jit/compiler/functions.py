"""Plain Python functions as compiled code: each is lowered once per signature and kept as unoptimised IR.

numba on its own optimises every callee again inside every caller. Here `link.py` optimises a whole unit once.
"""

import gc
import inspect
import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import callconv, cgutils, codegen, compiler, errors, types, typing
from numba.core.datamodel import models
from numba.core.imputils import lower_constant
from numba.core.registry import cpu_target
from numba.extending import register_model, typeof_impl

from simulate.engine.jit.compiler.markers import Handle
from simulate.engine.jit.compiler.pipeline import Pipeline
from simulate.engine.jit.compiler.shortcuts import TYPING
from simulate.engine.jit.exports import CANNOT
from simulate.engine.primitives import READ_ONLY
from simulate.engine.sources import is_built_in

CHECKED = ContextVar("whether indexes are checked in the unit that is being compiled", default=True)
LOCATED = re.compile(r".+, line \d+: ")
HINTS = {
    "yield in a closure": "a generator expression; put it in [square brackets]",
    "Cannot capture the non-constant": "a lambda that uses local names; write a loop",
    "(Stack, slice": "a slice of the game's lists; use an index, or a loop over range()",
    "STORE_GLOBAL": "an assignment to a global; keep notes in the bot's memory",
}


class Fragment(codegen.JITCodeLibrary):
    """One function's IR, and the libraries that it calls."""

    records: frozenset[str] = frozenset()
    replaced: Any = None  # the kinds of record that it may overwrite whole
    ever_returns = may_raise = True

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def add_ir_module(self, module: Any) -> None:
        exits = (block.terminator for function in module.functions for block in function.blocks)
        statuses = (getattr(end.return_value, "constant", None) for end in exits if isinstance(end, ir.Ret))
        self.may_raise = any(status != 0 for status in statuses)
        self.add_llvm_module(llvm.parse_assembly(str(module)))

    def finalize(self) -> None:
        self._finalized = True


@dataclass(eq=False)
class Specialisation:
    signature: Any
    descriptor: Any
    fragment: Fragment
    environment: Any

    def lower_call(self, context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        return self.call(context, builder, arguments)

    def call(self, context: Any, builder: Any, arguments: Any) -> Any:
        context.add_linking_libs([self.fragment])
        callee = context.declare_function(builder.module, self.descriptor)
        return call_and_propagate(context, builder, callee, self.signature, arguments, self.fragment.may_raise)


def is_users_code(context: Any) -> bool:
    return not context.fndesc.modname.startswith("simulate.")


def call_and_propagate(context: Any, builder: Any, callee: Any, sig: Any, arguments: Any, may_raise: bool) -> Any:
    """numba's own call, without the stores with which it first zeroes the result and the exception."""
    convention = context.call_conv
    with builder.goto_entry_block():
        result = builder.alloca(callee.type.pointee.args[0].pointee)
    raised = convention._get_excinfo_argument(builder.function)  # the callee writes straight to our caller's
    code = builder.call(
        callee, [result, raised, *convention._get_arg_packer(sig.args).as_arguments(builder, arguments)]
    )
    if may_raise:
        failed = builder.icmp_signed("!=", code, callconv.RETCODE_OK)
        if sig.return_type == types.none:
            failed = builder.and_(failed, builder.icmp_signed("!=", code, callconv.RETCODE_NONE))
        with cgutils.if_unlikely(builder, failed):
            if is_users_code(context):  # which may catch it
                status = convention._get_return_status(builder, code, builder.load(raised))
                convention.return_status_propagate(builder, status)
            else:
                builder.ret(code)
    if sig.return_type == types.none:
        return context.get_dummy_value()
    return context.get_returned_value(builder, sig.return_type, builder.load(result))


class Function(types.Callable):
    """The type of a `Handle`, or of a record's method together with that record."""

    def __init__(self, function: Any, receiver: Any = None) -> None:
        self.function, self.receiver = function, receiver
        super().__init__(f"{function.__name__}()")

    @property
    def key(self) -> tuple[Any, Any]:
        return self.function, self.receiver

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        declared = inspect.signature(self.function)
        try:
            bound = declared.bind(*([self.receiver] if self.receiver else []), *arguments, **keywords)
        except TypeError as mismatch:
            raise errors.TypingError(f"{self}: {mismatch}") from None
        bound.apply_defaults()
        given = [widen(bound.arguments[name], parameter) for name, parameter in declared.parameters.items()]
        found = specialise(self.function, tuple(given)).signature.replace(pysig=declared)
        return found.as_method() if self.receiver else found

    def get_call_signatures(self) -> tuple[list[Any], bool]:
        return [], True

    def get_impl_key(self, sig: Any) -> Specialisation:
        return specialise(self.function, sig.args)

    def replaced(self, sig: Any) -> Any:
        return self.get_impl_key(sig.as_function()).fragment.replaced


register_model(Function)(models.OpaqueModel)
typeof_impl.register(Handle)(lambda handle, _: Function(handle.function))
lower_constant(Function)(lambda context, builder, kind, value: context.get_dummy_value())


def widen(given: Any, parameter: inspect.Parameter) -> Any:
    """The type that a parameter is compiled for: literals and narrow numbers would each cost a compile."""
    given = types.unliteral(given if isinstance(given, types.Type) else typing.typeof.typeof(given))
    if isinstance(given, types.Integer | types.Boolean):
        if parameter.annotation is float:
            return types.float64
        return types.int64 if parameter.annotation is int or isinstance(given, types.Integer) else given
    return given


# Each holds a Specialisation, the reason why there is none, or None while it is being compiled.
_built_in: dict[Hashable, Specialisation | str | None] = {}
_users: dict[Hashable, Specialisation | str | None] = {}


@contextmanager
def compiling(checked: bool) -> Iterator[None]:
    """Globals are compiled in as constants, and a notebook may have changed a user's since the last unit."""
    _users.clear()
    token, was_collecting = CHECKED.set(checked), gc.isenabled()
    gc.disable()  # it would go through numba's many objects again and again
    try:
        yield
    finally:
        CHECKED.reset(token)
        if was_collecting:
            gc.enable()


def specialise(function: Any, argument_types: tuple[Any, ...]) -> Specialisation:
    may_call_users = function.__closure__ or any(isinstance(kind, Function) for kind in argument_types)
    known = _built_in if is_built_in(function) and not may_call_users else _users
    key = function, tuple(argument_types), CHECKED.get()
    if key not in known:
        known[key] = None
        try:
            known[key] = lower(function, key[1])
        except (errors.NumbaError, errors.UnsupportedBytecodeError) as error:
            known[key] = explain(error, function)
        finally:
            if known[key] is None:
                del known[key]
    found = known[key]
    if not isinstance(found, Specialisation):
        raise errors.TypingError(found or f"{function.__name__} calls itself; use a loop instead")
    return found


def lower(function: Any, argument_types: tuple[Any, ...]) -> Specialisation:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.nrt = flags.boundscheck = True
    target = cpu_target.target_context
    fragment = Fragment(target.codegen(), function.__qualname__)
    result = compiler.compile_extra(TYPING, target, function, argument_types, None, flags, {}, fragment, Pipeline)
    if inlining := getattr(function, "inlining", None):
        fragment.get_function(result.fndesc.mangled_name).add_function_attribute(inlining)
    made = Specialisation(result.signature, result.fndesc, fragment, result.environment)
    if is_built_in(function) and not isinstance(result.signature.return_type, types.Optional):
        target.insert_func_defn([(made.lower_call, made, result.signature.args)])
    else:
        target.insert_user_function(made, result.fndesc, [fragment])
    return made


def explain(error: Any, function: Any) -> str:
    """numba's page of diagnosis as one line, placed at the innermost line of the user's own code."""
    lines = [line.strip() for line in re.sub(r"\x1b\[[0-9;]*m", "", str(error)).splitlines()]
    lines = [line for line in lines if line and not line.startswith("Failed in")]
    cause = lines[0]
    if cause.startswith("No implementation of function") and len(lines) > 1:
        nested = next((line.partition("TypingError: ")[2] for line in lines if "TypingError: " in line), "")
        is_ours = LOCATED.match(nested) or nested == READ_ONLY
        cause = nested if is_ours else f"{CANNOT} {lines[1].removeprefix('>>> ')}"
    if not LOCATED.match(cause):
        cause = next((f"{CANNOT} {hint}" for symptom, hint in HINTS.items() if symptom in cause), cause)
    cause = re.sub(r"^Untyped global name '(\w+)'.*", rf'{CANNOT} "\1"; use numbers, tuples or numpy arrays', cause)
    if LOCATED.match(cause) or (is_built_in(function) and function.__module__ == "simulate.engine.containers"):
        return cause
    line = getattr(getattr(error, "loc", None), "line", None) or function.__code__.co_firstlineno
    place = f"{Path(function.__code__.co_filename).name}, line {line}"
    return f"{cause} (in {place})" if is_built_in(function) else f"{place}: {cause}"
