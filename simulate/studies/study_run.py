"""One run of a study: its folder, its journal, and its report, which is partial after Ctrl-C."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from itertools import starmap
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

from simulate import shell
from simulate.analysis.findings import FEWEST_TO_JUDGE, listed
from simulate.analysis.firings import firing_rows, never_fired
from simulate.analysis.timeouts import Timeouts
from simulate.engine.game import CountedEffect
from simulate.engine.run.match import Plan
from simulate.engine.sources import PACKAGE, digest, folder_hash
from simulate.errors import GameError, InputError, SimulateError
from simulate.files import Contents, holds, require_writable, write_files
from simulate.learning.learners import training_notices
from simulate.paths import PathLike, portable_forms
from simulate.planning.plans import describe, identity
from simulate.planning.setups import NOT_IN_A_COMMAND, Setup
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.cluster import ClusterError
from simulate.report.cards import card_section
from simulate.report.data_files import Row
from simulate.report.document import Document, Section
from simulate.report.folder import PROGRESS, stored_summary
from simulate.report.progress import notify
from simulate.report.provenance import once_each, provenance, stand_in_warning, subtitle
from simulate.report.study import Interrupted, Study
from simulate.store.folders import next_free_folder
from simulate.store.locks import LOCK, holding, locked
from simulate.studies.journal import Journal

T = TypeVar("T")

MOST_NOTICES = 3
IN_A_PLAN = ("players", "strategies", "variant", "rules", "set", "seed", "fixed_seats")


class StudyRun(BatchRunner):
    """Enter it to play, and end with `conclude`."""

    def __init__(
        self,
        kind: str,
        setup: Setup,
        plans: Sequence[Plan],
        out: PathLike | None,
        resume: bool,
        file: Path | None = None,
        reads: Sequence[str] = (),
        compared: Sequence[Plan] = (),
    ) -> None:
        """`plans` hold all the rules and bots in play, and the report describes the first. A study that writes one
        `file` has no folder. `reads` is any other text that it rests on, such as a file's, and `compared` are
        further plans that follow from these."""
        super().__init__(setup)
        if resume and out is None and file is None:
            raise InputError("--resume needs --out, to name the folder to take up")
        self.kind, self.plan, self.resume = kind, plans[0], resume
        self.out, self.file = None if out is None else Path(out), file
        options = sorted(
            shell.stored(Setup("", {key: value}).words(""))
            for key, value in setup.given.items()
            if key not in (*IN_A_PLAN, *NOT_IN_A_COMMAND)
        )
        parts = [
            kind,
            setup.file.layer.text if setup.file else "",
            folder_hash(PACKAGE),
            *options,
            *reads,
        ]
        self.journal = Journal(digest([*parts, *(identity(describe(plan, "")) for plan in plans)]), setup.command(kind))
        labels = [entry.label for plan in plans for entry in plan.contestants]
        self.private_paths = portable_forms([*setup.words(kind), *labels, str(out or file)])
        self.locks, self.learners.compared = ExitStack(), [*plans, *compared]
        self.is_partial = self.is_in_step = False
        self.finished: Mapping[str, Any] = {}  # the summary in a folder that needs no resuming
        self.study: Study | None = None

    def __enter__(self) -> Self:
        with ExitStack() as locks:
            if self.out:
                locks.enter_context(holding(self.out))
                self.claim_folder(self.out)
            elif self.file:
                self.claim_file(self.file, locks)
            super().__enter__()
            self.locks = locks.pop_all()
        return self

    def claim_folder(self, folder: Path) -> None:
        stored = stored_summary(folder)
        is_same = sorted(str(stored.get("command")).split()) == sorted(self.journal.command.split())
        if self.resume and is_same and not (folder / PROGRESS).exists():
            notify(f"{folder} holds this study, finished. It is played again to show it, and nothing is written.")
            self.finished = stored
        else:
            self.journal.keep_in(folder)

    def claim_file(self, file: Path, locks: ExitStack) -> None:
        journal = file.with_suffix(f".{PROGRESS}")
        require_writable(file.parent, [] if journal.exists() else [file.name])
        file.parent.mkdir(parents=True, exist_ok=True)
        locks.enter_context(locked(file.with_name(f"{LOCK}-{file.name}"), file))
        self.journal.keep_as(journal)

    def step(self, work: Callable[[], T]) -> T:
        if self.is_in_step:
            return work()
        if not self.journal.taken:  # the folder is this study's from now on, even after a kill
            self.journal.save()
        before, is_stored = self.games, self.journal.has_next
        if not is_stored:
            self.is_in_step, known, earlier, self.timeouts = True, len(self.stand_ins), self.timeouts, {}
            so_far, self.fired = self.fired, Counter(dict.fromkeys(self.fired, 0))
            try:
                outcome = work()
                met = list(self.stand_ins)[known:], list(self.table_sizes), self.timeouts
                firings = list(self.fired)[len(so_far) :], list(self.fired.values())
                self.journal.add([self.games - before, *met, *firings, outcome])
            finally:
                self.is_in_step, self.games, self.timeouts, self.fired = False, before, earlier, so_far
        games, stand_ins, sizes, timeouts, new_effects, fired, outcome = self.journal.next()
        for effect, count in zip([*self.fired, *starmap(CountedEffect, new_effects)], fired, strict=True):
            self.fired[effect] += count
        for where, counted in timeouts.items():
            self.count_timeouts(where, Timeouts(*counted))
        self.games, self.table_sizes = before + games, self.table_sizes | set(sizes)
        self.stand_ins |= dict.fromkeys(stand_ins)
        if is_stored and self.bar:
            self.bar.follower()(games)
        return outcome

    @contextmanager
    def until_interrupted(self, has_something: Callable[[], object]) -> Iterator[None]:
        """Ctrl-C ends the play within, and the study goes on to report what it has."""
        try:
            yield
        except KeyboardInterrupt:
            self.is_partial = True
            if not has_something():
                raise

    def conclude(
        self,
        findings: Sequence[str],
        no_findings: str,
        sections: Sequence[Section],
        tables: Mapping[str, Sequence[Row]],
        warnings: Sequence[str] = (),
        files: Contents | None = None,
        **more: Any,
    ) -> Study:
        """`files` are written beside the report, or alone. A study whose games mostly time out is refused."""
        self.close()
        endless = {where: counted for where, counted in self.timeouts.items() if counted.are_most}
        if endless and len(endless) == len(self.timeouts):
            if self.is_partial:
                raise KeyboardInterrupt
            raise GameError(reduce(Timeouts.plus, endless.values()).notice())
        notices = [counted.notice(where) for where, counted in endless.items()]
        more_of_them = [f"Nor is there a verdict for {listed(list(endless)[MOST_NOTICES:])}."]
        findings = [*notices[:MOST_NOTICES], *(more_of_them if notices[MOST_NOTICES:] else []), *findings]
        self.study = study = self.report(findings, no_findings, sections, tables, warnings, **more)
        if self.is_partial:
            raise KeyboardInterrupt
        with suppress(SimulateError):
            self.journal.save()
        if self.finished and self.finished != study._shared_summary():
            raise InputError(f"{self.out} holds a finished study of other rules or bots; name a new or empty folder")
        if self.out and not self.finished:
            study._write(self.out, files)
        elif self.file and files:
            write_files(self.file.parent, files, lambda file: holds(file, files[file.name]))
        return study

    def report(
        self,
        findings: Sequence[str],
        no_findings: str,
        sections: Sequence[Section],
        tables: Mapping[str, Sequence[Row]],
        warnings: Sequence[str] = (),
        **more: Any,
    ) -> Study:
        setup, short = self.setup, []
        stand_ins = once_each(self.stand_ins or self.plan.rules.stand_ins())
        facts = describe(self.plan, setup.command(self.kind)) | {"stand_ins": stand_ins}
        if self.is_partial:
            place = f", at {self.doing}" if self.doing else ""
            stop = f"it was stopped after {self.games:,} games{place}"
            short.append(f"This is a partial study: {stop}. What it does not list is untested.")
        if self.fell_short:
            short.append(f"The games ran out before every figure reached ±{self.precision}.")
        if self.most < FEWEST_TO_JUDGE:
            short.append(f"Only {self.most} games were played: too few for these intervals to hold.")
        firings = firing_rows(self.fired.items())
        short += never_fired(firings, self.games)
        sizes = sorted(self.table_sizes) or [self.plan.players]
        players = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        extent = f"{self.games:,} games {'so far (a partial study)' if self.is_partial else 'in all'}"
        document = Document(
            setup.in_file.get("title", f"{self.kind.capitalize()}: {facts['title']}"),
            subtitle(facts | {"players": players}, extent),
            findings,
            no_findings,
            list(
                dict.fromkeys(
                    [
                        *warnings,
                        *training_notices(self.learners.compared, self.learners.adapts),
                        *short,
                        *stand_in_warning(facts),
                    ]
                )
            ),
            [*sections, *card_section(facts, firings), provenance(facts)],
            setup.in_file.get("about", ""),
            notes=[caveat for caveat in facts["caveats"] if caveat not in warnings],
        )
        tables = {**tables, **({"firings": firings} if firings and tables else {})}
        return Study(
            self.kind, document, facts, self.games, tables, self.private_paths, complete=not self.is_partial, **more
        )

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        with self.locks:
            super().__exit__(kind, error, traceback)
            if isinstance(error, KeyboardInterrupt) and not self.finished:
                raise self.keep_what_there_is() from None
            # Bad input and failing bots get mended, and that makes it another study.
            is_void = isinstance(error, InputError | GameError) and not (self.journal.is_taken_up or self.study)
            if error is None or is_void:
                self.journal.discard()
            elif self.journal.file and self.study:
                self.tell_how_to_go_on()
            elif self.journal.file and self.journal.steps and isinstance(error, ClusterError):
                with suppress(SimulateError):
                    self.journal.save()
                    self.tell_how_to_go_on()

    def close(self) -> None:
        """The progress bar, and the connection to a cluster."""
        super().__exit__(None, None, None)

    def keep_what_there_is(self) -> Interrupted:
        self.is_partial = self.is_partial or not self.study
        study = self.study or self.report([], self.so_far, [], {})
        try:
            if not self.journal.file and self.journal.steps:
                self.out = self.locks.enter_context(next_free_folder(self.plan.rules.kernel.name))
                self.journal.file = self.out / PROGRESS
            self.journal.save()
            if self.journal.file:
                self.tell_how_to_go_on()
            if self.out:
                study._write(self.out)
        except SimulateError as error:
            notify(f"Warning: {error}")
            return Interrupted(study, None)
        return Interrupted(study, self.out)

    def tell_how_to_go_on(self) -> None:
        again = self.setup.resuming(self.kind, str(self.out or self.file))
        notify(f"The {self.games:,} finished games are kept, as a partial study. To go on: {again}")
