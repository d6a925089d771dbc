"""Quest for the Antidote as the rest of simulate sees it: its rules, from settings and cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from statistics import fmean
from typing import Any

from simulate.engine.contest import Contest
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import EVERYTHING, Build, Unit
from simulate.engine.meanings import CARDS
from simulate.engine.rows import Event
from simulate.engine.state import OWN_SEAT
from simulate.engine.tables import Table, words
from simulate.framework.card_rules import CardRules
from simulate.framework.definition import GameDefinition, RuleSources
from simulate.framework.effect_packing import EffectPacker
from simulate.framework.reporting.items import Item
from simulate.framework.reporting.report_views import BoardLayout
from simulate.framework.things import Thing, Things, card_thing, named
from simulate.games.antidote.effects import verb
from simulate.games.antidote.effects.statement_rules import EFFECT_RULES
from simulate.games.antidote.kernel.components import (
    BATTLE_DIE,
    BOSS_LEVEL,
    DECKS,
    INGREDIENTS,
    MEAN_ROLL,
    MONSTER_DECKS,
    MOST_SEATS,
    NO_CARD,
    PRIZES,
    SPACES,
    Board,
)
from simulate.games.antidote.kernel.destinations import list_destinations
from simulate.games.antidote.kernel.interface import KERNEL
from simulate.games.antidote.kernel.state import Game, Hand, View
from simulate.games.antidote.kernel.vocabulary import Ask, Ground, Kind, Moment, Target
from simulate.games.antidote.reporting.board_picture import draw_board
from simulate.games.antidote.reporting.columns import result_tables
from simulate.games.antidote.reporting.items import OPEN_POINTS, items_in
from simulate.games.antidote.reporting.phrases import PHRASES
from simulate.games.antidote.reporting.report_views import board_layout, report_views
from simulate.games.antidote.reporting.screen import AntidoteScreen
from simulate.games.antidote.reporting.story import narrate
from simulate.games.antidote.setup import packing
from simulate.games.antidote.setup.board_map import BoardMap, check_board
from simulate.games.antidote.setup.distances import charted
from simulate.games.antidote.setup.settings import ONLY_WITH, SCHEMA, VARIANTS
from simulate.games.antidote.setup.table_columns import CARD_TABLES, SHAPES
from simulate.rules.card_tables import Row, duplicates
from simulate.rules.problems import Problems


class AntidoteRules(CardRules):
    kernel, effect_words, effect_rules, phrases = KERNEL, verb, EFFECT_RULES, PHRASES
    effect_decorators = ("simulate.games.antidote.modding.effect", "simulate.games.antidote.modding.quantity")
    targets, moments, picked_subjects = Target, Moment, ("rival",)
    screen = AntidoteScreen
    usual_rollouts, usual_evidence, close_margin = 400, 2.3, 100.0
    open_points = OPEN_POINTS
    progress_unit = "minus the steps still to go"
    data_folder = Path(__file__).parent / "data"
    presets = {"variant": {variant: dict[str, object]() for variant in VARIANTS}}  # noqa: RUF012  # never changed
    schema, shapes, sharing_ids = SCHEMA, SHAPES, (CARD_TABLES,)
    only_with, per_seat = ONLY_WITH, ("start_breaths",)
    player_counts, usual_players = range(2, MOST_SEATS + 1), 4

    def __init__(self, sources: RuleSources) -> None:
        super().__init__(sources)
        settings = self.settings
        self.contest = Contest(is_cooperative=settings["variant"] == "cooperative")
        start = "coop_breaths" if self.contest.is_cooperative else "start_breaths"
        cap = "start_breaths" if settings["max_breaths"] == "start" else "max_breaths"
        for key in (key for key in settings.keys_of(start) if settings[key] > settings[cap]):
            raise settings.refuse([key, cap], f"{start} is above the cap of {settings[cap]}; raise max_breaths too")
        for key in settings.keys_of("start_breaths")[1:] if self.contest.is_cooperative else ():
            raise settings.refuse([key], "a team shares its breaths, so no seat has its own")
        self.numbered = [(Kind(kind), row) for kind, name in enumerate(CARD_TABLES) for row in self.cards[name]]
        self.board_map = BoardMap.of(self.cards["board"])

    def check_cards(self, problems: Problems) -> None:
        self.check_links("monsters", "drop", "drops", problems)
        for table in CARD_TABLES:
            for row in self.sound(table):
                for cause in mismatched_effects(table, row):
                    problems.add(row.place("effects"), cause)
        rows, before = self.cards["board"], len(problems)
        self.check_links("board", "links", "board", problems)
        if not rows:
            problems.add("board.csv", "the table has no spaces")
        elif len(problems) == before and len(self.sound("board")) == len(rows) and not list(duplicates(rows)):
            check_board(rows, problems)

    def labels(self, kind: str) -> Mapping[str, int]:
        if kind != "monster":
            return {word: number for number, word in words(Ground).items()}
        first = 1 + sum(len(self.cards[name]) for name in CARD_TABLES[: Kind.MONSTER])
        return {row.id: number for number, row in enumerate(self.cards["monsters"], first)}

    @cached_property
    def board(self) -> Board:
        """Routes price a deck as the mean fight with an ordinary monster."""
        levels = [row["level"] for row in self.cards["monsters"] for _ in range(row.copies)]
        rolls = [BATTLE_DIE / (BATTLE_DIE + 1 - level) for level in [n for n in levels if n < BOSS_LEVEL] or levels]
        return charted(self.board_map, round(MEAN_ROLL * fmean(rolls or [0])))

    def pack(self, state: Game, packer: EffectPacker) -> None:
        state.rules.board = self.board
        packing.pack_numbers(state.rules, self.settings)
        packing.pack_cards(state.rules, self.numbered, packer)
        packing.pack_decks(state.rules, self.numbered, self.settings["boss_deal"])

    def load(self, state: Game, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        lister = Export(list_destinations, (Pointer(View, False), Pointer(Hand, True)), 2, None)
        units = [build.unit("the antidote destinations", [lister], KERNEL.source_hash)] if EVERYTHING in bots else []
        for unit in units:
            state.rules.list_destinations = unit.addresses[0]
        return [*units, *super().load(state, build, bots)]

    def things(self, seat: int, players: int) -> Things:
        drops = {row.id: card_thing(row, "drops", self.language) for row in self.cards["drops"]}
        cards = {
            number: card_thing(
                row, CARD_TABLES[kind], self.language, [("drop", drops[d]) for d in [row.values.get("drop")] if d]
            )
            for number, (kind, row) in enumerate(self.numbered, 1)
        }
        prizes = named(f"ingredient {n}" for n in range(INGREDIENTS)) | {
            INGREDIENTS + n: card for n, card in cards.items()
        }
        spaces = {number: Thing(row.id, group=row["kind"]) for number, row in enumerate(self.cards["board"])}
        decks = named(map(str, range(DECKS)))
        return {**super().things(seat, players), CARDS: cards, PRIZES: prizes, SPACES: spaces, MONSTER_DECKS: decks}

    def tables(self, players: int) -> dict[str, Table]:
        return result_tables(self.settings, self.numbered, self.cards["board"], self.board_map, players)

    def items(self) -> list[Item]:
        return list(items_in(self.numbered, "meddling" in self.tables_in_play()))

    def option_names(self) -> dict[int, Mapping[int, str]]:
        cards = {number: row["name"] for number, (kind, row) in enumerate(self.numbered, 1) if kind != Kind.MONSTER}
        asks = (Ask.PLAY_CARD, Ask.CASH_CARD, Ask.CASH_TO_LIVE)
        return {Ask.DUEL: {OWN_SEAT: "nobody"}} | {ask: {NO_CARD: "none", **cards} for ask in asks}

    def tables_in_play(self) -> Iterable[str]:
        has_meddling = self.settings["variant"] not in ("kid_friendly", "cooperative")
        return [name for name in self.cards if has_meddling or name != "meddling"]

    def caveats(self) -> list[str]:
        awarded = {row["drop"] for row in self.cards["monsters"] if row.copies}
        unawarded = [row.id for row in self.cards["drops"] if row.copies and row.id not in awarded]
        return [
            *super().caveats(),
            *([f"No monster awards these Drops: {', '.join(unawarded)}."] if unawarded else []),
        ]

    def remarks(self, params: Mapping[str, Mapping[str, Any]]) -> list[str]:
        return ["The outcome all_expired means that every player ran out of breaths, so that the game itself won."]

    def files(self) -> dict[str, str]:
        picture = draw_board(self.board_map, self.board, self.cards["board"], self.settings["recipe_size"])
        return super().files() | {"board.svg": picture}

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        cards, spaces = ["", *(row["name"] for _, row in self.numbered)], [row["name"] for row in self.cards["board"]]
        return narrate(events, names, cards, spaces, list(self.board_map.reds), list(self.board.sites))


def mismatched_effects(table: str, row: Row) -> Iterator[str]:
    clauses = row["effects"].clauses
    if table == "meddling" and len({clause.trigger for clause in clauses}) > 1:
        yield "a Meddling card is played once, so all its effects need the same trigger"
    frees = {clause.trigger for clause in clauses if clause.verb == "free_roll" and clause.trigger.endswith("_roll")}
    if any(clause.verb == "reroll" and clause.trigger in frees for clause in clauses):
        yield '"free_roll" acts before a roll and "reroll" after it, so they cannot share a trigger'


def stored_board(manifest: Mapping[str, Any]) -> BoardLayout:
    """Without the cards, which may use words of the user's own code."""
    rules = AntidoteRules(
        RuleSources(None, (), manifest["rules"], "manifest.json", {"board": manifest["cards"].get("board")})
    )
    return board_layout(rules.cards["board"], rules.board_map, rules.board)


GAME = GameDefinition(
    title="Quest for the Antidote",
    about="Race round the board for your ingredients, while every roll costs one of your last breaths.",
    rules=AntidoteRules,
    casual_strategy="casual",
    report_views=partial(report_views, stored_board),
    default_strategy="racer",
    best_strategy="treasure_hunter",
    script_work=50,
)
