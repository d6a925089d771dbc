"""All that rests on numba's internals, in small pieces. Run this first on a new numba: it takes seconds."""

import ctypes
import random
import shutil
import sys
import tomllib
from enum import IntEnum
from itertools import product
from typing import Annotated

import numba
import pytest

import simulate
from simulate.engine.jit import cache
from simulate.engine.jit.calls import call, invoke
from simulate.engine.jit.exports import Export, Pointer, Uncompilable
from simulate.engine.jit.toolchain import NUMBA_SERIES
from simulate.engine.jit.units import Build, PythonUnit
from simulate.engine.primitives import (
    bit_count,
    bytes_below,
    clear,
    copy_line,
    highest_bit,
    lowest_bit,
    members,
    nth_bit,
    shift_down,
    story_only,
    wrap,
)
from simulate.engine.records import WRITES, Array, Byte, Record, Short, Stack, Word
from tests import ROOT


class Suit(IntEnum):
    CLUBS = 2
    HEARTS = 5


class Card(Record):
    suit: Byte
    rank: Short
    is_trump: bool
    worth: float

    @property
    def strength(self):
        return self.rank + (100 if self.is_trump else 0)


class Hand(Record):
    total: Word
    best: Annotated[Card, WRITES]
    counts: Annotated[Array[int], 8]
    cards: Annotated[Stack[Card], 4]
    pile: Annotated[Stack[int], 6]


def compiled(function, *arguments):
    return Build(compiled=True).unit("a test", [Export(function, arguments, len(arguments), int)], None)


def run(function, *values, writable=True):
    kinds = [int if isinstance(value, int) else Pointer(type(value), writable) for value in values]
    unit = compiled(function, *kinds)
    return call(unit.addresses[0], values)


def bit_tricks(word, places):
    total = 0
    for member in members(word):
        total += member
    return wrap(shift_down(word, places)) ^ lowest_bit(word) + 7 * highest_bit(word) + 11 * bit_count(word) + total


def test_primitives_mean_what_they_mean_in_python():
    unit, luck = compiled(bit_tricks, int, int), random.Random(0)
    for word in (0, 1, -1, 2**62, -(2**63), *(luck.randrange(-(2**63), 2**63) for _ in range(200))):
        places = luck.randrange(64)
        assert call(unit.addresses[0], (word, places)) == bit_tricks(word, places)


@story_only
def never_compiled(hand):
    hand.total = {"a dict": -1}["a dict"]


def deal(hand, rank):
    clear(hand.counts)
    for suit in (Suit.CLUBS, Suit.HEARTS):
        card = hand.cards.add()
        card.suit, card.rank, card.is_trump, card.worth = suit, -rank, suit == Suit.HEARTS, rank / 4
        hand.counts[suit] += 1
        hand.pile.append(suit * rank)
    hand.best = hand.cards[-1]
    never_compiled(hand)
    for card in hand.cards:
        hand.total += card.strength
    return hand.best.strength + (10 * rank in hand.pile) + len(hand.pile)


def test_records_are_the_same_memory_in_both():
    hand = Hand()
    assert run(deal, hand, 300) == -200 + 0 + 2
    assert (hand.total, list(hand.pile), list(hand.counts)) == (-500, [600, 1500], [0, 0, 1, 0, 0, 1, 0, 0])
    assert [(card.suit, card.rank, card.worth) for card in hand.cards] == [(2, -300, 75.0), (5, -300, 75.0)]
    assert ctypes.addressof(hand.best) == ctypes.addressof(hand.cards[1])


def test_a_write_through_a_read_only_pointer_does_not_compile():
    with pytest.raises(Uncompilable, match="may read the game but not change it"):
        run(deal, Hand(), 1, writable=False)


def test_an_index_is_checked():
    with pytest.raises(IndexError):
        run(lambda hand, index: hand.counts[index], Hand(), 8)


def halve(number):
    if number % 2:
        raise ValueError("it is odd")
    return number // 2


def call_through(address, number):
    return invoke(address, number) + 1


