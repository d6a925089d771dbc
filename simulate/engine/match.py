"""A match: rules, a line-up and a seed, compiled and ready to play any game number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simulate.engine.exports import Export, Pointer
from simulate.engine.game import Kernel, RuleSet
from simulate.engine.host import Handler, LineUp, Player
from simulate.engine.loop import game_loop
from simulate.engine.seating import seatings
from simulate.engine.strategy import Contestant, Strategy, export_decision
from simulate.engine.units import Build, Unit
from simulate.errors import InputError, unknown


@dataclass(frozen=True)
class Plan:
    """Everything that decides how game n comes out."""

    rules: RuleSet
    contestants: Sequence[Contestant]
    players: int
    seed: int = 0
    fixed_seats: bool = False

    def __post_init__(self) -> None:
        counts = self.rules.player_counts
        if self.players not in counts:
            raise InputError(f"these rules are for {counts[0]} to {counts[-1]} players, not {self.players}")
        self.rules.check_players(self.players)

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(contestant.label for contestant in self.contestants))


class Match:
    def __init__(self, plan: Plan, build: Build | None = None, traced: bool = False) -> None:
        """A traced match runs its kernel and effects uncompiled, since compiled code tells no story."""
        self.plan, self.kernel = plan, plan.rules.kernel
        self.seatings = seatings(len(plan.contestants), plan.players, plan.fixed_seats)
        self.tables = plan.rules.tables(plan.players)
        self.tables["seats"] = self.tables["seats"].labelled({"strategy": dict(enumerate(plan.labels))})
        build = build or Build()

        # Users' code first: a mistake in it should not have to wait for the kernel's compile.
        strategies = sorted({entry.strategy: None for entry in plan.contestants}, key=lambda s: bool(s.source_hash))
        self.units: list[Unit] = []
        overrides: dict[Strategy, dict[str, int]] = {}
        for strategy in strategies:
            overrides[strategy], units = strategy.load(build)
            self.units += units
        build = replace(
            build, compiled=build.compiled and not traced, checked=build.checked or plan.rules.has_user_code
        )
        self.blank_state = self.kernel.state()
        self.units += plan.rules.load(self.blank_state, build, tuple(self.units))
        unit, defaults = load_kernel(self.kernel, build)
        self.units.append(unit)
        self.play_games, self.redeal = unit.addresses[:2]

        self.line_up = LineUp()
        for index, contestant in enumerate(plan.contestants):
            self.fill_player(self.line_up.players[index], contestant, defaults | overrides[contestant.strategy], traced)
        for seating in self.seatings:
            self.line_up.seatings.add()[: len(seating)] = list(seating)

    def fill_player(self, player: Player, contestant: Contestant, handlers: dict[str, int], traced: bool) -> None:
        strategy, items = contestant.strategy, self.plan.rules.items()
        player.label, player.memory_bytes = self.plan.labels.index(contestant.label), strategy.bytes_to_clear
        self.plan.rules.load_kit(self.blank_state, player.label, contestant.kit)
        params = strategy.params_record.from_buffer(player.params)
        for key, value in contestant.params.items():
            setattr(params, key, strategy.params[key].encode(value))
        for names, forced in ((contestant.force, True), (contestant.forbid, False)):
            for name in names:
                if name not in items:
                    raise InputError(unknown("item", name, items))
                for tie in items[name]:
                    rule = player.restrictions.add()
                    rule.decision, rule.option, rule.subject, rule.forced = *tie, forced
        restricted = {rule.decision for rule in player.restrictions}
        for decision in self.kernel.decisions:
            supervised = traced or decision.ask in restricted
            player.own_handlers[decision.ask] = handlers[decision.name]
            player.handlers[decision.ask] = Handler.SUPERVISED if supervised else handlers[decision.name]

    def contestant_at(self, game_number: int, seat: int) -> Contestant:
        return self.plan.contestants[self.seatings[game_number % len(self.seatings)][seat]]

    def set_interrupted(self, interrupted: bool) -> None:
        for unit in self.units:
            unit.set_interrupted(interrupted)


def load_kernel(kernel: Kernel, build: Build) -> tuple[Unit, dict[str, int]]:
    """The unit with the game loop and `redeal`, and the handler of each decision's default."""
    state = Pointer(kernel.state, True)
    exports = [Export(game_loop(kernel), (state, int, int), 3, None), Export(kernel.redeal, (state, int), 2, None)]
    places = {}
    for decision in kernel.decisions:
        if callable(decision.default):
            places[decision.name] = len(exports)
            exports.append(export_decision(decision.default, kernel))
    unit = build.unit(f"the {kernel.name} kernel", exports, kernel.source_hash)
    constants = {d.name: int(d.default) for d in kernel.decisions if isinstance(d.default, Handler)}
    return unit, constants | {name: unit.addresses[place] for name, place in places.items()}
