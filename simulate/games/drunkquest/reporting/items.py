"""What a study can hand over, forbid or flip in DrunkQuest."""

from collections.abc import Iterator, Sequence

from simulate.engine.bots.treatments import ItemOption, Treatment
from simulate.framework.reporting.items import Item, action, handed_card, labelled_seats, met_monster, open_points
from simulate.framework.reporting.untested import why_untested
from simulate.games.drunkquest.kernel.components import FIRST_TREASURE, NO_CARD, USE_HERO
from simulate.games.drunkquest.kernel.vocabulary import Ask
from simulate.rules.card_tables import Row

DEALT = "dealt to the seat, against a random deal"
PLAYS = (Ask.USE_SLOT, Ask.PLAY_NOW, Ask.REPLY)
OPEN_POINTS = open_points(
    "moved_level_to",
    "move_reset",
    "floor_when",
    "hero_is_action",
    "instants_after_close",
    "lock_rule",
    "trading",
    "boss_refuser_paid",
    "baited_boss_social",
    "win_by",
    "helper_permanents",
    "realms",
    "capacity_model",
    min_level=(0, 1),
)


def items_in(numbered: Sequence[tuple[str, Row]], has_realms: bool) -> Iterator[Item]:
    dealt = {"heroes": "hero"} | ({"realms": "realm"} if has_realms else {})
    for number, (table, row) in enumerate(numbered, FIRST_TREASURE):
        if row.copies and table == "treasures":
            yield handed_card(table, row, "treasure", number, (ItemOption(ask, number) for ask in PLAYS))
        elif row.copies and table == "monsters":
            yield met_monster(row, number)
        elif row.copies and table in dealt:
            kind, held = dealt[table], labelled_seats(dealt[table], row.id)
            dealing, untested, keys = Treatment(given=number), why_untested(row), (f"{table}.{row.id}",)
            yield Item(
                row.id, kind, row["name"], DEALT, dealing, held=held, untested=untested, keys=keys, is_one_each=True
            )
    yield action("act", "acting in a slot, rather than passing", ItemOption(Ask.USE_SLOT, NO_CARD, declines=True))
    yield action("use_hero", "using the Hero", ItemOption(Ask.USE_SLOT, USE_HERO))
    yield action("run", "running", ItemOption(Ask.FIGHT, False))
    yield action("refuse_boss", "refusing a Boss", ItemOption(Ask.FIGHT_BOSS, False))
    yield action("ask_for_help", "asking for help", ItemOption(Ask.REQUEST_HELP, 0, declines=True))
    yield action("help", "helping", ItemOption(Ask.OFFER_SHARE, 0, declines=True))
    trading = (ItemOption(ask, NO_CARD, declines=True) for ask in (Ask.OFFER_TRADE, Ask.ANSWER_TRADE))
    yield action("trade", "trading", *trading)
