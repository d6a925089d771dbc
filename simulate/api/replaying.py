"""Play one stored game again and tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simulate.api.planning import PathLike, configured, plan_from, several, source_hashes, whole
from simulate.engine.match import Match
from simulate.engine.runner import Tracer
from simulate.engine.strategy import Strategy
from simulate.engine.units import Build
from simulate.engine.worker import Cells
from simulate.report.progress import notify
from simulate.store.columns import to_arrow
from simulate.store.reader import StoredRun

MOST_DIFFERENCES_SHOWN = 6

Rows = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True, repr=False)
class Replay:
    story: str
    differences: list[str]  # from the stored rows
    changed: list[str]  # what has been edited since the run

    @property
    def matches(self) -> bool:
        return not self.differences

    @property
    def verdict(self) -> str:
        if self.matches:
            return "This matches the stored game."
        cause = "Nothing that the run recorded has changed: does a bot use a clock, a file or unseeded randomness?"
        lines = ["WARNING: this is not the stored game: it now comes out differently."]
        lines.append(f"Changed since the run: {', '.join(self.changed)}." if self.changed else cause)
        return "\n".join(lines + [f"  {difference}" for difference in self.differences[:MOST_DIFFERENCES_SHOWN]])

    def __repr__(self) -> str:
        return f"{self.story}\n\n{self.verdict}"


def replay(folder: PathLike, game: int, *, strategies: Strategy | Sequence[Strategy] = ()) -> Replay:
    """Tell game number `game` of a result folder. `strategies` supplies any bots that came from no file."""
    run, number = StoredRun(Path(folder)), whole("the game number", game, 0, 10**12)
    stored = {name: run.read_game(name, number).to_pylist() for name in ("games", "seats")}
    plan = plan_from(run.manifest, run.folder, several(strategies))
    rules = configured(plan)
    match, played = Match(plan, Build(notify), traced=True), dict[str, list[dict[str, Any]]]()

    def consume(chunk: range, cells: dict[str, Cells]) -> None:
        played.update({name: to_arrow(name, match.tables[name], number, cells[name]).to_pylist() for name in stored})

    tracer = Tracer(match, number, consume)
    tracer.run(jobs=1)
    names = [match.contestant_at(number, seat).label for seat in range(plan.players)]
    heading = f"Game {number} of {plan.rules.kernel.name}, seed {plan.seed}."
    notes = [f"It rests on stand-ins: {'; '.join(rules.stand_ins())}."] if rules.stand_ins() else []
    changed = [
        f"the {part}'s code"
        for part, now in source_hashes(rules).items()
        if run.manifest["source_hashes"].get(part) != now
    ]
    for entry, contestant in zip(run.manifest["line_up"], plan.contestants, strict=True):
        if contestant.origin.get("source_hash") != entry.get("source_hash") and contestant.origin:
            changed.append(f"bot {contestant.label}")
    for entry, (file, now) in zip(run.manifest.get("rule_code", ()), rules.code.items(), strict=False):
        changed += [file.name] * (entry["source_hash"] != now)
    story = "\n".join([heading, *notes, *rules.narrate(tracer.events, names)])
    return Replay(story, list(differences(stored, played)), list(dict.fromkeys(changed)))


def differences(stored: Rows, played: Rows) -> Iterator[str]:
    """Scores first. A column that only one side has is a change of format, not of the game."""
    found = [
        (column, f"seat {old['seat']}'s " if table == "seats" else "", value, new[column])
        for table in ("seats", "games")
        for old, new in zip(stored[table], played[table], strict=True)
        for column, value in old.items()
        if new.get(column, value) != value
    ]
    for column, whose, old_value, new_value in sorted(found, key=lambda difference: difference[0] != "score"):
        yield f"{whose}{column} was {old_value}, and is now {new_value}"
