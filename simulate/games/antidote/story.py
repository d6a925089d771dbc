"""A game's events in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simulate.engine.primitives import members
from simulate.engine.rows import Event
from simulate.games.antidote.components import INGREDIENTS
from simulate.games.antidote.vocabulary import Told
from simulate.games.narration import Narrator

LINES = {
    Told.RECIPE: "{who} starts at {1:space} and needs {0:ingredients}.",
    Told.ERRAND: "{who} will fetch {0:ingredient}.",
    Told.CORNER: "{1:card} lies at {0:space}.",
    Told.TURN: "\nTurn {0}: {who}, at {2:space} with {1:#breath}.",
    Told.SKIPS: "  {who} does not move this turn.",
    Told.MOVE_ROLL: "  Rolls {0} to move ({1} left).",
    Told.REVEAL: "  Meets {0:card}, level {1}, at deck {2:deck}.",
    Told.STRIKE: "  {who} rolls {0} on the d10 ({1} left).",
    Told.REROLL: "  {who} rolls again: {0}.",
    Told.DEFEAT: "  Defeats {0:card}.",
    Told.RETREAT: "  Retreats.",
    Told.BYPASS: "  Slips past the monster.",
    Told.COLLECT: "  {who} collects {0:ingredient}.",
    Told.RULED_OUT: "  {who} does not need {0:ingredient}.",
    Told.RECEIVE: "  {who} gets {0:ingredient}.",
    Told.PART_WITH: "  {who} parts with {0:ingredient}.",
    Told.DELIVER: "  {who} delivers {0:ingredients}.",
    Told.GAIN_CARD: "  {who} gets the card {0:card}.",
    Told.LOSE_CARD: "  {who} loses the card {0:card}.",
    Told.PLAY: "  {who} plays {0:card}{1:victim}.",
    Told.USE: "  {0:card} acts for {who}.",
    Told.CASH: "  {who} cashes {0:card}.",
    Told.CANCEL: "  {who} cancels it.",
    Told.GAIN_BREATHS: "  {who} gains {0:#breath}, and has {1}.",
    Told.LOSE_BREATHS: "  {who} loses {0:#breath}, and has {1}.",
    Told.EXPIRE: "  {who} EXPIRES at {0:space}.",
    Told.DUEL: "  Challenges {0:seat} for {1:prize}.",
    Told.DUEL_WON: "  Wins the duel, {0} to {1}.",
    Told.DUEL_LOST: "  Loses the duel, {0} to {1}.",
    Told.DESTROY: "  Destroys {0:ingredient}.",
    Told.LOOT_BODY: "  Loots the body of {0:seat}.",
    Told.GIVE: "  Makes a gift to {0:seat}.",
    Told.CONDITION: "  {0:card} is on {who} for {1:#turn}.",
    Told.STEPS: "  {who} now has {0:#step}.",
    Told.BONUS: "  {who} adds {0} to the roll.",
    Told.FREE_ROLL: "  {who} rolls for free.",
    Told.EXTRA_TURNS: "  {who} gets {0:#extra turn}.",
    Told.SKIP_TURNS: "  {who} will miss {0:#turn}.",
    Told.LEVEL: "  The monster is now level {0}.",
    Told.OWES_FIGHTS: "  {who} must fight {0:#monster} before moving again.",
    Told.PEEK: "  {who} peeks at deck {1:deck} and sees {0:card}.",
    Told.RELOCATE: "  {who} is moved to {0:space}.",
    Told.DEBRIS: "  Debris blocks {0:space} for {1:#turn}.",
    Told.DEBRIS_GONE: "  The debris at {0:space} is cleared.",
    Told.HUT_SHUT: "  The hut is shut to {who}.",
    Told.HUT_OPEN: "  The hut is open to {who} again.",
    Told.WORSENS: "  {who} now needs {0:ingredient} too.",
    Told.ARRIVAL: "  {who} is about to win.",
    Told.WIN: "\n{who} has the antidote, and the game is won.",
    Told.ALL_EXPIRED: "\nAll have expired: the game itself wins.",
    Told.TIMEOUT: "\nThe turn limit is reached: a timeout.",
    Told.STANDING: "  {who}: {0} of {1:#ingredient}, {2:#breath}.",
}


def narrate(
    events: Sequence[Event],
    labels: Sequence[str],
    cards: Sequence[str],
    spaces: Sequence[str],
    decks: Sequence[str],
    sites: Sequence[int],
) -> Iterator[str]:
    def ingredient(number: int) -> str:
        return spaces[sites[number]]

    narrator = Narrator(
        LINES,
        labels,
        {
            "card": cards.__getitem__,
            "space": spaces.__getitem__,
            "deck": decks.__getitem__,
            "ingredient": ingredient,
            "ingredients": lambda bits: ", ".join(map(ingredient, members(bits))),
            "prize": lambda prize: ingredient(prize) if prize < INGREDIENTS else cards[prize - INGREDIENTS],
            "victim": lambda seat: f" on seat {seat}" * (seat >= 0),
        },
    )
    for are_steps, run in groupby(
        (event for event in events if event.kind >= 0), lambda event: event.kind == Told.STEP
    ):
        if are_steps:
            yield f"  Walks: {', '.join(spaces[event.first] for event in run)}."
        else:
            yield from narrator.lines(list(run))
