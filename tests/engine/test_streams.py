import numpy as np
import pytest

from simulate.engine import primitives, streams
from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export
from simulate.engine.jit.units import Build
from simulate.engine.primitives import bit_count, highest_bit, lowest_bit, members, shift_down
from simulate.engine.state import EngineState, open_streams
from simulate.engine.streams import Stream, below, derive, mix, next_word


def test_the_generator_gives_the_reference_output_of_splitmix64():
    stream = Stream(1234567)
    words = [next_word(stream) & primitives.WORD_MASK for _ in range(3)]
    assert words == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_bounded_draw_rejects_the_surplus_that_would_bias_it(monkeypatch):
    # 2**32 = 1 (mod 3): the one surplus value is 0, and the draw must move on to the next word.
    words = iter([0, primitives.wrap(0xFFFF_FFFF << 32)])
    monkeypatch.setattr(streams, "next_word", lambda stream: next(words))
    assert below(Stream(), 3) == 2


def test_streams_of_seats_turns_and_games_are_uniform_and_unrelated():
    engine, draws = EngineState(), []
    engine.seat_states.length = 2
    for game in range(3000):
        row = []
        for engine.turn in (1, 2):
            engine.game_key = derive(mix(0), game)
            open_streams(engine)
            every = [
                engine.luck,
                *(
                    stream
                    for seat_state in engine.seat_states
                    for stream in (seat_state.luck, seat_state.dice, seat_state.coin)
                ),
            ]
            row += [below(stream, 1000) for stream in every for _ in range(2)]
        draws.append(row)
    both = np.hstack([draws[:-1], draws[1:]])
    assert both.mean(axis=0) == pytest.approx(499.5, abs=4.5 * 289 / 3000**0.5)
    assert np.abs(np.corrcoef(both.T) - np.eye(both.shape[1])).max() < 4.5 / 3000**0.5


def all_primitives(word, places):
    total = lowest_bit(word) + 100 * highest_bit(word) + 10_000 * bit_count(word)
    for bit in members(word):
        total += bit * 1_000_000
    return total ^ shift_down(word, places) ^ mix(word)


def test_primitives_mean_the_same_compiled():
    unit = Build(compiled=True).unit("test", [Export(all_primitives, (int, int), 2, int)], None)
    for word in (0, 1, 6, -1, -(2**63), 2**63 - 1, 0x1234_5678_9ABC):
        for places in (0, 5, 63):
            assert call(unit.addresses[0], (word, places)) == all_primitives(word, places)


def is_negative_once_scaled(word):
    return int(primitives.wrap((word & 0xFFFF_FFFF | 1) * 0x3F58_476D_1CE4_E5B9) < 0)


def test_compiled_arithmetic_that_is_wrapped_may_overflow(monkeypatch):
    """LLVM would otherwise reason that a product of two positive numbers is positive."""
    monkeypatch.setattr(
        is_negative_once_scaled, "__module__", "simulate.engine.streams"
    )  # users' code may not overflow
    unit = Build(compiled=True).unit("test", [Export(is_negative_once_scaled, (int,), 1, int)], None)
    assert [call(unit.addresses[0], (word,)) for word in (1, 3, 5)] == [0, 1, 0]
