"""Pairs of cards that are far stronger together than apart."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations

from simulate.analysis.samples import Sample
from simulate.analysis.standard import PROBLEM, SURE, widened
from simulate.framework.definition import ConfiguredRules
from simulate.framework.reporting.items import ACTION, MONSTER, Item
from simulate.planning.items import words_in_cells
from simulate.reviewing.arms import FRESH, Contrast, arm_with, less
from simulate.reviewing.cards import opinion
from simulate.reviewing.findings import IN_A_PAIR, TOO_STRONG, UNTESTED, Excess, Finding
from simulate.reviewing.inquiry import Inquiry, named
from simulate.reviewing.search import affordable, confirmed, narrowed

Pair = tuple[Item, Item]
Question = Callable[[Pair, str], list[Contrast]]  # for a bot: the figure, and then others that must be positive too

MOST_CONFIRMED, SECOND_GAMES = 3, 4000


def can_pair(first: Item, second: Item) -> bool:
    both = first, second
    if any(item.kind in (ACTION, MONSTER) or item.untested or item.without_it.denied for item in both):
        return False
    is_rival = first.kind == second.kind and first.is_one_each
    clash = not first.is_in_play(second.settings) or any(
        key in second.settings for key in first.settings if first.is_chosen
    )
    return first != second and not is_rival and not clash and first.drops_loadouts == second.drops_loadouts


def held(pair: Pair, bot: str, has_first: bool, has_second: bool, is_before: bool = False) -> Contrast:
    return {arm_with(bot, (pair[0], has_first), (pair[1], has_second), is_before=is_before): 1}


def synergy(pair: Pair, bot: str) -> list[Contrast]:
    """Two poor purchases cost less together than apart, so the pair must also beat each alone, and neither."""
    both, first, second, neither = (held(pair, bot, a, b) for a in (True, False) for b in (True, False))
    return [less(less(both, second), less(first, neither)), *(less(both, each) for each in (first, second, neither))]


def naming(rules: ConfiguredRules, items: Sequence[Item]) -> Callable[[Pair], bool]:
    """Whether one card's cells name the other."""
    words = words_in_cells(rules.facts(), items)
    return lambda pair: any(a.keys[0].rpartition(".")[2] in words[b.name] for a, b in (pair, pair[::-1]))


def all_pairs(inquiry: Inquiry, share: float) -> None:
    """Those that name each other first, and then those of the strongest cards."""
    is_named, judge = naming(inquiry.rules, inquiry.items), inquiry.panel.judge
    pairs = [pair for pair in combinations(inquiry.asked, 2) if can_pair(*pair)]
    rated = sorted(
        (each for each in inquiry.ratings.values() if judge in each.worths), key=lambda r: -r.worths[judge].value
    )
    places = {rating.item.name: place for place, rating in enumerate(rated)}
    pairs.sort(key=lambda pair: (not is_named(pair), max(places[item.name] for item in pair)))
    search(inquiry, pairs, synergy, share, "together they are worth {gap} more than the two apart")


def pairs_with(inquiry: Inquiry, edited: Sequence[Item], share: float) -> None:
    """A card that the edit has made strong only beside another."""
    assert inquiry.edit
    pairs, suspects = pairs_of(edited, inquiry.items, inquiry.rules)
    how = "the edit is worth {gap} more to a player who also has {second}"
    search(inquiry, pairs, partial(gain, inquiry.edit.earlier), share, how, suspects)


def gain(earlier: Mapping[str, Item], pair: Pair, bot: str) -> list[Contrast]:
    """How much more the edit is worth beside the second card than without it."""
    if not all(item.name in earlier for item in pair):
        return synergy(pair, bot)
    old = earlier[pair[0].name], earlier[pair[1].name]
    both, alone = (less(held(pair, bot, True, has), held(old, bot, True, has, True)) for has in (True, False))
    return [less(both, alone), both]


def pairs_of(edited: Sequence[Item], items: Sequence[Item], rules: ConfiguredRules) -> tuple[list[Pair], list[Pair]]:
    """All, the likeliest first; and those in which one names the other."""
    is_named = naming(rules, items)
    pairs = [(item, other) for item in edited for other in items if can_pair(item, other)]
    pairs = [pair for pair in pairs if pair[1] not in edited or pair[0].name < pair[1].name]
    pairs.sort(key=lambda pair: (not is_named(pair), not pair[1].is_in_play(rules.settings)))
    return pairs, list(filter(is_named, pairs))


def search(
    inquiry: Inquiry, pairs: Sequence[Pair], question: Question, share: float, how: str, suspects: Sequence[Pair] = ()
) -> None:
    """The `suspects` go to the strongest bot, whatever a script makes of them."""
    arms, panel, standard = inquiry.arms, inquiry.panel, inquiry.standard
    inquiry.say("looking for pairs")
    places = {(first.name, second.name): (first, second) for first, second in pairs}
    questions = affordable(arms, {key: question(pair, panel.searcher) for key, pair in places.items()}, share / 2)
    if len(questions) < len(pairs):
        inquiry.limits.append(f"Of {len(pairs):,} pairs of cards, {len(questions):,} were tried.")
    seen = narrowed(arms, questions, share / 2, min)
    keys = {(first.name, second.name): PROBLEM * standard.point for first, second in suspects[:MOST_CONFIRMED]}
    keys |= {key: gap for key, gap in list(seen.items())[:MOST_CONFIRMED] if gap >= PROBLEM * standard.point}
    picked = {key: (question(places[key], panel.judge)[0], gap) for key, gap in keys.items()}
    for key, gap in confirmed(arms, standard, picked, min(1.5 * share, 0.8)).items():
        (figure, *others), pair = question(places[key], panel.judge), places[key]
        is_ahead = all(arms.measure(each, stream=FRESH).estimate(SURE).low > 0 for each in others)
        if gap.value > 0 and is_ahead and standard.is_clear(gap, widened(len(picked))):
            figure_told = how.format(gap=inquiry.points(gap), second=pair[1].title)
            text = f"{named(pair[0])} and {pair[1].title} are too strong together: for {panel.judge}, {figure_told}."
            commands = inquiry.longer_review(*pair), inquiry.replay_of(figure, 1, FRESH, *pair)
            finding = Finding("pair", pair, text, panel.judge, gap.estimate(), *commands)
            finding.size, finding.excess = gap.value / standard.point, Excess(figure, Sample(0), gap)
            if panel.second:
                other = question(pair, panel.second)[0]
                games = min(arms.afford([other], 0.1, FRESH), SECOND_GAMES)
                finding.details.append(opinion(inquiry, panel.second, arms.measure(other, games, FRESH), 1))
            note_pair(inquiry, finding)
        elif gap.value >= PROBLEM * standard.point and is_ahead:
            inquiry.open.append(f"{pair[0].title} with {pair[1].title}")


def note_pair(inquiry: Inquiry, finding: Finding) -> None:
    """A card that did nothing alone has now been tested."""
    idle = [each for each in inquiry.findings if each.kind == UNTESTED and each.items[0] in finding.items]
    inquiry.findings[:] = [*(each for each in inquiry.findings if each not in idle), finding]
    for rating in (each for each in map(inquiry.rating, finding.items) if each.tier != TOO_STRONG):
        rating.tier = IN_A_PAIR
