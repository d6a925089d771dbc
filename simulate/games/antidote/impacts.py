"""What a study can hand over, forbid or flip in Quest for the Antidote."""

from collections.abc import Iterator, Sequence

from simulate.engine.host import OWN_SEAT
from simulate.engine.treatments import Tie
from simulate.games.antidote.components import NO_CARD
from simulate.games.antidote.vocabulary import Ask, Kind
from simulate.games.items import Item, action, handed_card
from simulate.rules.card_tables import Row

OPEN_POINTS = {
    **dict.fromkeys(("movement", "collect_on", "last_breath", "duel_roll_cost", "duel_repeat", "retreat_monster"), ()),
    **dict.fromkeys(("boss_deal", "body_loot", "worsens_pick", "coop_idle", "world_needs_hut", "flip_recipe"), ()),
    "debris_turns": (1, 2, 4),
}


def items_in(numbered: Sequence[tuple[Kind, Row]], has_meddling: bool) -> Iterator[Item]:
    meddling = []
    for number, (kind, row) in enumerate(numbered, 1):
        if row.copies and kind != Kind.MONSTER and (has_meddling or kind != Kind.MEDDLING):
            ties = [Tie(Ask.PLAY_CARD, number), Tie(Ask.USE_CARD, True, number)]
            meddling += ties[:1] * (kind == Kind.MEDDLING)
            yield handed_card(row, kind.name.lower(), number, ties)
    if meddling:
        cashing = (Tie(ask, NO_CARD, declines=True) for ask in (Ask.CASH_CARD, Ask.CASH_TO_LIVE))
        yield action("meddle", "playing Meddling cards", *meddling)
        yield action("cash", "cashing Meddling cards", *cashing)
    yield action("duel", "duelling", Tie(Ask.DUEL, OWN_SEAT, declines=True))
    yield action("retreat", "retreating", Tie(Ask.KEEP_FIGHTING, False))
    yield action("loot_body", "looting bodies", Tie(Ask.LOOT_BODY, True))
