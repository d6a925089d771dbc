"""Quacks with its settings decided: which books and cards are in, and what its results hold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from simulate.engine.effects import link_effects
from simulate.engine.game import Tie
from simulate.engine.rows import Event
from simulate.engine.tables import Table, words
from simulate.engine.units import Build, Unit
from simulate.errors import InputError, unknown
from simulate.games.definition import ConfiguredRules, RuleSources
from simulate.games.quacks import effects, packing  # noqa: F401  # importing the effects registers them
from simulate.games.quacks.catalogue import CATALOGUE, PLAIN_CARD, Behaviour, card_named
from simulate.games.quacks.checks import check_settings, check_supply
from simulate.games.quacks.chips import ALL_CHIPS, COLOURED, Colour, colour_name, colour_of, is_white
from simulate.games.quacks.components import MOST_EFFECTS
from simulate.games.quacks.helpers import code_of
from simulate.games.quacks.kernel import KERNEL
from simulate.games.quacks.reward_text import parse_reward
from simulate.games.quacks.rows import RoundRow, Summary, Tally
from simulate.games.quacks.schema import FOLLOW_SET, RANDOM, VARIANTS, books_of, price_key, schema
from simulate.games.quacks.state import Game, Shown
from simulate.games.quacks.story import Story
from simulate.games.quacks.vocabulary import Ask, Moment, Outcome, Spend
from simulate.rules.layers import Layer
from simulate.rules.settings import Settings


class QuacksRules(ConfiguredRules):
    kernel = KERNEL
    data_folder = Path(__file__).parent / "data"
    variants = VARIANTS
    player_counts = range(2, 5)
    usual_players = 4

    def __init__(self, sources: RuleSources) -> None:
        layers = self.layers_for(sources)
        self.behaviours = behaviours_for(layers)
        self.settings = Settings(schema(self.behaviours), layers)
        check_settings(self.settings)
        self.books = {colour: self.books_for(colour) for colour in COLOURED}
        self.cards = [self.timed(card) for card in self.behaviours.values() if self.copies(card)]
        # An effect's number in the kernel is its place here. 0 is no effect.
        self.in_play = [*(book for books in self.books.values() for book in books), *self.cards]
        self.numbers = {behaviour.name: number for number, behaviour in enumerate(self.in_play, 1)}
        if len(self.in_play) >= MOST_EFFECTS:
            raise InputError(f"at most {MOST_EFFECTS - 1} books and different cards can be in play")

    def books_for(self, colour: Colour) -> list[Behaviour]:
        """The books of a colour that a game may be played with."""
        chosen = self.settings.get(f"books.{colour_name(colour)}", RANDOM)
        chosen = self.settings["book_set"] if chosen == FOLLOW_SET else chosen
        return [book for book in books_of(self.behaviours, colour) if str(chosen) in (book.label, RANDOM)]

    def copies(self, behaviour: Behaviour) -> int:
        return int(self.settings["fortune_cards"] and self.settings.get(f"{behaviour.row}.copies", 0))

    def timed(self, card: Behaviour) -> Behaviour:
        """A card that only offers rewards waits for the rats to be counted if any of them uses rat tails (OP7)."""
        rewards = map(parse_reward, self.settings.get(f"{card.row}.rewards", ()))
        if card.name not in CATALOGUE and any(reward.rats < 0 or reward.points_per_rat for reward in rewards):
            return replace(card, triggers=[replace(trigger, moment=Moment.RATS) for trigger in card.triggers])
        return card

    def check_players(self, players: int) -> None:
        check_supply(self.settings, players)

    def load(self, state: Game, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        needed = [export for behaviour in self.in_play for export in behaviour.exports()]
        registered = [export for behaviour in CATALOGUE.values() for export in behaviour.exports()]
        addresses, units = link_effects(needed, registered, KERNEL.source_hash, build)
        rules = state.rules
        rules.is_watched = self.has_user_code or any(unit.may_read(Shown) for unit in bots)
        packing.pack_numbers(rules, self.settings)
        packing.pack_components(rules, self.settings)
        for number, behaviour in enumerate(self.in_play, 1):
            packing.pack_effect(rules.effects[number], behaviour, self.settings, addresses)
            if behaviour.colour:
                rules.book_choices[behaviour.colour].append(number)
            for _ in range(self.copies(behaviour)):
                rules.deck.append(number)
        return units

    def tables(self, players: int) -> dict[str, Table]:
        rounds = self.settings["rounds"]
        with_a_card = min(rounds, sum(map(self.copies, self.cards)))
        cards = self.labels(self.cards)
        varying = {f"book_{colour_name(c)}": self.labels(books) for c, books in self.books.items() if len(books) > 1}
        varying |= {f"card_{number}": cards for number in range(1, with_a_card + 1)}
        games = Table.of(Summary, 1).keeping(lambda name: name in varying or not name.startswith(("book_", "card_")))
        absent = {"bought_white"} | ({"tube"} if not self.settings["test_tubes"] else set())
        by_round = Table.of(RoundRow, players * rounds).keeping(lambda name: name != "card" or with_a_card > 0)
        return {
            "games": games.labelled({"outcome": words(Outcome), **varying}),
            "seats": Table.of(Tally, players).keeping(lambda name: name not in absent),
            "rounds": by_round.labelled({"card": cards}),
        }

    def labels(self, behaviours: Sequence[Behaviour]) -> dict[int, str]:
        return {self.numbers[behaviour.name]: behaviour.label for behaviour in behaviours}

    def items(self) -> Mapping[str, Sequence[Tie]]:
        items = {
            "flask": [Tie(Ask.USE_FLASK, True)],
            "tubes": [Tie(Ask.USE_TUBE, True)],
            "buy_droplet": [Tie(Ask.SPEND_RUBIES, Spend.DROPLET)],
            "buy_refill": [Tie(Ask.SPEND_RUBIES, Spend.FLASK)],
        }
        for chip in reversed(ALL_CHIPS):  # a seat forced to a colour takes its biggest chip
            if not is_white(chip):
                items[chip.name.lower()] = [Tie(Ask.BUY, chip), Tie(Ask.GAIN_CHIP, chip)]
                items.setdefault(colour_name(colour_of(chip)), []).extend(items[chip.name.lower()])
        return items

    def caveats(self) -> list[str]:
        idle = [behaviour for behaviour in self.behaviours.values() if behaviour.name not in self.numbers]
        rows = {price_key(book): book for book in idle if book.colour} | {
            behaviour.row: behaviour for behaviour in idle
        }
        return [
            f"{key} was changed, but {behaviour.title} is not in play."
            for key in self.changed_keys()
            if (behaviour := rows.get(key) or rows.get(key.rpartition(".")[0])) and not key.endswith(".copies")
        ]

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        titles = [self.settings.get(f"{behaviour.row}.title", behaviour.title) for behaviour in self.in_play]
        return Story(self.settings, ["", *titles], names).lines(events)


def behaviours_for(layers: Sequence[Layer]) -> dict[str, Behaviour]:
    """Every book, and a card for each row with a title."""
    found = {name: behaviour for name, behaviour in CATALOGUE.items() if behaviour.colour}
    plain = CATALOGUE[PLAIN_CARD]
    for key in (key for layer in layers for key in layer.values):
        group, name, field = [*key.split(".", 2), "", ""][:3]
        if (group, field) == ("cards", "title"):
            offers = replace(card_named(name), triggers=plain.triggers, rewards=plain.rewards, about=plain.about)
            found[name] = CATALOGUE.get(name, offers)
    for layer in layers:
        for key in layer.values:
            group, name, *_ = f"{key}.".split(".")
            if group == "cards" and name and name not in found:
                cards = [known for known, behaviour in found.items() if not behaviour.colour]
                raise InputError(f"{layer.place(key)}: {unknown('card', name, cards)} A new card needs a title.")
    return found


def named(name: str, own: bool = False) -> int:
    """The code of a card ("charity") or a book ("blue.1") for `in_play`. `own` is for one from your own rule files."""
    known = behaviours_for(QuacksRules.layers_for(RuleSources()))
    if not own and name.lower() not in known:
        raise InputError(f"{unknown('book or card', name, known)} For one of your own, add own=True.")
    return code_of(name)
