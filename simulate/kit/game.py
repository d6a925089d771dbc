"""Declaring a game: its records, settings, decisions, functions and bots."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar, get_args

from simulate.engine.bots.strategy import Strategy
from simulate.engine.choices import NO_OR_YES
from simulate.engine.game import Kernel
from simulate.engine.meanings import CARDS, kind_named_by
from simulate.engine.params import Param
from simulate.engine.records import Record, record_type
from simulate.engine.state import MOST_SEATS
from simulate.engine.view import View
from simulate.errors import InputError, unknown
from simulate.framework.bots import register_bots
from simulate.framework.definition import StrategyMaker
from simulate.framework.kernel.decisions import worthiest
from simulate.framework.record_limits import refuse_intricate, refuse_large
from simulate.kit.boards import Board
from simulate.kit.card_methods import CardMethods
from simulate.kit.columns import check_tally, game_row, seat_row
from simulate.kit.declared import checked_name
from simulate.kit.kernel.effects import anybody
from simulate.kit.kernel.fields import AnyCard, CardId, CardToPlay, CardToTake, Empty, Seat
from simulate.kit.lint import sets_field
from simulate.kit.records import UNCHANGING, link_view, state_and_view
from simulate.kit.side_methods import SideMethods
from simulate.kit.steps import engine_functions

F = TypeVar("F", bound=Callable[..., Any])

FUNCTIONS = {"setup": "(g)", "play_turn": "(g, seat)", "finished": "(g)", "score": "(g, seat)", "redeal": "(g, seat)"}
MAX_TURNS = Param(1000, 1, 1_000_000, "After this many turns, of all players together, the game is a timeout.")
MOST_SETTINGS, MOST_BOTS = 5000, 1000
TAKEN = ("variant", "players", "rules")


def anything(view: View) -> int:
    if view.options.words == 1 and view.options.bits[0] == NO_OR_YES:
        return view.random_below(2)  # the same answer, with no walk along the options to mispredict
    return view.random_option()


def the_worthiest(view: Any) -> int:
    return worthiest(view.options, view.worths)


def an_effect(seat: int, option: int) -> dict[str, str]:
    return {"worth": f"_effect_table.worths.{option}"}


def the_worthiest_card(view: Any) -> int:
    best: int = view.options[0]
    for card in view.options:
        best = card if view.worth(card) > view.worth(best) else best
    return best


def settings_of(rules: type[Record]) -> dict[str, Param]:
    if not (isinstance(rules, type) and issubclass(rules, Record)):
        raise InputError("rules must be a subclass of kit.Record; and no setting can be called that")
    found: dict[str, Param] = {}
    for key, hint in {}.items() if rules is Empty else rules._hints_.items():
        kind, param, *_ = (*get_args(hint), None, None)
        if not (isinstance(param, Param) and param.kind is kind):
            raise InputError(f"declare a setting as {key}: Annotated[int, Param(DEFAULT, LOW, HIGH)], or float or bool")
        found[key] = param
    return found


class Game(CardMethods, SideMethods):
    def __init__(
        self,
        name: str,
        about: str = "",
        /,
        *,
        players: tuple[int, int] = (2, 6),
        usual_players: int | None = None,
        table: type[Record] = Empty,
        hand: type[Record] = Empty,
        secret: type[Record] = Empty,
        tally: type[Record] = Empty,
        rules: type[Record] = Empty,
        **settings: Param,
    ) -> None:
        """`table` is public, a `hand` is its seat's alone, a `secret` is nobody's, and `tally` holds columns."""
        super().__init__()
        self.name, self.about = checked_name(name, "a game"), about
        self.settings = {"max_turns": MAX_TURNS, **settings_of(rules), **settings}
        fewest, most = (players, players) if isinstance(players, int) else players
        self.player_counts, self.usual_players = range(fewest, most + 1), usual_players or fewest
        if not 1 <= fewest <= self.usual_players <= most <= MOST_SEATS:
            raise InputError(f"players must be (FEWEST, MOST), from 1 to {MOST_SEATS}, with usual_players between")
        self.parts = {"table": table, "hand": hand, "secret": secret, "tally": tally}
        self.check_parts()
        self.parts["rules"] = record_type("rules", {key: param.kind for key, param in self.settings.items()})
        self.bots: dict[str, Strategy] = {}

    def check_parts(self) -> None:
        if len(self.settings.keys() - {"max_turns"}) > MOST_SETTINGS:
            raise InputError(f"a game has at most {MOST_SETTINGS:,} settings")
        for key, param in self.settings.items():
            if not isinstance(param, Param) or checked_name(key, "a setting") in TAKEN:
                raise InputError(f"declare a setting as {key}=Param(DEFAULT, LOW, HIGH), and not as one of {TAKEN}")
        for key, part in self.parts.items():
            if not (isinstance(part, type) and issubclass(part, Record)):
                raise InputError(f"{key} must be a subclass of kit.Record")
            refuse_intricate(part)
        refuse_large(self.parts["table"], self.parts["secret"], self.parts["hand"], MOST_SEATS)
        check_tally(self.parts["tally"], "seats")

    def tally(self, columns: type[Record]) -> None:
        """Further columns for each game, in `g.tally`."""
        self.require_open()
        check_tally(columns, "games")
        self.game_tally = columns

    def by_seat(self, *keys: str) -> None:
        """These settings may differ by seat, so read them from `g.seat_rules[seat]`."""
        self.require_open()
        self.per_seat += map(self.known_setting, keys)

    def by_players(self, key: str, defaults: Mapping[int, Any]) -> None:
        """A setting's defaults at these sizes of table."""
        self.require_open()
        for players, value in defaults.items():
            if players not in self.player_counts:
                raise InputError(f"the game is not for {players} players")
            param = self.settings[self.known_setting(key)]
            self.defaults_by_players[f"players_{players}.{key}"] = param.parse(value)

    def known_setting(self, key: str) -> str:
        if key not in self.settings:
            raise InputError(unknown("setting", key, self.settings))
        return key

    def board(self, board: Board | Callable[[Any], Board]) -> None:
        """It is then `g.board`. A function of the settings may make it."""
        self.require_open()
        self.declare("the board")
        if not (isinstance(board, Board) or callable(board)):
            raise InputError("give a kit.Board, kit.square_grid(...) or kit.hex_grid(...)")
        self.board_for = (lambda rules: board) if isinstance(board, Board) else board

    def decision(
        self, name: str, question: str, answers: type[int] = bool, *, subject: Any = int, seen_by: str = "chooser"
    ) -> int:
        """A kind of choice, to pass to `g.confirm` or `g.pick`. Answers seen by "all" go into `view.history`."""
        kinds = "bool, int, or an IntEnum; or kit.AnyCard, kit.CardToTake, kit.CardToPlay, kit.Seat or kit.Space"
        subject = AnyCard if subject == CardId else subject
        for what, kind in {"answers of a decision are": answers, "subject of a decision is": subject}.items():
            if not (isinstance(kind, type) and issubclass(kind, int)):
                raise InputError(f"the {what} {kinds}")
        if seen_by not in ("chooser", "all"):
            raise InputError(f'a decision is seen_by "chooser" or "all", not {seen_by!r}')
        worthiest_card = the_worthiest_card, "the card whose effects are worth most"
        defaults: dict[type, Any] = {CardToTake: worthiest_card, CardToPlay: worthiest_card, Seat: (anybody, "any")}
        number = self.add_decision(
            name, question, answers, *defaults.get(answers, ()), subject_is=kind_named_by(subject)
        )
        self.public_decisions += [number] if seen_by == "all" else []
        return number

    def defines(self, function: F) -> F:
        """Use this function as the step that it is named after."""
        self.require_open()
        name = function.__name__
        if name not in FUNCTIONS:
            raise InputError(unknown("step", name, FUNCTIONS))
        if len(inspect.signature(function).parameters) != 1 + FUNCTIONS[name].count(","):
            raise InputError(f"{name} must take {FUNCTIONS[name]}")
        self.declare(f"the step {name}")
        self.functions[name] = function
        return function

    @property
    def may_look_ahead(self) -> bool:
        return "redeal" in self.functions or self.parts["hand"] is self.parts["secret"] is Empty

    def complete(self) -> None:
        needed = ("play_turn", "score") if self.endings else ("play_turn", "finished", "score")
        for name in (name for name in needed if name not in self.functions):
            raise InputError(f"the game needs {name}{FUNCTIONS[name]}, with @game.defines above it, before any bot")
        if 1 in self.player_counts and not (self.has_won or self.score_range):
            raise InputError("one player always has the highest score: use @game.cooperative or game.played_for_score")
        if self.named_cards and not self.sheets:
            raise InputError("the game names cards, so it needs a game.sheet(...)")
        if self.has_effects:
            if not (self.vocabulary.triggers or self.vocabulary.modifiers):
                raise InputError('cards with effects need a moment to act, such as PLAY = game.trigger("play")')
            question = "Which option of the card `view.subject`, counted from 0? `view.worths` has their rough worths."
            self.add_decision(
                "pick_effect", question, int, the_worthiest, "the worthiest", options_are=an_effect, subject_is=CARDS
            )
            self.decision("pick_player", "Whom does the card `view.subject` hit?", Seat, subject=AnyCard)
            zones = {z.name: (number, z.owner == 0) for number, z in enumerate(self.zone_list) if z.owner <= 0}
            self.vocabulary.add_usual(self.functions["score"], zones)

    @cached_property
    def kernel(self) -> Kernel:
        self.complete()
        picks_first = "setup" in self.functions and sets_field(self.functions["setup"], "next_seat")
        state, view = state_and_view(self, seat_row(self, picks_first), game_row(self))
        self.vocabulary.words.state = state
        steps: dict[str, Any] = engine_functions(self, picks_first)
        made = Kernel(
            self.name, None, state, view, tuple(self.decisions), link_view=link_view, unchanging=UNCHANGING, **steps
        )
        self.bots["random"] = Strategy(made, "random", "Picks any legal option, each as likely as the next.", {})
        self.bots["random"].decides_the_rest(anything)
        self.bots["random"].ignores_value = True
        register_bots(made, self.bots)
        return made

    def strategy(self, name: str, about: str = "", /, **options: Any) -> Strategy:
        """Declare a bot, as for any game. Those in the game's file go by name; the first is the default."""
        bot = StrategyMaker(self.kernel)(name, about, **options)
        self.declare(f'the bot "{name.lower()}"')
        if len((self.bots.keys() | {name.lower()}) - {"random"}) > MOST_BOTS:
            raise InputError(f"a game has at most {MOST_BOTS:,} bots; give one parameters in place of many alike")
        if self.faction_rules and "faction" in bot.params:
            raise InputError('"faction" fixes the faction that a bot plays, so call the parameter something else')
        self.bots[name.lower()] = bot
        return bot
