"""`--start`: a position in a stored or played game, from which every game of a run or a study begins."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simulate.engine.bots.strategy import Contestant
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.engine.run.starting import AT_A_CHOICE, Start
from simulate.engine.run.tracing import trace
from simulate.engine.state import NO_ANSWER
from simulate.errors import InputError
from simulate.planning.plans import configured, several, whole
from simulate.planning.recordings import Asked, Rows, Transcript, starting_at, whole_game
from simulate.planning.stored_plans import advisors_in, trusted_plan
from simulate.report.progress import notify
from simulate.store.manifest import Manifest, people_in, read_manifest
from simulate.store.reader import StoredRun

POSITION_KEYS = ("start", "turn", "seen_by", "choice", "option")
PLACE = re.compile(r"(.+):([0-9]{1,18})", re.DOTALL)
GONE = "no column of the game"
NUMBERS = re.compile(r" \([a-z][^()]*\)(?=\.)")  # of a card, after its name


@dataclass(frozen=True)
class EarlierGame:
    folder: Path
    manifest: Manifest
    transcript: Transcript
    made: int  # how many of its choices; an unfinished game is recorded further, by bots

    @property
    def bots(self) -> list[Contestant]:
        """By seat. A person's goes to their advisor."""
        plan, number = self.transcript.plan, self.transcript.number
        seated = [plan.contestant_at(number, seat) for seat in range(plan.players)]
        advisors = advisors_in(self.manifest, plan) if people_in(self.manifest) else [None] * plan.players
        return [
            advisor or replace(bot, label=bot.name if bot.is_person else bot.label, is_person=False)
            for advisor, bot in zip(advisors, seated, strict=True)
        ]

    def start(self, given: Mapping[str, Any]) -> Start:
        transcript, people = self.transcript, people_in(self.manifest)
        asked, is_open = transcript.asked[: self.made + 1], self.made < len(transcript.asked)
        if "turn" in given:
            if given.keys() & {"choice", "option"}:
                raise InputError("give either --turn, or --choice with any --option")
            last = asked[-1].turn if is_open else len(transcript.turn_starts) - 1
            turn, answer, taken = whole("the turn", given["turn"], 1, max(last, 1)), NO_ANSWER, ""
            before = transcript.turn_starts[turn][0] if turn <= last else 0
            usual = people[0] if people else asked[before].seat if asked[before:] else 0
            seat, where = (
                whole("--seen-by", given.get("seen_by", usual), 0, transcript.plan.players - 1),
                f"turn {turn}",
            )
        elif "choice" in given or is_open:
            before = whole("the choice", given.get("choice", len(asked)), 1, len(asked)) - 1
            turn, seat, answer = AT_A_CHOICE, asked[before].seat, self.answer(before, given.get("option"))
            if given.get("seen_by", seat) != seat:
                raise InputError(f"choice {before + 1} is seat {seat}'s, so --seen-by cannot name another")
            taken = "" if answer == NO_ANSWER else briefly(asked[before], answer)
            where = f"choice {before + 1} in turn {asked[before].turn}"
        else:
            raise InputError("--start needs --turn, or --choice; simulate replay --choices lists a game's choices")
        about = f"{where} of game {transcript.number} in {self.folder.resolve().name}, as seat {seat} saw it"
        start = whole_game(transcript.plan, transcript.number, transcript.choices[:before])
        return replace(start, turn=turn, seen_by=seat, answer=answer, about=about, taken=taken)

    def answer(self, choice: int, option: Any) -> int:
        answers = list(self.transcript.asked[choice].options)
        if option is not None:
            return answers[whole(f"the option of choice {choice + 1}", option, 1, len(answers)) - 1]
        return self.transcript.choices[choice].answer if choice < self.made else NO_ANSWER

    def starting(self, plan: Plan, given: Mapping[str, Any]) -> Plan:
        before, rules, start = configured(self.transcript.plan), configured(plan), self.start(given)
        if "strategies" in given and any(bot.loadout for bot in plan.contestants):
            raise InputError(f"--start: each seat already has its {rules.loadout_name}, so -s cannot give it one")
        if numbering(before, plan.players) != numbering(rules, plan.players):
            raise InputError(f"--start: these rules have other cards than {self.folder} was played with")
        try:
            rules.check_lookahead()
        except InputError as error:
            raise InputError(f"--start deals hidden things afresh, as the bot lookahead does. But {error}") from None
        try:
            return starting_at(plan, start)
        except InputError as error:
            advice = "A change must leave the earlier choices possible; or start at an earlier turn"
            raise InputError(f"--start: these rules do not reach the position: {error}. {advice}") from None


def briefly(asked: Asked, answer: int) -> str:
    """Without the card's text."""
    return NUMBERS.sub("", asked.options[answer]).partition(". ")[0].removesuffix(".")


def numbering(rules: Any, players: int) -> list[tuple[str, int, str]]:
    return [(kind, n, thing.name) for kind, things in rules.things(0, players).items() for n, thing in things.items()]


def earlier_game(place: Any, game: Path, strategies: Sequence[Any]) -> EarlierGame:
    """`place` is DIR, or DIR:GAME. The user has named the `game` and the `strategies`, and so vouches for them."""
    found = None if Path(str(place)).is_dir() else PLACE.fullmatch(str(place))
    folder, number = (Path(found[1]), int(found[2])) if found else (Path(str(place)), 0)
    manifest = read_manifest(folder)
    if "start" in manifest:
        raise InputError(f"--start: the games in {folder} began at a position themselves; start from the first game")
    is_open = bool(people_in(manifest)) and not manifest["progress"].get("complete") and number == 0
    run = None if is_open else StoredRun(folder)
    if run and not found and run.games > 1:
        raise InputError(f"--start: say which of its games, as in --start {folder}:0")
    stored = {name: run.read_game(name, number).to_pylist() for name in ("games", "seats")} if run else {}
    command = ["play"] if is_open else ["replay", str(number)]
    plan = trusted_plan(manifest, folder, several(strategies), [game] if game.is_file() else [], *command)
    transcript = Transcript(plan.seated_as([seat["strategy"] for seat in stored["seats"]]) if run else plan, number)
    trace(transcript.plan, Build(notify), number, transcript)
    for difference in differences(stored, transcript.rows) if run else ():
        raise InputError(f"--start: game {number} no longer comes out as it is stored in {folder}: {difference}")
    return EarlierGame(folder, manifest, transcript, len(plan.start.choices if plan.start else transcript.choices))


def differences(stored: Rows, played: Rows) -> Iterator[str]:
    """Scores first. A column that has been added since is no difference."""
    found = [
        (column, f"seat {old['seat']}'s " if table == "seats" else "", value, new.get(column, GONE))
        for table in ("seats", "games")
        for old, new in zip(stored[table], played[table], strict=True)
        for column, value in old.items()
        if new.get(column, GONE) != value
    ]
    for column, whose, old_value, new_value in sorted(found, key=lambda difference: difference[0] != "score"):
        yield f"{whose}{column} was {old_value}, and is now {new_value}"
