"""Hypothesis strategies for Quacks rule sets, made from the schema so that no setting is forgotten."""

from hypothesis import strategies as st

from simulate.planning.plans import make_rules
from simulate.rules.kinds import ListOf, OneOf, Switch, Whole

SCHEMA = make_rules("quacks", None, None, None).settings.schema
SWITCHES = [key for key in SCHEMA if key.startswith(("parts.", "rulings.", "summary.", "books.locoweed"))]
REWARDS = [
    "nothing",
    "2 vp",
    "3 rubies",
    "any chip",
    "blue 2 or red 4 + 1 vp",
    "black 1",
    "2 droplets",
    "3 draws",
    "9 picks",
]


def values_of(kind):
    if isinstance(kind, Whole):
        return st.integers(kind.low, min(kind.high, kind.low + 9)) | st.sampled_from([kind.low, kind.high])
    if isinstance(kind, Switch):
        return st.booleans()
    if isinstance(kind, OneOf):
        return st.sampled_from(kind.choices)
    if isinstance(kind, ListOf):
        return st.lists(values_of(kind.item), min_size=kind.fewest, max_size=min(kind.most, kind.fewest + 5))
    return st.sampled_from([text for text in REWARDS if is_allowed(kind, text)])


def is_allowed(kind, value):
    try:
        return kind.read(value) is not None
    except ValueError:
        return False


@st.composite
def tables(draw):
    """(players, settings)"""
    changes = {"variant": draw(st.sampled_from(["all_in", "all_in", "herb_witches", "alchemists", "base"]))}
    changes |= {"book_set": "random", "books.black": "random", "test_tubes": draw(st.booleans())}
    for key in draw(st.lists(st.sampled_from(SWITCHES), max_size=6)):
        changes[key] = draw(values_of(SCHEMA[key].kind))
    for key in draw(st.lists(st.sampled_from([key for key in SCHEMA if not key.startswith("track.")]), max_size=25)):
        changes[key] = draw(values_of(SCHEMA[key].kind))
    if draw(st.booleans()):  # a short pot fills up often
        spaces = range(draw(st.sampled_from([10, 20, 64])))
        changes |= {
            "track.coins": list(spaces),
            "track.points": [n // 3 for n in spaces],
            "track.rubies": list(spaces[::2]),
        }
    return draw(st.integers(2, 5 if changes["variant"] in ("all_in", "herb_witches") else 4)), changes
