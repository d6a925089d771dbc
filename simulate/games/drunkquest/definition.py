"""DrunkQuest as the rest of simulate sees it: its rules, from settings and cards, and its entry in the registry."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from simulate.engine.game import Spread
from simulate.engine.meanings import CARDS
from simulate.engine.rows import Event
from simulate.engine.tables import Table
from simulate.framework.card_rules import CardRules
from simulate.framework.definition import GameDefinition, RuleSources
from simulate.framework.effect_packing import EffectPacker
from simulate.framework.reporting.items import Item
from simulate.framework.things import Thing, Things, card_thing
from simulate.games.drunkquest.effects import verb
from simulate.games.drunkquest.effects.statement_rules import EFFECT_RULES
from simulate.games.drunkquest.kernel.components import (
    FEWEST_SEATS,
    FIRST_TREASURE,
    MOST_DRINKS,
    MOST_SEATS,
    NO_CARD,
    USE_HERO,
)
from simulate.games.drunkquest.kernel.interface import KERNEL
from simulate.games.drunkquest.kernel.state import Game
from simulate.games.drunkquest.kernel.vocabulary import Ask, Moment, Target
from simulate.games.drunkquest.reporting.columns import SECONDS_A_MINUTE, result_tables
from simulate.games.drunkquest.reporting.items import OPEN_POINTS, items_in
from simulate.games.drunkquest.reporting.phrases import PHRASES
from simulate.games.drunkquest.reporting.report_views import report_views
from simulate.games.drunkquest.reporting.screen import DrunkQuestScreen
from simulate.games.drunkquest.reporting.story import narrate
from simulate.games.drunkquest.setup import packing
from simulate.games.drunkquest.setup.settings import ONLY_WITH, SCHEMA
from simulate.games.drunkquest.setup.table_columns import SHAPES, row_faults
from simulate.rules.problems import Problems

BEERS_WATCHED = (2, 3, 4)
THUMB_MINUTES, THUMB_MINUTES_PER_PLAYER = 15, 10  # D31
ORDERED = (("min_level", "start_level", 0), ("start_level", "win_level", 1), ("least_capacity", "most_capacity", 0))


class DrunkQuestRules(CardRules):
    kernel, effect_words, effect_rules, phrases = KERNEL, verb, EFFECT_RULES, PHRASES
    effect_decorators = ("simulate.games.drunkquest.modding.effect", "simulate.games.drunkquest.modding.quantity")
    targets, moments, picked_subjects = Target, Moment, ("chosen", "leader", "last_place")
    screen = DrunkQuestScreen
    usual_rollouts, close_margin = 30, 2.0
    open_points, per_seat = OPEN_POINTS, ("start_level", "hand_size")
    progress_unit = "level"
    data_folder = Path(__file__).parent / "data"
    schema, shapes, only_with = SCHEMA, SHAPES, ONLY_WITH
    player_counts, usual_players = range(FEWEST_SEATS, MOST_SEATS + 1), 4

    def __init__(self, sources: RuleSources) -> None:
        super().__init__(sources)
        self.numbered = [(table, row) for table, rows in self.cards.items() for row in rows]

    def check_cards(self, problems: Problems) -> None:
        for table in self.cards:
            for row in self.sound(table):
                for column, cause in row_faults(table, row):
                    problems.add(row.place(column), cause)
        if not any(row.copies for row in self.cards["monsters"]):
            problems.add("monsters.csv", "the table has no monster to reveal")
        keys_of = self.settings.keys_of
        for lower, higher, gap in (each for a, b, by in ORDERED for each in product(keys_of(a), keys_of(b), [by])):
            if self.settings[lower] + gap > self.settings[higher]:
                problems.take(
                    self.settings.refuse([lower, higher], f"{lower} must be {'below' if gap else 'at most'} {higher}")
                )

    def labels(self, kind: str) -> Mapping[str, int]:
        rows = enumerate(((table, row) for table, rows in self.cards.items() for row in rows), FIRST_TREASURE)
        return {row.id: number for number, (table, row) in rows if packing.KIND_OF_TABLE.get(table) == kind}

    def pack(self, state: Game, packer: EffectPacker) -> None:
        packing.pack_numbers(state.rules, self.settings)
        packing.pack_cards(state.rules, self.numbered, self.settings, packer)

    def tables(self, players: int) -> dict[str, Table]:
        return result_tables(self.settings, self.numbered, players)

    def spreads(self, players: int) -> list[Spread]:
        thumb = THUMB_MINUTES + THUMB_MINUTES_PER_PLAYER * (players - FEWEST_SEATS)
        return [
            Spread("drinks", "seats", "drinks", title="drinks per player"),
            Spread(
                "beers", "seats", "drinks", self.settings["drinks_per_beer"], BEERS_WATCHED, title="beers per player"
            ),
            Spread("max_player_drinks", "games", "max_player_drinks", title="drinks of the heaviest drinker"),
            Spread(
                "est_minutes", "games", "est_seconds", SECONDS_A_MINUTE, rule_of_thumb=thumb, title="length in minutes"
            ),
        ]

    def remarks(self, params: Mapping[str, Mapping[str, Any]]) -> list[str]:
        def limit(given: Mapping[str, Any]) -> str:
            if "fight_limit" not in given:
                return "not declared"
            return (
                "none"
                if given["fight_limit"] >= MOST_DRINKS
                else f"{given['fight_limit']} (+{given.get('win_push', 0)} to win)"
            )

        limits = "; ".join(f"{label} {limit(given)}" for label, given in params.items())
        return [
            f"Each bot's fight_limit, the most drinks that it takes in one fight: {limits}.",
            "Drink counts are a design measure, not health advice.",
        ]

    def items(self) -> list[Item]:
        return list(items_in(self.numbered, "realms" in self.tables_in_play()))

    def things(self, seat: int, players: int) -> Things:
        cards = {
            n: card_thing(row, table, self.language) for n, (table, row) in enumerate(self.numbered, FIRST_TREASURE)
        }
        tables = {table: {n: card for n, card in cards.items() if table in card.traits} for table in self.cards}
        plays = {USE_HERO: Thing("the Hero")} | tables["treasures"]
        return {**super().things(seat, players), CARDS: cards, "plays": plays, **tables}

    def untested_labels(self) -> dict[str, dict[str, str]]:
        untested = [item for item in self.items() if item.untested]
        found = {
            kind: {item.name: item.untested for item in untested if item.kind == kind} for kind in ("hero", "realm")
        }
        return {column: labels for column, labels in found.items() if labels}

    def option_names(self) -> dict[int, Mapping[int, str]]:
        numbered = enumerate(self.numbered, FIRST_TREASURE)
        cards = {NO_CARD: "none"} | {number: row["name"] for number, (table, row) in numbered if table == "treasures"}
        offers = (Ask.REQUEST_HELP, Ask.OFFER_SHARE, Ask.OFFER_TRADE, Ask.ANSWER_TRADE)
        plays: dict[int, Mapping[int, str]] = {
            Ask.USE_SLOT: cards | {NO_CARD: "pass", USE_HERO: "the Hero"},
            Ask.PLAY_NOW: cards,
            Ask.REPLY: cards,
        }
        return {**plays, **{ask: {0: "none"} for ask in offers}}

    def tables_in_play(self) -> Iterable[str]:
        return [name for name in self.cards if name != "realms" or self.settings["realms"] != "off"]

    def stand_ins(self) -> list[str]:
        capacities = ["the capacities"] if self.settings["capacity_model"] != "none" else []
        return [*super().stand_ins(), *capacities, "the bots' limits", "the timings behind the length"]

    def caveats(self) -> list[str]:
        base = sum(row.copies for name in ("heroes", "realms") for row in self.cards[name])
        fleeting = [
            row.id
            for row in self.cards["treasures"]
            if row["kind"] == "permanent" and {clause.trigger for clause in row["effects"].clauses} == {"play"}
        ]
        return [
            *super().caveats(),
            *(
                f'The Permanent {name} acts only once, when laid. Give it a trigger such as "passive:".'
                for name in fleeting
            ),
            *(
                [f"There are {base} Heroes and Realms; the box has 16. A player may be left without one."]
                if base != 16
                else []
            ),
        ]

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        return narrate(events, names, ["(none)"] * FIRST_TREASURE + [row["name"] for _, row in self.numbered])


GAME = GameDefinition(
    title="DrunkQuest",
    about="Drink monsters down to gain levels, while the table makes them worse. The first to level 6 wins.",
    rules=DrunkQuestRules,
    casual_strategy="party",
    report_views=report_views,
    default_strategy="saboteur",
    best_strategy="chugger",
    script_work=50,
)
