"""The bots that go by name: a game's own, and those that other packages register."""

from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path

from simulate.engine.bots.strategy import Strategy
from simulate.engine.game import Kernel
from simulate.engine.lookahead import racing
from simulate.engine.sources import compiled_hash
from simulate.errors import InputError, unknown
from simulate.framework.entry_points import installed, load_entry

_by_game: dict[Kernel, dict[str, Strategy]] = {}

LEARNED = "learned"  # the self-taught bot that comes with a built-in game


def register_bots(kernel: Kernel, bots: dict[str, Strategy]) -> None:
    _by_game[kernel] = bots


def built_in_bots(kernel: Kernel) -> dict[str, Strategy]:
    """All are imported at once, together with the hash under which their compiled code is cached."""
    if kernel not in _by_game:
        package = import_module(f"simulate.strategies.{kernel.name}")
        folder = Path(package.__path__[0])
        sources = compiled_hash(*(f"{package.__name__}.{file.stem}" for file in folder.glob("*.py")))
        names = sorted(file.stem for file in folder.glob("[!_]*.py"))
        bots = {name: import_module(f"{package.__name__}.{name}").bot for name in names}
        for bot in bots.values():
            while bot:
                bot.source_hash, bot = sources, bot.base
        register_bots(kernel, bots)
    return _by_game[kernel]


def installed_bots(kernel: Kernel) -> dict[str, EntryPoint]:
    """Other packages register them as GAME.NAME."""
    own = ((name.partition("."), entry) for name, entry in installed("strategies").items())
    return {name: entry for (game, _, name), entry in own if game == kernel.name}


def named_bots(kernel: Kernel) -> dict[str, Strategy]:
    return {name: built_in_bot(kernel, name) for name in {**built_in_bots(kernel), **installed_bots(kernel)}}


def built_in_bot(kernel: Kernel, name: str) -> Strategy:
    if name.lower() in (bots := built_in_bots(kernel)):
        return bots[name.lower()]
    if name.lower() not in (others := installed_bots(kernel)):
        hint = f' For your file, write "{name}.py".' if Path(f"{name}.py").is_file() else ""
        if "," in name:
            hint += " For several bots, repeat -s."
        raise InputError(
            unknown(f"{kernel.name} bot", name, [*bots, *others, racing.NAME, *[LEARNED] * bool(kernel.source_hash)])
            + hint
        )
    bot: Strategy = load_entry(others[name.lower()], Strategy)
    return bot
