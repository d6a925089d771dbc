"""`play`: people take seats against bots. The game is saved as it goes, in a result folder of its own."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any, Unpack

from simulate.engine.jit.units import Build
from simulate.engine.run.cpus import usable_cpus
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.starting import Choice
from simulate.engine.run.tracing import follow, lookahead_answers
from simulate.engine.state import MOST_SEATS
from simulate.errors import InputError
from simulate.files import always, write_files
from simulate.framework.line_up import BotFinder, own_learner
from simulate.framework.trained.bot_file import as_bytes
from simulate.framework.trained.seating import TrainedBot
from simulate.learning.course import yardstick_for
from simulate.learning.learners import Learners, training_notices
from simulate.paths import PathLike, relative, shareable
from simulate.planning.changes import changes_between
from simulate.planning.plans import (
    Entry,
    Paths,
    configured,
    describe,
    identity,
    paths,
    several,
    whole,
    with_shared_labels,
)
from simulate.planning.recordings import whole_game
from simulate.planning.setups import Options, Setup, setup_for
from simulate.planning.stored_plans import advisors_in, trusted_plan
from simulate.registry import find_game
from simulate.report.progress import notify
from simulate.report.provenance import stand_in_warning
from simulate.runs.dialogue import KEYS, Dialogue, Restart, say
from simulate.runs.partings import parting_lines, partings_in
from simulate.store.choice_files import read_choices, write_choices
from simulate.store.folders import next_free_folder, require_empty
from simulate.store.locks import holding
from simulate.store.manifest import ALWAYS_WRITTEN, FILE_NAME, Manifest, people_in, read_manifest, write_manifest
from simulate.store.writer import ResultWriter, encode_chunk

PERSON, TAUGHT = "person", "advisor.bot"
TEACHING_MINUTES = 0.25
NOT_FOR_ONE_GAME = ("games", "precision", "scheduler", "fixed_seats")


def play(
    game: PathLike,
    *,
    seat: int | Sequence[int] | None = None,
    advisor: Entry | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    trust: Paths = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Play a game yourself against bots, and return what `simulate play --json` prints. It asks with `input`.

    `game` may also be the folder of a saved game, which then goes on. `seat` is the seat for a person, counted from 0,
    or a list of seats. `advisor` is the bot that gives hints. `out` is the folder to save the game in, and `trust`
    names Python files that a saved game may run.
    """
    setup = setup_for("play", game, options, seat=seat)
    for key in (key for key in NOT_FOR_ONE_GAME if key in setup.given):
        raise InputError(f"play does not take {key}")
    is_folder = (Path(game) / FILE_NAME).is_file()
    if is_folder and (out is not None or setup.given):
        raise InputError(f"{game} holds a saved game, which goes on as it began, and in that folder")
    if resume and out is None and not is_folder:
        raise InputError("--resume needs --out, to name the folder to take up")
    with ExitStack() as stack:
        folder = (
            Path(game) if is_folder else Path(out or stack.enter_context(next_free_folder(Path(game).stem.lower())))
        )
        stack.enter_context(holding(folder))
        if is_folder or (resume and (folder / FILE_NAME).exists()):
            manifest, plan = saved_game(folder, None if is_folder else setup, paths("trust", trust))
        else:
            manifest, plan = new_game(folder, setup)
        return SavedGame(folder, manifest, plan, advisor).play()


def new_game(folder: Path, setup: Setup) -> tuple[Manifest, Plan]:
    require_empty(folder)
    if setup.get("seed") is None and sys.stdin.isatty():  # a person would know the deal from last time
        setup = setup.but(seed=secrets.randbelow(1_000_000))
    plan = plan_for(setup)
    manifest = {"progress": {}, "tables": list(ALWAYS_WRITTEN), **describe(plan, setup.command("play"), folder)}
    return manifest | {"run_id": identity(manifest)}, plan


def saved_game(folder: Path, setup: Setup | None, trust: list[Path]) -> tuple[Manifest, Plan]:
    manifest = read_manifest(folder)
    if not people_in(manifest):
        raise InputError(f"{folder} holds a run, and no game that people play; name a game, such as {manifest['game']}")
    if setup and find_game(setup.game).name != manifest["game"]:
        raise InputError(f"{folder} holds a game of {manifest['game']}")
    if setup and setup.given:
        now = describe(plan_for(setup.but(seed=setup.get("seed", manifest["seed"]))), "")
        for seat in set(people_in(manifest)) & set(people_in(now)):  # the advisor may change
            now["line_up"][seat] = manifest["line_up"][seat]
        for change in changes_between(manifest, now):
            raise InputError(f"{folder} holds another game than this ({change}). To go on with it: {going_on(folder)}")
    own = [Path(setup.game)] if setup and Path(setup.game).is_file() else []
    return manifest, trusted_plan(manifest, folder, several(setup and setup.get("strategies")), [*trust, *own], "play")


