"""progress.json: what each step of an unfinished study came to.

A study with one seed always takes the same steps. So it is resumed by running it again, with the steps that are in
its journal read instead of played.
"""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulate import shell
from simulate.engine.sources import digest
from simulate.errors import InputError, SimulateError
from simulate.files import always, remove_file, require_writable, write_files
from simulate.report.folder import PAGES, PROGRESS, is_report
from simulate.report.progress import notify
from simulate.store.folders import require_empty
from simulate.store.json_files import LARGEST_STUDY, read_json
from simulate.store.json_schema import faults

FORMAT_VERSION = 1
SHAPE = {"format_version": int, "study": str, "command": str, "checksum": str, "steps": [str]}
SAVE_SECONDS = 10


class Journal:
    def __init__(self, study: str, command: str) -> None:
        """`study` is a hash of all that decides the steps."""
        self.study, self.command, self.steps, self.taken = study, command, list[str](), 0
        self.file: Path | None = None
        self.saved_at, self.is_taken_up = time.monotonic(), False

    def keep_in(self, folder: Path) -> None:
        """It must be empty, or hold this very study unfinished."""
        if not (folder / PROGRESS).exists():
            require_empty(folder)
        require_writable(folder, PAGES, is_report)
        self.keep_as(folder / PROGRESS)

    def keep_as(self, file: Path) -> None:
        if file.exists():
            self.take_up(file)
            notify(f"{file} holds this study, unfinished; going on with it.")
        self.file = file

    def discard(self) -> None:
        if self.file:
            remove_file(self.file)

    def take_up(self, file: Path) -> None:
        try:
            stored = read_json(file, LARGEST_STUDY)
        except (OSError, ValueError):
            stored = None
        if isinstance(stored, dict) and stored.get("format_version") in range(FORMAT_VERSION + 1, 1000):
            raise InputError(f"{file} was written by a newer version: it has format {stored['format_version']}")
        if any(faults(stored, SHAPE)) or stored["checksum"] != digest(stored["steps"]):
            raise InputError(f"{file} is damaged, or is no study's; name a new or empty folder")
        if stored["study"] != self.study:
            cause = "its options, rules, bots or version differ from these, or a bot came from no file"
            command = shell.retyped(stored["command"])
            raise InputError(f"{file} is of another unfinished study: {cause}.\nIt was begun by: {command}")
        self.steps, self.is_taken_up = stored["steps"], True

    @property
    def has_next(self) -> bool:
        return self.taken < len(self.steps)

    def next(self) -> Any:
        self.taken += 1
        return json.loads(self.steps[self.taken - 1])

    def add(self, outcome: Any) -> None:
        self.steps.append(json.dumps(outcome, separators=(",", ":")))
        if time.monotonic() > self.saved_at + SAVE_SECONDS:
            with suppress(SimulateError):  # the disk may have room again by the end
                self.save()

    def save(self) -> None:
        self.saved_at = time.monotonic()
        if self.file:
            head = {"format_version": FORMAT_VERSION, "study": self.study, "command": self.command}
            text = json.dumps({**head, "checksum": digest(self.steps), "steps": self.steps}, indent=1)
            write_files(self.file.parent, {self.file.name: text}, always)
