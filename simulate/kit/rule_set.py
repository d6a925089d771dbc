"""A declared game as the rest of simulate sees any game."""

import json
import traceback
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar

from simulate.engine.bots.strategy import Strategy
from simulate.engine.contest import FACTION
from simulate.engine.game import CountedEffect
from simulate.engine.jit import calls
from simulate.engine.jit.units import Build, Unit
from simulate.engine.lookahead.snapshots import MOST_SPANS, Spans, plan_spans
from simulate.engine.meanings import CARDS
from simulate.engine.params import LARGEST, Param
from simulate.engine.records import ctype_of
from simulate.engine.rows import Event
from simulate.engine.run.loop import game_loop
from simulate.engine.run.worker import place_of
from simulate.engine.state import NOBODY
from simulate.engine.tables import Table, words
from simulate.errors import InputError, unknown
from simulate.framework.card_rules import CardRules
from simulate.framework.definition import RuleSources
from simulate.framework.reporting.items import Item
from simulate.framework.things import Thing, Things, card_thing, named, seats_from
from simulate.kit import items, packing
from simulate.kit.boards import Board
from simulate.kit.columns import result_tables
from simulate.kit.game import Game
from simulate.kit.kernel.components import Target
from simulate.kit.kernel.effects import EFFECT_RULES
from simulate.kit.kernel.fields import DECISIONS, FACTIONS, MOST_CARDS, RESOURCES, SPACES, TEAMS, ZONES, AnyCard, CardId
from simulate.kit.leaks import leak_in
from simulate.kit.lint import refuse_wrong_return
from simulate.kit.screen import OwnScreen
from simulate.kit.sheets import CardParam, read_own_sheets, shapes_of
from simulate.kit.story import story
from simulate.rules.card_files import Tables
from simulate.rules.effect_terms import Language
from simulate.rules.kinds import Kind, Number, OneOf, Switch, Whole, spelling
from simulate.rules.problems import Problems
from simulate.rules.settings import Setting


def kind_of(param: Param) -> Kind:
    if param.choices is not None or param.kind is bool:
        return Switch() if param.choices is None else OneOf(tuple(param.choices))
    low, high = param.low or 0, param.high or 0
    return Number(low, high) if param.kind is float else Whole(int(max(low, -LARGEST - 1)), int(min(high, LARGEST)))


