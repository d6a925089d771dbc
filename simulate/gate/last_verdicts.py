"""The last verdicts on each check file, kept in the cache, for when only names, comments or docstrings change."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from simulate.engine.jit import cache
from simulate.engine.sources import PACKAGE, digest, folder_hash
from simulate.framework.things import UNPLAYED, can_alter_play
from simulate.gate.check_runs import CheckRun
from simulate.gate.earlier import Facts
from simulate.planning.plans import configured, identity
from simulate.report.data_files import as_json
from simulate.rules.differences import Change

AS_LAST_TIME = (
    "Nothing that can affect play has changed since the last check, so its verdict stands and no game was played."
)


def play_identity(facts: Facts) -> str:
    """The same for rules, bots and code that differ only in what cannot affect play."""
    settings = {key: value for key, value in facts["rules"].items() if can_alter_play(Change(key, "", ""))}
    rows = [
        [table, {column: cell for column, cell in row.items() if column == "id" or column not in UNPLAYED}]
        for table, own in facts["cards"].items()
        for row in own
    ]
    bots = [[bot["label"], bot["params"], bot.get("kit")] for bot in facts["line_up"]]
    rest = [facts.get(key) for key in ("game", "seed", "players", "fixed_seats", "code", "simulate")]
    return digest([json.dumps([settings, rows, bots, rest], sort_keys=True)])


class LastVerdicts:
    def __init__(self, run: CheckRun) -> None:
        assert run.setup.file
        self.run = run
        limits = [repr(replace(check, place="")) for check in run.every], [check.name for check in run.checks]
        options = limits, run.looks, run.meter.most, run.adapting_minutes, run.baseline and run.baseline.lines
        parts = [folder_hash(PACKAGE), str(run.path.resolve()), play_identity(run.facts), ascii(options)]
        self.name, self.earlier = (
            cache.file_name("Verdicts", digest(parts)),
            [play_identity(run.earlier.facts), bool(run.earlier.side), run.has_commit],
        )
        paths = configured(run.plan).sources.paths
        files = (file for path in paths for file in ([path] if path.is_file() else sorted(path.glob("*.toml"))))
        self.written = digest([run.setup.file.layer.text, identity(run.facts), *(file.read_bytes() for file in files)])
        self.is_known = all(bot.origin for bot in run.plan.contestants)  # a bot from no file has no hash

    def recall(self) -> dict[str, Any] | None:
        """The very same files are judged afresh, since somebody has asked for that."""
        last = json.loads(cache.read(self.name) or "null") if self.is_known else None
        if not last or last["written"] == self.written:
            return None
        verdicts = last["verdicts"]
        if last["earlier"] == self.earlier or (
            verdicts["verdict"] == "pass" and not self.run.earlier.since.alters_play
        ):
            return dict(verdicts, games=0, warnings=list(dict.fromkeys([AS_LAST_TIME, *verdicts["warnings"]])))
        return None

    def keep(self, verdicts: Mapping[str, Any]) -> None:
        last = {"written": self.written, "earlier": self.earlier, "verdicts": as_json(verdicts)}
        if self.is_known and verdicts["games"]:
            cache.write(self.name, json.dumps(last).encode())
