"""A game with one plan that is easy to find, and a better one that is not.

Each seat takes six cards. A coin is worth its points. A chest is worth its points only with a key, and a key nothing.
So six coins score 12, and a key and five chests score 20.
"""

from simulate import kit

PICKS = 6


class Card(kit.Record):
    points: int


class Tally(kit.Record):
    keys: int
    chests: int
    coins: int


game = kit.Game("shop", players=(2, 3), usual_players=2, tally=Tally)
CARDS = game.sheet("cards", Card)
COIN, CHEST, KEY = game.cards("coin", "chest", "key")
SHELF, BAG = game.zone("shelf", seen_by="all"), game.zones("bag", seen_by="all")
TAKE = game.decision("take", "Which card?", kit.CardToTake, seen_by="all")


@game.defines
def setup(g):
    g.fill(SHELF, CARDS)


@game.defines
def play_turn(g, seat):
    card = g.pick_card(seat, TAKE, SHELF, may_decline=False)
    g.add(card, BAG[seat])
    tally = g.tallies[seat]
    tally.keys, tally.chests, tally.coins = (
        tally.keys + (card == KEY),
        tally.chests + (card == CHEST),
        tally.coins + (card == COIN),
    )


@game.defines
def finished(g):
    return g.turn >= PICKS * g.players


@game.defines
def score(g, seat):
    tally = g.tallies[seat]
    return tally.coins * g.cards[COIN].points + (tally.keys > 0) * tally.chests * g.cards[CHEST].points


saver = game.strategy("saver", "Takes coins.")


@saver.decides
def take(view):
    return COIN
