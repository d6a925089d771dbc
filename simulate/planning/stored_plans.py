"""From a manifest back to a plan. The manifest may be anybody's, so only trusted code is run."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.bots.trust import last_played_at, trusting_only
from simulate.engine.lookahead import racing
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.definition import RuleSources
from simulate.framework.line_up import BotFinder
from simulate.registry import find_game
from simulate.store.manifest import FILE_NAME, Manifest


def effect_entries(manifest: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Version 0.1 listed helper files too, with no hash."""
    return [entry for entry in manifest["rule_code"] if entry["source_hash"]]


def code_entries(manifest: Manifest) -> list[dict[str, Any]]:
    """Each has a `file`. In the order of `code_files`."""
    entries = [*manifest["line_up"], *effect_entries(manifest), manifest.get("game_file", {})]
    return [entry for entry in entries if "file" in entry]


def file_name(entry: Mapping[str, Any]) -> str:
    """Whichever system wrote it."""
    return PureWindowsPath(entry["file"]).name


def relocate(entry: Mapping[str, Any], folder: Path, named: Sequence[Path]) -> Path:
    """A file of that name that the user gave; or where it lay, seen from the results; or where it was last played."""
    beside = [(folder / entry["file_from_results"]).resolve()] if "file_from_results" in entry else []
    given = [file for file in named if file.name == file_name(entry)]
    given.sort(key=lambda file: file.resolve() not in beside and not file.as_posix().endswith(entry["file"]))
    places = [*given, *beside, last_played_at(entry.get("source_hash") or "none"), Path(entry["file"])]
    return next((place for place in places if place and place.is_file()), given[0] if given else Path(entry["file"]))


def plan_from(manifest: Manifest, folder: Path, bots: Sequence[Strategy] = (), named: Sequence[Path] = ()) -> Plan:
    """With today's code. `bots` are those that came from no file, such as a notebook's, and the user vouches for the
    files in `named`."""
    with trusting_only(named):
        code = [relocate(entry, folder, named) for entry in effect_entries(manifest)]
        sources = RuleSources(None, code, manifest["rules"], str(folder / FILE_NAME), manifest["cards"])
        game = str(relocate(manifest["game_file"], folder, named)) if "game_file" in manifest else manifest["game"]
        finder = BotFinder(find_game(game).rules(sources).at_table(manifest["players"]))
        contestants = [stored_entry(entry, finder, folder, bots, named) for entry in manifest["line_up"]]
    return Plan(finder.rules, contestants, manifest["players"], manifest["seed"], manifest["fixed_seats"])


def stored_entry(
    entry: Mapping[str, Any], finder: BotFinder, folder: Path, bots: Sequence[Strategy], named: Sequence[Path]
) -> Contestant:
    if entry.get("trained"):
        name = str(relocate(entry, folder, named)) if "file" in entry else entry.get("built_in", "")
        return finder.equipped(finder.trained(entry["label"], name, entry["params"]), entry.get("kit"))
    origin: dict[str, str] = {}
    bot = next((bot for bot in bots if bot.name == entry["name"]), None)
    if "built_in" in entry:
        bot, origin = finder.find(entry["built_in"])
    elif "file" in entry and bot is None:
        bot, origin = finder.find(str(relocate(entry, folder, named)))
    if bot is None:
        raise InputError(f"bot {entry['label']} came from no file: replay in Python, and pass it in `strategies`")
    own = racing.own_params() if entry.get("lookahead") else {}
    params = {key: value for key, value in entry["params"].items() if key not in own}
    for key in (key for key in params if key not in bot.params):
        raise InputError(f'{folder}: bot {entry["label"]} played with the parameter "{key}", which it no longer has')
    made = finder.equipped(finder.entered(entry["label"], bot, params, origin), entry.get("kit"))
    return finder.looking_ahead(made, entry["params"]) if entry.get("lookahead") else made
