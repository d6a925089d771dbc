"""From a manifest back to a plan. The manifest may be anybody's, so only trusted code is run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from simulate import shell
from simulate.analysis.findings import listed
from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.bots.trust import Untrusted, last_played_at, trusting_only
from simulate.engine.lookahead import racing
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.definition import RuleSources
from simulate.framework.line_up import BotFinder, parse_spec
from simulate.paths import relative
from simulate.planning.recordings import starting_at, whole_game
from simulate.registry import find_game
from simulate.store.choice_files import FILE_NAME as CHOICES
from simulate.store.choice_files import from_lines, read_choices, stored_start
from simulate.store.manifest import FILE_NAME, Manifest, people_in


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
    people, kernel = people_in(manifest), finder.rules.kernel
    contestants = [replace(entry, is_person=seat in people) for seat, entry in enumerate(contestants)]
    plan = Plan(finder.rules, contestants, manifest["players"], manifest["seed"], manifest["fixed_seats"])
    if people:
        start = whole_game(plan, 0, from_lines(read_choices(folder)["choices"], kernel, folder / CHOICES))
    elif "start" in manifest:
        start = stored_start(manifest["start"], kernel, folder / FILE_NAME)
    else:
        return plan
    try:
        return starting_at(plan, start)
    except InputError as error:
        raise InputError(f"{folder}: {error}. Has the game's code changed since?") from None


def advisors_in(manifest: Manifest, plan: Plan) -> list[Contestant | None]:
    """By seat, in a game that people play: the bot that advises the person there, if one does."""
    pairs = zip(manifest["line_up"], plan.contestants, strict=True)
    return [replace(bot, label=it["advisor"], is_person=False) if "advisor" in it else None for it, bot in pairs]


def trusted_plan(
    manifest: Manifest, folder: Path, strategies: Sequence[Any], trust: Sequence[Path], *command: object
) -> Plan:
    """The user vouches for the files in `strategies` and `trust`. For others, they are told to run the `command`."""
    bots = [bot for bot in strategies if isinstance(bot, Strategy)]
    named = [*trust, *(Path(parse_spec(str(bot))[0]) for bot in strategies if isinstance(bot, str | Path))]
    for file in (file for file in trust if not file.is_file()):
        raise InputError(f"--trust {file}: there is no such file")
    try:
        return plan_from(manifest, folder, bots, named)
    except Untrusted as error:
        files = {relocate(entry, folder, named): None for entry in code_entries(manifest)}
        shown = [relative(file) or str(file) for file in files]
        words = ["simulate", command[0], folder, *command[1:], *(word for file in shown for word in ("--trust", file))]
        raise InputError(
            f"{folder} would run {relative(error.file) or error.file}, which you have not played as it now stands. "
            f"It is code, with your rights. If you trust {listed(shown)}: {shell.typed(list(map(str, words)))}"
        ) from None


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
