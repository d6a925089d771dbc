"""numba's pipeline, with a pass before typing that resolves names and a pass after it that refuses bad writes."""

import inspect
from collections.abc import Iterator
from enum import EnumMeta, IntEnum
from functools import cache
from typing import Any

from numba.core import compiler, errors, ir, ir_utils, typed_passes, types, untyped_passes
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.rewrites.static_getitem import RewriteConstGetitems
from numba.core.rewrites.static_raise import RewriteConstRaises

from simulate.engine.jit.compiler.lowering import CheckedLowering
from simulate.engine.jit.compiler.markers import STAND_FOR, Handle, is_function, nothing, stop_if_interrupted
from simulate.engine.jit.compiler.moved_records import WRITES, replaced_in
from simulate.engine.jit.compiler.record_types import Ref
from simulate.engine.jit.compiler.shortcuts import Lowering
from simulate.engine.jit.compiler.translation import Translation
from simulate.engine.jit.exports import OPAQUE
from simulate.engine.jit.fingerprints import is_versioned
from simulate.engine.primitives import READ_ONLY
from simulate.engine.sources import is_built_in
from simulate.errors import unknown

UNSEEDED_MODULES = ("random", "numpy.random")


class Pass(FunctionPass):
    def __init__(self) -> None:
        super().__init__()


@register_pass(mutates_CFG=False, analysis_only=False)
class ResolveNames(Pass):
    """Enum members become plain numbers, and plain functions become callable."""

    _name = "resolve_names"

    def run_pass(self, state: Any) -> bool:
        function_ir = state.func_ir
        function_ir._definitions = ir_utils.build_definitions(function_ir.blocks)
        known: dict[str, Any] = {}
        for label in ir_utils.find_topo_order(function_ir.blocks):
            for assign in function_ir.blocks[label].find_insts(ir.Assign):
                source = assign.value
                if isinstance(source, ir.Const | ir.Global | ir.FreeVar) and not is_built_in(state.func_id.func):
                    refuse_huge(source.value, assign.loc)
                if isinstance(source, ir.Global | ir.FreeVar):
                    name, value = source.name, source.value
                elif getattr(source, "op", None) == "getattr" and source.value.name in known:
                    name, value = source.attr, member(known[source.value.name], source.attr, assign.loc)
                else:
                    continue
                refuse_unseeded(value, assign.loc)
                is_namespace = inspect.ismodule(value) or isinstance(value, EnumMeta)
                if is_namespace and len(function_ir._definitions[assign.target.name]) == 1:
                    known[assign.target.name] = value
                assign.value = resolved(state, name, value, source)
        function_ir._definitions = ir_utils.build_definitions(function_ir.blocks)
        return True


def member(namespace: Any, name: str, loc: Any) -> Any:
    if not hasattr(namespace, name):
        public = [key for key in dir(namespace) if not key.startswith("_")]
        names = list(getattr(namespace, "__members__", public))
        raise errors.TypingError(f"{namespace.__name__}: {unknown('name', name, names)}", loc=loc)
    return getattr(namespace, name)


def refuse_huge(value: Any, loc: Any) -> None:
    for number in value if isinstance(value, tuple | list) else [value]:
        if isinstance(number, int) and not -1 << 63 <= number < 1 << 63:
            raise errors.TypingError(f"{number:,} is too large: a number, or a set, has only the bits 0 to 62", loc=loc)


def refuse_unseeded(value: Any, loc: Any) -> None:
    home = value.__name__ if inspect.ismodule(value) else type(getattr(value, "__self__", None)).__module__
    if home in UNSEEDED_MODULES or home.startswith("numpy.random."):
        advice = "would make games unrepeatable; use view.random() or view.random_below(n)"
        raise errors.TypingError(f"{home} {advice}", loc=loc)


def resolved(state: Any, name: str, value: Any, source: Any) -> Any:
    if isinstance(value, IntEnum):
        return ir.Const(int(value), source.loc)
    if type(value) in (bool, int, float) and is_built_in(state.func_id.func):
        return ir.Const(value, source.loc)  # a global would fix the type of the name that it is given to
    if type(value) in (tuple, list, set, frozenset) and value and all(isinstance(item, int | float) for item in value):
        return ir.Global(name, tuple(int(item) if isinstance(item, IntEnum) else item for item in value), source.loc)
    if any(value is usual for usual in STAND_FOR) and is_built_in(state.func_id.func):
        return ir.Global(STAND_FOR[value].__name__, STAND_FOR[value], source.loc)
    if is_function(value := getattr(value, "compiled_as", value)):
        if hasattr(value, "story_only"):
            return ir.Global(name, nothing, source.loc)
        try:
            state.typingctx.resolve_value_type(value)
        except ValueError:
            return ir.Global(name, Handle(value), source.loc)
    return source


