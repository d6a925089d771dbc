"""From a seat's view to the features on a tape."""

from simulate.engine.primitives import inlined, kernel, load_float, load_int, members
from simulate.engine.state import Notes
from simulate.engine.tabletop import has
from simulate.engine.view import View
from simulate.framework.trained.kernel.records import (
    FLOAT_STEPS,
    LAST,
    LONGEST_TAPE,
    NO_FEATURE,
    NO_PLACE,
    SETTINGS,
    Description,
    How,
    Inputs,
    Ints,
    Program,
    Reading,
    Tally,
    Workspace,
)

LARGEST_FLOAT = 1e8
MOST_IN_A_POSITION = LONGEST_TAPE // 4
MOST_IN_AN_OPTION = 90  # so that all options of any choice fit on the tape


@kernel
def count(tally: Tally, value: float) -> None:
    tally.low, tally.high = (min(tally.low, value), max(tally.high, value)) if tally.count else (value, value)
    tally.count, tally.total, tally.squares = tally.count + 1, tally.total + value, tally.squares + value * value
    tally.usual = tally.usual if tally.votes else value
    tally.votes += 1 if value == tally.usual else -1


@inlined
def write(space: Workspace, feature: int) -> None:
    if space.length < LONGEST_TAPE:
        space.tape.at[space.length] = feature
        space.length += feature != NO_FEATURE


@inlined
def number_at(address: int, reading: Reading) -> int:
    return (load_int(address) & reading.mask ^ reading.sign) - reading.sign


@inlined
def level_of(value: int, reading: Reading) -> int:
    return min(max(value >> reading.shift, reading.low), reading.high)


@inlined
def plain_feature(game: int, features: Ints, reading: Reading) -> int:
    return features.at[reading.table + level_of(number_at(game + reading.offset, reading), reading)]


@inlined
def write_value(space: Workspace, inputs: Inputs, reading: Reading, value: int) -> None:
    if space.is_surveying:
        count(space.tallies.at[reading.tally], value)
    else:
        write(space, inputs.features.at[reading.table + level_of(value, reading)])


@inlined
def is_known(space: Workspace, reading: Reading, place: int, seat: int) -> bool:
    return reading.known_at == NO_PLACE or has(load_int(space.game + reading.known_at + place), seat)


@kernel
def read_counts(space: Workspace, inputs: Inputs, reading: Reading, seat: int, stop: int) -> None:
    start, different = space.length, 0
    for place in range(stop if start + stop < LONGEST_TAPE else 0):
        level = (
            level_of(number_at(space.game + reading.offset + place * reading.stride, reading), reading) - reading.low
        )
        known = is_known(space, reading, place, seat)
        space.tape.at[start + different] = level
        different += known & (space.counts[level] == 0)
        space.counts[level] += known
    for place in range(start, start + different):
        level = space.tape.at[place]
        copies, space.counts[level] = space.counts[level], 0
        if space.is_surveying:
            count(space.tallies.at[reading.tally], copies)
        else:
            write(space, inputs.features.at[reading.table + level * reading.most + min(copies, reading.most) - 1])


@inlined
def read_field(space: Workspace, inputs: Inputs, reading: Reading, seat: int, given: int) -> None:
    first, stop = reading.first, reading.stop
    if reading.length_at != NO_PLACE:
        length = load_int(space.game + reading.length_at)
        first, stop = max(length - 1, 0) if first == LAST else first, min(stop, length)
    if reading.how == How.GIVEN:
        write_value(space, inputs, reading, given)
    elif reading.how == How.COUNTS:
        read_counts(space, inputs, reading, seat, stop)
    else:
        for place in range(first, stop):
            address = space.game + reading.offset + place * reading.stride
            if reading.how == How.BITS:
                for bit in members(load_int(address) & reading.mask & 0xFFFFFFFF):
                    write_value(space, inputs, reading, bit + reading.sign)
            elif reading.how == How.FLOAT:
                value = FLOAT_STEPS * load_float(address)
                write_value(space, inputs, reading, int(value) if abs(value) < LARGEST_FLOAT else 0)
            elif is_known(space, reading, place, seat):
                write_value(space, inputs, reading, number_at(address, reading))


@kernel
def run(space: Workspace, inputs: Inputs, program: Program, seat: int, given: int) -> None:
    readings, features, tape = inputs.readings.at, inputs.features, space.tape.at
    game, length = space.game, space.length
    is_quick = not space.is_surveying and length + program.stop - program.start < LONGEST_TAPE
    plain_stop = program.plain_stop if is_quick else program.start
    for place in range(program.start, plain_stop):
        tape[length] = feature = plain_feature(game, features, readings[place])
        length += feature != NO_FEATURE
    space.length = length
    for place in range(plain_stop, program.stop):
        read_field(space, inputs, readings[place], seat, given)
    space.work += program.stop - program.start


@inlined
def write_given(space: Workspace, inputs: Inputs, program: Program, given: int) -> None:
    """`run`, for a program of at most one reading, whose value is given."""
    if program.start < program.stop:
        write_value(space, inputs, inputs.readings.at[program.start], given)


@inlined
def describe(space: Workspace, inputs: Inputs, description: Description, seat: int, number: int) -> None:
    write_given(space, inputs, description.itself, number)
    if 0 <= number < description.count:
        run(space, inputs, inputs.programs.at[description.first + number], seat, number)


@kernel
def read_choice(space: Workspace, inputs: Inputs, view: View, notes: Notes, advice: int, with_position: bool) -> int:
    """Returns how many of the features are not the options'."""
    seat, question = view.seat, inputs.questions[view.seat][view.decision]
    space.length = 0
    write(space, SETTINGS)
    write(space, question.feature)
    describe(space, inputs, question.subject, seat, view.subject)
    write_given(space, inputs, question.advice, advice)
    if notes.choices_in_turn:
        write_given(space, inputs, inputs.questions[seat][notes.decision].earlier, notes.answer)
    if with_position:
        run(space, inputs, inputs.positions[seat], seat, seat)
    position = space.length = min(space.length, MOST_IN_A_POSITION)
    for option in view.options:
        start = space.length
        space.length += 1
        write(space, question.advised * (option == advice))
        describe(space, inputs, question.option, seat, option)
        space.tape.at[start] = min(space.length - start - 1, MOST_IN_AN_OPTION)
        space.length = start + 1 + space.tape.at[start]
    space.work += space.length
    return position
