"""Calling a unit's function from Python, and bringing its exception back."""

import ctypes
import pickle
import threading
from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakValueDictionary

from simulate.engine.primitives import address_of

PYTHON_RAISED = -1  # numba's status for "Python holds the exception"

# The addresses behind which stands a Python function. Its unit keeps it alive, and it may in turn refer to that unit.
PYTHON_FUNCTIONS: WeakValueDictionary[int, Callable[..., Any]] = WeakValueDictionary()

held = threading.local()


def prototype(count: int) -> Any:
    """numba's calling convention: a status, with the result and any exception passed back through pointers."""
    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *[ctypes.c_int64] * count)


class Raised(ctypes.Structure):
    """How compiled code describes an exception."""

    _fields_ = (
        ("pickled", ctypes.c_void_p),
        ("size", ctypes.c_int32),
        ("values", ctypes.c_void_p),
        ("unpack_values", ctypes.c_void_p),
        ("has_values", ctypes.c_int32),
    )

    def exception(self) -> BaseException:
        kind, arguments, place = pickle.loads(ctypes.string_at(self.pickled, self.size))
        if self.has_values > 0:
            values = iter(ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p)(self.unpack_values)(self.values))
            # What was known only at run time was pickled as an LLVM placeholder.
            arguments = [next(values) if "llvmlite" in type(given).__module__ else given for given in arguments]
        error: BaseException = (kind or RuntimeError)(*(arguments or ()))
        if place:
            error.add_note(f"{place[1]}, line {place[2]}")
        return error


def call(address: int, arguments: Sequence[Any], result_type: Any = ctypes.c_int64) -> Any:
    """Compiled code runs without the GIL."""
    if address in PYTHON_FUNCTIONS:
        return PYTHON_FUNCTIONS[address](*arguments) or 0
    result, raised = result_type(), ctypes.POINTER(Raised)()
    status = prototype(len(arguments))(address)(ctypes.byref(result), ctypes.byref(raised), *map(address_of, arguments))
    if status == 0:
        return result.value
    if status == PYTHON_RAISED or not raised:
        raise vars(held).pop("error", None) or RuntimeError(f"compiled code failed with status {status}")
    raise raised.contents.exception()


def invoke(address: int, *arguments: Any) -> int:
    """Call a function of another unit: a bot's decision or an effect."""
    return int(call(address, arguments))


def invoke_float(address: int, *arguments: Any) -> float:
    return float(call(address, arguments, ctypes.c_double))
