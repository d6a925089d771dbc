"""Puts scenes in the place of chance for the length of one test."""

import ctypes
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

from simulate.engine.primitives import address_of
from simulate.engine.rows import TRACES, Event
from simulate.engine.tabletop import roll_die

__tracebackhide__ = True


class Switch:
    """Stands in for a kernel function. Its first argument is part of one game, which says whose call it is."""

    def __init__(self, real: Callable[..., int]) -> None:
        self.real = self.compiled_as = real  # a test may also start a run
        self.scripts: list[tuple[range, Callable[..., int]]] = []

    def __call__(self, part: Any, *rest: Any) -> int:
        address = address_of(part)
        return next((script for span, script in reversed(self.scripts) if address in span), self.real)(part, *rest)


class Stage(ExitStack):
    """Leaving it undoes all that its scenes have changed."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def script(self, game: Any, module: ModuleType, name: str, script: Callable[..., int]) -> None:
        """In this game alone, `script` is called in place of the module's function."""
        if not isinstance(getattr(module, name), Switch):
            self.enter_context(patch.object(module, name, Switch(getattr(module, name))))
        start = address_of(game)
        getattr(module, name).scripts.append((range(start, start + ctypes.sizeof(game)), script))

    def script_dice(self, game: Any, name: str, script: Callable[..., int]) -> None:
        """In the game's modules, the shared ones and the designer's. Quacks has another function of the same name."""
        ours = (f"simulate.games.{name}.", "simulate.framework.")
        for title, module in list(sys.modules.items()):
            if module is not sys.modules[__name__] and (title.startswith(ours) or not title.startswith("simulate.")):
                found = vars(module).get("roll_die") if type(module) is ModuleType else None
                if found is roll_die or isinstance(found, Switch):
                    self.script(game, module, "roll_die", script)

    def listen(self, game: Any) -> list[Event]:
        """The list is filled with all that happens in the game."""
        events = TRACES[address_of(game.engine)] = list[Event]()
        self.callback(TRACES.pop, address_of(game.engine), None)
        return events
