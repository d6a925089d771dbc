"""numba's translation of bytecode, mended for `if card := ...`."""

import dis
from itertools import pairwise
from typing import Any

from numba.core import interpreter, untyped_passes
from numba.core.compiler_machinery import register_pass


class Interpreter(interpreter.Interpreter):
    def __init__(self, func_id: Any) -> None:
        super().__init__(func_id)
        steps = pairwise(dis.get_instructions(func_id.func))
        self.assigned_in_passing = {b.argval for a, b in steps if a.opname == "COPY" and b.opname == "STORE_FAST"}

    def _var_used_in_binop(self, varname: str, expr: Any) -> bool:
        """Where this is false numba drops the temporary that held the value, though `:=` goes on to use it."""
        return varname.partition(".")[0] in self.assigned_in_passing or bool(super()._var_used_in_binop(varname, expr))


@register_pass(mutates_CFG=True, analysis_only=False)
class Translation(untyped_passes.TranslateByteCode):
    _name = "translation"

    def run_pass(self, state: Any) -> bool:
        state.func_ir = Interpreter(state.func_id).interpret(state.bc)
        return True
