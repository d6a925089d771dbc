"""A bot: the decisions that it overrides, its parameters and its memory."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from simulate.engine.bots.data_files import file_run
from simulate.engine.bots.lint import lint_function
from simulate.engine.bots.trained import Trained
from simulate.engine.bots.treatments import UNTREATED, Treatment
from simulate.engine.game import Kernel
from simulate.engine.jit.exports import CANNOT, Export, Pointer, Uncompilable
from simulate.engine.jit.units import Build, Unit
from simulate.engine.lookahead import racing
from simulate.engine.params import Param, Value
from simulate.engine.records import Record, record_type, size_of
from simulate.engine.state import MEMORY_BYTES, MOST_PARAMS
from simulate.errors import InputError, unknown

F = TypeVar("F", bound=Callable[..., Any])


class NoMemory(Record):
    """A bot declares `memory=` to have one."""


class Strategy:
    """Made by a game's `strategy(...)`. Decisions that it leaves alone go to its `base`, and then to the defaults."""

    def __init__(
        self,
        kernel: Kernel,
        name: str,
        about: str,
        params: Mapping[str, Param],
        base: "Strategy | None" = None,
        memory: type[Record] | None = None,
        compiled: bool = True,
    ) -> None:
        self.kernel, self.name, self.about, self.base, self.compiled = kernel, name, about, base, compiled
        self.params: dict[str, Param] = {**(base.params if base else {}), **params}
        self.memory: type[Record] = memory or (base.memory if base else NoMemory)
        self.functions: dict[str, Callable[..., Any]] = {}
        self.source_hash: str | None = None  # set for built-in bots alone
        self.ignores_value = False  # studies of cards and prices then warn
        self._check_declaration()
        # The base's parameters come first, so its compiled code reads this record as its own.
        fields = {key: param.kind for key, param in self.params.items()}
        self.params_record: type[Record] = base.params_record if base and not params else record_type("params", fields)

    def _check_declaration(self) -> None:
        for key, param in self.params.items():
            if not isinstance(param, Param):
                raise InputError(f"declare {key} with its default and range: {key}=Param({param!r}, LOW, HIGH)")
            inherited = self.base.params.get(key, param) if self.base else param
            if inherited.kind is not param.kind:
                raise InputError(f"parameter {key} must stay {inherited.allowed}, as in the base bot")
        if len(self.params) > MOST_PARAMS:
            raise InputError(f"a bot has at most {MOST_PARAMS} parameters")
        parent = self.base.memory if self.base and self.base.memory is not NoMemory else Record
        if not (isinstance(self.memory, type) and issubclass(self.memory, parent)):
            raise InputError(f"memory must be a subclass of {parent.__name__}")
        if size_of(self.memory) > MEMORY_BYTES:
            raise InputError(f"a bot's memory is at most {MEMORY_BYTES:,} bytes")

    def decides(self, function: F) -> F:
        """Use this function for the decision that it is named after."""
        names = {decision.name: decision.answers for decision in self.kernel.decisions}
        function = getattr(function, "py_func", function)
        if function.__name__ not in names:
            raise InputError(unknown("decision", function.__name__, names))
        earlier = self.functions.get(function.__name__)
        if earlier and earlier.__name__ == function.__name__ and file_run() is not None:
            raise InputError(
                f"bot {self.name} already decides {function.__name__}, at line {earlier.__code__.co_firstlineno}"
            )
        self.functions[function.__name__] = checked(function)
        lint_function(function, names[function.__name__])
        return function

    def decides_the_rest(self, function: F) -> F:
        """Use this function for every decision that has none of its own."""
        for decision in self.kernel.decisions:
            self.functions.setdefault(decision.name, checked(function))
        return function

    @property
    def bytes_to_clear(self) -> int:
        """Before each game. Our own bots may end their memory with a `_scratch` that they write before they read."""
        scratch = getattr(self.memory, "_scratch", None)
        return int(scratch.offset) if scratch and list(self.memory._hints_)[-1] == "_scratch" else size_of(self.memory)

    def tuned(self, name: str, about: str, **defaults: Value) -> "Strategy":
        """The same bot under another name, with other defaults. The two share their compiled code."""
        params = {key: replace(self.params[key], default=default) for key, default in defaults.items()}
        return Strategy(self.kernel, name, about, params, self)

    def settle_params(self, given: Mapping[str, Any]) -> dict[str, Value]:
        return settle(self.name, self.params, given)

    def load(self, build: Build) -> tuple[dict[str, int], list[Unit]]:
        """The address of each decision that it or its base overrides."""
        addresses, units = self.base.load(build) if self.base else ({}, [])
        functions = list(dict.fromkeys(self.functions.values()))
        if not functions:
            return addresses, units
        exports = [export_decision(f, self.kernel, self.params_record, self.memory) for f in functions]
        title = f"the {self.name} bot"
        try:
            unit = replace(build, compiled=build.compiled and self.compiled).unit(title, exports, self.source_hash)
        except Uncompilable as error:
            advice = "; or declare the bot with compiled=False, which is slower" if CANNOT in error.reason else ""
            raise InputError(f"bot {self.name}, decision {error.function.__name__}: {error.reason}{advice}") from None
        own = {name: unit.addresses[functions.index(function)] for name, function in self.functions.items()}
        return {**addresses, **own}, [*units, unit]


