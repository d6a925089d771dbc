"""What designers and their tools call a table's columns."""

import re
from collections.abc import Sequence

from simulate.rules.card_tables import TEXT, Field, TableShape
from simulate.rules.kinds import spelling

# Squib has Qty; CardMaker, Count; Component Studio, Quantity; Tabletop Simulator, Nickname and Description. nanDECK
# leaves all names to the designer. No name stands for `id`: ids that are made from names would change.
COUNT_WORDS = ("qty", "quantity", "count", "copies", "amount", "qnt", "qt", "frequency", "how_many", "in_deck")
USUAL_NAMES = {
    "name": ("title", "nickname", "card", "label"),
    "copies": COUNT_WORDS,
    "kind": ("type", "category"),
    "cost": ("price", "mana", "mana_cost"),
    "level": ("lvl", "lv"),
    "hp": ("health", "hit_points", "life"),
    "damage": ("dmg",),
}
TEXT_NAMES = (
    *("text", "rules_text", "rule_text", "effect_text", "ability_text", "game_text", "body_text", "rules", "rule"),
    *("effect", "effects", "ability", "abilities", "description", "desc", "body"),
)
NOTE_WORDS = {
    *(
        "note",
        "notes",
        "comment",
        "comments",
        "remarks",
        "thoughts",
        "ideas",
        "todo",
        "feedback",
        "designer",
        "playtest",
    ),
    *("flavor", "flavour", "quote", "lore", "story", "habitat", "art", "artist", "image", "illustration", "name"),
}
NUMBERS = ("number", "num", "no", "nr", "n")  # of copies, or of the card
ORDINALS = "first|second|third|fourth|1st|2nd|3rd|4th|primary|secondary|main|bonus|extra|additional"
NUMBERED = re.compile(rf"(?:{ORDINALS})_(\w+)|(\w+?)(?:_?\d|_[a-d]|_i{{1,3}}|_continued|_cont)")


def title_of(cell: str) -> str:
    """The column that a header cell such as "Bonus breaths (0-9):" or "CardName" means."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", re.sub(r"\([^()]*\)", "", cell))
    return re.sub(r"[\W_]+", "_", words.lower()).strip("_")


def titles_of(cells: Sequence[str]) -> list[str]:
    """Beside "Name", "Name (French)" is a note."""
    exact = list(map(spelling, cells))
    return [title if title_of(cell) in exact else title_of(cell) for cell, title in zip(cells, exact, strict=True)]


def other_names(column: Field, shape: TableShape) -> list[str]:
    """The likeliest first."""
    if column.name in ("id", "source") or column.name in shape.effect_columns:
        return []
    usual = TEXT_NAMES if column is TEXT else USUAL_NAMES.get(column.name, ())
    names = [column.name, *column.also_called, *usual, *([shape.one] if column.name == "name" else [])]
    found = [f"{prefix}{name}" for name in names for prefix in ("", "card_", "card", f"{shape.one}_")]
    if column.name == "copies":
        things = ("copies", "cards", shape.name)
        found += [f"{number}_{of}{thing}" for number in NUMBERS for of in ("", "of_") for thing in things]
        found += [f"of_{thing}" for thing in things]  # after a #
    return [name for name in found if column is TEXT or name not in shape.fields]


def stem_of(cell: str) -> str | None:
    """Of one of several, such as "Effect 2" or "Second effect"."""
    found = NUMBERED.fullmatch(title_of(re.sub(r"(?i)\((\d|continued|cont\.?)\)", r" \1", cell)))
    return found and (found[1] or found[2])


def is_sentence(cell: str) -> bool:
    return len(re.findall(r"\w+", cell)) > 2 and not re.fullmatch(r"\S+\.\w{3,4}|https?:\S+|[\w-]+", cell)


def singular(name: str) -> str:
    return re.sub(r"ies$", "y", name).removesuffix("s")


def likeness(cells: Sequence[str], shape: TableShape, by_our_names: bool = False) -> int:
    """How many of the table's columns a row names, if it names the cards."""
    titles, columns = set(map(title_of, cells)), [column for column in shape.fields.values() if column is not TEXT]
    names = {c.name for c in columns if c.name in titles or (not by_our_names and titles & set(other_names(c, shape)))}
    has_text = not by_our_names and names.isdisjoint(shape.effect_columns) and not titles.isdisjoint(TEXT_NAMES)
    return len(names) + has_text if names & {"id", "name"} else 0
