"""Random numbers as a function of (seed, game number, turn, stream), by splitmix64.

The streams of one turn are far-apart stretches of one sequence, so that opening them costs no mixing.
"""

from simulate.engine.primitives import inlined, kernel, rarely, shift_down, wrap
from simulate.engine.records import Record, Word

GAMMA = wrap(0x9E3779B97F4A7C15)
FIRST_FACTOR = wrap(0xBF58476D1CE4E5B9)
SECOND_FACTOR = wrap(0x94D049BB133111EB)
STREAM_GAP = wrap(GAMMA << 40)  # 2**40 draws
LOW_HALF = (1 << 32) - 1
UNIT = 2.0**-53


class Stream(Record):
    state: Word


@kernel
def mix(word: int) -> int:
    word = wrap((word ^ shift_down(word, 30)) * FIRST_FACTOR)
    word = wrap((word ^ shift_down(word, 27)) * SECOND_FACTOR)
    return word ^ shift_down(word, 31)


@kernel
def derive(key: int, number: int) -> int:
    """The key of a seed's n-th game, or of a game's n-th turn."""
    return mix(wrap(key + (number + 1) * GAMMA))


@kernel
def open_stream(stream: Stream, key: int, number: int) -> None:
    stream.state = wrap(key + number * STREAM_GAP)


@inlined
def next_word(stream: Stream) -> int:
    stream.state = wrap(stream.state + GAMMA)
    return mix(stream.state)


@inlined
def below(stream: Stream, count: int) -> int:
    """0 to `count` - 1, each exactly as likely. `count` is under 2**31."""
    return scale_word(next_word(stream), stream, count)


@inlined
def scale_word(word: int, stream: Stream, count: int) -> int:
    """`below`, for a word already taken from the stream (Lemire's method)."""
    product = shift_down(word, 32) * count
    if product & LOW_HALF < count:
        product = reject_surplus(stream, count, product)
    return product >> 32


@rarely
def reject_surplus(stream: Stream, count: int, product: int) -> int:
    while product & LOW_HALF < (1 << 32) % count:
        product = shift_down(next_word(stream), 32) * count
    return product


@kernel
def uniform(stream: Stream) -> float:
    return shift_down(next_word(stream), 11) * UNIT