def plan_for(setup: Setup) -> Plan:
    """An entry for each seat. The bots take the seats that are left, in turn."""
    people = {whole("--seat", seat, 0, MOST_SEATS - 1) for seat in several(setup.get("seat", 0))}
    rules, wanted = setup.rules(), max(len(people) + len(several(setup.get("strategies"))), max(people) + 1)
    if setup.get("players") is None and wanted > rules.usual_players:
        setup = setup.but(players=min(wanted, rules.player_counts[-1]))
    plan = setup.plan(rules, seated=False)
    left = plan.players - len(people)
    if max(people) >= plan.players:
        raise InputError(f"--seat {max(people)}: with {plan.players} players, the seats are 0 to {plan.players - 1}")
    if setup.get("strategies") and len(plan.contestants) > left:
        raise InputError(f"-s names {len(plan.contestants)} bots, and the people leave {left} of {plan.players} seats")
    script, bots = BotFinder(configured(plan)).contestant(rules.definition.default_strategy), cycle(plan.contestants)
    person = replace(script, label=PERSON, is_person=True)
    seated = [person if seat in people else next(bots) for seat in range(plan.players)]
    return with_shared_labels(replace(plan, contestants=seated, fixed_seats=True, own_seatings=None))


def going_on(folder: Path) -> str:
    return Setup(str(folder), {}).typed("play")


