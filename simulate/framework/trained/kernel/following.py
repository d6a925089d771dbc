"""Few fields change between a seat's choices, so the sum of its position's rows is updated rather than made afresh."""

from simulate.engine.primitives import LINE, clear, clear_start, copy_line, inlined, kernel, load_int, members
from simulate.engine.vectors import put, vector
from simulate.framework.trained.kernel.reading import plain_feature, read_field
from simulate.framework.trained.kernel.records import NO_FEATURE, Inputs, Ints, LastSeen, Position, Rows, Workspace


@inlined
def mark_changed_fields(space: Workspace, inputs: Inputs, position: Position, seen: LastSeen) -> None:
    marks, game, copy, place = space.marks.at, space.game, seen.copy, 0
    lines, parts, first, count = inputs.lines.at, inputs.parts.at, position.first_line, position.lines
    while place < count:
        line = lines[first + place]
        if load_int(game + line.length_at) < line.least_length:
            place = line.after_stack
            continue
        changed = copy_line(copy + LINE * place, game + line.offset)
        if changed:
            for number in range(line.start, line.stop):
                part = parts[number]
                marks[part.reading] |= changed & part.bytes != 0
        place += 1


@inlined
def swap_feature(space: Workspace, seen: LastSeen, slot: int, feature: int, swaps: int) -> int:
    """Notes the old and the new one, unless they are the same."""
    old, seen.features.at[slot] = seen.features.at[slot], feature
    space.swaps.at[swaps], space.swaps.at[swaps + 1] = old, feature
    return swaps + 2 * (old != feature)


@kernel
def read_again(space: Workspace, inputs: Inputs, seen: LastSeen, number: int, seat: int, swaps: int) -> int:
    """A field that may have several features. Its first slot holds their count."""
    reading, space.length = inputs.readings.at[number], 0
    read_field(space, inputs, reading, seat, seat)
    count, seen.features.at[reading.slot] = seen.features.at[reading.slot], space.length
    for place in range(max(count, space.length)):
        feature = space.tape.at[place] * (place < space.length)
        swaps = swap_feature(space, seen, reading.slot + 1 + place, feature, swaps)
    return swaps


@kernel
def follow(space: Workspace, inputs: Inputs, rows: Rows, seat: int) -> None:
    position, seen, swaps = inputs.positions[seat], space.last_seen[seat], 0
    first, plain, readings = position.start, position.plain_stop - position.start, position.stop - position.start
    mark_changed_fields(space, inputs, position, seen)
    if not seen.is_of_this_game:
        seen.is_of_this_game = True
        clear(seen.sum)
        clear_start(seen.features, 4 * position.slots)  # bytes
        for number in range(readings):
            space.marks.at[number] = 1
    for start in range(0, readings, LINE):
        for bit in members(copy_line(space.marks_address + start, space.zeros_address)):
            if start + bit < plain:
                feature = plain_feature(space.game, inputs.features, inputs.readings.at[first + start + bit])
                swaps = swap_feature(space, seen, start + bit, feature, swaps)
            else:
                swaps = read_again(space, inputs, seen, first + start + bit, seat, swaps)
    summed = vector(seen.sum)
    for place in range(0, swaps, 2):
        summed += vector(rows.at[space.swaps.at[place + 1]]) - vector(rows.at[space.swaps.at[place]])
    put(seen.sum, summed)
    space.work += swaps


@kernel
def list_features(seen: LastSeen, inputs: Inputs, position: Position, tape: Ints, length: int) -> int:
    """Adds them to a tape, and returns its new length."""
    features = seen.features.at
    for slot in range(position.plain_stop - position.start):
        tape.at[length] = feature = features[slot]
        length += feature != NO_FEATURE
    for number in range(position.plain_stop, position.stop):
        first = inputs.readings.at[number].slot + 1
        for slot in range(first, first + features[first - 1]):
            tape.at[length] = features[slot]
            length += 1
    return length
