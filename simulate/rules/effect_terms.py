"""What effects count and compare: a game's quantities, dice and numbers, as in `holder.level`, `2d6` or `3`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from simulate.errors import unknown

MOST_DICE, MOST_FACES, LARGEST_NUMBER = 20, 100, 1_000_000
DICE = r"(?P<count>\d{0,7})d(?P<faces>\d{1,7})"
COINS = r"(?P<flips>\d{0,7})(?P<heads>heads)"
TERM = re.compile(
    rf"(?:(?P<who>[^\W\d]\w*)\.)?(?:{DICE}|{COINS}|(?P<name>\w+))(?:/(?P<divisor>\d{{1,6}}))?(?P<plus>[+-]\d{{1,6}})?"
)
COMPARISON = re.compile(r"(<=|>=|==|!=|<|>|=)")
HIT = ("each", "target")  # whoever the effect hits
EXTREMES = ("most", "least")  # among a group that it hits, or else among all


@dataclass(frozen=True)
class Quantity:
    about: str  # "{who}'s level"; for a flag, what is then so: "{who} is burning"
    is_of_one: bool  # of a player or a cat, rather than of the table
    usual: float = 1.0  # for bots' rough worths
    is_flag: bool = False
    labels: str = ""  # what its values name, such as "hero"


@dataclass(frozen=True)
class Language:
    """What a game brings to counts, conditions, choices and lasting effects."""

    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    subjects: Collection[str] = ()  # the targets whose quantities can be read
    players: Collection[str] = ()  # the targets that are players or cats
    groups: Collection[str] = ()  # those of them that may be several
    endings: Collection[str] = ()  # the triggers that an effect can last until
    chances: Collection[str] = ()  # options that decide, as a condition does, whether an effect acts
    costs: Collection[str] = ()  # options that are paid before anything acts
    limits: Collection[str] = ()
    onlookers: Collection[str] = ()  # for whose=: the other players whose events a card can act on
    public_events: Collection[str] = ()  # the triggers that go with it


class Dice(NamedTuple):
    number: int
    faces: int
    lowest: int = 1  # 0 for coins, which count their heads

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}{f'd{self.faces}' if self.lowest else 'heads'}"

    @property
    def mean(self) -> float:
        return self.number * (self.lowest + (self.faces - 1) / 2)


def dice_in(found: re.Match[str]) -> Dice:
    dice = (
        Dice(int(found["count"] or 1), int(found["faces"])) if found["faces"] else Dice(int(found["flips"] or 1), 2, 0)
    )
    if not (1 <= dice.number <= MOST_DICE and 2 <= dice.faces <= MOST_FACES):
        raise ValueError(f'"{found[0]}" needs 1 to {MOST_DICE} dice, of 2 to {MOST_FACES} faces')
    return dice


@dataclass(frozen=True)
class Term:
    """Its value is that of its quantity, its dice or its label, divided and rounded down, and then `plus`."""

    who: str = ""
    name: str = ""
    dice: Dice | None = None
    label: str = ""
    divisor: int = 1
    plus: int = 0

    @property
    def is_constant(self) -> bool:
        return not (self.name or self.dice)

    def __str__(self) -> str:
        if self.is_constant:
            return self.label or str(self.plus)
        divided, added = f"/{self.divisor}" if self.divisor > 1 else "", f"{self.plus:+}" if self.plus else ""
        return f"{self.who}.{self.name or self.dice}{divided}{added}".removeprefix(".")


@dataclass(frozen=True)
class Condition:
    left: Term
    comparison: str = ""  # without one, it holds unless the term is 0
    right: Term = field(default_factory=Term)
    is_reversed: bool = False

    def __str__(self) -> str:
        return f"{'unless' if self.is_reversed else 'if'}={self.left}" + (
            self.comparison and f"{self.comparison}{self.right}"
        )

    @property
    def orders(self) -> set[int]:
        """In which it holds: -1 if the left is less, 0 if they are equal and 1 if it is more."""
        found = {order for sign, order in (("<", -1), ("=", 0), (">", 1)) if sign in self.comparison}
        found = {-1, 1} if self.comparison in ("", "!=") else found
        return {-1, 0, 1} - found if self.is_reversed else found


def read_term(text: str, language: Language) -> Term:
    if re.fullmatch(r"[+-]?\d+", text):
        if len(text) > 8 or abs(int(text)) > LARGEST_NUMBER:
            raise ValueError(f"{text[:20]} is beyond ±{LARGEST_NUMBER:,}")
        return Term(plus=int(text))
    found = TERM.fullmatch(text)
    if not found or (found["divisor"] and not int(found["divisor"])):
        example = next((f"self.{name}" for name, each in language.quantities.items() if each.is_of_one), "players")
        raise ValueError(f'"{text}" is not a whole number, dice such as 2d6, or a quantity such as {example}')
    who, name, rest = found["who"] or "", found["name"] or "", (int(found["divisor"] or 1), int(found["plus"] or 0))
    if f"{who}.{name}" in language.quantities:
        who, name = "", f"{who}.{name}"
    owners = {other.partition(".")[0] for other in language.quantities if "." in other}
    if who in owners:
        raise ValueError(
            unknown("quantity", f"{who}.{name}", [q for q in language.quantities if q.startswith(f"{who}.")])
        )
    if who and who not in (*HIT, *EXTREMES, *language.subjects, *language.groups, *language.players):
        raise ValueError(
            unknown("owner of a quantity", who, dict.fromkeys([*HIT, *EXTREMES, *language.subjects, *sorted(owners)]))
        )
    if found["faces"] or found["heads"]:
        if who in EXTREMES:
            raise ValueError(f'"{who}" goes with a quantity, and not with dice')
        return Term(who, "", dice_in(found), "", *rest)
    if name not in language.quantities:
        raise ValueError(
            unknown("quantity", name, [q for q, each in language.quantities.items() if each.is_of_one or not who])
        )
    if language.quantities[name].is_of_one != bool(who):
        raise ValueError(f'write "{name}" alone' if who else f'say whose "{name}", as in self.{name} or target.{name}')
    if who in EXTREMES and language.quantities[name].labels:
        raise ValueError(f'"{name}" names a {language.quantities[name].labels}, so there is no {who} of it')
    return Term(who, name, None, "", *rest)


def labels_of(term: Term, language: Language) -> str:
    return language.quantities[term.name].labels if term.name else ""


def read_count(text: str, language: Language) -> Term:
    term = read_term(text, language)
    if term.is_constant or labels_of(term, language):
        raise ValueError(f'"{text}" is nothing to count')
    return term


def read_condition(text: str, is_reversed: bool, language: Language) -> Condition:
    sides = COMPARISON.split(text)
    if len(sides) not in (1, 3) or not all(sides):
        raise ValueError(f'"{text}" must compare two things, as in self.place<=2. For both of two, write if= twice')
    left = read_term(sides[0], language)
    comparison, labels = "==" if sides[1:2] == ["="] else "".join(sides[1:2]), labels_of(left, language)
    if labels and not (comparison in ("==", "!=") and left == Term(left.who, left.name)):
        raise ValueError(f'"{left}" names a {labels}, so write {left.who}.{left.name}==ID or !=ID')
    is_label = labels and re.fullmatch(r"\w+", sides[2])
    right = Term(label=sides[2]) if is_label else read_term(sides[2], language) if comparison else Term()
    if not is_label and labels_of(right, language) != labels:
        raise ValueError(f'"{left}" and "{right}" cannot be compared')
    if left == right:
        raise ValueError(f'"{text}" compares a thing with itself. Say whose each is, as in self.d6>each.d6')
    condition = Condition(left, comparison, right, is_reversed)
    if (chance := chance_of(condition, language)) in (0, 1):
        raise ValueError(f'"{text}" is {"always" if chance != is_reversed else "never"} so')
    return condition


def chance_of(condition: Condition, language: Language) -> float | None:
    """Exactly, where it rests on dice alone. A flag counts as a coin."""

    def values(term: Term) -> dict[int, float] | None:
        is_flag = term.name and language.quantities[term.name].is_flag
        if term.label or (term.name and not is_flag):
            return None
        chances = {0: 0.5, 1: 0.5} if is_flag else {0: 1.0}
        count, faces, lowest = term.dice or (0, 1, 1)
        for _ in range(count):
            totals, sides = range(min(chances) + lowest, max(chances) + lowest + faces), range(lowest, lowest + faces)
            chances = {total: sum(chances.get(total - side, 0) for side in sides) / faces for total in totals}
        found: dict[int, float] = {}
        for total, chance in chances.items():
            found[total // term.divisor + term.plus] = found.get(total // term.divisor + term.plus, 0) + chance
        return found

    left, right, orders = values(condition.left), values(condition.right), condition.orders
    if left is None or right is None:
        return None
    pairs = [(p * q, (a > b) - (a < b) in orders) for a, p in left.items() for b, q in right.items()]
    outcomes = {holds for _, holds in pairs}
    return (
        float(outcomes.pop()) if len(outcomes) == 1 else min(max(sum(c for c, holds in pairs if holds), 1e-9), 1 - 1e-9)
    )
