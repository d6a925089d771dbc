"""Building a league (policy-space response oracles). One learner settles on one plan, so others are made to differ
from it: by their openings, by favouring what it ignores, and by being trained to beat it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from simulate.analysis.ratios import Pair, Ratio
from simulate.engine.bots.strategy import Contestant
from simulate.framework.reporting.items import Item
from simulate.framework.trained.league import Member, Weights
from simulate.learning.measuring import Habits, habits_of, meeting
from simulate.learning.optimiser import first_weights
from simulate.learning.standings import Standings
from simulate.learning.trainer import Lesson, Trainer
from simulate.planning.items import items_of

# Shares of the budget.
FOUNDER, ADAPTING, CHALLENGER, FAVOURER, FOLLOW_UP, ATTACKER = 0.15, 0.55, 0.025, 0.012, 0.03, 0.02
LAST_SCREENING, LAST_CHALLENGE, POLISHED, CHECKPOINT, LAST_CHECKPOINT = 0.45, 0.68, 0.965, 0.001, 0.01
FULL_MINUTES, SMALLEST_SCALE, LARGEST_SCALE = 3.0, 0.35, 4.0
PATIENCE = 3  # challengers in a row that gain nothing
MOST_FAVOURERS, FINALISTS, MOST_FOLLOW_UPS = 12, 2, 3
PROMISING, CLEAR_GAIN, DECISIVE = -15.0, 4.0, 20.0  # points
SELF_PLAY = 0.4  # of a challenger's games
CHECKPOINTS, POLISHING_CHECKPOINTS = 5, (0.35, 0.7)
# The share of games at a table of the base. With two seats, a plan that beats itself is safe against anybody.
SCRIPTED_IN_A_DUEL, SCRIPTED = 0.4, 0.75
IGNORED = 0.15  # times taken in a game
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


class Challenger(NamedTuple):
    origin: str
    weights: Weights
    share: float
    favoured: Sequence[Item] = ()
    opening: int = 0

    @property
    def member(self) -> Member:
        return Member(self.weights, self.origin, 1.0, GENTLE_CUTOFF)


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

    @property
    def scale(self) -> float:
        """Of a challenger's share. A shorter budget has fewer challengers, rather than weaker ones."""
        return min(max(FULL_MINUTES / self.budget.minutes, SMALLEST_SCALE), LARGEST_SCALE)

    def lesson(self, like: Lesson, share: float, self_play: float, scripted: float, **changes: object) -> Lesson:
        """The games that are neither self-play nor at a table of the base are against the league."""
        standings, base = self.standings, self.trainer.main.plan.contestants[0]
        scripted *= not standings.rivals and any(self.trainer.survey.odds.values())
        against = (1 - self_play) * bool(standings.field())
        rivals = [*((each, (1 - scripted) * against * weight) for each, weight in standings.field()), (base, scripted)]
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

    def found(self) -> None:
        origin, self.doing, marks = "trained from the start", "training the first member", list(range(CHECKPOINTS))

        def watch(done: float) -> None:
            if marks and done >= (marks[0] / CHECKPOINTS) ** 2:
                del marks[0]
                self.unfinished = Member(self.trainer.so_far(), origin, 1.0, GENTLE_CUTOFF)
                self.note_progress([self.unfinished])

        weights = self.trainer.teach(
            first_weights(self.trainer.names, self.luck), self.broad(FROM_SCRATCH, FOUNDER), watch
        )
        self.admit(Member(weights, origin, 1.0, GENTLE_CUTOFF))

    def adapt(self, members: Sequence[Member]) -> None:
        """Each for its part of the games that it plays. A short budget goes to the edits alone."""
        self.keeps_to_edits = self.budget.minutes < FULL_MINUTES / 2
        share = ADAPTING if self.keeps_to_edits else FOUNDER
        self.standings.members, self.standings.shares = list(members), {each: each.share for each in members}
        self.note_progress(members)
        for number, member in enumerate(members, 1):
            self.doing = f"adapting member {number} of {len(members)}"
            adapted = replace(
                member, weights=self.trainer.teach(member.weights, self.broad(REOPENING, share * member.share))
            )
            self.standings.shares = {
                adapted if each is member else each: part for each, part in self.standings.shares.items()
            }
            self.standings.members[number - 1] = adapted

    def admit(self, *members: Member) -> None:
        self.doing = "playing the members against each other"
        self.standings.add(*members)
        self.note_progress(self.standings.mix)

    def habits_of(self, member: Member) -> Habits:
        if member not in self.habits:
            self.habits[member] = habits_of(self.trainer, self.standings.alone(member), self.standings.table())
        return self.habits[member]

    def ignored(self) -> list[Item]:
        """What the league is offered and hardly takes, in a random order. Edited things come first."""
        counts = [self.habits_of(member).items for member in self.standings.shares]
        items = [
            item
            for item in items_of(self.trainer.main.plan)
            if item.is_chosen and item not in self.standings.forbidden and item.name in counts[0]
            if counts[0][item.name][0] > 2 * IGNORED and all(each[item.name][1] < IGNORED for each in counts)
        ]
        shuffled = (items[place] for place in self.luck.permutation(len(items)))
        return sorted(shuffled, key=lambda item: item not in self.edited)

    def favouring(self, items: Sequence[Item]) -> Challenger:
        self.favourites += items
        origin = f"made to favour {' and '.join(item.title for item in items)}"
        return Challenger(origin, self.standings.best.weights, FAVOURER, items)

    def challenge(self) -> None:
        """Each thing that the league ignores is favoured briefly, and those that cost it least are then practised."""
        together, tried = len(self.ignored()) // MOST_FAVOURERS + 1, list[tuple[float, Challenger]]()
        while self.budget.spent < (LAST_CHALLENGE if self.keeps_to_edits else LAST_SCREENING):
            wanted = (item for item in self.ignored() if item in self.edited or not self.keeps_to_edits)
            if not (untried := [item for item in wanted if item not in self.favourites]):
                break
            challenger, gain = self.practised(self.favouring(untried[: 1 if self.keeps_to_edits else together]))
            if gain > CLEAR_GAIN:
                self.follow_up(challenger, gain)
            else:
                tried.append((gain, challenger))
                self.trials.append(Trial(challenger.origin, gain))
        finalists = sorted(tried, key=lambda pair: -pair[0])[:FINALISTS]
        for gain, challenger in finalists:
            if gain > PROMISING and self.budget.spent < LAST_CHALLENGE and self.are_ignored(challenger.favoured):
                self.trials.remove(Trial(challenger.origin, gain))
                self.follow_up(challenger, gain)
        pair = [item for _, challenger in finalists for item in challenger.favoured]
        if finalists[1:] and self.budget.spent < LAST_CHALLENGE and self.are_ignored(pair):
            self.follow_up(*self.practised(self.favouring(pair)))
        failures, openings = 0, cycle((False, True, False))
        while self.budget.spent < LAST_CHALLENGE and failures < PATIENCE and not self.keeps_to_edits:
            challenger = Challenger("trained to beat the others", self.standings.best.weights, CHALLENGER)
            if next(openings):
                weights, opening = first_weights(self.trainer.names, self.luck), int(self.luck.integers(1, 2**62))
                challenger = Challenger("from another seed and opening", weights, CHALLENGER, (), opening)
            failures = 0 if self.enter(*self.practised(challenger)) else failures + 1

    def are_ignored(self, items: Sequence[Item]) -> bool:
        ignored = self.ignored()
        return all(item in ignored for item in items)

    def practised(self, challenger: Challenger, like: Lesson = FROM_SCRATCH) -> tuple[Challenger, float]:
        """After a lesson against the league; with its gain."""
        standings, self.doing = self.standings, f"training a member {challenger.origin}"
        favoured = [*standings.favoured, *challenger.favoured]
        share = challenger.share * self.scale
        lesson = self.lesson(like, share, SELF_PLAY, 0.0, favoured=favoured, opening=challenger.opening)
        lesson = replace(lesson, wild_share=(1.0, 0.0)) if challenger.opening else lesson
        challenger = challenger._replace(weights=self.trainer.teach(challenger.weights, lesson))
        return challenger, standings.gain_of(self.trainer.seat([challenger.member], "", favoured, standings.forbidden))

    def follow_up(self, challenger: Challenger, gain: float) -> None:
        """A new plan loses to the old one until it is practised. So it is, while it improves, and is then set free."""
        for _ in range(MOST_FOLLOW_UPS):
            if not PROMISING < gain < DECISIVE or self.budget.spent > LAST_CHALLENGE:
                break
            before, (challenger, gain) = gain, self.practised(challenger._replace(share=FOLLOW_UP))
            if gain < before + CLEAR_GAIN / 2:
                break
        if gain > CLEAR_GAIN / 2:
            challenger, gain = self.practised(challenger._replace(share=FAVOURER, favoured=()), GOING_ON)
        self.enter(challenger, gain)

    def enter(self, challenger: Challenger, gain: float) -> bool:
        """It joins the league if it is any good. Returns whether it was clearly better."""
        self.trials.append(Trial(challenger.origin, gain))
        if gain > CLEAR_GAIN / 2:
            self.admit(challenger.member)
        return gain > CLEAR_GAIN

    def polish(self) -> None:
        best, marks = self.standings.best, list(POLISHING_CHECKPOINTS)

        def watch(done: float) -> None:
            """So that Ctrl-C loses little."""
            if marks and done >= marks[0]:
                del marks[0]
                if (
                    self.standings.gain_of(self.standings.alone(member := replace(best, weights=self.trainer.so_far())))
                    > 0
                ):
                    self.admit(member)
            self.doing = "training the best member further"

        if (share := POLISHED - 2 * ATTACKER * min(self.scale, 1) - self.budget.spent) > 0:
            self.admit(replace(best, weights=self.trainer.teach(best.weights, self.broad(POLISHING, share), watch)))

    def sharpen(self) -> None:
        """A member drops its less likely options, unless that is shown to gain nothing: then its mixing is a bluff."""
        standings, best = self.standings, self.standings.best
        gentle, firm = (standings.alone(replace(best, cutoff=cutoff)) for cutoff in (GENTLE_CUTOFF, FIRM_CUTOFF))
        pair = meeting(self.trainer, firm, [gentle], 0.01)
        is_rivalry = self.trainer.main.plan.players > 1 and not self.trainer.main.plan.rules.contest.is_cooperative
        is_idle = standings.payoff.difference(pair).high < 2 * NO_GAIN * standings.payoff.smallest(pair.side(0))
        self.cutoff = GENTLE_CUTOFF if is_idle and is_rivalry and not standings.rivals else FIRM_CUTOFF
        self.note_progress(self.members(), LAST_CHECKPOINT)

    def members(self) -> list[Member]:
        """The best so far."""
        found = self.standings.mix or ([self.unfinished] if self.unfinished else [])
        return [replace(member, cutoff=self.cutoff) for member in found]

    def attack(self) -> None:
        """Neither attacker joins the league."""
        league = self.standings.seat(self.members())
        starts = {
            "a fresh attacker": first_weights(self.trainer.names, self.luck),
            "a copy of its first member": self.standings.best.weights,
        }
        for origin, weights in starts.items():
            self.doing = f"attacking the league with {origin}"
            lesson = Lesson(
                ATTACKER * min(self.scale, 1), self_play=0.0, rivals=[(each, each.share) for each in self.members()]
            )
            attacker = Member(self.trainer.teach(weights, lesson), origin, 1.0, FIRM_CUTOFF)
            self.attacks[origin] = meeting(self.trainer, self.trainer.seat([attacker], origin), [league], ATTACKER / 4)
