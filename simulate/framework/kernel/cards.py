"""What every card game keeps of an effect."""

from simulate.engine.records import Record, Word


class CardEffect(Record):
    """A game's own `Effect` adds when it acts, and its options."""

    address: Word  # of its word's function
    card: int
    place: int  # among its card's effects
    target: int
    amount: int  # in hundredths for a scale or a share
