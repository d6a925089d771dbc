"""A league, or one of its members, as an entry of a line-up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import MappingProxyType
from typing import Any

import numpy as np

from simulate.engine.bots.strategy import settle
from simulate.engine.bots.treatments import UNTREATED, ItemOption, Treatment
from simulate.engine.game import Kernel, RuleSet
from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.lookahead.snapshots import plan_spans
from simulate.engine.params import Param, Value
from simulate.engine.primitives import LINE, address_of
from simulate.engine.state import MOST_SEATS, EngineState
from simulate.engine.vectors import WIDTH
from simulate.framework.definition import ConfiguredRules
from simulate.framework.reporting.items import Item, told_apart
from simulate.framework.trained.features import Survey
from simulate.framework.trained.inputs import Binding, InputPlan, record_in
from simulate.framework.trained.kernel.choosing import choose, start_game
from simulate.framework.trained.kernel.experience import end_game
from simulate.framework.trained.kernel.network import Composition, compose_all
from simulate.framework.trained.kernel.records import (
    LONGEST_TAPE,
    MOST_FAVOURITES,
    MOST_LINES,
    MOST_SLOTS,
    Bytes,
    Ints,
    Policy,
    Rows,
    Workspace,
)
from simulate.framework.trained.league import League, Member, Weights

COPIED_WHOLE = 16_384  # bytes; of a longer stack only the items in use are put back before a game
CACHE_LINE = 16  # numbers


def load_unit(build: Build) -> Unit:
    engine, space, rows = Pointer(EngineState, True), Pointer(Workspace, True), Pointer(Rows, True)
    exports = [
        Export(start_game, (engine, space), 2, None),
        Export(choose, (engine, space, Pointer(Policy, True), int, int), 5, int),
        Export(end_game, (engine, space), 2, None),
        Export(compose_all, (Pointer(Composition, True), rows, rows), 3, None),
    ]
    return build.unit("the self-taught bot", exports, "")


def new_rows(count: int) -> Weights:
    """Zeros. A row that straddled cache lines would take twice as long to load."""
    spare = np.zeros(count * WIDTH + CACHE_LINE, np.float32)
    start = -spare.ctypes.data // 4 % CACHE_LINE
    return spare[start : start + count * WIDTH].reshape(count, WIDTH)


def compose(binding: Binding, weights: Weights, rows: Weights, unit: Unit) -> Weights:
    call(unit.addresses[3], (binding.record, record_in(weights, Rows), record_in(rows, Rows)))
    return rows


class Desk:
    """One thread's workspace, and what that points to."""

    def __init__(self, kernel: Kernel, state: Any, build: Build) -> None:
        self.unit, self.space, self.tape = load_unit(build), Workspace(), np.zeros(2 * LONGEST_TAPE, np.int32)
        self.fresh, space, hooks = kernel.state.from_buffer_copy(state), self.space, state.engine.trained
        space.game, space.fresh_game = address_of(state), address_of(self.fresh)
        space.tape, space.tape_address = record_in(self.tape, Ints), self.tape.ctypes.data
        self.slots, self.swaps = np.zeros((MOST_SEATS, MOST_SLOTS), np.int32), np.zeros(2 * MOST_SLOTS + 2, np.int32)
        self.copies, self.marks = np.zeros((MOST_SEATS, MOST_LINES, LINE), np.uint8), np.zeros(2 * MOST_SLOTS, np.uint8)
        for seen, slots, copy in zip(space.last_seen, self.slots, self.copies, strict=True):
            seen.features, seen.copy = record_in(slots, Ints), copy.ctypes.data
        space.marks, space.swaps = record_in(self.marks, Bytes), record_in(self.swaps, Ints)
        space.marks_address, space.zeros_address = self.marks.ctypes.data, self.marks[-LINE:].ctypes.data
        plan_spans(space.spans, kernel.state, ("engine", *kernel.unchanging), COPIED_WHOLE)
        hooks.record, hooks.before_game, hooks.after_choice = address_of(space), *self.unit.addresses[:2]


