"""What every bot receives at a decision, whatever the game."""

from collections.abc import Iterator
from typing import Annotated

from simulate.engine.primitives import bit_count, lowest_bit, nth_bit, shift_down, wrap
from simulate.engine.records import WRITES, Array, Record, Word
from simulate.engine.streams import Stream, below, uniform

OPTION_WORDS = 16
MOST_OPTIONS = 64 * OPTION_WORDS


class Options(Record):
    """The legal answers: a set of small numbers, such as chips or cards. False is 0 and True is 1."""

    words: int
    bits: Annotated[Array[Word], OPTION_WORDS]

    def __contains__(self, option: int) -> bool:
        return 0 <= option < 64 * self.words and self.bits[option >> 6] >> (option & 63) & 1 == 1

    def __len__(self) -> int:
        if self.words == 1:
            return bit_count(self.bits[0])
        total = 0
        for word in range(self.words):
            total += bit_count(self.bits[word])
        return total

    def __getitem__(self, index: int) -> int:
        if index < 0:
            index += len(self)
        for word in range(self.words if index >= 0 else 0):
            bits = self.bits[word]
            if index < bit_count(bits):
                return 64 * word + nth_bit(bits, index)
            index -= bit_count(bits)
        raise IndexError("there are not that many options")

    def __iter__(self) -> Iterator[int]:
        option = self.next_member(0)
        while option >= 0:
            yield option
            option = self.next_member(option + 1)

    def next_member(self, start: int) -> int:
        """The lowest option from `start` on, or -1."""
        while start < 64 * self.words:
            rest = shift_down(self.bits[start >> 6], start & 63)
            if rest:
                return start + lowest_bit(rest)
            start = (start | 63) + 1
        return -1

    def clear(self) -> None:
        self.words = 0

    def add(self, option: int) -> None:
        while self.words <= option >> 6:
            self.bits[self.words] = 0
            self.words += 1
        self.bits[option >> 6] |= wrap(1 << (option & 63))

    def set_to_common(self, first: "Options", second: "Options") -> None:
        """The members of both. The first word is always written, even if it is empty."""
        self.words, self.bits[0] = 1, first.bits[0] & second.bits[0]
        for word in range(1, min(first.words, second.words)):
            self.words, self.bits[word] = word + 1, first.bits[word] & second.bits[word]

    def overlaps(self, other: "Options") -> bool:
        common = self.bits[0] & other.bits[0]
        for word in range(1, min(self.words, other.words)):
            common |= self.bits[word] & other.bits[word]
        return common != 0

    def add_up_to(self, most: int) -> None:
        """Every number from 0 to `most`, in place of what it held."""
        self.words = (most >> 6) + 1
        for word in range(self.words):
            self.bits[word] = shift_down(-1, max(63 - (most - 64 * word), 0))

    def discard(self, option: int) -> None:
        self.bits[option >> 6] &= ~wrap(1 << (option & 63))


class View(Record):
    """A game's own view adds links to the public table, the rules and the seat's private record."""

    seat: int
    decision: int
    subject: int  # the card or piece that the question is about
    _coin: Annotated[Stream, WRITES]
    options: Options

    def random(self) -> float:
        """A number from 0 up to 1, from the bot's own seeded stream."""
        return uniform(self._coin)

    def random_below(self, count: int) -> int:
        if not 0 < count < 1 << 31:
            raise ValueError("random_below needs a count from 1 to 2**31 - 1")
        return below(self._coin, count)

    def random_option(self) -> int:
        options = self.options
        if options.words == 1 and options.bits[0]:
            return nth_bit(options.bits[0], below(self._coin, bit_count(options.bits[0])))
        return options[below(self._coin, len(options))]