def settle(bot: str, params: Mapping[str, Param], given: Mapping[str, Any]) -> dict[str, Value]:
    values = {key: param.default for key, param in params.items()}
    for key, value in given.items():
        if key not in params:
            raise InputError(f"bot {bot}: {unknown('parameter', key, params)}")
        try:
            values[key] = params[key].parse(value)
        except InputError as error:
            raise InputError(f"bot {bot}, parameter {key}: {error}") from None
    return values


def checked(function: F) -> F:
    parameters = inspect.signature(function).parameters.values()
    if not 1 <= len(parameters) <= 3 or any(p.kind is not p.POSITIONAL_OR_KEYWORD for p in parameters):
        raise InputError(f"{function.__name__} must take (view), (view, params) or (view, params, memory)")
    return function


def export_decision(
    function: Callable[..., Any], kernel: Kernel, params: type[Record] = NoMemory, memory: type[Record] = NoMemory
) -> Export:
    arguments = Pointer(kernel.view, False), Pointer(params, False), Pointer(memory, True)
    return Export(function, arguments, len(inspect.signature(function).parameters), int)


@dataclass(frozen=True)
class Contestant:
    """One entry of a line-up."""

    label: str
    strategy: Strategy
    params: Mapping[str, Value]
    origin: Mapping[str, str] = field(default_factory=dict)  # how to find the bot again
    treatment: Treatment = UNTREATED
    loadout: Any = None
    lookahead: Mapping[str, Value] | None = None  # its own parameters; the strategy is then its base
    typed: str = field(default="", compare=False)  # as -s took it, with its paths whole
    trained: Trained | None = None  # the strategy is then its base
    is_person: bool = False  # the bot then only gives advice

    @property
    def name(self) -> str:
        return racing.NAME if self.lookahead else (self.trained or self.strategy).name

    @property
    def is_scripted(self) -> bool:
        return not (self.lookahead or self.trained)

    @property
    def all_params(self) -> Mapping[str, Value]:
        return self.trained.params if self.trained else {**(self.lookahead or {}), **self.params}

    def tuned(self, params: Mapping[str, Any]) -> "Contestant":
        if self.trained:
            return replace(self, trained=self.trained.tuned(params))
        if self.lookahead is None:
            return replace(self, params=self.strategy.settle_params({**self.params, **params}))
        own = racing.own_params()
        every = settle(self.name, own | self.strategy.params, {**self.all_params, **params})
        return replace(self, lookahead={key: every.pop(key) for key in own}, params=every)
