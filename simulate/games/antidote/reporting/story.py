"""A game's events in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simulate.engine.primitives import members
from simulate.engine.rows import Event
from simulate.framework.reporting.narration import UNSEEN, Narrator
from simulate.games.antidote.kernel.components import INGREDIENTS
from simulate.games.antidote.kernel.vocabulary import EventKind

LINES = {
    EventKind.RECIPE: "{who} starts at {1:space} and needs {0:ingredients}.",
    EventKind.ERRAND: "{who} will fetch {0:ingredient}.",
    EventKind.CORNER: "{1:card} lies at {0:space}.",
    EventKind.TURN: "\nTurn {0}: {who}, at {2:space} with {1:#breath}.",
    EventKind.SKIPS: "  {who} does not move this turn.",
    EventKind.MOVE_ROLL: "  Rolls {0} to move ({1} left).",
    EventKind.REVEAL: "  Meets {0:card}, level {1}, at deck {2:deck}.",
    EventKind.STRIKE: "  {who} rolls {0} on the d10 ({1} left).",
    EventKind.REROLL: "  {who} rolls again: {0}.",
    EventKind.DEFEAT: "  Defeats {0:card}.",
    EventKind.RETREAT: "  Retreats.",
    EventKind.BYPASS: "  Slips past the monster.",
    EventKind.COLLECT: "  {who} collects {0:ingredient}.",
    EventKind.RULED_OUT: "  {who} does not need {0:ingredient}.",
    EventKind.RECEIVE: "  {who} gets {0:ingredient}.",
    EventKind.PART_WITH: "  {who} parts with {0:ingredient}.",
    EventKind.DELIVER: "  {who} delivers {0:ingredients}.",
    EventKind.GAIN_CARD: "  {who} gets {0:held}.",
    EventKind.LOSE_CARD: "  {who} loses {0:held}.",
    EventKind.PLAY: "  {who} plays {0:card}{1:victim}.",
    EventKind.USE: "  {0:card} acts for {who}.",
    EventKind.CASH: "  {who} cashes {0:card}.",
    EventKind.CANCEL: "  {who} cancels it.",
    EventKind.REFLECT: "  {who} turns it back on the meddler.",
    EventKind.GAIN_BREATHS: "  {who} gains {0:#breath}, and has {1}.",
    EventKind.LOSE_BREATHS: "  {who} loses {0:#breath}, and has {1}.",
    EventKind.EXPIRE: "  {who} EXPIRES at {0:space}.",
    EventKind.DUEL: "  Challenges {0:seat} for {1:prize}.",
    EventKind.DUEL_WON: "  Wins the duel, {0} to {1}.",
    EventKind.DUEL_LOST: "  Loses the duel, {0} to {1}.",
    EventKind.DESTROY: "  Destroys {0:ingredient}.",
    EventKind.LOOT_BODY: "  Loots the body of {0:seat}.",
    EventKind.GIVE: "  Makes a gift to {0:seat}.",
    EventKind.CONDITION: "  {0:card} is on {who}{1:lasting}.",
    EventKind.STEPS: "  {who} now has {0:#step}.",
    EventKind.BONUS: "  {who} adds {0} to the roll.",
    EventKind.FREE_ROLL: "  {who} rolls for free.",
    EventKind.EXTRA_TURNS: "  {who} gets {0:#extra turn}.",
    EventKind.SKIP_TURNS: "  {who} will miss {0:#turn}.",
    EventKind.LEVEL: "  The monster is now level {0}.",
    EventKind.OWES_FIGHTS: "  {who} must fight {0:#monster} before moving again.",
    EventKind.PEEK: "  {who} peeks at deck {1:deck} and sees {0:card}.",
    EventKind.RELOCATE: "  {who} is moved to {0:space}.",
    EventKind.DEBRIS: "  Debris blocks {0:space} for {1:#turn}.",
    EventKind.DEBRIS_GONE: "  The debris at {0:space} is cleared.",
    EventKind.HUT_SHUT: "  The hut is shut to {who}.",
    EventKind.HUT_OPEN: "  The hut is open to {who} again.",
    EventKind.WORSENS: "  {who} now needs {0:ingredient} too.",
    EventKind.ARRIVAL: "  {who} is about to win.",
    EventKind.WIN: "\n{who} has the antidote, and the game is won.",
    EventKind.ALL_EXPIRED: "\nAll have expired: the game itself wins.",
    EventKind.TIMEOUT: "\nThe turn limit is reached: a timeout.",
    EventKind.STANDING: "  {who}: {0} of {1:#ingredient}, {2:#breath}.",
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
        return "an ingredient" if number == UNSEEN else spaces[sites[number]]

    narrator = Narrator(
        LINES,
        labels,
        {
            "card": lambda card: "a card" if card == UNSEEN else cards[card],
            "held": lambda card: "a Meddling card" if card == UNSEEN else f"the card {cards[card]}",
            "space": spaces.__getitem__,
            "deck": decks.__getitem__,
            "ingredient": ingredient,
            "ingredients": lambda bits: "a recipe" if bits == UNSEEN else ", ".join(map(ingredient, members(bits))),
            "prize": lambda prize: ingredient(prize) if prize < INGREDIENTS else cards[prize - INGREDIENTS],
            "victim": lambda seat: f" on seat {seat}" if seat >= 0 else "",
        },
    )
    for are_steps, run in groupby(
        (event for event in events if event.kind >= 0), lambda event: event.kind == EventKind.STEP
    ):
        if are_steps:
            yield f"  Walks: {', '.join(spaces[event.first] for event in run)}."
        else:
            yield from narrator.lines(list(run))
