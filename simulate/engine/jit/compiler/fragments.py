"""A function's unoptimised IR, calls to it, and linking such fragments together."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import callconv, cgutils, codegen, types
from numba.core.registry import cpu_target

from simulate.engine.jit.exports import ENVIRONMENT_PREFIX


class Fragment(codegen.JITCodeLibrary):
    """One function's IR, and the libraries that it calls."""

    records: frozenset[str] = frozenset()
    replaced: Any = None  # the kinds of record that it may overwrite whole
    ever_returns = may_raise = True

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)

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

    def registered(self, is_built_in: bool) -> Self:
        """So that numba finds it when it lowers a call."""
        target = cpu_target.target_context
        if is_built_in and not isinstance(self.signature.return_type, types.Optional):
            target.insert_func_defn([(self.lower_call, self, self.signature.args)])
        else:
            target.insert_user_function(self, self.descriptor, [self.fragment])
        return self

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


def behind(libraries: Iterable[Any]) -> list[Any]:
    """These, and all that they call."""
    waiting, seen = list(libraries), dict[Any, None]()
    while waiting:
        library = waiting.pop()
        if library not in seen:
            seen[library] = None
            waiting += library._linking_libraries if isinstance(library, Fragment) else ()
    return list(seen)


def link_in(module: Any, fragments: Iterable[Fragment]) -> list[Fragment]:
    libraries = behind(fragments)
    for library in libraries:
        if isinstance(library, Fragment):
            module.link_in(library._final_module, preserve=True)
        else:
            # numba's own libraries are dropped as they are linked unless something already calls them.
            module.link_in(keep_definitions(library._get_module_for_linking().clone()))
    return [library for library in libraries if isinstance(library, Fragment)]


def keep_definitions(module: Any) -> Any:
    for function in module.functions:
        if function.linkage == llvm.Linkage.linkonce_odr:
            function.linkage = "weak_odr"
    return module


def make_internal(module: Any, public: Collection[str]) -> None:
    for symbol in [*module.functions, *module.global_variables]:
        if not symbol.is_declaration and symbol.name not in public and not symbol.name.startswith(ENVIRONMENT_PREFIX):
            symbol.linkage = "internal"
