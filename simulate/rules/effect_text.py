"""Effects as short text in a cell: `trigger: target effect amount option=value`, with semicolons between several."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from simulate.errors import unknown
from simulate.rules.cell_kinds import DASHES, NUMBER, UNPRINTABLE, Several, cell_text
from simulate.rules.kinds import Kind

UNMODELLED = re.compile(r"\bunmodell?ed\b[\s:]*", re.IGNORECASE)
BETWEEN = re.compile(r"([;|\n])")
LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Usage:
    """How an effect word may be used. Any other use would do nothing, and is refused."""

    triggers: Collection[str]
    targets: Collection[str]
    amount: Kind | None = None
    usual_amount: Any = None  # without one, the amount must be given
    options: Collection[str] = ()
    needs: Collection[str] = ()  # options that must be given


@dataclass(frozen=True)
class Clause:
    trigger: str
    target: str
    verb: str
    amount: Any = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        options = [f"{name}={cell_text(value).replace(' ', '/')}" for name, value in sorted(self.options.items())]
        return " ".join(filter(None, [f"{self.trigger}:", self.target, self.verb, cell_text(self.amount), *options]))


@dataclass(frozen=True)
class Effects:
    clauses: tuple[Clause, ...] = ()
    unmodelled: str | None = None  # what the card does that the vocabulary cannot say

    def __str__(self) -> str:
        rest = [] if self.unmodelled is None else [f"unmodelled: {self.unmodelled}".removesuffix(": ")]
        return "; ".join([*map(str, self.clauses), *rest])


def as_word(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def accept(clause: Clause) -> None:
    pass


@dataclass(frozen=True)
class EffectText(Kind):
    triggers: Collection[str]  # of the whole game
    targets: Collection[str]
    usages: Mapping[str, Usage]
    options: Mapping[str, Kind]
    common_options: Collection[str]  # those that any effect may have
    most: int
    triggers_here: Collection[str] = ()  # of this column; the first may be left out of the text
    check: Callable[[Clause], None] = accept  # the game's further objections, as ValueErrors

    @property
    def allowed(self) -> str:
        return "effects, written as trigger: target effect amount"

    def read(self, value: Any) -> Effects:
        """A ValueError has a line for each effect that is wrong."""
        text = "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        if len(text) > LONGEST_TEXT:
            raise ValueError(f"it is longer than {LONGEST_TEXT:,} characters")
        if UNPRINTABLE.search(" ".join(text.split())):
            raise self.refusal(value)
        (parts, note), clauses, causes = self.split(text), list[Clause](), list[str]()
        if len(parts) > self.most:
            causes.append(f"it has {len(parts)} effects, and the most is {self.most}")
        for part in parts[: self.most]:
            try:
                clauses.append(self.read_clause(part.lower().translate(DASHES).strip(" .,"), clauses))
            except ValueError as error:
                causes.append(str(error))
        if causes:
            raise ValueError("\n".join(causes))
        effects = Effects(tuple(clauses), note)
        if len(str(effects)) > LONGEST_TEXT:  # or the written table could not be read back
            raise ValueError(f"written in full, it is longer than {LONGEST_TEXT:,} characters")
        return effects

    def split(self, text: str) -> tuple[list[str], str | None]:
        """The effects, and the note after "unmodelled", which is free text until an effect names its trigger."""
        parts, notes, in_note = list[str](), list[str](), False
        pieces = ["", *BETWEEN.split(text)]
        for between, piece in zip(pieces[::2], pieces[1::2], strict=True):
            head, colon, _ = piece.partition(":")
            if in_note and not (colon and as_word(head) in self.triggers):
                notes[-1] += between + piece
                continue
            effect, *note = UNMODELLED.split(piece, maxsplit=1)
            in_note = bool(note)
            notes += note
            if effect.strip() and not (in_note and as_word(effect.strip().removesuffix(":")) in self.triggers):
                parts.append(effect)
        return parts, " ".join(" ".join(notes).split()).strip(";|: ") if notes else None

    def read_clause(self, text: str, before: list[Clause]) -> Clause:
        """Without a trigger, it shares the one before it."""
        head, colon, rest = text.partition(":")
        trigger = as_word(head) if colon else None
        spaced = re.sub(r",(?!\d)", " ", rest if colon else text)
        words = re.sub(r"(?<!\w)([+-])\s+(?=\d)", r"\1", re.sub(r"\s*=\s*", "=", spaced)).split()
        words = [re.sub(r"(?<=[a-z])-(?=[a-z])", "_", word) for word in words]
        if trigger is None and words and words[0] in self.triggers:
            trigger = words.pop(0)
        trigger = trigger or (before[-1].trigger if before else next(iter(self.triggers_here)))
        if trigger not in self.triggers:
            raise ValueError(unknown("trigger", trigger, self.triggers))
        if trigger not in self.triggers_here:
            raise ValueError(
                f'the trigger "{trigger}" cannot stand here. Choose from: {", ".join(self.triggers_here)}.'
            )
        numbers = [word for word in words if NUMBER.fullmatch(word)]
        target, verb = self.read_names([word for word in words if "=" not in word and word not in numbers], text)
        usage = self.usages[verb]
        if trigger not in usage.triggers:
            fitting = ", ".join(name for name in self.triggers_here if name in usage.triggers) or "none on such a card"
            raise ValueError(f'"{verb}" does nothing on "{trigger}". Its triggers are: {fitting}.')
        options = self.read_options(verb, [word for word in words if "=" in word])
        clause = Clause(trigger, target, verb, self.read_amount(verb, numbers), options)
        self.check(clause)
        return clause

    def read_names(self, names: list[str], text: str) -> tuple[str, str]:
        verbs, targets = [n for n in names if n in self.usages], [n for n in names if n in self.targets]
        for name in names:
            if name not in verbs + targets:
                what, known = ("target", self.targets) if verbs and not targets else ("effect", self.usages)
                raise ValueError(unknown(what, name, known))
        if len(verbs) != 1 or len(targets) > 1:
            raise ValueError(f'"{text}" must name one effect and one target; put a semicolon between effects')
        allowed = list(self.usages[verbs[0]].targets)
        if (targets or allowed[1:]) and not set(targets) & set(allowed):
            raise ValueError(f'"{verbs[0]}" needs one of these targets: {", ".join(allowed)}')
        return (targets or allowed)[0], verbs[0]

    def read_amount(self, verb: str, numbers: list[str]) -> Any:
        usage = self.usages[verb]
        if len(numbers) > (usage.amount is not None):
            raise ValueError(f'"{verb}" takes {"one" if usage.amount else "no"} amount')
        if usage.amount is None or (not numbers and usage.usual_amount is not None):
            return usage.usual_amount
        if not numbers:
            raise ValueError(f'"{verb}" needs an amount: {usage.amount.allowed}')
        try:
            return usage.amount.read(numbers[0])
        except ValueError as error:
            raise ValueError(f'the amount of "{verb}": {error}') from None

    def read_options(self, verb: str, words: list[str]) -> dict[str, Any]:
        usage, options = self.usages[verb], {}
        for name, _, text in (word.partition("=") for word in words):
            if name not in self.options:
                raise ValueError(unknown("option", name, self.options))
            if name not in [*self.common_options, *usage.options, *usage.needs] or name in options:
                raise ValueError(f'"{verb}" takes {"only one" if name in options else "no"} "{name}"')
            kind = self.options[name]
            if not text:
                raise ValueError(f"{name}= needs {kind.allowed}")
            try:
                options[name] = kind.read(text.replace("/", " ") if isinstance(kind, Several) else text)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        for name in usage.needs:
            if name not in options:
                raise ValueError(f'"{verb}" needs {name}=, {self.options[name].allowed}')
        return options
