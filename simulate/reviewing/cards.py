"""Which cards are too strong or too weak among their kind, which were never used, and where the bots disagree."""

from collections.abc import Sequence

import numpy as np

from simulate.analysis.findings import listed
from simulate.analysis.samples import Sample
from simulate.analysis.standard import HARMFUL, PROBLEM, widened
from simulate.framework.reporting.items import ACTION, MONSTER, Item
from simulate.learning.trainer import MOST_HANDED
from simulate.report.impacts import noun
from simulate.reviewing.arms import FRESH, SEARCH, less, worth_of
from simulate.reviewing.findings import (
    DISAGREE,
    IN_LINE,
    NOT_RANKED,
    TOO_STRONG,
    TOO_WEAK,
    UNSURE,
    UNTESTED,
    Excess,
    Finding,
)
from simulate.reviewing.inquiry import Inquiry, named
from simulate.reviewing.search import confirmed

SUSPECT = 3.0  # points from the middle, for a card to be measured again
OFTEN = 0.1  # of games
MILDER = 0.6  # a weak card spoils less than a strong one
MOST_DISPUTES, MOST_SETTLING = 6, 20_000


def kind_for(item: Item, sign: float) -> str:
    """A strong monster is one that it hurts to meet."""
    return TOO_STRONG if (sign > 0) != (item.kind == MONSTER) else TOO_WEAK


def gap_of(inquiry: Inquiry, item: Item, bot: str) -> Sample | None:
    """From the middle of its kind."""
    middle = inquiry.middle(item, bot)
    return inquiry.rating(item).worths[bot].minus(middle) if middle else None


def opinion(inquiry: Inquiry, bot: str, found: Sample, sign: float) -> str:
    """Of a second bot, on a figure that is a problem for the first."""
    low, high = sorted(sign * bound for bound in found.estimate()[1:])
    if high < PROBLEM * inquiry.standard.point:
        stance = "sees less of it" if low > 0 else "does not agree"
    else:
        stance = "agrees" if low > 0 else "cannot tell"
    return f"The bot {bot} {stance}: {inquiry.points(found, is_brief=True)}."


def untested(inquiry: Inquiry, item: Item, cause: str) -> None:
    bot = inquiry.panel.judge
    inquiry.rating(item).tier = UNTESTED
    commands = inquiry.longer_review(item), inquiry.replay(bot, 0, item)
    inquiry.findings.append(Finding(UNTESTED, [item], f"{named(item)} is untested: {cause}.", bot, None, *commands))


def never_used(inquiry: Inquiry, item: Item, bots: Sequence[str]) -> str:
    if not inquiry.effects_of(item):
        return f"it was put in play, and it changed the result of no game of {listed(bots)}"
    practice = ", even after practice with it" * bool(inquiry.panel.league)
    return f"it was put in play, and {listed(bots)} hardly ever used it{practice}"


