"""What every game supplies beyond its kernel: rules made from settings, and a way to declare bots."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from simulate.engine.game import Kernel, RuleSet
from simulate.engine.params import Param
from simulate.engine.records import Record
from simulate.engine.strategy import Strategy
from simulate.errors import InputError, unknown
from simulate.games.bots import built_in_bot
from simulate.rules.kinds import spelling
from simulate.rules.layers import Layer, flatten, read_rules
from simulate.rules.settings import Settings
from simulate.rules.writer import render_files


@dataclass(frozen=True)
class RuleSources:
    variant: str | None = None
    paths: Sequence[Path] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    settings_name: str = "set"


@cache
def defaults_in(folder: Path) -> dict[str, Any]:
    return {key: value for layer in read_rules(folder) for key, value in layer.values.items()}


class ConfiguredRules(RuleSet):
    data_folder: ClassVar[Path]
    variants: ClassVar[Mapping[str, Mapping[str, Any]]]  # what each changes; the first is the default
    settings: Settings

    @abstractmethod
    def __init__(self, sources: RuleSources) -> None: ...

    @classmethod
    def layers_for(cls, sources: RuleSources) -> list[Layer]:
        """The defaults, the variant, the user's files and the user's options, in rising order of precedence."""
        given = [layer for path in sources.paths for layer in read_rules(path)]
        given.append(Layer(sources.settings_name, dict(flatten(sources.settings))))
        if sources.variant is not None:
            given.append(Layer("--variant", {"variant": sources.variant}))
        name = next(iter(cls.variants))
        for layer in given:
            name = spelling(layer.values.get("variant", name))
            if name not in cls.variants:
                raise InputError(f"{layer.place('variant')}: {unknown('variant', name, cls.variants)}")
        return [Layer("the defaults", {**defaults_in(cls.data_folder), **cls.variants[name]}, is_default=True), *given]

    def changed_keys(self) -> list[str]:
        """The settings that the user has moved from a default."""
        defaults, schema = self.settings.layers[0].values, self.settings.schema
        return [key for key in schema if key in defaults and self.settings[key] != schema[key].kind.read(defaults[key])]

    def files(self) -> dict[str, str]:
        """The text of each file that `rules --out` writes."""
        given = {key for layer in self.settings.layers if not layer.is_default for key in layer.values}
        return render_files(self.settings, {key for changes in self.variants.values() for key in changes} - given)


@dataclass(frozen=True)
class GameDefinition:
    title: str
    about: str
    rules: type[ConfiguredRules]
    default_strategy: str
    template: Path  # of a new bot

    @property
    def name(self) -> str:
        return self.rules.kernel.name


@dataclass(frozen=True)
class StrategyMaker:
    kernel: Kernel

    def __call__(
        self,
        name: str,
        about: str = "",
        /,
        *,
        base: str | Strategy | None = None,
        memory: type[Record] | None = None,
        compiled: bool = True,
        **params: Param,
    ) -> Strategy:
        """Declare a bot. `base` names a bot that makes the decisions which this one leaves out."""
        inherited = built_in_bot(self.kernel, base) if isinstance(base, str) else base
        return Strategy(self.kernel, name, about, params, inherited, memory, compiled)
