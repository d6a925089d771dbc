"""Whole numbers in users' compiled code: where 64 bits would give another answer than Python, the game stops."""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

WORD = ir.IntType(64)
TOO_LARGE = "a number grew past ±9,223,372,036,854,775,807, the most that compiled code holds"
TO_WHOLE = (int, round, math.floor, math.ceil, math.trunc)

StopIf = Callable[[Any, type[Exception], str], None]
Check = Callable[..., Any]  # gives the result, or None to leave that to numba


def overflowing(instruction: str) -> Check:
    def check(builder: Any, stop_if: StopIf, left: Any, right: Any) -> Any:
        pair = getattr(builder, instruction)(left, right)
        stop_if(builder.extract_value(pair, 1), OverflowError, TOO_LARGE)
        return builder.extract_value(pair, 0)

    return check


def shift_count(builder: Any, stop_if: StopIf, places: Any) -> Any:
    stop_if(builder.icmp_signed("<", places, WORD(0)), ValueError, "negative shift count")
    return builder.select(builder.icmp_signed(">", places, WORD(63)), WORD(63), places)


def shift_left(builder: Any, stop_if: StopIf, number: Any, places: Any) -> Any:
    count = shift_count(builder, stop_if, places)
    shifted = builder.shl(number, count)
    lost = builder.icmp_signed("!=", builder.ashr(shifted, count), number)
    too_far = builder.and_(builder.icmp_signed("!=", count, places), builder.icmp_signed("!=", number, WORD(0)))
    stop_if(builder.or_(lost, too_far), OverflowError, "a shift went past bit 62, so a set holds only 0 to 62")
    return shifted


def shift_right(builder: Any, stop_if: StopIf, number: Any, places: Any) -> Any:
    return builder.ashr(number, shift_count(builder, stop_if, places))


def power(builder: Any, stop_if: StopIf, base: Any, exponent: Any) -> Any:
    advice = "a whole number to a negative power is a fraction: make the base a float, as in 2.0 ** n"
    stop_if(builder.icmp_signed("<", exponent, WORD(0)), ValueError, advice)
    # Past 64 steps only 0, 1 and -1 are left, and for them only whether the exponent is odd counts.
    shortened = builder.or_(WORD(64), builder.and_(exponent, WORD(1)))
    steps = builder.select(builder.icmp_signed(">", exponent, WORD(64)), shortened, exponent)
    product = cgutils.alloca_once_value(builder, WORD(1))
    with cgutils.for_range(builder, steps):
        builder.store(multiply(builder, stop_if, builder.load(product), base), product)
    return builder.load(product)


def divide(builder: Any, stop_if: StopIf, left: Any, right: Any) -> None:
    is_lowest, is_minus_one = (
        builder.icmp_signed("==", left, WORD(-1 << 63)),
        builder.icmp_signed("==", right, WORD(-1)),
    )
    stop_if(builder.and_(is_lowest, is_minus_one), OverflowError, TOO_LARGE)


def negate(builder: Any, stop_if: StopIf, number: Any) -> None:
    stop_if(builder.icmp_signed("==", number, WORD(-1 << 63)), OverflowError, TOO_LARGE)


def check_whole(builder: Any, stop_if: StopIf, number: Any) -> None:
    """Before a float becomes a whole number."""
    above, below = (
        builder.fcmp_unordered(sign, number, number.type(end)) for sign, end in ((">=", 2.0**63), ("<", -(2.0**63)))
    )
    stop_if(builder.or_(above, below), OverflowError, f"{TOO_LARGE}, or is no number")


multiply = overflowing("smul_with_overflow")
BY_NAME: dict[str, Check] = {
    "add": overflowing("sadd_with_overflow"),
    "sub": overflowing("ssub_with_overflow"),
    "mul": multiply,
    "floordiv": divide,
    "lshift": shift_left,
    "rshift": shift_right,
    "pow": power,
}
CHECKS = {getattr(operator, prefix + name): check for name, check in BY_NAME.items() for prefix in ("", "i")}
CHECKS |= {pow: power, divmod: divide, abs: negate, operator.neg: negate}
