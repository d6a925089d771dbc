"""Taking up a run where it stopped."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from simulate.analysis.summary import add_wins
from simulate.analysis.win_rates import WinCounts
from simulate.api.changes import changes_between
from simulate.errors import InputError, SimulateError
from simulate.report.progress import notify
from simulate.store.chunks import Chunk
from simulate.store.folders import chunk_file_name, chunks_in, require_empty, strangers_in
from simulate.store.manifest import FILE_NAME, Manifest, read_manifest
from simulate.store.reader import read_file

MOST_CHANGES_TOLD = 10


def stored_manifest(folder: Path) -> Manifest | None:
    """None if no run has started there."""
    if (folder / FILE_NAME).exists():
        return read_manifest(folder)
    (folder / f".{FILE_NAME}.tmp").unlink(missing_ok=True)
    require_empty(folder)
    return None


def require_same(stored: Manifest, now: Manifest, folder: Path) -> None:
    def code(manifest: Manifest) -> list[Any]:
        return [manifest["source_hashes"], *(entry.get("source_hash") for entry in manifest["line_up"])]

    changes = list(map(str, changes_between(stored, now)))
    changes += [f"tables: {stored['tables']} -> {now['tables']}"] * (set(stored["tables"]) != set(now["tables"]))
    if not changes and code(stored) != code(now):
        changes.append(f"the code of simulate or its bots, since version {stored['version']} played them")
    if not all(entry.get("source_hash") is not None for entry in now["line_up"]):
        changes.append("a bot came from no file, so it cannot be told to be the same")
    if changes:
        lines = "".join(f"\n  {change}" for change in changes[:MOST_CHANGES_TOLD])
        raise InputError(f"{folder} holds other games than these:{lines}\nIt was played by: {stored['command']}")


def sound_chunks(folder: Path, manifest: Manifest, counts: WinCounts) -> list[range]:
    """Counts the wins in those that are whole in every table, and clears away what is left of any other."""
    sound = []
    for notice in strangers_in(folder, manifest["tables"]):
        notify(f"Warning: {notice}")
    for games in sorted(
        {games for name in manifest["tables"] for games in chunks_in(folder / name)}, key=lambda games: games.start
    ):
        try:
            tables = {name: read_file(folder, name, games, manifest["players"]) for name in manifest["tables"]}
        except InputError as error:
            notify(f"{error}; its games are played again")
        else:
            add_wins(counts, Chunk(games, manifest["players"], False, tables.__getitem__))
            sound.append(games)
    names = set(map(chunk_file_name, sound))
    try:
        for name in manifest["tables"]:
            ours = [
                *map(chunk_file_name, chunks_in(folder / name)),
                *(f.name for f in (folder / name).glob(".*.parquet.tmp")),
            ]
            for stray in set(ours) - names:
                (folder / name / stray).unlink()
    except OSError as error:
        raise SimulateError(f"{folder}: cannot write the results: {error.strerror}") from None
    return sound


def gaps(wanted: range, kept: Sequence[range]) -> Iterator[range]:
    start = wanted.start
    for chunk in [*kept, range(wanted.stop, wanted.stop)]:
        if missing := range(start, min(chunk.start, wanted.stop)):
            yield missing
        start = max(start, chunk.stop)
