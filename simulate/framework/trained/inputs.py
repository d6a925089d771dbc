"""What a self-taught bot reads under one set of rules, at one size of table, as its compiled code wants it."""

import ctypes
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.engine.game import Decision, Meaning
from simulate.engine.meanings import PLAYERS, SEATS, Kind, kind_named_by
from simulate.engine.records import size_of
from simulate.engine.view import MOST_OPTIONS
from simulate.framework.definition import ConfiguredRules
from simulate.framework.things import Thing, traits_of
from simulate.framework.trained.features import Features, Place, Survey, layer_names, setting_terms
from simulate.framework.trained.fields import Field, Sight
from simulate.framework.trained.kernel.network import Composition
from simulate.framework.trained.kernel.records import (
    NO_FEATURE,
    NO_PLACE,
    Description,
    How,
    Inputs,
    Ints,
    Lines,
    Parts,
    Program,
    Programs,
    Question,
    Readings,
    Singles,
)
from simulate.framework.trained.lines import LinePlan

MASKS = {ctypes.c_bool: (0xFF, 0), ctypes.c_uint8: (0xFF, 0), ctypes.c_int16: (0xFFFF, 0x8000)}  # and sign bits
MOST_COPIES, MOST_PATHS = 16, 64
OPTION, ADVISED = ".option", ".option is advised"


def record_in(array: NDArray[Any], kind: Any) -> Any:
    """Whoever links to it keeps the array alive."""
    return kind.from_address(array.ctypes.data)


def settings_of(rules: ConfiguredRules, players: int) -> dict[str, float]:
    return traits_of({**rules.settings, "players": str(players)})


