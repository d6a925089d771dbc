"""The search for the best reply to a table: screen the bots, tune the best of them, and race the finalists."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from simulate.engine.bots.strategy import Contestant
from simulate.engine.params import Param
from simulate.framework.line_up import parse_spec, spelt_out
from simulate.playing.challenges import Challenge
from simulate.studies.optimiser import new_search
from simulate.studies.parameter_spaces import choices_of, middle_of, suggest, value_at

SCREENING, TUNING, RACING = 0.15, 0.6, 0.25  # shares of the budget
SHARES_OF_TRIALS = (0.7, 0.3)  # for the best bots that have parameters
WITHIN_REACH = 0.6  # of the best win rate, for a second bot to be tuned
FINALISTS, ELITE_SHARES = 3, (0.1, 0.25)


class Entrant(NamedTuple):
    bot: Contestant
    free: Mapping[str, Param]


def entrant(bot: Contestant, keeps_typed: bool = True) -> Entrant:
    typed = parse_spec(bot.label)[1] if keeps_typed else {}
    free = {key: param for key, param in bot.strategy.params.items() if key not in typed}
    return Entrant(bot, {} if bot.trained else free)


class FreshGames:
    """Hands out game numbers that nothing has been picked on."""

    def __init__(self, players: int, first: int = 0) -> None:
        self.players, self.next = players, first

    def take(self, games: float) -> range:
        start, self.next = self.next, self.next + max(int(games) // self.players, 1) * self.players
        return range(start, self.next)


class ReplySearch:
    def __init__(self, challenge: Challenge, fresh: FreshGames, budget: int, trials: int) -> None:
        self.challenge, self.fresh, self.budget, self.trials = challenge, fresh, budget, trials
        self.games, self.top = range(0), 0.0  # the best rate on the games that are being played

    def rate(self, bot: Contestant, games: range) -> float:
        rate = self.challenge.rate(bot, games)
        if games != self.games or rate > self.top:
            self.games, self.top = games, rate
            name, found = bot.label if bot.trained else spelt_out(bot), self.challenge.payoff.level(rate)
            lead = f"The search's leader was {name}, with {found} in {len(games):,} games."
            self.challenge.runner.so_far = f"{lead} It was picked on those games, which flatters it."
        return rate

    def best(self, entrants: Sequence[Entrant], learners: Sequence[Contestant] = ()) -> Contestant:
        """`learners` go straight to the final."""
        openers = [each for given in entrants for each in with_each_word(given)]
        self.challenge.runner.say("trying each bot")
        games = self.fresh.take(SCREENING * self.budget / len(openers))
        ranked = sorted(((self.rate(each.bot, games), each) for each in openers), key=lambda pair: -pair[0])
        least = min(0.0, ranked[-1][0])  # a score may be negative
        tunable = {
            each.bot.strategy: each
            for rate, each in reversed(ranked)
            if each.free and rate - least >= WITHIN_REACH * (ranked[0][0] - least)
        }
        chosen = [each for _, each in ranked if any(each is best for best in tunable.values())][: len(SHARES_OF_TRIALS)]
        finalists, games = [each.bot for _, each in ranked[:2]], self.fresh.take(TUNING * self.budget / self.trials)
        for each, share in zip(chosen, SHARES_OF_TRIALS if chosen[1:] else (1.0,), strict=False):
            finalists += self.tuned(each, max(int(share * self.trials), 1), games)
        return self.race([*(bot for place, bot in enumerate(finalists) if bot not in finalists[:place]), *learners])

    def tuned(self, start: Entrant, trials: int, games: range) -> list[Contestant]:
        """All trials play the same games, so that they differ by their parameters and little else."""

        def bot_at(place: Mapping[str, Any]) -> Contestant:
            return start.bot.tuned(
                {key: value_at(p, start.bot.params[key], place[key]) for key, p in start.free.items()}
            )

        rates, tried = dict[str, float](), []
        with new_search(self.challenge.plan.seed + games.start, max(trials // 4, 1)) as search:
            search.enqueue_trial(
                {key: start.bot.params[key] if choices_of(p) else 0.0 for key, p in start.free.items()}
            )
            for number in range(trials):
                self.challenge.runner.say(f"tuning {start.bot.name} ({number + 1} of {trials})")
                trial = search.ask()
                place = suggest(trial, start.free)
                if (key := repr(bot_at(place).params)) not in rates:
                    rates[key] = self.rate(bot_at(place), games)
                search.tell(trial, rates[key])
                tried.append((rates[key], place))
        places = [place for _, place in sorted(tried, key=lambda pair: -pair[0])]
        middles = [middle_of(places[: int(share * trials) + 1]) for share in ELITE_SHARES]
        return list(map(bot_at, [*middles, *places[:FINALISTS]]))

    def race(self, bots: list[Contestant]) -> Contestant:
        """By halves, on games of its own."""
        heats, totals = (len(bots) - 1).bit_length(), [0.0] * len(bots)
        left = list(range(len(bots)))
        for _ in range(heats):
            self.challenge.runner.say(f"racing {len(left)} finalists")
            games = self.fresh.take(RACING * self.budget / heats / len(left))
            for place in left:
                totals[place] += len(games) * self.rate(bots[place], games)
            left = sorted(left, key=lambda place: -totals[place])[: -(-len(left) // 2)]
        return bots[left[0]]


def with_each_word(given: Entrant) -> Iterator[Entrant]:
    """A parameter such as a colour makes a different bot with each word."""
    yield given
    for key, param in given.free.items():
        for word in (word for word in param.choices or () if word != given.bot.params[key]):
            yield Entrant(given.bot.tuned({key: word}), given.free)
