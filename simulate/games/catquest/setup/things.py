"""What the numbers in Cat Quest's record stand for."""

from simulate.engine.meanings import CARDS, PLAYERS
from simulate.framework.things import Thing, Things, card_thing, seats_from
from simulate.games.catquest.kernel.components import SEATS, TEAM_SIZE
from simulate.games.catquest.setup.collection import Collection, top_level
from simulate.rules.effect_terms import Language


def things_in(collection: Collection, language: Language, seat: int) -> Things:
    attacks = {row.id: card_thing(row, "attacks", language) for row in collection.tables["attacks"]}
    cards = {}
    for number, (table, row) in enumerate(collection.rows, 1):
        names = row.values.get("attacks") or filter(None, [row.values.get("attack")])
        cards[number] = card_thing(row, table, language, (("attack", attacks[name]) for name in names))
    cards[len(cards) + 1] = Thing("the fallback attack", {"attacks": 1.0})
    families = {}
    for number, (name, cats) in enumerate(collection.families.items()):
        first, top = (cards[collection.numbers["cats", cats[level].id]] for level in (1, top_level(cats)))
        families[number] = Thing(name, {**first.traits, **{f"top {key}": value for key, value in top.traits.items()}})
    in_play = {
        TEAM_SIZE * owner + slot: Thing(f"{side.name}.{slot}", group=side.name)
        for owner, side in seats_from(seat, SEATS).items()
        for slot in range(TEAM_SIZE)
    }
    tables = {table: {n: card for n, card in cards.items() if table in card.traits} for table in collection.tables}
    return {CARDS: cards, PLAYERS: in_play, "families": families, **tables}
