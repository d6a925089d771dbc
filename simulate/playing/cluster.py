"""A run's chunks on a Dask cluster. Each worker gets the manifest and the user's files once; a task returns parquet."""

import copy
import logging
import re
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.user_code import NEIGHBOURS
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import Progress, chunk_size, chunks_of
from simulate.engine.run.worker import Worker
from simulate.errors import GameError, InputError, SimulateError
from simulate.planning.plans import code_files, configured, source_hashes
from simulate.planning.stored_plans import code_entries, plan_from
from simulate.report.progress import notify
from simulate.store.folders import TemporaryFolder
from simulate.store.manifest import Manifest
from simulate.store.writer import Files, encode_chunk

CONNECT_SECONDS = 10
TASKS_PER_THREAD = 3
MOST_JOBS_KEPT = 4
LOST = "scheduler-connection-lost"
CAUSES = {LOST: "the scheduler at {} was lost", "scheduler-restart": "the cluster at {} was restarted"}
POLL_SECONDS, POLLS_PER_COUNT = 0.01, 100

_matches: dict[str, tuple[Match, TemporaryFolder]] = {}
_compiling = threading.Lock()


@dataclass(frozen=True)
class Job:
    key: str
    manifest: Manifest  # its files are named as in `files`
    files: dict[str, bytes]

    def itself(self) -> "Job":
        return self

    def play(self, first: int, count: int) -> dict[str, bytes]:
        """On a worker, whose own troubles must not look like those of the connection."""
        temporary = re.compile(rf"{re.escape(tempfile.gettempdir())}.simulate-\w+.\d+.")  # its copy of the files
        try:
            match = match_for(self)
            worker = Worker(match, count, self.manifest["tables"])
            worker.start_chunk(first)
            worker.play(first, count)
        except GameError as error:
            error.args = (temporary.sub("", str(error)),)
            raise error from None
        except (InputError, OSError) as error:
            advice = "Workers get your Python files, but no data files or packages"
            raise SimulateError(f"on a worker, {temporary.sub('', str(error))}. {advice}") from None
        files = encode_chunk(self.manifest["run_id"], match.tables, range(first, first + count), worker.played())
        return {name: file.to_pybytes() for name, file in files.items()}


def job_for(plan: Plan, manifest: Manifest) -> Job:
    if strangers := [entry["label"] for entry in manifest["line_up"] if "source_hash" not in entry]:
        raise InputError(f"the bot {strangers[0]} came from no file, so it cannot be sent to workers; save it as one")
    sent, folders, files = copy.deepcopy(manifest), list[Path](), {}
    for place, file in zip(code_entries(sent), code_files(plan), strict=True):
        if file.parent not in folders:
            folders.append(file.parent)
        place["file_from_results"] = f"{folders.index(file.parent)}/{file.name}"
        for each in (file, *NEIGHBOURS.get(file, ())):
            if not each.is_relative_to(file.parent):
                raise InputError(
                    f"to send {file.name} to workers, keep it in one folder with its base bot, {each.name}"
                )
            files[f"{folders.index(file.parent)}/{each.relative_to(file.parent).as_posix()}"] = each.read_bytes()
    return Job(uuid.uuid4().hex, sent, files)


def match_for(job: Job) -> Match:
    """On a worker, whose threads share it."""
    with _compiling:
        if job.key not in _matches:
            temporary = TemporaryFolder()
            for name, content in job.files.items():
                (temporary.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (temporary.folder / name).write_bytes(content)
            sent = [temporary.folder / name for name in job.files]
            plan = plan_from(job.manifest, temporary.folder, named=sent)
            here = [source_hashes(configured(plan)), *(entry.origin["source_hash"] for entry in plan.contestants)]
            if here != [job.manifest["source_hashes"], *(entry["source_hash"] for entry in job.manifest["line_up"])]:
                raise SimulateError("a worker has other code than this machine: install the same version on all")
            if data_of(code_files(plan)) != job.manifest["data_files"]:
                raise SimulateError(f"a worker's {', '.join(job.manifest['data_files'])} differs from this machine's")
            for old in list(_matches)[: 1 - MOST_JOBS_KEPT]:
                del _matches[old]
            _matches[job.key] = Match(plan), temporary
        return _matches[job.key][0]


class Cluster:
    def __init__(self, client: Any, plan: Plan, manifest: Manifest, keep: Callable[[range, Files], None]) -> None:
        self.client, self.job, self.keep = client, job_for(plan, manifest), keep
        self.is_slow = any(entry.get("lookahead") for entry in manifest["line_up"])

    def play(self, stretches: Sequence[range], progress: Progress, size: int) -> None:
        """Only a few chunks for each thread are under way, so memory stays bounded. Dask replays a lost worker's."""
        from distributed import KilledWorker, as_completed

        chunks = chunks_of(stretches, size or chunk_size(sum(map(len, stretches)), self.is_slow))
        under_way, played, job = dict[Any, range](), 0, self.job
        sent = self.client.submit(job.itself, key=f"simulate-{job.key}")  # Dask copies it to each worker once
        finishing = as_completed(loop=self.client.loop)  # type: ignore[no-untyped-call]

        def top_up() -> None:
            room = TASKS_PER_THREAD * max(sum(self.client.nthreads().values()), 1) - len(under_way)
            for games in islice(chunks, max(room, 0)):
                task = self.client.submit(
                    Job.play, sent, games.start, len(games), key=f"simulate-{job.key}-{games.start}"
                )
                under_way[task] = games
                finishing.add(task)  # type: ignore[no-untyped-call]

        top_up()
        while under_way:
            self.wait_until(finishing.has_ready)
            task = next(finishing)
            games = under_way.pop(task)
            try:
                self.keep(games, task.result())
            except KilledWorker:
                raise SimulateError(f"games {games[0]} to {games[-1]} killed several workers in turn") from None
            task.release()
            progress(played := played + len(games))
            top_up()

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        polls, has_workers = 0, True
        while not is_ready():
            if polls % POLLS_PER_COUNT == POLLS_PER_COUNT - 1:
                had_workers, has_workers = has_workers, bool(self.client.nthreads())
                if had_workers and not has_workers:
                    notify("The scheduler has no workers; waiting for one.")
            time.sleep(POLL_SECONDS)
            polls += 1


@contextmanager
def quiet_dask() -> Iterator[None]:
    """It logs tracebacks of what we report in a sentence."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: install this project with its extra, as pip install ".[dask]"'
        ) from None
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TimeoutError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with quiet_dask(), client:
        try:
            yield client
        except CancelledError as error:
            reason = getattr(error, "reason", LOST)
            cause = CAUSES.get(reason, f"the scheduler at {{}} cancelled the games ({reason})")
            raise SimulateError(cause.format(address)) from None
        except OSError as error:
            if error.filename:  # a file of this machine, and no connection
                raise
            raise SimulateError(CAUSES[LOST].format(address)) from None
