"""A match: rules, a line-up and a seed, compiled and ready to play any game number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from simulate.engine.bots.strategy import Contestant, Strategy, export_decision
from simulate.engine.bots.treatments import UNTREATED, Treatment
from simulate.engine.game import Kernel, RuleSet
from simulate.engine.jit.exports import Export, Pointer, Uncompilable
from simulate.engine.jit.units import EVERYTHING, Build, Unit
from simulate.engine.lookahead.racing import load_lookahead
from simulate.engine.records import size_of
from simulate.engine.run.loop import game_loop
from simulate.engine.run.observing import load_observer, observed_tables
from simulate.engine.run.seating import Seatings, fixed_seating, given_seatings, seatings, singling_out
from simulate.engine.run.starting import Start, Starter
from simulate.engine.state import MOST_PLAYERS, NOBODY, Handler, LineUp, Player
from simulate.engine.tables import Table
from simulate.errors import InputError


@dataclass(frozen=True)
class Plan:
    """Everything that decides how game n comes out."""

    rules: RuleSet
    contestants: Sequence[Contestant]
    players: int
    seed: int = 0
    fixed_seats: bool = False
    treatment: Treatment | None = None  # of seat n % players in game n
    own_seatings: Seatings | None = None  # in place of the usual ones
    start: Start | None = None  # in place of a new game

    def __post_init__(self) -> None:
        counts = self.rules.player_counts
        if self.players not in counts:
            raise InputError(f"these rules are for {counts[0]} to {counts[-1]} players, not {self.players}")
        self.rules.check_players(self.players)
        spare = self.players if self.start else 0
        if len(self.contestants) + max(self.seatings.treated, spare) > MOST_PLAYERS:  # the seatings check them too
            raise InputError(f"{len(self.contestants)} strategies are too many for this study")

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(contestant.label for contestant in self.contestants))

    def tables(self) -> dict[str, Table]:
        tables = self.rules.tables(self.players)
        return tables | {"seats": tables["seats"].labelled({"strategy": dict(enumerate(self.labels))})}

    @cached_property
    def entries(self) -> list[Contestant]:
        """What the seatings count: the contestants, and then each again under the treatment."""
        treated = [replace(entry, treatment=self.treatment) for entry in self.contestants] if self.treatment else []
        return [*self.contestants, *treated]

    @cached_property
    def seatings(self) -> Seatings:
        entries, seats = len(self.contestants), self.players
        usual = self.own_seatings or (
            fixed_seating(entries, seats) if self.fixed_seats else seatings(entries, seats, self.seed)
        )
        return singling_out(usual, entries) if self.treatment else usual

    def seated_as(self, labels: Sequence[str]) -> "Plan":
        """With these bots in the seats of game 0, then of game 1, and so on round again."""
        entry_of = {contestant.label: entry for entry, contestant in enumerate(self.contestants)}
        if strangers := set(labels) - set(entry_of):
            raise InputError(f"the stored games seat the bot {min(strangers, key=str)}, which is not in their line-up")
        rows = np.reshape([entry_of[label] for label in labels], (-1, self.players))
        return replace(self, own_seatings=given_seatings(rows))

    def contestant_at(self, game_number: int, seat: int) -> Contestant:
        return self.entries[self.seatings.at(game_number)[seat]]


class Match:
    def __init__(self, plan: Plan, build: Build | None = None, traced: bool = False, observed: bool = False) -> None:
        """A traced match runs its kernel and effects uncompiled, since compiled code tells no story.

        An observed one has the further tables `choices` and `timeline`.
        """
        self.plan, self.kernel = plan, plan.rules.kernel
        self.tables, self.effects = plan.tables(), plan.rules.counted_effects()
        self.after_playing: Callable[[], None] = lambda: None  # a check that may refuse what was played
        self.observed_tables = observed_tables(plan.rules, plan.players) if observed else {}
        self.for_bots = build = build or Build()
        overrides, defaults, routine_tests = build.together(partial(self.load_units, traced=traced, observed=observed))
        self.trained = {
            bot: bot.seated(plan.rules, plan.players, build) for entry in plan.contestants if (bot := entry.trained)
        }

        self.line_up = LineUp()
        for ask, address in routine_tests.items():
            self.line_up.routine_tests[ask] = address
        for index, contestant in enumerate(plan.entries):
            handlers = defaults | overrides[contestant.strategy]
            player = self.line_up.players[index]
            self.fill_player(player, contestant, handlers, traced or observed or bool(contestant.lookahead))
            if contestant.lookahead:
                player.place, player.rollouts = index, int(contestant.lookahead["rollouts"])
                player.evidence = float(contestant.lookahead["evidence"])
                rival, own = self.line_up.rollout_players[index]
                self.fill_player(rival, replace(contestant, treatment=UNTREATED), handlers, False)
                self.fill_player(own, contestant, handlers, False)
        self.fill_seatings(plan.seatings)
        if plan.start:
            self.fill_recorded(plan.start)

    def load_units(
        self, for_bots: Build, traced: bool, observed: bool
    ) -> tuple[dict[Strategy, dict[str, int]], dict[str, int], dict[int, int]]:
        """Returns the handlers of each bot and of the defaults, and the tests of what is routine."""
        entries, rules = self.plan.contestants, self.plan.rules
        self.units: list[Unit] = []
        overrides: dict[Strategy, dict[str, int]] = {}
        # Users' code first: a mistake in it should not have to wait for the kernel's compile.
        for strategy in sorted({entry.strategy: None for entry in entries}, key=lambda bot: bool(bot.source_hash)):
            overrides[strategy], units = strategy.load(for_bots)
            self.units += units
        is_checked = for_bots.checked or rules.has_user_code
        build = replace(for_bots, compiled=for_bots.compiled and not traced, checked=is_checked)
        if build.compiled and not rules.has_user_code:
            load_kernel(self.kernel, build)  # it takes the optimiser longest, so the effects are lowered meanwhile
        self.blank_state = self.kernel.state()
        # A recorded game must ask the same questions in the same order, whoever repeats it.
        is_plain = all(entry.is_scripted for entry in entries) and not (traced or self.plan.start)
        readers = [*self.units, *([] if is_plain else [EVERYTHING])]
        self.units += rules.load(self.blank_state, build, readers)
        unit, defaults, routine_tests = load_kernel(self.kernel, build)
        self.units.append(unit)
        self.play_games, self.redeal, self.progress = unit.addresses[:3]
        self.lookahead = load_lookahead(for_bots) if any(entry.lookahead for entry in entries) else None
        self.observer = load_observer(self.kernel, build) if observed else None
        start = self.plan.start
        self.starter = Starter(start, self.kernel, self.blank_state, self.redeal, build) if start else None
        return overrides, defaults, routine_tests

    def fill_recorded(self, start: Start) -> None:
        """Each has a label of its own for its loadout, unless the game stays the same."""
        for seat, (player, recorded) in enumerate(zip(self.line_up.recorded, start.seats, strict=False)):
            player.is_recorded, player.is_self_taught = True, recorded.is_self_taught
            player.handlers[:] = [Handler.SUPERVISED] * len(player.handlers)
            if start.seen_by == NOBODY:
                player.label = self.plan.labels.index(self.plan.contestant_at(0, seat).label)
            else:
                player.label = MOST_PLAYERS - 1 - seat
                self.plan.rules.pack_loadout(self.blank_state, player.label, recorded.loadout)

    def fill_seatings(self, source: Seatings) -> None:
        line_up, (count, seats) = self.line_up, source.rows.shape
        cells = np.ctypeslib.as_array(line_up.seatings.items)
        cells[:count, :seats], line_up.seatings.length = source.rows, count
        line_up.shuffled_start, line_up.shuffled_stop = source.shuffled.start, source.shuffled.stop
        line_up.shuffle_key, line_up.treated = source.key, source.treated

    def fill_player(self, player: Player, contestant: Contestant, handlers: dict[str, int], watched: bool) -> None:
        strategy = contestant.strategy
        player.label, player.memory_bytes = self.plan.labels.index(contestant.label), strategy.bytes_to_clear
        self.plan.rules.pack_loadout(self.blank_state, player.label, contestant.loadout)
        player.memory_size, player.is_person = size_of(strategy.memory), contestant.is_person
        params = strategy.params_record.from_buffer(player.params)
        for key, value in contestant.params.items():
            setattr(params, key, strategy.params[key].encode(value))
        contestant.treatment.apply(player)
        restricted = set[int]()
        if contestant.trained:
            seated = self.trained[contestant.trained]
            (UNTREATED if contestant.is_person else seated.restriction).apply(player)
            player.policy, player.is_self_taught, restricted = seated.address, True, set(seated.decisions)
        restricted |= {rule.decision for rule in player.restrictions}
        for decision in self.kernel.decisions:
            supervised = watched or decision.ask in restricted
            player.own_handlers[decision.ask] = handlers[decision.name]
            player.handlers[decision.ask] = Handler.SUPERVISED if supervised else handlers[decision.name]

    def set_interrupted(self, interrupted: bool) -> None:
        self.line_up.is_interrupted = interrupted
        for unit in self.units:
            unit.set_interrupted(interrupted)


def load_kernel(kernel: Kernel, build: Build) -> tuple[Unit, dict[str, int], dict[int, int]]:
    """The unit with the game loop, `redeal` and `progress`; and by decision, its default's handler and `is_routine`."""
    state = Pointer(kernel.state, True)
    exports = [Export(game_loop(kernel), (state, int, int), 3, None), Export(kernel.redeal, (state, int), 2, None)]
    exports.append(Export(kernel.progress, (state, int), 2, int))
    places, tests = {}, {}
    for decision in kernel.decisions:
        if callable(decision.default):
            places[decision.name] = len(exports)
            exports.append(export_decision(decision.default, kernel))
        if decision.is_routine:
            tests[int(decision.ask)] = len(exports)
            exports.append(export_decision(decision.is_routine, kernel))
    try:
        unit = build.unit(f"the {kernel.name} kernel", exports, kernel.source_hash)
    except Uncompilable as error:
        raise InputError(f"the game {kernel.name}: {error.reason}") from None
    constants = {d.name: int(d.default) for d in kernel.decisions if isinstance(d.default, Handler)}
    handlers = constants | {name: unit.addresses[place] for name, place in places.items()}
    return unit, handlers, {ask: unit.addresses[place] for ask, place in tests.items()}
