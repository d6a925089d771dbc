"""Cat Quest as the rest of simulate sees it: its rules, from settings and cards, and its entry in the registry."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulate.engine.primitives import clear
from simulate.engine.rows import Event
from simulate.engine.tables import Table
from simulate.errors import InputError, unknown
from simulate.framework.card_rules import CardRules
from simulate.framework.definition import GameDefinition, RuleSources
from simulate.framework.effect_packing import EffectPacker
from simulate.framework.reporting.items import Item
from simulate.framework.things import Things
from simulate.games.catquest.effects import verb
from simulate.games.catquest.effects.statement_rules import EFFECT_RULES
from simulate.games.catquest.kernel.components import SEATS
from simulate.games.catquest.kernel.interface import KERNEL
from simulate.games.catquest.kernel.state import Game
from simulate.games.catquest.kernel.vocabulary import Ask, Moment, Origin, Target
from simulate.games.catquest.reporting.columns import result_tables
from simulate.games.catquest.reporting.items import OPEN_POINTS, items_in, untested_families
from simulate.games.catquest.reporting.phrases import PHRASES
from simulate.games.catquest.reporting.report_views import report_views
from simulate.games.catquest.reporting.screen import CatQuestScreen
from simulate.games.catquest.reporting.story import narrate
from simulate.games.catquest.setup import packing
from simulate.games.catquest.setup.collection import Collection, families, family_faults, item_faults
from simulate.games.catquest.setup.settings import SCHEMA
from simulate.games.catquest.setup.table_columns import SHAPES
from simulate.games.catquest.setup.teams import pack_team, read_team
from simulate.games.catquest.setup.things import things_in
from simulate.rules.kinds import spelling
from simulate.rules.layers import Layer, read_toml, rule_files
from simulate.rules.problems import Problems
from simulate.rules.text import read_text

TEAMS = "teams"  # the folder of named teams, among the rules
UNNAMED = ("build", "random")


class CatQuestRules(CardRules):
    kernel, effect_words, effect_rules, phrases = KERNEL, verb, EFFECT_RULES, PHRASES
    effect_decorators = ("simulate.games.catquest.modding.effect", "simulate.games.catquest.modding.quantity")
    targets, moments = Target, Moment
    screen = CatQuestScreen
    usual_rollouts, close_margin = 600, 100.0
    open_points, per_seat = OPEN_POINTS, ("energy_regen",)
    progress_unit = "HP of the team"
    data_folder = Path(__file__).parent / "data"
    schema, shapes = SCHEMA, SHAPES
    player_counts, usual_players = range(SEATS, SEATS + 1), SEATS
    loadout_name = "team"

    def __init__(self, sources: RuleSources) -> None:
        super().__init__(sources)
        self.collection = Collection(self.cards)
        self.fixes_seats = self.settings["first_player"] == "seat_0"
        folders = [folder / TEAMS for folder in (self.data_folder, *sources.paths) if (folder / TEAMS).is_dir()]
        self.team_files = {spelling(file.stem): file for folder in folders for file in rule_files(folder, ".toml")}

    @classmethod
    def has_own_files(cls, path: Path) -> bool:
        return (path / TEAMS).is_dir()

    def check_cards(self, problems: Problems) -> None:
        self.check_links("cats", "attacks", "attacks", problems)
        self.check_links("items", "attack", "attacks", problems)
        faults = [fault for item in self.sound("items") for fault in item_faults(item)]
        if len(self.sound("cats")) == len(self.cards["cats"]):
            faults += family_faults(self.cards["cats"])
        for row, column, cause in faults:
            problems.add(row.place(column), cause)
        if not self.cards["cats"]:
            problems.add("the cats table", "it has no cats")

    def labels(self, kind: str) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(families(self.cards["cats"]))}

    def every_loadout(self) -> list[str]:
        """Named teams fall away when the cards that they need do."""
        legal = []
        for name in self.team_files:
            with suppress(InputError):
                self.read_loadout(name)
                legal.append(name)
        return legal

    def read_loadout(self, given: Any) -> Any:
        if isinstance(given, Mapping):  # as a manifest holds it
            return read_team(Layer("the stored team", given), self.collection, self.settings)
        if spelling(given) in UNNAMED:
            return spelling(given)
        path = (
            Path(given).expanduser() if str(given).lower().endswith(".toml") else self.team_files.get(spelling(given))
        )
        if path is None:
            raise InputError(
                f"{unknown('team', given, [*UNNAMED, *self.team_files])} A team file's name ends in .toml."
            )
        return read_team(read_toml(path), self.collection, self.settings)

    def pack_loadout(self, state: Game, label: int, loadout: Any) -> None:
        loadout = loadout or self.settings["teams"]
        clear(state.teams[label])
        if isinstance(loadout, str):
            state.teams[label].origin = Origin[loadout.upper()]
        else:
            pack_team(state.teams[label], loadout, self.collection)

    def pack(self, state: Game, packer: EffectPacker) -> None:
        packing.pack_numbers(state.rules, self.settings)
        packing.pack_cards(state.rules, self.collection, self.settings, packer)

    def tables(self, players: int) -> dict[str, Table]:
        return result_tables(self.collection, players)

    def items(self) -> list[Item]:
        return list(items_in(self.collection))

    def things(self, seat: int, players: int) -> Things:
        return {**super().things(seat, players), **things_in(self.collection, self.language, seat)}

    def untested_labels(self) -> dict[str, dict[str, str]]:
        return untested_families(self.collection)

    def option_names(self) -> dict[int, Mapping[int, str]]:
        items = {self.collection.numbers["items", row.id]: row["name"] for row in self.cards["items"]}
        families = dict(enumerate(self.collection.families))
        return super().option_names() | {Ask.DRAFT_CAT: families, Ask.DRAFT_ITEM: items, Ask.PICK_ITEM: items}

    def warnings(self) -> list[str]:
        faults = []
        for name, file in self.team_files.items():
            try:
                if not file.is_relative_to(self.data_folder):
                    self.read_loadout(name)
            except InputError as error:
                faults.append(f"The team {name} cannot play: {error}")
        return super().warnings() + faults

    def files(self) -> dict[str, str]:
        own = [name for name, file in self.team_files.items() if not file.is_relative_to(self.data_folder)]
        teams = {f"{TEAMS}/{name}.toml": read_text(self.team_files[name]) for name in [*self.every_loadout(), *own]}
        return super().files() | teams

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        return narrate(events, names, ["", *(row["name"] for _, row in self.collection.rows), "the fallback attack"])


GAME = GameDefinition(
    title="Cat Quest",
    about="A duel of six cats a side, with statuses, items and levelling. The first to four kills wins.",
    rules=CatQuestRules,
    casual_strategy="kid",
    report_views=report_views,
    default_strategy="brawler",
    best_strategy="evolver",
    script_work=25,
)
