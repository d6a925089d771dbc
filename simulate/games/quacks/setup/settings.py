"""Every setting of Quacks, with its range and meaning. The default values are in data/."""

from collections.abc import Iterator, Mapping
from typing import get_args, get_type_hints

from simulate.engine.jit.effects import amount_names
from simulate.games.quacks.effects.catalogue import ANY_AMOUNT, Behaviour
from simulate.games.quacks.effects.reward_text import FROM_A_GLASS, FROM_ESSENCE, FROM_THE_DIE, reward_list
from simulate.games.quacks.kernel.chips import COLOURED, GRADED, Colour, colour_name, sizes, value_of
from simulate.games.quacks.kernel.components import (
    ESSENCE_SPACES,
    HIGHEST_PRICE,
    LONGEST_LOOP,
    MOST_FACES,
    MOST_GLASSES,
    MOST_ROUNDS,
    MOST_SPACES,
)
from simulate.games.quacks.setup.expansion_settings import PARTS, expansion_settings
from simulate.games.quacks.setup.presets import PRESETS
from simulate.rules.kinds import Kind, ListOf, Name, OneOf, OneOrList, Switch, Text, Whole
from simulate.rules.settings import Setting

BOOK_SETS = (1, 2, 3, 4, 5, 6)
IN_A_SET = (*GRADED, Colour.PURPLE)
WITH_BOOKS = (*IN_A_SET, Colour.BLACK, Colour.LOCOWEED)
RANDOM, FOLLOW_SET, NO_BOOK = "random", "set", "none"
IN_THE_BASE_BOX = COLOURED[:-1]
FILES = {"book": "books", "card": "cards", "witch": "witches", "patient": "patients"}
FEWEST_SPACES = 10
PRICE, RATE, PILE = Whole(0, HIGHEST_PRICE), Whole(1, 99), Whole(0, 99)


def schema(behaviours: Mapping[str, Behaviour]) -> Iterator[Setting]:
    yield from game_settings(behaviours)
    yield from component_settings()
    yield from expansion_settings(behaviours)
    for colour in COLOURED:
        for book in books_of(behaviours, colour):
            meaning = f"{book.title.capitalize()}: the price of {chips_of(colour)}. {book.about}"
            yield Setting(price_key(book), per_size(colour, PRICE), meaning, "books", "prices")
    yield Setting("prices.orange_6", PRICE, "The price of the orange 6-chip.", "books", "prices")
    for behaviour in behaviours.values():
        yield from row_settings(behaviour)


def books_of(behaviours: Mapping[str, Behaviour], colour: Colour) -> list[Behaviour]:
    return [behaviour for behaviour in behaviours.values() if behaviour.colour == colour]


def price_key(book: Behaviour) -> str:
    return "prices.orange" if book.colour == Colour.ORANGE else f"prices.{book.name}"


def per_size(colour: Colour, kind: Kind) -> Kind:
    return OneOrList(kind, len(sizes(colour)), len(sizes(colour)))


def chips_of(colour: Colour) -> str:
    values = [f"{value_of(chip)}-" for chip in sizes(colour)]
    by_size = f"{', '.join(values[:-1])} and {values[-1]}" if values[1:] else ""
    return f"{colour_name(colour)} {by_size}chips"


def game_settings(behaviours: Mapping[str, Behaviour]) -> Iterator[Setting]:
    plain: list[tuple[str, Kind, str]] = [
        (
            "variant",
            OneOf(tuple(PRESETS["variant"])),
            "The base game, the game with one expansion, or all_in with both.",
        ),
        ("rounds", Whole(1, MOST_ROUNDS), "The number of rounds. The last one turns coins and rubies into points."),
        ("white_limit", Whole(1, 99), "The pot explodes when its whites add up to more than this."),
        ("fortune_cards", Switch(), "Reveal a fortune card each round."),
        ("test_tubes", Switch(), "Play on the pots' test tube side."),
        ("witches", Switch(), "Play with The Herb Witches: all its parts, and locoweed book 5."),
        ("alchemists", Switch(), "Play with The Alchemists: all its parts, and locoweed book A."),
        ("book_set", OneOf((*BOOK_SETS, RANDOM)), 'The book of each colour whose own setting is "set".'),
        ("extra_white_round", Whole(0, MOST_ROUNDS), "Everyone adds a white 1-chip in this round; 0 for never."),
        ("starting_rubies", Whole(0, 99), "Each player's rubies at the start."),
        (
            "stand_ins",
            ListOf(Name(tuple(behaviours), "book, card, witch or patient"), 0, 200),
            "The books, cards, witches and patients that are invented or guessed. Results that rest on one say so.",
        ),
        ("coins_per_point", RATE, "The coins that buy a point in the last round."),
    ]
    yield from (Setting(*setting, "game") for setting in plain)
    for colour in WITH_BOOKS:
        labels = [int(book.label) if book.label.isdigit() else book.label for book in books_of(behaviours, colour)]
        kind = OneOf(
            (
                *([FOLLOW_SET] if colour in IN_A_SET else []),
                *([NO_BOOK] if colour == Colour.LOCOWEED else []),
                *labels,
                RANDOM,
            )
        )
        meaning = f'The {colour_name(colour)} book. "random" draws one for each game.'
        yield Setting(f"books.{colour_name(colour)}", kind, meaning, "game", "books")
    for name, what in (("droplet", "a droplet move"), ("flask", "a refill"), ("point", "a point in the last round")):
        yield Setting(f"ruby_prices.{name}", RATE, f"The rubies that buy {what}.", "game", "ruby_prices")
    for colour in COLOURED:
        meaning = "The first round in which the colour can be bought or gained."
        yield Setting(f"unlock.{colour_name(colour)}", Whole(1, 99), meaning, "game", "unlock")


