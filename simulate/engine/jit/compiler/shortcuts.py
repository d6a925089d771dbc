"""Work that numba does for any program, and that built-in code can do without. It would double a first run's wait.

Built-in code holds only numbers, records and tuples, and mypy sees to it that each name keeps one type. So it needs no
reference counts, no single assignment form and no rewriting of arrays.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from numba.core import cgutils, ir, lowering, typed_passes, types, typing
from numba.core.compiler_machinery import register_pass
from numba.core.imputils import lower_builtin
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython.builtins import do_minmax

from simulate.engine.jit.compiler.markers import greatest, least

NUMBERS = types.Number | types.Boolean


class TypingContext(typing.Context):
    """numba's own, but it remembers what an operator makes of numbers, rather than try the array templates again."""

    known: dict[Any, Any] = {}  # noqa: RUF012  # there is one instance

    def __init__(self) -> None:
        self.__dict__ = vars(cpu_target.typing_context)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function) or not all(isinstance(a, NUMBERS) for a in arguments):
            return super().resolve_function_type(function, arguments, keywords)
        key = function, *arguments
        if key not in self.known:
            self.known[key] = super().resolve_function_type(function, arguments, keywords)
        return self.known[key]


def add_extreme(marker: Callable[..., Any], compare: Callable[[Any, Any], Any]) -> None:
    @infer_global(marker)
    class Template(AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            fits = len(arguments) > 1 and all(isinstance(kind, NUMBERS) for kind in arguments)
            return typing.signature(self.context.unify_types(*arguments), *arguments) if fits else None

    @lower_builtin(marker, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        return do_minmax(context, builder, sig.args, arguments, compare)


add_extreme(least, operator.lt)
add_extreme(greatest, operator.gt)


class Lower(lowering.Lower):
    def lower_block(self, block: Any) -> None:
        for self.loc, statement in ((statement.loc, statement) for statement in block.body):
            self.debuginfo.mark_location(self.builder, self.loc.line)
            if isinstance(statement, ir.Assign):
                name = statement.target.name
                self.storevar(self.lower_assign(self.typeof(name), statement), name)
            else:
                self.lower_inst(statement)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def debug_print(self, message: str) -> None:
        pass

    def lower_binop(self, kind: Any, expr: Any, operation: Any) -> Any:
        context, sig = self.context, self.fndesc.calltypes[expr]
        operands = [
            context.cast(self.builder, self.loadvar(side.name), self.typeof(side.name), wanted)
            for side, wanted in zip((expr.lhs, expr.rhs), sig.args, strict=True)
        ]
        if operation is operator.contains and isinstance(sig.args[0], types.BaseTuple):
            return self.is_among(*sig.args, *operands)
        function = context.typing_context.resolve_value_type(operation)
        found = TYPING.resolve_function_type(function, sig.args, {})
        result = context.get_function(function, found)(self.builder, operands)
        return context.cast(self.builder, result, sig.return_type, kind)

    def is_among(self, kinds: Any, kind: Any, items: Any, wanted: Any) -> Any:
        """numba would compile a loop."""
        pairs = zip(kinds, cgutils.unpack_tuple(self.builder, items, len(kinds)), strict=True)
        equal = (
            self.context.generic_compare(self.builder, operator.eq, (each, kind), (item, wanted))
            for each, item in pairs
        )
        return reduce(self.builder.or_, equal, cgutils.false_bit)


@register_pass(mutates_CFG=False, analysis_only=False)
class Lowering(typed_passes.NativeLowering):
    _name = "built_in_lowering"

    @property
    def lowering_class(self) -> Any:
        return Lower


TYPING = TypingContext()