class OwnRules(CardRules):
    game: ClassVar[Game]
    leaks: ClassVar[dict[str, str | None]]  # by the rules that have been checked for one
    data_folder = Path(__file__).parent / "data"
    effect_rules, targets, picked_subjects = EFFECT_RULES, Target, ("chosen",)
    screen = OwnScreen
    has_user_code = True
    is_compiled = False

    def __init__(self, sources: RuleSources) -> None:
        for path in (path for path in sources.paths if path.suffix.lower() == ".py"):
            raise InputError(f"{path}: this game's rule files hold only settings and sheets")
        super().__init__(sources)
        rows = [(sheet, row) for sheet, shape in enumerate(self.shapes) for row in self.cards[shape.name]]
        named = {name: place for place, name in enumerate(self.game.named_cards)}
        self.numbered = sorted(rows, key=lambda pair: named.get(pair[1].id, len(named)))
        self.ids = {number: row.id for number, (_, row) in enumerate(self.numbered, 1)}

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        usual = {key: param.default for key, param in cls.game.settings.items()}
        return {"variant": "standard", **usual, **cls.game.defaults_by_players}

    def run_effect_files(self) -> None:
        """Its effects are in the game's own file."""

    def own_cards(self, problems: Problems) -> Tables:
        return read_own_sheets(self.game, self.shapes, problems)

    @property
    def language(self) -> Language:
        return self.game.vocabulary.language

    def check_cards(self, problems: Problems) -> None:
        rows = [row for table in self.cards.values() for row in table]
        known = {row.id: None for row in rows}
        if self.unread or len(problems):
            return
        if len(rows) >= MOST_CARDS:
            problems.add(rows[MOST_CARDS - 1].origin, f"a game has at most {MOST_CARDS - 1:,} different cards")
        for name in (name for name in self.game.named_cards if name not in known):
            place = rows[0].origin.rpartition(", ")[0] if rows else self.game.name
            advice = "To leave it out, give it 0 copies."
            problems.add(place, f"the game's code needs a card: {unknown('id', name, known)} {advice}")
        for column in (name for name, kind in self.game.card_record._hints_.items() if kind == CardId):
            for row in (row for row in rows if row.values.get(column) and row[column] not in known):
                problems.add(row.place(column), unknown("card", row[column], known))

    def counted_effects(self) -> list[CountedEffect]:
        return [CountedEffect(table, row.id, str(clause), True) for table, row, clause in self.clauses_in_play()]

    @cached_property
    def factions(self) -> dict[int, str]:
        names = self.game.faction_rules.names if self.game.faction_rules else NOBODY
        if not isinstance(names, int):
            return words(names)
        return {n: row.id for n, (sheet, row) in enumerate(self.numbered, 1) if sheet == names and row.copies}

    def check_players(self, players: int) -> None:
        if (rules := self.game.faction_rules) and len(self.factions) < (1 if rules.may_repeat else players):
            raise InputError(f"{len(self.factions)} factions are too few for {players} players")

    def read_loadout(self, given: Any) -> str:
        if spelling(given) not in self.factions.values():
            raise InputError(unknown(FACTION, str(given), self.factions.values()))
        return spelling(given)

    def every_loadout(self) -> list[str]:
        return list(self.factions.values())

    def pack_loadout(self, state: Any, label: int, loadout: Any) -> None:
        state._scratch.fixed_factions[label] = next((n for n, name in self.factions.items() if name == loadout), NOBODY)

    def adapted(self, bot: Strategy) -> Strategy:
        return with_cards(bot, tuple(self.ids.values()))

    @cached_property
    def board(self) -> Board | None:
        if not self.game.board_for:
            return None
        try:
            return self.game.board_for(packing.pack_settings(self.game.parts["rules"](), self.game, self.settings))
        except Exception as error:
            cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            raise InputError(f"the board cannot be made{place_of(error)}: {cause}") from None

    def check_lookahead(self) -> None:
        if not self.game.may_look_ahead:
            cause = "without it, it would play out the real hands and secrets, and so cheat"
            raise InputError(f"lookahead needs the game to define redeal(g, seat): {cause}")
        try:
            plan_spans(ctype_of(Spans)(), self.kernel.state, ("engine", *self.kernel.unchanging))
        except IndexError:
            cause = f"lookahead copies at most {MOST_SPANS:,} long stacks, and the game's records have more"
            raise InputError(f"{cause}; use fewer, or arrays in their place") from None
        if (key := json.dumps(self.facts())) not in self.leaks:
            blank = self.kernel.state()
            _alive = self.load(blank, Build(compiled=False), [])
            self.pack_loadout(blank, 0, None)
            sizes = [self.sources.players] if self.sources.players else self.player_counts
            self.leaks[key] = leak_in(self.kernel, blank, sizes, self.sources.players or self.usual_players)
        if leak := self.leaks[key]:
            raise InputError(leak)

    def load(self, state: Any, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        game, linked, units = self.game, packing.Linked(), list[Unit]()
        packing.pack_table(state, game, self.settings, linked)
        data = packing.pack_cards(state, game, self.numbered, items.handed_to(game), linked)
        for faction in self.factions:
            state._scratch.factions.append(faction)
        if self.board:
            linked.new(state, "board", self.board.data)
        if game.has_effects:
            packer, units = self.packer_for(data, "own games'", build)
            units.append(packing.pack_effects(data, game, self.numbered, packer, build))
        self.is_compiled, trial = build.compiled, type(state).from_buffer_copy(state)
        trial.players = self.usual_players
        self.kernel.link_view(self.kernel.view(), trial, 0)
        refuse_wrong_return(game.functions["score"], trial, 0)
        if "finished" in game.functions:
            refuse_wrong_return(game.functions["finished"], trial)
        return [*units, linked]

    def culprit(self, state: Any, is_placed: bool) -> str:
        """Where compiled code does not know its line, the game that failed is played again in plain Python."""
        if self.is_compiled and not is_placed:
            engine, turn = state.engine, state.engine.turn
            engine.observer.record = engine.observer.before_turn = 0
            try:
                game_loop(self.kernel)(state, engine.game_number, 1)
            except Exception as error:
                is_rollout = traceback.extract_tb(error.__traceback__)[-1].filename == calls.__file__
                return "a rule in a rollout of lookahead" if is_rollout else f"a rule{place_of(error)}"
            finally:
                engine.turn = turn
        return "a rule"

    def tables(self, players: int) -> dict[str, Table]:
        return result_tables(self.game, self.kernel.state, self.ids, self.factions, players)

    def items(self) -> list[Item]:
        return [*items.cards_in(self.game, list(self.shapes), self.numbered), *items.actions_in(self.game)]

    def things(self, seat: int, players: int) -> Things:
        game, seats, language = self.game, seats_from(seat, players), self.language if self.game.has_effects else None
        zones = {
            number: Thing(zone.name + seats[zone.owner].name, group=seats[zone.owner].group and f"other {zone.name}")
            if zone.owner != NOBODY
            else Thing(zone.name)
            for number, zone in enumerate(game.zone_list)
            if zone.owner < players
        }
        cards = {
            n: card_thing(row, self.shapes[sheet].name, language) for n, (sheet, row) in enumerate(self.numbered, 1)
        }
        return {
            **super().things(seat, players),
            **{CARDS: cards, ZONES: zones, RESOURCES: named(game.resources), FACTIONS: named(self.factions)},
            SPACES: named(self.board.names if self.board else ()),
            TEAMS: named(words(game.team_rules.names) if game.team_rules else ()),
            DECISIONS: named(decision.name for decision in game.decisions),
        }

    def option_names(self) -> dict[int, Mapping[int, str]]:
        cards = {int(each.ask): self.ids for each in self.kernel.decisions if issubclass(each.answers, AnyCard)}
        return {**super().option_names(), **cards}

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        cards = {number: row["name"] for number, (_, row) in enumerate(self.numbered, 1)}
        return story(self.game, events, names, cards, self.board.names if self.board else ())


@lru_cache(maxsize=256)
def with_cards(bot: Strategy, ids: tuple[str, ...]) -> Strategy:
    """It shares the bot's compiled code."""
    try:
        params = {key: param.among(ids) for key, param in bot.params.items() if isinstance(param, CardParam)}
    except InputError as error:
        raise InputError(f"bot {bot.name}: a parameter's default is no card. {error}") from None
    is_same = all(param.choices == bot.params[key].choices for key, param in params.items())
    return bot if is_same else Strategy(bot.kernel, bot.name, bot.about, params, bot)


def rules_class(game: Game) -> Any:
    kernel, vocabulary = game.kernel, game.vocabulary
    schema = [Setting(key, kind_of(param), param.about, "game") for key, param in game.settings.items()]
    own = {
        **{"game": game, "kernel": kernel, "contest": game.contest, "leaks": {}, "per_seat": game.per_seat},
        **{"player_counts": game.player_counts, "usual_players": game.usual_players},
        "schema": [Setting("variant", OneOf(("standard",)), "There is only one.", "game"), *schema],
        "shapes": tuple(shapes_of(game, vocabulary)),
        "sharing_ids": [[sheet.name for sheet in game.sheets]] if game.sheets[1:] else [],
        **{"effect_words": vocabulary.words, "phrases": vocabulary.phrases, "moments": vocabulary.moment_enum},
        "loadout_name": FACTION if game.faction_rules else None,
    }
    return type(f"{game.name}_rules", (OwnRules,), own)
