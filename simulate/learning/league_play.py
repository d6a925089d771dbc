"""A league while it is built (policy-space response oracles): its first member, and its finishing touches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from simulate.analysis.ratios import Pair, Ratio
from simulate.engine.bots.strategy import Contestant
from simulate.framework.reporting.items import Item
from simulate.framework.trained.league import Member
from simulate.learning.measuring import Habits, habits_of, meeting
from simulate.learning.optimiser import first_weights
from simulate.learning.standings import Standings
from simulate.learning.trainer import Lesson, Trainer

# Shares of the budget.
FOUNDER, ADAPTING, ATTACKER, POLISHED, CHECKPOINT, LAST_CHECKPOINT = 0.15, 0.55, 0.02, 0.965, 0.001, 0.01
FULL_MINUTES, SMALLEST_SCALE, LARGEST_SCALE = 3.0, 0.35, 4.0
FIRST_CHECKPOINTS, LATER_CHECKPOINTS = (0.0, 0.04, 0.16, 0.36, 0.64), (0.35, 0.7)  # within a lesson
# The share of games at a table of the base. With two seats, a plan that beats itself is safe against anybody.
SCRIPTED_IN_A_DUEL, SCRIPTED = 0.4, 0.75
GENTLE_CUTOFF, FIRM_CUTOFF, NO_GAIN = 0.05, 0.5, 0.5
FROM_SCRATCH = Lesson(0.0)
GOING_ON = Lesson(
    0.0, rate=(0.0012, 0.0), pull=(0.05, 0.005), exploration=(0.004, 0.001), margin=(0.3, 0.1), wild_share=(0.15, 0.05)
)
# What it had given up, such as running away, must be tried again.
REOPENING = replace(GOING_ON, rate=(0.002, 0.0005), pull=(0.05, 0.01), exploration=(0.08, 0.008))
POLISHING = replace(
    GOING_ON, rate=(0.0015, 0.0), pull=(0.02, 0.001), exploration=(0.008, 0.001), wild_share=(0.15, 0.0)
)
# A firmer pull keeps bluffing and calling from chasing each other, and keeps rare bluffs above the cutoff.
BLUFFING = replace(POLISHING, pull=(0.05, 0.008), exploration=(0.02, 0.004))


class Trial(NamedTuple):
    origin: str
    gain: float  # over the league as it then was, in points


class LeaguePlay:
    def __init__(self, trainer: Trainer, standings: Standings, yardstick: Contestant, edited: Sequence[Item]) -> None:
        """Its learning curve is measured against the rivals, or else the `yardstick`."""
        self.trainer, self.standings, self.budget, self.luck = trainer, standings, trainer.budget, trainer.luck
        self.yardstick, self.edited, self.doing = standings.rivals or [yardstick], edited, ""
        self.curve: dict[int, Ratio] = {}  # by the games played
        self.trials: list[Trial] = []
        self.attacks: dict[str, Pair] = {}
        self.habits: dict[Member, Habits] = {}
        self.favourites: list[Item] = []
        self.unfinished: Member | None = None
        self.cutoff, self.keeps_to_edits = GENTLE_CUTOFF, False
        self.has_learned = self.has_fallen_back = False

    @property
    def scale(self) -> float:
        """Of a challenger's share. A shorter budget has fewer challengers, rather than weaker ones."""
        return min(max(FULL_MINUTES / self.budget.minutes, SMALLEST_SCALE), LARGEST_SCALE)

    def lesson(self, like: Lesson, share: float, self_play: float, scripted: float, **changes: object) -> Lesson:
        """The games that are neither self-play nor at a table of the base are against the league."""
        standings, base = self.standings, self.trainer.main.plan.contestants[0]
        scripted *= not standings.rivals and any(self.trainer.survey.odds.values())
        field = standings.field()
        against = (1 - self_play) * bool(field)
        rivals = [*((each, (1 - scripted) * against * weight) for each, weight in field), (base, scripted)]
        rivals = [(each, weight) for each, weight in rivals if weight]
        own = 0.0 if standings.rivals else 1 - sum(weight for _, weight in rivals)
        lesson = replace(like, share=share, self_play=own, rivals=rivals, favoured=standings.favoured)
        return replace(lesson, forbidden=standings.forbidden, handed=self.edited, **changes)  # type: ignore[arg-type]

    def broad(self, like: Lesson, share: float) -> Lesson:
        scripted = SCRIPTED_IN_A_DUEL if self.standings.players == 2 else SCRIPTED
        return self.lesson(like, share, 0.0 if self.standings.rivals else 0.7, scripted, is_broad=True)

    def note_progress(self, members: Sequence[Member], share: float = CHECKPOINT) -> None:
        self.curve[self.budget.games] = meeting(self.trainer, self.standings.seat(members), self.yardstick, share).side(
            1
        )

    def taught(self, member: Member, lesson: Lesson, checkpoints: Sequence[float] = LATER_CHECKPOINTS) -> Member:
        """At each checkpoint it becomes the best so far, if it beats the league."""
        standings, marks = self.standings, list(checkpoints)

        def watch(done: float) -> None:
            if marks and done >= marks[0]:
                del marks[0]
                so_far = replace(member, weights=self.trainer.so_far(), share=1.0)
                if not standings.shares or standings.gain_of(standings.alone(so_far)) > 0:
                    self.unfinished = so_far
                    self.note_progress([so_far])

        weights = self.trainer.teach(member.weights, lesson, watch)
        return replace(member, weights=weights)

    def stop(self) -> None:
        """After Ctrl-C."""
        if self.unfinished:
            self.standings.reset([self.unfinished])
            self.has_learned = True

    def found(self) -> None:
        self.doing = "training the first member"
        first = Member(first_weights(self.trainer.names, self.luck), "trained from the start", 1.0, GENTLE_CUTOFF)
        self.admit(self.taught(first, self.broad(FROM_SCRATCH, FOUNDER), FIRST_CHECKPOINTS))

    def adapt(self, members: Sequence[Member]) -> None:
        """Each for its part of the games that it plays. A short budget goes to the edits alone."""
        self.keeps_to_edits = self.budget.minutes < FULL_MINUTES / 2
        share, adapted = ADAPTING if self.keeps_to_edits else FOUNDER, []
        self.standings.reset(members)
        self.cutoff = members[0].cutoff
        self.note_progress(members)
        for number, member in enumerate(members, 1):
            self.doing = f"adapting member {number} of {len(members)}"
            adapted.append(
                self.taught(replace(member, cutoff=GENTLE_CUTOFF), self.broad(REOPENING, share * member.share))
            )
        self.standings.reset(adapted)
        self.admit()

    def fall_back(self, members: Sequence[Member]) -> None:
        """To those that it started from, if they clearly beat it: a short training may undo more than it teaches."""
        standings, payoff = self.standings, self.standings.payoff
        earlier, later = (
            payoff.estimate(
                meeting(
                    self.trainer,
                    standings.seat(each),
                    standings.rivals or [standings.seat(self.members())],
                    LAST_CHECKPOINT,
                ).side(1)
            )
            for each in (members, self.members())
        )
        if earlier.low > later.high:
            standings.reset(members)
            self.cutoff, self.has_fallen_back = members[0].cutoff, True
            self.note_progress(members, LAST_CHECKPOINT)

    def admit(self, *members: Member) -> None:
        self.doing = "playing the members against each other"
        self.standings.add(*members)
        self.unfinished, self.has_learned = None, True
        self.note_progress(self.standings.mix)

    def habits_of(self, member: Member) -> Habits:
        if member not in self.habits:
            self.habits[member] = habits_of(self.trainer, self.standings.alone(member), self.standings.table())
        return self.habits[member]

    def polish(self) -> None:
        self.doing, standings = "training the best member further", self.standings
        is_bluffing = standings.players == 2 and len(standings.shares) == 1 and self.gains_by_mixing()
        if (share := POLISHED - 2 * ATTACKER * min(self.scale, 1) - self.budget.spent) > 0:
            lesson = self.broad(BLUFFING if is_bluffing else POLISHING, share)
            # Its own earlier self is a rival that it would learn to exploit, and so drift from the equilibrium.
            self.admit(self.taught(standings.best, replace(lesson, self_play=1.0) if is_bluffing else lesson))

    def gains_by_mixing(self) -> bool:
        """Dropping its less likely options is shown to gain nothing, so they are bluffs and not mistakes."""
        standings, best = self.standings, self.standings.best
        gentle, firm = (standings.alone(replace(best, cutoff=cutoff)) for cutoff in (GENTLE_CUTOFF, FIRM_CUTOFF))
        pair = meeting(self.trainer, firm, [gentle], 0.01)
        is_idle = standings.payoff.difference(pair).high < 2 * NO_GAIN * standings.payoff.smallest(pair.side(0))
        return is_idle and standings.is_rivalry and not standings.rivals

    def sharpen(self) -> None:
        self.cutoff = GENTLE_CUTOFF if self.gains_by_mixing() else FIRM_CUTOFF
        self.note_progress(self.members(), LAST_CHECKPOINT)

    def members(self) -> list[Member]:
        return [replace(member, cutoff=self.cutoff) for member in self.standings.mix]

    def attack(self) -> None:
        """Neither attacker joins the league."""
        league = self.standings.seat(self.members())
        starts = {
            "a fresh attacker": first_weights(self.trainer.names, self.luck),
            "a copy of its first member": self.standings.best.weights,
        }
        for origin, weights in starts.items() if self.standings.is_rivalry else ():
            self.doing = f"attacking the league with {origin}"
            restrictions: dict[str, Any] = {"favoured": self.standings.favoured, "forbidden": self.standings.forbidden}
            lesson = Lesson(ATTACKER * min(self.scale, 1), self_play=0.0, rivals=[(league, 1.0)], **restrictions)
            attacker = Member(self.trainer.teach(weights, lesson), origin, 1.0, FIRM_CUTOFF)
            self.attacks[origin] = meeting(self.trainer, self.standings.alone(attacker), [league], ATTACKER / 4)
