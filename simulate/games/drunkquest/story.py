"""A game's events in words."""

from collections.abc import Iterator, Sequence

from simulate.engine.rows import Event
from simulate.games.drunkquest.vocabulary import Outcome, Told
from simulate.games.narration import Narrator

TOTALS = "{0:#drink}, {1:#Treasure}, {2:#level}"
LINES = {
    Told.SEATED: "{who} has the Hero {0:card} and the Realm {1:card}.",
    Told.TURN: "\nTurn {0}: {who}, level {1}, {2:#drink} so far.",
    Told.REVEAL: "  Reveals {0:card}.",
    Told.JOINS: "  {0:card} comes into the fight.",
    Told.TOTALS: f"    The monster: {TOTALS}.",
    Told.PASS: "  {who} passes.",
    Told.SKIP: "  {who} loses this slot.",
    Told.PLAY: "  {who} plays {0:card}{1:on}{2:to}.",
    Told.REPLY: "    {who} answers with {0:card}{1:on}{2:to}.",
    Told.CANCELLED: "    {0:card} is cancelled.",
    Told.COPY: "    {who} copies {0:card}.",
    Told.REFLECT: "    {who} turns it back.",
    Told.LAY: "    {who} lays {0:card}{1:instead}.",
    Told.BENEFIT: "    {0:card} acts, for {who}.",
    Told.ROLL: "    {who} rolls {0}.",
    Told.DRAW: "    {who} draws {0:card}.",
    Told.DISCARD: "    {who} discards {0:card}.",
    Told.STEAL: "    {who} takes {0:card} from {1:seat}.",
    Told.SWAP_HANDS: "    {who} swaps hands with {0:seat}.",
    Told.MOVE: "    The monster moves to {who}.",
    Told.STAYS: "    The monster stays with {who}.",
    Told.LOCK: "    The monster is locked.",
    Told.GONE: "    The monster is discarded.",
    Told.MUTE: "    The monster loses its ability.",
    Told.MODIFIER: "    {who} is affected by {0:card}.",
    Told.IMMUNE: "    {who} is immune.",
    Told.CLOSE: f"  The Circle closes, with the monster before {{who}}: {TOTALS}.",
    Told.REQUEST: "  {who} asks for help with {0:#drink}.",
    Told.OFFER: "    {who} offers to take {0} for {1:#Treasure}.",
    Told.DEAL: "  {who} accepts: {0:seat} takes {1} for {2:#Treasure}.",
    Told.FIGHT: "  {who} fights.",
    Told.REFUSE: "  {who} refuses the Boss.",
    Told.RUN: "  {who} runs.",
    Told.DRINK: "    {who} drinks {0}: {1} in all.",
    Told.SPARED: "    {who} need drink only {0}.",
    Told.LEVEL: "    {who} goes from level {1} to {0}.",
    Told.OUT: "  {who} has had too much, and is OUT.",
    Told.TRADE: "  {who} trades {0:card} for {1:card} with {2:seat}.",
    Told.NO_TRADE: "  {who} offers {0:card} to {1:seat}, in vain.",
    Told.END: "\n{0:ending}",
    Told.STANDING: "  {who}: level {0}, {1:#drink}{2:won}.",
}
ENDINGS = {
    Outcome.WIN: "The game is won.",
    Outcome.SHARED_WIN: "The win is shared.",
    Outcome.LAST_STANDING: "The last player left wins.",
    Outcome.ALL_OUT: "Everybody is out.",
    Outcome.TIMEOUT: "The limit on monsters is reached: a timeout, and nobody's win.",
}


def narrate(events: Sequence[Event], labels: Sequence[str], cards: Sequence[str]) -> Iterator[str]:
    namers = {
        "card": cards.__getitem__,
        "on": lambda seat: f" on seat {seat}" * (seat >= 0),
        "to": lambda seat: f", towards seat {seat}" * (seat >= 0),
        "instead": lambda card: f", discarding {cards[card]}" * (card > 0),
        "ending": lambda outcome: ENDINGS[Outcome(outcome)],
        "won": lambda won: ", wins" * won,
    }
    return Narrator(LINES, labels, namers).lines(events)