@register_pass(mutates_CFG=False, analysis_only=False)
class PollInLoops(Pass):
    _name = "poll_in_loops"

    def run_pass(self, state: Any) -> bool:
        if is_built_in(state.func_id.func):
            return False
        blocks = state.func_ir.blocks
        for header in compute_cfg_from_blocks(blocks).loops():
            block = blocks[header]
            poll, ignored = (block.scope.make_temp(block.loc) for _ in range(2))
            block.prepend(ir.Assign(ir.Expr.call(poll, (), (), block.loc), ignored, block.loc))
            block.prepend(ir.Assign(ir.Global("poll", stop_if_interrupted, block.loc), poll, block.loc))
        state.func_ir._definitions = ir_utils.build_definitions(blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class FindConstants(Pass):
    """Those of `raise`, and of an index into a tuple."""

    _name = "find_constants"

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        for rewrite in (RewriteConstGetitems(state), RewriteConstRaises(state)):
            for label in blocks:
                if rewrite.match(state.func_ir, blocks[label], None, None):
                    blocks[label] = rewrite.apply()
        return True


def names_read(state: Any) -> Iterator[str]:
    """See `ObjectCode.records`. Users' code has too many ways to a field, and so counts as reading them all."""
    is_ours = is_built_in(state.func_id.func)
    for kind in state.typemap.values():
        if isinstance(kind, Ref):
            yield from (str(kind),) if is_ours else (str(kind), f"{kind}.{OPAQUE}")
        elif isinstance(kind, types.Dispatcher) or (isinstance(kind, types.Function) and is_users(kind.typing_key)):
            yield OPAQUE
    for read in (read for block in state.func_ir.blocks.values() for read in block.find_exprs("getattr")):
        if isinstance(kind := state.typemap[read.value.name], Ref):
            yield f"{kind}.{read.attr}"


def is_users(function: Any) -> bool:
    """Of one that numba knows by itself: it is then a helper with `@register_jitable`, say."""
    return is_function(function) and not (is_built_in(function) or is_versioned(function.__module__))


@register_pass(mutates_CFG=False, analysis_only=True)
class CheckWrites(Pass):
    """Also notes what the function reads or replaces, and whether it returns, as it has the typed code."""

    _name = "check_writes"

    def run_pass(self, state: Any) -> bool:
        state.library.records = frozenset(names_read(state))
        state.library.ever_returns = any(isinstance(b.terminator, ir.Return) for b in state.func_ir.blocks.values())
        state.library.replaced = replaced_in(state.func_ir.blocks, state.typemap, state.calltypes)
        for block in state.func_ir.blocks.values():
            for write in block.find_insts(WRITES):
                target = state.typemap[write.target.name]
                if not isinstance(target, Ref):
                    continue
                if not target.writable:
                    raise errors.TypingError(READ_ONLY, loc=write.loc)
                field = state.calltypes[write].args[-1]
                if isinstance(state.typemap[write.value.name], types.Float) and not isinstance(field, types.Float):
                    raise errors.TypingError("a float is stored in a field for whole numbers", loc=write.loc)
        return False


class Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        state, models = self.state, self.state.targetctx.data_model_manager
        is_given_lists = any(models[kind].contains_nrt_meminfo() for kind in state.args)  # by users' code
        return [few_passes() if is_built_in(state.func_id.func) and not is_given_lists else all_passes(state)]


@cache
def few_passes() -> Any:
    manager = PassManager("built-in")
    for step in (
        *(untyped_passes.TranslateByteCode, untyped_passes.FixupArgs, ResolveNames, FindConstants),
        *(typed_passes.NopythonTypeInference, CheckWrites, Lowering, typed_passes.NoPythonBackend),
    ):
        manager.add_pass(step)
    manager.finalize()
    return manager


def all_passes(state: Any) -> Any:
    manager = compiler.DefaultPassBuilder.define_nopython_pipeline(state)
    manager.add_pass_after(ResolveNames, untyped_passes.InlineClosureLikes)
    manager.add_pass_after(PollInLoops, ResolveNames)
    manager.add_pass_after(CheckWrites, typed_passes.NopythonTypeInference)
    if not is_built_in(state.func_id.func):
        ours = {typed_passes.NativeLowering: CheckedLowering, untyped_passes.TranslateByteCode: Translation}
        manager.passes = [(ours.get(step, step), about) for step, about in manager.passes]
    manager.finalize()
    return manager
