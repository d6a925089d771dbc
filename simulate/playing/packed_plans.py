"""A plan as data for another machine. What many plans share is a part of its own, so that it travels once."""

import io
import os
import pickle
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.bots.user_code import ELSEWHERE, NEIGHBOURS
from simulate.engine.run.match import Plan
from simulate.engine.sources import digest
from simulate.errors import InputError
from simulate.framework.definition import ConfiguredRules
from simulate.framework.line_up import ORIGINS
from simulate.framework.trained.seating import SeatedPolicy, TrainedBot
from simulate.planning.plans import configured, source_hashes

MOST_PARTS = 64  # of each kind, that are kept ready


class Code(NamedTuple):
    """A user's Python file, with those that it imports and reads."""

    name: str  # among `files`
    files: Mapping[str, bytes]
    data: Mapping[str, str]  # the hash of all that it read, sent or not


class PackedRules(NamedTuple):
    game: str  # a name
    game_file: str | None  # like the effects, the key of a part
    effects: Sequence[str]
    facts: Mapping[str, Any]
    players: int
    source_hashes: Mapping[str, str]


class PackedEntry(NamedTuple):
    script: Mapping[str, str]  # its origin, with the key of a part as the `file`
    trained: str | None  # the key of a part
    fields: Mapping[str, Any]  # the rest of the contestant


class PackedPlan(NamedTuple):
    rules: str  # the key of a part
    entries: Sequence[PackedEntry]
    fields: Mapping[str, Any]  # the rest of the plan
    observed: bool


Parts = dict[str, bytes]  # pickled, by key


class PlainPickler(pickle.Pickler):
    """A user's game has enums of its own, such as its decisions, which no worker can import."""

    def reducer_override(self, thing: object) -> Any:
        return (int, (int(thing),)) if isinstance(thing, IntEnum) else NotImplemented


def pickled(thing: object) -> bytes:
    PlainPickler(file := io.BytesIO()).dump(thing)
    return file.getvalue()


def as_part(thing: object) -> tuple[str, bytes]:
    content = pickled(thing)
    return digest([content]), content


def code_in(file: Path) -> Code:
    """The files keep their places relative to each other."""
    data = data_of([file])
    beside = [file.parent / name for name in data if (file.parent / name).is_file()]
    files = [each for each in (file, *NEIGHBOURS[file], *ELSEWHERE[file], *beside) if each.anchor == file.anchor]
    root = os.path.commonpath([each.parent for each in files])
    try:
        contents = {each.relative_to(root).as_posix(): each.read_bytes() for each in files}
    except OSError as error:
        raise InputError(f"{error.filename}: cannot read it, to send it to workers: {error.strerror}") from None
    return Code(file.relative_to(root).as_posix(), contents, data)


def script_of(entry: Contestant) -> Mapping[str, str]:
    """The origin of its scripted bot, from before any rules adapted that to their cards."""
    bot: Strategy = entry.strategy
    while bot not in ORIGINS and bot.base and not bot.functions and bot.name == bot.base.name:
        bot = bot.base
    if bot not in ORIGINS:
        raise InputError(f"the bot {entry.label} came from no file, so it cannot be sent to workers; save it as one")
    return ORIGINS[bot]


def other_fields(record: Any, *left_out: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__ if name not in left_out}


class Packer:
    """For one command."""

    def __init__(self) -> None:
        self.code = cache(lambda file, source_hash: as_part(code_in(Path(file))))
        self.rules, self.trained = lru_cache(MOST_PARTS)(self._rules), lru_cache(MOST_PARTS)(as_part)

    def _rules(self, rules: ConfiguredRules, players: int) -> tuple[str, Parts]:
        effects = [self.code(*each) for each in rules.code.items()]
        own = [self.code(*rules.definition.file)] if rules.definition.file else []
        keys = own[0][0] if own else None, [key for key, _ in effects]
        key, content = as_part(PackedRules(rules.kernel.name, *keys, rules.facts(), players, source_hashes(rules)))
        return key, dict([(key, content), *own, *effects])

    def entry(self, entry: Contestant, parts: Parts) -> PackedEntry:
        script, trained = dict(script_of(entry)), None
        if "file" in script:
            script["file"], content = self.code(script["file"], script["source_hash"])
            parts[script["file"]] = content
        if entry.trained:
            bot = entry.trained.bot if isinstance(entry.trained, SeatedPolicy) else entry.trained
            assert isinstance(bot, TrainedBot), "a bot that is still learning stays on this machine"
            trained, content = self.trained(bot)
            parts[trained] = content
        return PackedEntry(script, trained, other_fields(entry, "strategy", "trained", "origin", "typed"))

    def pack(self, plan: Plan, observed: bool) -> tuple[bytes, Parts]:
        rules, shared = self.rules(configured(plan), plan.players)
        parts = dict(shared)
        entries = [self.entry(entry, parts) for entry in plan.contestants]
        return pickled(PackedPlan(rules, entries, other_fields(plan, "rules", "contestants"), observed)), parts
