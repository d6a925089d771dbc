"""What a game hands to the engine: a `Kernel`, which is code, and a `RuleSet`, which is data."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from simulate.engine.contest import Contest
from simulate.engine.jit.units import Build, Unit
from simulate.engine.meanings import Kind
from simulate.engine.records import Record
from simulate.engine.rows import Event
from simulate.engine.state import Handler
from simulate.engine.tables import Table, words
from simulate.engine.view import View

# A kind of thing; or a function from the seat and the number to paths in the view, such as {"cat": "table.cats.3"}.
Meaning = Kind | Callable[[int, int], Mapping[str, str]]


@dataclass(frozen=True)
class Decision:
    """A kind of choice. A bot overrides it with a function of the same name in lower case."""

    ask: IntEnum
    question: str
    answers: type[bool] | type[int] | type[IntEnum]
    default: Handler | Callable[[Any], int]
    default_text: str
    can_wait: bool = False  # it comes up again and again, and saying no now usually loses nothing
    is_routine: Callable[[Any], bool] | None = None  # of a view: so little is at stake that a base bot is trusted
    is_for_bots: bool = False  # no rule asks it, and its answer changes only the bot's own plans
    # For self-taught bots.
    is_learned: bool = True
    options_are: Meaning = ""  # unless the type of its answers says so, or they are plain numbers
    subject_is: Meaning = ""

    @property
    def name(self) -> str:
        return self.ask.name.lower()

    def describe(self, option: int) -> str:
        if issubclass(self.answers, IntEnum) and option in list(self.answers):
            return f"{self.answers.__name__}.{self.answers(option).name}"
        return str(bool(option) if self.answers is bool and option in (0, 1) else option)


@dataclass(frozen=True)
class Kernel:
    name: str
    source_hash: str | None  # a user's game has none
    state: type[Record]  # with a field `engine`
    view: type[View]
    decisions: tuple[Decision, ...]
    setup: Callable[[Any], None]
    play_turn: Callable[[Any], None]
    finished: Callable[[Any], bool]
    standings: Callable[[Any], None]
    redeal: Callable[[Any, int], None]  # sample afresh what this seat has not seen
    progress: Callable[[Any, int], int]  # how well this seat is doing so far; higher is better
    link_view: Callable[[Any, Any, int], None]  # plain Python: point a seat's view at what it may read
    unchanging: tuple[str, ...] = ("rules",)  # the fields of the state that a rollout never alters
    orders: str = ""  # the view's link to what a bot may settle in advance, a record of plain numbers


class Spread(NamedTuple):
    """A column of whole numbers whose distribution belongs in every summary."""

    name: str
    table: str
    column: str
    per: int = 1  # it is shown divided by this
    above: tuple[int, ...] = ()  # the share above each of these is shown too
    rule_of_thumb: int | None = None
    title: str = ""  # in plain words


class CountedEffect(NamedTuple):
    table: str
    card: str
    effect: str
    is_edited: bool  # our card of that id does not have it


class RuleSet(ABC):
    """A game with all its settings and cards decided."""

    kernel: Kernel
    player_counts: range
    usual_players: int
    has_user_code = False
    code: Mapping[Path, str] = MappingProxyType({})  # the user's effect files, with their hashes
    contest = Contest()
    fixes_seats = False  # the rules themselves seat the line-up as listed
    loadout_name: str | None = None  # what an entry may bring to the table, given like a parameter: a team, say

    usual_rollouts, usual_evidence = 200, 1.6  # of `lookahead`
    close_margin = 10.0  # the gap in `progress` that counts for half as much as any gap could

    def check_lookahead(self) -> None:  # noqa: B027  # all of our games allow it
        """Refuse it, if it could cheat."""

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """Its settings and cards, as a manifest holds them."""

    def check_players(self, players: int) -> None:  # noqa: B027  # most games have nothing to add
        """Refuse a table that these rules cannot be played at, though its size is in range."""

    @abstractmethod
    def load(self, state: Any, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        """Write the rules into a fresh state. Returns the units of the effects that they point to."""

    @abstractmethod
    def tables(self, players: int) -> dict[str, Table]:
        """`games`, `seats`, and then the detail tables in the order of `engine.details`."""

    @abstractmethod
    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        """The lines of a game's story."""

    def option_names(self) -> dict[int, Mapping[int, str]]:
        """By decision, the options that mean the same in every game, such as cards. Studies count how they are used."""
        return {d.ask: words(d.answers) for d in self.kernel.decisions if issubclass(d.answers, IntEnum)}

    def turns_per_round(self, players: int) -> int:
        return players

    def read_loadout(self, given: Any) -> Any:
        """Check a loadout, given by name or as stored, and return it as JSON can store it."""
        raise NotImplementedError

    def every_loadout(self) -> list[str]:
        """The names that "all" stands for."""
        return []

    def pack_loadout(self, state: Any, label: int, loadout: Any) -> None:  # noqa: B027  # most games have none
        """`loadout` is None for an entry that names none."""

    def culprit(self, state: Any, is_placed: bool) -> str:
        """What to blame for an exception that came from no bot, and may already name its line."""
        return "a rule"

    def counted_effects(self) -> list[CountedEffect]:
        """If there are any, the state counts their firings in `fired`, in this order from place 1."""
        return []

    def stand_ins(self) -> list[str]:
        """Invented components and values that results rest on."""
        return []

    def spreads(self, players: int) -> list[Spread]:
        return []

    def remarks(self, params: Mapping[str, Mapping[str, Any]]) -> list[str]:
        """What a reader must know about the bots, given each one's parameters by its label."""
        return []

    def unmodelled(self) -> dict[str, int]:
        """The copies of each card that does something at a real table which is not played here."""
        return {}

    def caveats(self) -> list[str]:
        """Sentences that a reader of the results must see."""
        return []
