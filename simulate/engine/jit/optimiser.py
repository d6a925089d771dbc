"""From a unit's IR to machine code. It needs no numba, so another process can do it while numba goes on."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from simulate.engine.jit.exports import ENVIRONMENT_PREFIX, ObjectCode, processor, target_machine

if processor()[0] in ("skylake", "skylake-avx512", "cascadelake", "cooperlake"):
    # These decode a jump afresh each time if it touches a 32-byte boundary, which costs a game about a tenth.
    llvm.set_option("", "--x86-branches-within-32B-boundaries")


def optimise(module: Any) -> ObjectCode:
    """Its records and environments are yet to be filled in."""
    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Loops in a game run a handful of times: wider or unrolled code only costs compile time and cache.
    tuning.loop_vectorization = tuning.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    foreign = [symbol.name for symbol in [*module.functions, *module.global_variables] if symbol.is_declaration]
    names = [symbol.name for symbol in module.global_variables if symbol.name.startswith(ENVIRONMENT_PREFIX)]
    needs_numba = any(name.lstrip("_").startswith(("numba", "NRT", "Py")) for name in foreign)
    return ObjectCode(
        machine.emit_object(module), frozenset(), dict.fromkeys(names if needs_numba else ()), needs_numba
    )


def start_optimising(module: Any, processes: ExitStack) -> Callable[[], ObjectCode]:
    """In another process, which ends with `processes`. Call the result to wait for it."""
    folder = Path(processes.enter_context(tempfile.TemporaryDirectory(prefix="simulate-")))
    bitcode, made = folder / "unit.bc", folder / "unit.o"
    bitcode.write_bytes(module.as_bitcode())
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, bitcode, made],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )
    processes.enter_context(process)
    processes.callback(process.kill)

    def wait() -> ObjectCode:
        has_failed = process.wait() or not made.exists()  # killed for memory, say
        return optimise(module) if has_failed else ObjectCode.from_bytes(made.read_bytes())

    return wait


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(optimise(llvm.parse_bitcode(Path(sys.argv[1]).read_bytes())).to_bytes())
