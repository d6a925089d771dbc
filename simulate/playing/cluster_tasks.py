"""What a Dask worker does: it unpacks a plan, plays a chunk, and keeps what it has made for the command's next task."""

import pickle
import re
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.bots.trust import trusting_only
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.worker import Played, Worker
from simulate.engine.sources import digest, play_hash
from simulate.errors import GameError, InputError, SimulateError
from simulate.framework.definition import ConfiguredRules, GameDefinition, RuleSources
from simulate.framework.line_up import BotFinder, bot_in_file
from simulate.planning.plans import source_hashes
from simulate.playing.packed_plans import MOST_PARTS, Code, PackedEntry, PackedPlan, PackedRules, Parts
from simulate.registry import find_game
from simulate.store.folders import TemporaryFolder

Encode = Callable[[Match, range, Played], Any]  # what a task returns of a chunk

CODE_HASH = play_hash(__name__, "simulate.playing.encodings")
MOST_COMMANDS, MOST_MATCHES = 4, 16  # that a worker keeps ready
OTHER_CODE = "a worker has other code than this machine: install the same version on all"

_unpacking = threading.Lock()


class Order(NamedTuple):
    """All that the tasks of one batch have in common."""

    command: str  # unique
    plan: bytes
    keys: Sequence[str]  # of its parts
    details: Sequence[str]
    encode: Encode


@cache
def copies() -> TemporaryFolder:
    """One for the process: a file's path is part of the name under which its compiled code is cached."""
    return TemporaryFolder()


def without_copies(error: Exception) -> str:
    """Its message, with the user's files named from their own folder."""
    return re.sub(rf"{re.escape(str(Path(tempfile.gettempdir(), 'simulate-')))}\w+.[0-9a-f]+.", "", str(error))


class Unpacker:
    """For one command. A worker's threads share it."""

    def __init__(self) -> None:
        self.build, self.parts, self.read_bot = Build(), Parts(), cache(bot_in_file)
        self.code, self.game = cache(self._code), cache(self._game)
        self.rules, self.league = lru_cache(MOST_PARTS)(self._rules), lru_cache(MOST_PARTS)(self.part)
        self.seated, self.match = lru_cache(MOST_PARTS)(self._seated), lru_cache(MOST_MATCHES)(self._match)

    def part(self, key: str) -> Any:
        return pickle.loads(self.parts[key])

    def _code(self, key: str) -> tuple[Path, Mapping[str, str]]:
        """Its copy here, and the hashes of what it should read."""
        code: Code = self.part(key)
        folder = copies().folder / digest(each for pair in code.files.items() for each in pair)
        for name, content in code.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder / code.name, code.data

    def running(self, keys: Sequence[str], run: Callable[..., Any]) -> Any:
        """`run` is given the copies of these files."""
        copied = list(map(self.code, keys))
        with trusting_only([file for file, _ in copied]):
            made = run(*(file for file, _ in copied))
        for file, data in copied:
            if differing := sorted({name for name, _ in data.items() ^ data_of([file]).items()}):
                raise SimulateError(f"a worker's {', '.join(differing)} differs from this machine's")
        return made

    def _game(self, name: str, key: str | None) -> GameDefinition:
        return self.running([key], lambda file: find_game(str(file))) if key else find_game(name)

    def _rules(self, key: str) -> tuple[ConfiguredRules, int]:
        packed: PackedRules = self.part(key)
        game, facts = self.game(packed.game, packed.game_file), packed.facts

        def read(*effects: Path) -> ConfiguredRules:
            sources = RuleSources(None, effects, facts["rules"], "the rules", facts["cards"])
            return game.rules(sources).at_table(packed.players)

        rules = self.running(packed.effects, read)
        if source_hashes(rules) != packed.source_hashes:
            raise SimulateError(OTHER_CODE)
        return rules, packed.players

    def _seated(self, trained: str, rules: str) -> Any:
        return self.league(trained).seated(*self.rules(rules), self.build)

    def script(self, origin: Mapping[str, str], rules: ConfiguredRules) -> Strategy:
        find = BotFinder(rules, read=self.read_bot).find
        if "file" in origin:
            bot, here = self.running([origin["file"]], lambda file: find(str(file)))
        else:
            bot, here = find(origin["built_in"])
        if here["source_hash"] != origin["source_hash"]:
            raise SimulateError(OTHER_CODE)
        return rules.adapted(bot)

    def entry(self, packed: PackedEntry, rules: str) -> Contestant:
        trained = self.seated(packed.trained, rules) if packed.trained else None
        return Contestant(strategy=self.script(packed.script, self.rules(rules)[0]), trained=trained, **packed.fields)

    def _match(self, plan: bytes) -> Match:
        packed: PackedPlan = pickle.loads(plan)
        entries = [self.entry(entry, packed.rules) for entry in packed.entries]
        return Match(Plan(self.rules(packed.rules)[0], entries, **packed.fields), self.build, observed=packed.observed)


@lru_cache(MOST_COMMANDS)
def unpacker_for(command: str) -> Unpacker:
    return Unpacker()


def play_chunk(code_hash: str, pickled_order: bytes, first: int, count: int, *parts: bytes) -> Any:
    """Its arguments are plain data, so that another version gets far enough to say that it is one. A worker's own
    troubles must not look like those of the connection."""
    if code_hash != CODE_HASH:
        raise SimulateError(OTHER_CODE)
    order: Order = pickle.loads(pickled_order)
    try:
        with _unpacking:
            unpacker = unpacker_for(order.command)
            unpacker.parts = dict(zip(order.keys, parts, strict=True))
            match = unpacker.match(order.plan)
        worker = Worker(match, count, order.details)
        worker.start_chunk(first)
        worker.play(first, count)
        return order.encode(match, range(first, first + count), worker.played())
    except GameError as error:
        error.args = (without_copies(error),)
        raise error from None
    except (InputError, OSError) as error:
        advice = "Workers get your Python files and the files that those read from beside them, but no packages"
        raise SimulateError(f"on a worker, {without_copies(error)}. {advice}") from None
