"""A game's own `g` and `view`: the kit's records, with the user's added."""

from typing import Annotated, Any

from simulate.engine.meanings import SEEN, By
from simulate.engine.primitives import address_of
from simulate.engine.records import CHECKED, READS, Array, Record, ctype_of, record_type
from simulate.engine.state import MOST_SEATS
from simulate.kit.declared import Declared
from simulate.kit.kernel.components import BoardData, Scratch, Zone
from simulate.kit.kernel.fields import MOST_CARDS, ZONES
from simulate.kit.kernel.state import State, View

UNCHANGING = ("_settings", "_blank_tallies", "_blank_tally", "_scratch")
SHARED = (
    "table",
    "rules",
    "cards",
    "seat_rules",
    "board",
    "_zones",
    "_cards",
    "_sides",
    "_resources",
    "_effect_table",
    "_history",
)


def array_of(record: Any, count: int) -> Any:
    return Annotated[Array[record], count, CHECKED]


def state_and_view(game: Declared, seat_row: type[Record], game_row: type[Record]) -> tuple[type[Record], Any]:
    parts = game.parts
    linked = {
        **({"cards": ctype_of(array_of(game.card_record, MOST_CARDS))} if game.sheets else {}),
        **({"seat_rules": ctype_of(array_of(parts["rules"], MOST_SEATS))} if game.per_seat else {}),
        **({"board": BoardData} if game.board_for else {}),
    }
    zones = {"_zones": array_of(Zone, len(game.zone_list))} if game.zone_list else {}
    fields = {
        **{name: parts[name] for name in ("table", "secret", "rules")},
        "hands": array_of(parts["hand"], MOST_SEATS),
        "tallies": array_of(seat_row, MOST_SEATS),
        "tally": game_row,
        **{name: Annotated[kind, READS] for name, kind in linked.items()},
        **zones,
        "_settings": parts["rules"],  # these three are what each game starts with
        "_blank_tallies": array_of(seat_row, MOST_SEATS),
        "_blank_tally": game_row,
        "_scratch": Scratch,  # last, so that the check for leaks can leave it out
    }
    seen = {name: parts[name] for name in ("table", "hand", "rules")} | linked
    links: dict[str, Any] = {name: Annotated[kind, READS] for name, kind in seen.items()}
    links |= {name: Annotated[ctype_of(kind), READS, SEEN, By(ZONES)] for name, kind in zones.items()}
    return record_type("g", fields, State), record_type("view", links, View)


def link_view(seen: Any, g: Any, seat: int) -> None:
    """And the links within `g`, which a copy of it would otherwise share."""
    for name in (name for name in SHARED if name in seen._hints_):
        setattr(seen, name, getattr(g, name))
    seen.hand, seen._known_teams, seen.players = g.hands[seat], g._known_teams[seat], len(g.engine.seat_states)
    effects = g._scratch.effects
    effects.engine, effects.rules, effects.table, effects.owner = g.engine, g._cards, g._effect_table, address_of(g)
    effects.players[seat].index = seat
