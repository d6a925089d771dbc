"""The games of a stored run that timed out."""

import sys

from simulate import shell
from simulate.analysis.timeouts import Timeouts, timed_out_in
from simulate.paths import relative
from simulate.runs.replay_options import replay_options
from simulate.store.reader import StoredRun


def timeouts_of(run: StoredRun, most: int = sys.maxsize, by_options: bool = False) -> Timeouts:
    """Among the first `most` games. With `by_options`, the command names no folder, which may be temporary."""
    source, *options = (
        replay_options(run.manifest["command"]) if by_options else [relative(run.folder) or run.folder.name]
    )
    found = Timeouts()
    for games in run.chunks:
        wanted = range(games.start, min(games.stop, most))
        timed_out = [n for n in timed_out_in(run.chunk(games, {"games": ["game", "outcome"]})) if n in wanted]
        command = shell.typed(["simulate", "replay", source, str(timed_out[0]), *options]) if timed_out else ""
        found = found.plus(Timeouts(len(wanted), len(timed_out), command))
    return found