class InputPlan:
    """With `advised`, the decisions at which the base has advice, it is for a survey, and counts every field."""

    def __init__(
        self, rules: ConfiguredRules, players: int, survey: Survey, advised: Collection[str] | None = None
    ) -> None:
        self.survey, self.advised, self.features, self.record = survey, advised, Features(survey), Inputs()
        self.tallies: dict[str, int] = {}
        self.naming: set[str] = set()  # the inputs whose values are things, or bits
        self.tables: dict[Hashable, tuple[int, int, int, int, int]] = {}
        self.readings, self.programs, self.lookup = list[tuple[int, ...]](), list[tuple[int, int, int]](), [NO_FEATURE]
        self.features.add(NO_FEATURE, ())
        self.features.add("settings", [("bias", 1.0), *setting_terms(settings_of(rules, players), survey.settings)])
        for name in ("value", *layer_names()):
            self.features.add(name, [(name, 1.0)])
        kernel, state = rules.kernel, rules.kernel.state()
        self.decisions = [
            each for each in kernel.decisions if each.is_learned and (advised is not None or each.name in survey.odds)
        ]
        for seat in range(players):
            self.sight, self.seat = Sight(kernel, state, seat, rules.things(seat, players)), seat
            self.owned: dict[tuple[Kind, int], list[Field]] = defaultdict(list)
            for field in self.sight.fields:
                for owner in field.owners:
                    self.owned[owner].append(field)
            place = Field("seat", 0, how=How.GIVEN)
            self.fill(self.record.positions[seat], [place, *(field for field in self.sight.fields if field.is_input)])
            for decision in self.decisions:
                self.ask(self.record.questions[seat][decision.ask], decision)
        self.arrays = [np.array(each or [0], np.int32) for each in (self.readings, self.programs, self.lookup)]
        lines, record = LinePlan(size_of(state)), self.record
        for seat in range(players if advised is None and self.readings else 0):
            lines.add(record.positions[seat], self.arrays[0])
        self.arrays += lines.arrays()
        links = map(record_in, self.arrays, (Readings, Programs, Ints, Lines, Parts))
        record.readings, record.programs, record.features, record.lines, record.parts = links

    def ask(self, question: Question, decision: Decision) -> None:
        name, options = decision.name, decision.options_are or kind_named_by(decision.answers)
        kind = options if isinstance(options, str | type) else ""
        question.odds = self.survey.odds[name] if self.advised is None else float(name in self.advised)
        question.feature = self.features.add(name, [(f"decision {name}", 1.0)])
        question.advised = self.features.add(name + ADVISED, [(name + ADVISED, 1.0)]) if question.odds else NO_FEATURE
        question.is_of_taste = decision.answers is not bool and options == kind and kind not in (SEATS, PLAYERS)
        self.describe(question.subject, f"{name}.subject", decision.subject_is)
        self.describe(question.option, name + OPTION, options)
        self.fill(question.earlier, [Field(f"{name}.answer", 0, how=How.GIVEN, kind=kind)])
        self.fill(question.advice, [Field(f"{name}.advice", 0, how=How.GIVEN, kind=kind)] if question.odds else [])

    def describe(self, description: Description, name: str, meaning: Meaning) -> None:
        """A thing is also described by its item in each array that has one for it."""
        if isinstance(meaning, str | type):
            numbers = range(max(self.sight.of_kind(meaning) or [-1]) + 1)
            parts = [[about(field, name, (meaning, n)) for field in self.owned.get((meaning, n), ())] for n in numbers]
        else:
            paths = (meaning(self.seat, number).items() for number in range(MOST_PATHS))
            parts = [[f for role, path in each for f in self.sight.at(path, f"{name} {role}")] for each in paths]
        self.fill(
            description.itself, [Field(name, 0, how=How.GIVEN, kind=meaning if isinstance(meaning, str | type) else "")]
        )
        if any(parts):
            description.first, description.count = len(self.programs), len(parts)
            self.programs += map(self.program, parts)

    def fill(self, program: Program, fields: Sequence[Field]) -> None:
        program.start, program.plain_stop, program.stop = self.program(fields)

    def program(self, fields: Iterable[Field]) -> tuple[int, int, int]:
        kept = [field for field in fields if self.advised is not None or field.name in self.survey.spans]
        plain = [field for field in kept if field.how == How.NUMBER and field.length_at == NO_PLACE]
        others = [field for field in kept if field.how != How.NUMBER or field.length_at != NO_PLACE]
        start = len(self.readings)
        self.readings += filter(None, map(self.reading, plain + others))
        return start, start + len(plain), len(self.readings)

    def reading(self, field: Field) -> tuple[int, ...] | None:
        """In the order of `Reading`'s fields. None for a half of a set that can have no members."""
        things, (mask, sign) = self.sight.of_kind(field.kind), MASKS.get(field.ctype, (-1, 0))
        if field.how == How.BITS or (things):
            self.naming.add(field.name)
        if self.advised is None:
            shift, low, high, table, most = self.table(field)
        else:
            shift, low, high, table, most = 0, -1, MOST_OPTIONS, 0, 1
        if field.how == How.BITS:
            sign = field.first_bit
            if sign >= high:
                return None
        tally = self.tallies.setdefault(field.name, len(self.tallies))
        stack = field.length_at, field.stride, field.first, field.stop, field.known_at
        return field.offset, mask, sign, shift, low, high, table, field.how, most, *stack, tally, 0

    def table(self, field: Field) -> tuple[int, int, int, int, int]:
        """Of its values' features: the shift, the lowest and highest level, the place, and the most copies."""
        things, span = self.sight.of_kind(field.kind), self.survey.spans[field.name]
        owners = tuple(self.sight.of_kind(kind)[number] for kind, number in field.owners)
        key = field.name, *(owner.name for owner in owners), self.seat if things else None
        if key not in self.tables:
            place, start = Place(field.name, owners), len(self.lookup)
            if field.how == How.BITS and not things:
                things = {bit: Thing(f"bit {bit}") for bit in range(span.high + 1)}
            if things:
                low, high, most = min(-1, *things), max(things) + 1, min(span.high, MOST_COPIES)
                self.lookup += self.of_things(field, place.names, [things.get(n) for n in range(low, high + 1)], low)
                self.tables[key] = 0, low, high, start - low * (field.how != How.COUNTS), most
            else:
                is_exact = field.name.endswith(OPTION)
                shift = 0 if is_exact else span.shift
                self.lookup += self.features.of_numbers(place, span, is_exact)
                self.tables[key] = shift, span.low >> shift, span.high >> shift, start - (span.low >> shift), 0
        return self.tables[key]

    def of_things(self, field: Field, names: list[str], things: list[Thing | None], low: int) -> Iterable[int]:
        span, has_traits = self.survey.spans[field.name], not field.name.endswith((".advice", ".answer"))
        if field.how == How.COUNTS:
            copies = range(1, min(span.high, MOST_COPIES) + 1)
            return [
                self.features.of_copies(names, each, n, span) if each else NO_FEATURE for each in things for n in copies
            ]
        # 0 and -1 may each stand for none. One of them needs no feature, unless it is an option.
        nones = [number for number in (0, -1) if not things[number - low]][0 if field.name.endswith(OPTION) else 1 :]
        for number in nones:
            things[number - low] = Thing(f"none {number}")
        return [self.features.of_thing(names, thing, has_traits) if thing else NO_FEATURE for thing in things]


def about(field: Field, name: str, owner: tuple[Kind, int]) -> Field:
    """As a field of the option or the subject that it belongs to."""
    place, pieces = field.owners.index(owner), field.name.split("*")
    path = "*".join(pieces[: place + 1]) + "it" + "*".join(pieces[place + 1 :])
    return field._replace(name=f"{name} {path}", owners=field.owners[:place] + field.owners[place + 1 :])


class Binding:
    """A plan's features as sums of the rows that a bot has. Those that it lacks are left out."""

    def __init__(self, plan: InputPlan, rows: dict[str, int]) -> None:
        features = plan.features
        found = np.array([rows.get(name, NO_PLACE) for name in features.names], np.int32)[features.rows]
        starts = np.concatenate([[0], np.cumsum(found >= 0)]).astype(np.int32)[features.starts]
        self.arrays = starts, found[found >= 0], np.array(features.factors, np.float32)[found >= 0]
        self.record = composition = Composition()
        composition.starts, composition.rows, composition.factors = map(record_in, self.arrays, (Ints, Ints, Singles))
        composition.features = len(features)