@pytest.mark.parametrize("make", [lambda: compiled(halve, int), lambda: PythonUnit([Export(halve, (int,), 1, int)])])
def test_results_and_exceptions_cross_between_units(make):
    callee, caller = make(), compiled(call_through, int, int)
    assert call(caller.addresses[0], (callee.addresses[0], -8)) == -3
    with pytest.raises(ValueError, match="it is odd"):
        call(caller.addresses[0], (callee.addresses[0], 7))


def for_ever(number):
    while number:
        number |= 1
    return 0


def test_an_endless_loop_hears_an_interrupt():
    unit = compiled(for_ever, int)
    unit.set_interrupted(True)
    with pytest.raises(KeyboardInterrupt):
        call(unit.addresses[0], (1,))


def test_another_numba_is_refused_at_the_first_compile(monkeypatch, tmp_path):
    monkeypatch.setenv("SIMULATE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba, "__version__", "0.62.1")
    with pytest.raises(simulate.SimulateError, match=r"numba 0\.62\.1 is installed"):
        compiled(halve, int)


def test_the_supported_series_is_the_one_that_is_installed_with_the_project():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert any(each.startswith(f"numba>={NUMBA_SERIES},") for each in wanted)


def as_built_in(function):
    function.__module__ = "simulate.engine.tabletop"
    return function


@as_built_in
def shortcuts(start, stop, step):
    total = 0
    for number in range(start, stop, step):
        total = 3 * total + number + (number in (2, -3, stop))
    for number in range(stop):
        total += max(number, start, 1) + int(2 * min(number, 2.5))
    return total


def test_what_built_in_code_does_without_numba_means_what_it_means_in_python():
    unit = compiled(shortcuts, int, int, int)
    for limits in product(range(-4, 5), range(-4, 7), (-2, -1, 1, 3)):
        assert call(unit.addresses[0], limits) == shortcuts(*limits)


def nth(word, index):
    return nth_bit(word, index)


@pytest.mark.parametrize("features", ["", "all that this processor has"])
def test_the_nth_bit_is_found_with_or_without_an_instruction_for_it(features, monkeypatch):
    monkeypatch.setattr(cache, "read", lambda name: None)
    if not features:
        monkeypatch.setattr("simulate.engine.jit.compiler.primitives.processor", lambda: ("", ""))
    unit, luck = compiled(nth, int, int), random.Random(0)
    for word in (1, -1, -(2**63), *(luck.randrange(-(2**63), 2**63) for _ in range(50))):
        places = [place for place in range(64) if word >> place & 1]
        assert [call(unit.addresses[0], (word, index)) for index in range(len(places))] == places


class Lines(Record):
    old: Annotated[Array[Byte], 64]
    new: Annotated[Array[Byte], 64]


@pytest.mark.parametrize("how", [run, lambda function, *values: function(*values)])
def test_a_line_of_bytes_is_compared_at_once(how):
    lines = Lines()
    lines.new[0], lines.new[5], lines.new[63] = 200, 7, 6
    assert how(lambda lines, limit: bytes_below(lines.new, limit), lines, 7) == ~(1 << 0 | 1 << 5)
    addresses = ctypes.addressof(lines.old), ctypes.addressof(lines.new)
    assert how(lambda old, new: copy_line(old, new), *addresses) == 1 << 0 | 1 << 5 | -1 << 63
    assert list(lines.old) == list(lines.new)


@pytest.mark.parametrize("python", [sys.executable, shutil.which("false")], ids=["another process", "one that fails"])
def test_units_that_are_compiled_together_have_their_addresses_in_the_end(python, monkeypatch, tmp_path):
    monkeypatch.setenv("SIMULATE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(sys, "executable", python or pytest.skip("there is no such program"))
    export = Export(shortcuts, (int,) * 3, 3, int)
    unit = Build(compiled=True).together(lambda build: build.unit("a test", [export], python))
    assert call(unit.addresses[0], (0, 0, 1)) == 0
    assert call(unit.addresses[0], (1, 2, 1)) == 1 + (1 + 0) + (1 + 2)
