"""From a user's arguments to a plan, and from a plan to a manifest."""

import json
import operator
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from simulate import __version__
from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.jit.toolchain import versions
from simulate.engine.run.match import Plan
from simulate.engine.sources import digest, play_hash
from simulate.engine.state import NOBODY
from simulate.errors import InputError
from simulate.framework.bots import built_in_bots
from simulate.framework.definition import ConfiguredRules, RuleSources
from simulate.framework.entry_points import entry_hash, installed
from simulate.framework.line_up import BotFinder
from simulate.paths import PathLike, portable, relative, shareable
from simulate.planning.commits import at_commit
from simulate.registry import GAMES, find_game
from simulate.rules.differences import Change, rule_changes
from simulate.store.choice_files import start_facts
from simulate.store.manifest import Manifest

# All that plans, plays and stores any game, the kit included.
ENGINE_HASH = play_hash("simulate.planning.setups", "simulate.engine.run.runner", "simulate.store.writer")

Paths = PathLike | Sequence[PathLike] | None
Entry = str | Path | Strategy | Contestant


def whole(name: str, value: Any, low: int, high: int) -> int:
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value}")
    return number


def several(given: Any) -> list[Any]:
    """One thing, or any number of them."""
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        return list(given)
    return [] if given is None else [given]


def paths(what: str, given: Any) -> list[Path]:
    for path in several(given):
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"{what} must be a path, not a {type(path).__name__}")
    return list(map(Path, several(given)))


def make_rules(game: str, variant: str | None, rules: Paths, settings: Mapping[str, Any] | None) -> ConfiguredRules:
    if not isinstance(settings, Mapping | None):
        raise InputError(f'set must be a dict such as {{"rounds": 7}}, not {settings!r}')
    return find_game(game).rules(RuleSources(variant, list(map(at_commit, paths("rules", rules))), settings or {}))


def table_size(rules: ConfiguredRules, players: int | None) -> int:
    counts, what = rules.player_counts, f"the number of players in {rules.kernel.name} ({rules.settings['variant']})"
    return whole(what, rules.usual_players if players is None else players, counts[0], counts[-1])


def line_up(finder: BotFinder, entries: Sequence[Entry]) -> list[Contestant]:
    return with_distinct_labels([finder.contestant(entry) for given in entries for entry in finder.spread(given)])


def make_plan(
    rules: ConfiguredRules, strategies: Sequence[Entry], players: int | None, seed: int, fixed_seats: bool
) -> Plan:
    rules = rules.at_table(size := table_size(rules, players))
    contestants = line_up(BotFinder(rules), strategies or [rules.definition.default_strategy])
    return Plan(rules, contestants, size, seed, fixed_seats or rules.fixes_seats)


def configured(plan: Plan) -> ConfiguredRules:
    assert isinstance(plan.rules, ConfiguredRules)
    return plan.rules


def with_distinct_labels(contestants: list[Contestant]) -> list[Contestant]:
    """Entries with one label are pooled in the results, so they must be one bot."""
    first: dict[str, Contestant] = {}
    for contestant in contestants:
        if first.setdefault(contestant.label, contestant) != contestant:
            raise InputError(f'two different bots are both called "{contestant.label}"; rename one')
    return contestants


def with_shared_labels(plan: Plan) -> Plan:
    """For a result folder, which holds no absolute path."""
    labels = shareable([entry.label for entry in plan.contestants])
    entries = [replace(entry, label=label) for entry, label in zip(plan.contestants, labels, strict=True)]
    return replace(plan, contestants=with_distinct_labels(entries))


