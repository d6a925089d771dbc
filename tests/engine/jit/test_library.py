"""After an edit, numba goes through the user's own functions alone, and nothing stale is used."""

import pytest

from simulate.engine.jit import cache
from simulate.engine.jit.calls import call
from simulate.engine.jit.compiler import functions
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build

SOURCE = """
from typing import Annotated
import numba
from simulate.engine.records import Record, Stack

class Card(Record):
    {fields}
    rank: int

class Hand(Record):
    cards: Annotated[Stack[Card], {room}]

@numba.njit
def counted(hand):
    return len(hand.cards)

def deal(hand, count):
    for rank in range(count):
        hand.cards.add().rank = rank
    return {result}
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    """As a new process would: what was lowered before is forgotten. Also gives the names of what is lowered."""
    monkeypatch.setenv("SIMULATE_CACHE_DIR", str(tmp_path))
    lower = functions.lower

    def play(result, count=3, fields="", room=4):
        lowered, names = [], {"__name__": "hands"}
        monkeypatch.setattr(functions, "_built_in", {})
        monkeypatch.setattr(functions, "lower", lambda f, kinds: lowered.append(f.__name__) or lower(f, kinds))
        exec(SOURCE.format(result=result, fields=fields, room=room), names)
        export = Export(names["deal"], (Pointer(names["Hand"], True), int), 2, int)
        unit = Build(compiled=True).unit("a test", [export], None)
        return call(unit.addresses[0], (names["Hand"](), count)), set(lowered)

    return play


def test_only_the_users_function_and_new_calls_are_lowered(play):
    assert play("len(hand.cards)") == (3, {"deal", "add", "__len__"})
    assert play("10 * len(hand.cards)") == (30, {"deal"})
    assert play("hand.cards[-1].rank") == (2, {"deal", "__getitem__"})
    assert play("hand.cards[1].rank + len(hand.cards)") == (4, {"deal"})


def test_a_stored_function_still_raises(play):
    play("hand.cards[0].rank")
    with pytest.raises(IndexError, match="list index"):
        play("hand.cards[3].rank")


def test_another_layout_has_functions_of_its_own(play):
    play("hand.cards[-1].rank")
    assert play("hand.cards[-1].rank", count=6, room=6) == (5, {"deal", "add", "__getitem__"})
    assert play("hand.cards[-1].rank", fields="suit: float") == (2, {"deal", "add", "__getitem__"})


def test_a_damaged_library_costs_only_a_compile(play):
    play("len(hand.cards)")
    (file,) = cache.cache_folder().glob("Library-*")
    file.write_bytes(file.read_bytes()[:-9])
    assert play("2 * len(hand.cards)") == (6, {"deal", "add", "__len__"})


def test_a_helper_that_numba_compiles_may_call_what_the_library_holds(play):
    play("len(hand.cards)")
    assert play("counted(hand) + len(hand.cards)")[0] == 6
