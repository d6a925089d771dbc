"""What `impact` and the gate measure in a user's game."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import Any

from simulate.engine.bots.treatments import ItemOption, Treatment
from simulate.engine.tables import range_of, words
from simulate.framework.reporting.items import Item, Price, action, handed_card
from simulate.framework.reporting.untested import why_untested
from simulate.kit.game import Game
from simulate.kit.kernel.fields import AnyCard, CardToPlay, CardToTake
from simulate.kit.packing import Numbered
from simulate.kit.sheets import is_enum
from simulate.rules.card_tables import Row, TableShape

TAKEN_ONCE = "taken at the first chance and then as the bot likes, against forbidden"
DEALT = "the first card that the seat is dealt, against the usual deal"
PRICES = ("cost", "price")


def actions_in(game: Game) -> Iterator[Item]:
    """Each yes, and each named option."""
    for decision in game.decisions:
        if decision.answers is bool:
            yield action(decision.name, decision.name.replace("_", " "), ItemOption(decision.ask, True))
        elif issubclass(decision.answers, IntEnum):
            for option, word in words(decision.answers).items():
                title = f"{decision.name}: {word}".replace("_", " ")
                yield action(f"{decision.name}.{word}", title, ItemOption(decision.ask, option))


def handed_to(game: Game) -> list[int | None]:
    """By sheet, the zone in which seat 0 is given or dealt its cards, unless they are bought or drafted."""
    hand = next((n for n, zone in enumerate(game.zone_list) if (zone.owner, zone.seen_by) == (0, 1)), None)
    usual = None if any(decision.answers is CardToTake for decision in game.decisions) else hand
    return [usual if sheet.handed_to is None else sheet.handed_to for sheet in game.sheets]


def cards_in(game: Game, shapes: list[TableShape], cards: Numbered) -> Iterator[Item]:
    zones, hints = handed_to(game), game.card_record._hints_
    for number, (sheet, row) in enumerate(cards, 1):
        takes, plays, any_use = (
            tuple(ItemOption(each.ask, number) for each in game.decisions if each.answers is answers)
            for answers in (CardToTake, CardToPlay, AnyCard)
        )
        label = next((row[column] for column in game.sheets[sheet].columns if is_enum(hints[column])), "")
        kind = f"{label} {shapes[sheet].one}".replace("_", " ").strip()
        if not row.copies or (game.faction_rules and game.faction_rules.names == sheet):
            continue
        about: dict[str, Any] = {"untested": why_untested(row), "keys": (f"{shapes[sheet].name}.{row.id}",)}
        if zones[sheet] is not None:
            item = handed_card(shapes[sheet].name, row, kind, number, plays)
            yield replace(item, method=DEALT) if game.sheets[sheet].handed_to is None else item
        elif takes:
            price = price_of(row, shapes[sheet], [other for own, other in cards if own == sheet], hints)
            arms = Treatment(given=number), Treatment(forbid=takes)
            yield Item(row.id, kind, row["name"], TAKEN_ONCE, *arms, takes, price=price, **about)
        elif plays or any_use:
            yield action(row.id, row["name"], *(plays or any_use), kind=kind, **about)


def price_of(row: Row, shape: TableShape, rows: list[Row], hints: dict[str, object]) -> Price | None:
    for column in (name for name in PRICES if type(row.values.get(name)) is int):
        between, key = range_of(hints[column]), f"{shape.name}.{row.id}.{column}"
        highest = min(2 * max(each[column] for each in rows), between.most if between else 1000)
        if highest > 1 and not (between and between.least > 0):
            return Price(row[column], highest, lambda price, key=key: {key: price}, "coins")  # type: ignore[misc]
    return None
