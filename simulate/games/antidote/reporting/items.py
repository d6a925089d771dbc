"""What a study can hand over, forbid or flip in Quest for the Antidote."""

from collections.abc import Iterator, Sequence

from simulate.engine.bots.treatments import ItemOption
from simulate.engine.state import OWN_SEAT
from simulate.framework.reporting.items import Item, action, handed_card, met_monster, open_points
from simulate.games.antidote.kernel.components import NO_CARD
from simulate.games.antidote.kernel.vocabulary import Ask, Kind
from simulate.rules.card_tables import Row

OPEN_POINTS = open_points(
    "movement",
    "collect_on",
    "last_breath",
    "duel_roll_cost",
    "duel_repeat",
    "retreat_monster",
    "boss_deal",
    "body_loot",
    "worsens_pick",
    "coop_idle",
    "world_needs_hut",
    "flip_recipe",
    debris_turns=(1, 2, 4),
)


def items_in(numbered: Sequence[tuple[Kind, Row]], has_meddling: bool) -> Iterator[Item]:
    meddling, drops = [], [row for kind, row in numbered if kind == Kind.DROP and row.copies]
    for number, (kind, row) in enumerate(numbered, 1):
        if row.copies and kind == Kind.MONSTER:
            yield met_monster(row, number, (drop for drop in drops if drop.id == row["drop"]))
        elif row.copies and (has_meddling or kind != Kind.MEDDLING):
            item_options = [ItemOption(Ask.PLAY_CARD, number), ItemOption(Ask.USE_CARD, True, number)]
            if kind == Kind.MEDDLING:
                meddling += item_options[:1]
            yield handed_card(
                "drops" if kind == Kind.DROP else kind.name.lower(), row, kind.name.lower(), number, item_options
            )
    if meddling:
        cashing = (ItemOption(ask, NO_CARD, declines=True) for ask in (Ask.CASH_CARD, Ask.CASH_TO_LIVE))
        yield action("meddle", "playing Meddling cards", *meddling)
        yield action("cash", "cashing Meddling cards", *cashing)
    yield action("duel", "duelling", ItemOption(Ask.DUEL, OWN_SEAT, declines=True))
    yield action("retreat", "retreating", ItemOption(Ask.KEEP_FIGHTING, False))
    yield action("loot_body", "looting bodies", ItemOption(Ask.LOOT_BODY, True))
