"""Where people chose otherwise than their advisor, and what it cost or gained them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from simulate.analysis.intervals import Estimate, together
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair, paired
from simulate.engine.run.match import Plan
from simulate.engine.run.starting import Choice
from simulate.errors import InputError
from simulate.planning.positions import briefly
from simulate.planning.recordings import Asked, whole_game
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import BatchRunner

MOST_PLAYED_OUT, MOST_SHOWN, GAMES = 6, 3, 400


class Advice(NamedTuple):
    choice: int  # its place among all the game's
    asked: Asked
    chances: Mapping[int, float]  # of each answer; none where a script answers
    answer: int

    def doubt(self, taken: int) -> float:
        """How much likelier the advisor's answer was. A script is always sure, so that counts for half."""
        return self.chances[self.answer] - self.chances[taken] if self.chances else 0.5 * (taken != self.answer)


def shortlist(advice: Sequence[Advice], choices: Sequence[Choice]) -> list[Advice]:
    """One for each turn at most, since the choices of a turn often follow from its first."""
    parted = [each for each in advice if each.answer != choices[each.choice].answer]
    firsts: dict[tuple[int, int], Advice] = {}
    for each in sorted(parted, key=lambda each: -each.doubt(choices[each.choice].answer)):
        firsts.setdefault(each.asked[:2], each)
    return list(firsts.values())[:MOST_PLAYED_OUT]


def can_deal_afresh(plan: Plan) -> bool:
    """Otherwise games that are played on from a choice would use the real secrets."""
    try:
        plan.rules.check_lookahead()
    except InputError:
        return False
    return True


def gains(plan: Plan, choices: Sequence[Choice], parted: Sequence[Advice]) -> list[Estimate]:
    """Of the advisor's answer over the person's. The intervals hold together, so also for the largest."""
    bots = [replace(bot, is_person=False, lookahead=None) for bot in plan.contestants]
    game, payoff, found = whole_game(plan, 0, choices), payoff_in(plan.rules.contest), []
    runner = BatchRunner(Setup(plan.rules.kernel.name, {}))
    runner.learners.adapts = False
    match = runner.match(replace(plan, contestants=bots, start=replace(game, choices=[], seen_by=0)))
    assert match.starter
    for each in parted:
        arms, pair, seat = [], Pair(), each.asked.seat
        for answer in (choices[each.choice].answer, each.answer):
            match.starter.move_to(replace(game, choices=choices[: each.choice], seen_by=seat, answer=answer))
            arms.append(runner.play(match, range(GAMES)).payoffs.reshape(GAMES, -1)[:, seat])
        pair.add(*paired(*arms))
        found.append(payoff.difference(pair, together(len(parted))))
    return found


def partings_in(
    plan: Plan, choices: Sequence[Choice], advice: Sequence[Advice], advisor: str, again: Setup
) -> list[dict[str, Any]]:
    """In the `plan`, the advisor has the people's seats. `again` starts from this game."""
    parted, payoff, found = shortlist(advice, choices), payoff_in(plan.rules.contest), []
    measured: Sequence[Estimate | None] = [None] * len(parted)
    if parted and can_deal_afresh(plan):
        measured = gains(plan, choices, parted)
    for each, gain in sorted(zip(parted, measured, strict=True), key=lambda pair: -pair[1].value if pair[1] else 0):
        asked, taken = each.asked, choices[each.choice].answer
        odds = f" ({each.chances[each.answer]:.0%} sure)" if each.chances else ""
        text = (
            f'{asked.question} You took "{briefly(asked, taken)}", and {advisor} "{briefly(asked, each.answer)}"{odds}.'
        )
        text += f" Its answer changes your {payoff.name} by {payoff.change(gain)}." if gain else ""
        option = list(asked.options).index(each.answer) + 1
        command = again.but(choice=each.choice + 1, option=option).command("compare") if gain else ""
        place = {"choice": each.choice + 1, "turn": asked.turn, "seat": asked.seat}
        found.append({**place, "text": text, "command": command, **(gain.named("gain") if gain else {})})
    return found[:MOST_SHOWN]


def parting_lines(partings: Sequence[Mapping[str, Any]] | None) -> list[str]:
    if partings is None:
        return ["To see where you and the bot parted most, give the folder to simulate play."]
    lines = ["Where you and the bot parted most:" if partings else "The bot would have made every choice as you did."]
    for each in partings:
        lines.append(f"- Turn {each['turn']}, seat {each['seat']}. {each['text']}")
        lines += [f"  {each['command']}"] if each["command"] else []
    if any(each["command"] for each in partings):
        lines.append(f"Each answer was played out {GAMES} times, with the bot in your seat. The commands play more.")
    return lines
