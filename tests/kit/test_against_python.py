"""The kit's stacks, records and numbers, compiled and not, against Python's own lists, objects and whole numbers."""

import copy
from functools import cache
from types import SimpleNamespace
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulate import kit
from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build

pytestmark = pytest.mark.slow
both_ways = pytest.mark.parametrize("compiled", [True, False])

ROOM, ACTIONS, OPERATORS = 5, 17, 12


class Card(kit.Record):
    worth: int


class Table(kit.Record):
    numbers: Annotated[kit.Stack[int], ROOM]
    cards: Annotated[kit.Stack[Card], ROOM]
    spare: Card


class ListStack(list):
    """What the docs say of a stack, in a list's own terms."""

    def append(self, item):
        if len(self) == ROOM:
            raise IndexError
        super().append(copy.copy(item))

    def find(self, item):
        return max((index for index, other in enumerate(self) if other == item), default=-1)

    def delete(self, index):
        del self[index]

    def pluck(self, index):
        item = self[index]
        self[index] = self[-1]
        self.pop()
        return item


def act(table, action, number):
    numbers, cards, found = table.numbers, table.cards, 0
    if action <= 2:
        numbers.append(number)
    elif action <= 5:
        table.spare.worth = number
        cards.append(table.spare)
    elif action == 6:
        found = numbers.pop()
    elif action == 7:
        found = numbers.pluck(number)
    elif action == 8:
        numbers.delete(number)
    elif action == 9:
        found = numbers[number]
    elif action == 10:
        found = numbers.find(number) + 10 * numbers.count(number) + 100 * (number in numbers)
    elif action == 11:
        for each in numbers:
            found = 10 * found + each
            if each == number:
                numbers.delete(numbers.find(each))
    elif action == 12:
        taken = cards.pop()
        cards.append(table.spare)
        found = taken.worth
    elif action == 13:
        found = cards.pluck(number).worth
    elif action == 14:
        cards.delete(number)
    elif action == 15:
        cards[number].worth += 1
    else:
        for card in cards:
            found = 10 * found + card.worth
    return found


def calculate(operator, left, right):
    if operator == 0:
        return left + right
    if operator == 1:
        return left - right
    if operator == 2:
        return left * right
    if operator == 3:
        return left // right
    if operator == 4:
        return left % right
    if operator == 5:
        return left << right
    if operator == 6:
        return left >> right
    if operator == 7:
        return left**right
    if operator == 8:
        return -left
    if operator == 9:
        return abs(left)
    if operator == 10:
        return ~left & right
    return divmod(left, right)[0]


def store(table, number):
    table.spare.worth = number
    table.numbers.append(number)
    return table.spare.worth + table.numbers[0]


@cache
def unit_of(compiled):
    table = Pointer(Table, True)
    kinds = {act: (table, int, int), calculate: (int, int, int), store: (table, int)}
    return Build(compiled=compiled).unit("a test", [Export(f, each, len(each), int) for f, each in kinds.items()], None)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (IndexError, ArithmeticError, ValueError) as error:
        return type(error)


@both_ways
@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, ACTIONS - 1), st.integers(-4, 4)), min_size=8, max_size=30))
def test_stacks_of_numbers_and_records_act_as_lists(compiled, actions):
    table = Table()
    model = SimpleNamespace(numbers=ListStack(), cards=ListStack(), spare=SimpleNamespace(worth=0))
    for action in actions:
        assert outcome(call, unit_of(compiled).addresses[0], (table, *action)) == outcome(act, model, *action)
        assert list(table.numbers) == model.numbers
        assert [card.worth for card in table.cards] == [card.worth for card in model.cards]


EDGES = [sign * 2**bits + step for sign in (1, -1) for bits in (0, 6, 31, 32, 62, 63) for step in (-1, 0, 1)]
WORDS = st.sampled_from([edge for edge in EDGES if -(2**63) <= edge < 2**63]) | st.integers(-(2**63), 2**63 - 1)


@settings(max_examples=3000)
@given(st.integers(0, OPERATORS - 1), WORDS, WORDS | st.integers(-3, 70))
def test_a_calculation_gives_python_s_answer_or_stops(operator, left, right):
    right = min(right, 200) if operator in (5, 7) else right  # or Python's own answer would fill the memory
    found = outcome(call, unit_of(True).addresses[1], (operator, left, right))
    exact = outcome(calculate, operator, left, right)
    if isinstance(exact, int) and -(2**63) <= exact < 2**63:
        assert found == exact
    else:
        assert found == exact or found in (OverflowError, ValueError)


@both_ways
@given(WORDS)
def test_a_stored_number_is_kept_whole_or_stops(compiled, number):
    found = outcome(call, unit_of(compiled).addresses[2], (Table(), number))
    assert found == (2 * number if -(2**31) <= number < 2**31 else OverflowError)
