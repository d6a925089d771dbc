"""Taking up a run where it stopped."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from simulate import shell
from simulate.analysis.win_rates import WinCounts
from simulate.errors import InputError
from simulate.planning.changes import changes_between
from simulate.report.progress import notify
from simulate.rules.differences import changed_values
from simulate.store.chunks import Chunk
from simulate.store.folders import chunks_in, require_empty, strays_in
from simulate.store.manifest import FILE_NAME, Manifest, read_manifest
from simulate.store.reader import read_file, refuse_other_runs, refuse_overlaps

MOST_CHANGES_TOLD = 10


class Kept(NamedTuple):
    sound: list[range]  # whole in every table
    broken: list[range]  # played again as the same chunks, so that each file gives way only to its replacement


def stored_manifest(folder: Path, command: str, resume: bool) -> Manifest | None:
    """None if no run has started there. The very command that left a run unfinished takes it up."""
    if (folder / FILE_NAME).exists() and resume:
        return read_manifest(folder)
    with suppress(InputError):
        stored = read_manifest(folder)
        if stored["command"] == command and not stored["progress"].get("complete"):
            notify(f"{folder} holds this run, unfinished; going on with it.")
            return stored
    require_empty(folder)
    return None


def require_same(stored: Manifest, now: Manifest, folder: Path) -> None:
    def code(manifest: Manifest) -> list[Any]:
        return [manifest["source_hashes"], *(entry.get("source_hash") for entry in manifest["line_up"])]

    changes = list(map(str, changes_between(stored, now)))
    if set(stored["tables"]) != set(now["tables"]):
        changes.append(f"tables: {stored['tables']} -> {now['tables']}")
    changes += map(str, changed_values(stored.get("toolchain") or now["toolchain"], now["toolchain"]))
    if not changes and code(stored) != code(now):
        changes.append(f"the code of simulate or its bots, since version {stored['version']} played them")
    if not all(entry.get("source_hash") is not None for entry in now["line_up"]):
        changes.append("a bot came from no file, so it cannot be told to be the same")
    if changes:
        lines = "".join(f"\n  {change}" for change in changes[:MOST_CHANGES_TOLD])
        command = shell.retyped(stored["command"])
        raise InputError(f"{folder} holds other games than these:{lines}\nIt was played by: {command}")


def kept_chunks(folder: Path, manifest: Manifest, counts: WinCounts, most_games: int) -> Kept:
    """Counts the wins in the sound ones. It changes nothing."""
    found = {games for name in manifest["tables"] for games in chunks_in(folder / name)}
    chunks, kept = sorted(found, key=lambda games: games.start), Kept([], [])
    refuse_other_runs(folder, manifest)
    refuse_overlaps(folder, chunks)
    if chunks and chunks[-1].stop > most_games:
        raise InputError(f"{folder} already holds games up to {chunks[-1].stop:,}; a run cannot be shortened")
    for notice in strays_in(folder, manifest["tables"]):
        notify(f"Warning: {notice}")
    for games in chunks:
        try:
            tables = {name: read_file(folder, manifest, name, games) for name in manifest["tables"]}
        except InputError as error:
            notify(f"{error}; its games are played again")
            kept.broken.append(games)
        else:
            counts.add_chunk(Chunk(games, manifest["players"], counts.contest, tables.__getitem__))
            kept.sound.append(games)
    return kept


def gaps(wanted: range, kept: Sequence[range]) -> Iterator[range]:
    start = wanted.start
    for chunk in [*kept, range(wanted.stop, wanted.stop)]:
        if missing := range(start, min(chunk.start, wanted.stop)):
            yield missing
        start = max(start, chunk.stop)
