"""Quacks as the rest of simulate sees it: its rules, from settings and cards, and its entry in the registry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from simulate.engine.jit.effects import link_effects
from simulate.engine.jit.units import Build, Unit
from simulate.engine.rows import Event
from simulate.engine.tables import Table
from simulate.errors import InputError, unknown
from simulate.framework.definition import ConfiguredRules, GameDefinition, RuleSources
from simulate.framework.reporting.items import Item, Ruling
from simulate.framework.things import Thing, Things
from simulate.games.quacks import effects  # noqa: F401  # importing them registers them
from simulate.games.quacks.effects.catalogue import BUILT_IN, PLAIN_CARD, Behaviour, card_named, extended_catalogue
from simulate.games.quacks.kernel.bot_helpers import code_of
from simulate.games.quacks.kernel.chips import ALL_CHIPS, CHIPS, Colour, colour_name, colour_of, value_of
from simulate.games.quacks.kernel.components import EFFECTS
from simulate.games.quacks.kernel.interface import KERNEL
from simulate.games.quacks.kernel.state import Game, Shown
from simulate.games.quacks.reporting.columns import result_tables
from simulate.games.quacks.reporting.items import items_in, rulings_in
from simulate.games.quacks.reporting.report_views import report_views
from simulate.games.quacks.reporting.screen import QuacksScreen
from simulate.games.quacks.reporting.story import Story
from simulate.games.quacks.setup import packing
from simulate.games.quacks.setup.presets import PRESETS
from simulate.games.quacks.setup.selection import Selection
from simulate.games.quacks.setup.settings import price_key, schema
from simulate.games.quacks.setup.validation import check_settings, check_supply
from simulate.rules.layers import Layer
from simulate.rules.settings import Settings

SETTINGS_OF_PARTS = {
    "parts.pennies": ("silver_witch", "copper_witch", "gold_witch", "banned_witches"),
    "parts.essence": ("fixed_patients", "banned_patients", "patients_on_offer"),
}

POINTS_AND_CHIPS = ("score", "owned")  # of a rival who is brewing, these change only if an effect pays


class QuacksRules(ConfiguredRules):
    kernel = KERNEL
    screen = QuacksScreen
    usual_rollouts, close_margin = 32, 8.0
    progress_unit = "points"
    data_folder = Path(__file__).parent / "data"
    presets = PRESETS
    usual_players = 4
    valuing_decision, per_seat = "buy", ("starting_rubies",)
    effect_decorators = tuple(f"simulate.games.quacks.modding.{name}" for name in ("book", "card", "appraises"))

    def __init__(self, sources: RuleSources) -> None:
        self.sources = sources
        defaults, *given = self.layers_for(sources)
        with extended_catalogue() as self.catalogue:
            self.run_effect_files()
        self.behaviours = behaviours_for(self.catalogue, [defaults, *given])
        cards = [behaviour for behaviour in self.behaviours.values() if behaviour.kind == "card"]
        usual = {key: value for card in cards for key, value in usual_row(card).items()}
        layers = [replace(defaults, values={**usual, **defaults.values}), *given]
        self.settings = Settings(schema(self.behaviours), layers, self.per_seat, sources.players)
        self.chosen = Selection(self.behaviours, self.settings)
        check_settings(self.settings, self.chosen.supply)
        self.numbers = self.chosen.numbers
        self.player_counts = range(2, 6 if self.settings["parts.herb_witch_chips"] else 5)

    def check_players(self, players: int) -> None:
        check_supply(self.settings, self.chosen.supply, players)

    def load(self, state: Game, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        needed = [export for behaviour in self.chosen.effects for export in behaviour.exports()]
        registered = [export for known in (BUILT_IN, self.catalogue) for b in known.values() for export in b.exports()]
        addresses, units = link_effects(needed, registered, build)
        rules = state.rules
        rules.is_watched = self.has_user_code or any(unit.may_read(Shown) for unit in bots)
        watched = (
            unit.may_read(Shown, field) for unit in bots for field in Shown._hints_ if field not in POINTS_AND_CHIPS
        )
        rules.pots_are_watched = self.has_user_code or any(watched)
        packing.pack_numbers(rules, self.settings)
        packing.pack_components(rules, self.settings)
        packing.pack_selection(rules, self.chosen, self.settings)
        for number, behaviour in enumerate(self.chosen.effects, 1):
            packing.pack_effect(rules.effects[number], behaviour, self.settings, addresses)
            rules.effects[number].interacts |= self.has_user_code or (rules.is_watched and behaviour.pays_while_brewing)
        return units

    def tables(self, players: int) -> dict[str, Table]:
        return result_tables(self.chosen, players)

    def items(self) -> list[Item]:
        return list(items_in(self.chosen))

    def things(self, seat: int, players: int) -> Things:
        """The amounts of books and cards are among the settings."""
        chips: dict[int, Thing] = {
            chip: Thing(chip.name.lower(), {"value": value_of(chip), colour_name(colour_of(chip)): 1})
            for chip in ALL_CHIPS
        }
        acting = {number: Thing(name) for name, number in self.numbers.items()}
        return {**super().things(seat, players), CHIPS: chips, EFFECTS: acting}

    def rulings(self) -> list[Ruling]:
        return rulings_in(self.chosen)

    def turns_per_round(self, players: int) -> int:
        return 1

    def stand_ins(self) -> list[str]:
        titles = dict(zip(self.numbers, self.titles()[1:], strict=True))
        return [title for name, title in titles.items() if name in self.settings["stand_ins"]]

    def caveats(self) -> list[str]:
        idle = [behaviour for behaviour in self.behaviours.values() if behaviour.name not in self.numbers]
        rows = {price_key(book): book for book in idle if book.colour} | {other.row: other for other in idle}
        unused = [
            f"{key} was changed, but {behaviour.title} is not in play."
            for key in self.changed_keys()
            if (behaviour := rows.get(key) or rows.get(key.rpartition(".")[0])) and self.settings[key] != 0
        ]
        unused += [
            f"{b.title} is defined, but not in play." for b in idle if b.name not in BUILT_IN and b.kind == "book"
        ]
        unused += [
            f"{key} was changed, but {part} is off."
            for key in self.changed_keys()
            for part, keys in SETTINGS_OF_PARTS.items()
            if key in keys and not self.settings[part]
        ]
        if (
            any(book.name == "locoweed.a" for book in self.chosen.books[Colour.LOCOWEED])
            and not self.settings["parts.essence"]
        ):
            unused.append("Locoweed book A only adds essence, and parts.essence is off.")
        books = [book for colour, choices in self.chosen.books.items() if colour != Colour.ORANGE for book in choices]
        unused += [
            f"The bots cannot judge {book.title}: it has no appraisal, so they buy its chips as if they had no effect."
            for book in books
            if not book.appraisal
        ]
        return super().caveats() + unused

    def titles(self) -> list[str]:
        return ["", *(self.settings.get(f"{effect.row}.title", effect.title) for effect in self.chosen.effects)]

    def culprit(self, state: Game, is_placed: bool) -> str:
        return self.titles()[state.table.cause] or super().culprit(state, is_placed)

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        return Story(self.settings, self.titles(), names).lines(events)


def usual_row(card: Behaviour) -> dict[str, object]:
    return {f"{card.row}.title": card.title, f"{card.row}.copies": 1, f"{card.row}.needs": []}


def behaviours_for(catalogue: Mapping[str, Behaviour], layers: Sequence[Layer]) -> dict[str, Behaviour]:
    """All that is registered, and a card of plain rewards for each other row with a title."""
    plain, found = catalogue[PLAIN_CARD], dict[str, Behaviour]()
    rows = [(layer, key, f"{key}.".split(".")) for layer in layers for key in layer.values if key.startswith("cards.")]
    keys = [(layer, key, parts[1], parts[2]) for layer, key, parts in rows]
    for layer, key, name, field in keys:
        if field == "title":
            offers = replace(card_named(name), triggers=plain.triggers, rewards=plain.rewards, about=plain.about)
            found[name] = catalogue.get(name, offers)
            if found[name].kind != "card":
                raise InputError(f'{layer.place(key)}: "{name}" already names a {found[name].kind}')
    found |= {name: behaviour for name, behaviour in catalogue.items() if name != PLAIN_CARD}
    cards = [name for name, behaviour in found.items() if behaviour.kind == "card"]
    for layer, key, name, _ in keys:
        if name not in cards:
            raise InputError(f"{layer.place(key)}: {unknown('card', name, cards)} A new card needs a title.")
    return found


def named(name: str, own: bool = False) -> int:
    """The code of a card, book ("blue.1") or witch for `in_play`. `own` is for one from your own rule files."""
    known = behaviours_for(BUILT_IN, QuacksRules.layers_for(RuleSources()))
    if not own and name.lower() not in known:
        raise InputError(f"{unknown('book, card or witch', name, known)} For one of your own, add own=True.")
    return code_of(name)


GAME = GameDefinition(
    title="The Quacks of Quedlinburg",
    about="Push your luck: draw chips from your bag, and stop before the pot explodes.",
    rules=QuacksRules,
    casual_strategy="casual",
    report_views=report_views,
    default_strategy="odds",
    best_strategy="expectimax",
    script_work=100,
)
