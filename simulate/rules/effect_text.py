"""Effects as short text in a cell: `trigger: target effect amount option=value`, with semicolons between several."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from simulate.errors import unknown
from simulate.rules.cell_kinds import DASHES, NUMBER, UNPRINTABLE, Count, Several
from simulate.rules.effect_clauses import Clause, Effects, Statement, Usage
from simulate.rules.effect_statements import check_statement, gathered
from simulate.rules.effect_terms import COINS, DICE, LARGEST_NUMBER, Language, dice_in, read_condition, read_count
from simulate.rules.effect_waits import TIMING, Wait, check_timing, read_ending, read_event, wait_of
from simulate.rules.kinds import Kind, OneOf

UNMODELLED = re.compile(r"\bunmodell?ed\b[\s:]*", re.IGNORECASE)
BETWEEN = re.compile(r"([;|\n])")
JOINT = re.compile(r"(?<![\w=.])(and|or|else|otherwise)(?![\w=.])")
ROLLED = re.compile(rf"(?P<sign>[+-]?)(?:(?P<times>[\d.]+)[*x])?{DICE}(?:[*x](?P<by>[\d.]+))?(?P<plus>[+-]\d{{1,6}})?")
COUNTED = re.compile(
    r"(?P<first>[+-]?\d{1,6}(?=[+-]))?(?P<sign>[+-]?)(?:(?P<times>[\d.]+)\*)?(?P<count>[\w.]+(?:/\d+)?)(?P<last>[+-]\d{1,6})?"
)
SIGNS = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u00d7": "*"})
TESTS = ("if", "unless")
LONGEST_TEXT = 1000
SHARED_OPTIONS = {
    **dict.fromkeys(("duration", "delay", "times"), Count(1, 99)),
    **dict.fromkeys(("at_most", "at_least"), Count(1, 9999)),
    "chooser": OneOf(("self", "target")),
}
READERS = {"per": read_count, "less": read_count, "until": read_ending, "whenever": read_event}
OF_AN_AMOUNT = ("per", "less", "at_most", "at_least")


def as_word(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def words_in(text: str) -> list[str]:
    """An option or an amount is one word, however it was spaced."""
    text = re.sub(r"\s*(<=|>=|!=|==|[=<>*])\s*", r"\1", re.sub(r",(?!\d)", " ", text.translate(SIGNS)))
    text = re.sub(r"(?<!\S)(if|unless|per|until|whenever)\s+", r"\1=", text)
    text = re.sub(r"((?:(?<!\S)|per=)[a-z]\w*\.\w+(?:/\d+)?)\s*-\s*(?=[a-z]\w*\.[a-z\d])", r"\1 less=", text)
    text = re.sub(r"(d\d+|\.[a-z_]+)\s+([+/x-])\s+(?=\d)", r"\1\2", text)
    text = re.sub(r"(?<![\w=])(\d+)\s+([+-])\s+(?=[a-z]\w*\.)", r"\1\2", text)
    words = re.sub(r"(?<!\w)([+-])\s+(?=\d)", r"\1", text).split()
    return [re.sub(r"(?<=[a-z])-(?=[a-z])", "_", word) for word in words]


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
    language: Language = field(default_factory=Language)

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
        if (count := sum(1 + len(JOINT.findall(part.lower())) for part in parts)) > self.most:
            causes.append(f"it has {count} effects, and the most is {self.most}")
        for part in parts[: self.most]:
            try:
                clauses += self.read_statement(part.lower().translate(DASHES).strip(" .,"), clauses).clauses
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

    def read_statement(self, text: str, before: list[Clause]) -> Statement:
        pieces, clauses, later = ["", *JOINT.split(text)], list[Clause](), self.trigger_awaited(text)
        for joint, piece in zip(pieces[: 2 * self.most : 2], pieces[1::2], strict=False):
            if not piece.strip(" ,:"):
                raise ValueError(
                    f'"{text}" needs an effect on each side of "{joint or pieces[2]}"' if text else "it is empty"
                )
            clause = self.read_clause(piece.strip(" ,").removeprefix(":" if joint else ""), clauses or before, later)
            if clauses and clause.trigger != clauses[0].trigger:
                raise ValueError(f'effects that are joined by "{joint}" share one trigger')
            clauses.append(replace(clause, joined="else" if joint == "otherwise" else joint))
        statement = gathered(clauses, self.language)
        check_timing(statement, self.language)
        wait = wait_of(statement, self.language)
        check_statement(wait.acting if wait else statement, self.language)
        self.check_with_the_game(statement, wait)
        return statement

    def check_with_the_game(self, statement: Statement, wait: Wait | None) -> None:
        """Each clause as it will act. Whom a statement waits for is found at once, and stays the same."""
        first = statement.first
        whose = {name: value for name, value in first.options.items() if name == "whose"}
        for clause in (wait.acting if wait else statement).clauses:
            is_found_now = wait is None or clause.target == wait.bearer != "self"
            now = replace(clause, trigger=first.trigger, options={**clause.options, **whose})
            self.check(now if is_found_now else clause)
        if wait and wait.bearer != "self":
            self.check(Clause(first.trigger, wait.bearer, "none", options=whose, usage=self.usages["none"]))

    def trigger_awaited(self, text: str) -> str:
        """That on which a statement's words will act, if it is not its own."""
        given = dict(word.partition("=")[::2] for word in words_in(text.replace(":", " ")) if "=" in word)
        if given.get("whenever"):
            return str(self.read_option("whenever", given["whenever"])).partition(".")[2]
        return "turn_start" if "delay" in given else ""

    def read_clause(self, text: str, before: list[Clause], later: str) -> Clause:
        """Without a trigger, it shares the one before it."""
        head, colon, rest = text.partition(":")
        trigger, words = as_word(head) if colon else None, words_in(rest if colon else text)
        if trigger is None and words and words[0] in self.triggers:
            trigger = words.pop(0)
        trigger = trigger or (before[-1].trigger if before else next(iter(self.triggers_here)))
        if trigger not in self.triggers:
            raise ValueError(unknown("trigger", trigger, self.triggers))
        if trigger not in self.triggers_here:
            raise ValueError(
                f'the trigger "{trigger}" cannot stand here. Choose from: {", ".join(self.triggers_here)}.'
            )
        bare = [word for word in words if "=" not in word]
        for word in (word for word in words if re.match(r"[^=]*[<>!]", word)):
            raise ValueError(f'a condition starts with "if=", as in if={word}')
        numbers = [word for word in bare if NUMBER.fullmatch(word) or ROLLED.fullmatch(word) or self.as_count(word)]
        target, verb = self.read_names([word for word in bare if word not in numbers], text)
        usage = self.usages[verb]
        if later and later not in usage.triggers:
            raise ValueError(f'"{verb}" does nothing on "{later}", which is when it would act')
        if not later and trigger not in usage.triggers:
            fitting = ", ".join(name for name in self.triggers_here if name in usage.triggers) or "none on such a card"
            raise ValueError(f'"{verb}" does nothing on "{trigger}". Its triggers are: {fitting}.')
        given = [word.partition("=")[::2] for word in words if "=" in word]
        conditions = [read_condition(what, name == "unless", self.language) for name, what in given if name in TESTS]
        added = 0
        if numbers and not ROLLED.fullmatch(numbers[0]) and (counted := self.as_count(numbers[0])):
            if "per" in dict(given):
                raise ValueError(f'the amount "{numbers[0]}" is counted already, so it takes no per=')
            given.append(("per", counted["count"]))
            numbers[0] = counted["sign"] + (counted["times"] or "1")
            added = int(counted["first"] or 0) + int(counted["last"] or 0)
        options = self.read_options(verb, [pair for pair in given if pair[0] not in TESTS])
        clause = Clause(trigger, target, verb, None, options, added=added, conditions=tuple(conditions), usage=usage)
        if numbers and (rolled := ROLLED.fullmatch(numbers[0])) and usage.amount and not numbers[1:]:
            return self.with_dice(clause, rolled)
        if "per" in options and usage.amount and numbers[:1] != ["0"] and not numbers[1:]:
            return replace(clause, amount=self.read_factor(verb, numbers[0] if numbers else usage.usual_amount or 1))
        return replace(clause, amount=self.read_amount(verb, numbers))

    def as_count(self, word: str) -> re.Match[str] | None:
        """A quantity in the amount's place."""
        found = COUNTED.fullmatch(word)
        name = found["count"].partition("/")[0] if found else "0"
        is_known = name in self.language.quantities and name not in (*self.usages, *self.targets)
        return (
            found
            if not NUMBER.fullmatch(name) and ("." in name or is_known or re.fullmatch(f"{DICE}|{COINS}", name))
            else None
        )

    def read_factor(self, verb: str, number: Any) -> Any:
        """What a count is multiplied by. It may be negative, for a sum such as 3-self.cards."""
        kind: Any = self.usages[verb].amount
        try:
            return replace(kind, low=min(kind.low, -kind.high)).read(number)
        except ValueError:
            return self.read_amount(verb, [number])

    def with_dice(self, clause: Clause, rolled: re.Match[str]) -> Clause:
        kind: Any = clause.usage.amount
        dice, plus = dice_in(rolled), int(rolled["plus"] or 0)
        try:
            times = float(f"{rolled['sign']}{rolled['times'] or rolled['by'] or 1}")
            if not times or (rolled["times"] and rolled["by"]):
                raise ValueError
            times = replace(kind, low=-LARGEST_NUMBER, high=LARGEST_NUMBER).read(times)
        except ValueError:
            raise ValueError(f'the amount of "{clause.verb}" cannot be "{rolled[0]}"') from None
        low, high = sorted(times * total + plus for total in (dice.number, dice.number * dice.faces))
        is_capped = clause.options.get("at_most", kind.high + 1) <= kind.high
        if (low < min(kind.low, 0) and kind.low <= 0) or high < kind.low or (high > kind.high and not is_capped):
            raise ValueError(
                f'the amount of "{clause.verb}": {rolled[0]} gives {low:g} to {high:g}, not {kind.allowed}'
            )
        return replace(clause, amount=times, dice=dice, plus=plus)

    def read_names(self, names: list[str], text: str) -> tuple[str, str]:
        verbs, targets = [n for n in names if n in self.usages], [n for n in names if n in self.targets]
        for name in names:
            if name not in verbs + targets:
                what, known = ("target", self.targets) if verbs and not targets else ("effect", self.usages)
                raise ValueError(unknown(what, name, known))
        if len(verbs) != 1 or len(targets) > 1:
            raise ValueError(f'"{text}" must name one effect and one target; put a semicolon between effects')
        allowed = list(self.usages[verbs[0]].targets)
        targets = targets or list(filter(None, [self.usages[verbs[0]].usual_target]))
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

    def read_options(self, verb: str, given: list[tuple[str, str]]) -> dict[str, Any]:
        usage, options = self.usages[verb], dict[str, Any]()
        known = [*self.option_kinds, *READERS]
        allowed = [*self.common_options, *usage.options, *usage.needs, "duration", "until", "chooser", *TIMING]
        for name, text in given:
            if name not in known:
                raise ValueError(unknown("option", name, [*known, *TESTS]))
            if name not in [*allowed, *(OF_AN_AMOUNT if usage.amount else [])] or name in options:
                raise ValueError(f'"{verb}" takes {"only one" if name in options else "no"} "{name}"')
            options[name] = self.read_option(name, text)
        for name in usage.needs:
            if name not in options:
                raise ValueError(f'"{verb}" needs {name}=, {self.options[name].allowed}')
        return options

    @property
    def option_kinds(self) -> dict[str, Kind]:
        whose = {"whose": OneOf(tuple(self.language.onlookers))} if self.language.onlookers else {}
        return {**SHARED_OPTIONS, **whose, **self.options}

    def read_option(self, name: str, text: str) -> Any:
        kind = self.option_kinds.get(name)
        if not text:
            needed = kind.allowed if kind else "a quantity" if name in OF_AN_AMOUNT else "a trigger"
            raise ValueError(f"{name}= needs {needed}")
        try:
            if kind is None:
                return READERS[name](text, self.language)
            return kind.read(text.replace("/", " ") if isinstance(kind, Several) else text)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
