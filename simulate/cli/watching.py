"""`--watch`: a command runs again whenever a file that it read is saved."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from simulate import SimulateError

PAUSE = 0.25  # seconds between looks
OURS = (".parquet", ".o", ".pyc")
INPUTS = (".py", ".toml", ".csv", ".tsv", ".xlsx", ".xlsm")  # a new one in a folder that was listed counts as a save
WRITING = ("out", "resume", "init", "update")


def stamp(path: Path) -> object:
    with suppress(OSError):
        if not path.is_dir():
            return path.stat().st_mtime_ns, path.stat().st_size
        return {file.name for file in path.iterdir() if file.suffix.lower() in INPUTS and file.name[0] not in ".~"}
    return None


class Watcher:
    def __init__(self) -> None:
        self.read: dict[Path, object] = {}  # as each was then, so that a save during the command counts
        self.written: set[Path] = set()
        self.is_listening = False
        sys.addaudithook(self.hear)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not (self.is_listening and event in ("open", "os.listdir", "os.rename")):
            return
        if isinstance(name := arguments[event == "os.rename"], str | os.PathLike):
            path = Path(name).absolute()
            if event == "os.rename" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
                self.written.add(path)
            elif path not in self.read and path.suffix not in OURS:
                self.read[path] = None  # or listing it for its stamp would be heard again
                self.read[path] = stamp(path)

    def run(self, command: Callable[[], None], named: list[Path]) -> None:
        from simulate.engine.bots.data_files import is_users

        self.read, self.written, self.is_listening = {path.absolute(): stamp(path) for path in named}, set(), True
        try:
            with suppress(SystemExit):  # a verdict's status
                command()
        except SimulateError as error:
            click.echo(f"Error: {error}", err=True)
        finally:
            self.is_listening = False
        outputs = self.written | {path.parent for path in self.written}
        self.read = {k: v for k, v in self.read.items() if k not in outputs and is_users(k.resolve(), Path.cwd())}

    def wait(self) -> Path:
        """Until a file has changed, and has then stayed as it is: a save may take several writes."""
        last = None
        while True:
            now = {path: stamp(path) for path in self.read}
            if now == last and (changed := [path for path in now if now[path] != self.read[path]]):
                return changed[0]
            last = now
            time.sleep(PAUSE)


def watchable(command: click.Command) -> None:
    once: Any = command.callback

    @wraps(once)
    def callback(watch: bool, **options: Any) -> None:
        if not watch:
            once(**options)
            return
        for key in (key for key in WRITING if options.get(key)):
            raise click.UsageError(f"--watch runs the command many times, so it cannot go with --{key}")
        watcher, named = Watcher(), [Path(path) for path in options.get("rules") or ()]
        while True:
            watcher.run(lambda: once(**options), named)
            click.echo("Watching its files. Save one to run it again, or press Ctrl-C.", err=True)
            sys.stdout.flush()
            click.echo(f"\n{watcher.wait().name} has changed.", err=True)

    command.params.append(click.Option(["--watch"], is_flag=True, help="Run again whenever one of its files is saved."))
    command.callback = callback
