"""What the engine asks of a self-taught bot. It has the last word on its scripted base's answers."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from simulate.engine.bots.treatments import Treatment
from simulate.engine.game import RuleSet
from simulate.engine.jit.units import Build
from simulate.engine.params import Value


class Seated(Protocol):
    """Ready for one set of rules and one size of table."""

    @property
    def address(self) -> int:
        """Of the record that its hook is handed."""

    @property
    def decisions(self) -> Collection[int]:
        """Those that it does not leave to its base."""

    @property
    def restriction(self) -> Treatment: ...

    def attach(self, state: Any, build: Build) -> Any:
        """Set the hooks in one thread's record. They serve every trained bot, while the result is kept alive."""


class Trained(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def params(self) -> Mapping[str, Value]: ...

    def tuned(self, params: Mapping[str, Any]) -> "Trained": ...

    def seated(self, rules: RuleSet, players: int, build: Build) -> Seated: ...
