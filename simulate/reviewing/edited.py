"""What an edit did to the cards that it touched, and then to the others. One bot plays both sets of rules."""

from collections.abc import Sequence
from dataclasses import replace

from simulate.analysis.samples import Sample
from simulate.analysis.standard import HARMFUL, PROBLEM, SURE, widened
from simulate.framework.reporting.items import ACTION, Item
from simulate.report.impacts import noun
from simulate.reviewing.arms import FRESH, SEARCH, Arm, Contrast, arm_with, choice_of, less, worth_of
from simulate.reviewing.cards import disagreement, never_used, opinion, out_of_line, untested
from simulate.reviewing.edits import Edit, is_blank, is_reworded
from simulate.reviewing.findings import IN_LINE, NOT_RANKED, TOO_STRONG, TOO_WEAK, UNSURE, Excess, Finding
from simulate.reviewing.habits import SELDOM, left_to_itself, times_taken
from simulate.reviewing.inquiry import Inquiry, named
from simulate.reviewing.search import affordable, confirmed, narrowed

ADAPTING, RELEARNING = 0.25, 0.5  # for new numbers, and for new effects, whose use may have to be found
MOST_GONE = 2
LOOKS = 0.15, 0.25, 0.4  # each one's share of what is left
LOST, SETTLED, NEAR = 2.5, 4.5, 2.0  # points: by a card that is now dead; of a shift that is let be; from the middle
DEAD, STILL_CHOSEN = 0.2, 0.6  # of its earlier worth, and of how often it was taken


