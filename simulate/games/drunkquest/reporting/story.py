"""A game's events in words."""

from collections.abc import Iterator, Sequence

from simulate.engine.rows import Event
from simulate.framework.reporting.narration import UNSEEN, Narrator
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Outcome

TOTALS = "{0:#drink}, {1:#Treasure}, {2:#level}"
LINES = {
    EventKind.SEATED: "{who} has the Hero {0:card} and the Realm {1:card}.",
    EventKind.TURN: "\nTurn {0}: {who}, level {1}, {2:#drink} so far.",
    EventKind.REVEAL: "  Reveals {0:card}.",
    EventKind.JOINS: "  {0:card} comes into the fight.",
    EventKind.TOTALS: f"    The monster: {TOTALS}.",
    EventKind.PASS: "  {who} passes.",
    EventKind.SKIP: "  {who} loses this slot.",
    EventKind.PLAY: "  {who} plays {0:card}{1:on}{2:to}.",
    EventKind.REPLY: "    {who} answers with {0:card}{1:on}{2:to}.",
    EventKind.CANCELLED: "    {0:card} is cancelled.",
    EventKind.COPY: "    {who} copies {0:card}.",
    EventKind.REFLECT: "    {who} turns it back.",
    EventKind.LAY: "    {who} lays {0:card}{1:instead}.",
    EventKind.BENEFIT: "    {0:card} acts, for {who}.",
    EventKind.ROLL: "    {who} rolls {0}.",
    EventKind.DRAW: "    {who} draws {0:card}.",
    EventKind.DISCARD: "    {who} discards {0:card}.",
    EventKind.STEAL: "    {who} takes {0:card} from {1:seat}.",
    EventKind.SWAP_HANDS: "    {who} swaps hands with {0:seat}.",
    EventKind.MOVE: "    The monster moves to {who}.",
    EventKind.STAYS: "    The monster stays with {who}.",
    EventKind.LOCK: "    The monster is locked.",
    EventKind.GONE: "    The monster is discarded.",
    EventKind.MUTE: "    The monster loses its ability.",
    EventKind.MODIFIER: "    {who} is affected by {0:card}.",
    EventKind.IMMUNE: "    {who} is immune.",
    EventKind.CLOSE: f"  The Circle closes, with the monster before {{who}}: {TOTALS}.",
    EventKind.REQUEST: "  {who} asks for help with {0:#drink}.",
    EventKind.OFFER: "    {who} offers to take {0} for {1:#Treasure}.",
    EventKind.DEAL: "  {who} accepts: {0:seat} takes {1} for {2:#Treasure}.",
    EventKind.FIGHT: "  {who} fights.",
    EventKind.REFUSE: "  {who} refuses the Boss.",
    EventKind.RUN: "  {who} runs.",
    EventKind.DRINK: "    {who} drinks {0}: {1} in all.",
    EventKind.SPARED: "    {who} need drink only {0}.",
    EventKind.LEVEL: "    {who} goes from level {1} to {0}.",
    EventKind.OUT: "  {who} has had too much, and is OUT.",
    EventKind.TRADE: "  {who} trades {0:card} for {1:card} with {2:seat}.",
    EventKind.NO_TRADE: "  {who} offers {0:card} to {1:seat}, in vain.",
    EventKind.NO_TURN: "  {who} misses this turn.",
    EventKind.GIVE: "    {who} gives {0:card} to {1:seat}.",
    EventKind.RECEIVE: "    {who} gets {0:card}.",
    EventKind.SWAP_HEROES: "    {who} swaps Heroes with {0:seat}.",
    EventKind.END: "\n{0:ending}",
    EventKind.STANDING: "  {who}: level {0}, {1:#drink}{2:won}.",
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
        "card": lambda card: "a card" if card == UNSEEN else cards[card],
        "on": lambda seat: f" on seat {seat}" if seat >= 0 else "",
        "to": lambda seat: f", towards seat {seat}" if seat >= 0 else "",
        "instead": lambda card: f", discarding {cards[card]}" if card > 0 else "",
        "ending": lambda outcome: ENDINGS[Outcome(outcome)],
        "won": lambda won: ", wins" if won else "",
    }
    return Narrator(LINES, labels, namers).lines(events)
