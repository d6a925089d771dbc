"""Plain Python functions as compiled code: each is lowered once per signature and kept as unoptimised IR.

numba on its own optimises every callee again inside every caller. Here `link.py` optimises a whole unit once.
"""

import gc
import inspect
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from numba.core import compiler, errors, targetconfig, types, typing
from numba.core.datamodel import models
from numba.core.imputils import lower_constant
from numba.core.registry import cpu_target
from numba.extending import register_model, typeof_impl

from simulate.engine.jit.compiler.fragments import Fragment, Specialisation
from simulate.engine.jit.compiler.library import Library
from simulate.engine.jit.compiler.markers import Handle
from simulate.engine.jit.compiler.pipeline import Pipeline
from simulate.engine.jit.compiler.shortcuts import TYPING
from simulate.engine.jit.exports import CANNOT
from simulate.engine.primitives import READ_ONLY
from simulate.engine.sources import is_built_in

CHECKED = ContextVar("whether indexes are checked in the unit that is being compiled", default=True)
LIBRARY: ContextVar[Library | None] = ContextVar("for the calls of users' code", default=None)
LOCATED = re.compile(r".+, line \d+: ")
HINTS = {
    "yield in a closure": "a generator expression; put it in [square brackets]",
    "Cannot capture the non-constant": "a lambda that uses local names; write a loop",
    "(Stack, slice": "a slice of the game's lists; use an index, or a loop over range()",
    "STORE_GLOBAL": "an assignment to a global; keep notes in the bot's memory",
}


class Flags(compiler.Flags):
    """Of the functions that are lowered here."""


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
Known = dict[Hashable, Specialisation | str | None]
_built_in: Known = {}
_users: Known = {}


@contextmanager
def setting(variable: ContextVar[Any], value: Any) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@contextmanager
def compiling(checked: bool, library: Library | None) -> Iterator[None]:
    """Globals are compiled in as constants, and a notebook may have changed a user's since the last unit."""
    _users.clear()
    was_collecting = gc.isenabled()
    gc.disable()  # it would go through numba's many objects again and again
    try:
        with setting(CHECKED, checked), setting(LIBRARY, library):
            yield
    finally:
        if was_collecting:
            gc.enable()


def specialise(function: Any, argument_types: Sequence[Any]) -> Specialisation:
    # What outlives this unit must call nothing in its library: an @njit helper that numba compiles on its own, say.
    is_ours = isinstance(targetconfig.ConfigStack.top_or_none(), Flags | None)
    arguments, library = tuple(argument_types), LIBRARY.get() if is_ours else None
    if not is_built_in(function) or function.__closure__ or any(isinstance(kind, Function) for kind in arguments):
        return lower_once(function, arguments, _users)  # it is a user's, or may call one
    if library and (stored := library.find(function, arguments)):
        return stored
    with setting(LIBRARY, None):
        made = lower_once(function, arguments, _built_in)
    if library:
        library.add(function, made)
    return made


def lower_once(function: Any, arguments: tuple[Any, ...], known: Known) -> Specialisation:
    key = function, arguments, CHECKED.get()
    if key not in known:
        known[key] = None
        try:
            known[key] = lower(function, arguments)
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
    flags = Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.nrt = flags.boundscheck = True
    target = cpu_target.target_context
    fragment = Fragment(function.__qualname__)
    result = compiler.compile_extra(TYPING, target, function, argument_types, None, flags, {}, fragment, Pipeline)
    if inlining := getattr(function, "inlining", None):
        fragment.get_function(result.fndesc.mangled_name).add_function_attribute(inlining)
    return Specialisation(result.signature, result.fndesc, fragment, result.environment).registered(
        is_built_in(function)
    )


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