def describe(plan: Plan, command: str, folder: Path | None = None) -> Manifest:
    """All that is constant over a run. `folder` is where its results go, if they are stored."""
    rules = configured(plan)
    outcome = next(column for column in plan.tables()["games"].columns if column.name == "outcome")
    start = plan.start if plan.start and plan.start.seen_by != NOBODY else None
    bots = f"{', '.join(bot.label for bot in plan.contestants)}{', in the order of their seats' * plan.fixed_seats}"
    afresh = [f"Every game starts at {start.about}, with all else dealt afresh. The bots are {bots}."] if start else []
    return {
        "version": __version__,
        "game": rules.kernel.name,
        "title": rules.definition.title,
        **({"game_file": {**locate(own[0], folder), "source_hash": own[1]}} if (own := rules.definition.file) else {}),
        "command": command,
        "seed": plan.seed,
        "players": plan.players,
        "fixed_seats": plan.fixed_seats,
        "line_up": [describe_entry(contestant, folder) for contestant in plan.contestants],
        "outcomes": list((outcome.labels or {}).values()),
        "stand_ins": rules.stand_ins(),
        "unmodelled": rules.unmodelled(),
        **({"untested": labels} if (labels := rules.untested_labels()) else {}),
        "card_texts": rules.card_texts(),
        "card_sentences": rules.card_sentences(),
        "effects": [effect._asdict() for effect in rules.counted_effects()],
        "caveats": [*afresh, *rules.caveats(), *rules.remarks({bot.label: bot.params for bot in plan.contestants})],
        "spreads": [spread._asdict() for spread in rules.spreads(plan.players)],
        **rules.contest.facts(),
        "picks_first_player": any(column.name == "turn_position" for column in plan.tables()["seats"].columns),
        "source_hashes": source_hashes(rules),
        "toolchain": versions(),
        "data_files": data_of(code_files(plan)),
        "rule_code": [{**locate(file, folder), "source_hash": source_hash} for file, source_hash in rules.code.items()],
        "changed": changes_from_defaults(rules),
        **rules.facts(),
        **({"start": start_facts(start, rules.kernel)} if start else {}),
    }


def identity(facts: Manifest) -> str:
    """The same for runs that play the same games. A bot that came from no file is never known to be the same."""
    bots = [
        [bot["label"], bot["params"], bot.get("kit"), bot.get("source_hash", secrets.token_hex())]
        for bot in facts["line_up"]
    ]
    code = [entry["source_hash"] for entry in facts["rule_code"]]
    rest = [facts[key] for key in ("game", "seed", "players", "fixed_seats", "rules", "cards", "source_hashes")]
    rest += [facts["start"]] if "start" in facts else []
    return digest([json.dumps([bots, code, facts["data_files"], *rest], sort_keys=True)])


def code_files(plan: Plan) -> list[Path]:
    """The user's own: bots, effects and the game."""
    rules = configured(plan)
    bots = [Path(entry.origin["file"]) for entry in plan.contestants if "file" in entry.origin]
    return [*bots, *rules.code, *(rules.definition.file or ())[:1]]


@cache
def default_rules(kind: type[ConfiguredRules], variant: str, players: int | None) -> ConfiguredRules:
    return kind(RuleSources(variant, players=players))


def changes_from_defaults(rules: ConfiguredRules) -> list[Change]:
    make = default_rules if rules.kernel.source_hash else default_rules.__wrapped__  # a user's sheets may be edited
    usual = make(type(rules), rules.settings["variant"], rules.sources.players)
    return list(rule_changes(usual.facts(), rules.facts()))


def source_hashes(rules: ConfiguredRules) -> dict[str, str]:
    name, own = rules.kernel.name, rules.definition.file
    game = own[1] if own else built_in_hash(rules) if name in GAMES else entry_hash(installed("games")[name])
    return {"engine": ENGINE_HASH, "game": game}


def built_in_hash(rules: ConfiguredRules) -> str:
    """With all that users' code can build on: the game's public names, and its bots as bases."""
    package = f"simulate.games.{rules.kernel.name}"
    bots = [bot.source_hash or "" for bot in built_in_bots(rules.kernel).values()]
    return digest([rules.source_hash, play_hash(package, f"{package}.modding"), *bots])


def describe_entry(contestant: Contestant, folder: Path | None) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "label": contestant.label,
        "name": (contestant.trained or contestant.strategy).name,
        "about": contestant.strategy.about,
    }
    entry["params"] = dict(contestant.all_params)
    if contestant.lookahead:
        entry |= {"lookahead": True, "about": f"Plays out its options, from the choices of {contestant.strategy.name}."}
    if contestant.trained:
        entry |= {"trained": True, "about": f"Self-taught, starting from {contestant.strategy.name}."}
    if contestant.is_person:
        entry |= {"person": True, "about": "A person."}
    entry |= {} if contestant.loadout is None else {"kit": contestant.loadout}
    place = locate(Path(contestant.origin["file"]), folder) if "file" in contestant.origin else {}
    return {**entry, **contestant.origin, **place}


def locate(file: Path, folder: Path | None) -> dict[str, str]:
    """Also as seen from the results, so that a project can be moved whole."""
    if folder is None:
        return {"file": file.name}
    nearby = relative(file, folder.resolve())
    return {"file": portable(file), **({"file_from_results": nearby} if nearby else {})}
