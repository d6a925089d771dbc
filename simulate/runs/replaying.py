"""Play one stored game again and tell it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Unpack

from simulate.engine.bots.data_files import data_of
from simulate.engine.jit.toolchain import versions
from simulate.engine.jit.units import Build
from simulate.engine.rows import DEALT_AFRESH, Event
from simulate.engine.run.match import Plan
from simulate.engine.run.tracing import trace
from simulate.engine.state import MOST_GIVEN
from simulate.errors import GameError, InputError
from simulate.framework.reporting.items import Item
from simulate.paths import PathLike
from simulate.planning.experiments import is_experiment
from simulate.planning.items import items_of, matching
from simulate.planning.plans import Paths, code_files, configured, paths, several, source_hashes, whole
from simulate.planning.positions import POSITION_KEYS, briefly, differences
from simulate.planning.recordings import Recorder, Transcript
from simulate.planning.setups import Only, Options, Setup, setup_for
from simulate.planning.stored_plans import effect_entries, trusted_plan
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from simulate.registry import is_game
from simulate.report.progress import notify
from simulate.rules.differences import changed_values
from simulate.runs.partings import parting_lines
from simulate.store.choice_files import read_choices
from simulate.store.manifest import people_in, read_manifest
from simulate.store.reader import StoredRun

MOST_DIFFERENCES_SHOWN = 6


class Turn(NamedTuple):
    """Turn 0 is the setup."""

    story: str
    table: str  # after the turn, with all that any seat sees

    def __repr__(self) -> str:
        return f"{self.story}\n\n{self.table}"


@dataclass(frozen=True, repr=False)
class Replay:
    """One game, told move by move. In a notebook it shows one turn at a time, with buttons.

    `story` is the whole game as text. Unless it `matches` its stored rows, `differences` lists where it now comes out
    otherwise. `changed` lists what has been edited since the run. For a game that people played, `partings` describes
    the choices in which they differed most from their advisor.
    """

    story: str
    differences: list[str]  # from the stored rows
    changed: list[str]  # what has been edited since the run
    _game: tuple[Plan, int] = field(compare=False)
    is_stored: bool = True
    partings: Sequence[str] = ()  # where people chose otherwise than their advisor

    @cached_property
    def _transcript(self) -> Transcript:
        trace(self._game[0], Build(notify), self._game[1], transcript := Transcript(*self._game))
        return transcript

    @cached_property
    def turns(self) -> list[Turn]:
        """The turns as a list, by their numbers. Turn 0 is the setup.

        Each has its `story`, and in `table` the table after it, with all that any seat can see.
        """
        transcript = self._transcript
        ends = pairwise([0, *(events for _, events in transcript.turn_starts[1:]), len(transcript.events)])
        stories = ("\n".join(lines_of(transcript, transcript.events[start:stop])).strip("\n") for start, stop in ends)
        return list(map(Turn, stories, transcript.tables))

    @cached_property
    def choices(self) -> list[str]:
        """A line of text for each choice and its options, numbered as `choice` and `option` take them."""
        found = []
        for number, (asked, choice) in enumerate(zip(self._transcript.asked, self._transcript.choices, strict=True), 1):
            options = (
                f"{'*' * (answer == choice.answer)}{place}) {briefly(asked, answer)}"
                for place, answer in enumerate(asked.options, 1)
            )
            found.append(
                f"Choice {number}, turn {asked.turn}, seat {asked.seat}. {asked.question} {'  '.join(options)}"
            )
        return found

    @property
    def matches(self) -> bool:
        """Whether the game came out just as it is stored."""
        return not self.differences

    @property
    def verdict(self) -> str:
        """A sentence that says whether the game matches the stored one, and if not, what has changed."""
        if self.matches:
            return "This matches the stored game." if self.is_stored else ""
        cause = "Nothing that the run recorded has changed: does a bot use a clock, a file or unseeded randomness?"
        lines = ["WARNING: this is not the stored game: it now comes out differently."]
        lines.append(f"Changed since the run: {', '.join(self.changed)}." if self.changed else cause)
        return "\n".join(lines + [f"  {difference}" for difference in self.differences[:MOST_DIFFERENCES_SHOWN]])

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.story, "\n".join(self.partings), self.verdict])).rstrip()

    def _repr_html_(self) -> str:
        from simulate.report.pages import template

        notes = [*heading_of(*self._game), *self.partings, *self.verdict.splitlines()]
        return template("replay.html").render(turns=self.turns, notes=notes)


def replay(
    folder: PathLike,
    game: int = 0,
    *,
    item: Only = None,
    without: bool = False,
    trust: Paths = None,
    **options: Unpack[Options],
) -> Replay:
    """Tell game number `game` of a result folder, counted from 0, and return a `Replay`.

    The Python files that the folder names run only if you have played them as they are, or if you name them in `trust`.
    `strategies` supplies any bots that came from no file.

    To tell a game that is not stored, give a game or an experiment file as `folder`, with the options of `run`. Then
    `item` hands one item, or a list of two, to the seat that `impact` hands it to. With `without`, that seat does
    without it instead.
    """
    number, source = whole("the game number", game, 0, 10**18), str(folder)
    if options.get("scheduler") is not None:
        raise InputError("replay does not take scheduler")
    if without and not item:
        raise InputError("--without needs --item, to name what the seat does without")
    if not Path(folder).is_dir() and (is_experiment(source) or is_game(source)):
        return unstored_game(setup_for("run", folder, options), number, several(item), without)
    manifest = read_manifest(Path(folder))
    if (people := people_in(manifest)) and not manifest["progress"].get("complete"):
        raise InputError(f"{folder} holds a game that is not over. To go on: {Setup(source, {}).typed('play')}")
    run, is_moved = StoredRun(Path(folder)), any(options.get(key) is not None for key in POSITION_KEYS)
    if item or is_moved or set(setup_for("run", "", options).given) - {"strategies"}:
        raise InputError(
            "a stored game is replayed as it was played; to change it, name the game in place of the folder"
        )
    stored = {name: run.read_game(name, number).to_pylist() for name in ("games", "seats")}
    bots = several(options.get("strategies"))
    plan = trusted_plan(run.manifest, run.folder, bots, paths("trust", trust), "replay", number)
    plan = plan.seated_as([seat["strategy"] for seat in stored["seats"]])
    rules, (story, recorder) = configured(plan), tell(plan, number)
    changed = [
        f"the {part}'s code"
        for part, now in source_hashes(rules).items()
        if run.manifest["source_hashes"].get(part) != now
    ]
    for entry, contestant in zip(run.manifest["line_up"], plan.contestants, strict=True):
        if contestant.origin.get("source_hash") != entry.get("source_hash") and contestant.origin:
            changed.append(f"bot {contestant.label}")
    for entry, (file, now) in zip(effect_entries(run.manifest), rules.code.items(), strict=False):
        if entry["source_hash"] != now:
            changed.append(file.name)
    for key, today in (("data_files", data_of(code_files(plan))), ("toolchain", versions())):
        changed += [change.key for change in changed_values(run.manifest.get(key, today), today)]
    partings = parting_lines(read_choices(run.folder).get("partings")) if people else []
    found = list(differences(stored, recorder.rows))
    return Replay(story, found, list(dict.fromkeys(changed)), (plan, number), partings=partings)


def unstored_game(setup: Setup, number: int, names: Sequence[str], without: bool) -> Replay:
    plan = setup.plan()
    if not names:
        return Replay(tell(plan, number)[0], [], [], (plan, number), is_stored=False)
    item = reduce(Item.plus, [one_item(plan, name) for name in names])
    if names[MOST_GIVEN:]:
        raise InputError(f"--item can be given at most {MOST_GIVEN} times")
    runner = BatchRunner(setup)
    runner.learners.adapts = not any("max_shift" in check for check in setup.in_file.get("check", ()))  # as in the gate
    plan = Trials(runner, setup).trial(item).plans[not without]
    arm = "without" if without else "with"
    story = f"Seat {number % plan.players} is the one {arm} {item.name}: {item.method}.\n{tell(plan, number)[0]}"
    return Replay(story, [], [], (plan, number), is_stored=False)


def one_item(plan: Plan, name: str) -> Item:
    item, *more = matching(items_of(plan), [name], is_strict=True)
    if more:
        raise InputError(f'"{name}" stands for several items, such as {item.name} and {more[0].name}; name one')
    return item


def tell(plan: Plan, number: int) -> tuple[str, Recorder]:
    recorder = Recorder(plan, number)

    def story() -> str:
        return "\n".join([*heading_of(plan, number), *lines_of(recorder, recorder.events)])

    try:
        trace(plan, Build(notify), number, recorder)
    except GameError as error:
        error.story = story()
        raise
    return story(), recorder


def heading_of(plan: Plan, number: int) -> list[str]:
    stand_ins = plan.rules.stand_ins()
    notes = [f"It rests on stand-ins: {'; '.join(stand_ins)}."] if stand_ins else []
    return [f"Game {number} of {plan.rules.kernel.name}, seed {plan.seed}.", *notes]


def lines_of(recorder: Recorder, events: Sequence[Event]) -> list[str]:
    for place, event in enumerate(events):
        if event.kind == DEALT_AFRESH:
            afresh = f"This game starts here, and all that seat {event.seat} has not seen is dealt afresh."
            return [*lines_of(recorder, events[:place]), "", afresh, *lines_of(recorder, events[place + 1 :])]
    return list(recorder.plan.rules.narrate(events, recorder.names))