class Edited:
    def __init__(self, inquiry: Inquiry, edit: Edit) -> None:
        self.inquiry, self.edit, self.panel, self.arms = inquiry, edit, inquiry.panel, inquiry.arms
        self.unadapted = ""  # the league as it was, if it may have learned another use for a card
        touched = [item for item in inquiry.asked if item.kind != ACTION and edit.touches(item)]
        self.items = [item for item in touched if not item.untested]
        for item in (item for item in touched if item.untested):
            untested(inquiry, item, f"it cannot be played as printed ({item.untested})")

    def adapt(self) -> None:
        label, earlier = self.panel.league, self.edit.earlier
        before = [arm_with(label, (earlier[i.name], True), is_before=True) for i in self.items if i.name in earlier]
        others = [arm for arm in (Arm(label), *before, Arm(label, is_before=True)) if self.panel.is_stranger_to(arm)]
        is_new = is_reworded(self.edit.played)
        if is_new and label:
            self.unadapted = self.panel.enter(replace(self.arms.bots[label], label=f"{label} before the edit"))
        self.panel.adapt(RELEARNING if is_new and self.items else ADAPTING, self.items, others, is_even=False)

    def shift_of(self, item: Item, bot: str) -> Contrast:
        """A new card's is all of its worth."""
        earlier = self.edit.earlier.get(item.name)
        return less(worth_of(item, bot), worth_of(earlier, bot, is_before=True) if earlier else {})

    def measure(self) -> None:
        inquiry, judge, waiting = self.inquiry, self.panel.judge, self.items
        inquiry.say("measuring the edit")
        for share in LOOKS:
            games = self.arms.afford([self.shift_of(item, judge) for item in waiting], share)
            for item in waiting:
                self.note(item, games, SEARCH)
            waiting = [item for item in waiting if not self.is_settled(item)]
        for item in (item for item in self.items if self.unadapted and item.name in self.edit.earlier):
            self.recall(item)
        if second := self.panel.second:
            games = self.arms.afford([self.shift_of(item, second) for item in self.items], 0.08)
            for item in self.items:
                self.arms.measure(self.shift_of(item, second), games)
                inquiry.rating(item).worths[second] = self.arms.measure(worth_of(item, second))

    def recall(self, item: Item) -> None:
        """A bot that has learned a card's new use may misplay the old card, which would make the change seem larger."""
        rating, earlier = self.inquiry.rating(item), self.edit.earlier[item.name]
        if rating.shift and rating.shift.value >= PROBLEM * self.inquiry.standard.point:
            was, seems = (worth_of(earlier, bot, is_before=True) for bot in (self.unadapted, rating.bot))
            games = min(self.arms.afford([was], 0.2 / len(self.items)), rating.shift.games)
            if self.arms.measure(less(was, seems), games).estimate(SURE).low > 0:
                rating.before = self.arms.measure(was)
                rating.shift = self.arms.measure(less(worth_of(item, rating.bot), was))

    def note(self, item: Item, games: int, stream: int) -> None:
        rating, earlier = self.inquiry.rating(item), self.edit.earlier.get(item.name)
        rating.shift = self.arms.measure(self.shift_of(item, rating.bot), games, stream)
        rating.worths[rating.bot] = self.arms.measure(worth_of(item, rating.bot), games, stream)
        if earlier:
            rating.before = self.arms.measure(worth_of(earlier, rating.bot, is_before=True), games, stream)

    @property
    def confidence(self) -> float:
        return widened(len(LOOKS) * len(self.items))

    def is_settled(self, item: Item) -> bool:
        standard, rating = self.inquiry.standard, self.inquiry.rating(item)
        assert rating.shift
        if rating.before and self.is_dead(item):
            return standard.is_clear(rating.shift, self.confidence, LOST)
        return standard.is_fine(rating.shift, SETTLED) or standard.is_clear(rating.shift, self.confidence, PROBLEM + 1)

    def is_dead(self, item: Item) -> bool:
        rating, point = self.inquiry.rating(item), self.inquiry.standard.point
        before, after = (rating.before or Sample(0)).value, rating.worths[rating.bot].value
        is_an_extra = not (item.is_one_each or item.without_it.given)  # or else it stands in for another of its kind
        return is_an_extra and before >= LOST * point and after < min(max(DEAD * before, point), LOST * point)

    def is_dropped(self, item: Item) -> bool:
        """The strongest bot has stopped choosing it. One that paid at every chance was taken too often before."""
        inquiry, rating, earlier = self.inquiry, self.inquiry.rating(item), self.edit.earlier[item.name]
        now, then = (
            times_taken(inquiry, left_to_itself(rating.bot, each, is_before), each)
            for each, is_before in ((item, False), (earlier, True))
        )
        return now < then * (SELDOM if rating.before and rating.before.value > 0 else STILL_CHOSEN)

    def is_used(self, item: Item) -> bool:
        """What was edited in it, by any bot."""
        inquiry, earlier = self.inquiry, self.edit.earlier.get(item.name)
        old = [each[:3] for each in inquiry.effects_of(earlier, is_before=True)] if earlier else []
        new = [each for each in inquiry.effects_of(item) if each[:3] not in old]
        return any(inquiry.is_used(item, bot, new) for bot in inquiry.rating(item).worths)

    def is_blank(self, item: Item) -> bool:
        inquiry, earlier = self.inquiry, self.edit.earlier.get(item.name)
        before = inquiry.effects_of(earlier, is_before=True) if earlier else []
        return is_blank(item, inquiry.effects_of(item), before, inquiry.words)

    def report_blank(self, item: Item) -> None:
        inquiry, rating = self.inquiry, self.inquiry.rating(item)
        assert rating.shift
        how = f"For {rating.bot}, the edit changes its worth by {inquiry.points(rating.shift)}."
        commands = inquiry.command("impact", rating.bot, only=[item.name]), inquiry.replay(rating.bot, 0, item)
        headline, rating.tier = f"{named(item)} is now a dead card: it has no effect left.", TOO_WEAK
        inquiry.findings[:] = [each for each in inquiry.findings if list(each.items) != [item]]
        inquiry.findings.append(
            Finding(TOO_WEAK, [item], headline, rating.bot, rating.shift.estimate(), *commands, details=[how])
        )

    def judge(self) -> None:
        inquiry = self.inquiry
        for item in self.items:
            rating = inquiry.rating(item)
            has_moved = self.decide(item, self.confidence, SEARCH)
            if rating.tier != TOO_WEAK and self.is_blank(item):
                self.report_blank(item)
                continue
            if not has_moved and not self.is_used(item):
                untested(inquiry, item, never_used(inquiry, item, list(rating.worths)))
            elif not has_moved and rating.shift and item is self.items[0]:
                what = "the edit changes the worth of {} by" if rating.before else "{} is worth"
                inquiry.told.append(f"For {rating.bot}, {what.format(item.title)} {inquiry.points(rating.shift)}.")
            if second := self.panel.second:
                self.ask(second, item)
        names = {item.name for item in inquiry.items}
        gone = [
            item for name, item in self.edit.earlier.items() if name not in names and item.keys and not item.untested
        ]
        for item in gone[:MOST_GONE]:
            was = worth_of(item, self.panel.judge, is_before=True)
            worth = inquiry.points(self.arms.measure(was, self.arms.afford([was], 0.1)))
            inquiry.told.append(f"{named(item)}, which is gone, was worth {worth} to {self.panel.judge}.")

    def decide(self, item: Item, confidence: float, stream: int) -> bool:
        """Returns whether its worth has clearly moved. A move towards the middle of its kind is no problem."""
        inquiry, standard, rating = self.inquiry, self.inquiry.standard, self.inquiry.rating(item)
        shift, worth, before = rating.shift, rating.worths[rating.bot], rating.before
        assert shift
        is_dead = self.is_dead(item) and standard.is_clear(shift, confidence, LOST)
        if before and not is_dead and not standard.is_clear(shift, confidence):
            rating.tier = IN_LINE if standard.is_fine(shift) else UNSURE
            return False
        middle, contrast = self.middle(item), worth_of(item, rating.bot)
        if not before:
            gap = worth.minus(middle or Sample(0))
            if middle and standard.is_clear(gap, confidence):
                inquiry.findings.append(out_of_line(inquiry, item, Excess(contrast, middle, gap), stream))
            else:
                rating.tier = NOT_RANKED if not middle else IN_LINE if standard.is_fine(gap) else UNSURE
            return rating.tier in (TOO_STRONG, TOO_WEAK)
        sign, how = (1 if shift.value > 0 else -1), f"the edit changes its worth by {inquiry.points(shift)}"
        if sign > 0 and item.with_it.force and not self.is_wanted(item):
            return self.decide_unwanted(item, stream)
        # Where the middle card is worth little, so is one that was too strong and has been mended.
        was_too_strong = bool(middle and before.value - middle.value >= PROBLEM * standard.point and before.value > 0)
        is_dead = (is_dead and not was_too_strong) or (sign < 0 and item.is_chosen and self.is_dropped(item))
        if middle and not is_dead and sign * (worth.value - middle.value) < NEAR * standard.point:
            past = max(sign * bound for bound in worth.minus(middle).estimate())
            rating.tier = IN_LINE if past < HARMFUL * standard.point else UNSURE
            inquiry.told.append(
                f"{named(item)} has moved towards the middle {noun(item.kind)}: for {rating.bot}, {how}."
            )
            return True
        target = middle if middle and not is_dead and sign * (middle.value - before.value) > 0 else before
        slack = abs(middle.value - before.value) if middle and not is_dead else 0.0
        finding = out_of_line(inquiry, item, Excess(contrast, target, shift, slack), stream, how)
        finding.excess = None if is_dead and was_too_strong else Excess(contrast, target, worth.minus(target), slack)
        levels = (inquiry.points(each, is_brief=True) for each in (before, worth))
        finding.details.append("It was worth {}, and is now worth {}.".format(*levels))
        if middle:
            finding.details.append(f"The middle {noun(item.kind)} is worth {inquiry.points(middle, is_brief=True)}.")
        inquiry.findings.append(finding)
        return True

    def is_wanted(self, item: Item) -> bool:
        """Always buying a thing is a poor plan, so one that nobody can pay for seems to have gained."""
        contrast = choice_of(item, self.inquiry.rating(item).bot)
        games = min(self.arms.afford([contrast], 0.05), max(self.arms.played(arm, SEARCH) for arm in contrast))
        return self.arms.measure(contrast, games).estimate().high > PROBLEM * self.inquiry.standard.point / 2

    def decide_unwanted(self, item: Item, stream: int) -> bool:
        """Taking it at every chance costs less than it did, yet nobody misses it: it may be out of reach."""
        inquiry, rating, earlier = self.inquiry, self.inquiry.rating(item), self.edit.earlier[item.name]
        contrast, was = choice_of(item, rating.bot), choice_of(earlier, rating.bot, is_before=True)
        shift = self.arms.measure(less(contrast, was), self.arms.afford([contrast, was], 0.3), stream)
        if shift.value < 0 and inquiry.standard.is_clear(shift, self.confidence, LOST):
            how = f"the edit changes the worth of being allowed it by {inquiry.points(shift)}"
            excess = Excess(contrast, self.arms.measure(was, stream=stream), shift)
            inquiry.findings.append(out_of_line(inquiry, item, excess, stream, how))
        else:
            rating.tier = IN_LINE if inquiry.standard.is_fine(shift) else UNSURE
            inquiry.told.append(f"A player who is barred from {item.title} loses nothing, when {rating.bot} plays.")
        return True

    def middle(self, item: Item) -> Sample | None:
        inquiry, judge = self.inquiry, self.panel.judge
        if unrated := [each for each in inquiry.peers(item) if judge not in inquiry.rating(each).worths]:
            inquiry.say(f"rating its kind: {item.kind}")
            inquiry.rate_apart(unrated, judge, 0.25)
        return inquiry.middle(item, judge)

    def ask(self, second: str, item: Item) -> None:
        inquiry, standard, own = self.inquiry, self.inquiry.standard, self.inquiry.rating(item).shift
        other = self.arms.measure(self.shift_of(item, second))
        finding = next((each for each in inquiry.findings if list(each.items) == [item] and each.is_problem), None)
        assert own
        if finding and finding.effect:
            finding.details.append(opinion(inquiry, second, other, 1 if own.value > 0 else -1))
        elif second == self.panel.league and standard.is_clear(other, self.confidence):
            inquiry.open.append(item.title)
        has_moved, sees_it = (standard.is_clear(shift, self.confidence) for shift in (own, other))
        is_one_sided = (not sees_it if finding else sees_it and not has_moved) or own.value * other.value < 0
        if is_one_sided and standard.is_clear(gap := own.minus(other), self.confidence, HARMFUL):
            what = "the edit changes its worth by" if item.name in self.edit.earlier else "it is worth"
            disagreement(inquiry, item, what, {self.panel.judge: own, second: other}, gap, SEARCH)

    def others(self, share: float) -> Sequence[Item]:
        """Looks for cards whose worth has moved, though they were not edited. Returns the actions that have gained."""
        inquiry, earlier, judge = self.inquiry, self.edit.earlier, self.panel.judge
        rest = {i.name: i for i in inquiry.asked if not i.untested and not self.edit.touches(i) and i.name in earlier}
        inquiry.say("looking at the other cards")
        in_play_first = sorted(rest.values(), key=lambda item: not item.is_in_play(inquiry.rules.settings))
        questions = affordable(
            self.arms, {i.name: [self.shift_of(i, self.panel.searcher)] for i in in_play_first}, share / 2
        )
        if len(questions) < len(rest):
            inquiry.limits.append(
                f"Of {len(rest)} other cards and actions, {len(questions)} were looked at for a change."
            )
        seen = narrowed(self.arms, questions, share / 2, lambda values: abs(values[0]))
        least = PROBLEM * inquiry.standard.point
        picked = {name: (self.shift_of(rest[name], judge), size) for name, size in seen.items() if size >= least}
        gained = []
        for name, shift in confirmed(self.arms, inquiry.standard, picked, share / 2).items():
            if not inquiry.standard.is_clear(shift, widened(len(picked))):
                continue
            if not inquiry.peers(rest[name]):
                inquiry.told.append(
                    f"For {judge}, the edit changes the worth of {rest[name].title} by {inquiry.points(shift)}."
                )
                gained += [rest[name]] * (shift.value > 0 and rest[name].kind == ACTION)
            else:
                self.note(rest[name], shift.games, FRESH)
                self.decide(rest[name], widened(len(picked)), FRESH)
        return gained