class SavedGame:
    """One game, through however many undos."""

    def __init__(self, folder: Path, manifest: Manifest, plan: Plan, advisor: Entry | None) -> None:
        self.folder, self.manifest, self.plan, self.build = folder, manifest, replace(plan, start=None), Build(notify)
        self.choices: Sequence[Choice] = plan.start.choices if plan.start else []
        self.writer, self.is_saved = ResultWriter(folder, manifest, 0), bool(plan.start)
        rules, trained = configured(plan), [replace(bot, loadout=None) for bot in plan.contestants if bot.trained]
        kept = next((bot for bot in advisors_in(manifest, plan) if bot), None)
        advisor = advisor or kept or own_learner(rules) or next(iter(trained), None)
        self.advisor = BotFinder(rules).contestant(advisor) if advisor else None
        if self.advisor and (self.advisor.lookahead or self.advisor.loadout):
            raise InputError("--advisor takes a self-taught or a scripted bot, which brings nothing to the table")
        self.is_changed = not self.is_saved or bool(self.advisor and (not kept or self.advisor.label != kept.label))
        self.match = cache(lambda advisor: Match(self.advised(), self.build, traced=True))
        self.compiled_match = cache(lambda: Match(replace(self.plan, start=whole_game(plan, 0, [])), self.build))

    def advised(self) -> Plan:
        advisor = self.advisor and replace(self.advisor, label=PERSON, is_person=True)
        return replace(self.plan, contestants=[(bot.is_person and advisor) or bot for bot in self.plan.contestants])

    def play(self) -> dict[str, Any]:
        manifest, bots = self.manifest, [bot for bot in (*self.plan.contestants, self.advisor) if bot]
        say(
            [
                f"{manifest['title']}, for {manifest['players']}, with seed {manifest['seed']}.",
                *stand_in_warning(manifest),
            ]
        )
        say(training_notices([replace(self.plan, contestants=bots, fixed_seats=False)], adapts=False))
        say([f"Type an option's number; or {', '.join(KEYS)}; or ? to have these explained."])
        try:
            return self.conclude(self.play_to_the_end())
        except (EOFError, KeyboardInterrupt) as stop:
            say([f"\n{self.how_to_go_on()}"] * self.is_saved)
            if isinstance(stop, KeyboardInterrupt):
                raise
            return {"folder": str(self.folder), "is_over": False, "seats": [], "partings": []}

    def how_to_go_on(self) -> str:
        return f"The game is saved in {self.folder}. To go on: {going_on(self.folder)}"

    def save(self, choices: Sequence[Choice]) -> str:
        write_choices(self.folder, choices, self.plan.rules.kernel)
        self.choices = list(choices)
        self.save_manifest()
        return self.how_to_go_on()

    def save_manifest(self) -> None:
        """A person's entry is that of their advisor, which also takes their seat in runs that start from this game."""
        if self.is_changed and self.advisor and self.advisor.origin:
            named = {"advisor": shareable([self.advisor.label])[0]}
            entries = describe(self.advised(), "", self.folder)["line_up"]
            for seat in people_in(self.manifest):
                self.manifest["line_up"][seat] = entries[seat] | named
        if not self.is_saved:
            self.writer.aim_for(1)
        elif self.is_changed:
            with self.writer.writing():
                write_manifest(self.folder, self.manifest)
        self.is_saved, self.is_changed = True, False

    def play_to_the_end(self) -> Dialogue:
        owes_a_hint, passed = False, set[int]()
        while True:
            dialogue = Dialogue(self.plan, self.choices, self.advisor.label if self.advisor else None, self.save)
            dialogue.owes_a_hint, dialogue.passed = owes_a_hint, passed
            try:
                follow(
                    self.match(id(self.advisor)),
                    0,
                    dialogue,
                    lambda *asked, it=dialogue: self.look_ahead(it, asked[-1]),
                )
            except Restart as restart:
                self.choices, owes_a_hint = dialogue.choices[: restart.kept], restart.wants_advisor
                if owes_a_hint:
                    self.teach_advisor()
            except BaseException:
                if len(dialogue.choices) > len(self.choices):
                    self.save(dialogue.choices)
                raise
            else:
                return dialogue

    def look_ahead(self, dialogue: Dialogue, usual: int) -> int:
        """A compiled game comes to the same choice, and plays it out there."""
        if len(dialogue.choices) < len(dialogue.earlier):
            return usual
        match = self.compiled_match()
        assert match.starter
        match.starter.move_to(whole_game(self.plan, 0, dialogue.choices))
        return lookahead_answers(match, 0, most=1)[0]

    def teach_advisor(self) -> None:
        notify("Teaching a bot this game, which takes about 20 seconds. To do without, name one with --advisor.")
        learners, start = Learners(self.build, usable_cpus(), lambda doing: None), yardstick_for(self.plan)
        bot = learners.trained([self.plan], start, TEACHING_MINUTES).trained
        assert isinstance(bot, TrainedBot)
        write_files(self.folder, {TAUGHT: as_bytes(bot.league)}, always)
        self.advisor = replace(BotFinder(configured(self.plan)).contestant(self.folder / TAUGHT), label="self-taught")
        self.is_changed = True
        self.save_manifest()

    def conclude(self, dialogue: Dialogue) -> dict[str, Any]:
        assert dialogue.played
        if not self.manifest["progress"].get("complete"):
            self.save(dialogue.choices)
            files = encode_chunk(self.manifest["run_id"], self.plan.tables(), range(1), dialogue.played)
            self.writer.write_chunk(range(1), files)
            self.writer.close(True)
        self.save_manifest()
        seats = [
            {key: row[key] for key in ("seat", "strategy", "score", "rank", "won")} for row in dialogue.rows["seats"]
        ]
        say([f"\nThe game is over: {str(dialogue.rows['games'][0]['outcome']).replace('_', ' ')}."])
        for row in sorted(seats, key=lambda row: row["rank"]):
            say([f"  {dialogue.screen.seats[row['seat']]}: score {row['score']}{', wins' * row['won']}."])
        say([f"To see it again, with all that was hidden: {Setup(str(self.folder), {}).typed('replay')}", ""])
        if (partings := read_choices(self.folder).get("partings")) is None:
            partings = self.compare_with_advisor(dialogue)
            write_choices(self.folder, self.choices, self.plan.rules.kernel, partings=partings)
        say(parting_lines(partings))
        return {"folder": str(self.folder), "is_over": True, "seats": seats, "partings": partings}

    def compare_with_advisor(self, dialogue: Dialogue) -> list[dict[str, Any]]:
        if self.advisor is None and dialogue.advice:
            self.teach_advisor()
            dialogue = self.play_to_the_end()
        own = configured(self.plan).definition.file
        game = (relative(own[0]) or str(own[0])) if own else self.manifest["game"]
        again, advisor = Setup(game, {"start": self.folder}), self.advisor.label if self.advisor else ""
        return partings_in(self.advised(), self.choices, dialogue.advice, advisor, again)