class SeatedPolicy:
    """In training it is its own entry of a line-up, for the rules of its plan."""

    name, params = "learner", MappingProxyType[str, Value]({})
    bot: "TrainedBot | None" = None  # from which another machine can seat it again

    def __init__(
        self, kernel: Kernel, plan: InputPlan, favoured: Iterable[Item] = (), forbidden: Iterable[Item] = ()
    ) -> None:
        self.kernel, self.plan, self.policy, self.tables = kernel, plan, Policy(), list[Weights]()
        self.policy.inputs = plan.record
        self.address, self.decisions = address_of(self.policy), [int(each.ask) for each in plan.decisions]
        self.restriction = self.restrict(list(favoured), list(forbidden))

    def restrict(self, favoured: Sequence[Item], forbidden: Sequence[Item]) -> Treatment:
        """A favourite that no study forces is taken at its first chance, unless it is one that a seat is dealt."""
        once = [each for item in favoured if item.is_chosen and not item.with_it.force for each in item.item_options]
        for option in [each for each in once if not each.declines][:MOST_FAVOURITES]:
            rule = self.policy.favourites.add()
            rule.decision, rule.option, rule.subject = option.decision, option.option, option.subject
        force = [option for item in favoured for option in item.with_it.force] + [
            each for each in once if each.declines
        ]
        forbid: list[ItemOption] = [option for item in forbidden for option in item.item_options]
        denied = next((item.without_it.denied for item in forbidden if item.without_it.denied), 0)
        return replace(UNTREATED, forbid=tuple(forbid), force=tuple(force), denied=denied)

    def add(self, rows: Weights, share: float = 1.0, cutoff: float = 0.0) -> None:
        self.tables.append(rows)
        network = self.policy.networks.add()
        network.rows, network.share, network.cutoff = record_in(rows, Rows), share, cutoff

    def replace_rows(self, rows: Weights) -> None:
        """Of a network that is learning."""
        self.tables[0], self.policy.networks[0].rows = rows, record_in(rows, Rows)

    def attach(self, state: Any, build: Build) -> Desk:
        return Desk(self.kernel, state, build)

    def tuned(self, params: Mapping[str, Any]) -> "SeatedPolicy":
        return self

    def seated(self, rules: RuleSet, players: int, build: Build) -> "SeatedPolicy":
        load_unit(build)  # once, and not by each thread
        return self


@lru_cache(maxsize=4)
def planned(survey: Survey, rules: ConfiguredRules, players: int) -> InputPlan:
    return InputPlan(rules, players, survey)


def member_param(league: League) -> Param:
    return Param(
        0, 0, len(league.members), "the member of its league that plays; with 0, each plays its share of the games"
    )


@dataclass(frozen=True)
class TrainedBot:
    league: League = field(compare=False)
    name: str
    source: object  # the hash of its file, or else anything unique
    member: int = 0  # counted from 1; with 0 all play, each in its share of the games
    is_adaptable: bool = False  # a study adapts it to rules that it has not met
    has_new_base: bool = False  # its base's code has been edited since it was trained

    @property
    def members(self) -> list[Member]:
        """Those that play."""
        every = self.league.members
        return [replace(every[self.member - 1], share=1.0)] if self.member else [each for each in every if each.share]

    @property
    def params(self) -> dict[str, Value]:
        return {"member": self.member}

    def tuned(self, params: Mapping[str, Any]) -> "TrainedBot":
        given = settle(self.name, {"member": member_param(self.league)}, {**self.params, **params})
        return replace(self, member=int(given["member"]))

    def seated(self, rules: RuleSet, players: int, build: Build) -> SeatedPolicy:
        assert isinstance(rules, ConfiguredRules)
        league, plan = self.league, planned(self.league.survey, rules, players)
        items = told_apart(rules.items()) if league.favoured or league.forbidden else []
        chosen = ([item for item in items if item.name in names] for names in (league.favoured, league.forbidden))
        seated, binding = SeatedPolicy(rules.kernel, plan, *chosen), Binding(plan, league.rows)
        seated.bot = self
        for member in self.members:
            rows = compose(binding, member.weights, new_rows(len(plan.features)), load_unit(build))
            seated.add(rows, member.share, member.cutoff)
        return seated