class Cards:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.panel, self.standard = inquiry, inquiry.panel, inquiry.standard
        self.asked = [item for item in inquiry.asked if not item.untested]
        kinds = {item.kind for item in self.asked if item.kind != ACTION}
        self.rated = [
            item for item in inquiry.items if item in self.asked or (item.kind in kinds and not item.untested)
        ]
        self.cards = [item for item in self.asked if item.kind != ACTION]
        self.untried: list[Item] = []  # they seem weak, and there was no time to practise with them

    def gaps(self) -> dict[str, Sample]:
        """By the bot whose figure decides, from the middle as the strongest bot has it."""
        inquiry, judge = self.inquiry, self.panel.judge
        middles = {kind: inquiry.middle(item, judge) for kind, item in {i.kind: i for i in self.cards}.items()}
        ratings = ((inquiry.rating(item), middles[item.kind]) for item in self.cards)
        return {each.item.name: each.worths[each.bot].minus(middle) for each, middle in ratings if middle}

    def survey(self) -> None:
        inquiry, judge = self.inquiry, self.panel.judge
        for item in (item for item in inquiry.asked if item.untested):
            untested(inquiry, item, f"it cannot be played as printed ({item.untested})")
        inquiry.say("rating every card")
        inquiry.rate(self.rated, judge, 0.24)
        for share in (0.08, 0.08):
            gaps = self.gaps()
            inquiry.rate(
                [item for item in self.cards if item.name in gaps and self.is_open(gaps[item.name])], judge, share
            )
        for bot in self.panel.members[1:]:
            inquiry.say(f"asking {bot}")
            inquiry.rate(self.rated, bot, 0.07 if bot == self.panel.second else 0.03)

    def is_open(self, gap: Sample) -> bool:
        return not (self.standard.is_fine(gap) or self.standard.is_clear(gap, widened(len(self.cards))))

    def practise(self) -> list[Item]:
        """A card is called weak or unused only after the league has practised with it. Returns those left untried."""
        inquiry, panel, gaps = self.inquiry, self.panel, self.gaps()
        doubts = {item.name: gap.value for item in self.cards if (gap := gaps.get(item.name)) and item.kind != MONSTER}
        weak = [item for item in self.cards if doubts.get(item.name, 0) <= -SUSPECT * self.standard.point]
        unused = [item for item in self.cards if not any(inquiry.is_used(item, bot) for bot in panel.members)]
        doubted = [*unused, *sorted((item for item in weak if item not in unused), key=lambda item: doubts[item.name])]
        if not (doubted and panel.league):
            return []
        bot = panel.train(f"{panel.league} after practice", "practised", 0.2, doubted[:MOST_HANDED])
        inquiry.rate(doubted[:MOST_HANDED], bot, 0.05)
        for item in doubted[:MOST_HANDED]:
            inquiry.rating(item).bot = bot
        return doubted[MOST_HANDED:]

    def judge(self) -> None:
        self.untried = untried = self.practise()
        inquiry, gaps = self.inquiry, self.gaps()
        picked = {}
        for item in self.cards:
            rating, gap = inquiry.rating(item), gaps.get(item.name)
            if not any(inquiry.is_used(item, bot) for bot in rating.worths) and item.is_made_of_effects:
                untested(inquiry, item, never_used(inquiry, item, self.panel.members))
            elif gap is None:
                rating.tier = NOT_RANKED
            elif abs(gap.value) >= SUSPECT * self.standard.point and item not in untried:
                picked[item.name] = worth_of(item, rating.bot), gap.value
            elif self.standard.is_fine(gap):
                rating.tier = IN_LINE
        inquiry.say("measuring the suspects again")
        found = confirmed(inquiry.arms, self.standard, picked, 0.4)
        middles = {name: inquiry.middle(inquiry.ratings[name].item, self.panel.judge) for name in found}
        for name, worth in found.items():
            self.decide(inquiry.ratings[name].item, worth, middles[name] or worth, widened(2 * len(found)))
        self.disputes(gaps)
        for name, worth in found.items():
            inquiry.ratings[name].worths[inquiry.ratings[name].bot] = worth

    def settle(self, share: float) -> None:
        """A second look at those that are still open."""
        inquiry, arms = self.inquiry, self.inquiry.arms
        ratings = [inquiry.rating(item) for item in self.cards if item not in self.untried]
        contrasts = {each.item.name: worth_of(each.item, each.bot) for each in ratings if each.tier == UNSURE}
        inquiry.say("settling what is still open")
        self.sharpen_middles([inquiry.ratings[name].item for name in contrasts], share / 2)
        games = min(arms.afford(list(contrasts.values()), share, FRESH), MOST_SETTLING)
        for name, contrast in contrasts.items():
            rating = inquiry.ratings[name]
            worth, middle = arms.measure(contrast, games, FRESH), inquiry.middle(rating.item, self.panel.judge)
            if middle:
                self.decide(rating.item, worth, middle, widened(2 * len(contrasts)))
                rating.worths[rating.bot] = min(worth, rating.worths[rating.bot], key=lambda each: each.variance)

    def sharpen_middles(self, items: Sequence[Item], share: float) -> None:
        """A card that has a finding keeps the figure from its fresh games."""
        inquiry, judge, kinds = self.inquiry, self.panel.judge, {item.kind for item in items}
        peers = {each.name: worth_of(each, judge) for each in self.rated if each.kind in kinds}
        games = min(inquiry.arms.afford(list(peers.values()), share), MOST_SETTLING)
        for name, contrast in peers.items():
            worth, rating = inquiry.arms.measure(contrast, games), inquiry.ratings[name]
            if rating.tier not in (TOO_STRONG, TOO_WEAK) and worth.variance < rating.worths[judge].variance:
                rating.worths[judge] = worth

    def decide(self, item: Item, worth: Sample, middle: Sample, confidence: float) -> None:
        inquiry, rating, gap = self.inquiry, self.inquiry.rating(item), worth.minus(middle)
        was_tried = gap.value > 0 or item.kind == MONSTER or rating.bot != self.panel.judge or not self.panel.league
        if gap.value > 0 and item.with_it.force and not self.pays(item, worth):
            rating.tier = IN_LINE
        elif self.standard.is_clear(gap, confidence) and was_tried:
            excess = Excess(worth_of(item, rating.bot), middle, gap)
            inquiry.findings.append(finding := out_of_line(inquiry, item, excess, FRESH))
            if self.panel.second and (other := gap_of(inquiry, item, self.panel.second)):
                finding.details.append(opinion(inquiry, self.panel.second, other, 1 if gap.value > 0 else -1))
        elif self.standard.is_fine(gap):
            rating.tier = IN_LINE

    def pays(self, item: Item, worth: Sample) -> bool:
        """Always buying a thing is a poor plan. One that merely loses less than most is not too strong, and nor is one
        that loses nothing since it is hardly ever within reach."""
        games = self.inquiry.arms.values(worth_of(item, self.inquiry.rating(item).bot), worth.games, FRESH)
        return worth.estimate().high > 0 and float(np.mean(games != 0)) >= OFTEN

    def disputes(self, gaps: dict[str, Sample]) -> None:
        """Cards that are above the middle for one bot, and below it for another."""
        inquiry, judge, apart = self.inquiry, self.panel.judge, dict[tuple[str, str], float]()
        for item, bot in ((item, bot) for item in self.cards if item.name in gaps for bot in self.panel.members[1:]):
            own, other = (gap_of(inquiry, item, each) for each in (judge, bot))
            if own and other and own.value * other.value < 0:
                apart[item.name, bot] = own.value - other.value
        widest = dict(sorted(apart, key=lambda key: abs(apart[key])))
        keys = sorted(widest.items(), key=lambda key: -abs(apart[key]))[:MOST_DISPUTES]
        picked = {
            (name, bot): (
                less(*(worth_of(inquiry.ratings[name].item, each) for each in (judge, bot))),
                apart[name, bot],
            )
            for name, bot in keys
            if abs(apart[name, bot]) >= HARMFUL * self.standard.point
        }
        for (name, bot), difference in confirmed(inquiry.arms, self.standard, picked, 0.08).items():
            item = inquiry.ratings[name].item
            middles = [inquiry.middle(item, each) or Sample(0) for each in (judge, bot)]
            own, other = (
                inquiry.arms.measure(worth_of(item, each), stream=FRESH).minus(middle)
                for each, middle in zip((judge, bot), middles, strict=True)
            )
            gap = difference.minus(middles[0].minus(middles[1]))
            if self.standard.is_clear(gap, widened(len(picked)), HARMFUL) and own.value * other.value < 0:
                what = f"beside the middle {noun(item.kind)} it is worth"
                disagreement(inquiry, item, what, {judge: own, bot: other}, gap, FRESH)