def component_settings() -> Iterator[Setting]:
    file = "components"
    yield Setting("die", reward_list(FROM_THE_DIE, 1, MOST_FACES), "The faces of the bonus die.", file)
    yield Setting("glasses", reward_list(FROM_A_GLASS, 1, MOST_GLASSES), "What the test tubes pay, in order.", file)
    for colour in (Colour.WHITE, *IN_THE_BASE_BOX):
        meaning = f"The number of {chips_of(colour)} in each starting bag."
        yield Setting(
            f"starting_bag.{colour_name(colour)}", per_size(colour, Whole(0, 60)), meaning, file, "starting_bag"
        )
    boxes = {"supply": IN_THE_BASE_BOX, "herb_witch_supply": COLOURED, "alchemist_supply": (Colour.LOCOWEED,)}
    for box, colours in boxes.items():
        for colour in colours:
            meaning = f"The number of {chips_of(colour)} in this box, starting bags included."
            yield Setting(f"{box}.{colour_name(colour)}", per_size(colour, PILE), meaning, file, box)
    yield Setting("herb_witch_supply.orange_6", PILE, "The number of orange 6-chips.", file, "herb_witch_supply")
    for name in ("coins", "points"):
        meaning = f"The {name} on each space of the pot, from index 0 to the spoon."
        yield Setting(f"track.{name}", ListOf(Whole(0, 99), FEWEST_SPACES, MOST_SPACES), meaning, file, "track")
    indexes = ListOf(Whole(0, MOST_SPACES - 1), 0, MOST_SPACES)
    yield Setting("track.rubies", indexes, "The indexes of the spaces with a ruby.", file, "track")
    scores = ListOf(Whole(0, LONGEST_LOOP - 1), 0, LONGEST_LOOP)
    yield Setting("rats.tails", scores, "A rat tail lies just after each of these scores.", file, "rats")
    yield Setting("rats.loop", Whole(1, LONGEST_LOOP), "The length of the score track, which repeats.", file, "rats")


def row_settings(behaviour: Behaviour) -> Iterator[Setting]:
    """An effect's data row: its amounts are the further parameters of its functions."""
    file, row = FILES.get(behaviour.kind, "patients" if behaviour.name == "essence" else "witches"), behaviour.row
    if behaviour.kind == "card":
        yield Setting(f"{row}.title", Text(), "The card's name, as replays show it.", file, row)
        yield Setting(f"{row}.copies", Whole(0, 50), "How many are in the deck; 0 leaves it out.", file, row)
        needs = ListOf(OneOf(tuple(PARTS)), 0, len(PARTS))
        yield Setting(f"{row}.needs", needs, "The card is in the deck only if these parts are in play.", file, row)
    if behaviour.kind == "patient":
        parts = (*FROM_ESSENCE, "picks") if behaviour.name == "nervousness" else FROM_ESSENCE
        table, start = reward_list(parts, ESSENCE_SPACES, ESSENCE_SPACES), reward_list(FROM_THE_DIE, 1, 1).item
        yield Setting(f"{row}.essence", table, f"What essence spaces 1 to 10 pay. {behaviour.about}", file, row)
        yield Setting(f"{row}.starts_with", start, "What choosing this patient brings at once.", file, row)
    kinds: dict[str, Kind] = {}
    for export in behaviour.exports():
        hints = get_type_hints(export.function, include_extras=True)
        for name in amount_names(export):
            declared = [mark for mark in get_args(hints.get(name)) if isinstance(mark, Kind)]
            kinds.setdefault(name, declared[0] if declared else ANY_AMOUNT)
    if behaviour.rewards:
        kinds["rewards"] = behaviour.rewards
    yield from (Setting(f"{row}.{name}", kind, behaviour.about, file, row) for name, kind in kinds.items())
