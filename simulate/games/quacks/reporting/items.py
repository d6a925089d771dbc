"""What a study can favour, forbid or flip in Quacks."""

from collections.abc import Iterable, Iterator
from typing import Any

from simulate.engine.bots.treatments import ItemOption, Treatment
from simulate.engine.sources import is_built_in
from simulate.framework.reporting.items import (
    Item,
    Price,
    Ruling,
    action,
    favourite,
    labelled_seats,
    other_sides,
    scaled,
)
from simulate.games.quacks.effects.catalogue import Behaviour
from simulate.games.quacks.kernel.chips import Chip, Colour, chip_name, colour_name, colour_of, sizes
from simulate.games.quacks.kernel.components import HIGHEST_PRICE
from simulate.games.quacks.kernel.vocabulary import Ask, Patient, Spend
from simulate.games.quacks.setup.selection import Selection
from simulate.games.quacks.setup.settings import price_key

LEFT_OUT = "as usual, against left out of it whenever it turns up"
ALCHEMISTS = {"alchemists": True}
CONTEXTS: dict[str, dict[str, Any]] = {
    "rulings.vampirism_coins": {**ALCHEMISTS, "fixed_patients": ["vampirism"]},
    "rulings.disputed_prices": {"books.green": 3, "books.blue": 4},
    "rulings.black_tie_at_zero": {"players": 2},
    "rulings.held_white_counts": {"books.red": 6},
    "rulings.locoweed_acts_in_step_b": {"books.locoweed": 6},
    "rulings.doubles_bonuses": {"books.yellow": 2},
    "rulings.bonus_rats_score": {**ALCHEMISTS, "fixed_patients": ["carrot_nose"]},
    "summary.flask_any_colour": {},
    "summary.rats_before_card": {},
    "summary.locked_colour_voids_ability": {},
    "summary.last_essence_pays_both": ALCHEMISTS,
    "summary.lower_reward_keeps_marker": ALCHEMISTS,
}


def rulings_in(chosen: Selection) -> list[Ruling]:
    return [ruling for key, context in CONTEXTS.items() for ruling in other_sides(chosen.settings, key, context)]


def items_in(chosen: Selection) -> Iterator[Item]:
    settings = chosen.settings
    for colour, in_play in chosen.books.items():
        for book in {book.name: book for book in [*in_play, *chosen.boxed_books(colour)]}.values() if in_play else ():
            yield book_item(chosen, book, colour)
        for chip in [*sizes(colour), *([Chip.ORANGE_6] if colour == Colour.ORANGE else [])]:
            if chosen.supply.get(chip) and (len(sizes(colour)) > 1 or chip == Chip.ORANGE_6):
                price = chip_price(chosen, in_play[0], chip) if len(in_play) == 1 else None
                yield favourite(chip.name.lower(), "chip", chip_name(chip), purchases([chip]), price=price)
    for card in chosen.cards:
        denied = Treatment(denied=chosen.numbers[card.name])
        yield Item(card.name, "card", settings[f"{card.row}.title"], LEFT_OUT, without_it=denied, **about(card))
    for metal, witches in chosen.witches.items():
        for witch in witches:
            seated = {f"{metal.name.lower()}_witch": witch.name}
            yield action(
                witch.name,
                witch.title,
                ItemOption(Ask.CALL_WITCH, True, metal),
                kind="witch",
                settings=seated,
                **about(witch),
            )
    for patient in chosen.patients:
        item_options, fixed = [ItemOption(Ask.PICK_PATIENT, Patient[patient.name.upper()])], settings["fixed_patients"]
        offered = {} if patient.name in fixed else {"fixed_patients": [patient.name]}
        held = labelled_seats("patient", patient.name)
        yield favourite(
            patient.name,
            "patient",
            patient.title,
            item_options,
            settings=offered,
            held=held,
            is_one_each=True,
            **about(patient),
        )
    yield action("flask", "using the flask", ItemOption(Ask.USE_FLASK, True))
    yield action("buy_droplet", "buying droplet moves", ItemOption(Ask.SPEND_RUBIES, Spend.DROPLET))
    yield action("buy_refill", "buying flask refills", ItemOption(Ask.SPEND_RUBIES, Spend.FLASK))
    yield action("take_coins", "taking the coins after an explosion", ItemOption(Ask.TAKE_POINTS, False))
    if settings["test_tubes"]:
        yield action("tubes", "using the test tubes", ItemOption(Ask.USE_TUBE, True))


def about(behaviour: Behaviour, *keys: str) -> dict[str, Any]:
    own = tuple(each.function.__name__ for each in behaviour.exports() if not is_built_in(each.function))
    return {"keys": (behaviour.row, *keys), "text": behaviour.about, "functions": own}


def purchases(chips: Iterable[int]) -> list[ItemOption]:
    """The biggest first. Gifts are left alone, since they have no price."""
    return [ItemOption(Ask.BUY, chip) for chip in sorted(chips, reverse=True)]


def book_item(chosen: Selection, book: Behaviour, colour: Colour) -> Item:
    key, prices = price_key(book), as_list(chosen.settings[price_key(book)])
    opened = {} if chosen.books[colour] == [book] else {f"books.{colour_name(colour)}": book.label}
    unit = "coins" if len(prices) == 1 else "coins for the 1-chip, and the others in proportion"

    def settings_at(price: int) -> dict[str, Any]:
        return {key: [min(each, HIGHEST_PRICE) for each in scaled(prices, price)]}

    price = Price(prices[0], max(chosen.settings["track.coins"]), settings_at, unit)
    return favourite(
        book.name, "book", book.title, purchases(sizes(colour)), settings=opened, price=price, **about(book, key)
    )


def chip_price(chosen: Selection, book: Behaviour, chip: Chip) -> Price:
    key, place = (
        ("prices.orange_6", 0) if chip == Chip.ORANGE_6 else (price_key(book), sizes(colour_of(chip)).index(chip))
    )
    prices = as_list(chosen.settings[key])

    def settings_at(price: int) -> dict[str, Any]:
        return {key: [*prices[:place], price, *prices[place + 1 :]] if prices[1:] else price}

    return Price(prices[place], max(chosen.settings["track.coins"]), settings_at, "coins")


def as_list(prices: int | list[int]) -> list[int]:
    return prices if isinstance(prices, list) else [prices]