def out_of_line(inquiry: Inquiry, item: Item, excess: Excess, stream: int = SEARCH, lead: str = "") -> Finding:
    """`lead` says how much, if that is not its gap from the middle."""
    rating, gap = inquiry.rating(item), excess.gap
    rating.tier = kind_for(item, gap.value)
    what = "meeting it first" if item.kind == MONSTER else "it"
    how = lead or f"{what} is worth {inquiry.points(gap)} beside the middle {noun(item.kind)}"
    headline = f"{named(item)} is {'now ' * bool(lead)}{rating.tier.replace('_', ' ')}: for {rating.bot}, {how}."
    command = inquiry.command("impact", rating.bot, only=[item.name])
    replay = inquiry.replay_of(excess.contrast, gap.value, stream, item)
    size = abs(gap.value) / inquiry.standard.point * (MILDER if rating.tier == TOO_WEAK else 1)
    return Finding(rating.tier, [item], headline, rating.bot, gap.estimate(), command, replay, size, excess=excess)


def disagreement(inquiry: Inquiry, item: Item, what: str, by_bot: dict[str, Sample], gap: Sample, stream: int) -> None:
    (first, own), (second, other) = by_bot.items()
    figures = f"{inquiry.points(own)} to {first}, and {inquiry.points(other, is_brief=True)} to {second}"
    command = inquiry.command("impact", second, only=[item.name])
    replay = inquiry.replay_of(worth_of(item, second), other.value, stream, item)
    headline, size = f"The bots disagree on {item.title}: {what} {figures}.", abs(gap.value) / inquiry.standard.point
    inquiry.findings.append(Finding(DISAGREE, [item], headline, first, gap.estimate(), command, replay, size))
