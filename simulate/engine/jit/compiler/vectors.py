"""The compiled spellings of `simulate.engine.vectors`."""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.datamodel import models
from numba.core.imputils import lower_builtin
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import register_model

from simulate.engine import vectors
from simulate.engine.jit.compiler.record_types import Ref
from simulate.engine.jit.compiler.references import item_place, mark_place

LANES, LANE = ir.VectorType(ir.FloatType(), vectors.WIDTH), ir.IntType(32)
ZEROS = ir.Constant(LANES, None)
PLACE = item_place(ctypes.c_float * vectors.WIDTH)
VECTOR = type("VectorType", (types.Type,), {})("vector")


@register_model(type(VECTOR))
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, LANES)


def operation(function: Any, returns: Any, *takes: Any) -> Any:
    """Register its code. `takes` are the classes of its arguments' types."""

    class Template(AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            fits = len(arguments) == len(takes) and all(map(isinstance, arguments, takes))
            return signature(returns, *arguments) if fits else None

    infer_global(function)(Template)
    return lower_builtin(function, *takes)


def lanes(builder: Any, values: Any, places: Any) -> Any:
    return builder.shuffle_vector(values, values, ir.Constant(ir.VectorType(LANE, len(places)), list(places)))


def add_arithmetic(functions: tuple[Any, Any], instruction: str) -> None:
    def lower(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        left, right = arguments
        if sig.args[1] != VECTOR:
            number = context.cast(builder, right, sig.args[1], types.float32)
            right = lanes(builder, builder.insert_element(ZEROS, number, LANE(0)), [0] * vectors.WIDTH)
        return getattr(builder, instruction)(left, right)

    for function in functions:
        operation(function, VECTOR, type(VECTOR), type(VECTOR))(lower)
        operation(function, VECTOR, type(VECTOR), types.Float)(lower)


add_arithmetic((operator.add, operator.iadd), "fadd")
add_arithmetic((operator.sub, operator.isub), "fsub")
add_arithmetic((operator.mul, operator.imul), "fmul")


@operation(vectors.vector, VECTOR, Ref)
def vector(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    loaded = builder.load(builder.bitcast(arguments[0], LANES.as_pointer()), align=4)
    mark_place(builder, loaded, PLACE)
    return loaded


@operation(vectors.put, types.none, Ref, type(VECTOR))
def put(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    mark_place(builder, builder.store(arguments[1], builder.bitcast(arguments[0], LANES.as_pointer()), align=4), PLACE)
    return context.get_dummy_value()


@operation(vectors.zeros, VECTOR)
def zeros(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return ZEROS


@operation(vectors.where_positive, VECTOR, type(VECTOR), type(VECTOR))
def where_positive(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", arguments[0], ZEROS), arguments[1], ZEROS)


@operation(vectors.nonzero, types.int64, type(VECTOR))
def nonzero(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    return builder.bitcast(builder.fcmp_unordered("!=", arguments[0], ZEROS), ir.IntType(vectors.WIDTH))


@operation(vectors.total, types.float64, type(VECTOR))
def total(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    values = arguments[0]
    while (half := values.type.count // 2) >= 1:
        values = builder.fadd(lanes(builder, values, range(half)), lanes(builder, values, range(half, 2 * half)))
    return builder.fpext(builder.extract_element(values, LANE(0)), ir.DoubleType())
