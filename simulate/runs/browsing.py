"""What there is to play, and files to start from."""

import keyword
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from simulate.engine.jit.units import Build
from simulate.engine.lookahead import racing
from simulate.engine.params import Param
from simulate.errors import InputError, unknown
from simulate.files import drafts_in, write_files
from simulate.framework.bots import LEARNED, named_bots
from simulate.framework.definition import GameDefinition
from simulate.framework.entry_points import installed
from simulate.framework.trained.bot_file import SUFFIX, read_league
from simulate.framework.trained.seating import member_param
from simulate.kit.declared import checked_name
from simulate.kit.rule_set import OwnRules
from simulate.paths import PathLike
from simulate.planning.plans import Paths, make_rules, table_size
from simulate.registry import find_game, game_names
from simulate.report.progress import notify
from simulate.store.folders import require_empty

GENRES = ("race", "deck", "draft", "coop", "teams", "grid")  # of `new game --like`


def list_games() -> list[dict[str, Any]]:
    """Return the games that `simulate games` lists, as a dict for each with its name, variants and table sizes."""
    listing = []
    for listed in game_names():
        try:
            game = find_game(listed)
        except InputError as error:  # one broken package must not hide the other games
            notify(f"Warning: {error}")
            continue
        counts = [
            count for name in game.rules.variants() for count in make_rules(game.name, name, None, None).player_counts
        ]
        facts = {"name": game.name, "title": game.title, "about": game.about, "variants": game.rules.variants()}
        listing.append({**facts, "fewest_players": min(counts), "most_players": max(counts)})
    return listing


def list_strategies(game: str) -> dict[str, Any]:
    """Return what `simulate strategies` lists, as a dict.

    Its `strategies` are the built-in bots with their parameters, and `default` names the one that plays unless you
    choose. Its `decisions` are those that a bot of yours can override.
    """
    definition = find_game(game)
    decisions = [
        {"name": d.name, "question": d.question, "answer": d.answers.__name__, "default": d.default_text}
        for d in definition.rules.kernel.decisions
    ]
    return {"default": definition.default_strategy, "strategies": bots_of(definition), "decisions": decisions}


def bots_of(definition: GameDefinition) -> list[dict[str, Any]]:
    kernel = definition.rules.kernel
    strategies = [
        {"name": name, "about": bot.about, "params": rows_of(bot.params)} for name, bot in named_bots(kernel).items()
    ]
    base = {
        "name": "base",
        "default": definition.default_strategy,
        "allowed": "a bot's name or file",
        "about": "its base bot",
    }
    own = rows_of(racing.own_params(definition.rules))
    strategies.append({"name": racing.NAME, "about": racing.ABOUT, "params": [base, *own]})
    if kernel.source_hash:
        league = read_league(definition.rules.data_folder / f"{LEARNED}{SUFFIX}")[0]
        about = "A league of self-taught bots, and the strongest player. `simulate train` adapts it to other rules."
        strategies.append({"name": LEARNED, "about": about, "params": rows_of({"member": member_param(league)})})
    return strategies


def rows_of(params: Mapping[str, Param]) -> list[dict[str, Any]]:
    return [{"name": key, "default": p.default, "allowed": p.allowed, "about": p.about} for key, p in params.items()]


def list_rules(
    game: str,
    *,
    players: int | None = None,
    variant: str | None = None,
    rules: Paths = None,
    set: Mapping[str, Any] | None = None,
    out: PathLike | None = None,
) -> list[dict[str, Any]]:
    """Validate the rules, and return a dict for each setting, with its `key`, `value`, `allowed` and `meaning`.

    With `out`, it also writes the rules to that new or empty folder, as files that you can edit.
    """
    configured = make_rules(game, variant, rules, set)
    at_table = configured.at_table(size := table_size(configured, players))
    at_table.check_players(size)
    configured.check_code(Build(notify))
    for caveat in configured.warnings():
        notify(f"Warning: {caveat}")
    if out is not None:
        files = configured.files()
        if not drafts_in(Path(out), files):  # or the same command was killed there, and this finishes its job
            require_empty(Path(out))
        write_files(Path(out), files)
    settings = at_table.settings
    return [
        {"key": key, "value": settings[key], "allowed": setting.kind.allowed, "meaning": setting.meaning}
        for key, setting in settings.schema.items()
    ]


def list_cards(
    game: str, *, variant: str | None = None, rules: Paths = None, set: Mapping[str, Any] | None = None
) -> list[dict[str, str]]:
    """Say what each card with effects does, and return a dict for each.

    A dict has the card's `table`, its id as `card`, and in `does` a plain sentence.
    """
    tables = make_rules(game, variant, rules, set).card_sentences()
    return [{"table": table, "card": card, "does": text} for table in tables for card, text in tables[table].items()]


def new_strategy(game: str, name: PathLike) -> Path:
    """Write a small working bot for `game` to `name`.py, for you to edit, and return that path."""
    definition = find_game(game)
    decision = next((decision.name for decision in definition.rules.kernel.decisions), "choose")
    entry = installed("games").get(definition.name)
    module = definition.file[0].stem if definition.file else entry.module if entry else ""
    if definition.file:
        require_importable(module)
        beside = Path(game).with_name(Path(name).name)
        if Path(name).name != str(name) and Path(name).resolve() != beside.resolve():
            raise InputError(f"a bot imports its game, so it must lie beside it: name it {beside}")
        name = beside
    path, stem = Path(name), Path(name).name.removesuffix(".py")
    if not re.fullmatch(r"\w[\w-]{0,99}", stem):
        raise InputError(f'"{name}" cannot name a bot: use letters, digits, "_" and "-"')
    names = {"module": module, "base": definition.default_strategy, "decision": decision}
    text = Template(definition.template.read_text(encoding="utf-8")).substitute(name=stem, file=f"{stem}.py", **names)
    write_files(path.parent, {f"{stem}.py": text})
    return path.with_name(f"{stem}.py")


def new_game(name: PathLike, like: str = "race") -> Path:
    """Write a small working game to `name`.py, for you to edit, and return that path.

    `like` is the kind of game, as for `simulate new game --like`. If the game has cards, their sheet is written beside
    it.
    """
    stem = checked_name(Path(name).name.removesuffix(".py"), "a game")
    require_importable(stem)
    if like not in GENRES:
        raise InputError(unknown("kind of game", like, GENRES))
    files = {}
    for template in (OwnRules.data_folder / "templates").glob(f"{like}[._]*"):
        text = template.read_text(encoding="utf-8")
        files[stem + template.name.removeprefix(like)] = re.sub(
            rf'\b{like}(?=",\s+"[A-Z]|\.py|_cards\.csv)', stem, text
        )
    write_files(Path(name).parent, files)
    return Path(name).with_name(f"{stem}.py")


def require_importable(module: str) -> None:
    if not module.isidentifier() or keyword.iskeyword(module) or module in (*sys.stdlib_module_names, "simulate"):
        raise InputError(f'a bot could not "import {module}" to get the game: give the game\'s file another name')
